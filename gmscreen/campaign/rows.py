"""This module folds entries into the rows that a GM reads: a roll and all that
followed it are one row.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.changes import net_amounts, number_changes
from gmscreen.campaign.entries import (
    AsideWritten,
    Fixed,
    FollowedUp,
    Hidden,
    Noted,
    Revealed,
    Rolled,
    Struck,
    TableRolled,
)
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.running import counted_changes, in_its_place, shifted


class Row(Struct, frozen=True, gc=False):
    entry: Entry
    """The entry that began it."""
    rolls: tuple[Roll, ...]
    """As they now stand."""
    note: str
    aside: str
    secret: bool
    struck: bool = False
    later: tuple[Entry, ...] = ()
    unseen: tuple[str, ...] = ()
    """The players didn't see these fighters in it, nor have they been revealed in it since."""

    @property
    def id(self) -> int:
        return self.entry.id

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Return the row's entries in order, with their numbers as they now run through the log."""
        return (self.entry, *self.later)

    @property
    def by_phone(self) -> bool:
        """Say whether a player rolled or followed up any of it from their phone."""
        return any(entry.by_phone for entry in (self.entry, *self.later))

    @property
    def is_withheld(self) -> bool:
        """Say whether the row is secret, or whoever did it was hidden from the players."""
        doers = [roll.who for roll in self.rolls] or self.entry.doers()
        return self.secret or all(who in self.unseen for who in doers)

    @property
    def is_fixed(self) -> bool:
        return any(isinstance(entry, Fixed) for entry in self.later)

    @property
    def is_group(self) -> bool:
        return isinstance(self.entry, Rolled) and self.entry.group

    def is_told_as_group(self, waiting: bool) -> bool:
        """A lone roll isn't, since “1 of 1” would tell the players that a secret foe rolled too."""
        has_more = len(self.rolls) > 1 or waiting or self.verdict() is not None
        return self.is_group and bool(self.rolls) and has_more

    @property
    def drawn(self) -> TableRolled | None:
        """Return a table's result as it now stands, after any part was rolled again."""
        newest_first = (*reversed(self.later), self.entry)
        return next((entry for entry in newest_first if isinstance(entry, TableRolled)), None)

    def verdict(self) -> bool | None:
        """Say whether the party as a whole succeeded, for a group roll that has such a result."""
        if not isinstance(self.entry, Rolled) or self.entry.verdict is None:
            return None
        return self.entry.verdict.passes(self.successes(), len(self.rolls))

    def successes(self) -> int:
        return sum(bool(roll.success) for roll in self.rolls)

    def roll_of(self, who: str) -> Roll | None:
        return next((roll for roll in self.rolls if roll.who == who), None)

    def changes(self) -> Iterator[Change]:
        for entry in self.entries:
            yield from entry.changes

    def costs(self) -> Iterator[Change]:
        """Return the changes to what its rolls, as they now stand, gave or took."""
        net = net_amounts(move for roll in self.rolls for move in roll.moved)
        return (c for c in self.changes() if any(n[:2] in net for n in number_changes([c])))


def fold(row: Row, entry: Entry) -> Row:
    """Return the row after one more entry about it."""
    if isinstance(entry, Revealed):
        unseen = tuple(who for who in row.unseen if who in entry.unseen)
    else:
        more = () if isinstance(entry, Hidden) else entry.unseen
        unseen = tuple(dict.fromkeys((*row.unseen, *more)))
    row = replace(row, later=(*row.later, entry), unseen=unseen)
    match entry:
        case Noted():
            return replace(row, note=entry.note, aside=entry.aside or row.aside)
        case AsideWritten():
            return replace(row, aside=entry.aside)
    row = replace(row, note=_joined(row.note, entry.note), aside=_joined(row.aside, entry.aside))
    match entry:
        case Rolled(rolls=rolls):
            # Only in the players' view can a row lose its last roller and then gain another.
            return replace(row, rolls=rolls if row.struck else row.rolls + rolls, struck=False)
        case FollowedUp(roll=roll) | Fixed(roll=roll):
            return replace(row, rolls=tuple(roll if r.who == entry.who else r for r in row.rolls))
        case Struck(whole_row=whole_row):
            others = tuple(roll for roll in row.rolls if roll.who != entry.who)
            if others and not whole_row:
                return replace(row, rolls=others)
            return replace(row, struck=True)
        case Hidden() | Revealed():
            return replace(row, secret=isinstance(entry, Hidden))
    return row


