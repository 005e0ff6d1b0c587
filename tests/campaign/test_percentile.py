import pytest

from tests.table import Table


@pytest.fixture
def table():
    return Table("percentile", "add Arne luck=15", "add Malach luck=9", "add Mira luck=9")


@pytest.mark.parametrize(
    ("line", "result", "words"),
    [
        ("@ 30", (True, 30, "regular"), "30, needs 45 or less (45/22/9). Regular success."),
        ("@ 8", (True, 8, "extreme"), "Extreme success. More than was needed: a better find."),
        ("extreme @ 30", (False, 30, "regular"), "Failure, regular only. A lesser find"),
        ("@ 45", (True, 45, "regular"), "Regular Luck."),
        ("@ 46", (False, 46, None), "Failure."),
        ("hard @ 22", (True, 22, "hard"), "Hard success."),
        ("hard @ 23", (False, 23, "regular"), "needs 22 or less"),
        ("extreme @ 9", (True, 9, "extreme"), "Extreme success."),
        ("extreme @ 10", (False, 10, "hard"), "Failure, hard only."),
        ("@ 00", (False, 100, None), "100, needs 45"),
        ("likely", (True, None, None), "Likely Luck. Granted."),
        ("hard @ pass", (True, None, None), "Made it"),
    ],
)
def test_luck_9(table, line, result, words):
    assert table.result(f"Malach luck {line}") == result
    assert words in table.sentences()[-1]
    assert table.sheet("Malach") == 9


def test_the_score_runs_from_1_to_30_and_starts_at_10(table):
    table("add Wren")
    assert table.sheet("Wren") == 10
    for score in (0, 31):
        assert "from 1 to 30" in table.refusal(f"set Wren luck={score}")


def test_there_are_no_fumbles(table):
    assert table("set Arne luck=20", "Arne luck @ 100")["success"]


def test_group_luck_is_the_first_lowest_present_pc(table):
    table("add Tom npc luck=1")
    assert table("party luck extreme @ 9")["text"].startswith("Malach: Extreme Group Luck.")
    assert table("away Malach", "party luck @ 9")["text"].startswith("Mira:")
    table("away Arne and Mira")
    assert "No PC is present" in table.refusal("party luck")


def test_a_chip_comes_off_the_die_and_can_reach_a_tier(table):
    table("give Malach red", "give Malach gold", "Malach luck hard @ 25")
    assert table.result("Malach chip red") == (True, 22, "hard")
    assert table.result("Malach chip gold") == (True, 1, "extreme")


def test_what_the_rule_lacks_is_refused(table):
    table("give Malach blue")
    assert "takes no modifier" in table.refusal("Malach luck +5")
    assert "can't be bumped" in table.refusal("Malach luck bump blue")
    assert "needs no faces" in table.refusal("Malach luck likely @ 4")
    assert "have no “save”, only luck, task and roll" in table.refusal("Malach save")
    assert "isn't spent that way" in table.refusal("Malach spend luck")
