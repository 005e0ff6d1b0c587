"""This module carries a correction through the later blows that it changes.

Halving the first of three bites may mean that the third no longer fells its target. An entry
belongs to one row, so the third is set aside, the first is corrected, and the third is dealt
again with the same dice. Those entries are undone as one.
"""

from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import Campaign
from gmscreen.dice.sources import Dice, RepeatedDice
from gmscreen.play import gate
from gmscreen.play.actions import Action
from gmscreen.play.fights.actions import DealAgain, SetAside
from gmscreen.play.handlers.later_rows import BlowsInTheWay


class Decision(NamedTuple):
    entry: Entry
    """This is the action's own entry."""
    before: tuple[Entry, ...] = ()
    after: tuple[Entry, ...] = ()


def decide(campaign: Campaign, action: Action, dice: Dice, now: datetime) -> Decision:
    """Return all the entries that an action would make, and leave the campaign as it is."""
    repeated = RepeatedDice(dice)
    try:
        return Decision(gate.decide(campaign, action, repeated, now))
    except BlowsInTheWay:
        trial = _Replay(campaign.copy(), now)
    entry = trial.perform(action, repeated)
    while trial.aside:
        trial.aside.remove(about := min(trial.aside))
        trial.perform(DealAgain(about), RepeatedDice(dice))
    place = trial.made.index(entry)
    return Decision(entry, tuple(trial.made[:place]), tuple(trial.made[place + 1 :]))


class _Replay:
    def __init__(self, campaign: Campaign, now: datetime) -> None:
        self._campaign, self._now = campaign, now
        self.made: list[Entry] = []
        self.aside: set[int] = set()

    def perform(self, action: Action, dice: RepeatedDice) -> Entry:
        """Carry out the action, after setting aside whichever blows are in its way."""
        dice.rewind()
        try:
            entry = gate.decide(self._campaign, action, dice, self._now)
        except BlowsInTheWay as blows:
            self.perform(SetAside(blows.about, blows.who), RepeatedDice(Dice()))
            self.aside.add(blows.about)
            return self.perform(action, dice)
        self.made.append(entry := replace(entry, with_previous=bool(self.made)))
        self._campaign.commit(entry)
        return entry
