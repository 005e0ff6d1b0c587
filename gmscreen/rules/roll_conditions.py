"""This module keeps what a roller's conditions do to a roll among the numbers that it read.

A fix, a reroll and the odds then count the conditions as they were, such as `adds:Frightened`.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.fights.state import Foe
from gmscreen.campaign.rolls import Roll, Term
from gmscreen.campaign.saved import Numbers
from gmscreen.campaign.state import Character
from gmscreen.rules.attributes import ADVANTAGE, DISADVANTAGE, EDGE_NAMES
from gmscreen.rules.fights import ConditionModifier
from gmscreen.rules.modifiers import modifiers_on

_ADDS, _FAILS = "adds", "automatic"
_TYPED = "typed-faces"
"""With this option, a roll has the dice that its line asked for, whatever the conditions."""


class CountedConditions(NamedTuple):
    terms: list[Term]
    edges: set[str]
    fails: bool
    has_dice: bool
    words: list[str]
    """These say why the roll has other dice, as `disadvantage (Poisoned)` does."""


def read_conditions(
    modifiers: Sequence[ConditionModifier], sheet: Character | Foe | None, subjects: Collection[str]
) -> Numbers:
    """Return the numbers that stand for this roller's conditions. A secret one goes unnamed."""
    counting, numbers = modifiers_on(modifiers, sheet, subjects), Counter[str]()
    if not (sheet and counting):
        return {}
    seen = replace(sheet, conditions=tuple(c for c in sheet.conditions if not c.secret))
    open_ones = modifiers_on(modifiers, seen, subjects)
    for one in counting:
        name = one.name if one in open_ones else ""
        effects = {_ADDS: one.add, _FAILS: one.fails, EDGE_NAMES[one.edge]: bool(one.edge)}
        numbers.update({f"{effect}:{name}": int(n) for effect, n in effects.items() if n})
    return numbers


def conditions_in(roll: Roll) -> CountedConditions:
    is_typed, terms, effects = bool(roll.request.number(_TYPED)), [], list[tuple[str, str]]()
    for key, number in roll.had:
        effect, colon, name = key.partition(":")
        if effect == _ADDS:
            terms.append(Term(number, name))
        elif colon:
            is_waived = is_typed and effect != _FAILS
            effects.append((f"without {effect}" if is_waived else effect, name))
    if failing := [each for each in effects if each[0] == _FAILS][:1]:
        effects = failing
    words = [f"{effect} ({name})" if name else effect for effect, name in effects]
    edges = {effect for effect, _ in effects if effect in (ADVANTAGE, DISADVANTAGE)}
    return CountedConditions(terms, edges, bool(failing), is_typed or not failing, words)


def counts_a_secret(roll: Roll) -> bool:
    """Say whether a secret condition bore on the roll."""
    return any(key.endswith(":") for key, _ in roll.had)


def without_conditions(roll: Roll) -> Roll:
    return replace(roll, had=tuple((key, n) for key, n in roll.had if ":" not in key))


def with_typed_faces(roll: Roll) -> Roll:
    """Return the roll with the dice that its line asked for, since their faces came with it."""
    if not conditions_in(roll).words:
        return roll
    return replace(roll, request=roll.request.having(**{_TYPED: 1}))
