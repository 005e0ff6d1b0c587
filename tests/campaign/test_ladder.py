import pytest

from tests.table import Table


@pytest.fixture
def table():
    return Table("none", "add Arne skill.archery=journeyman perception=3 agility=2")


def pools(table):
    return table.sheet("Arne", "clarity"), table.sheet("Arne", "vigor")


@pytest.mark.parametrize(
    ("line", "result", "words"),
    [
        ("Arne task difficult archery @ 6", (False, 8, "challenging"), "Short by 2."),
        ("Arne task difficult archery @ 8", (True, 10, "difficult"), "It reaches Difficult."),
        ("Arne task simple archery +2 @ 9", (True, 13, "heroic"), "3 ranks above the Task"),
        ("Arne task simple swimming @ 3", (False, 3, "measured"), "3 + 0 Swimming"),
        ("Arne task measured @ 7", (True, 7, "challenging"), "Success, Challenging."),
        ("Arne task measured -3 @ 1", (False, -2, None), "= −2, needs 1"),
        ("Arne task simple raise 2 @ 9", (False, 9, "challenging"), "raised from Simple"),
        ("Arne task incredible raise 5 +20 @ 5", (True, 25, "godly"), "needs 25"),
        ("task difficult +2 @ 8 # a goblin", (True, 10, "difficult"), "GM: Difficult task"),
        ("Arne task epic @ pass", (True, None, None), "Made it"),
    ],
)
def test_tasks(table, line, result, words):
    assert table.result(line) == result
    assert words in table.sentences()[-1]


def test_an_effort_after_the_die(table):
    table("Arne task difficult archery perception @ 6")
    assert pools(table) == (3, 3)
    assert "can't be changed" in table.refusal("Arne effort agility")
    assert table.result("Arne effort") == (True, 11, "difficult")
    assert pools(table) == (2, 3)
    assert "only one effort" in table.refusal("Arne effort")


@pytest.mark.parametrize(
    ("attribute", "total", "left"),
    [
        ("guile", 13, (2, 3)),
        ("perception", 15, (2, 3)),
        ("wisdom", 13, (2, 3)),
        ("agility", 14, (3, 2)),
        ("endurance", 13, (3, 2)),
        ("strength", 13, (3, 2)),
    ],
)
def test_an_attribute_named_afterwards_on_a_success(table, attribute, total, left):
    table("Arne task simple @ 12")
    assert "name one now" in table.refusal("Arne effort")
    assert table.result(f"Arne effort {attribute}") == (True, total, "heroic")
    assert pools(table) == left


def test_an_effort_must_be_paid_for_and_needs_a_die(table):
    table("set Arne clarity=0", "Arne task simple per @ 1")
    assert table.refusal("Arne effort") == "Arne has no Clarity to spend."
    table("Arne task simple agility @ fail")
    assert "take no effort" in table.refusal("Arne effort")


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["rest short"], (1, 3)),
        (["rules short-rest=2", "rest short"], (2, 3)),
        (["rest long"], (3, 3)),
        (["adventure"], (3, 3)),
        (["sunrise"], (0, 2)),
        (["rules long-rest-refills=off", "rest long"], (1, 3)),
        (["Arne spend vigor"], (0, 1)),
    ],
)
def test_clarity_and_vigor(table, lines, left):
    table("set Arne clarity=0 vigor=2", *lines)
    assert pools(table) == left


def test_a_full_pool_follows_its_maximum(table):
    table("Arne spend vigor", "set Arne max-clarity=5 max-vigor=5")
    assert pools(table) == (5, 2)
    table("add Mira clarity=6", "Mira spend clarity 2", "rest long")
    assert table.sheet("Mira", "clarity") == 6
    assert "from 0 to 6" in table.refusal("set Mira clarity=7")


def test_strength_and_perception_are_shared_with_dwindling_luck(table):
    assert "from 1 to 4" in table.refusal("set Arne str=0")
    table("rules luck=dwindling")
    assert "(11 + 3)" in table("Arne save perc @ 20")["text"]
    assert "needs 11 or less." in table("Arne save str @ 20")["text"]
    assert table("Arne task epic @ 1", "Arne effort strength")["total"] == 2
    table("set Arne str=-1", "Arne task epic str @ 1")
    assert table.refusal("Arne effort") == "Arne's Strength is −1, which gives no effort."


def test_a_skill_remembers_its_last_attribute(table):
    table(
        "Arne task simple archery agility", "Arne task simple archery", "set Arne skill.ARCHERY=4"
    )
    (skill,) = table.campaign.state.characters[table.id("Arne")].skills
    assert (skill.name, skill.rank, skill.attribute) == ("Archery", 4, "agility")


def test_switching_rules_loses_no_numbers(table):
    table("rules luck=percentile", "set Arne luck=17", "rules luck=toll", "set Arne luck=33")
    table("Arne spend vigor", "give Arne red", "rules luck=dwindling ladder=off chips=off")
    assert "have no “task”" in table.refusal("Arne task simple")
    table("set Arne luck=4", "rules ladder=on chips=on")
    for rule, luck in (("percentile", 17), ("toll", 33), ("dwindling", 4), ("none", None)):
        assert table(f"rules luck={rule}", "show Arne")["luck"] == luck
    assert (pools(table), table.sheet("Arne", "chips")) == ((3, 2), {"red": 1})
