"""This module lowers hit point maximums.

A sheet keeps its true maximum, and conditions take from it, so it comes back as they end.
"""

import re
from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from gmscreen.campaign.fights.state import DEAD, LOWERED, Condition, Until
from gmscreen.campaign.state import State
from gmscreen.rules.draft import Draft
from gmscreen.rules.health import HP, MAX_HP, numbers_now

_TYPED = re.compile(
    r"(?i)(?:max(?:imum)?[ -](?:hp|hit points)|(?:hp|hit point) max(?:imum)?)"
    r" ?[-−–] ?([1-9][0-9]{0,4})"
)


def typed_lowering(words: str) -> int:
    """Return 7 for `max hp -7`, and 0 for the words of any other condition."""
    found = _TYPED.fullmatch(words)
    return int(found[1]) if found else 0


def lowering_words(state: State, bearers: Iterable[str], amount: int) -> str:
    """Return words that none of them bears yet, since like words would replace each other."""
    taken = {c.words for sheet in filter(None, map(state.sheet, bearers)) for c in sheet.conditions}
    choices = (f"{LOWERED}{amount}" + (f" ({n})" if n > 1 else "") for n in count(1))
    return next(words for words in choices if words not in taken)


def drain(draft: Draft, who: str, amount: int, until: Until) -> None:
    """Lower a maximum, joining this to any earlier lowering that ends in the same way."""
    sheet, new = draft.state.sheet(who), Condition("", until=until, secret=draft.secret)
    for old in sheet.conditions if sheet else ():
        if old.words.startswith(LOWERED) and replace(old, words="", lowers=0) == new:
            draft.move_condition(who, old, -1)
            amount += old.lowers
    words = lowering_words(draft.state, [who], amount)
    draft.move_condition(who, replace(new, words=words, lowers=amount), 1)
    die_of_draining(draft, who)


def die_of_draining(draft: Draft, who: str) -> None:
    if numbers_now(draft.state.sheet(who)).get(MAX_HP.key) == 0:
        draft.mark(who, DEAD)


def keep_within_maximums(draft: Draft) -> None:
    """Cut back the hit points that a rest, an edit or a game's effect has left too high."""
    for who, sheet in (draft.state.characters | draft.state.foes).items():
        if (points := numbers_now(sheet).get(HP.key)) != sheet.numbers.get(HP.key):
            draft.put(who, HP, points)
