"""This computer remembers which parts of the players' screen are switched off."""

from gmscreen.model import preferences
from gmscreen.players.parts import PARTS

_OFF = "players-parts-off"


def chosen_parts() -> frozenset[str]:
    return PARTS.difference(preferences.text(_OFF, "pools").split())


def switch_part(part: str) -> None:
    preferences.put(_OFF, " ".join(sorted(PARTS - (chosen_parts() ^ {part}))))
