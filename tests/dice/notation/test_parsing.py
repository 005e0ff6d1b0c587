from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.dice.faces import FUDGE, faces_of
from gmscreen.dice.notation import chance, parse, roll
from gmscreen.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "tidy", "target"),
    [
        ("2d6+3", "2d6+3", None),
        (" /r 1D20 + 5 ", "d20+5", None),
        ("/ROLL 4d6k3", "4d6kh3", None),
        ("!r 4d6d1", "4d6dl1", None),
        ("2d20KL", "2d20kl1", None),
        ("5d6 dh dl", "5d6dh1dl1", None),
        ("d20 + dfkh", "d20+dFkh1", None),
        ("d%", "d100", None),
        ("d00", "d100", None),
        ("4df", "4dF", None),
        ("4dFro=-1", "4dFro=-1", None),
        ("d20+-5", "d20+-5", None),
        ("--d6 − 1", "d6-1", None),
        ("(2d6 + 1) × 2 ÷ 3", "(2d6+1)*2/3", None),
        ("1d8 [ cold  (iron) ] + 2[Str vs dex]", "d8[cold (iron)]+2[Str vs dex]", None),
        ("3d6x", "3d6!", None),
        ("3d6e6", "3d6!6", None),
        ("3d6x>=5", "3d6!>=5", None),
        ("d6!-1", "d6!-1", None),
        ("d6!ro1", "d6ro1!", None),
        ("4d6kh3rr<2", "4d6rr<2kh3", None),
        ("2d6ro1ro=2", "2d6ro1ro2", None),
        ("5d10 ≥ 8", "5d10>=8", None),
        ("5d10>=8!", "5d10>=8!", None),
        ("5d10x10>=8", "5d10!10>=8", None),
        ("adv d20+5", "d20+5 adv", None),
        ("d20 Advantage + 5", "d20+5 adv", None),
        ("d20dis", "d20 dis", None),
        ("d20+5 disadvantage vs 15", "d20+5 dis", 15),
        ("d20+5 VS. 15 adv", "d20+5 adv", 15),
        ("4dF vs −1", "4dF", -1),
        ("2d6!vs7", "2d6!", 7),
    ],
)
def test_spellings(typed, tidy, target):
    expression = parse(typed)
    assert (expression.text, expression.target) == (tidy, target)
    assert parse(tidy).root == expression.root


def test_first_sides_are_those_of_the_first_dice_term():
    assert [parse(text).first_sides for text in ("3+(2d8)+d20", "d%", "4dF")] == [8, 100, FUDGE]


@pytest.mark.parametrize(
    ("typed", "cause", "marked", "suggestion"),
    [
        ("", "needs dice", "", None),
        ("/r", "needs dice", "/r", None),
        ("5+3", "needs dice", "5+3", None),
        ("2d", "how many sides", "d", None),
        ("2d6+", "missing after +", "+", None),
        ("d20 vs", "missing after vs", "vs", None),
        ("2d6r1", "ro to reroll once, or rr", "r", "ro"),
        ("2d6r", "ro to reroll once, or rr", "r", "ro1"),
        ("2d6rr", "which faces", "rr", "rr1"),
        ("2d6ro1rr2", "both ro and rr", "rr2", None),
        ("d6!>6", "No face of a d6 is >6", "!>6", None),
        ("d6!!!", "explode already", "!", ""),
        ("3d6x10", "* to multiply", "x", "*"),
        ("2d6 x 2", "* to multiply", "x", "*"),
        ("(2d6)x2", "mean *", "x", "*"),
        ("8d6 d4", "add another die", "d", "+d"),
        ("2d6 1d8", "Put +", "1d8", "+1d8"),
        ("d1!", "never end", "d1!", None),
        ("2+d6rr<7", "never end", "d6rr<7", None),
        ("d6rr<6!", "never end", "d6rr<6!", None),
        ("2d6kh3", "only 2", "kh3", None),
        ("2d6dl2", "leave no dice", "dl2", None),
        ("2d6kh0", "1 or more", "kh0", None),
        ("5d10>3<8", "one comparison", "<8", None),
        ("0d6", "at least one", "0", None),
        ("d0", "1 to 10,000 sides", "0", None),
        ("d10001", "1 to 10,000 sides", "10001", None),
        ("1001d6", "1,000 dice", "1001", None),
        ("600d6+401d8", "1,000 dice", "401d8", None),
        ("999d6+d20 adv", "1,000 dice", "d20", None),
        ("d6/(2-2)", "divide by zero", "(2-2)", None),
        ("d6*1000000000000000", "must stay within", "d6*1000000000000000", None),
        ("d6 vs 1000000000000001", "must stay within", "1000000000000001", None),
        ("2d6 adv", "has none", "adv", ""),
        ("2d20 adv", "single d20", "adv", None),
        ("d20 advantge", "mean advantage", "advantge", "advantage"),
        ("d20+5 DC 15", "mean vs", "DC", "vs"),
        ("dex d20", "square brackets", "dex", None),
        ("d20+5>=15", "a target is vs 15", ">=", " vs "),
        ("d20 vs 15+2", "one number", "+2", None),
        ("d6*1.5", "whole numbers", ".5", None),
        ("(d6+1", "never closed", "(", None),
        ("d6+1)", "never opened", ")", ""),
        ("d8[fire", "between [ and ]", "[", None),
        ("[fire]d8", "follows what it names", "[fire]", None),
        ("d6 & 2", "& doesn't fit", "&", None),
        ("(" * 21 + "d6" + ")" * 21, "20 deep", "(", None),
        ("d6" + " " * 498 + "x", "500 characters", "x", None),
    ],
)
def test_refusals_mark_the_place_and_name_the_cause(typed, cause, marked, suggestion):
    with pytest.raises(Refusal) as caught:
        parse(typed)
    refusal = caught.value
    assert cause in str(refusal)
    assert (typed[slice(*refusal.span)], refusal.suggestion) == (marked, suggestion)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("1000d10000", 1000),
        ("-(" * 20 + "d6" + ")" * 20, 1),
        ("d6" + "+1" * 249, 250),
        ("-" * 498 + "d6", 1),
    ],
)
def test_rolls_at_the_limits(typed, total):
    assert roll(parse(typed), lambda sides: 1).total == total


PIECES = "d d6 d20 2d 4dF d% 0 1 2 3 20 999 + - * / × − ( ) [ ] [a] k kh"
PIECES += ' xo min max cs cf d66 : under fire [[ ]] " dl dh ! x e r ro rr'
PIECES += " < > >= = adv dis vs /r . İ ſ ٣ ²"
SOUP = st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=8).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=600)
@given(st.text() | SOUP | SOUP.map("3d6{}".format) | SOUP.map("d20{}".format), st.integers())
def test_any_text_gives_a_result_or_a_refusal(text, seed):
    random = Random(seed)
    try:
        expression = parse(text)
    except Refusal as refusal:
        assert 0 <= refusal.span[0] <= refusal.span[1] <= len(text)
        assert len(str(refusal).splitlines()) == 1
        return
    again = parse(expression.text)
    assert (again.text, again.root) == (expression.text, expression.root)
    assert 0 <= (chance(expression, 5, quick=True) or 0) <= 1
    try:
        result = roll(expression, lambda sides: random.choice(faces_of(sides)))
    except Refusal as refusal:
        assert "zero" in str(refusal) or "1,000 dice" in str(refusal)
    else:
        assert abs(result.total) <= 10**15
