"""This module words the entries that are no rows of the log: settings, timers, pins and pages."""

from typing import NamedTuple

from gmscreen.campaign.entries import PagesEdited
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.state import State
from gmscreen.text import counted
from gmscreen.wording.time import span_words


class Said(NamedTuple):
    doing: str
    """These words follow "Undo"."""
    done: str


def setup_words(state: State, entry: Entry) -> Said:
    """Return the words for a change of settings. `state` may be from before it or after it."""
    if isinstance(entry, PagesEdited):
        return _page_words(entry)
    words = (_setting_words(state, change) for change in entry.changes)
    return next(filter(None, words), _changed("the settings"))


def _changed(what: str) -> Said:
    return Said(f"the change to {what}", f"Changed {what}.")


def _added(what: str) -> Said:
    return Said(f"adding {what}", f"Added {what}.")


def _removed(what: str) -> Said:
    return Said(f"removing {what}", f"Removed {what}.")


def _page_words(entry: PagesEdited) -> Said:
    what = f"the page {entry.title}" if entry.title else counted(len(entry.changes), "page")
    if any(change.before is None for change in entry.changes):
        return _added(what)
    return _removed(what) if any(c.after is None for c in entry.changes) else _changed(what)


def _setting_words(state: State, change: Change) -> Said | None:
    before, after = change.before, change.after
    match change.path.split("/"):
        case ["counters", _]:
            return (_added if after else _removed)(f"the counter {(after or before)['name']}")
        case ["counters", key, *_] if key in state.counters:
            return _changed(f"the counter {state.counters[key].name}")
        case ["saved_rolls"]:
            for name in (roll["name"] for roll in after if roll not in before):
                return Said(f"saving {name}", f"Saved {name}.")
            for name in (roll["name"] for roll in before if roll not in after):
                return Said(f"forgetting {name}", f"Forgot {name}.")
        case ["timers"]:
            for timer in (timer for timer in after if timer not in before):
                left = span_words(timer["left"])
                paused = ", paused" if timer.get("paused") else ""
                return Said(f"setting {timer['name']}", f"{timer['name']}: {left} left{paused}.")
            for timer in (timer for timer in before if timer not in after):
                return _removed(f"the timer {timer['name']}")
        case ["pins"]:
            if len(after) > len(before):
                return Said("pinning", "Pinned.")
            return Said("unpinning", "Unpinned.")
        case ["settings", "folders"]:
            return _changed("the linked folders")
        case ["order"]:
            return _changed("the party's order")
        case ["characters", _, "own_dice"]:
            return _changed("who rolls the dice")
    return None
