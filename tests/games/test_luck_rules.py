"""Nine luck rules that the app doesn't ship, each written as a game file in `luck_rules`."""

from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from icepool import Die, d, d6, d12

from gmscreen.dice import notation
from gmscreen.engine.game_examples import checked_game
from gmscreen.play.ways_out import ways_out
from gmscreen.players.rolls import without_secret_target
from tests.games.playing import playing

FILES = {
    path.stem: path.read_text("utf-8") for path in (Path(__file__).parent / "luck_rules").iterdir()
}


def chance(table, line):
    return Fraction(table(f"odds {line}")["chance"])


def ways(table, who="c1"):
    found = ways_out(table.campaign, table.campaign.log.rows[-1], who)
    return [(way.label, way.cost, way.result) for way in found]


@pytest.mark.parametrize("name", FILES)
def test_its_examples_pass(name):
    assert len(FILES) == 9 and checked_game("mine", FILES[name]).examples


@pytest.mark.parametrize(("word", "keep"), [("b", min), ("p", max)])
@pytest.mark.parametrize("extra", [1, 2])
def test_tens_dice_have_the_odds_of_icepool(word, keep, extra):
    units, tens = d(10) - 1, (d(10) - 1) * 10
    theirs = icepool.map(
        lambda unit, *shown: keep(t + unit or 100 for t in shown), units, *[tens] * (extra + 1)
    )
    ours = notation.distribution(notation.parse(f"d100{word}{extra}"))
    assert ours == {total: theirs.probability(total) for total in theirs}


def test_only_a_plain_d100_takes_tens_dice():
    table = playing(FILES["pushed-percentile"], "add Ada")
    assert "plain d100" in table.refusal("d20b1")
    assert "00 to 90, not 45" in table.refusal("Ada test 50 bonus @ 31 45")
    assert table.result("d100b1p1 under 50 @ 31") == (True, 31, None)


def test_dice_that_are_added_later_are_offered_with_their_odds():
    table = playing(FILES["burning-luck"], "add Ada luck=4 luck-die=5", "Ada check vs 15 @ 3")
    found = ways_out(table.campaign, table.campaign.log.rows[-1], "c1")
    assert {way.label: way.chance for way in found} == {
        f"Gamble {n}": (n @ d(5) >= 12).probability(True) for n in range(1, 5)
    }
    assert "3 + 12 Gamble (4d5) = 15" in table("Ada gamble 4 @ 5 4 2 1")["text"]


def test_an_allys_luck_is_offered_and_comes_back_with_a_strike():
    table = playing(FILES["burning-luck"], "add Bo luck=1", "add Pip luck=9 halfling=1")
    table("Bo check vs 15 @ 10")
    assert ways(table)[0] == ("Share 3", "for 3 Luck of Pip's", "makes 16: success")
    assert table("Pip share Bo 3")["success"] and table.sheet("Pip") == 6
    table("Bo strike")
    assert table.sheet("Pip") == 9


def test_a_figure_is_worded_and_kept_from_players_with_its_target():
    table = playing(FILES["wild-die"], "add Ada")
    assert "Success, 1 raise" in table("Ada trait agility @ 2 6 3")["text"]
    assert "Success, 2 raises" in table("Ada trait agility vs 6 @ 8 6 2")["text"]
    assert without_secret_target(table.campaign.log.rows[-1].rolls[0]).figure is None
    assert ways(table)[0][1] == "for 1 Benny"


def test_a_follow_up_for_damage_alone_leaves_the_games_rolls():
    table = playing(FILES["wild-die"], "add Ada", "Ada trait agility @ 1 1")
    assert ways(table) == []
    assert table("Ada 2d6 @ 4 5", "Ada harder @ 1 2")["total"] == 9


def test_a_reroll_that_is_said_as_a_total_keeps_the_better():
    table = playing(FILES["wild-die"], "add Ada", "Ada trait agility @ =9")
    assert table("Ada benny @ =5")["total"] == 9
    assert table("Ada benny @ =13")["figure"] == 2


def test_a_follow_up_that_only_pays_shows_what_it_does():
    table = playing(FILES["success-levels"], "add Ada", "Ada test 45 @ 27")
    assert ways(table) == [("One more level", "for 1 Fortune", "makes 27: +3 success levels")]
    assert "27, One more level" in table("Ada level")["text"]


