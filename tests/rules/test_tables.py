"""The games' tables and worked cases."""

import pytest

from gmscreen.campaign.entries import Verdict
from gmscreen.games import chips, dwindling, ladder, percentile, toll
from gmscreen.refusal import Refusal


@pytest.mark.parametrize(
    ("score", "thresholds"), [(9, [45, 22, 9]), (15, [75, 37, 15]), (1, [5, 2, 1])]
)
def test_percentile_thresholds(score, thresholds):
    assert [percentile.threshold(score, tier) for tier in percentile.TIERS] == thresholds


def test_percentile_tiers_at_their_edges():
    reached = [percentile.tier_reached(9, face) for face in (9, 10, 22, 23, 45, 46)]
    assert reached == ["extreme", "hard", "hard", "regular", "regular", None]


@pytest.mark.parametrize(
    ("level", "start", "floor"), [(1, 11, 1), (2, 11, 1), (5, 13, 3), (12, 16, 6), (20, 20, 10)]
)
def test_dwindling_start_and_floor(level, start, floor):
    assert (dwindling.starting_luck(level), dwindling.half(level)) == (start, floor)


def test_a_retreat_needs_more_than_half():
    cases = ((2, 4), (3, 4), (2, 3), (1, 3), (1, 1), (1, 2))
    assert [Verdict("", "").passes(*case) for case in cases] == [0, 1, 1, 0, 1, 0]


def test_starting_luck_from_the_attribute_total():
    totals = (180, 220, 221, 250, 285, 300)
    assert [toll.starting_luck(total) for total in totals] == [70, 70, 69, 40, 5, 5]


def test_rungs():
    names = "measured simple challenging difficult heroic epic legendary incredible godly"
    assert dict(zip(names.split(), range(1, 26, 3), strict=True)) == ladder.RUNGS
    reached = [ladder.rung_reached(total) for total in (0, 1, 3, 4, 24, 25, 99)]
    assert reached == [None, "measured", "measured", "simple", "incredible", "godly", "godly"]


@pytest.mark.parametrize(
    ("quality", "dice", "colours"),
    [
        ("extraordinary", (3, 3, 3, 4), "red red blue green"),
        ("very-lucky", (3, 3, 3), "red blue blue"),
        ("lucky", (3, 3, 3), "red red blue"),
        ("none", (3, 3, 3), "white red blue"),
        ("bad", (3, 3), "white red blue"),
        ("very-bad", (3,), "white red blue"),
        ("tragic", (3,), "white red red"),
    ],
)
def test_draws(quality, dice, colours):
    assert chips.QUALITIES[quality].dice == dice
    assert [chips.drawn(quality, face) for face in range(1, max(dice) + 1)] == colours.split()


def test_bonuses_and_soaks():
    assert {colour: (chip.bonus, chip.soak) for colour, chip in chips.CHIPS.items()} == {
        "white": (1, "1d3"),
        "red": (3, "1d6"),
        "blue": (5, "1d8"),
        "green": (10, "2d6"),
        "bronze": (15, "2d10"),
        "silver": (20, "2d12"),
        "gold": (30, "2d20"),
    }


DICE = (2, 3, 4, 6, 8, 10, 12, 14, 16, 20, 24, 30, 100)


@pytest.mark.parametrize(
    ("colour", "results"),
    [
        ("white", "- - - - - - - - - - - - -"),
        ("red", "3 4 6 8 10 12 - - - - - - -"),
        ("blue", "4 6 8 10 12 14 14 - - 24 30 - -"),
        ("green", "6 8 10 12 14 16 16 16 - 30 50 - -"),
        ("bronze", "8 10 12 14 16 16 16 16 - 50 60 - -"),
        ("silver", "10 12 14 16 16 16 16 16 - 60 100 - -"),
        ("gold", "12 14 16 16 16 16 16 16 - 100 120 - -"),
    ],
)
def test_bumps(colour, results):
    for sides, result in zip(DICE, results.split(), strict=True):
        if result == "-":
            with pytest.raises(Refusal, match="doesn't enlarge"):
                chips.bumped(sides, colour)
        else:
            assert chips.bumped(sides, colour) == int(result)


def test_bumps_through_d5_and_d7():
    cases = ((4, "red"), (4, "blue"), (6, "red"), (5, "green"), (4, "gold"))
    assert [chips.bumped(*case, odd_dice=True) for case in cases] == [5, 6, 7, 8, 12]
