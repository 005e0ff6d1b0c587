from collections import Counter
from fractions import Fraction

import icepool
import pytest

from gmscreen.dice.faces import faces_of
from gmscreen.dice.notation import chance, distribution, parse, roll


class NeedsFace(Exception):
    pass


def every_roll(expression, bump_to, most_dice):
    """Each result with its chance, over every sequence of up to so many faces."""
    waiting = [((), Fraction(1))]
    while waiting:
        faces, likelihood = waiting.pop()
        unused = list(reversed(faces))

        def throw(sides, unused=unused):
            if not unused:
                raise NeedsFace(faces_of(sides))
            return unused.pop()

        try:
            yield roll(expression, throw, bump_to), likelihood
        except NeedsFace as need:
            (options,) = need.args
            if len(faces) < most_dice:
                waiting += [((*faces, face), likelihood / len(options)) for face in options]


@pytest.mark.parametrize(
    ("text", "bump_to"),
    [
        ("d20+5", None),
        ("d20+5", 30),
        ("d20+d4 adv", None),
        ("d20+5 adv", 24),
        ("d20+5 dis", 24),
        ("d20ro1 dis", None),
        ("d20<5", None),
        ("d20<5 adv", None),
        ("30-d20", None),
        ("d4+d20", 6),
        ("2d20", None),
        ("2d6+3", 10),
        ("4d4kh3", None),
        ("4d4kl2", 6),
        ("5d3dh1dl2", 4),
        ("3d4ro<3kh2", 6),
        ("4d4kh3>=3", 6),
        ("3d6>4", 8),
        ("4dF", None),
        ("2d4xo", 6),
        ("d20xo+1", None),
        ("2d4xo>=3>=2", None),
        ("2dFxo", None),
        ("3d6min2max5kh2", 8),
        ("d20min10", None),
        ("d66", None),
        ("3dFkl2", None),
        ("d1", None),
        ("(d6-3)*d4/d3", None),
        ("-d8/(dF*2+1)", None),
    ],
)
def test_odds_match_every_sequence_of_faces(text, bump_to):
    expression = parse(text)
    totals, sound = Counter(), Counter()
    for result, likelihood in every_roll(expression, bump_to, 10):
        totals[result.total] += likelihood
        sound[result.total] += 0 if result.natural_one else likelihood
    assert distribution(expression, bump_to) == totals
    for target in range(min(totals) - 1, max(totals) + 2):
        for can_fumble, counted in ((True, sound), (False, totals)):
            expected = sum(each for total, each in counted.items() if total >= target)
            assert chance(expression, target, bump_to, can_fumble) == expected


@pytest.mark.parametrize(
    ("text", "bump_to", "most_dice", "exact_to"),
    [
        ("d6!", None, 4, 24),
        ("2d4!+1", None, 5, 16),
        ("2d4!", 6, 5, 16),
        ("d4!>2+d3!", None, 6, 14),
        ("d4ro1!", None, 6, 12),
        ("d20!+3", None, 3, 60),
        ("d4!*2", None, 4, 30),
        ("d4!/2", None, 5, 9),
        ("2d3>=2!", None, 7, 4),
    ],
)
def test_exploding_odds_match_where_few_dice_reach(text, bump_to, most_dice, exact_to):
    expression = parse(text)
    rolls = list(every_roll(expression, bump_to, most_dice))
    listed = distribution(expression, bump_to)
    assert Fraction(9999, 10000) < sum(listed.values()) < 1
    for total in range(exact_to + 1):
        assert listed.get(total, 0) == sum(each for result, each in rolls if result.total == total)
        failing = sum(each for result, each in rolls if result.total < total or result.natural_one)
        assert chance(expression, total, bump_to) == 1 - failing


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("30d6", lambda: 30 @ icepool.d6),
        ("10d10kh3", lambda: icepool.d10.highest(10, 3)),
        ("9d8dh2dl2", lambda: icepool.d8.middle(9, 5)),
        ("4d6rr<3kl3", lambda: icepool.d6.reroll([1, 2], depth="inf").lowest(4, 3)),
        ("8d6ro1", lambda: 8 @ icepool.d6.reroll([1], depth=1)),
        ("20d10>=8", lambda: 20 @ icepool.d10.map(lambda face: int(face >= 8))),
    ],
)
def test_larger_rolls_match_icepool(text, die):
    expected = die()
    assert distribution(parse(text)) == {total: expected.probability(total) for total in expected}


def test_every_listed_total_of_exploding_dice_is_exact():
    deep = 3 @ icepool.d6.explode(depth=30) - icepool.d8
    listed = distribution(parse("3d6!-d8"))
    assert listed == {total: deep.probability(total) for total in listed}


def test_subtracted_explosions_have_their_tail_below():
    assert chance(parse("10-d6!"), 3) == Fraction(5, 6) + Fraction(1, 36)


@pytest.mark.parametrize(
    "text",
    ["d20+5", "d20+5 adv", "d20+d4+5 dis", "2d6+3", "4d6kh3", "8d6", "5d10>=8", "d100", "3d6!"],
)
def test_common_rolls_are_quick(text):
    assert chance(parse(text), 4, quick=True) == chance(parse(text), 4) > 0


def test_a_larger_roll_waits_for_the_patient_question():
    assert chance(parse("100d6"), 600, quick=True) is None
    assert chance(parse("100d6"), 600) == Fraction(1, 6**100)


@pytest.mark.parametrize(
    "text",
    [
        *("100d100", "1000d10000kh500", "d10000*d10000", "500d6!", "d10000!>1"),
        *("d6/dF", "4d6!kh3", "d6!-d6!", "4dF!"),
    ],
)
def test_no_odds_where_they_are_slow_or_inexact(text):
    assert distribution(parse(text)) is None
    assert chance(parse(text), 3) is None
