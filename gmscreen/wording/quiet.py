"""Words for the entries that are no rows of the log: settings, notes and the turn order."""

from typing import NamedTuple

from gmscreen.campaign.entries import Change, Entry
from gmscreen.campaign.state import State

_TURNS = {
    "join": "joining the turn order",
    "initiative": "initiative",
    "edit": "the change to {}",
    "damage": "{}'s damage",
    "healing": "{}'s healing",
    "leave": "{} leaving the turn order",
    "end": "the end of the fight",
    "step": "the change of turn",
}


class Quiet(NamedTuple):
    doing: str
    """To follow Undo."""
    done: str


def quiet_words(state: State, entry: Entry) -> Quiet:
    """`state` may be from before the entry or after it."""
    if entry.kind == "turns":
        doing = _TURNS[entry.what].format(_fighter_name(state, entry))
        return Quiet(doing, turn_sentence(state))
    if entry.kind == "notes":
        return _changed("the notes")
    words = (_setting_words(state, change) for change in entry.changes)
    return next(filter(None, words), _changed("the settings"))


def turn_sentence(state: State) -> str:
    turns = state.turns
    places = [
        ("▶ " if fighter.id == turns.current else "")
        + state.fighter_name(fighter)
        + ("" if fighter.initiative is None else f" ({fighter.initiative})")
        + ("" if fighter.hit_points is None else f" with {fighter.hit_points} hp")
        for fighter in turns.lineup()
    ]
    heading = f"Round {turns.round}" if turns.round else "Turn order"
    return f"{heading}: {', '.join(places) or 'nobody'}."


def _changed(what: str) -> Quiet:
    return Quiet(f"the change to {what}", f"Changed {what}.")


def _fighter_name(state: State, entry: Entry) -> str:
    for change in entry.changes:
        match change.path.split("/"):
            case ["turns", "places", key]:
                return (change.before or change.after)["name"] or state.name(key)
            case ["turns", "places", key, _] if key in state.turns.places:
                return state.turns.places[key].name or state.name(key)
    return "the turn order"


def _setting_words(state: State, change: Change) -> Quiet | None:
    before, after = change.before, change.after
    match change.path.split("/"):
        case ["counters", _]:
            what = f"the counter {(after or before)['name']}"
            if after:
                return Quiet(f"adding {what}", f"Added {what}.")
            return Quiet(f"removing {what}", f"Removed {what}.")
        case ["counters", key, *_] if key in state.counters:
            return _changed(f"the counter {state.counters[key].name}")
        case ["saved_rolls"]:
            for name in (roll["name"] for roll in after if roll not in before):
                return Quiet(f"saving {name}", f"Saved {name}.")
            for name in (roll["name"] for roll in before if roll not in after):
                return Quiet(f"forgetting {name}", f"Forgot {name}.")
        case ["order"]:
            return _changed("the party's order")
        case ["characters", _, "own_dice"]:
            return _changed("who rolls the dice")
    return None
