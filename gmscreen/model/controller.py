"""The one object that panels talk to. It passes actions through the gate and says what changed."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gmscreen.campaign.entries import (
    Fixed,
    Rolled,
    SessionBegan,
    SessionJoined,
    Struck,
    TableRolled,
)
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import Blows, BlowsMended, FightBegan, FightEntry, Soaked
from gmscreen.campaign.fights.rows import fight_in_hand
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Settings, State
from gmscreen.dice.sources import Dice
from gmscreen.model.dice_desk import DiceDesk
from gmscreen.play import gate
from gmscreen.play.actions import Action, Fix, MakeRoll, NewSession, PartyRoll
from gmscreen.play.fights.actions import JoinFight
from gmscreen.play.outdated import outdated_blows, outdated_rolls
from gmscreen.refusal import Refusal
from gmscreen.wording import entry_sentence, undo_name

_Action = TypeVar("_Action", bound=Action | None)


class Update(NamedTuple):
    entry: Entry
    undone: bool = False


class Handout(NamedTuple):
    """What the GM has chosen to show of the binder. Nothing else of it reaches the players."""

    title: str = ""
    text: str = ""
    picture: bytes = b""


class Controller(QObject):
    loaded = Signal()
    """Another campaign has taken the place of the last."""
    changed = Signal(object)
    """With an `Update`, for each entry that is committed, undone or redone."""
    refreshed = Signal()
    """Once after anything that panels show has changed, selection and waiting rolls included."""
    said = Signal(str)
    refused = Signal(str)
    typing = Signal(bool)
    """Whether a field holds words that the campaign doesn't have yet."""
    finish_typing = Signal()
    """Fields should commit what they hold: the campaign is about to be put away."""

    def __init__(
        self, dice: Dice | None = None, clock: Callable[[], datetime] = gate.local_time
    ) -> None:
        super().__init__()
        self.dice, self.clock = dice or Dice(), clock
        self.campaign = gate.new_campaign(Settings("No campaign"), clock())
        self.is_open = False
        self.desk = DiceDesk(self)
        self.secret = False
        self.kept: RollRequest | None = None
        """Options that hold for all of its rule's rolls, as a gale does for every archer."""
        self.handout: Handout | None = None
        self.selected = GM
        self.shown_id: int | None = None
        self.shown_roller = GM
        self.automatic_session: int | None = None
        """The entry of a session that began by itself, while the offer to join it stands."""
        self._earlier_row: Row | None = None
        self._outdated: frozenset[tuple[int, str]] | None = None

    @property
    def state(self) -> State:
        return self.campaign.state

    def load(self, campaign: Campaign) -> None:
        self.campaign, self.is_open = campaign, True
        self.desk.clear()
        self.handout = self.kept = None
        self.automatic_session = self._earlier_row = self._outdated = None
        self._show_latest_roll()
        rolled_last = self.shown_roller if self.shown_roller in self.state.characters else GM
        self.selected = rolled_last or next(iter(self.state.party()), GM)
        self.loaded.emit()
        self.refresh()

    def do(self, action: Action) -> bool:
        """Carry out an action, or begin to wait for its faces. A refusal is shown, not raised."""
        return self.showing_refusal(lambda: self.attempt(action))

    def attempt(self, action: Action, dice: Callable[[], Dice] | None = None) -> None:
        """As `do`, but a refusal is raised, for a dialog or field to show in its own place."""
        action = self.as_secret_says(action)
        if dice:
            self.commit(action, dice)
        else:
            self.desk.begin(action)
        self.refresh()

    def as_secret_says(self, action: Action) -> Action:
        """Secret counts if it is on when a roll is called for, or when its faces come in."""
        joins_a_row = isinstance(action, PartyRoll) and action.about is not None
        if self.secret and action.can_be_secret and not joins_a_row:
            return replace(action, secret=True)
        if self.secret and isinstance(action, JoinFight):
            action = action.with_foes_hidden()
        if self.secret and action.note and not joins_a_row:
            # It can't be hidden, as a fix of an open roll can't; its words can.
            return replace(action, note="", aside=action.note)
        return action

    def with_kept(self, request: RollRequest) -> RollRequest:
        """An option that it names itself stands."""
        if self.kept is None or self.kept.rule != request.rule:
            return request
        return request.having(**dict(self.kept.options) | dict(request.options))

    def as_kept(self, action: _Action) -> _Action:
        if isinstance(action, MakeRoll | PartyRoll):
            return replace(action, request=self.with_kept(action.request))
        return action

    def showing_refusal(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except Refusal as refusal:
            self.refresh()
            self.refused.emit(str(refusal))
            return False
        return True

    def commit(self, action: Action, dice: Callable[[], Dice]) -> Entry:
        """`dice` gives the same faces each time that it is called."""
        now, action = self.clock(), self.as_secret_says(action)
        if gate.starts_new_evening(self.campaign, action, now):
            # Tried on a copy: a refusal must start no session, and the session may refill counters.
            trial = Campaign(self.campaign.snapshot())
            session = gate.perform(trial, NewSession(), self.dice, now)
            entry = gate.decide(trial, action, dice(), now)
            self._commit(session)
            self.automatic_session = session.id
        else:
            entry = gate.decide(self.campaign, action, dice(), now)
        if not gate.changes_nothing(entry):
            self._commit(entry)
        return entry

    def undo_text(self) -> str | None:
        if self.desk.can_take_back():
            return "the call for a roll"
        entries = self.campaign.entries
        return undo_name(self.state, entries[-1]) if entries else None

    def redo_text(self) -> str | None:
        undone = self.campaign.undone
        return undo_name(self.state, undone[-1]) if undone else None

    def undo(self) -> None:
        self.finish_typing.emit()
        if self.desk.can_take_back():
            self.desk.cancel()
        else:
            self.showing_refusal(lambda: self._moved(gate.undo(self.campaign), undone=True))

    def redo(self) -> None:
        self.finish_typing.emit()
        self.showing_refusal(lambda: self._moved(gate.redo(self.campaign), undone=False))

    def select(self, who: str) -> None:
        """Also brings their waiting or open roll back to the centre."""
        self.selected = who
        row = self._roll_to_bring_back(who)
        if not self.desk.resume(who) and row:
            self.show_row(row.id, who)
        else:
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

    def evening_is_over(self) -> bool:
        return gate.evening_is_over(self.campaign, self.clock())

    def outdated(self, row: Row) -> list[str]:
        """Whose rolls or wounds in it were judged by what mending an earlier row has changed."""
        if not row.rolls:
            return list(outdated_blows(self.campaign.log, row))
        if self._outdated is None:
            self._outdated = frozenset(outdated_rolls(self.campaign))
        return [roll.who for roll in row.rolls if (row.id, roll.who) in self._outdated]

    def judge_again(self, row: Row) -> None:
        blows = outdated_blows(self.campaign.log, row)
        for who in self.outdated(row):
            self.do(blows.get(who) or Fix(who, row.id, again=True))

    def attachable(self, who: str) -> Row | None:
        """The row in the centre, if it holds an open roll of this character's."""
        row = self.shown_row()
        in_view = row is not None and not self.desk.covers(row.id)
        return row if row and in_view and self.campaign.log.is_open(row, who) else None

    def show_handout(self, handout: Handout | None) -> None:
        self.handout = handout
        self.refresh()

    def set_secret(self, secret: bool) -> None:
        self.secret = secret
        self.refresh()

    def keep(self, options: RollRequest | None) -> None:
        if options != self.kept:
            self.kept = options
            self.refresh()

    def refresh(self) -> None:
        """Let go of whatever no longer exists, and have the panels catch up."""
        if self.selected != GM and self.selected not in self.state.characters:
            self.selected = GM
        row = self.shown_row()
        if row is None:
            self._show_latest_roll()
        elif row.rolls and not row.roll_of(self.shown_roller):
            failed = [roll for roll in row.rolls if not roll.success]
            self.shown_roller = (failed or row.rolls)[0].who
        self.desk.tidy()
        self.refreshed.emit()

    def _commit(self, entry: Entry) -> None:
        sentence = entry_sentence(self.campaign, entry)
        nobody_before = not self.state.characters
        self.campaign.commit(entry)
        if nobody_before:
            self.selected = next(iter(self.state.party()), GM)
        self._heard(Update(entry), sentence)

    def _moved(self, entry: Entry, undone: bool) -> None:
        done = "Undid" if undone else "Redid"
        self._heard(Update(entry, undone), f"{done} {undo_name(self.state, entry)}.")
        self.refresh()

    def _heard(self, update: Update, sentence: str) -> None:
        entry = update.entry
        rolls = entry.all_rolls()
        # Corrections, spending and notes leave the roll in the centre where it is.
        has_dice = entry.thrown and entry.mendable and not isinstance(entry, FightEntry)
        is_news = entry.passes_time or isinstance(entry, FightBegan)
        if rolls or has_dice or is_news or _is_result(entry):
            self.shown_id = entry.about or entry.id
            # Of a group's rolls, `refresh` turns to the first that failed.
            is_group_answer = isinstance(entry, Rolled) and entry.group
            self.shown_roller = rolls[0].who if rolls and not is_group_answer else GM
        turn = self.state.turns.current
        if turn in self.state.characters and any(c.path == "turns/current" for c in entry.changes):
            self.selected = turn
        if isinstance(entry, SessionBegan | SessionJoined):
            self.automatic_session = self.shown_id = None
        if isinstance(entry, Fixed | Struck | SessionBegan | SessionJoined):
            self._outdated = None
        self._find_earlier_row()
        self.desk.heard(entry, update.undone)
        self.changed.emit(update)
        self.said.emit(sentence)

    def _roll_to_bring_back(self, who: str) -> Row | None:
        """Not one from last week, or from before the fight."""
        row = None if self.evening_is_over() else self.campaign.log.open_roll(who)
        fight = fight_in_hand(self.campaign.log) if row and self.state.turns.order else None
        return None if row and fight and fight.id > row.id else row

    def _find_earlier_row(self) -> None:
        """A row of another session is kept, as finding it takes reading that session."""
        entries, wanted = self.campaign.entries, self.shown_id
        is_earlier = wanted is not None and bool(entries) and wanted < entries[0].id
        self._earlier_row = self.campaign.find_row(wanted) if wanted and is_earlier else None

    def _show_latest_roll(self) -> None:
        """Last week's isn't shown: the stage then tells what happened last time."""
        rows = () if self.evening_is_over() else self.campaign.log.rows[:-200:-1]
        row = next((r for r in rows if (r.rolls or _is_result(r.entry)) and not r.struck), None)
        self.shown_id = row.id if row else None
        self.shown_roller = row.rolls[0].who if row and row.rolls else GM


def _is_result(entry: Entry) -> bool:
    return isinstance(entry, TableRolled | Blows | BlowsMended | Soaked)
