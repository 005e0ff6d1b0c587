"""This module defines a number that is only known to lie between two others, so that odds can judge
many at once.
"""

from typing import NoReturn, TypeAlias

from msgspec import Struct

from gmscreen.dice.notation.expression import Bounds

Amount: TypeAlias = "int | Span"


class Undecided(Exception):
    """The answer depends on where in its span a number lies."""


class Span(Struct, frozen=True, eq=False):
    low: int
    high: int

    def __add__(self, other: Amount) -> Amount:
        return _worked_out(self, "+", other)

    def __sub__(self, other: Amount) -> Amount:
        return _worked_out(self, "-", other)

    def __rsub__(self, other: Amount) -> Amount:
        return _worked_out(other, "-", self)

    def __mul__(self, other: Amount) -> Amount:
        return _worked_out(self, "*", other)

    def __floordiv__(self, other: Amount) -> Amount:
        if not other:
            raise ZeroDivisionError
        return _worked_out(self, "/", other)

    def __neg__(self) -> Amount:
        return 0 - self

    def __pos__(self) -> Amount:
        return self

    def __abs__(self) -> Amount:
        return self if self >= 0 else -self

    def __lt__(self, other: Amount) -> bool:
        theirs = _bounds(other)
        if self.high >= theirs.low and self.low < theirs.high:
            raise Undecided
        return self.high < theirs.low

    def __gt__(self, other: Amount) -> bool:
        return -self < -other

    def __le__(self, other: Amount) -> bool:
        return not self > other

    def __ge__(self, other: Amount) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int | Span) and not (self < other or self > other):
            raise Undecided
        return False

    def __ne__(self, other: object) -> bool:
        """A struct doesn't derive this from `__eq__`, as a plain class does."""
        return not self.__eq__(other)

    def __bool__(self) -> bool:
        return self != 0

    def __mod__(self, other: Amount) -> NoReturn:
        raise Undecided

    __radd__, __rmul__, __rmod__, __rfloordiv__ = __add__, __mul__, __mod__, __mod__


def between(low: int, high: int) -> Amount:
    return low if low == high else Span(low, high)


def largest(*amounts: Amount) -> Amount:
    lows, highs = zip(*map(_bounds, amounts), strict=True)
    return between(max(lows), max(highs))


def smallest(*amounts: Amount) -> Amount:
    return -largest(*(-amount for amount in amounts))


def _bounds(amount: Amount) -> Bounds:
    return Bounds(amount.low, amount.high) if isinstance(amount, Span) else Bounds(amount, amount)


def _worked_out(left: Amount, symbol: str, right: Amount) -> Amount:
    return between(*_bounds(left).combined(symbol, _bounds(right)))
