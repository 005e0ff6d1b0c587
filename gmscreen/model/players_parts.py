"""The parts of the players' screen that the GM can switch off. This computer remembers them."""

from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model import preferences
from gmscreen.rules.fields import Field
from gmscreen.text import capitalised, listed
from gmscreen.wording.recap import TITLE

_OFF = "players-parts-off"
_FIRST_RELEASE_KEY = "players-parts"
_FIRST_RELEASE_PARTS = frozenset({"roll", "luck", "counters", "pools", "turn"})
"""Those whose choice that release kept, under the same names, as a list of what is on."""
_ALL = _FIRST_RELEASE_PARTS | {"targets", "tokens", "clock", "recap"}


def chosen_parts() -> frozenset[str]:
    ticked = preferences.text(_FIRST_RELEASE_KEY).split()
    usually_off = " ".join(_FIRST_RELEASE_PARTS.difference(ticked)) if ticked else "pools"
    return _ALL.difference(preferences.text(_OFF, usually_off).split())


def switch_part(part: str) -> None:
    preferences.put(_OFF, " ".join(sorted(_ALL - (chosen_parts() ^ {part}))))


def part_names(state: State) -> dict[str, str]:
    """Those that this campaign has, in its own words."""
    book = rulebook(state)
    pools = [field.label for field in book.fields if part_of(state, field) == "pools"]
    nouns = [field.token.noun for field in book.tokens if field.token]
    names = {
        "roll": "The roll that is called for, and the latest result",
        "targets": "The DC or AC that a roll must reach",
        "luck": book.luck.label if book.luck else "",
        "tokens": f"{capitalised(nouns[0])}s" if nouns else "",
        "counters": "Counters" if state.counters else "",
        "pools": listed(pools),
        "turn": "The order of a fight",
        "clock": "The time and timers",
        "recap": f"{TITLE}, as an evening starts",
    }
    return {part: name for part, name in names.items() if name}


def part_of(state: State, field: Field) -> str:
    """Which part lists this number by its name, if any does."""
    book = rulebook(state)
    if not (field.resource and field.open) or field.token or field is book.luck:
        return ""
    if field.key in state.counters:
        return "counters"
    return "luck" if field.for_table and book.luck else "pools"
