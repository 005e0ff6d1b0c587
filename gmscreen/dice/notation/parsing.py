"""From what the GM typed to an expression that is sure to be within the limits."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from gmscreen.dice.notation.expression import (
    LARGEST_TOTAL,
    MOST_CHARACTERS,
    MOST_DICE,
    TOO_LARGE,
    Bounds,
    Chain,
    Dice,
    Expression,
    Keep,
    Node,
)
from gmscreen.dice.notation.syntax import NO_DICE, read_tree
from gmscreen.dice.notation.terms import TOO_MANY_DICE, read_term, spell_term
from gmscreen.dice.notation.tokens import (
    Branch,
    branches_of,
    is_negative,
    number_in,
    plain,
    refuse,
    span_of,
    tokens_of,
)
from gmscreen.refusal import Refusal

_TOO_LONG = f"A roll can be at most {MOST_CHARACTERS} characters long"


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """Read a free roll. A refusal's span holds offsets in `text`."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"{_TOO_LONG}.", (MOST_CHARACTERS, len(text)))
    expression = _Reader(text).expression()
    # The log keeps the tidy spelling, which must be fit to roll again.
    if len(expression.text) > MOST_CHARACTERS:
        raise Refusal(f"{_TOO_LONG}, written in full.", (0, len(text)))
    return expression


class _Part(NamedTuple):
    node: Node
    text: str
    bounds: Bounds


class _Reader:
    """Walks the tree once, from left to right, which is also the order of throwing."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = read_tree(text)
        self.dice = 0
        self.doubled = False
        self.edges = sorted(
            (word for branch in self.tree.iter_subtrees() for word in tokens_of(branch, "EDGE")),
            key=span_of,
        )
        if len(self.edges) > 1:
            raise refuse(self.edges[1], "A roll takes one adv or one dis.", "")
        self.edge = "".join("adv" if plain(word)[0] == "a" else "dis" for word in self.edges)

    def expression(self) -> Expression:
        body, *targets = branches_of(self.tree)
        part = self.chain(body)
        if not self.dice:
            raise refuse(body, NO_DICE)
        if self.edge and not self.doubled:
            raise refuse(self.edges[0], f"{self.edge} doubles a d20, and this roll has none.", "")
        target = number_in(targets[0]) if targets else None
        return Expression(f"{part.text} {self.edge}".strip(), target, part.node)

    def chain(self, branch: Branch) -> _Part:
        """A sum or a product."""
        read = self.chain if branch.data == "sum" else self.factor
        head, *operands = branches_of(branch)
        first, text, bounds = read(head)
        rest = []
        for token, operand in zip(tokens_of(branch), operands, strict=True):
            symbol, part = plain(token), read(operand)
            if symbol == "/" and part.bounds == (0, 0):
                raise refuse(operand, "A roll can't divide by zero.")
            bounds = bounds.combined(symbol, part.bounds)
            if max(-bounds.low, bounds.high) > LARGEST_TOTAL:
                raise refuse(branch, TOO_LARGE)
            rest.append((symbol, part.node))
            text += symbol + part.text
        return _Part(Chain(first, tuple(rest)) if rest else first, text, bounds)

    def factor(self, branch: Branch) -> _Part:
        number = number_in(branch)
        if number is not None:
            part = _Part(number, str(number), Bounds(number, number))
        else:
            (inner,) = branches_of(branch)
            part = self.term(inner) if inner.data == "dice" else self.brackets(inner)
            if is_negative(branch):
                bounds = Bounds(-part.bounds.high, -part.bounds.low)
                part = _Part(Chain(0, (("-", part.node),)), f"-{part.text}", bounds)
        labels = (" ".join(label[1:-1].split()) for label in tokens_of(branch, "LABEL"))
        return part._replace(text=part.text + "".join(f"[{label}]" for label in labels if label))

    def brackets(self, branch: Branch) -> _Part:
        part = self.chain(branch)
        return part._replace(text=f"({part.text})")

    def term(self, branch: Branch) -> _Part:
        dice = read_term(branch, self.text, is_first=not self.dice)
        text = spell_term(dice)
        if self.edge and not self.doubled and dice.sides == 20:
            dice = self.double(dice)
        self.dice += dice.count
        if self.dice > MOST_DICE:
            raise refuse(branch, TOO_MANY_DICE)
        return _Part(dice, text, dice.bounds())

    def double(self, dice: Dice) -> Dice:
        word = "kh" if self.edge == "adv" else "kl"
        if dice.count > 1 or dice.keeps:
            message = f"{self.edge} doubles a single d20: write d20 {self.edge} or 2d20{word}1."
            raise refuse(self.edges[0], message)
        self.doubled = True
        return replace(dice, count=2, keeps=(Keep(word, 1),))
