"""This module turns lark's tree into an expression and its tidy spelling."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.dice.faces import TENS
from gmscreen.dice.notation.cautions import cautions_for
from gmscreen.dice.notation.expression import (
    BONUS,
    DIGIT_DICE,
    LARGEST_TOTAL,
    MOST_DICE,
    MOST_TENS_DICE,
    PENALTY,
    TOO_LARGE,
    TOO_MANY_DICE,
    Bounds,
    Chain,
    DiceTerm,
    Digits,
    Expression,
    Keep,
    Node,
)
from gmscreen.dice.notation.syntax import NO_DICE, read_tree
from gmscreen.dice.notation.terms import read_term, spell_term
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


def read_roll(text: str) -> Expression:
    return _TreeReader(text).expression()


class _Part(NamedTuple):
    node: Node
    text: str
    bounds: Bounds


class _TreeReader:
    """The tree is walked once, from left to right, which is also the order of throwing."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = read_tree(text)
        self.dice = 0
        self.doubled = False
        self.cautions: list[str] = []
        self.edges = sorted(
            (word for branch in self.tree.iter_subtrees() for word in tokens_of(branch, "EDGE")),
            key=span_of,
        )
        given = {"adv" if plain(word)[0] == "a" else "dis" for word in self.edges}
        self.edge = given.pop() if len(given) == 1 else ""  # The two cancel each other.

    def expression(self) -> Expression:
        body, *targets = branches_of(self.tree)
        part = self.chain(body)
        if not self.dice:
            raise refuse(body, NO_DICE)
        if self.edge and not self.doubled:
            raise refuse(self.edges[0], f"{self.edge} doubles a d20, and this roll has none.", "")
        target = number_in(targets[0]) if targets else None
        under = bool(targets and tokens_of(targets[0], "UNDER"))
        if under and self.edge:
            message = "With under, say which die is kept: 2d20kl1 for the lower, or 2d20kh1."
            raise refuse(self.edges[0], message)
        text = f"{part.text} {self.edge}".strip()
        cautions = tuple(dict.fromkeys(self.cautions))
        return Expression(text, target, part.node, under, cautions=cautions)

    def chain(self, branch: Branch) -> _Part:
        """Read a sum or a product."""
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
        if dice.sides in DIGIT_DICE and tokens_of(branch)[0].type == "D":
            return self.digits(branch, dice)
        if any(modifier.data == "tens" for modifier in branches_of(branch)):
            return self.with_tens_dice(branch, dice)
        text = spell_term(dice)
        self.cautions += cautions_for(branch, dice)
        if self.edge and not self.doubled and dice.sides == 20:
            dice = self.double(dice)
        self.count(branch, dice.count)
        return _Part(dice, text, dice.bounds())

    def digits(self, branch: Branch, dice: DiceTerm) -> _Part:
        name, digits = f"d{dice.sides}", DIGIT_DICE[dice.sides]
        for modifier in branches_of(branch):
            message = f"A {name} is {digits} d6 read as digits, and can't take this."
            raise refuse(modifier, f"{message} For one die of {dice.sides} sides, write 1{name}.")
        self.count(branch, digits)
        return _Part(Digits.of(digits, dice.is_first), name, Bounds(dice.sides // 6, dice.sides))

    def with_tens_dice(self, branch: Branch, dice: DiceTerm) -> _Part:
        """Read `d100b1p2`. Bonus and penalty dice cancel each other, and two are left at most."""
        if dice != DiceTerm(1, 100, dice.is_first):
            raise refuse(branch, "Only a plain d100 takes bonus or penalty dice, as in d100b1.")
        bonus = 0
        for modifier in (each for each in branches_of(branch) if each.data == "tens"):
            letter, *number = tokens_of(modifier)
            bonus += (int(number[0]) if number else 1) * (1 if plain(letter) == BONUS else -1)
        symbol, extra = BONUS if bonus > 0 else PENALTY, min(abs(bonus), MOST_TENS_DICE)
        self.count(branch, 1 + extra)
        if not extra:
            return _Part(dice, "d100", dice.bounds())
        chain = Chain(dice, ((symbol, DiceTerm(1, TENS, False)),) * extra)
        return _Part(chain, f"d100{symbol}{extra}", dice.bounds())

    def count(self, branch: Branch, dice: int) -> None:
        self.dice += dice
        if self.dice > MOST_DICE:
            raise refuse(branch, TOO_MANY_DICE)

    def double(self, dice: DiceTerm) -> DiceTerm:
        word = "kh" if self.edge == "adv" else "kl"
        if dice.count > 1 or dice.keeps:
            message = f"{self.edge} doubles a single d20: write d20 {self.edge} or 2d20{word}1."
            raise refuse(self.edges[0], message)
        self.doubled = True
        return replace(dice, count=2, keeps=(Keep(word, 1),))
