"""This module words a condition."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from gmscreen.campaign.fights.rows import blows_of, deaths_in
from gmscreen.campaign.fights.state import LOWERED, STOPPED, Condition, is_called, stage_in
from gmscreen.campaign.rolls import Move
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.text import counted
from gmscreen.wording.time import span_words

_UNTIL = {
    "rest": "until a rest",
    "long rest": "until a long rest",
    "sunrise": "until sunrise",
    "fight end": "until the fight ends",
}
_UNCOUNTED = re.compile(r"\s(until|till|for)\s", re.IGNORECASE)


def condition_words(state: State, condition: Condition) -> str:
    """Return its words and how long it lasts: `Hamstrung for 2 rounds`."""
    ends = (_length(state, condition), "until they save" if condition.save else "")
    name = _named(condition)
    if condition.true_words != condition.words and not condition.secret:
        name += f" (shown as {condition.words})"
    if stage_in(condition.words) and (condition.rounds or condition.seconds):
        # That is the affliction's maximum duration, and each stage has a length of its own.
        return " ".join(filter(None, (name, ends[1], f"(afflicted {ends[0]} at most)")))
    return f"{name} {', or '.join(filter(None, ends))}".rstrip()


def _named(condition: Condition) -> str:
    if condition.is_stopped:
        return STOPPED
    return condition.true_words + (f" on {condition.spell}" if condition.spell else "")


def conditions_explained(state: State, conditions: Iterable[Condition]) -> str:
    """Return a line for each, with how long it lasts and the game's rule for it."""
    fights = rulebook(state).fights
    parts = ((condition_words(state, c), fights.line_for(c.words)) for c in conditions)
    return "\n".join(": ".join(filter(None, part)) for part in parts)


def _length(state: State, condition: Condition) -> str:
    if condition.rounds:
        return f"for {counted(condition.rounds, 'round')}"
    if condition.seconds:
        return f"for {span_words(condition.seconds)}"
    if condition.whose is not None:
        whose = f"{state.name(condition.whose)}'s" if condition.whose else "their"
        return f"until the {condition.until.removeprefix('turn ')} of {whose} next turn"
    return _UNTIL.get(condition.until, "")


def uncounted_length(state: State, condition: Condition) -> str:
    """Return a caution if the words name a length, such as `until dusk`, that nothing counts."""
    is_uncounted = _UNCOUNTED.search(condition.words) and not _length(state, condition)
    has_end = condition.until or condition.save
    return "It lasts until it is removed." if is_uncounted and not has_end else ""


def condition_badge(condition: Condition) -> str:
    """Return its short form, such as `Hamstrung 2 rd`, `Blessed 40 min` or `Slowed 1 (2 rd)`."""
    # An affliction's rounds aren't its stage's, and stand still while its saves outlast a fight.
    rounds = f"{condition.rounds} rd" if condition.rounds and not stage_in(condition.words) else ""
    left = span_words(condition.seconds, short=True) if condition.seconds else rounds
    name = _named(condition)
    return f"{name} ({left})" if left and name[-1].isdigit() else f"{name} {left}".rstrip()


def marking_news(state: State, moves: Iterable[Move]) -> Iterator[str]:
    """Yield a sentence for each condition that the game marked or ended, net of taking back."""
    net: Counter[tuple[str, str]] = Counter()
    for move in moves:
        if move.condition:
            net[state.name(move.who), move.condition.words] += move.amount
    for (name, words), amount in net.items():
        is_lowering = words.startswith(LOWERED)
        if amount > 0 or (amount and not is_lowering):  # A lowering only gives way to a greater.
            is_had = is_lowering or is_called(words, "persistent")
            begun, ended = ("has", "no longer has") if is_had else ("is", "is no longer")
            yield f"{name} {begun if amount > 0 else ended} {words[:1].lower()}{words[1:]}."


def fate_of(row: Row, place: int) -> str:
    """Return `dead` or `down`, if that is how one of the row's blows leaves its target."""
    blow, *later = blows_of(row)[place:]
    is_last = blow.landed and not any(b.landed and b.target == blow.target for b in later)
    is_known = any(b.killed and b.target == blow.target for b in blows_of(row))
    is_fatal = blow.killed if is_known else is_last
    return "dead" if is_fatal and blow.target in deaths_in(row) else "down" if blow.fell else ""
