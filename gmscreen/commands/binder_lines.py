"""Lines for the binder's pages and tables."""

from gmscreen.campaign.history import Campaign
from gmscreen.commands.answers import Line
from gmscreen.commands.reader import Reader
from gmscreen.play.actions import Action

YIELDING_LINES: dict[str, Line] = {}
EXAMPLES = ("notes Some words",)


def bare_table(reader: Reader) -> Action | None:
    """A table's name alone, where the words mean nothing else."""
    return None


def dice_to_come(campaign: Campaign, action: Action) -> str | None:
    """What an action of the binder will do, once it has its dice."""
    return None
