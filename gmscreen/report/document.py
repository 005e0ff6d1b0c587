"""This module defines the one document that every format is written from: a report
for each chosen session.
"""

from collections.abc import Iterator, Sequence
from enum import Enum

from msgspec import Struct

from gmscreen.campaign.history import Campaign
from gmscreen.play.cast import attendance, cast_of, standing_rows
from gmscreen.play.fights.records import fights_in
from gmscreen.play.luck.course import course_of
from gmscreen.play.records import Record, session_record
from gmscreen.players.recap import before_session
from gmscreen.players.record import latest_played_session, records_in_turn
from gmscreen.players.rolls import tells_nothing
from gmscreen.refusal import Refusal
from gmscreen.report.book import Book, book_of
from gmscreen.report.chart import Chart, session_chart
from gmscreen.report.fights import summed_up, with_fight_headings
from gmscreen.report.ledger import Ledger, ledger_of
from gmscreen.report.log import LogLine, filled_headings, log_lines, with_idle_time_joined
from gmscreen.report.moments import Moment, moments_of
from gmscreen.report.progress import Progress
from gmscreen.text import dotted, listed
from gmscreen.wording.recap import TITLE, Recap
from gmscreen.wording.time import date_words


class ReportPart(Enum):
    """Each value is the part's name in the print preview."""

    RECAP = TITLE
    LEDGER = "The ledger"
    CHART = "The chart"
    LOG = "The log"
    BLOWS = "Fights, blow by blow"
    MOMENTS = "Luckiest and unluckiest rolls"


USUAL_PARTS = frozenset({ReportPart.LEDGER, ReportPart.CHART, ReportPart.LOG})


class SessionReport(Struct, frozen=True):
    """A part that wasn't chosen, or has nothing to say, is None."""

    number: int
    title: str
    date: str
    days: str
    company: tuple[str, ...]
    """These lines say who was there, and who was away."""
    recap: Recap | None
    ledger: Ledger | None
    chart: Chart | None
    log: list[LogLine] | None
    moments: list[Moment] | None

    @property
    def heading(self) -> str:
        return dotted(f"Session {self.number}", self.title)

    @property
    def log_headings(self) -> list[str]:
        return filled_headings(self.log or ())


class Document:
    """Reports are made one at a time, so that a whole campaign is never in memory as pages."""

    def __init__(
        self,
        campaign: Campaign,
        sessions: Sequence[int] | None = None,
        players: bool = False,
        parts: frozenset[ReportPart] = USUAL_PARTS,
        progress: Progress | None = None,
    ) -> None:
        self.numbers = [latest_played_session(campaign, players)] if sessions is None else sessions
        if not self.numbers:
            raise Refusal("Choose at least one session.")
        for number in self.numbers:
            campaign.session(number)
        self.campaign_name = campaign.state.settings.name
        self.copy = "Players' copy" if players else "GM's copy"
        self.progress = progress or Progress()
        self._campaign, self._players, self._parts = campaign, players, parts

    @property
    def title(self) -> str:
        first, last = self.numbers[0], self.numbers[-1]
        sessions = f"session {first}" if first == last else f"sessions {first}–{last}"
        return f"{self.campaign_name}, {sessions}"

    @property
    def is_book(self) -> bool:
        return len(self.numbers) > 1

    def book(self) -> Book | None:
        """Return the pages that come first, if it has several sessions."""
        is_whole = len(self.numbers) == self._campaign.session_number
        return book_of(self._records(), is_whole, self._players) if self.is_book else None

    def reports(self) -> Iterator[SessionReport]:
        return map(self._report, self._records())

    def every_row(self) -> Iterator[tuple[int, LogLine]]:
        """Give every row with its session's number.

        None is joined to another or summed up, whatever the parts.
        """
        for record in self._records():
            rows = self.progress.within(standing_rows(record), 0, 1)
            for line in log_lines(record, rows, self._pins(record.number)):
                yield record.number, line

    def _records(self) -> Iterator[Record]:
        numbers = self.progress.sessions(self.numbers)
        if self._players:
            return records_in_turn(self._campaign, numbers)
        return (session_record(self._campaign, number) for number in numbers)

    def _report(self, record: Record) -> SessionReport:
        cast, parts = cast_of(record), self._parts
        ledger = ledger_of(record, cast, self._players)
        first, last = record.opening.day, record.closing.day
        there, away = attendance(record, cast)
        company = tuple(
            f"{heading}: {listed(map(record.closing.name, names))}"
            for heading, names in (("At the table", there), ("Away", away))
            if names
        )
        chart = (
            session_chart(record, cast, course_of(record, cast))
            if ReportPart.CHART in parts
            else None
        )
        has_recap = ReportPart.RECAP in parts
        return SessionReport(
            record.number,
            record.title,
            date_words(record.date),
            f"Story day {first}" if first == last else f"Story days {first} to {last}",
            company,
            before_session(self._campaign, record.number, self._players) if has_recap else None,
            ledger.worth_printing() if ReportPart.LEDGER in parts else None,
            chart.without_idle() if chart and not chart.is_blank else None,
            self._log(record) if ReportPart.LOG in parts else None,
            (moments_of(record, ledger, there) or None) if ReportPart.MOMENTS in parts else None,
        )

    def _log(self, record: Record) -> list[LogLine]:
        pins = self._pins(record.number)
        fights = fights_in(record)
        untold = set() if ReportPart.BLOWS in self._parts else summed_up(record, fights, pins)
        if self._players:
            bare = (row for row in record.rows if row.rolls and not (row.note or row.id in pins))
            untold |= {row.id for row in bare if all(map(tells_nothing, row.rolls))}
        rows = with_idle_time_joined((r for r in standing_rows(record) if r.id not in untold), pins)
        lines = log_lines(record, self.progress.within(rows, 0, 0.2), pins)
        return with_fight_headings(record, fights, zip(rows, lines, strict=True))

    def _pins(self, number: int) -> set[int]:
        """Return the rows that were pinned as that session ended, or are now."""
        campaign = self._campaign
        ended = number < campaign.session_number
        return {*campaign.state.pins, *(campaign.session(number + 1).opening.pins if ended else ())}
