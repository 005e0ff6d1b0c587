"""This module is what the panels talk to: the engine's news as Qt signals, and the
window's selection.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gmscreen.campaign.entries import (
    DeedDone,
    FollowedUp,
    Rolled,
    SessionBegan,
    SessionJoined,
    TableRolled,
)
from gmscreen.campaign.entry import Cause, Entry
from gmscreen.campaign.fights.entries import (
    Blows,
    BlowsMended,
    FightBegan,
    FightEnded,
    FightEntry,
    Marked,
    Soaked,
    Unmarked,
)
from gmscreen.campaign.fights.state import DEAD, is_called
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Settings, State
from gmscreen.commands import Command, Reply
from gmscreen.dice.sources import Dice
from gmscreen.engine.dice_desk import DiceDesk, Update
from gmscreen.engine.engine import Engine
from gmscreen.engine.page_lines import PageLines
from gmscreen.games.registry import rulebook
from gmscreen.model.fighter_selection import FighterSelection
from gmscreen.play import gate
from gmscreen.play.actions import Action
from gmscreen.play.fights.turned_saves import needless_condition
from gmscreen.refusal import Refusal

_RECENT = timedelta(minutes=15)
"""On the stage, an older roll would pass for a new one."""


class Controller(QObject):
    loaded = Signal()
    """Another campaign has taken the place of the last."""
    changed = Signal(object)
    """Carries an `Update` for each entry that is committed, undone or redone."""
    refreshed = Signal()
    """Comes once after anything that panels show has changed, the selection included."""
    said = Signal(str)
    refused = Signal(str)
    typing = Signal(bool)
    """Tells whether a field holds words that the campaign doesn't have yet."""
    finish_typing = Signal()
    """Fields should commit what they hold: the campaign is about to be put away."""

    def __init__(
        self, dice: Dice | None = None, clock: Callable[[], datetime] = gate.local_time
    ) -> None:
        super().__init__()
        nothing = gate.new_campaign(Settings("No campaign"), clock())
        self.engine = Engine(nothing, dice, clock, table_dice=True)
        self.engine.on_update, self.engine.on_refresh = self._heard, self._catch_up
        self.is_open = False
        self.selected = GM
        self.fighters = FighterSelection()
        self.shown_id: int | None = None
        self.shown_roller = GM
        self._earlier_row: Row | None = None
        self._had_characters = False

    @property
    def campaign(self) -> Campaign:
        return self.engine.campaign

    @property
    def state(self) -> State:
        return self.engine.campaign.state

    @property
    def desk(self) -> DiceDesk:
        return self.engine.desk

    @property
    def dice(self) -> Dice:
        return self.engine.dice

    @property
    def clock(self) -> Callable[[], datetime]:
        return self.engine.clock

    @property
    def page_lines(self) -> PageLines:
        return PageLines(self.engine, self.selected)

    def load(self, campaign: Campaign) -> None:
        self.engine.load(campaign)
        self.is_open, self._had_characters = True, bool(campaign.state.characters)
        self._earlier_row = None
        self._show_latest_roll()
        likeliest = (self.state.turns.current, self.shown_roller, *self.state.party())
        self.selected = next((who for who in likeliest if who in self.state.characters), None) or GM
        self.loaded.emit()
        self.refresh()

    def do(self, action: Action) -> bool:
        """Carry out an action, or begin to wait for its faces. A refusal is shown, not raised."""
        return self.showing_refusal(lambda: self.attempt(action))

    def attempt(self, action: Action, faces: Dice | None = None) -> None:
        """Do an action, and raise its refusal for a dialog or field to show in its own place."""
        self.engine.submit(action, faces=faces)

    def run(self, command: Command) -> Reply:
        """Run a line that has been read. A refusal is raised."""
        if command.query in ("undo", "redo"):
            self.finish_typing.emit()
        return self.engine.run(command)

    def run_page_line(self, line: str, page: str, cause: Cause | None = None) -> Reply:
        """Run a line of the page with this title, and say its answer if it only asks."""
        command = self.page_lines.read(line, page)
        if cause and command.action:
            command = replace(command, action=replace(command.action, cause=cause))
        reply = self.run(command)
        if command.only_asks:
            self.said.emit("" if reply.opens or reply.finds else reply.text)
        return reply

    def showing_refusal(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except Refusal as refusal:
            self.refresh()
            self.refused.emit(str(refusal))
            return False
        return True

    def undo(self) -> None:
        self.showing_refusal(lambda: self.run(Command(query="undo")))

    def redo(self) -> None:
        self.showing_refusal(lambda: self.run(Command(query="redo")))

    def update_results(self) -> None:
        self.showing_refusal(self.engine.update_results)

    def select(self, who: str) -> None:
        """Select a character, and bring their waiting or recent roll back to the stage."""
        self.selected = who
        row = self._roll_to_bring_back(who)
        if not self.desk.resume(who) and row and self.clock() - row.entries[-1].time < _RECENT:
            self.show_row(row.id, who)
        else:
            self.refresh()

    def select_fighters(self, ids: list[str]) -> None:
        self.fighters.selected = ids
        if ids[0] in self.state.characters:
            self.selected = ids[0]
        self.refresh()

    def show_row(self, row_id: int, who: str | None = None) -> None:
        self.shown_id = row_id
        self._find_earlier_row()
        self.desk.attend_to(row_id)
        self.shown_roller = self.shown_roller if who is None else who
        self.refresh()

    def shown_row(self) -> Row | None:
        earlier = self._earlier_row
        if earlier and earlier.id == self.shown_id:
            return earlier
        return self.campaign.log.row(self.shown_id)

    def attachable(self, who: str) -> Row | None:
        """Return the row that a chip or a reroll of this character's would be spent on."""
        row = self.shown_row()
        if row is None or not self.campaign.log.is_open(row, who):
            row = self._roll_to_bring_back(who)
        return None if row is None or self.desk.covers(row.id) else row

    def refresh(self) -> None:
        self.engine.refresh()

    def _catch_up(self) -> None:
        """Let go of whatever no longer exists, and have the panels catch up."""
        if self.selected != GM and self.selected not in self.state.characters:
            self.selected = GM
        self.fighters.follow(self.state)
        row = self.shown_row()
        if row is None:
            self._show_latest_roll()
        elif row.rolls and not row.roll_of(self.shown_roller):
            failed = [roll for roll in row.rolls if not roll.success]
            self.shown_roller = (failed or row.rolls)[0].who
        self.refreshed.emit()

    def _heard(self, update: Update) -> None:
        entry = update.entry
        if not self._had_characters:
            self.selected = next(iter(self.state.party()), GM)
        self._had_characters = bool(self.state.characters)
        rolls = entry.all_rolls()
        is_news = _takes_the_stage(self.state, entry) or _ends(entry, self.shown_row())
        if is_news and self._is_for_the_gm(update):
            self.shown_id = entry.row_id
            # Of a group's rolls, `refresh` turns to the first that failed.
            is_group_answer = isinstance(entry, Rolled) and entry.group
            self.shown_roller = rolls[0].who if rolls and not is_group_answer else GM
        turn = self.state.turns.current if self.engine.acting == GM else None
        if turn in self.state.characters and any(c.path == "turns/current" for c in entry.changes):
            self.selected = turn
        if isinstance(entry, SessionBegan | SessionJoined):
            self.shown_id = None
        self._find_earlier_row()
        self.changed.emit(update)
        self.said.emit(update.sentence)

    def _is_for_the_gm(self, update: Update) -> bool:
        """A phone leaves the stage alone, unless its follow-up has made a later row wrong."""
        if not update.in_background:
            return True
        row = self.campaign.log.row(update.entry.row_id)
        if row is None or not isinstance(update.entry, FollowedUp):
            return False
        return bool(self.engine.outdated(row) or needless_condition(self.campaign, row))

    def _roll_to_bring_back(self, who: str) -> Row | None:
        """Return the character's open roll, unless it is from last week or before a fight."""
        log = self.campaign.log
        row = None if self.engine.evening_is_over() else log.open_roll(who)
        since = log.rows[log.position(row.id) :] if row else ()
        return None if any(isinstance(r.entry, FightBegan) and not r.struck for r in since) else row

    def _find_earlier_row(self) -> None:
        """Keep a shown row of another session, since finding it takes reading that session."""
        entries, wanted = self.campaign.entries, self.shown_id
        is_earlier = wanted is not None and bool(entries) and wanted < entries[0].id
        self._earlier_row = self.campaign.find_row(wanted) if wanted and is_earlier else None

    def _show_latest_roll(self) -> None:
        """Show tonight's latest result. Without one, the stage tells what happened last time."""
        rows = () if self.engine.evening_is_over() else self.campaign.log.rows[:-200:-1]
        row = next(
            (r for r in rows if _takes_the_stage(self.state, r.entry) and not r.struck), None
        )
        self.shown_id = row.id if row else None
        self.shown_roller = row.rolls[0].who if row and row.rolls else GM


def _ends(entry: Entry, shown: Row | None) -> bool:
    """Say whether the entry removes the very condition that the stage is announcing."""
    if not (isinstance(entry, Unmarked) and shown and isinstance(mark := shown.entry, Marked)):
        return False
    return entry.words == mark.condition.words and bool({*entry.bearers} & {*mark.bearers})


def _takes_the_stage(state: State, entry: Entry) -> bool:
    """Corrections, spending and notes leave the stage as it is."""
    if isinstance(entry, FightEnded):
        return entry.xp > 0 or bool(entry.uncounted)
    if isinstance(entry, BlowsMended) and entry.is_replay:
        return False
    # Otherwise the stage would go on saying that one who is back on their feet is dead or dying.
    if isinstance(entry, DeedDone):
        tallies = (f"/{tally.field.key}" for tally in rulebook(state).fights.tallies)
        fates = ("/conditions", *tallies)
        if any(change.path.endswith(fates) for change in entry.changes):
            return True
    if isinstance(entry, Unmarked):
        return is_called(entry.words, DEAD)
    has_dice = entry.thrown and entry.mendable and not isinstance(entry, FightEntry)
    is_result = isinstance(entry, TableRolled | Blows | BlowsMended | Soaked | FightBegan)
    return bool(entry.all_rolls() or has_dice or is_result or entry.passes_time)
