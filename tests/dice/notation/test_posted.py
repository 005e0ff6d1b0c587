"""Rolls as people post them, in the habits of other dice rollers."""

import subprocess
import sys
from fractions import Fraction
from itertools import product

import pytest

from gmscreen.dice.notation import chance, distribution, looks_like_dice, parse, roll
from gmscreen.dice.notation.reader import read_roll
from gmscreen.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "tidy", "faces", "total"),
    [
        ("d66", "d66", [3, 5], 35),
        ("D666+1", "d666+1", [1, 2, 6], 127),
        ("2*d66", "2*d66", [3, 5], 70),
        ("1d66", "1d66", [57], 57),
        ("2d66", "2d66", [57, 1], 58),
        ("[[2d6]]", "2d6", [3, 5], 8),
        ("[[/r 1d8[fire]]]", "d8[fire]", [3], 3),
        ("[[d6+1]]*2", "(d6+1)*2", [3], 8),
        ("3d8!!", "3d8!!", [8, 2, 3, 8, 1], 22),
        ("2d6!!kh1", "2d6!!kh1", [6, 5, 2], 8),
        ("2d6>=8!!", "2d6>=8!!", [6, 5, 2], 1),
        ("2d6xo", "2d6xo", [6, 1, 6], 13),
        ("d6xo>=5", "d6xo>=5", [5, 5], 10),
        ("2d6mi2", "2d6min2", [1, 4], 6),
        ("2d6 min2 ma5", "2d6min2max5", [1, 6], 7),
        ("5d10cs>=8", "5d10>=8", [8, 7, 10, 1, 9], 3),
        ("d20cs>19cf1+5", "d20+5", [19], 24),
        ("2d20cs>19kh1", "2d20kh1", [3, 19], 19),
    ],
)
def test_totals(typed, tidy, faces, total):
    expression, left = parse(typed), list(faces)
    assert (expression.text, parse(tidy).root) == (tidy, expression.root)
    assert (roll(expression, lambda sides: left.pop(0)).total, left) == (total, [])


def test_a_d66_is_two_d6_and_says_when_they_are_next():
    assert distribution(parse("d66")) == {
        10 * tens + units: Fraction(1, 36) for tens, units in product(range(1, 7), repeat=2)
    }
    asked = []
    roll(parse("d4+d666"), lambda sides: asked.append(f"d{sides}") or 1, digits_next=asked.append)
    assert asked == ["d4", 3, "d6", "d6", "d6"]


def test_a_one_that_counts_as_more_is_no_natural_one():
    assert not roll(parse("d20min10"), lambda sides: 1).natural_one
    assert chance(parse("d20min10"), 10) == 1


@pytest.mark.parametrize(
    ("typed", "tidy", "target", "label", "times"),
    [
        ("d20+5 Stealth", "d20+5", None, "Stealth", 1),
        ("Stealth: d20+5", "d20+5", None, "Stealth", 1),
        ("/r Longsword +1: [[d20+6]] vs 15", "d20+6", 15, "Longsword +1", 1),
        ("2nd attack:d20", "d20", None, "2nd attack", 1),
        ("d20 dex", "d20", None, "dex", 1),
        ("d20+5 to hit goblin 2", "d20+5", None, "to hit goblin 2", 1),
        ("d20 save vs poison vs 12", "d20", 12, "save vs poison", 1),
        ("d20 adv vs 15 Disarm: the trap", "d20 adv", 15, "Disarm: the trap", 1),
        ("d20+5 with advantage", "d20+5 adv", None, "", 1),
        ("d20 talk with Bo with adv", "d20 adv", None, "talk with Bo", 1),
        ('d20 "keep watch"', "d20", None, "keep watch", 1),
        ("d8[at 1: d4] Скрытность", "d8[at 1: d4]", None, "Скрытность", 1),
        ("6x d20+1 vs 14", "d20+1", 14, "", 6),
        ("Scores: 6x 4d6kh3", "4d6kh3", None, "Scores", 6),
        ("6x Arrows: d20", "d20", None, "Arrows", 6),
        ("6×d20", "6*d20", None, "", 1),
    ],
)
def test_words_and_times_around_a_roll(typed, tidy, target, label, times):
    got = parse(typed)
    assert (got.text, got.target, got.label, got.times) == (tidy, target, label, times)
    assert looks_like_dice(typed)


