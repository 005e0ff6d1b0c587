"""The one document that every format is written from: a report for each chosen session."""

from collections.abc import Iterator, Sequence
from datetime import date
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.entries import SessionBegan
from gmscreen.campaign.history import Campaign
from gmscreen.play.records import Record, latest_played_session, session_record
from gmscreen.refusal import Refusal
from gmscreen.report.cast import attendance, cast_of, standing_rows
from gmscreen.report.chart import Chart, chart_of
from gmscreen.report.ledger import Ledger, ledger_of
from gmscreen.report.moments import Moment, moments_of
from gmscreen.report.progress import Progress
from gmscreen.text import dotted, listed
from gmscreen.wording import Words, row_words

LOG_HEADINGS = ("Time", "Who", "What", "Dice", "Outcome", "Changes")
EMPTY_LOG = "Nothing has been logged in this session."
_SHORT_NOTE = 64
_MONTHS = "January February March April May June July August September October November December"


class Part(Enum):
    """The value is its heading."""

    LEDGER = "Luck ledger"
    CHART = "Luck through the evening"
    LOG = "The log"
    MOMENTS = "To remember"


USUAL_PARTS = frozenset(Part) - {Part.MOMENTS}


class LogLine(Struct, frozen=True):
    date: date
    time: str
    day: int
    words: Words
    secret: bool
    divides: bool
    """A rest, a sunrise or the like, which heads what follows."""

    @property
    def has_short_note(self) -> bool:
        """A longer note runs across the row, beneath it."""
        return len(self.words.note) <= _SHORT_NOTE


class SessionReport(Struct, frozen=True):
    """A part that wasn't chosen, or has nothing to say, is None."""

    number: int
    title: str
    date: str
    days: str
    company: tuple[str, ...]
    """Who was there, and who was away."""
    ledger: Ledger | None
    chart: Chart | None
    log: list[LogLine] | None
    moments: list[Moment] | None

    @property
    def heading(self) -> str:
        return dotted(f"Session {self.number}", self.title)


class Document:
    """Reports are made one at a time, so that a whole campaign is never in memory as pages."""

    def __init__(
        self,
        campaign: Campaign,
        sessions: Sequence[int] | None = None,
        players: bool = False,
        parts: frozenset[Part] = USUAL_PARTS,
        progress: Progress | None = None,
    ) -> None:
        self.numbers = [latest_played_session(campaign, players)] if sessions is None else sessions
        if not self.numbers:
            raise Refusal("Choose at least one session.")
        for number in self.numbers:
            campaign.session(number)
        self.campaign_name = campaign.state.settings.name
        self.copy = "Players' copy" if players else ""
        self.progress = progress or Progress()
        self._campaign, self._players, self._parts = campaign, players, parts

    @property
    def title(self) -> str:
        first, last = self.numbers[0], self.numbers[-1]
        sessions = f"session {first}" if first == last else f"sessions {first}–{last}"
        return f"{self.campaign_name}, {sessions}"

    def reports(self) -> Iterator[SessionReport]:
        for number in self.progress.sessions(self.numbers):
            yield self._report(session_record(self._campaign, number, self._players))

    def _report(self, record: Record) -> SessionReport:
        cast, parts = cast_of(record), self._parts
        ledger = ledger_of(record, cast)
        first, last = record.opening.day, record.closing.day
        there, away = attendance(record, cast)
        company = tuple(
            f"{heading}: {listed(map(record.closing.name, names))}"
            for heading, names in (("At the table", there), ("Away", away))
            if names
        )
        return SessionReport(
            record.number,
            record.title,
            f"{record.date.day} {_MONTHS.split()[record.date.month - 1]} {record.date.year}",
            f"Story day {first}" if first == last else f"Story days {first} to {last}",
            company,
            ledger if Part.LEDGER in parts and ledger.accounts else None,
            chart_of(record, cast) if Part.CHART in parts else None,
            list(self._log(record)) if Part.LOG in parts else None,
            (moments_of(record, ledger, there) or None) if Part.MOMENTS in parts else None,
        )

    def _log(self, record: Record) -> Iterator[LogLine]:
        day = record.opening.day
        for row in self.progress.within(standing_rows(record), 0, 0.2):
            entry, words = row.entry, row_words(record.closing, row)
            day = next((change.after for change in entry.changes if change.path == "day"), day)
            if row.rolls and words.details:
                # A group's marks would only repeat the line that each roller has below.
                words = replace(words, working="")
            # A secret roll may be what began the session, so its start has no time.
            when, time = entry.time.date(), f"{entry.time:%H:%M}"
            if isinstance(entry, SessionBegan):
                when, time = record.date.date(), ""
            divides = entry.passes_time or isinstance(entry, SessionBegan)
            yield LogLine(when, time, day, words, row.secret, divides)
