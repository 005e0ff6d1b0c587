"""This module works out when a foe who is kept from the players attacks unseen."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import Attacked
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Condition, is_called
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Action, SetSecret
from gmscreen.play.fights.actions import EditFighters, Traits
from gmscreen.rules.fights import UNSEEN


def counts_unseen(state: State) -> bool:
    """Say whether the game has a rule for an attack that nobody saw coming."""
    return any(is_called(one.name, UNSEEN) for one in rulebook(state).fights.modifiers)


def lies_in_wait(campaign: Campaign, who: str) -> bool:
    """Say whether this foe is a secret, and hasn't given itself away by an attack."""
    foe = campaign.state.foes.get(who)
    if not (foe and foe.hidden and counts_unseen(campaign.state)):
        return False
    for entry in campaign.newest_first():
        if any(change.path in (f"foes/{who}", f"foes/{who}/hidden") for change in entry.changes):
            break
        swings = (blow.swing for blow in entry.blows) if isinstance(entry, Attacked) else ()
        if any(swing and swing.attacker == who for swing in swings):
            row = campaign.find_row(entry.id)
            if not (row and row.struck):
                return False
    return True


def end_of_ambush(rows: Iterable[Row], shown: tuple[str, ...]) -> tuple[Action, ...]:
    """Return the showing of these foes, and of each attack that was withheld only on their account.

    One with a secret added to it, such as a curse, is left as it is.
    """
    attacks = (
        SetSecret(row.id, hidden=False)
        for row in rows
        if not (row.secret or any(entry.secret for entry in row.later))
        and row.unseen
        and set(row.unseen) <= set(shown)
        and any(blow.swing and blow.swing.attacker in shown for blow in blows_of(row))
    )
    return EditFighters(shown, Traits(hidden=False)), *attacks


def with_unseen(state: State, who: str) -> State:
    """Return the state as an ambusher's attack meets it, in which it bears Unseen."""
    if (foe := state.foes.get(who)) is None:
        return state
    unseen = replace(foe, conditions=(*foe.conditions, Condition(UNSEEN)))
    return replace(state, foes=state.foes | {who: unseen})
