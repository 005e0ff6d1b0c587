"""A session as it is told: the GM's whole record, or the players' projection of it."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.changes import applied, character_changed
from gmscreen.campaign.entries import Change, Entry, Roll
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row, SessionLog
from gmscreen.campaign.state import GM, State
from gmscreen.play.handlers.rolls import is_group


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
        if any(not row.struck and row.entry.kind != "session" for row in rows):
            return number
    return 1


class PlayersView:
    """What the players may know of one session: no secrets, and no NPC who isn't shown.

    A number that a secret changed keeps its last open value until an open entry uses it.
    `log` says which rows are secret, and `closing` which NPCs are shown.
    """

    def __init__(
        self, opening: State, entries: Sequence[Entry], log: SessionLog, closing: State
    ) -> None:
        self._whole = log
        self._hidden = _hidden_characters(opening, entries, closing)
        self._state = opening
        self.opening = self.open_part(opening)
        self.log = SessionLog()
        self.entries: list[Entry] = []
        last = entries[-1].id if entries else 0
        for entry in entries:
            self.add(entry)
        for row in log.rows:
            for afterthought in (entry for entry in row.later if entry.id > last):
                self.add(afterthought)

    @property
    def state(self) -> State:
        return self.open_part(self._state)

    def open_part(self, state: State) -> State:
        """A hidden NPC keeps a nameless place in the turn order; no foe shows hit points."""
        hidden = self._hidden
        fighters = tuple(
            replace(fighter, hit_points=None, name="GM" if fighter.id in hidden else fighter.name)
            for fighter in state.turns.lineup()
        )
        return replace(
            state,
            order=tuple(who for who in state.order if who not in hidden),
            characters={who: c for who, c in state.characters.items() if who not in hidden},
            former={who: name for who, name in state.former.items() if who not in hidden},
            turns=state.turns.with_lineup(fighters),
            saved_rolls=(),
        )

    def add(self, entry: Entry) -> None:
        """Take the session's next entry. After a change in what is secret, start a new view."""
        row = self._whole.row(entry.about or entry.id)
        if row and (row.secret or self._is_hidden_roll(row) or self._is_aside(entry, row)):
            return
        # A follow-up, or a fix that keeps the roller, only repeats the Luck that its roll had then.
        for roll in entry.rolls:
            if entry.kind == "roll" or roll.who != entry.who:
                self._show_luck_used(roll)
        self._state = applied(self._state, entry.changes)
        if row is None or entry.kind in ("hide", "reveal"):
            return
        changes = tuple(change for change in entry.changes if self._is_open(change))
        if not row.rolls and entry.about is None and self._is_hidden_event(entry, changes):
            return
        if entry.who in self._hidden and not row.rolls:
            entry = replace(entry, who=next(filter(None, map(character_changed, changes)), GM))
        if entry.kind == "roll" and is_group(entry.rolls):
            entry = replace(entry, rolls=tuple(r for r in entry.rolls if r.who not in self._hidden))
        thrown = tuple(dice for dice in entry.thrown if dice.who not in self._hidden)
        self.entries.append(replace(entry, changes=changes, thrown=thrown, secret=False))
        self.log.push(self.entries[-1])

    def _is_aside(self, entry: Entry, row: Row) -> bool:
        """A secret added to an open row, or something about a roll that the players never saw."""
        if entry.about is None:
            return False
        if entry.secret:
            return not any(later.kind == "reveal" and later.id > entry.id for later in row.later)
        seen = self.log.row(row.id)
        is_about_roller = entry.kind in ("follow-up", "fix", "strike") and entry.who != GM
        return is_about_roller and not (seen and seen.roll_of(entry.who))

    def _is_hidden_roll(self, row: Row) -> bool:
        return bool(row.rolls) and all(roll.who in self._hidden for roll in row.rolls)

    def _is_hidden_event(self, entry: Entry, open_changes: tuple[Change, ...]) -> bool:
        touches_the_seen = any(map(character_changed, open_changes))
        return not touches_the_seen and (entry.kind == "party" or entry.who in self._hidden)

    def _is_open(self, change: Change) -> bool:
        private = change.path.startswith(("turns", "former", "order", "saved_rolls"))
        who = character_changed(change)
        # An NPC's earlier name, and that they were hidden, are the GM's business.
        sheet = self._state.characters.get(who or GM)
        unmasks = sheet is not None and sheet.npc and change.path.endswith(("/name", "/shown"))
        return not private and not unmasks and who not in self._hidden

    def _show_luck_used(self, roll: Roll) -> None:
        if roll.against and roll.who in self._state.characters:
            path = f"characters/{roll.who}/numbers/{roll.against}"
            self._state = applied(self._state, [Change(path, None, roll.score)])


def _hidden_characters(opening: State, entries: Sequence[Entry], closing: State) -> set[str]:
    """Judged by each sheet as it last stood, so a removed NPC stays hidden."""
    hidden = {who for who, c in opening.characters.items() if c.npc and not c.shown}
    for entry in entries:
        for change in entry.changes if entry.kind == "party" else ():
            who = character_changed(change)
            if who and change.after is None and change.path == f"characters/{who}":
                is_hidden = change.before["npc"] and not change.before["shown"]
                hidden = hidden | {who} if is_hidden else hidden - {who}
    hidden -= closing.characters.keys()
    return hidden | {who for who, c in closing.characters.items() if c.npc and not c.shown}
