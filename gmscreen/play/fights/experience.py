"""The XP of a fight: what its foes are worth, and what the party has earned by its end."""

from collections.abc import Iterator

import msgspec

from gmscreen.campaign.fights.entries import FightBegan, FightEnded, TurnsChanged
from gmscreen.campaign.fights.state import Foe
from gmscreen.campaign.history import Campaign
from gmscreen.play.fights.actions import JoinFight
from gmscreen.play.fights.blocks import with_block
from gmscreen.rules.health import is_down


def prepared_xp(campaign: Campaign, fight: JoinFight) -> int:
    """Return the total, or 0 where no block gives any or a number of foes is yet to be rolled."""
    total = 0
    for group in fight.newcomers:
        xp = dict(with_block(campaign, group, fight.page).traits.details).get("xp")
        if isinstance(xp, int):
            if isinstance(group.count, str):
                return 0
            total += xp * group.count
    return total


def earned_xp(campaign: Campaign) -> int:
    """Return the sum for the foes who are down, with those who were taken out while down."""
    foes = (*campaign.state.foes.values(), *_taken_out(campaign))
    return sum(foe.xp or 0 for foe in foes if is_down(foe.numbers))


def _taken_out(campaign: Campaign) -> Iterator[Foe]:
    for entry in campaign.newest_first():
        if isinstance(entry, FightBegan | FightEnded):
            return
        for change in entry.changes if isinstance(entry, TurnsChanged) else ():
            if change.after is None and change.path.rpartition("/")[0] == "foes":
                yield msgspec.convert(change.before, Foe)
