"""This package imports a party from a spreadsheet or another campaign, and exports one as CSV.

`sources` and `sections` find the party among a file's grids, `columns` says what its headings
mean, and `plan` turns the rows into one action for the gate.
"""

from datetime import datetime
from pathlib import Path

from gmscreen.campaign.history import Campaign
from gmscreen.dice.sources import Dice
from gmscreen.importing.party.columns import guess
from gmscreen.importing.party.export import write_party
from gmscreen.importing.party.headings import Vocabulary
from gmscreen.importing.party.plan import make_plan
from gmscreen.importing.party.sources import read_file
from gmscreen.play import gate

__all__ = ["import_party", "write_party"]


def import_party(campaign: Campaign, path: Path, now: datetime) -> list[str]:
    """Add all the file's characters as one entry, or none, and return what to tell the GM."""
    table = read_file(path, campaign.state)[0]
    plan = make_plan(campaign, table, guess(table, Vocabulary(campaign.state)))
    gate.perform(campaign, plan.action, Dice(), now)
    return [plan.summary(), *plan.notes]
