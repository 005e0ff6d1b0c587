"""This module works out the state as far as the players have followed it: what a secret changed
stays as it was.
"""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.changes import applied
from gmscreen.campaign.entry import Change, Ended
from gmscreen.campaign.fights.state import Condition, Foe
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.state import Character, State
from gmscreen.games.registry import rulebook
from gmscreen.players.filter import hidden_in


def after_open(known: State, changes: Iterable[Change]) -> State:
    for change in changes:
        match change.path.split("/"):
            case ["characters" | "foes", who, "conditions"] if sheet := known.sheet(who):
                conditions = _followed(sheet.conditions, change)
                change = replace(change, after=msgspec.to_builtins(conditions))
        known = applied(known, [change])
    return known


def after_secret(known: State, changes: Iterable[Change]) -> State:
    """Follow only what later entries build on: the turn order, and who is hidden and how."""
    hidden = hidden_in(known)

    def is_followed(change: Change) -> bool:
        group, *rest = change.path.split("/")
        if group == "foes":
            return rest[0] in hidden or rest[1:2] not in (["numbers"], ["conditions"])
        return group == "turns" or (group == "characters" and rest[0] in hidden)

    return applied(known, filter(is_followed, changes))


def with_numbers_of(state: State, thought: State) -> State:
    sheets = {
        who: replace(sheet, numbers=thought.numbers(who)) if who in thought.characters else sheet
        for who, sheet in state.characters.items()
    }
    return replace(state, characters=sheets)


def having_seen(known: State, roll: Roll) -> State:
    """Learn the Luck or Dying that an open roll was made against, whatever a secret did to it."""
    book = rulebook(known)
    for key, value in roll.had if roll.who in known.characters else ():
        field = book.field(key)
        if field and (field.resource or field.tallied) and not field.for_table:
            known = applied(known, [Change(f"characters/{roll.who}/numbers/{key}", None, value)])
    return known


def surprises(thought: State, seen: State) -> dict[tuple[str, str], int]:
    """Return how far from what they thought each number was, as a roll finds it."""
    rollers = () if seen is thought else seen.characters
    return {
        (who, key): value - field.value(thought.numbers(who))
        for who in rollers
        for key, value in seen.numbers(who).items()
        if thought.numbers(who).get(key) != value and (field := rulebook(thought).field(key))
    }


def with_refills(known: State, changes: tuple[Change, ...]) -> tuple[Change, ...]:
    """Add to an edit that a number which they think is full stays full as its maximum changes."""
    after, paths, refills = after_open(known, changes), {c.path for c in changes}, []
    for who in (who for who in after.order if who in known.characters):
        old, new = known.numbers(who), after.numbers(who)
        for field in rulebook(after).fields if old != new else ():
            path, held = f"characters/{who}/numbers/{field.key}", old.get(field.key)
            if field.full and path not in paths and held == field.full(old) != field.full(new):
                refills.append(Change(path, held, field.full(new)))
    return (*changes, *refills)


def open_to_end(known: State) -> set[Ended]:
    """Return the timers and conditions whose end the players may hear of."""
    sheets: dict[str, Character | Foe] = {**known.characters, **known.foes}
    return {Ended(timer.name) for timer in known.timers if timer.shown} | {
        Ended(condition.words, who)
        for who, sheet in sheets.items()
        for condition in sheet.conditions
        if not condition.secret
    }


def _followed(known: tuple[Condition, ...], change: Change) -> list[Condition]:
    """Return the conditions after a change, without those that a secret added or ended."""
    before, after = (
        {condition.words: condition for condition in msgspec.convert(plain, list[Condition])}
        for plain in (change.before, change.after)
    )
    heard_of = {condition.words for condition in known}
    heard_of |= {w for w, c in after.items() if w not in before or before[w].secret != c.secret}
    secretly_ended = [c for c in known if c.words not in before and c.words not in after]
    return [*secretly_ended, *(c for words, c in after.items() if words in heard_of)]
