"""This module offers to end a hold, such as Grabbed, when whatever held its bearer has gone."""

from collections.abc import Iterator

from gmscreen.campaign.entries import Rested
from gmscreen.campaign.fights.entries import FightEnded, Marked
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import is_called
from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Unmark
from gmscreen.play.fights.offers import Reminder, lately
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
    hit = campaign.find_row(mark.about) if mark and mark.about else None
    holders = {b.swing.attacker for b in blows_of(hit) if b.swing} if hit else set()
    for blow in (blow for row in rows for blow in blows_of(row) if blow.fell):
        if blow.target in holders and is_down(state.numbers(blow.target)):
            return f"was held by {state.name(blow.target)}"
    return ""
