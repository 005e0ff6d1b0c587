"""This module finds what has been done in the present turn."""

from collections.abc import Iterator

from gmscreen.campaign.fights.entries import FightBegan, TurnPassed
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row


def rows_of_this_turn(campaign: Campaign) -> Iterator[Row]:
    """Yield them newest first, with those from before the turn was left and stepped back to.

    All that comes before the first turn, as an ambush does, counts as one turn.
    """
    turns = campaign.state.turns
    now = then = {"turns/round": turns.round, "turns/current": turns.current}
    for entry in campaign.newest_first() if turns.current or not turns.round else ():
        step = {change.path: change.before for change in entry.changes if change.path in now}
        is_back = isinstance(entry, TurnPassed) and entry.backwards
        if isinstance(entry, FightBegan) or (step and then == now and not is_back):
            return
        if then == now and (row := campaign.log.row(entry.id)) and not row.struck:
            yield row
        then = then | step
