"""Which of the theme's colours is whose."""

from gmscreen.campaign.state import State


def colour_places(state: State) -> dict[str, int]:
    """PCs first and hidden NPCs last, so that the players' screen agrees and has no telling gap."""
    sheets = state.characters
    ranked = sorted(state.order, key=lambda who: (sheets[who].npc, sheets[who].hidden))
    return {who: place for place, who in enumerate(ranked)}
