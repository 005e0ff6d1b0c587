"""This module builds a session's log as it is printed: a line for each row, or for
each run of idle time.
"""

from collections.abc import Container, Iterable, Iterator
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entries import ClockMoved, Noted, SessionBegan, SheetsEdited, TableRolled
from gmscreen.campaign.fights.entries import FightBegan, FightEnded, TurnPassed
from gmscreen.campaign.rows import Row
from gmscreen.play.records import Record
from gmscreen.text import dotted
from gmscreen.wording import Words, row_words
from gmscreen.wording.binder import result_words

_LONGEST_EVENING = timedelta(hours=16)
HEADINGS = ("Time", "Who", "What", "Dice", "Outcome", "Changes")
EMPTY_LOG = "Nothing has been logged in this session."


class Manner(Enum):
    ROW = auto()
    STORY = auto()
    """A note or a table's result runs across the columns."""
    PASSING = auto()
    """Some minutes or a round pass in quiet type."""
    DIVIDER = auto()
    """A rest, a sunrise or a fight heads what follows."""


class Story(NamedTuple):
    kind: str
    source: str = ""
    """This names the table, and what its dice gave."""
    result: str = ""


class LogLine(Struct, frozen=True):
    date: date
    time: str
    day: int
    words: Words
    manner: Manner
    secret: bool
    pinned: bool
    story: Story | None = None
    summary: tuple[str, ...] = ()
    """A fight's heading carries these lines about it."""
    is_between_evenings: bool = False

    @property
    def when(self) -> str:
        """Return the time, or the date of an edit that was made on another day."""
        return f"{self.date.day} {self.date:%b}" if self.is_between_evenings else self.time

    @property
    def divides(self) -> bool:
        return self.manner is Manner.DIVIDER

    @property
    def marks(self) -> list[str]:
        return [mark for mark, has in (("Secret", self.secret), ("Pinned", self.pinned)) if has]

    @property
    def is_in_columns(self) -> bool:
        return self.manner is Manner.ROW and bool(self.words.working or self.words.outcome)

    def cells(self) -> dict[str, str]:
        """Return what the line puts under each heading that a log can do without."""
        words, in_columns = self.words, self.is_in_columns
        repeats = words.is_bare_total and words.working == words.outcome
        return {
            "Dice": words.working if in_columns and not repeats else "",
            "Outcome": words.marked_outcome if in_columns else "",
            "Changes": words.cost if self.manner is Manner.ROW else "",
        }


def filled_headings(lines: Iterable[LogLine]) -> list[str]:
    filled = {heading for line in lines for heading, cell in line.cells().items() if cell}
    return [heading for heading in HEADINGS if heading in filled or heading in HEADINGS[:3]]


def log_lines(record: Record, rows: Iterable[Row], pins: Container[int]) -> Iterator[LogLine]:
    day = record.opening.day
    for row in rows:
        entry, words = row.entry, row_words(record.closing, row)
        day = next((change.after for change in entry.changes if change.path == "day"), day)
        if row.is_group and words.details:
            # A group's marks would only repeat the line that each roller has below.
            words = replace(words, working="")
        elif isinstance(entry, SheetsEdited) and words.who and not _is_coming_or_going(entry):
            words = replace(words, what=f"Sheet: {words.what}")
        when, time = entry.time.date(), f"{entry.time:%H:%M}"
        if isinstance(entry, SessionBegan):
            # A secret roll may be what began the session, so its start has no time.
            when, time = record.date.date(), ""
        is_preparation = entry.is_edit or isinstance(entry, Noted)
        yield LogLine(
            when,
            time,
            day,
            words,
            _manner(row),
            row.is_withheld,
            row.id in pins,
            _story(row, words),
            is_between_evenings=is_preparation and abs(entry.time - record.date) > _LONGEST_EVENING,
        )


def _is_coming_or_going(edit: SheetsEdited) -> bool:
    """Such a row reads as a sentence, whereas a bare `Level 3 → 4` needs to be called an edit."""
    return any(c.path.endswith("/status") or c.path.count("/") == 1 for c in edit.changes)


def _story(row: Row, words: Words) -> Story | None:
    if drawn := row.drawn:
        return Story("Table", dotted(drawn.table, words.working), result_words(drawn))
    return Story(words.what) if isinstance(row.entry, Noted) else None


def _manner(row: Row) -> Manner:
    entry = row.entry
    if isinstance(entry, Noted | TableRolled):
        return Manner.STORY
    if isinstance(entry, TurnPassed | FightEnded):
        return Manner.PASSING
    if isinstance(entry, ClockMoved) and not entry.sunrises:
        return Manner.PASSING
    divides = entry.passes_time or isinstance(entry, SessionBegan | FightBegan)
    return Manner.DIVIDER if divides else Manner.ROW


def with_idle_time_joined(rows: Iterable[Row], pins: Container[int]) -> list[Row]:
    """Join runs of idle time, so that six clicks of ten minutes read as one hour."""
    joined: list[Row] = []
    for row in rows:
        last = joined[-1] if joined else None
        if last and last.id not in pins and _is_idle(last):
            match last.entry, row.entry:
                case ClockMoved(sunrises=0) as before, ClockMoved(sunrises=0) as after:
                    joined.pop()
                    row = replace(row, entry=replace(after, seconds=before.seconds + after.seconds))
                case TurnPassed(backwards=False), TurnPassed(backwards=True) if _is_idle(row):
                    joined.pop()  # The round was begun by mistake, and nothing happened in it.
                    continue
        joined.append(row)
    return joined


def _is_idle(row: Row) -> bool:
    entry = row.entry
    return not (row.note or row.aside or entry.ended or any(number_changes(entry.changes)))
