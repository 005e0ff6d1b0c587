"""A rule set that is off takes no words, and imposes none of its rules."""

import pytest

from gmscreen.report.reference import reference_card
from tests.table import Table


@pytest.mark.parametrize("name", ["Gold", "Red", "Toll", "Luck", "Clarity", "Level", "Rerolls"])
def test_a_counter_can_have_the_name_of_its_number(name):
    table = Table("game:5e", "add Ann", f"counter {name}", f"Ann gain {name} 3")
    assert table.sheet("Ann", "counters") == {name: 3}


def test_a_counter_keeps_its_name_when_the_rule_is_switched_on():
    table = Table("game:5e", "add Ann", "counter Gold", "rules chips=on")
    table("Ann gain gold 7", "give Ann 2 gold chips", "give Ann chips.gold")
    table("Ann d20 vs 25 @ 2", "Ann chip gold")
    assert table.sheet("Ann", "counters") == {"Gold": 7}
    assert table.sheet("Ann", "chips") == {"gold": 2}
    table("counter Gold max=50", "Ann gain gold 40")
    assert table.sheet("Ann", "counters") == {"Gold": 47}


def test_a_rule_in_use_keeps_its_words_from_a_new_counter():
    assert "already names" in Table("game:chips").refusal("counter Gold")


@pytest.mark.parametrize("name", ["Agent Blue 7", "Floor Level 3", "Quick Draws"])
def test_its_words_can_be_part_of_a_name(name):
    table = Table("game:fate", f"add {name}")
    assert table.campaign.state.name("c1") == name


def test_a_value_outside_its_range_is_refused_in_its_name():
    refusal = Table("game:fate", "add Ann").refusal("set Ann perception=+5")
    assert "This campaign's rules have no Perc" in refusal and "Dwindling Luck" in refusal


@pytest.mark.parametrize(("game", "fails"), [("5e", False), ("dice", False), ("chips", True)])
def test_a_natural_one_fails_a_free_roll_only_with_chips(game, fails):
    table = Table(f"game:{game}")
    assert table("d20+20 vs 15 @ 1")["success"] is not fails
    assert table("2x d20+20 vs 15 @ 1 2")["total"] == 2 - fails
    assert table("odds d20+20 vs 15")["chance"] == ("19/20" if fails else "1")


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("dice", "d20 adv dis vs 10"),
        ("dice", "adv d20 vs 10 dis adv"),
        ("5e", "Ann check adv dis vs 10"),
        ("5e", "Ann check dis adv adv vs 10"),
        ("lfg", "Ann save adv dis"),
    ],
)
def test_advantage_and_disadvantage_cancel(game, line):
    assert Table(f"game:{game}", "add Ann")(f"{line} @ 9")["total"] == 9


def test_inspiration_cannot_bring_back_an_advantage_that_was_cancelled():
    table = Table("game:5e", "add Ann inspiration=1", "rules early-inspiration=on")
    assert table("Ann check adv dis inspired @ 9")["total"] == 9


def test_the_reference_card_says_what_a_floor_of_zero_stands_for():
    def card(game):
        return [line for _, lines in reference_card(Table(game).campaign.state) for line in lines]

    assert "Luck's floor: half the level." in card("game:lfg")
    assert "Luck's floor: 5." in card("game:argosa")
