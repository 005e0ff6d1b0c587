"""This module restates a state of format 1 as one of format 2, mended where the first release could
spoil it.
"""

from copy import deepcopy
from typing import Any

import msgspec

from gmscreen.campaign.state import State
from gmscreen.games import chips
from gmscreen.games.registry import ADD_ONS, NO_LUCK
from gmscreen.rules.health import HP
from gmscreen.text import MAX_NAME

Plain = dict[str, Any]


def new_state(old: Plain, mended: set[str]) -> State:
    """`mended` gains a sentence for each fault that was put right."""

    def named(holder: Plain) -> Plain:
        # A name was measured before it was normalised, which can lengthen it.
        if len(holder["name"]) > MAX_NAME:
            mended.add(f"A name was cut to {MAX_NAME} characters.")
        return holder | {"name": holder["name"][:MAX_NAME]}

    settings = named(old["settings"])
    luck = settings.pop("luck")
    rules = [
        *([] if luck == NO_LUCK else [luck]),
        *(name for name in ADD_ONS if settings.pop(name)),
    ]
    characters = {who: _character(named(sheet)) for who, sheet in old.get("characters", {}).items()}
    order = [who for who in old.get("order", ()) if who in characters]
    order += [who for who in characters if who not in order]
    if order != list(old.get("order", ())):
        mended.add("The party's order was put back together.")
    turns, foes, places = old.get("turns", {}), {}, {}
    for who, place in turns.get("places", {}).items():
        hit_points = {} if place.get("hit_points") is None else {HP.key: place["hit_points"]}
        if place.get("name"):
            foes[who] = {"name": named(place)["name"], "numbers": hit_points}
        elif who in characters:
            characters[who]["numbers"] |= hit_points
        else:
            continue
        places[who] = {"bonus": place.get("bonus", 0), "initiative": place.get("initiative")}
    fighters, current = (
        [who for who in turns.get("order", ()) if who in places],
        turns.get("current"),
    )
    if current not in (None, *fighters):
        current = fighters[0] if fighters else None
        mended.add("It was the turn of someone who had left the fight; it is now the first one's.")
    new = old | {
        "settings": settings | {"rules": rules},
        "characters": characters,
        "order": order,
        "counters": {key: named(counter) for key, counter in old.get("counters", {}).items()},
        "foes": foes,
        "turns": {
            "order": fighters,
            "places": places,
            "current": current,
            "round": turns.get("round", 0),
        },
    }
    return msgspec.convert(new, State)


def _character(sheet: Plain) -> Plain:
    """The Luck quality and an NPC's draws were a sheet's own, and are now the chips' numbers."""
    quality, draws = sheet.pop("quality", "none"), sheet.pop("draws", False)
    numbers = dict(sheet.get("numbers", {}))
    if quality != "none":
        numbers[chips.QUALITY.key] = chips.QUALITY.read_level(quality)
    if draws:
        numbers[chips.DRAWS.key] = 1
    return sheet | {"numbers": numbers}


def put(state: Plain, path: str, value: object) -> None:
    """Make a logged change to a plain state. None is a key's absence."""
    *steps, last = path.split("/")
    holder = state
    for step in steps:
        holder = holder.setdefault(step, {}) if holder is state else holder[step]
    if value is None:
        holder.pop(last, None)
    else:
        holder[last] = deepcopy(value)
