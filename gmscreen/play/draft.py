"""This module defines the draft that a handler gets: it also knows the campaign, and the entry that
is being made.
"""

from datetime import datetime

from gmscreen.campaign.entry import Change, Ended
from gmscreen.campaign.history import Campaign
from gmscreen.dice.sources import Dice
from gmscreen.games.registry import rulebook
from gmscreen.rules.draft import Draft
from gmscreen.rules.rulebook import Rulebook


class CampaignDraft(Draft):
    def __init__(self, campaign: Campaign, dice: Dice, now: datetime) -> None:
        super().__init__(campaign.state, dice)
        self.campaign = campaign
        self.stamp = (campaign.next_entry_id(), now)
        """These are the new entry's id and time."""
        self.outside_state: list[Change] = []
        self.ended: list[Ended] = []

    @property
    def book(self) -> Rulebook:
        return rulebook(self.state)

    def new_id(self, prefix: str, number: int) -> str:
        """Return an id that is made from the entry's own, so that it is never used twice."""
        return f"{prefix}{self.stamp[0]}.{number}"
