"""What a GM prepares: settings, counters, saved rolls and the campaign's notes."""

from msgspec.structs import replace

from gmscreen.campaign.history import notes_change
from gmscreen.campaign.state import GM, Counter, SavedRoll, next_id
from gmscreen.games import FIELDS
from gmscreen.play.actions import ChangeSettings, SaveRoll, SetCounter, WriteNotes
from gmscreen.play.checks import check_counter, check_settings
from gmscreen.refusal import Refusal
from gmscreen.rules.draft import Draft, Facts
from gmscreen.rules.fields import COUNTER_PREFIX, counter_field
from gmscreen.text import (
    MAX_CAMPAIGN_NOTES,
    MAX_NAME,
    MAX_NOTE,
    checked_text,
    edited_part,
    folded,
    required_line,
)

MAX_COUNTERS = 20
MAX_SAVED_ROLLS = 100
COUNTER_PRESETS = (
    Counter("Inspiration", high=1),
    Counter("Bennies", high=10, start=3, effects={"session": "reset"}),
    Counter("Fate points", high=10, start=3, effects={"adventure": "reset"}),
    Counter("Hope", high=6, start=2),
    Counter("Doom clock", for_table=True, high=6, effects={"adventure": "reset"}),
)


def change_settings(draft: Draft, action: ChangeSettings) -> Facts:
    old, new = draft.state.settings, action.settings
    check_settings(new)
    draft.change(settings=replace(new, name=required_line(new.name, "A name", MAX_NAME)))
    if any(
        getattr(old, part) != getattr(new, part) for part in ("luck", "ladder", "chips", "house")
    ):
        return Facts("rules")
    return Facts("settings")


def set_counter(draft: Draft, action: SetCounter) -> Facts:
    state = draft.state
    key = action.key or next_id(COUNTER_PREFIX, state.counters, state.former)
    old = state.counters.get(key)
    others = {other: counter for other, counter in state.counters.items() if other != key}
    if action.counter is None:
        if old is None:
            raise Refusal("There is no such counter.")
        _refit_values(draft, key, old, None)
        draft.change(counters=others, former={**state.former, key: old.name})
        return Facts("settings")
    new = replace(action.counter, name=required_line(action.counter.name, "A name", MAX_NAME))
    check_counter(new)
    if len(others) >= MAX_COUNTERS:
        raise Refusal(f"A campaign holds {MAX_COUNTERS} counters at most.")
    taken = {folded(counter.name) for counter in others.values()}
    if folded(new.name) in taken.union(*(field.words for field in FIELDS.values())):
        raise Refusal(f"“{new.name}” already names a number on the sheet: choose another name.")
    if old and old.for_table != new.for_table:
        raise Refusal("A counter can't move between the table and the characters: add a new one.")
    _refit_values(draft, key, old, new)
    draft.change(counters={**others, key: new})
    return Facts("settings")


def _refit_values(draft: Draft, key: str, old: Counter | None, new: Counter | None) -> None:
    counter = old or new
    assert counter is not None
    field = counter_field(key, counter)
    for who in [GM] if counter.for_table else draft.state.order:
        value = None if new is None else max(new.low, min(draft.value(who, field), new.high))
        draft.put(who, field, value)


def save_roll(draft: Draft, action: SaveRoll) -> Facts:
    name = required_line(action.name, "A saved roll's name", MAX_NAME)
    rolls = {folded(roll.name): roll for roll in draft.state.saved_rolls}
    if action.line is not None:
        rolls[folded(name)] = SavedRoll(
            name, required_line(action.line, "Its line", MAX_NOTE), action.names
        )
    elif rolls.pop(folded(name), None) is None:
        raise Refusal(f"No saved roll is called “{name}”.")
    if len(rolls) > MAX_SAVED_ROLLS:
        raise Refusal(f"A campaign holds {MAX_SAVED_ROLLS} saved rolls at most.")
    draft.change(saved_rolls=tuple(rolls.values()))
    return Facts("settings")


def write_notes(draft: Draft, action: WriteNotes) -> Facts:
    """Only the part that differs is logged, so that long notes don't swell the file."""
    old = draft.campaign.notes
    new = checked_text(action.text, "The campaign's notes", MAX_CAMPAIGN_NOTES)
    return Facts("notes", outside_state=(notes_change(*edited_part(old, new)),) * (old != new))
