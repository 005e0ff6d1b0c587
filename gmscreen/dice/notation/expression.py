"""This module defines what a free roll is made of once it has been read, and the
limits that it keeps to.
"""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from gmscreen.dice.faces import faces_of

MOST_DICE = 1_000
MOST_SIDES = 10_000
MOST_CHARACTERS = 500
MOST_BRACKETS = 20
LARGEST_TOTAL = 10**15
"""Any program that reads the campaign's JSON holds whole numbers this large exactly."""
TOO_LARGE = f"Numbers in a roll must stay within ±{LARGEST_TOTAL:,}."
TOO_MANY_DICE = f"A roll can have at most {MOST_DICE:,} dice."
SMALLEST_FUMBLING_DIE = 20
DIGIT_DICE = {66: 2, 666: 3}
"""A d66 is two d6, and a d666 is three."""

MOST_TENS_DICE = 2
BONUS, PENALTY = "b", "p"
"""In a chain, these put a tens die in place of a d100's own, if that makes it lower or higher."""


def _with_tens(percent: int, tens: int) -> int:
    return tens + percent % 10 or 100


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    BONUS: lambda percent, tens: min(percent, _with_tens(percent, tens)),
    PENALTY: lambda percent, tens: max(percent, _with_tens(percent, tens)),
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class FaceTest(NamedTuple):
    comparison: str
    number: int

    def holds(self, face: int) -> bool:
        return COMPARISONS[self.comparison](face, self.number)


class Keep(NamedTuple):
    word: str  # kh, kl, dh or dl
    number: int


class Bounds(NamedTuple):
    """No value lies outside these, though they needn't be reached."""

    low: int
    high: int

    def combined(self, symbol: str, other: "Bounds") -> "Bounds":
        if symbol in (BONUS, PENALTY):
            return self
        rights = list(other)
        if symbol == "/":
            # Quotients are largest next to zero, which itself is refused when it is rolled.
            rights = [n for n in (*other, -1, 1) if n and other.low <= n <= other.high] or [1]
        corners = [ARITHMETIC[symbol](left, right) for left in self for right in rights]
        return Bounds(min(corners), max(corners))


class DiceTerm(Struct, frozen=True):
    """A term's dice are rerolled and exploded, then kept, and then added or counted."""

    count: int
    sides: int
    is_first: bool
    reroll_on: tuple[FaceTest, ...] = ()
    rerolls_once: bool = False
    explode_on: tuple[FaceTest, ...] = ()
    explodes_on_top: bool = False
    explodes_once: bool = False
    compounds: bool = False
    """An explosion adds to the die that exploded, and is no die of its own."""
    at_least: int | None = None
    at_most: int | None = None
    keeps: tuple[Keep, ...] = ()
    success: FaceTest | None = None

    @property
    def can_explode(self) -> bool:
        return self.explodes_on_top or bool(self.explode_on)

    def rerolls(self, face: int) -> bool:
        return any(condition.holds(face) for condition in self.reroll_on)

    def explodes(self, face: int, sides: int) -> bool:
        if self.explodes_on_top:
            return face == faces_of(sides)[-1]
        return any(condition.holds(face) for condition in self.explode_on)

    def worth(self, face: int) -> int:
        face = face if self.at_least is None else max(face, self.at_least)
        return face if self.at_most is None else min(face, self.at_most)

    def score(self, face: int) -> int:
        """Return what a kept die adds to the term."""
        worth = self.worth(face)
        return worth if self.success is None else int(self.success.holds(worth))

    def sizes(self, bump_to: int | None) -> dict[int, int]:
        """Return how many dice of each size start the term, in the order that they are thrown."""
        if bump_to is None or bump_to == self.sides or not self.is_first:
            return {self.sides: self.count}
        return {bump_to: 1, self.sides: self.count - 1} if self.count > 1 else {bump_to: 1}

    def kept_ranks(self, dice: int) -> range:
        """Return which of so many dice count, when they are lined up from the highest."""
        ranks = range(dice)
        for word, n in self.keeps:
            ranks = {"kh": ranks[:n], "kl": ranks[-n:], "dh": ranks[n:], "dl": ranks[:-n]}[word]
        return ranks

    def can_fumble(self, bump_to: int | None) -> bool:
        """Return whether a 1 is a natural 1, provided that it is the only die kept."""
        is_large = min(self.sizes(bump_to)) >= SMALLEST_FUMBLING_DIE
        return self.is_first and is_large and self.worth(1) == 1

    def bounds(self, bump_to: int | None = None) -> Bounds:
        fewest = len(self.kept_ranks(self.count))
        most = len(self.kept_ranks(MOST_DICE)) if self.can_explode else fewest
        most = MOST_DICE if self.compounds else most
        if self.success:
            return Bounds(0, most)
        faces = [faces_of(sides) for sides in self.sizes(bump_to)]
        low, high = min(each[0] for each in faces), max(each[-1] for each in faces)
        return Bounds(fewest, most).combined("*", Bounds(self.worth(low), self.worth(high)))


class Chain(Struct, frozen=True):
    """A chain is worked out from left to right. It is flat, so only brackets add depth."""

    first: "Node"
    rest: "tuple[tuple[str, Node], ...]"


class Digits(Chain, frozen=True):
    """Each d6 of a d66 or a d666 is one digit."""

    @classmethod
    def of(cls, dice: int, is_first: bool) -> "Digits":
        return cls(DiceTerm(1, 6, is_first), (("*", 10), ("+", DiceTerm(1, 6, False))) * (dice - 1))


Node: TypeAlias = int | DiceTerm | Chain


def terms_of(node: Node) -> Iterator[DiceTerm]:
    if isinstance(node, DiceTerm):
        yield node
    elif isinstance(node, Chain):
        yield from terms_of(node.first)
        for _, operand in node.rest:
            yield from terms_of(operand)


def _summands(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    if isinstance(node, Chain) and all(symbol in "+-" for symbol, _ in node.rest):
        for symbol, operand in (("+", node.first), *node.rest):
            yield from _summands(operand, sign if symbol == "+" else -sign)
    else:
        yield sign, node


class Expression(Struct, frozen=True):
    text: str
    """The roll is spelt tidily here, without its target, its label or its `6x`."""
    target: int | None
    root: Node
    under: bool = False
    """The roll succeeds on the target or less."""
    label: str = ""
    times: int = 1
    cautions: tuple[str, ...] = ()
    """These warn the GM where another dice roller would read the same text differently."""

    @property
    def added(self) -> int | None:
        """Return what is added to the dice, if the roll is one dice term plus or minus plain
        numbers.
        """
        parts = list(_summands(self.root))
        match [(sign, node) for sign, node in parts if not isinstance(node, int)]:
            case [(1, DiceTerm() | Digits())]:
                return sum(sign * node for sign, node in parts if isinstance(node, int))
        return None

    @property
    def first_count(self) -> int:
        return next(terms_of(self.root)).count

    @property
    def first_sides(self) -> int:
        return next(terms_of(self.root)).sides