def _joined(words: str, more: str) -> str:
    return words if more in ("", words) else "; ".join(filter(None, (words, more)))


def first_row(entry: Entry) -> Row:
    return Row(
        entry, entry.all_rolls(), entry.note, entry.aside, entry.secret, False, (), entry.unseen
    )


class SessionLog:
    """This holds one session's rows, kept up to date at a cost that doesn't grow with
    their number.
    """

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.rows: list[Row] = []
        self._positions: dict[int, int] = {}
        # Ids of rows that ever held a character's roll; readers skip those that no longer do.
        self._rolled: defaultdict[str, list[int]] = defaultdict(list)
        self._closings: list[int] = []
        self.mends: list[Fixed | Struck] = []
        for entry in entries:
            self.push(entry)

    def position(self, row_id: int | None) -> int | None:
        return None if row_id is None else self._positions.get(row_id)

    def row(self, row_id: int | None) -> Row | None:
        position = self.position(row_id)
        return None if position is None else self.rows[position]

    def push(self, entry: Entry) -> None:
        if entry.begins_row():
            self._positions[entry.id] = len(self.rows)
            self.rows.append(first_row(entry))
        elif (position := self.position(entry.about)) is not None:
            self.rows[position] = fold(self.rows[position], self._placed(entry, position))
            self._shift_rows_after(position, entry, 1)
        if isinstance(entry, Rolled | Fixed):
            for roll in entry.all_rolls():
                insort(self._rolled[roll.who], entry.row_id)
        elif entry.closes_rolls():
            self._closings.append(entry.id)
        if isinstance(entry, Fixed | Struck):
            self.mends.append(entry)

    def pop(self, entry: Entry) -> None:
        """Forget the entry that was pushed last."""
        if entry.begins_row():
            del self._positions[self.rows.pop().id]
        elif (position := self.position(entry.about)) is not None:
            self._shift_rows_after(position, entry, -1)
            was = self.rows[position]
            row = first_row(was.entry)
            for later in was.later[:-1]:
                row = fold(row, later)
            self.rows[position] = row
        if entry.closes_rolls():
            self._closings.pop()
        if isinstance(entry, Fixed | Struck):
            self.mends.pop()

    def _placed(self, entry: Entry, position: int) -> Entry:
        if not entry.changes or position == len(self.rows) - 1:
            return entry
        later = (each for row in self.rows[position + 1 :] for each in row.entries)
        return in_its_place(entry, self.rows[position].entries, later)

    def _shift_rows_after(self, position: int, entry: Entry, sign: int) -> None:
        shifts = {c.path: sign * (c.after - c.before) for c in counted_changes([entry])}
        for place in range(position + 1, len(self.rows)) if shifts else ():
            row = self.rows[place]
            if any(change.path in shifts for change in row.changes()):
                first, *later = (shifted(each, shifts) for each in row.entries)
                self.rows[place] = replace(row, entry=first, later=tuple(later))

    def latest_roll(self, who: str, with_secrets: bool = True) -> Row | None:
        for row_id in reversed(self._rolled.get(who, ())):
            row = self.row(row_id)
            if row and not row.struck and row.roll_of(who) and (with_secrets or not row.secret):
                return row
        return None

    def is_open(self, row: Row, who: str) -> bool:
        """Say whether this character's roll in this row still takes follow-ups."""
        # A secret roll that closed an open one would give itself away.
        latest = self.latest_roll(who, with_secrets=row.secret)
        if latest is None or row.struck or row.roll_of(who) is None:
            return False
        # A fix that gave follow-ups back lets them be taken again, however old the roll.
        fixes = (entry for entry in row.later if isinstance(entry, Fixed) and entry.given_back)
        reopenings = (fix.id for fix in fixes if fix.roll.who == who)
        opened = max(reopenings, default=row.id)
        return opened >= latest.id and not self.has_moved_on(opened)

    def has_moved_on(self, entry_id: int) -> bool:
        """Say whether a rest, a sunrise or the like has come since, and so ended all spending."""
        return bool(self._closings) and self._closings[-1] > entry_id

    def open_roll(self, who: str) -> Row | None:
        latest = self.latest_roll(who)
        return latest if latest and self.is_open(latest, who) else None
