"""A campaign: its state, its sessions, and moving through them by commit, undo and redo."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import ValidationError
from msgspec.structs import replace

from gmscreen.campaign.changes import applied
from gmscreen.campaign.entries import Change, Entry, Time
from gmscreen.campaign.rows import Row, SessionLog
from gmscreen.campaign.state import Saved, Settings, State
from gmscreen.games import default_house
from gmscreen.play.checks import check_state
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME, required_line


class Session(Saved, frozen=True):
    title: str
    started: Time
    opening: State
    entries: tuple[Entry, ...] = ()


class Snapshot(Saved, frozen=True):
    """All of a campaign at one moment. Nothing in it changes, so another thread may read it."""

    state: State
    notes: str
    sessions: tuple[Session, ...]
    redo: tuple[Entry, ...]

    @property
    def id(self) -> str:
        """Stays the same wherever the file is moved."""
        return f"{self.sessions[0].started:%Y%m%d%H%M%S}"


class Campaign:
    """Changed only by committing the gate's entries, and by undoing or redoing them."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.state = snapshot.state
        self.notes = snapshot.notes
        self.undone = list(snapshot.redo)
        # The last session's entries live in `self.entries`, so that a roll copies nothing.
        self._sessions = list(snapshot.sessions)
        self._afterthoughts: list[Entry] | None = None
        self._resume_last_session()

    @classmethod
    def new(
        cls, name: str, luck: str, now: datetime, ladder: bool = True, chips: bool = True
    ) -> "Campaign":
        name = required_line(name, "A campaign's name", MAX_NAME)
        state = State(Settings(name, luck, ladder, chips, default_house()))
        check_state(state)
        return cls(Snapshot(state, "", (Session("", now, state),), ()))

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
            return replace(session, entries=tuple(self.entries))
        return session

    def opening(self) -> State:
        return self._sessions[-1].opening

    def snapshot(self) -> Snapshot:
        sessions = (*self._sessions[:-1], self.session(self.session_number))
        return Snapshot(self.state, self.notes, sessions, tuple(self.undone))

    def newest_first(self) -> Iterator[Entry]:
        yield from reversed(self.entries)
        for index in reversed(range(len(self._sessions) - 1)):
            yield from reversed(self._sessions[index].entries)

    def last_entry(self) -> Entry | None:
        return next(self.newest_first(), None)

    def log_of(self, number: int) -> SessionLog:
        """A session's rows, with the notes and reveals that later sessions added to them."""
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
        return SessionLog((*own, *(e for e in later if own and e.id > own[-1].id)))

    def find_row(self, row_id: int) -> Row | None:
        if row := self.log.row(row_id):
            return row
        for number in range(self.session_number - 1, 0, -1):
            entries = self._sessions[number - 1].entries
            if entries and entries[0].id <= row_id:
                return self.log_of(number).row(row_id)
        return None

    def commit(self, entry: Entry) -> None:
        self._forward(entry, applied(self.state, entry.changes))
        self.undone.clear()

    def undo(self) -> Entry:
        if not self.entries:
            raise Refusal("There is nothing to undo.")
        entry = self.entries[-1]
        self.state = self._replayed(entry, undoing=True)
        self.log.pop(self.entries.pop())
        if entry.kind == "session" and not self.entries and len(self._sessions) > 1:
            self._sessions.pop()
            self._resume_last_session()
        elif entry.kind == "join":
            self._split(entry)
        self._apply_outside_state(entry, undoing=True)
        self.undone.append(entry)
        return entry

    def redo(self) -> Entry:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        entry = self.undone[-1]
        self._forward(entry, self._replayed(entry, undoing=False))
        return self.undone.pop()

    def _replayed(self, entry: Entry, undoing: bool) -> State:
        """History that a hand edit has contradicted is refused before anything changes."""
        try:
            as_logged = applied(self.state, entry.changes, not undoing) == self.state
            if not as_logged or not self._notes_fit(entry, undoing):
                raise Refusal("A value that it changed has been edited since.")
            state = applied(self.state, entry.changes, undoing)
            check_state(state)
        except (Refusal, LookupError, ValidationError) as cause:
            raise Refusal(f"That step no longer fits the edited file: {cause}") from cause
        return state

    def _notes_fit(self, entry: Entry, undoing: bool) -> bool:
        return all(
            self.notes.startswith(c.after if undoing else c.before, int(c.path.split("/")[1]))
            for c in entry.changes
            if c.path.startswith("notes/")
        )

    def _forward(self, entry: Entry, state: State) -> None:
        if entry.kind == "session":
            self._put_away_entries()
            self._sessions.append(Session(entry.what, entry.time, self.state))
            self._resume_last_session()
        elif entry.kind == "join":
            self._join(entry.amount)
        self.log.push(entry)
        self.entries.append(entry)
        self.state = state
        self._apply_outside_state(entry, undoing=False)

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

    def _split(self, join: Entry) -> None:
        self._put_away_entries()
        whole = self._sessions[join.amount - 2]
        cut = next(i for i, entry in enumerate(whole.entries) if entry.id == join.about)
        early, late = whole.entries[:cut], whole.entries[cut:]
        opening = applied(whole.opening, (change for e in early for change in e.changes))
        self._sessions[join.amount - 2 : join.amount - 1] = [
            replace(whole, entries=early),
            Session(join.what, late[0].time, opening, late),
        ]
        self._resume_last_session()

    def _apply_outside_state(self, entry: Entry, undoing: bool) -> None:
        """Titles and notes stay out of the state, which every session's opening repeats."""
        for change in entry.changes:
            old, new = (change.after, change.before) if undoing else (change.before, change.after)
            match change.path.split("/"):
                case ["sessions", number, "title"]:
                    index = int(number) - 1
                    self._sessions[index] = replace(self._sessions[index], title=new)
                case ["notes", offset]:
                    start = int(offset)
                    self.notes = self.notes[:start] + new + self.notes[start + len(old) :]


def title_change(number: int, before: str, after: str) -> Change:
    return Change(f"sessions/{number}/title", before, after)


def notes_change(offset: int, removed: str, inserted: str) -> Change:
    return Change(f"notes/{offset}", removed, inserted)


def _about_earlier_sessions(entries: tuple[Entry, ...] | list[Entry]) -> list[Entry]:
    first = entries[0].id if entries else 0
    return [e for e in entries if e.about is not None and e.about < first and e.kind != "join"]
