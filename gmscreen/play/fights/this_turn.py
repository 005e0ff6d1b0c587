"""This module finds what has been done in the present turn, or since an earlier one."""

from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightBegan, FightEnded, TurnPassed
from gmscreen.campaign.fights.state import Turns
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row

MOST_ENTRIES = 50
"""An offer is looked for this far back, where no turn or rest has come since."""


def recent_entries(campaign: Campaign) -> Iterator[Entry]:
    """Yield the entries of this turn and the last, newest first. A fight's end counts as a turn."""
    steps = 0
    for entry in islice(reversed(campaign.entries), MOST_ENTRIES):
        if isinstance(entry, TurnPassed | FightEnded):
            steps += -1 if isinstance(entry, TurnPassed) and entry.backwards else 1
        if steps > 1 or entry.passes_time:
            return
        yield entry


def rows_of_this_turn(campaign: Campaign, turns: Turns | None = None) -> Iterator[Row]:
    """Yield them newest first, with those from before the turn was left and stepped back to.

    All that comes before the first turn, as an ambush does, counts as one turn. With `turns`,
    they are the rows of that earlier turn.
    """
    turns = turns or campaign.state.turns
    now, then = (
        {"turns/round": each.round, "turns/current": each.current}
        for each in (turns, campaign.state.turns)
    )
    for entry, row in campaign.with_rows() if turns.current or not turns.round else ():
        step = {change.path: change.before for change in entry.changes if change.path in now}
        is_back = isinstance(entry, TurnPassed) and entry.backwards
        if isinstance(entry, FightBegan) or (step and then == now and not is_back):
            return
        if then == now and row:
            yield row
        then = then | step


def rows_of_the_fight(campaign: Campaign) -> list[Row]:
    """Return the rows since the fight began, oldest first."""
    steps = takewhile(lambda step: not isinstance(step[0], FightBegan), campaign.with_rows())
    return [row for _, row in steps if row][::-1]


def turns_before(turns: Turns, entry: Entry) -> Turns:
    """Return whose turn it was before this entry. The order stays as it is now."""
    was = {change.path: change.before for change in entry.changes}
    return replace(
        turns,
        current=was.get("turns/current", turns.current),
        round=was.get("turns/round", turns.round) or 0,
        acted=tuple(was.get("turns/acted", turns.acted) or ()),
    )


def rows_since_last_turn(campaign: Campaign, who: str) -> Iterator[Row]:
    """Yield the rows from the start of their turn in the last round to the start of this turn."""
    now = then = campaign.state.turns
    for entry, row in campaign.with_rows():
        if isinstance(entry, FightBegan) or then.round < now.round - 1:
            return
        if row and (then.round, then.current) != (now.round, now.current):
            is_past = _has_had_turn(then, who)
            if is_past is not None and then.round == now.round - is_past:
                yield row
        then = turns_before(then, entry)


def _has_had_turn(turns: Turns, who: str) -> bool | None:
    """Say whether their turn in this round has begun, if that can still be told."""
    if turns.acted or not turns.round:
        return who in turns.acted or not turns.round
    if turns.current not in turns.order:
        return None
    return who in turns.order[: turns.order.index(turns.current) + 1]
