import pytest

from tests.table import Table


@pytest.fixture
def table():
    return Table("dwindling", "add Brand level=5 dex=+2", "add Mira level=4", "add Wren level=2")


@pytest.mark.parametrize(
    ("line", "success", "total", "left"),
    [
        ("save dex @ 15", True, 15, 12),
        ("save dex @ 16", False, 16, 13),
        ("save dex +1 @ 16", True, 16, 12),
        ("save -3 @ 11", False, 11, 13),
        ("save str @ 14", False, 14, 13),
        ("save adv @ 17 4", True, 4, 12),
        ("check dis @ 17 4", False, 17, 13),
        ("check @ 13", True, 13, 12),
        ("oracle @ 2", True, 2, 13),
        ("save +9 @ 20", True, 20, 12),
        ("save @ pass", True, None, 12),
        ("save adv @ fail", False, None, 13),
    ],
)
def test_a_success_costs_1_luck(table, line, success, total, left):
    assert table.result(f"Brand {line}") == (success, total, None)
    assert table.sheet("Brand") == left


def test_the_log_names_the_roll(table):
    assert table("Brand save dex +1 @ 11 # the dart trap")["text"] == (
        "Brand: Luck (Dex) save · the dart trap. 11, needs 16 or less (13 + 2 + 1). Success. "
        "Luck 13 → 12."
    )
    assert "Luck check, Major Exploit" in table("Brand check exploit")["text"]
    assert "Luck check, Rescue" in table("Brand check rescue")["text"]


def test_at_the_floor_a_success_is_free_and_gives_nothing_back(table):
    assert table("set Brand luck=3", "Brand save @ 3")["success"]
    assert table.sheet("Brand") == 3
    table("Brand reroll @ 20")
    assert table.sheet("Brand") == 3


def test_a_free_success_is_not_charged_by_a_later_chip(table):
    table("set Brand luck=3", "give Brand red", "Brand save @ 3", "Brand gain luck 2")
    table("Brand chip red")
    assert table.sheet("Brand") == 5


@pytest.mark.parametrize("value", ["luck=2", "luck=14", "level=0", "level=21", "dex=5", "dex=-4"])
def test_a_value_out_of_range_is_refused(table, value):
    assert "runs from" in table.refusal(f"set Brand {value}")


def test_who_is_targeted(table):
    assert table("lowest")["lowest"] == ["Wren"]
    assert table("set Mira luck=11", "lowest")["lowest"] == ["Mira", "Wren"]
    assert table("away Wren", "add Tom npc luck=1", "lowest")["lowest"] == ["Mira"]


def test_a_party_save_is_one_each(table):
    assert table.result("party save dex except Mira @ 15 pass") == (None, None, None)
    assert [table.sheet(name) for name in ("Brand", "Mira", "Wren")] == [12, 12, 10]
    assert table.result("Brand reroll @ 16") == (False, 16, None)
    assert "Too few" in table.refusal("party save @ 1 2")
    assert "Too many" in table.refusal("party save @ 1 2 3 4")


def test_follow_ups_update_a_retreats_verdict(table):
    table("give Wren red")
    assert table.result("party retreat @ 3 18 14") == (False, 1, None)
    assert table.result("Wren chip red") == (True, 2, None)
    assert [table.sheet(name) for name in ("Brand", "Mira", "Wren")] == [12, 12, 10]
    assert table.result("Brand reroll @ fail") == (False, 1, None)
    assert "No escape, 1 of 3" in table.sentences()[-1]


def test_half_the_party_is_not_enough(table):
    assert table.result("away Wren", "retreat @ pass fail") == (False, 1, None)
    assert "whole party" in table.refusal("Brand retreat")


@pytest.mark.parametrize(
    ("roll", "new", "success", "total", "left"),
    [
        ("save @ 18", 4, True, 4, 12),
        ("save @ 4", 18, False, 18, 13),
        ("save @ 4", 5, True, 5, 12),
        ("save adv @ 17 15", 19, False, 17, 13),
        ("save adv @ 4 9", 19, True, 9, 12),
        ("save dis @ 17 15", 2, False, 15, 13),
        ("save dis @ 3 18", 7, True, 7, 12),
        ("oracle @ 18", 4, True, 4, 13),
        ("save @ fail", 4, True, 4, 12),
        ("save @ pass", 18, False, 18, 13),
        ("save @ 18", "pass", True, None, 12),
    ],
)
def test_only_the_rerolled_result_decides_the_cost(table, roll, new, success, total, left):
    assert table.result(f"Brand {roll}", f"Brand reroll @ {new}") == (success, total, None)
    assert (table.sheet("Brand"), table.sheet("Brand", "rerolls")) == (left, 4)
    assert "only once" in table.refusal("Brand reroll")


