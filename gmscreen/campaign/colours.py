"""This module works out which of the theme's colours is whose."""

from gmscreen.campaign.state import State


def colour_places(state: State) -> dict[str, int]:
    """PCs come first and hidden NPCs last, so that the players' screen has the same colours, with
    no gap to give an NPC away.
    """
    sheets = state.characters
    ranked = sorted(state.order, key=lambda who: (sheets[who].npc, sheets[who].hidden))
    return {who: place for place, who in enumerate(ranked)}
