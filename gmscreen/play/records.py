"""This module defines a session as it is told: its rows, and the states at its two ends."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row, SessionLog
from gmscreen.campaign.state import State


class Record(Struct, frozen=True):
    number: int
    title: str
    date: datetime
    """This is the date of the first roll, so that preparing a week ahead doesn't date it."""
    opening: State
    closing: State
    rows: tuple[Row, ...]
    """Struck rows are included, and marked as such."""
    entries: tuple[Entry, ...]
    """These are the entries of those rows, in the order that they were made."""


def session_record(campaign: Campaign, number: int) -> Record:
    session, log = campaign.session(number), campaign.log_of(number)
    return record_of(
        campaign, number, session.opening, campaign.closing(number), log, session.entries
    )


def record_of(
    campaign: Campaign,
    number: int,
    opening: State,
    closing: State,
    log: SessionLog,
    entries: Iterable[Entry],
) -> Record:
    session = campaign.session(number)
    entries = tuple(entry for entry in entries if log.row(entry.about or entry.id))
    dates = [row.entry.time for row in log.rows if row.rolls and not row.struck]
    date = dates[0] if dates else log.rows[0].entry.time if log.rows else session.started
    return Record(number, session.title, date, opening, closing, tuple(log.rows), entries)
