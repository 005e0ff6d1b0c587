"""The registry of cards: for each Luck rule, the rolls that it puts on a character's card."""

from gmscreen.ui.party.cards import dwindling, percentile, toll
from gmscreen.ui.party.cards.base import LuckRolls

CARDS: dict[str, type[LuckRolls]] = {
    "percentile": percentile.PercentileRolls,
    "dwindling": dwindling.DwindlingRolls,
    "toll": toll.TollRolls,
}