def test_doubles_and_a_subtracted_die_have_the_odds_of_icepool():
    table = playing(FILES["two-d12"], "add Ada")
    made = icepool.map(lambda a, b, c: a == b or a + b - c + 4 >= 15, d12, d12, d6)
    line = "Ada action vs 15 dis experience experience"
    assert chance(table, line) == made.probability(True)


def test_a_boost_that_does_not_repeat_is_refused_the_second_time():
    table = playing(FILES["pool-with-criticals"], "add Ada")
    assert "only once" in table.refusal("Ada action prowl push push")


def test_the_dice_of_a_pool_are_listed_with_the_one_that_is_kept():
    table = playing(FILES["pool-with-criticals"], "add Ada prowl=3")
    assert "6, 1, 2, keeps 6" in table("Ada action prowl @ 6 1 2")["text"]


def test_a_boost_can_have_an_amount():
    boost = '[boosts.surge]\npay = { luck = "amount" }\nadjust = "2 * amount"\n'
    table = playing(FILES["burning-luck"].replace("[events]", f"{boost}[events]"), "add Ada luck=9")
    assert table("Ada check surge 3 vs 15 @ 9")["success"] and table.sheet("Ada") == 6
    assert table("Ada fix @ 8")["total"] == 14 and table.sheet("Ada") == 6


def test_a_success_that_counts_faces_has_the_odds_of_icepool():
    game = 'title = "T"\n[rolls.dare]\ndice = "5d6"\nsuccess = "count(6) > count(1)"'
    table, net = playing(game, "add Ada"), 5 @ Die([-1, 0, 0, 0, 0, 1])
    assert chance(table, "Ada dare") == (net > 0).probability(True)
    assert table("Ada dare @ 6 6 1 2 3")["success"] is True
    assert "give their faces" in table.refusal("Ada dare @ =18")


def test_the_parts_of_one_effect_read_the_values_from_before_it():
    game = 'title = "T"\nnumbers = { a = {}, b = {} }\ndeeds.swap.set = { a = "b", b = "a" }'
    table = playing(game, "add Ada a=1 b=2", "Ada swap")
    assert table.sheet("Ada", "numbers") == {"a": 2, "b": 1}


@pytest.mark.parametrize(
    ("line", "total"),
    [("Ada dare @ 9", 9), ("Ada dare blessed @ 3 9", 12), ("Ada dare cursed @ 9 3", 6)],
)
def test_dice_that_come_to_none_are_left_out_of_a_roll(line, total):
    roll = 'rolls.dare.dice = "{used.blessed}d4 + d20 - {used.cursed}d4"'
    table = playing(f'title = "T"\nboosts = {{ blessed = {{}}, cursed = {{}} }}\n{roll}', "add Ada")
    assert table(line)["total"] == total


def test_dice_that_come_to_none_are_worth_nothing_in_an_amount():
    table = playing(
        """title = "T"
        numbers = { luck.start = 9, thief = {} }
        rolls.dare.dice = "d20"
        events.long_rest = [{ add = { luck = "{thief}d4" } }]
        [follow_ups.burn]
        pay = { luck = "amount" }
        adjust = "{amount if thief else 0}d5 + {0 if thief else amount}"
        """,
        *("add Ada", "add Tam thief=1"),
    )
    assert table("Ada dare @ 9", "Ada burn 4")["total"] == 13
    assert "9 + 7 Burn (2d5) = 16" in table("Tam dare @ 9", "Tam burn 2 @ 3 4")["text"]
    table("rest long @ 2")
    assert (table.sheet("Ada"), table.sheet("Tam")) == (5, 9)


def test_named_dice_that_come_to_none_never_lose_their_bonus():
    roll = 'rolls.dare = { asks = ["modifier"], dice = { a = "d6", b = "{modifier}d6+2" } }'
    assert "no dice" in playing(f'title = "T"\n{roll}', "add Ada").refusal("Ada dare")


def test_two_experiences_are_the_most():
    table = playing(FILES["two-d12"], "add Ada hope=6")
    assert "Two at most" in table.refusal("Ada action experience experience experience")


def test_an_older_files_numbers_keep_the_names_that_formulas_have_gained():
    numbers = "numbers = { pcs.start = 5, figure.start = 6, count.start = 7 }"
    roll = 'rolls.dare = { dice = "d6", success = "face + pcs + figure + count == 19" }'
    table = playing(f'title = "T"\n{numbers}\n{roll}', "add Ada")
    assert table("Ada dare @ 1")["success"] is True
