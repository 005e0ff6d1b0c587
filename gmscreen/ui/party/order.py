"""This module handles the order of the cards, which gives each character a number key."""

from gmscreen.campaign.state import State

NUMBER_KEYS = "123456789"


def card_order(state: State) -> list[str]:
    """Return the PCs and then the NPCs. Those who are away keep their places, and their keys."""
    return sorted(state.in_play(), key=lambda who: state.characters[who].npc)
