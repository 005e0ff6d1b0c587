"""This module offers to remove a condition that was given for a failure which has since turned."""

from itertools import takewhile

from gmscreen.campaign.fights.entries import Marked, Unmarked, Wounded
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.play.fights.actions import Unmark


def needless_condition(campaign: Campaign, shown: Row) -> Unmark | None:
    """Return the removal for a roll's row, or for the row of a condition that followed the roll."""
    state, rows, place = campaign.state, campaign.log.rows, campaign.log.position(shown.id)
    while place and isinstance(rows[place].entry, Marked | Wounded):
        place -= 1
    if place is None or (save := rows[place]).struck:
        return None
    for row in takewhile(lambda row: isinstance(row.entry, Marked | Wounded), rows[place + 1 :]):
        if row.struck or not isinstance(mark := row.entry, Marked) or mark.cause:
            continue  # One with a cause is an affliction's, which has offers of its own.
        words = mark.condition.words
        turned = tuple(
            who
            for who in mark.bearers
            if _has_turned(save, who, since=mark.id)
            and (sheet := state.sheet(who))
            and any(condition.words == words for condition in sheet.conditions)
        )
        if turned:
            return Unmark(turned, words, secret=row.secret)
    return None


def given_needlessly(rows: list[Row]) -> set[tuple[int, str]]:
    """Return each row and bearer of a condition that was removed after its save had turned."""
    turned: dict[tuple[str, str], int] = {}
    removed, save = set[tuple[int, str]](), None
    for row in rows:
        entry = row.entry
        if isinstance(entry, Marked):
            for who in entry.bearers:
                turned.pop((who, entry.condition.words), None)
                if save and not entry.cause and _has_turned(save, who, since=entry.id):
                    turned[who, entry.condition.words] = row.id
        elif isinstance(entry, Unmarked):
            bearers = (who for who in entry.bearers if (who, entry.words) in turned)
            removed |= {(turned[who, entry.words], who) for who in bearers}
        if not isinstance(entry, Marked | Wounded):
            save = row
    return removed


def _has_turned(save: Row, who: str, since: int) -> bool:
    earlier = (entry for entry in save.entries if entry.id < since)
    then = [roll.success for entry in earlier for roll in entry.all_rolls() if roll.who == who]
    now = save.roll_of(who)
    return then[-1:] == [False] and now is not None and now.success is True
