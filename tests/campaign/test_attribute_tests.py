import pytest

from gmscreen.play.ways_out import ways_out
from tests.table import Table


@pytest.fixture
def table():
    return Table("game:lfg", "add Brand level=5 score.dex=9 score.str=17")


def test_a_score_sets_its_modifier(table):
    numbers = table.sheet("Brand", "numbers")
    assert (numbers["score.str"], numbers["str"], numbers["dex"]) == (17, 3, 0)
    assert "score.con" not in numbers


@pytest.mark.parametrize(
    ("face", "success", "reached"),
    [
        (4, True, "great"),
        (5, True, None),
        (12, True, None),
        (13, False, None),
        (14, False, "terrible"),
    ],
)
def test_dex_9_with_2_and_a_skill(table, face, success, reached):
    assert table.result(f"Brand test dex +2 skilled @ {face}") == (success, face, reached)
    assert table.sheet("Brand") == 13


def test_a_high_score_is_terrible_only_on_a_20(table):
    assert table.result("Brand test str @ 19") == (False, 19, None)
    assert table.result("Brand test str @ 20") == (False, 20, "terrible")


def test_only_a_skill_allows_a_reroll(table):
    table("Brand test dex @ 15")
    assert "only with a skill" in table.refusal("Brand reroll")
    assert table.result("Brand test dex skilled @ 15", "Brand reroll @ 10") == (True, 10, None)
    assert (table.sheet("Brand"), table.sheet("Brand", "rerolls")) == (13, 4)


def test_a_skill_can_be_claimed_after_the_die(table):
    def offered():
        row = table.campaign.log.rows[-1]
        return [way.label for way in ways_out(table.campaign, row, table.id("Brand"))]

    assert table.result("Brand test dex @ 10", "Brand skilled")[0] is True
    table("Brand test dex @ 14")
    assert offered() == ["Skilled −1"]
    assert table.result("Brand skilled")[::2] == (False, "terrible")
    assert offered() == ["Reroll"]
    assert table.result("Brand reroll @ 5")[::2] == (True, None)
    assert "only once" in table.refusal("Brand skilled")


def test_a_test_needs_an_attribute_with_a_score(table):
    assert "Brand has no Con score" in table.refusal("Brand test con")
    assert "dexterity" in table.refusal("Brand test")


def test_argosas_house_rules():
    table = Table("game:argosa", *(f"add L{level} level={level}" for level in (1, 3, 4, 6, 7, 12)))
    assert [sheet["rerolls"] for sheet in table("show")["party"]] == [1, 3, 4, 4, 5, 5]
    for name in ("L1", "L12"):
        table(f"set {name} luck=6", f"{name} save @ 1", f"{name} save @ 1")
        assert table.sheet(name) == 5
    assert table.result("L3 save +20 @ 20")[0] is False


def test_a_change_of_house_rules_keeps_numbers_within_their_new_bounds():
    table = Table("game:lfg", "add Ana level=9", "add Bo luck=2", "rules game=argosa")
    assert (table.sheet("Ana", "rerolls"), table.sheet("Bo")) == (5, 5)
    table("undo")
    assert (table.sheet("Ana", "rerolls"), table.sheet("Bo")) == (9, 2)


@pytest.mark.parametrize(
    ("game", "score", "lines", "success"),
    [
        ("argosa", 18, ["test dex +2 skilled @ 19"], False),
        ("argosa", 17, ["test dex +2 skilled @ 18"], True),
        ("argosa", 18, ["test dex @ 19", "skilled"], False),
        ("argosa", 17, ["test dex @ 18", "skilled"], True),
        ("argosa", 19, ["test dex +1 @ 19"], True),
        ("argosa", 18, ["save dex +5 @ 19"], False),
        ("argosa", 18, ["check dex +5 @ 18"], True),
        ("lfg", 18, ["test dex +2 skilled @ 19"], True),
        ("lfg", 18, ["save dex +5 @ 19"], True),
    ],
)
def test_in_argosa_a_modified_attribute_is_at_most_18(game, score, lines, success):
    table = Table(f"game:{game}", f"add Ana score.dex={score}")
    assert table(*(f"Ana {line}" for line in lines))["success"] is success
