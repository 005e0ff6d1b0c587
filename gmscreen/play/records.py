"""This module defines a session as it is told: its rows, and the states at its two ends."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Generic, TypeVar

from msgspec import Struct

from gmscreen.campaign.entries import SessionBegan, SheetsEdited
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import Campaign, Session
from gmscreen.campaign.rows import Row, SessionLog
from gmscreen.campaign.state import State

T = TypeVar("T")


class Record(Struct, frozen=True):
    number: int
    title: str
    date: datetime
    """The first roll dates it, so that preparing a week ahead doesn't."""
    opening: State
    closing: State
    rows: tuple[Row, ...]
    """Struck rows are included, and marked as such."""
    entries: tuple[Entry, ...]
    """The rows' entries are in the order in which they were made."""
    caught_up: Mapping[tuple[str, str], int] = {}
    """In the players' record, each holder's number moved this far without a row to say why.

    Their ledger counts it as gained or spent, so that it adds up and singles nobody out.
    """
    opened_by: Mapping[tuple[str, str], int] = {}
    """Each number opened this far from where the players last saw it. That is counted likewise."""


class EndedSessions(Generic[T]):
    """Each session that has ended is read once, and again only after it has been changed."""

    def __init__(self, campaign: Campaign, read: Callable[[int], T]) -> None:
        self._campaign, self._read = campaign, read
        self._kept: dict[int, tuple[Session, T]] = {}

    def __getitem__(self, number: int) -> T:
        session = self._campaign.session(number)
        if number not in self._kept or self._kept[number][0] is not session:
            self._kept[number] = session, self._read(number)
        return self._kept[number][1]

    def forget(self, number: int) -> None:
        self._kept.pop(number, None)


def session_record(campaign: Campaign, number: int) -> Record:
    session, log = campaign.session(number), campaign.log_of(number)
    return record_of(
        campaign, number, session.opening, campaign.closing(number), log, session.entries
    )


def has_play(rows: Iterable[Row]) -> bool:
    """Say whether a session's log shows anything besides its own beginning, and who is away."""
    return any(not (row.struck or _only_opens(row.entry)) for row in rows)


def _only_opens(entry: Entry) -> bool:
    if isinstance(entry, SheetsEdited):
        return all(change.path.endswith("/status") for change in entry.changes)
    return isinstance(entry, SessionBegan)


def record_of(
    campaign: Campaign,
    number: int,
    opening: State,
    closing: State,
    log: SessionLog,
    entries: Iterable[Entry],
) -> Record:
    session = campaign.session(number)
    entries = tuple(entry for entry in entries if log.row(entry.row_id))
    dates = [row.entry.time for row in log.rows if row.rolls and not row.struck]
    date = dates[0] if dates else log.rows[0].entry.time if log.rows else session.started
    return Record(number, session.title, date, opening, closing, tuple(log.rows), entries)
