"""This module finds the rows of the log that match the filters and the search, and indexes the
whole campaign.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from sys import intern
from time import perf_counter

from msgspec import Struct
from PySide6.QtCore import QObject, QTimer, Signal

from gmscreen.campaign.changes import character_changed
from gmscreen.campaign.entries import Noted, Rolled, SessionBegan, TableRolled
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightEntry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.text import folded
from gmscreen.wording import row_words
from gmscreen.wording.rolls import outcome, roll_title
from gmscreen.wording.rows import knowing_foes

_SLICE_SECONDS = 0.002
PINNED = "pinned"
"""No row is of this kind by itself, because the campaign keeps the pins."""
_OTHER_KINDS = {
    "table": "Tables",
    "fight": "Fights and wounds",
    "spending": "Spending and gains",
    "time": "Rests and time",
    "note": "Notes and asides",
    PINNED: "Pinned",
    "edit": "Changes to sheets and rules",
    "secret": "Secrets",
    "struck": "Struck out",
}

Tags = frozenset[tuple[str | None, str | bool | None]]
"""Each tag pairs a character with an outcome or a kind. None stands for any."""


class Filter(Struct, frozen=True):
    """These are the log's filters. One that is None lets everything through."""

    who: str | None = None
    kind: str | None = None
    success: bool | None = None

    def count(self) -> int:
        return sum(part is not None for part in (self.who, self.kind, self.success))

    def tags(self) -> Tags:
        """Return the tags to match.

        A character with an outcome means their own roll in a group's.
        """
        kind = None if self.kind == PINNED else self.kind
        return frozenset({(self.who, self.success), (None, kind)} - {(None, None)})


def kinds(state: State) -> dict[str, str]:
    """Return what the kind filter offers."""
    rules = {f"rule:{rule.name}": rule.title for rule in rulebook(state).in_use if rule.rolls}
    return {"roll": "All rolls"} | rules | _OTHER_KINDS


def tags_of(row: Row) -> Tags:
    entry = row.entry
    tags: list[tuple[str | None, str | bool | None]] = []
    for roll in row.rolls:
        tags += [(roll.who, None), (None, "roll"), (None, f"rule:{roll.request.rule}")]
        if not row.struck:
            tags += [(roll.who, roll.success), (None, roll.success)]
    if not isinstance(entry, Rolled):
        kind = _kind_of(entry)
        tags += [(who, None) for who in map(character_changed, entry.changes) if who]
        tags.append((None, kind))
        if entry.who != GM or kind in ("spending", "note"):
            tags.append((entry.who, None))
    marks = {"note": bool(row.note or row.aside), "secret": row.is_withheld, "struck": row.struck}
    tags += [(None, mark) for mark, applies in marks.items() if applies]
    return _shared(frozenset(tags))


def _kind_of(entry: Entry) -> str:
    if entry.passes_time or isinstance(entry, SessionBegan):
        return "time"
    if isinstance(entry, TableRolled):
        return "table"
    if isinstance(entry, FightEntry):
        return "fight"
    if isinstance(entry, Noted):
        return "note"
    return "edit" if entry.is_edit else "spending"


@lru_cache(maxsize=4096)
def _shared(tags: Tags) -> Tags:
    return tags


def plain(text: str) -> str:
    """Return text without case or accents, so that `zoe` finds Zoë."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", folded(text).replace("−", "-"))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def text_of(state: State, row: Row) -> str:
    """Return the words of a row without its sums, which are slow to word and seldom sought."""
    parts = [row.note, row.aside, "secret" if row.is_withheld else ""]
    parts += ["struck out"] if row.struck else []
    state = knowing_foes(state, (row.entry,))
    for roll in row.rolls:
        parts += [state.name(roll.who), roll_title(roll), outcome(roll)]
        parts += [f"{taken.name} {taken.kind}" for taken in roll.follow_ups_taken]
    if row.is_group or not isinstance(row.entry, Rolled):
        words = row_words(state, row)
        parts += [words.who, words.what, words.outcome]
        parts += [] if row.rolls else [words.cost, *words.details]
    return intern(plain(" ".join(parts)))


class _Indexed(Struct, frozen=True, gc=False):
    row: Row
    text: str
    tags: Tags


class SearchIndex(QObject):
    """This is an index of all rows.

    After `build` is called it fills in slices, the latest session first.
    """

    grew = Signal()

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)
        self.reset(campaign)

    def reset(self, campaign: Campaign) -> None:
        self._timer.stop()
        self._campaign = campaign
        self._sessions: dict[int, list[_Indexed]] = {}
        self._steps = self._each_row()
        self.complete = False

    def build(self) -> None:
        if not self.complete and not self._timer.isActive():
            self._timer.start()

    def find(self, words: list[str], tags: Tags) -> list[Row]:
        """Return the matching rows that have been indexed so far, oldest first."""
        longest, *others = sorted(words, key=len, reverse=True)
        sessions = reversed(self._sessions.values())
        found = [item for items in sessions for item in items if longest in item.text]
        for word in others:
            found = [item for item in found if word in item.text]
        if tags:
            found = [item for item in found if tags <= item.tags]
        return [item.row for item in found]

    def row_changed(self, number: int, row_id: int) -> None:
        """Index a row again after it was added, changed or taken away."""
        items = self._sessions.get(number)
        if items is None:
            return
        log = self._campaign.log_of(number)
        position = log.position(row_id)
        del items[len(log.rows) :]
        if position is not None and position <= len(items):
            items[position : position + 1] = [self._indexed(log.rows[position])]

    def _indexed(self, row: Row) -> _Indexed:
        return _Indexed(row, text_of(self._campaign.state, row), tags_of(row))

    def _each_row(self) -> Iterator[None]:
        for number in range(self._campaign.session_number, 0, -1):
            items = self._sessions[number] = []
            rows: list[Row] = []
            seen_last = None
            while True:
                # Between slices the GM may have changed a row that is still to come.
                last = self._campaign.last_entry()
                if last is not seen_last:
                    rows, seen_last = self._campaign.log_of(number).rows, last
                if len(items) >= len(rows):
                    break
                items.append(self._indexed(rows[len(items)]))
                yield

    def _work(self) -> None:
        until = perf_counter() + _SLICE_SECONDS
        for _ in self._steps:
            if perf_counter() > until:
                break
        else:
            self.complete = True
            self._timer.stop()
        self.grew.emit()
