"""A session as it is told: the GM's whole record, or the players' projection of it."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from gmscreen.campaign.entries import SessionBegan
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.play.players_view import PlayersView


class Record(Struct, frozen=True):
    number: int
    title: str
    date: datetime
    """Of the first roll, so that preparing a week ahead doesn't date the session."""
    opening: State
    closing: State
    rows: tuple[Row, ...]
    """Struck rows too, marked as such."""
    entries: tuple[Entry, ...]
    """The entries of those rows, in the order that they were made."""


def session_record(campaign: Campaign, number: int, players: bool = False) -> Record:
    session, log = campaign.session(number), campaign.log_of(number)
    ended = number < campaign.session_number
    opening = session.opening
    closing = campaign.session(number + 1).opening if ended else campaign.state
    entries: Iterable[Entry] = session.entries
    if players:
        view = PlayersView(opening, session.entries, log, closing)
        opening, log, entries = view.opening, view.log, view.entries
        closing = view.open_part(closing) if ended else view.state
    entries = tuple(entry for entry in entries if log.row(entry.about or entry.id))
    dates = [row.entry.time for row in log.rows if row.rolls and not row.struck]
    date = dates[0] if dates else log.rows[0].entry.time if log.rows else session.started
    return Record(number, session.title, date, opening, closing, tuple(log.rows), entries)


def latest_played_session(campaign: Campaign, players: bool = False) -> int:
    """The latest session whose log shows something."""
    for number in range(campaign.session_number, 1, -1):
        rows = session_record(campaign, number, players).rows
        if any(not row.struck and not isinstance(row.entry, SessionBegan) for row in rows):
            return number
    return 1
