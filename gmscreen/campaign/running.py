"""This module keeps the log's running numbers true when a later entry changes what an earlier row
did.

Luck goes 11 → 10 and then 10 → 9. Once the first roll is struck out, the second reads 11 → 10.
"""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entry import Change, Entry


def counted_changes(entries: Iterable[Entry]) -> list[Change]:
    """Return the changes that take someone's number from one value to another."""
    return [
        change
        for entry in entries
        for change in entry.changes
        if type(change.before) is int and type(change.after) is int
        if any(number_changes([change]))
    ]


def shifted(entry: Entry, shifts: Mapping[str, int]) -> Entry:
    """Return a copy whose changes run that much higher, by path. An edit stays as it was typed."""
    moving = [change for change in counted_changes([entry]) if shifts.get(change.path)]
    if entry.is_edit or not moving:
        return entry
    changes = (
        Change(c.path, c.before + shifts[c.path], c.after + shifts[c.path]) if c in moving else c
        for c in entry.changes
    )
    return replace(entry, changes=tuple(changes))


def in_its_place(entry: Entry, own_row: Iterable[Entry], later_rows: Iterable[Entry]) -> Entry:
    """Return the entry as if it had come straight after the rest of its row."""
    values = {change.path: change.before for change in reversed(counted_changes(later_rows))}
    values |= {change.path: change.after for change in counted_changes(own_row)}
    changes = counted_changes([entry])
    return shifted(entry, {c.path: values.get(c.path, c.before) - c.before for c in changes})
