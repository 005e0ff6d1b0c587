"""This module compares conditions of one kind, such as Frightened 1 and Frightened 2."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.campaign.fights.state import Condition, is_called
from gmscreen.dice import notation
from gmscreen.rules.fights import FightRules
from gmscreen.text import folded


class _Strength(NamedTuple):
    kind: frozenset[str]
    amount: Fraction


def rivals_of(fights: FightRules, new: Condition, borne: Iterable[Condition]) -> list[Condition]:
    """Return those that can't be borne beside the new one. A secret never rivals an open one."""
    own = _strength(fights, new.words)
    others = ((old, _strength(fights, old.words)) for old in borne if old.secret == new.secret)
    return [old for old, other in others if own and other and other.kind == own.kind]


def is_stronger(fights: FightRules, one: Condition, other: Condition) -> bool:
    first, second = _strength(fights, one.words), _strength(fights, other.words)
    return bool(first and second and first.amount > second.amount)


def _strength(fights: FightRules, words: str) -> _Strength | None:
    if valued := fights.value_in(words):
        return _Strength(frozenset([folded(valued[0])]), Fraction(valued[1]))
    amount = re.search(rf"{DICE}|[0-9]+", words)
    if not amount or not any(is_called(words, name) for name in fights.harmful):
        return None
    kind = frozenset(re.findall(r"\w+", folded(words.replace(amount[0], "")))) - {"damage"}
    # Two that name no type of damage may well be of different ones.
    return _Strength(kind, _average(amount[0])) if len(kind) > 1 else None


def _average(amount: str) -> Fraction:
    if amount.isdecimal():
        return Fraction(amount)
    chances = notation.distribution(notation.parse(tidy_dice(amount))) or {}
    return sum((total * chance for total, chance in chances.items()), Fraction(0))
