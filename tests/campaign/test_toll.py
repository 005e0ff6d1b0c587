import pytest

from tests.table import Table


@pytest.fixture
def table():
    return Table("toll", "add Wren luck=50", "add Arne", "add Tom npc")


def standing(table):
    return table.sheet("Wren"), table("show")["toll"]


def test_starting_luck(table):
    table("add Mira total=250", "add Brand luck=60 total=250")
    assert [table.sheet(name) for name in ("Arne", "Mira", "Brand")] == [70, 40, 60]
    assert "Luck 60/60" in table("show Brand")["text"]
    assert "from 0 to 100" in table.refusal("add Malach luck=101")


def test_a_full_luck_follows_its_base(table):
    table("Arne spend luck 5", "set Arne base=75", "set Wren base=55")
    assert (table.sheet("Arne"), table.sheet("Wren")) == (65, 55)


@pytest.mark.parametrize(
    ("line", "success", "luck", "toll"),
    [
        ("Wren test 55 @ 48", True, 51, 0),
        ("Wren test 55 @ 55", True, 50, 1),
        ("Wren test 55 @ 58", False, 51, 0),
        ("Wren test 55 @ 99", False, 50, 1),
        ("Wren test 0 @ 1", False, 51, 0),
        ("Wren test vs 100 @ 00", True, 50, 1),
        ("Wren luck @ 51", False, 51, 0),
        ("Wren luck @ 50", True, 50, 1),
        ("Wren test 55 @ pass", True, 50, 0),
        ("Tom test 55 @ 55", True, 50, 0),
        ("test 55 @ 55", True, 50, 0),
        ("Wren task simple @ 4", True, 50, 0),
        ("Wren odd", None, 51, 0),
        ("Wren even", None, 50, 1),
    ],
)
def test_valence(table, line, success, luck, toll):
    assert table(line)["success"] is success
    assert standing(table) == (luck, toll)


def test_only_a_valence_is_remarked_on(table):
    assert "The difference is 3, odd." in table("Wren test 55 @ 58")["text"]
    assert "difference" not in table("Tom test 55 @ 58")["text"]
    assert table.sheet("Tom") == 70
    assert "only PCs' rolls" in table.refusal("Tom odd")


def test_a_nudge_or_chip_leaves_the_valence_as_it_fell(table):
    table("give Wren white", "Wren test 55 @ 58")
    assert table.result("Wren nudge 1") == (False, 57, None)
    assert table.result("Wren chip white", "Wren nudge 1") == (True, 55, None)
    assert standing(table) == (49, 0)


def test_luck_just_gained_can_be_spent_on_that_roll(table):
    assert table("set Wren luck=2", "Wren test 55 @ 58", "Wren nudge 3")["success"]
    assert table.refusal("Wren nudge 1") == "Wren has no Luck to spend."


def test_a_luck_rolls_target_stays(table):
    assert table.result("Wren luck @ 60", "Wren nudge 10") == (True, 50, None)
    assert table.sheet("Wren") == 40


def test_nudges_that_are_refused(table):
    table("Wren test 0 @ 4")
    assert "below 1" in table.refusal("Wren nudge 4")
    assert "1 point or more" in table.refusal("Wren nudge 0")
    assert table("Wren nudge 3")["total"] == 1
    table("Wren test 10 @ 100")
    assert table.refusal("Wren nudge 90") == "Wren has only 47 Luck, and that takes 90."
    table("Wren test 10 @ fail")
    assert "no die to nudge" in table.refusal("Wren nudge 1")
    table("Wren roll d100 vs 50")
    assert "takes no nudge" in table.refusal("Wren nudge 1")


def test_a_test_needs_a_score_from_0_to_100(table):
    assert "needs a score" in table.refusal("Wren test")
    assert "from 0 to 100" in table.refusal("Wren test 101")


def test_the_gm_spends_toll(table):
    table("Wren even", "Wren even")
    assert table.refusal("spend toll 3") == "The GM has only 2 Toll, and that takes 3."
    assert table("spend 2 toll # fog")["text"] == "GM: Spends 2 Toll · fog. Toll 2 → 0."


def test_favor_pools_luck_before_the_roll(table):
    assert table.result("Wren favor 40 Arne 6 Wren 5 @ 50") == (True, 50, None)
    assert (table.sheet("Arne"), *standing(table)) == (64, 46, 0)
    assert "5 points can be bought" in table.refusal("Wren favor 95 Arne 6")
    assert "Wren has only 46" in table.refusal("Arne favor 10 Arne 5 Wren 47")
    table("Wren strike")
    assert (table.sheet("Arne"), *standing(table)) == (70, 50, 0)


@pytest.mark.parametrize(
    ("lines", "luck", "toll"),
    [
        (["Wren initiative"], 45, 0),
        (["Wren spend luck 3", "rest long", "adventure", "sunrise"], 47, 0),
        (["rules initiative=8", "Wren initiative"], 42, 0),
        (["rules valence=3", "Wren odd", "Wren test 55 @ 55"], 53, 3),
        (["rules nudge=2", "Wren test 55 @ 59", "Wren nudge 4"], 42, 1),
        (["rules favor=3", "Arne favor 40 Wren 2 @ pass"], 44, 0),
        (["rules overflow=off", "Wren odd"], 50, 0),
        (["rules overflow=off", "Wren spend luck 1", "Wren odd", "Wren odd"], 50, 0),
        (["set Wren luck=100", "Wren odd"], 100, 0),
    ],
)
def test_prices_and_overflow(table, lines, luck, toll):
    table(*lines)
    assert standing(table) == (luck, toll)


def test_depletion(table):
    assert not table("Wren spend luck 20", "Wren luck @ 32")["success"]
    assert table("rules depletion=off", "Wren luck @ 50")["success"]
    assert table.sheet("Wren") == 30
