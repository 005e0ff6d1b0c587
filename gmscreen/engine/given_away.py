"""This module offers to end the hiding of a foe who has given itself away by an attack."""

from collections.abc import Iterator
from itertools import takewhile

from gmscreen.campaign.fights.entries import Marked
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Unmark
from gmscreen.play.fights.ambush import end_of_ambush
from gmscreen.play.fights.offers import Reminder
from gmscreen.rules.fights import FightOffer


def given_away(state: State, rows: list[Row]) -> Iterator[Reminder]:
    """Offer to end the hiding of the foes who have attacked in these rows."""
    swings = [blow.swing for row in rows for blow in blows_of(row) if blow.swing]
    foes = {s.attacker: state.foes[s.attacker] for s in swings if s.attacker in state.foes}
    ambushers = {swing.attacker for swing in swings if swing.unseen}
    if secret := tuple(who for who, foe in foes.items() if foe.hidden and who in ambushers):
        label = f"Show all {len(secret)}" if secret[1:] else "Show to the players"
        offer = FightOffer(label, label, "has attacked")
        yield Reminder(secret[0], offer, None, steps=end_of_ambush(rows, secret))
    for name in rulebook(state).fights.attack.ends:
        if bearers := tuple(who for who in foes if _attacked_while(state, rows, who, name)):
            offer = FightOffer(name, f"Remove {name}", "has attacked")
            yield Reminder(bearers[0], offer, Unmark(bearers, name))


def _attacked_while(state: State, rows: list[Row], who: str, condition: str) -> bool:
    """Say whether the foe has this condition, and has attacked since it was marked."""
    since = takewhile(
        lambda row: (
            not (
                isinstance(e := row.entry, Marked)
                and who in e.bearers
                and e.condition.words == condition
            )
        ),
        reversed(rows),
    )
    has_attacked = any(b.swing and b.swing.attacker == who for row in since for b in blows_of(row))
    return has_attacked and any(one.words == condition for one in state.foes[who].conditions)
