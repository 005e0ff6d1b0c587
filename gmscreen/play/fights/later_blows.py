"""This module refuses a correction that would leave a later row's blow wrong.

A correction moves hit points by its own difference. That is right unless a later blow turned on
how many were left: it found its target down, or had damage to spare, or now would.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.fights.entries import Blow, Blows, BlowsMended, Healed
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.fighters import is_pc
from gmscreen.play.fights.harm import effects_of
from gmscreen.refusal import Refusal
from gmscreen.rules.health import HP


def require_later_blows_hold(campaign: Campaign, row: Row, mended: Sequence[Blow]) -> None:
    """Refuse to give the row these blows, if a later one would then have fallen otherwise."""
    state, stood = campaign.state, [e for e in row.entries if isinstance(e, Blows | BlowsMended)]
    for who in dict.fromkeys(blow.target for blow in (*blows_of(row), *mended)):
        now = _moved(row, mended, who)
        if not state.sheet(who) or now == _moved(row, blows_of(row), who):
            continue
        for later in _later_wounds(campaign, row, who):
            earlier = [e for e in stood if e.id < later.id][-1].blows
            # A blow that has passed to them since met the hit points that the later one left.
            if all(blow.target != who for blow in earlier) and _reaches_0(row, mended, who):
                raise Refusal(
                    f"{state.name(who)} has been hit since, and this blow would leave them down. "
                    "Strike it out, and deal it anew."
                )
            then = _moved(row, earlier, who)
            points, temporary = now[0] - then[0], now[1] - then[1]
            # Where no wounds are counted at 0, more damage only stops there sooner.
            counts_wounds = rulebook(state).fights.tallies and is_pc(state, who)
            matters = counts_wounds or points + temporary > 0
            if matters and _falls(later, who, points, temporary) != _falls(later, who, 0, 0):
                raise Refusal(
                    f"That would change a later blow on {state.name(who)} too. "
                    "Strike that one out first, and make it again afterwards."
                )


def _moved(row: Row, blows: Iterable[Blow], who: str) -> tuple[int, int]:
    """Return what these blows add to a fighter's hit points, and to their temporary ones."""
    effects = [*effects_of((b for b in blows if b.target == who), isinstance(row.entry, Healed))]
    return sum(one.hit_points for one in effects), sum(one.temporary for one in effects)


def _reaches_0(row: Row, blows: Iterable[Blow], who: str) -> bool:
    effects = effects_of(b for b in blows if b.target == who and b.landed)
    reaches = any(one.harm.fell or one.harm.was_down for one in effects)
    return reaches and not isinstance(row.entry, Healed)


def _later_wounds(campaign: Campaign, row: Row, who: str) -> Iterable[Row]:
    """Yield the later rows that aimed at a fighter, until a rest or an edit set their points."""
    for later in (one for one in campaign.log.rows if one.id > row.id and not one.struck):
        if isinstance(later.entry, Blows):
            is_theirs = any(blow.target == who for blow in blows_of(later))
            if is_theirs and not isinstance(later.entry, Healed):
                yield later
        elif any(change[:2] == (who, HP.key) for change in number_changes(later.changes())):
            return


def _falls(row: Row, who: str, points: int, temporary: int) -> list[tuple[int, bool, bool]]:
    """Return how each blow falls on a fighter who had this many more points before the row."""
    blows = [
        replace(b, had=(max(0, b.had[0] + points), max(0, b.had[1] + temporary), b.had[2]))
        for b in blows_of(row)
        if b.target == who and b.had and b.landed
    ]
    return [(e.harm.left_over, e.harm.was_down, e.harm.fell) for e in effects_of(blows)]
