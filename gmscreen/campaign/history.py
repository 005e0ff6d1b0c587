"""This module defines a campaign: its state, its sessions, and moving through them by commit, undo
and redo.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import cast
from uuid import uuid4

from msgspec import ValidationError
from msgspec.structs import replace

from gmscreen.binder.index import Binder, Found
from gmscreen.binder.shelf import Shelf
from gmscreen.campaign import pages
from gmscreen.campaign.changes import applied
from gmscreen.campaign.entries import AnyEntry, SessionBegan, SessionJoined
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.pages import NOTES, Page
from gmscreen.campaign.rows import Row, SessionLog
from gmscreen.campaign.saved import Saved, Time
from gmscreen.campaign.state import State
from gmscreen.privacy import Private, Public
from gmscreen.refusal import Refusal

Check = Callable[[State], None]
"""Refuses a state that the campaign's file couldn't hold."""


class Session(Saved, frozen=True):
    title: Public[str]
    started: Public[Time]
    opening: Public[State]
    entries: Public[tuple[AnyEntry, ...]] = ()


class Snapshot(Saved, frozen=True):
    """This is all of a campaign at one moment.

    Nothing in it changes, so another thread may read it.
    """

    id: Private[str]
    """Stays the same wherever the file is moved."""
    state: Public[State]
    pages: Private[tuple[Page, ...]]
    sessions: Public[tuple[Session, ...]]
    redo: Private[tuple[AnyEntry, ...]]


class Campaign:
    """A campaign is changed only by committing the gate's entries, and by undoing or
    redoing them.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.id, self.state, self.pages = snapshot.id, snapshot.state, snapshot.pages
        self.undone: list[Entry] = list(snapshot.redo)
        # The last session's entries live in `self.entries`, so that a roll copies nothing.
        self._sessions = list(snapshot.sessions)
        self._afterthoughts: list[Entry] | None = None
        self._last_asked: tuple[tuple[Entry, ...], SessionLog] | None = None
        self.shelf = Shelf()
        self._resume_last_session()

    @classmethod
    def beginning(cls, state: State, now: datetime) -> "Campaign":
        return cls(Snapshot(new_id(), state, (), (Session("", now, state),), ()))

    @property
    def notes(self) -> str:
        page = self.page(NOTES)
        return page.text if page else ""

    @property
    def binder(self) -> Binder:
        return self.shelf.binder(self.pages, self.state.settings.folders)

    def table_at(self, page: str, name: str) -> Found:
        """Find a table by its page's key, in the binder or on a page that the app writes."""
        binder = self.binder if page in self.binder.by_key else Binder(self.shelf.made_pages())
        return binder.table_at(page, name)

    def page(self, key: str) -> Page | None:
        return next((page for page in self.pages if page.id == key), None)

    @property
    def session_number(self) -> int:
        return len(self._sessions)

    def title(self, number: int) -> str:
        return self._sessions[number - 1].title

    def session(self, number: int) -> Session:
        """Sessions count from 1. An ended one stays the same object until it is changed."""
        if not 1 <= number <= self.session_number:
            raise Refusal(f"There is no session {number}: the latest is {self.session_number}.")
        session = self._sessions[number - 1]
        if number == self.session_number:
            return replace(session, entries=_saved(self.entries))
        return session

    def closing(self, number: int) -> State:
        """Return the state as that session ended, or as it stands if the session goes on."""
        return self.state if number == self.session_number else self._sessions[number].opening

    def snapshot(self) -> Snapshot:
        sessions = (*self._sessions[:-1], self.session(self.session_number))
        return Snapshot(self.id, self.state, self.pages, sessions, _saved(self.undone))

    def copy(self) -> "Campaign":
        """Return a campaign on which actions can be tried, without changing this one."""
        spare = Campaign(self.snapshot())
        spare.shelf = self.shelf
        return spare

    def newest_first(self) -> Iterator[Entry]:
        yield from reversed(self.entries)
        for index in reversed(range(len(self._sessions) - 1)):
            yield from reversed(self._sessions[index].entries)

    def with_rows(self, every_session: bool = False) -> Iterator[tuple[Entry, Row | None]]:
        """Yield each entry, newest first, with any row that it began and that still stands.

        Unasked, they go back into earlier sessions only during a fight, which may span several.
        """
        first = 1 if every_session or self.state.turns.order else self.session_number
        for number in range(self.session_number, first - 1, -1):
            log, is_last = self.log_of(number), number == self.session_number
            for entry in reversed(self.entries if is_last else self.session(number).entries):
                row = log.row(entry.id)
                yield entry, row if row and not row.struck else None

    def last_entry(self) -> Entry | None:
        return next(self.newest_first(), None)

    def next_entry_id(self) -> int:
        last = self.last_entry()
        return last.id + 1 if last else 1

    def log_of(self, number: int) -> SessionLog:
        """Return a session's rows, with the notes and reveals that later sessions added to them."""
        if number == self.session_number:
            return self.log
        if self._afterthoughts is None:
            self._afterthoughts = [
                entry
                for session in self._sessions[1:-1]
                for entry in _about_earlier_sessions(session.entries)
            ]
        own = self.session(number).entries
        later = (*self._afterthoughts, *_about_earlier_sessions(self.entries))
        entries = (*own, *(e for e in later if own and e.id > own[-1].id))
        # Each click may look back into the last session, for what is still due.
        if self._last_asked is None or self._last_asked[0] != entries:
            self._last_asked = entries, SessionLog(entries)
        return self._last_asked[1]

    def session_of(self, entry_id: int) -> int:
        if self.entries and self.entries[0].id <= entry_id:
            return self.session_number
        for number in range(self.session_number - 1, 1, -1):
            entries = self._sessions[number - 1].entries
            if entries and entries[0].id <= entry_id:
                return number
        return 1

    def find_row(self, row_id: int) -> Row | None:
        return self.log_of(self.session_of(row_id)).row(row_id)

    def commit(self, entry: Entry) -> None:
        state = applied(self.state, entry.changes)
        self._forward(entry, state, pages.edited(self.pages, entry.changes))
        self.undone.clear()

    def undo(self, check: Check) -> Entry:
        if not self.entries:
            raise Refusal("There is nothing to undo.")
        entry = self.entries[-1]
        self.state, self.pages = self._replayed(entry, check, undoing=True)
        self.log.pop(self.entries.pop())
        if isinstance(entry, SessionBegan) and not self.entries and len(self._sessions) > 1:
            self._sessions.pop()
            self._resume_last_session()
        elif isinstance(entry, SessionJoined):
            self._split(entry)
        self._retitle(entry, undoing=True)
        self.undone.append(entry)
        return entry

    def redo(self, check: Check) -> Entry:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        entry = self.undone[-1]
        self._forward(entry, *self._replayed(entry, check, undoing=False))
        return self.undone.pop()

    def _replayed(
        self, entry: Entry, check: Check, undoing: bool
    ) -> tuple[State, tuple[Page, ...]]:
        """History that a hand edit has contradicted is refused before anything changes."""
        try:
            if applied(self.state, entry.changes, not undoing) != self.state:
                raise Refusal("A value that it changed has been edited since.")
            state = applied(self.state, entry.changes, undoing)
            check(state)
            return state, pages.edited(self.pages, entry.changes, undoing)
        except (Refusal, LookupError, ValidationError) as cause:
            raise Refusal(f"That step no longer fits the edited file: {cause}") from cause

    def _forward(self, entry: Entry, state: State, new_pages: tuple[Page, ...]) -> None:
        if isinstance(entry, SessionBegan):
            self._put_away_entries()
            self._sessions.append(Session(entry.title, entry.time, self.state))
            self._resume_last_session()
        elif isinstance(entry, SessionJoined):
            self._join(entry.number)
        self.log.push(entry)
        self.entries.append(entry)
        self.state, self.pages = state, new_pages
        self._retitle(entry, undoing=False)

    def _put_away_entries(self) -> None:
        self._sessions[-1] = self.session(self.session_number)

    def _resume_last_session(self) -> None:
        self.entries: list[Entry] = list(self._sessions[-1].entries)
        self._sessions[-1] = replace(self._sessions[-1], entries=())
        self.log = SessionLog(self.entries)
        self._afterthoughts = None

    def _join(self, number: int) -> None:
        self._put_away_entries()
        joined = self._sessions.pop(number - 1)
        before = self._sessions[number - 2]
        self._sessions[number - 2] = replace(before, entries=before.entries + joined.entries)
        self._resume_last_session()

    def _split(self, join: SessionJoined) -> None:
        self._put_away_entries()
        whole = self._sessions[join.number - 2]
        cut = next(i for i, entry in enumerate(whole.entries) if entry.id == join.about)
        early, late = whole.entries[:cut], whole.entries[cut:]
        opening = applied(whole.opening, (change for e in early for change in e.changes))
        self._sessions[join.number - 2 : join.number - 1] = [
            replace(whole, entries=early),
            Session(join.title, late[0].time, opening, late),
        ]
        self._resume_last_session()

    def _retitle(self, entry: Entry, undoing: bool) -> None:
        for change in entry.changes:
            match change.path.split("/"):
                case ["sessions", number, "title"]:
                    index, title = int(number) - 1, change.before if undoing else change.after
                    self._sessions[index] = replace(self._sessions[index], title=title)


def new_id() -> str:
    return uuid4().hex


def title_change(number: int, before: str, after: str) -> Change:
    """Titles stay out of the state, which every session's opening repeats."""
    return Change(f"sessions/{number}/title", before, after)


def _saved(entries: Sequence[Entry]) -> tuple[AnyEntry, ...]:
    """A test holds that every kind of entry is in the file's union."""
    return cast(tuple[AnyEntry, ...], tuple(entries))


def _about_earlier_sessions(entries: Sequence[Entry]) -> list[Entry]:
    first = entries[0].id if entries else 0
    return [
        entry
        for entry in entries
        if entry.about is not None and entry.about < first and not isinstance(entry, SessionJoined)
    ]
