"""This module defines the parts of the players' screen that the GM can switch off."""

from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.rules.fields import Field
from gmscreen.text import capitalised, listed
from gmscreen.wording.recap import TITLE

PARTS = frozenset({"roll", "luck", "tokens", "counters", "pools", "turn", "clock", "recap"})


def part_names(state: State) -> dict[str, str]:
    """Return the parts that this campaign has, named in its own words."""
    book = rulebook(state)
    pools = [field.label for field in book.fields if part_of(state, field) == "pools"]
    nouns = [field.token.noun for field in book.tokens if field.token]
    names = {
        "roll": "The roll that is called for, and the latest result",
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
    """Return the part that lists this number by its name, if any does."""
    book = rulebook(state)
    if not (field.resource and field.open) or field.token or field is book.luck:
        return ""
    if field.key in state.counters:
        return "counters"
    # Inspiration stays on the cards when another rule's Luck takes its place.
    is_a_luck = any(field is rule.luck for rule in book.games)
    return "luck" if is_a_luck or (field.for_table and book.luck) else "pools"
