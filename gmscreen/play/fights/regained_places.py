"""This module offers their old place in the order to a PC who was moved for a fall which a
correction has since undone.
"""

from collections.abc import Iterator
from itertools import takewhile

from gmscreen.campaign.entries import Struck
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import (
    Blows,
    BlowsMended,
    FightBegan,
    TurnPassed,
    TurnsChanged,
)
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.play.fights.actions import EditFighters, Traits
from gmscreen.play.fights.offers import Reminder
from gmscreen.play.fights.this_turn import recent_entries
from gmscreen.rules.fights import FightOffer


def regained_places(campaign: Campaign) -> Iterator[Reminder]:
    turns = campaign.state.turns
    mends = (entry for entry in recent_entries(campaign) if isinstance(entry, BlowsMended | Struck))
    rows = filter(None, (campaign.log.row(entry.about) for entry in mends))
    spared = {who: row for row in rows for who in _ever_felled(row) - _felled(row)}
    for who, row in spared.items():
        # Moving the one who has the turn would skip or repeat the turns of others.
        if who in turns.order and who != turns.current and (move := _move_for(campaign, who, row)):
            offer = FightOffer("place", "Move them back", "didn't fall after all")
            yield Reminder(who, offer, _moving_back(turns.order, who, move))


def _ever_felled(row: Row) -> set[str]:
    entries = (entry for entry in row.entries if isinstance(entry, Blows | BlowsMended))
    return {blow.target for entry in entries for blow in entry.blows if blow.fell}


def _felled(row: Row) -> set[str]:
    return set() if row.struck else {blow.target for blow in blows_of(row) if blow.fell}


def _move_for(campaign: Campaign, who: str, fall: Row) -> Entry | None:
    """Return the move that followed their fall in its own turn, if it is the only one since."""
    since = [*takewhile(lambda entry: entry.id > fall.id, campaign.newest_first())][::-1]
    if who not in campaign.state.characters or any(isinstance(e, FightBegan) for e in since):
        return None
    edits = (e for e in since if isinstance(e, TurnsChanged) and e.change in ("edit", "initiative"))
    moves = [
        entry
        for entry in edits
        if entry.who == who or entry.change == "initiative"
        if any(change.path == "turns/order" for change in entry.changes)
    ]
    turn = list(takewhile(lambda entry: not isinstance(entry, TurnPassed), since))
    rows = filter(None, (campaign.log.row(entry.id) for entry in turn))
    is_for_it = len(moves) == 1 and moves[0] in turn and moves[0].id < fall.entries[-1].id
    return moves[0] if is_for_it and not any(who in _felled(row) for row in rows) else None


def _moving_back(order: tuple[str, ...], who: str, move: Entry) -> EditFighters:
    was = {change.path: change.before for change in move.changes}
    ahead = was["turns/order"][: was["turns/order"].index(who)]
    others = [other for other in order if other != who]
    place = max((others.index(other) + 1 for other in ahead if other in others), default=0)
    return EditFighters((who,), Traits(initiative=was.get(f"turns/places/{who}/initiative")), place)
