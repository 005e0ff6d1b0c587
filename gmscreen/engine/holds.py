"""This module offers to end a hold, such as Grabbed, when whatever held its bearer has gone."""

from collections.abc import Iterator
from itertools import takewhile

from gmscreen.campaign.entries import Rested
from gmscreen.campaign.fights.entries import FightBegan, FightEnded, Marked, TurnPassed
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import is_called
from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Unmark
from gmscreen.play.fights.offers import Reminder, lately, rows_of_last_turn
from gmscreen.rules.fights import FightOffer
from gmscreen.rules.health import is_down


def loose_holds(campaign: Campaign) -> Iterator[Reminder]:
    """Yield each hold whose foe has just fallen, or which has outlasted a fight or a rest."""
    state, holds = campaign.state, rulebook(campaign.state).fights.holds
    borne = ((who, c.words) for who in state.present() for c in state.characters[who].conditions)
    for who, words in (each for each in borne if any(is_called(each[1], n) for n in holds)):
        if reason := _why_loose(campaign, who, words):
            yield Reminder(who, FightOffer(words, f"Remove {words}", reason), Unmark((who,), words))


def _why_loose(campaign: Campaign, who: str, words: str) -> str:
    state, (opening, rows) = campaign.state, lately(campaign)
    marks = (entry for entry in campaign.newest_first() if isinstance(entry, Marked))
    mark = next((m for m in marks if who in m.bearers and m.condition.words == words), None)
    if isinstance(opening, FightEnded | Rested) and not (mark and mark.id > opening.id):
        return f"is still {words}"
    holders = _holders(campaign, who, mark) if mark else set()
    lately_hurt = (b for row in (*rows_of_last_turn(campaign), *rows) for b in blows_of(row))
    for blow in (blow for blow in lately_hurt if blow.fell):
        if blow.target in holders and is_down(state.numbers(blow.target)):
            return f"was held by {state.name(blow.target)}"
    return ""


def _holders(campaign: Campaign, who: str, mark: Marked) -> set[str]:
    """Return the foes of the mark's own blow, or else of the last to hit its bearer in its turn."""
    earlier = (step for step in campaign.with_rows() if step[0].id < mark.id)
    in_turn = takewhile(lambda step: not isinstance(step[0], TurnPassed | FightBegan), earlier)
    for row in [campaign.find_row(mark.about)] if mark.about else (row for _, row in in_turn):
        hits = (blow for blow in (blows_of(row) if row else ()) if blow.landed)
        if foes := {blow.swing.attacker for blow in hits if blow.swing and blow.target == who}:
            return foes
    return set()
