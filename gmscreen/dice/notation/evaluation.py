"""This module rolls an expression, with faces from whoever throws the dice."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from gmscreen.dice.notation.expression import (
    ARITHMETIC,
    LARGEST_TOTAL,
    MOST_DICE,
    TOO_LARGE,
    DiceTerm,
    Digits,
    Expression,
    Node,
    terms_of,
)
from gmscreen.refusal import Refusal


class Evaluation(Struct, frozen=True):
    total: int
    dropped: frozenset[int]
    """A die that was dropped or rerolled is listed by its place in the order of throwing."""
    natural_one: bool
    """The first term kept a single die, a d20 or larger, and it shows 1."""


def roll(
    expression: Expression,
    throw: Callable[[int], int],
    bump_to: int | None = None,
    digits_next: Callable[[int], None] | None = None,
) -> Evaluation:
    """Ask `throw(sides)` for each face as it is needed: term by term, and a term's own dice before
    its rerolls and explosions. `bump_to` is the size that the very first die has instead.
    `digits_next(2)` is told when the next two faces are a d66, which may be typed as one number."""
    count = sum(dice.count for dice in terms_of(expression.root))
    table = _Table(throw, bump_to, count, digits_next)
    total = table.value(expression.root)
    if abs(total) > LARGEST_TOTAL:  # only a bump can take it there
        raise Refusal(TOO_LARGE)
    return Evaluation(total, frozenset(table.dropped), table.natural_one)


class _Throw(NamedTuple):
    sides: int
    die: list[int]
    may_reroll: bool = True
    may_explode: bool = True


class _Table:
    def __init__(
        self,
        throw: Callable[[int], int],
        bump_to: int | None,
        dice: int,
        digits_next: Callable[[int], None] | None,
    ) -> None:
        self.throw = throw
        self.digits_next = digits_next
        self.bump_to = bump_to
        self.spare_dice = MOST_DICE - dice
        self.faces: list[int] = []
        self.dropped: set[int] = set()
        self.natural_one = False

    def value(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, DiceTerm):
            return self.term(node)
        if isinstance(node, Digits) and self.digits_next:
            self.digits_next(len(list(terms_of(node))))
        total = self.value(node.first)
        for symbol, operand in node.rest:
            value = self.value(operand)
            if symbol == "/" and value == 0:
                raise Refusal("With these faces the roll divides by zero.")
            total = ARITHMETIC[symbol](total, value)
        return total

    def term(self, dice: DiceTerm) -> int:
        start = len(self.faces)
        standing = sorted(self.throw_all(dice), key=lambda places: -self.shown(places))
        kept = [standing[rank] for rank in dice.kept_ranks(len(standing))]
        self.dropped |= set(range(start, len(self.faces))).difference(*kept)
        faces = [self.shown(places) for places in kept]
        if faces == [1] and dice.can_fumble(self.bump_to):
            self.natural_one = True
        return sum(map(dice.score, faces))

    def shown(self, places: list[int]) -> int:
        return sum(self.faces[place] for place in places)

    def throw_all(self, dice: DiceTerm) -> list[list[int]]:
        """Return the places of the faces of each die that stands.

        One that compounded has several.
        """
        sizes = dice.sizes(self.bump_to)
        waiting = deque(_Throw(sides, []) for sides, count in sizes.items() for _ in range(count))
        standing = []
        while waiting:
            throw = waiting.popleft()
            face = self.throw(throw.sides)
            self.faces.append(face)
            if throw.may_reroll and dice.rerolls(face):
                waiting.append(throw._replace(may_reroll=not dice.rerolls_once))
            else:
                if not throw.die:
                    standing.append(throw.die)
                throw.die.append(len(self.faces) - 1)
                if not (throw.may_explode and dice.explodes(face, throw.sides)):
                    continue
                die = throw.die if dice.compounds else []
                waiting.append(_Throw(throw.sides, die, may_explode=not dice.explodes_once))
            self.spare_dice -= 1
            if self.spare_dice < 0:
                raise Refusal(f"Rerolls and explosions took this roll past {MOST_DICE:,} dice.")
        return standing
