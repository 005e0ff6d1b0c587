from collections import Counter
from random import Random

import pytest

from gmscreen.report.dice_statistics import (
    DiceRecord,
    DiceStatistics,
    bars_of,
    chi_squared_tail,
    die_verdict,
)
from tests.table import Table


def fortune_of(table):
    fortune, campaign = DiceStatistics(), table.campaign
    fortune.count(campaign.log.rows, campaign.entries)
    return fortune


def test_successes_count_as_the_dice_fell_and_faces_as_they_stand():
    table = Table("dwindling", "add Brand", "Brand save @ 20", "Brand reroll @ 2")
    table("Brand save @ 3", "Brand fix @ 4", "Brand save @ 7", "Brand strike", "Brand save @ fail")
    table("d20", "sunrise @ 1 1 2")
    fortune = fortune_of(table)
    odds = fortune.odds[table.id("Brand")]
    assert odds[:4] == (3, 1, 1, pytest.approx((11 + 10 + 9) / 20))
    assert fortune.faces[20, "table"] == {20: 1, 2: 1, 4: 1}
    assert fortune.faces[20, "app"].total() == 1
    assert fortune.faces[3, "table"] == {1: 2, 2: 1}


def test_the_dice_of_attacks_and_damage_count_once():
    table = Table("game:5e", "add Ana hp=20 ac=10", "fight rat x2 hp=30 bite=+1/1d4")
    table("rat 1 attack Ana @ 15 3", "rat 2 attack Ana @ 2", "damage all rat 2d6 @ 5 6")
    faces = fortune_of(table).faces
    assert [faces[n, "table"] for n in (20, 4, 6)] == [{15: 1, 2: 1}, {3: 1}, {5: 1, 6: 1}]


@pytest.mark.parametrize(
    ("rolls", "made", "verdict"),
    [(4, 0, "too few"), (40, 24, "ordinary"), (40, 30, "a lucky"), (40, 10, "an unlucky")],
)
def test_a_run_is_called_lucky_only_when_it_is(rolls, made, verdict):
    assert verdict in DiceRecord(rolls, made, 0, rolls / 2, rolls / 4).verdict


@pytest.mark.parametrize(
    ("statistic", "degrees"), [(3.841, 1), (5.991, 2), (11.070, 5), (18.307, 10), (30.144, 19)]
)
def test_the_chi_squared_tail_at_the_usual_five_percent_points(statistic, degrees):
    assert chi_squared_tail(statistic, degrees) == pytest.approx(0.05, abs=1e-4)


@pytest.mark.parametrize(
    ("sides", "seen", "verdict"),
    [
        (20, {1: 5}, "Too few"),
        (20, dict.fromkeys(range(1, 21), 2), "takes 100 throws"),
        (20, dict.fromkeys(range(1, 21), 5), "Nothing unusual"),
        (20, dict.fromkeys(range(1, 6), 6), "Runs low"),
        (6, {1: 40, 6: 40, 3: 5, 4: 5}, "Favours some faces"),
        (0, {-1: 10, 0: 10, 1: 10}, "Nothing unusual"),
    ],
)
def test_verdicts(sides, seen, verdict):
    assert verdict in die_verdict(sides, seen)


@pytest.mark.parametrize(("sides", "throws"), [(6, 20), (6, 30), (20, 100), (100, 60)])
def test_a_fair_die_is_seldom_accused(sides, throws):
    random = Random(sides)
    runs = (Counter(random.choices(range(1, sides + 1), k=throws)) for _ in range(1000))
    assert sum("A fair die" in die_verdict(sides, seen) for seen in runs) <= 20


def test_a_large_dies_bars_cover_every_face_once():
    bars = bars_of(24, dict.fromkeys(range(1, 25), 1))
    assert [face for bar in bars for face in bar.faces] == list(range(1, 25))
    assert all(bar.seen == bar.expected for bar in bars)
