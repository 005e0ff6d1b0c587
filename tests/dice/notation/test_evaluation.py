import pytest

from gmscreen.dice.faces import FUDGE
from gmscreen.dice.notation import parse, roll
from gmscreen.refusal import Refusal


def rolled(text, faces, bump_to=None):
    """The result, and the sides of the dice that were asked for. Every face must be used."""
    asked = []

    def throw(sides):
        asked.append(sides)
        return faces[len(asked) - 1]

    result = roll(parse(text), throw, bump_to)
    assert len(asked) == len(faces)
    return result, asked


@pytest.mark.parametrize(
    ("text", "faces", "total", "dropped"),
    [
        ("2d6+3", [4, 5], 12, set()),
        ("2+d6*3", [4], 14, set()),
        ("(2+d6)*3", [4], 18, set()),
        ("10-d6-1", [4], 5, set()),
        ("d8/2*2", [7], 6, set()),
        ("-d8/2", [7], -4, set()),
        ("d20+-5", [3], -2, set()),
        ("4dF+1", [-1, 0, 1, -1], 0, set()),
        ("4d6kh3", [1, 5, 3, 6], 14, {0}),
        ("4d6kl", [2, 5, 3, 6], 2, {1, 2, 3}),
        ("4d6dh2", [2, 5, 3, 6], 5, {1, 3}),
        ("5d6dh1dl1", [2, 6, 3, 1, 4], 9, {1, 3}),
        ("d4+2d6d", [1, 5, 2], 6, {2}),
        ("d20+5 adv", [4, 17], 22, {0}),
        ("d4+d20+d20 dis", [2, 17, 4, 9], 15, {1}),
        ("2d6!", [6, 2, 6, 1], 15, set()),
        ("2d6!>4", [5, 4, 1], 10, set()),
        ("2d6!kh2", [6, 2, 5], 11, {1}),
        ("2d6ro<3", [1, 4, 2], 6, {0}),
        ("2d6rr<3", [1, 4, 2, 3], 7, {0, 2}),
        ("d6ro1!", [1, 6, 1, 1], 7, {0, 2}),
        ("d20ro1 adv", [1, 8, 12], 12, {0, 1}),
        ("5d10>=8", [8, 7, 10, 1, 9], 3, set()),
        ("5d10>8", [8, 7, 10, 1, 9], 2, set()),
        ("3d6=6+1", [6, 5, 6], 3, set()),
        ("2d10>=8!", [10, 3, 8], 2, set()),
    ],
)
def test_worked_cases(text, faces, total, dropped):
    result, _ = rolled(text, faces)
    assert (result.total, result.dropped) == (total, dropped)


def test_a_term_is_finished_before_the_next_begins():
    assert rolled("2d6!+d8ro1+dF", [6, 1, 2, 1, 5, 0])[1] == [6, 6, 6, 8, 8, FUDGE]


def test_a_bump_changes_one_die_with_its_own_rerolls_and_explosions():
    assert rolled("2d6+d6", [9, 2, 3], bump_to=10)[1] == [10, 6, 6]
    assert rolled("d20 adv", [27, 3], bump_to=30)[1] == [30, 20]
    assert rolled("2d6!", [10, 6, 6, 1], bump_to=10)[1] == [10, 6, 10, 6]


@pytest.mark.parametrize(
    ("text", "faces", "natural_one"),
    [
        ("d20+30", [1], True),
        ("5+d100", [1], True),
        ("d20", [2], False),
        ("d12", [1], False),
        ("2d20", [1, 1], False),
        ("d4+d20", [1, 1], False),
        ("d20 adv", [1, 9], False),
        ("d20 adv", [1, 1], True),
        ("d20 dis", [9, 1], True),
        ("d20ro1", [1, 9], False),
        ("d20!", [20, 1], False),
    ],
)
def test_natural_one(text, faces, natural_one):
    assert rolled(text, faces)[0].natural_one is natural_one


def test_what_the_thrower_raises_passes_through():
    with pytest.raises(IndexError):
        rolled("2d6!", [6, 1])


def test_dividing_by_a_rolled_zero_is_refused():
    with pytest.raises(Refusal, match="divides by zero"):
        rolled("d6/dF", [3, 0])


def test_the_thousandth_die_is_the_last():
    assert rolled("d6!+d4", [6] * 998 + [1, 1])[0].total == 5990
    with pytest.raises(Refusal, match="1,000 dice"):
        rolled("d6!+d4", [6] * 999)


def test_a_bump_cannot_take_a_total_past_the_limit():
    with pytest.raises(Refusal, match="must stay within"):
        rolled("d2*500000000000000", [3], bump_to=3)