def test_the_pool_is_the_level_unless_the_sheet_says_otherwise(table):
    table("add Arne level=6 rerolls=1", "Arne save @ 20", "Arne reroll", "Arne save @ 20")
    assert table.refusal("Arne reroll") == "Arne has no rerolls to spend."
    table("rest long", "set Arne level=7", "set Brand level=7")
    assert (table.sheet("Arne", "rerolls"), table.sheet("Brand", "rerolls")) == (1, 7)


def test_a_reroll_is_for_luck_rolls_alone(table):
    table("Brand task simple")
    assert "takes no reroll" in table.refusal("Brand reroll")


def test_a_follow_up_uses_the_target_as_it_was(table):
    table("Brand save @ 18", "set Brand luck=5", "Mira save @ 2")
    assert table("Brand reroll @ 13")["success"]
    assert table.sheet("Brand") == 4


@pytest.mark.parametrize(
    ("lines", "luck", "rerolls"),
    [
        (["rest short"], 8, 1),
        (["sunrise"], 8, 1),
        (["session"], 8, 1),
        (["rest long"], 9, 5),
        (["away Brand", "rest long"], 9, 5),
        (["retire Brand", "rest long"], 8, 1),
        (["adventure"], 13, 5),
        (["rules long-rest=3", "rest long"], 11, 5),
        (["rules long-rest=9", "rest long"], 13, 5),
        (["pass 1 day 2 rests"], 10, 5),
    ],
)
def test_recovery(table, lines, luck, rerolls):
    table("set Brand luck=8 rerolls=1", *lines)
    assert (table.sheet("Brand"), table.sheet("Brand", "rerolls")) == (luck, rerolls)


@pytest.mark.parametrize(
    ("luck", "level", "then"), [(13, 12, 16), (13, 1, 11), (12, 12, 12), (12, 1, 11), (3, 12, 6)]
)
def test_a_level_change_moves_start_and_floor(table, luck, level, then):
    table(f"set Brand luck={luck}", f"set Brand level={level}")
    assert table.sheet("Brand") == then


def test_the_level_applies_before_the_luck(table):
    table("set Brand luck=15 level=12", "add Arne luck=14 level=12")
    assert (table.sheet("Brand"), table.sheet("Arne")) == (15, 14)


def test_levelling_up_and_down_for_ever_leaves_a_valid_campaign(table):
    table(*["set Brand level=20", "set Brand luck=10", "set Brand level=1", "Brand gain luck"] * 15)
    table("undo", "redo")
    assert table.sheet("Brand") == 11


def test_the_natural_20_house_rule(table):
    table("rules natural-20=on", "give Brand blue", "give Brand green")
    assert "Failure, natural 20" in table("Brand save +9 @ 20")["text"]
    assert not table("Brand chip blue")["success"]
    assert table("Brand chip green")["success"]
    assert table("Brand save +9 @ 20", "Brand reroll @ 19")["success"]
    assert not table("Brand save +12 @ 3", "Brand reroll @ 20")["success"]
    assert table("Brand save +12 adv @ 20 19")["success"]


def test_an_unseen_roll_costs_only_what_was_spent(table):
    table("Brand save @ 18")
    assert table("Brand spend reroll")["text"] == "Brand: Spends 1 reroll. Rerolls 5 → 4."
    assert table.campaign.log.rows[-2].rolls[0].follow_ups_taken == ()


def test_an_oracle_answers_yes_or_no():
    table = Table("game:argosa", "add Ana")
    assert "Yes. The lucky answer, and it costs no Luck." in table("Ana oracle @ 4")["text"]
    assert table("Ana oracle @ 19")["text"].endswith("No.")
    assert table("Ana oracle @ 20")["text"].endswith("No, natural 20.")
