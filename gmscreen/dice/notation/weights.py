"""This module counts odds as whole numbers of ways, with plans that know their cost beforehand."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from gmscreen.dice.notation.expression import ARITHMETIC, Bounds

Ways: TypeAlias = dict[int, int]
"""In how many ways each value comes up."""


class NoExactOdds(Exception):
    """The odds would take too long, or can't be exact."""


class Odds(NamedTuple):
    ways: Ways
    out_of: int
    sound: int
    """All the ways but those of a natural 1 that fails; it includes the tail."""
    tail: Bounds | None = None
    """Where the ways lie that `ways` leaves out, because explosions have no end."""


class OddsPlan(NamedTuple):
    work_out: Callable[[], Odds]
    steps: float
    """The cost, where a step is one multiplication of small numbers added into a dict."""
    values: int
    """At most so many values will be listed."""
    listed: Bounds
    bits: float
    """How long the numbers of ways get."""


def step_cost(left_bits: float, right_bits: float) -> float:
    """Return the steps that one multiplication and addition take with numbers this long."""
    return 1 + (left_bits + right_bits) / 600 + left_bits * right_bits / 60_000


def combine(left: Ways, symbol: str, right: Ways) -> Ways:
    apply = ARITHMETIC[symbol]
    ways: Ways = defaultdict(int)
    for b, b_ways in right.items():
        for a, a_ways in left.items():
            ways[apply(a, b)] += a_ways * b_ways
    return ways
