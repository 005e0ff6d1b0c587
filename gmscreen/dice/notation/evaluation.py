"""Rolling an expression, with faces from whoever throws the dice."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from gmscreen.dice.notation.expression import (
    ARITHMETIC,
    LARGEST_TOTAL,
    MOST_DICE,
    TOO_LARGE,
    Dice,
    Expression,
    Node,
    terms_of,
)
from gmscreen.refusal import Refusal


@dataclass(frozen=True)
class Result:
    total: int
    dropped: frozenset[int]
    """The dice that were dropped or rerolled away, by their place in the order of throwing."""
    natural_one: bool
    """The first term kept a single die, a d20 or larger, and it shows 1."""


def roll(expression: Expression, throw: Callable[[int], int], bump_to: int | None = None) -> Result:
    """Ask `throw(sides)` for each face as it is needed: term by term, and a term's own dice before
    its rerolls and explosions. `bump_to` is the size that the very first die has instead."""
    table = _Table(throw, bump_to, sum(dice.count for dice in terms_of(expression.root)))
    total = table.value(expression.root)
    if abs(total) > LARGEST_TOTAL:  # only a bump can take it there
        raise Refusal(TOO_LARGE)
    return Result(total, frozenset(table.dropped), table.natural_one)


class _Table:
    def __init__(self, throw: Callable[[int], int], bump_to: int | None, dice: int) -> None:
        self.throw = throw
        self.bump_to = bump_to
        self.spare_dice = MOST_DICE - dice
        self.faces: list[int] = []
        self.dropped: set[int] = set()
        self.natural_one = False

    def value(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Dice):
            return self.term(node)
        total = self.value(node.first)
        for symbol, operand in node.rest:
            value = self.value(operand)
            if symbol == "/" and value == 0:
                raise Refusal("With these faces the roll divides by zero.")
            total = ARITHMETIC[symbol](total, value)
        return total

    def term(self, dice: Dice) -> int:
        start = len(self.faces)
        standing = sorted(self.throw_all(dice), key=lambda place: -self.faces[place])
        kept = [standing[rank] for rank in dice.kept_ranks(len(standing))]
        self.dropped |= set(range(start, len(self.faces))).difference(kept)
        faces = [self.faces[place] for place in kept]
        if faces == [1] and dice.can_fumble(self.bump_to):
            self.natural_one = True
        return sum(map(dice.score, faces))

    def throw_all(self, dice: Dice) -> list[int]:
        """The places of the dice that weren't rerolled away."""
        sizes = dice.sizes(self.bump_to)
        waiting = deque((sides, True) for sides, count in sizes.items() for _ in range(count))
        standing = []
        while waiting:
            sides, may_reroll = waiting.popleft()
            face = self.throw(sides)
            self.faces.append(face)
            if may_reroll and dice.rerolls(face):
                waiting.append((sides, not dice.rerolls_once))
            else:
                standing.append(len(self.faces) - 1)
                if not dice.explodes(face, sides):
                    continue
                waiting.append((sides, True))
            self.spare_dice -= 1
            if self.spare_dice < 0:
                raise Refusal(f"Rerolls and explosions took this roll past {MOST_DICE:,} dice.")
        return standing
