"""This module converts a whole campaign of format 1.

Each session is replayed, so that its changes can be restated.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy

import msgspec

from gmscreen.campaign.changes import difference
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.history import Snapshot
from gmscreen.campaign.pages import NOTES, Page
from gmscreen.campaign.saved import Time
from gmscreen.games import dwindling
from gmscreen.play.checks import WrongValue
from gmscreen.refusal import Refusal
from gmscreen.storage.migration.format_1.entries import NOTES_TITLE, new_entry
from gmscreen.storage.migration.format_1.states import Plain, new_state, put

_UNCHANGED_PATH = re.compile(r"characters/[^/]+/numbers/.+|table/.+|day|turns/(current|round)")
_OUTSIDE_STATE = ("notes/", "sessions/")


def from_format_1(old: Plain) -> tuple[Snapshot, list[str]]:
    """Return the campaign, and a sentence for each kind of fault that was mended."""
    mended: set[str] = set()
    with _at("its top level"):
        sessions, redo, notes = list(old["sessions"]), old["redo"][::-1], old["notes"]
        identity = f"{msgspec.convert(sessions[0]['started'], Time):%Y%m%d%H%M%S}"
        entries = (*(entry for session in sessions for entry in session.get("entries", ())), *redo)
        has_notes = notes or any(entry["kind"] == "notes" for entry in entries)
        later_states = [*(session["opening"] for session in sessions), old["state"]]
    with _at("state"):
        state = new_state(old["state"], mended)
    new_sessions = []
    for index, session in enumerate(sessions):
        with _at(f"sessions[{index}].opening"):
            played = session.get("entries", ())
            opening = _knowing_strangers(session["opening"], played, later_states[index + 1 :])
            converted = {"opening": new_state(opening, mended)}
        converted_entries = _entries(opening, played, f"sessions[{index}].entries")
        new_sessions.append(session | converted | {"entries": list(converted_entries)})
    new = {
        "id": identity,
        "state": state,
        "pages": [Page(NOTES, NOTES_TITLE, notes)] if has_notes else [],
        "sessions": new_sessions,
        "redo": _redo(old["state"], redo),
    }
    # Through JSON, so that every value's type is checked as a saved file's would be.
    return msgspec.json.decode(msgspec.json.encode(new), type=Snapshot), sorted(mended)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except WrongValue:
        raise
    except (Refusal, msgspec.ValidationError) as error:
        raise WrongValue(place, str(error)) from None
    except KeyError as error:
        raise WrongValue(place, f"“{error.args[0]}” is missing, or means nothing there.") from None
    except (LookupError, TypeError, ValueError, AttributeError):
        raise WrongValue(place, "Its values don't fit together.") from None


def _knowing_strangers(opening: Plain, entries: Iterable[Plain], later: list[Plain]) -> Plain:
    """Add whoever was typed into the file, and so came into the session through no entry."""
    opening, added = deepcopy(opening), set()
    mentioned = {("characters", who) for who in opening.get("order", ())}
    for path, before, after in (change for entry in entries for change in entry.get("changes", ())):
        match path.split("/"):
            case ["characters" | "counters" as group, key] if before is None:
                added.add((group, key))
            case ["characters" | "counters" as group, key] if (group, key) not in added:
                opening.setdefault(group, {}).setdefault(key, before)
            case ["characters" | "counters" as group, key, *_]:
                mentioned.add((group, key))
            case ["order"]:
                mentioned |= {("characters", who) for who in (*before, *after)}
        if (key := path.rpartition("/")[2]).startswith("counter."):
            mentioned.add(("counters", key))
    for group, key in sorted(mentioned - added):
        sightings = (state[group][key] for state in later if key in state.get(group, ()))
        if key not in opening.get(group, ()) and (first := next(sightings, None)):
            opening.setdefault(group, {})[key] = deepcopy(first)
    return opening


def _redo(state: Plain, entries: list[Plain]) -> list[Entry]:
    try:
        return list(_entries(state, entries, "redo"))[::-1]
    except WrongValue:
        return []  # A hand edit has taken away what they would change, so none could be redone.


def _entries(opening: Plain, entries: Iterable[Plain], place: str) -> Iterator[Entry]:
    state = deepcopy(opening)
    for index, old in enumerate(entries):
        with _at(f"{place}[{index}]"):
            changes, foes = _restated(state, old.get("changes", ()))
            natural_20_fails = state["settings"]["house"].get(dwindling.NATURAL_20.key, False)
            entry = new_entry(old, changes, foes, natural_20_fails)
        yield entry


def _restated(state: Plain, logged: Iterable[Plain]) -> tuple[tuple[Change, ...], dict[str, str]]:
    """Return the changes in format 2, and the names of the foes. `state` moves on past them."""
    every = [Change(*change) for change in logged]
    changes = [change for change in every if not change.path.startswith(_OUTSIDE_STATE)]
    outside = (
        Change(re.sub("^notes/", f"pages/{NOTES}/text/", change.path), change.before, change.after)
        for change in every
        if change.path.startswith(_OUTSIDE_STATE)
    )
    if all(_UNCHANGED_PATH.fullmatch(change.path) for change in changes):
        for change in changes:
            put(state, change.path, change.after)
        return (*changes, *outside), {}
    for change in changes:
        put(state, change.path, change.before)
    before = new_state(state, set())
    for change in changes:
        put(state, change.path, change.after)
    after = new_state(state, set())
    foes = {who: foe.name for who, foe in (before.foes | after.foes).items()}
    return (*difference(before, after), *outside), foes
