"""The common shapes of luck rule, most of them played as the manual prints them."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from gmscreen.play.ways_out import ways_out
from tests.games.playing import playing

MANUAL = (Path(__file__).parents[2] / "docs" / "games.md").read_text(encoding="utf-8")
WILD, SIXES, PERCENTILE = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1:4]
BANDS = """\
title = "Bands"
numbers.luck = { max = 7, start = 7 }
follow_ups.luck = { if = "total < 12", pay = { luck = 1 }, adjust = "12 - total" }

[rolls.risk]
asks = ["modifier"]
dice = "2d6"
target = 7
degrees = [
  { name = "strong hit", if = "total >= 10" },
  { name = "weak hit", if = "success" },
  { name = "miss" },
]
"""
MISS = Fraction(5, 6)


def chance(table, line):
    return Fraction(table(f"odds {line}")["chance"])


def way_chances(table):
    ways = ways_out(table.campaign, table.campaign.log.rows[-1], table.id("Ada"))
    return [way.chance for way in ways]


def test_the_lines_target_comes_before_the_files():
    table = playing(WILD, "add Ada")
    assert chance(table, "Ada trait agility") == 1 - Fraction(3, 8) * Fraction(3, 6)
    assert chance(table, "Ada trait agility vs 6") == 1 - Fraction(5, 8) * MISS
    assert table.result("Ada trait agility vs 6 @ 3 5") == (False, 5, None)
    assert table.result("Ada token @ 8 1 2") == (True, 9, None)


def test_a_target_can_be_worked_out_from_the_lines():
    table = playing(WILD.replace("target = 4", 'target = "target * 2"'), "add Ada")
    assert table.result("Ada trait agility vs 3 @ 3 5") == (False, 5, None)


def test_a_push_keeps_the_sixes_and_has_exact_odds():
    table = playing(SIXES.replace("target = 1", "target = 2"), "add Ada")
    assert table.result("Ada attempt @ 1 6 3") == (False, 1, None)
    assert way_chances(table) == [1 - MISS**2]
    assert table.result("Ada push @ 6 2") == (True, 2, None)
    assert table.result("Ada attempt @ 1 2 3 6") == (False, 1, None)
    assert way_chances(table) == [1 - MISS**3]
    assert table.result("Ada push @ 6 6 1") == (True, 3, None)


@pytest.mark.parametrize(
    ("faces", "cause"), [("6 6 6", "No die missed"), ("fail", "enter what the dice showed")]
)
def test_a_push_with_no_die_to_throw_costs_nothing(faces, cause):
    table = playing(SIXES, "add Ada", f"Ada attempt @ {faces}")
    assert way_chances(table) == []
    assert cause in table.refusal("Ada push @ 1")
    assert table("show Ada")["numbers"]["stress"] == 0


def test_a_pool_never_has_fewer_than_no_dice():
    table = playing(SIXES, "add Ada", "add Bo stress=2")
    assert "no dice" in table.refusal("Ada attempt -3")
    assert "no dice" in table.refusal("Ada attempt -4")
    assert chance(table, "Bo attempt -4") == 1 - MISS**2
    mixed = playing(BANDS.replace('"2d6"', '"d8+{modifier}d6"'), "add Ada")
    assert "-1 dice" in mixed.refusal("Ada risk -1")


def test_a_point_makes_any_roll_a_twelve():
    table = playing(BANDS, "add Ada")
    assert chance(table, "Ada risk +1") == Fraction(26, 36)
    assert table.result("Ada risk +1 @ 1 2") == (False, 4, "miss")
    assert table.result("Ada luck") == (True, 12, "strong hit")
    table("Ada risk +1 @ 6 6")
    assert "total < 12" in table.refusal("Ada luck")


def test_a_percentile_roll_takes_luck_or_a_push_but_not_both():
    table = playing(PERCENTILE, "add Ada spot=60", "Ada test spot @ 65")
    assert table.result("Ada luck 2") == (False, 63, None)
    assert "no Luck" in table.refusal("Ada push @ 30")
    table("Ada test spot +10 @ 90")
    assert table.result("Ada push @ 35") == (True, 35, "hard success")
    assert "no Luck" in table.refusal("Ada luck 1")


def test_a_success_that_needs_no_target_takes_made_it_and_slow_odds_say_so():
    text = WILD.replace("target = 4", 'success = "total >= 500"').replace('keep = "better", ', "")
    table = playing(text, "add Ada")
    assert table.result("Ada trait agility @ fail") == (False, None, None)
    assert table.result("Ada token @ pass") == (True, None, None)
    assert "too long" in table.refusal("odds Ada trait agility")


def test_a_way_out_names_a_price_that_is_added():
    table = playing(SIXES, "add Ada", "Ada attempt @ 1 2 3")
    (way,) = ways_out(table.campaign, table.campaign.log.rows[-1], table.id("Ada"))
    assert way.cost == "+1 Stress"


def test_the_least_to_spend_is_found_without_a_target():
    text = BANDS.replace("target = 7", 'success = "total >= 7"').replace("12 - total", "amount")
    table = playing(text.replace("luck = 1", 'luck = "amount"'), "add Ada", "Ada risk @ 2 3")
    ways = ways_out(table.campaign, table.campaign.log.rows[-1], table.id("Ada"))
    assert [way.label for way in ways if way.gains] == ["Luck 2"]


def test_odds_ask_for_a_target_only_where_one_can_be_given():
    unjudged = playing(BANDS.replace("target = 7", ""), "add Ada")
    assert "its game gives it no target" in unjudged.refusal("odds Ada risk")
    open_ended = playing(WILD.replace("target = 4", ""), "add Ada")
    assert "need a target" in open_ended.refusal("odds Ada trait agility")
