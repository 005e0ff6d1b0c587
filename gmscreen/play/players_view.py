"""The one source of all that the players see: their screen, their copy and their recap."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.changes import applied, character_changed
from gmscreen.campaign.entries import (
    EditedByHand,
    Fixed,
    FollowedUp,
    Passed,
    Revealed,
    Rolled,
    SheetsEdited,
    Struck,
)
from gmscreen.campaign.entry import Change, Ended, Entry
from gmscreen.campaign.fights.entries import FightEnded, FightEntry
from gmscreen.campaign.fights.rows import fight_in_hand, involved_in
from gmscreen.campaign.fights.state import Foe
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row, SessionLog
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Character, State
from gmscreen.games.registry import rulebook
from gmscreen.play.open_entries import public_entry
from gmscreen.play.open_state import PlayerFilter
from gmscreen.rules.health import HP


class PlayersView:
    """What the players may know of one session: what `Screen` and `open_entry` let through.

    A number that a secret changed keeps its last open value until an open entry uses it.
    `log` says which rows are secret, and `closing` who is hidden.
    """

    def __init__(
        self, opening: State, entries: Sequence[Entry], log: SessionLog, closing: State
    ) -> None:
        self._whole = log
        sheets = _last_sheets(opening, entries, closing)
        # Of those who were gone before the session, no row can tell; so no name goes through.
        gone = opening.former.keys() - opening.counters.keys()
        hidden = {who for who, sheet in sheets.items() if sheet.hidden} | gone
        foes = {who: sheet for who, sheet in sheets.items() if isinstance(sheet, Foe)}
        self._screen = PlayerFilter(closing, hidden, foes)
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
        return self._screen.state(state)

    def shape(self, who: str) -> str:
        """All that they learn of hit points that aren't shown: `hurt`, `down` or nothing."""
        numbers = self._state.numbers(who)
        if HP.key not in numbers or who in self._screen.hidden:
            return ""
        if numbers[HP.key] == 0:
            return "down"
        return "hurt" if HP.full and numbers[HP.key] < HP.full(numbers) else ""

    def add(self, entry: Entry) -> None:
        """Take the session's next entry, unless it `changes_what_is_open`."""
        row = self._whole.row(entry.about or entry.id)
        if row and self._is_secret(entry, row):
            self._state = applied(self._state, filter(_is_of_the_fight, entry.changes))
            return
        # A follow-up, or a fix that keeps the roller, only repeats the Luck that its roll had then.
        if isinstance(entry, Rolled) or (isinstance(entry, Fixed) and entry.roll.who != entry.who):
            for roll in entry.all_rolls():
                self._show_numbers_used(roll)
        may_end = _open_to_end(self._state) if entry.ended else set()
        self._state = applied(self._state, entry.changes)
        if row is None or (entry.about is not None and self.log.row(row.id) is None):
            return
        if seen := self._seen(entry, row, may_end):
            self.entries.append(seen)
            self.log.push(seen)

    def _seen(self, entry: Entry, row: Row, may_end: set[Ended]) -> Entry | None:
        screen, hidden = self._screen, self._screen.hidden
        seen = public_entry(screen, self._state, entry)
        changes = tuple(filter(None, (screen.change(self._state, c) for c in entry.changes)))
        touched = [who for who in map(character_changed, changes) if who]
        if seen is None or (isinstance(entry, SheetsEdited | EditedByHand) and not touched):
            return None
        if isinstance(seen, FightEnded) and not self._knows_of_a_fight():
            return None
        who = GM if entry.who in hidden else entry.who
        if isinstance(seen, Passed):
            who = seen.giver or seen.taker
        about_the_hidden = isinstance(entry, Fixed) and isinstance(seen, Struck)
        about_the_hidden |= entry.who in hidden and not isinstance(seen, Passed)
        about_the_hidden |= any(who in hidden for who in involved_in(row))

        # The GM's dice in a fight are a foe's initiative, or how long a condition lasts.
        rollers = () if isinstance(entry, FightEntry) else (GM,)
        ended = (e for e in entry.ended if Ended(e.name, e.bearer) in may_end)
        thrown = (t for t in entry.thrown if t.who in rollers or self._is_shown(t.who))
        return replace(
            seen,
            who=who,
            about=entry.about,
            note="" if about_the_hidden else entry.note,
            thrown=tuple(t for t in thrown if t.dealt or not screen.has_secret_number),
            ended=tuple(e for e in ended if e.bearer not in hidden),
            foes=tuple(
                (w, screen.foes[w].name) for w, _ in entry.foes if w in screen.foes.keys() - hidden
            ),
            changes=changes,
        )

    def _knows_of_a_fight(self) -> bool:
        """Not of one that hidden foes began, whose end would seem to be the last one's again."""
        has_ended = any(isinstance(entry, FightEnded) for entry in self.entries)
        return not has_ended or fight_in_hand(self.log) is not None

    def _is_shown(self, who: str) -> bool:
        return who in self._state.characters and who not in self._screen.hidden

    def _is_secret(self, entry: Entry, row: Row) -> bool:
        """The whole row is, or this is a secret that was added to an open one."""
        if row.secret or (row.rolls and all(roll.who in self._screen.hidden for roll in row.rolls)):
            return True
        seen = self.log.row(row.id)
        is_about_roller = isinstance(entry, FollowedUp | Fixed | Struck) and entry.who != GM
        is_unseen = entry.who not in self._screen.hidden and not (seen and seen.roll_of(entry.who))
        if row.rolls and is_about_roller and is_unseen:
            return True  # It is about a roll that they never saw.
        revealed = any(isinstance(later, Revealed) and later.id > entry.id for later in row.later)
        return entry.about is not None and entry.secret and not revealed

    def _show_numbers_used(self, roll: Roll) -> None:
        book = rulebook(self._state)
        for key, value in roll.had if self._is_shown(roll.who) else ():
            if (field := book.field(key)) and field.resource and not field.for_table:
                path = f"characters/{roll.who}/numbers/{key}"
                self._state = applied(self._state, [Change(path, None, value)])


