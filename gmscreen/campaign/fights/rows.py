"""This module reads a fight from the rows of the log."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import (
    Arrivals,
    Blow,
    Blows,
    BlowsMended,
    FightBegan,
    FightEnded,
    Healed,
    Marked,
)
from gmscreen.campaign.fights.state import Condition
from gmscreen.campaign.rolls import Move
from gmscreen.campaign.rows import Row, SessionLog


def blows_of(row: Row) -> tuple[Blow, ...]:
    """Return the row's blows as they now stand. A row of another kind has none."""
    for entry in (*reversed(row.later), row.entry):
        if isinstance(entry, Blows | BlowsMended):
            return entry.blows
    return ()


def moves_in(row: Row) -> tuple[Move, ...]:
    """Return what the game has made of the row's rolls or blows, as they now stand."""
    for entry in (*reversed(row.later), row.entry):
        if isinstance(entry, Blows | BlowsMended):
            return entry.moved
    return tuple(move for roll in row.rolls for move in roll.moved)


def without_asides(row: Row) -> Row:
    """Return the row as if its blows had never been set aside for another row's correction."""
    kept = (e for e in row.later if not (isinstance(e, BlowsMended) and e.how == "aside"))
    return replace(row, later=tuple(kept))


def soaks_of(row: Row, place: int) -> list[BlowsMended]:
    """Return the soaks that still stand against the row's blow in that place."""
    soaks, soaked = list[BlowsMended](), 0
    for entry in (entry for entry in row.later if isinstance(entry, BlowsMended)):
        before, soaked = soaked, entry.blows[place].soaked
        soaks = [*soaks, entry] if soaked > before else soaks if soaked else []
    return soaks


def hit_by(blows: Iterable[Blow]) -> set[str]:
    return {blow.target for blow in blows if blow.landed}


def marks_in(row: Row) -> list[tuple[Marked, list[str]]]:
    """Return each condition that the row gave as it now stands, with those who still have it."""
    marks: list[tuple[Marked, list[str]]] = []
    blows: tuple[Blow, ...] = ()
    for entry in row.entries:
        if isinstance(entry, Blows | BlowsMended):
            spared = hit_by(blows) - hit_by(entry.blows)
            marks = [
                (mark_after(mark, blows, entry.blows), [who for who in kept if who not in spared])
                for mark, kept in marks
            ]
            blows = entry.blows
        elif isinstance(entry, Marked):
            marks.append((entry, [*entry.bearers]))
    return [(mark, bearers) for mark, bearers in marks if bearers]


def mark_after(mark: Marked, old: Iterable[Blow], new: Iterable[Blow]) -> Marked:
    """Return the mark with its other words, if its hit has become critical or has ceased to be."""
    was, now = (any(b.critical and b.target in mark.bearers for b in each) for each in (old, new))
    if was == now or not mark.by_degree:
        return mark
    return replace(mark, condition=replace(mark.condition, words=mark.by_degree[now]))


def conditions_given(row: Row, who: str) -> list[Condition]:
    return [mark.condition for mark, bearers in marks_in(row) if who in bearers]


def deaths_in(row: Row) -> list[str]:
    """Return the PCs whom the row killed. Mending its blows decides that anew."""
    dead: list[str] = []
    for entry in row.entries:
        if isinstance(entry, BlowsMended):
            dead.clear()
        dead += entry.died
    return list(dict.fromkeys(dead))


def arrivals_of(row: Row) -> dict[str, str]:
    """Return the kind of each foe that the row brought, by id."""
    entries = (entry for entry in row.entries if isinstance(entry, Arrivals))
    gone = {change.path for entry in row.later for change in entry.changes if change.after is None}
    kinds = (pair for entry in entries for pair in entry.kinds)
    return {who: kind for who, kind in kinds if row.struck or f"foes/{who}" not in gone}


def latest_blows(log: SessionLog) -> Iterator[Row]:
    return (row for row in reversed(log.rows) if isinstance(row.entry, Blows) and not row.struck)


def latest_wound(log: SessionLog, who: str) -> Row | None:
    """Return the row that last hit this fighter, unless they were healed or time has moved on."""
    for row in takewhile(lambda row: not log.has_moved_on(row.id), latest_blows(log)):
        if who in hit_by(blows_of(row)):
            return None if isinstance(row.entry, Healed) else row
    return None


def fight_in_hand(log: SessionLog) -> Row | None:
    """Return the row that began a fight which hasn't ended since."""
    for row in reversed(log.rows):
        if isinstance(row.entry, FightBegan | FightEnded) and not row.struck:
            return row if isinstance(row.entry, FightBegan) else None
    return None
