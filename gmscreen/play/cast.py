"""This module finds everyone in one session's record, those who joined or were
removed during it too.
"""

from datetime import timedelta
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.changes import applied, character_changed
from gmscreen.campaign.entries import Noted, Rolled, SessionBegan
from gmscreen.campaign.fights.entries import Attacked
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import Character
from gmscreen.play.real_time import IDLE_HOURS
from gmscreen.play.records import Record

_SAME_EVENING = timedelta(hours=IDLE_HOURS)


class Member(NamedTuple):
    first: Character
    """The sheet as the session found it, or as it was added and filled in before play went on."""
    last: Character


def cast_of(record: Record) -> dict[str, Member]:
    """Return the characters in party order, with the removed last."""
    first, last = dict(record.opening.characters), dict(record.closing.characters)
    new: set[str] = set()
    for entry in record.entries:
        if not entry.is_edit:
            new.clear()
            continue
        for change in entry.changes:
            who = character_changed(change)
            if who and change.path == f"characters/{who}":
                sheets = last if change.after is None else first
                sheets[who] = msgspec.convert(change.after or change.before, Character)
                new.add(who)
            elif who and who in new:
                alone = replace(record.opening, characters={who: first[who]})
                first[who] = applied(alone, [change]).characters[who]
    order = dict.fromkeys((*record.closing.order, *last))
    return {who: Member(first.get(who, last[who]), last[who]) for who in order}


def standing_rows(record: Record) -> list[Row]:
    return [row for row in record.rows if not row.struck]


def actors(record: Record) -> set[str]:
    """Return those who rolled or spent something."""
    rows = [row for row in standing_rows(record) if not row.entry.is_edit]
    rollers = {roll.who for row in rows for roll in row.rolls}
    return rollers | {row.entry.who for row in rows if not row.rolls}


def attendance(record: Record, cast: dict[str, Member]) -> tuple[list[str], list[str]]:
    """Return the PCs who were there for some of the rolls, and those who were away for all.

    One who took part in other play, such as the sunrise, and came back that evening was there too.
    One who rolled nothing, and missed the last roll, was only marked away late.
    """
    statuses: dict[str, str] = {who: c.status for who, c in record.opening.characters.items()}
    seen: set[tuple[str, str]] = set()
    in_play: set[tuple[str, str]] = set()
    back: set[tuple[str, str]] = set()
    gone: set[str] = set()
    played = record.date
    for entry in record.entries:
        if isinstance(entry, Rolled | Attacked):
            seen.update(statuses.items())
            gone = {who for who, status in statuses.items() if status == "away"}
        if (entry.mendable or entry.passes_time) and not isinstance(entry, Noted | SessionBegan):
            in_play.update(statuses.items())
            played = entry.time
        for change in entry.changes if entry.is_edit else ():
            match change.path.split("/"):
                case ["characters", who, "status"]:
                    statuses[who] = change.after
                    if change.after == "present" and entry.time - played < _SAME_EVENING:
                        back |= in_play & {(who, "present")}
                case ["characters", who]:
                    statuses[who] = (change.after or {}).get("status", "removed")
    seen = (seen or set(statuses.items())) | back
    players, active = [who for who, member in cast.items() if not member.last.npc], actors(record)
    gone -= {roll.who for row in standing_rows(record) for roll in row.rolls}
    gone -= {who for who, _ in back}
    there = [w for w in players if w not in gone and (w in active or (w, "present") in seen)]
    return there, [who for who in players if who not in there and (who, "away") in seen]