@pytest.mark.parametrize("line", ["Dara save", "note at 10", "dfa", "Ada: hello", "advance"])
def test_other_lines_do_not_look_like_dice(line):
    assert not looks_like_dice(line)


@pytest.mark.parametrize(
    ("typed", "marked", "suggestion"),
    [
        ("d20 advnatage", "advnatage", "advantage"),
        ("d20 Stealth disadvantge", "disadvantge", "disadvantage"),
        ("d20 avd", "avd", "adv"),
        ("Advantage: d20", "Advantage", None),
        ("d20 Stealth adv please", "adv", None),
        ("d20 undr 14", "undr", "under"),
        ("d20 Stealth DC 15", "DC", "vs"),
        ("d20 Stealth vs 15 now", "vs", None),
        ("d20 Stealth +5", "+5", None),
        ("d20 plus 5", "plus", "+"),
        ("2d6 fire and 1d6 cold", "1d6", None),
        ("2d6 fire x 2", "x", "*"),
        ("4d6 drop lowest", "drop", None),
        ("d20 + dex", "+", None),
        ("0x d20", "0", None),
        ("100x 11d6", "100x 11d6", None),
        ("d66!", "!", None),
        ("d20 adv under 14", "adv", None),
        ("5d10cs>=8cf1", "cf1", None),
        ("d6min7", "min7", None),
        ("d6min4max3", "max3", None),
        ("d6!1xo2", "xo2", None),
    ],
)
def test_slips_are_refused_in_place(typed, marked, suggestion):
    with pytest.raises(Refusal) as caught:
        parse(typed)
    assert (typed[slice(*caught.value.span)], caught.value.suggestion) == (marked, suggestion)


def test_under():
    expression = parse("d20 under 14 Climb")
    assert (expression.text, expression.target, expression.under) == ("d20", 14, True)
    assert not parse("d20 vs 14").under
    assert chance(expression, 14, under=True) == Fraction(14, 20)
    assert chance(parse("d6!"), 7, under=True) == Fraction(31, 36)


@pytest.mark.parametrize(
    ("typed", "ours", "other"),
    [
        ("2d6ro<2", "rerolls only 1.", "ro<=2"),
        ("3d6>3", "counts 4 to 6.", ">=3"),
        ("3d6!>5", "explodes on only 6.", "!>=5"),
        ("2d6x5", "explodes on 5.", "*5"),
        ("d10x10", "explodes on 10.", "*10"),
        ("4d6k3", "keeps the highest 3.", "(4d6=3)*3"),
        ("2d6>=7", "no face of a d6", "vs 7"),
        ("2d6>6", "no face of a d6", "vs 7"),
        ("d20cs>19cf1", "changes nothing", "d20>19"),
        ("10x2d6", "10 times", "10*"),
    ],
)
def test_cautions_give_our_meaning_and_how_to_write_the_other(typed, ours, other):
    (caution,) = parse(typed).cautions
    assert ours in caution
    assert caution.endswith(f"write {other}.")


@pytest.mark.parametrize("typed", ["4d6kh3", "2d6ro<=2", "3d6!6", "5d10cs>7", "2d20k", "6x d6"])
def test_what_all_agree_on_has_no_caution(typed):
    assert parse(typed).cautions == ()


def test_what_is_added_to_one_term():
    sums = {"2d20kh1+5[boss]": 5, "d20": 0, "3+d8-5": -2, "(d20+2)-(1-4) adv": 5, "d66+1": 1}
    others = dict.fromkeys(["d6+d4", "5-d6", "d6*2", "(d6+1)/2"])
    assert {text: parse(text).added for text in sums | others} == sums | others


def test_a_chance_too_long_to_write_down_is_not_given():
    term = "(100d1000ro1>=500)/50"
    assert chance(parse("+".join([term] * 8)), 8) is None
    assert "/" in str(chance(parse("+".join([term] * 2)), 2))


def test_plain_rolls_are_read_as_the_grammar_reads_them_without_loading_it():
    parts = ["", "1", "2", "99"], ["d1", "d20", "d66", "d999"], ["", "kh1", "kl1"], ["", "+5", "-9"]
    for text in map("".join, product(*parts)):
        if not text.startswith("d66k"):
            assert parse(text) == read_roll(text)
    code = "import sys, gmscreen.dice.notation as n; n.parse('2d6+3'); exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
