"""The order of the cards, which gives each character a number key."""

from gmscreen.campaign.state import State

NUMBER_KEYS = "123456789"


def card_order(state: State) -> list[str]:
    """PCs keep their places, and so their keys, while they are away. NPCs follow them."""
    return sorted(state.in_play(), key=lambda who: state.characters[who].npc)