def changes_what_is_open(entry: Entry) -> bool:
    """After such an entry a view must be made anew: it can alter what earlier ones let through."""
    if entry.about is not None and not isinstance(entry, Rolled | FollowedUp):
        return True
    paths = (change.path.split("/") for change in entry.changes)
    return any(
        path[0] in ("settings", "counters")
        or (path[0] in ("characters", "foes") and path[2:] in ([], ["npc"], ["shown"], ["hidden"]))
        or (path[0] == "foes" and path[2:] == ["name"])
        for path in paths
    )


def _last_sheets(
    opening: State, entries: Sequence[Entry], closing: State
) -> dict[str, Character | Foe]:
    """Each as it last stood, so that one who was removed while hidden stays hidden."""
    sheets: dict[str, Character | Foe] = {**opening.characters, **opening.foes}
    for change in (change for entry in entries for change in entry.changes if change.after is None):
        match change.path.split("/"):
            case ["characters", who]:
                sheets[who] = msgspec.convert(change.before, Character)
            case ["foes", who]:
                sheets[who] = msgspec.convert(change.before, Foe)
    return sheets | {**closing.characters, **closing.foes}


def _is_of_the_fight(change: Change) -> bool:
    """What later entries build on. A condition says for itself whether it is secret."""
    path = change.path.split("/")
    return (path[0] in ("foes", "turns") and path[2:3] != ["numbers"]) or path[2:] == ["conditions"]


def _open_to_end(state: State) -> set[Ended]:
    """The timers and conditions whose end the players may hear of."""
    sheets: dict[str, Character | Foe] = {**state.characters, **state.foes}
    return {Ended(timer.name) for timer in state.timers if timer.shown} | {
        Ended(condition.words, who)
        for who, sheet in sheets.items()
        for condition in sheet.conditions
        if not condition.secret
    }
