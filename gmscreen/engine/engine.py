"""This module implements the running game: every action and every line goes through here, whoever
it comes from.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from textwrap import shorten
from typing import TypeVar

from msgspec.structs import replace

from gmscreen import commands
from gmscreen.campaign.entries import Fixed, FollowedUp, SessionBegan, SessionJoined, Struck
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Settings, State, Timer
from gmscreen.commands import Command, Reply
from gmscreen.commands.fights.replies import with_reminders
from gmscreen.dice.sources import Answer, Dice
from gmscreen.engine.calls import Call, GroupCall
from gmscreen.engine.dice_desk import DiceDesk, Update
from gmscreen.play import gate, replay
from gmscreen.play.actions import Action, FollowUp, LogHandout, MakeRoll, NewSession, PartyRoll
from gmscreen.play.fights.actions import JoinFight, SoakBlow
from gmscreen.play.luck.history import LuckHistory
from gmscreen.play.outdated import (
    next_update,
    outdated_blows,
    quiet_updates,
    turned_rolls,
    wrongly_hurt,
)
from gmscreen.play.real_time import evening_is_over, with_timers_now
from gmscreen.players.scene import Handout
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NOTE
from gmscreen.wording import entry_sentence, undo_name

_Action = TypeVar("_Action", bound=Action | None)


class Engine:
    """The engine holds one campaign in play, with all that belongs to the evening and isn't saved.

    With `table_dice`, a roll may wait at the desk for faces from the table. Without it, the app
    throws every die that a line doesn't give.
    """

    def __init__(
        self,
        campaign: Campaign,
        dice: Dice | None = None,
        clock: Callable[[], datetime] = gate.local_time,
        table_dice: bool = False,
    ) -> None:
        self.dice, self.clock, self._table_dice = dice or Dice(), clock, table_dice
        self.on_update: Callable[[Update], object] = lambda update: None
        self.on_refresh: Callable[[], object] = lambda: None
        """This is called once after anything has changed, waiting rolls and switches included."""
        self.desk = DiceDesk(self)
        self.secret = False
        self.acting = GM
        """While a player's action is carried out and announced, this is their character."""
        self._in_background = False
        self.load(campaign)

    @classmethod
    def for_new_campaign(
        cls, settings: Settings, dice: Dice, clock: Callable[[], datetime]
    ) -> "Engine":
        return cls(gate.new_campaign(settings, clock()), dice, clock)

    def load(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.luck = LuckHistory(campaign)
        self.desk.clear()
        self.kept: RollRequest | None = None
        """These options hold for all of their rule's rolls, as a gale does for every archer."""
        self.automatic_session: int | None = None
        """This entry began a session by itself. It is kept while the offer to join it stands."""
        self.handout: Handout | None = None
        self._undone_handout: Handout | None = None
        self._handout_shown_at: object = None
        self._outdated: frozenset[tuple[int, str]] | None = None

    @property
    def state(self) -> State:
        return self.campaign.state

    def timers(self) -> tuple[Timer, ...]:
        """Return the timers as they stand at this moment, since some may run in real time."""
        return with_timers_now(self.state, self.campaign, self.clock()).timers

    def refresh(self) -> None:
        self.desk.tidy()
        self.on_refresh()

    # Actions.

    def submit(self, action: Action, by: str = GM, faces: Dice | None = None) -> Update | None:
        """Carry out an action, or return None if it now waits for the table's dice.

        `by` is the GM, or the character at whose seat a player asks for it.
        """
        is_own_soak = isinstance(action, SoakBlow) and action.who == by
        is_own_follow_up = isinstance(action, FollowUp) and action.is_all_up_to(by)
        if by != GM and not (is_own_follow_up or is_own_soak):
            raise Refusal("A player may only spend on their own roll, or soak their own wound.")
        action = self.as_secret_says(action)
        with self._acting_as(by):
            if faces or not self._table_dice:
                return self.commit(action, faces or self.dice, {by} - {GM})
            return self.desk.begin(action)

    def submit_as_one(self, actions: Iterable[Action]) -> None:
        """Carry out actions that need no dice, as one step for Undo. A refusal stops the rest.

        They say themselves whether they are secret, so the switch doesn't count.
        """
        first = self.campaign.next_entry_id()
        try:
            for action in actions:
                own, before, after = replay.decide(self.campaign, action, self.dice, self.clock())
                for entry in (*before, own, *after):
                    self._log(replace(entry, with_previous=entry.id > first))
            if self.campaign.next_entry_id() > first:
                self._update_quietly("")
        finally:
            self.refresh()

    def answer(self, call: Call | GroupCall, answer: Answer | None, by: str) -> None:
        """Take a player's face or total for their own roll. None has the app roll for them."""
        with self._acting_as(by, is_awaited=call is self.desk.in_hand):
            self.desk.answer_by_phone(call, answer, by)

    def bump(self, call: Call | GroupCall, word: str, by: str) -> None:
        """Enlarge the die of a player's waiting roll with this token, or with none put it back."""
        with self._acting_as(by, is_awaited=call is self.desk.in_hand):
            self.desk.bump_by_phone(call, word, by)

    def withdraw(self, call: Call | GroupCall, by: str) -> None:
        """Drop a player's follow-up that still waits for its dice, and so has cost nothing."""
        with self._acting_as(by):
            self.desk.drop(call)

    @contextmanager
    def _acting_as(self, who: str, is_awaited: bool = False) -> Iterator[None]:
        before = self.acting, self._in_background
        self.acting, self._in_background = who, who != GM and not is_awaited
        try:
            yield
            self.refresh()
        finally:
            self.acting, self._in_background = before

    def commit(
        self, action: Action, dice: Dice, by_phone: set[str], waiting: Sequence[str] = ()
    ) -> Update:
        """Log an action that has all its dice, in a new session if it begins a new evening."""
        now, action = self.clock(), self.as_secret_says(action)
        if gate.starts_new_evening(self.campaign, action, now):
            # Tried on a copy: a refusal must start no session, and the session may refill counters.
            trial = self.campaign.copy()
            session = gate.perform(trial, NewSession(), self.dice, now)
            decision = replay.decide(trial, action, dice, now)
            self._log(session)
            self.automatic_session = session.id
        else:
            decision = replay.decide(self.campaign, action, dice, now)
        entry = replace(decision.entry, by_phone=tuple(sorted(by_phone)))
        if entry.about is not None and not isinstance(action, PartyRoll):
            waiting = self.desk.unfinished_rows().get(entry.about, ())
        return self._log_all(decision._replace(entry=entry), waiting)

    def try_out(self, action: Action, dice: Dice | None = None) -> Entry:
        """Return the entry that an action would make, and change nothing."""
        return replay.decide(self.campaign, action, dice or self.dice, self.clock()).entry

    def evening_is_over(self) -> bool:
        return evening_is_over(self.campaign, self.clock())

    def _log_all(self, decision: replay.Decision, waiting: Sequence[str] = ()) -> Update:
        """Log the entries, and tell of the action's own."""
        for entry in decision.before:
            self._log(entry)
        update = self._log(decision.entry, waiting)
        for entry in decision.after:
            self._log(entry, sentence=update.sentence)
        if isinstance(update.entry, Fixed | Struck):
            self._update_quietly(update.sentence)
        return update

    def _update_quietly(self, sentence: str) -> None:
        """Carry a correction into later rolls, so that their targets and offers are right."""
        for fix in quiet_updates(self.campaign):
            with suppress(Refusal):  # Its game may have been rewritten since.
                own, before, after = replay.decide(self.campaign, fix, self.dice, self.clock())
                for entry in (*before, own, *after):
                    self._log(replace(entry, with_previous=True), sentence=sentence)

    def _log(self, entry: Entry, waiting: Sequence[str] = (), sentence: str = "") -> Update:
        sentence = sentence or entry_sentence(self.campaign, entry, waiting)
        update = Update(entry, sentence, in_background=self._in_background)
        if not gate.changes_nothing(entry):
            self.campaign.commit(entry)
            self._undone_handout = None
            self._announce(update)
        return update

    def _announce(self, update: Update) -> None:
        if isinstance(update.entry, SessionBegan | SessionJoined):
            self.automatic_session = None
        if isinstance(update.entry, Fixed | FollowedUp | Struck | SessionBegan | SessionJoined):
            self._outdated = None
        self.luck.heard(update.entry)
        self.desk.heard(update.entry, update.undone)
        self.on_update(update)

    # Lines.

    def read(self, line: str) -> Command:
        command = commands.parse(self.campaign, line, self.clock())
        return replace(command, action=self.as_kept(command.action))

    def preview(self, command: Command) -> str:
        """Say what running a command would do, or refuse it as running it would."""
        if command.query in ("undo", "redo"):
            if step := self.undo_text() if command.query == "undo" else self.redo_text():
                return f"{command.query.title()} {step}"
            raise Refusal(f"There is nothing to {command.query}.")
        action = command.action and self.as_secret_says(command.action)
        return commands.preview(self.campaign, replace(command, action=action), self.clock())

    def run(self, command: Command) -> Reply:
        """Do or answer a command. The reply is empty if its roll now waits for dice."""
        if command.query in ("undo", "redo"):
            return Reply(self.undo() if command.query == "undo" else self.redo())
        if command.query or command.action is None:
            return commands.answer(self.campaign, command)
        earlier = self.automatic_session
        update = self.submit(command.action, faces=command.typed_dice())
        if update is None:
            return Reply("")
        began = self.automatic_session not in (None, earlier)
        opening = [f"Session {self.campaign.session_number} begins."] if began else []
        text = " ".join((*opening, update.sentence, *command.cautions))
        reply = Reply(text, commands.result_keys(self.campaign, update.entry))
        return with_reminders(self.campaign, update.entry, reply)

    def run_line(self, line: str) -> Reply:
        return self.run(self.read(line))

    # Undo and redo, which also cover a call for a roll and showing a handout.

    def undo_text(self) -> str | None:
        if self.handout and self._handout_shown_at == self._moment():
            return "showing the handout"
        if self.desk.can_take_back():
            return "the call for a roll"
        own = (entry for entry in reversed(self.campaign.entries) if not _is_carried_on(entry))
        return next((undo_name(self.state, entry) for entry in own), None)

    def redo_text(self) -> str | None:
        if self._undone_handout and self._handout_shown_at == self._moment():
            return "showing the handout"
        undone = self.campaign.undone
        return undo_name(self.state, undone[-1]) if undone else None

    def undo(self) -> str:
        """Take back the latest step, and return the sentence that says which it was."""
        sentence = f"Undid {self.undo_text()}."
        if self.handout and self._handout_shown_at == self._moment():
            self.handout, self._undone_handout = None, self.handout
            if self._undone_handout and self._undone_handout.text:
                self._announce(Update(gate.undo(self.campaign), sentence, undone=True))
                self._handout_shown_at = self._moment()
        elif self.desk.can_take_back():
            self.desk.cancel()
        else:
            goes_on = True
            while goes_on:
                entry = gate.undo(self.campaign)
                self._announce(Update(entry, sentence, undone=True))
                goes_on = entry.with_previous
        self.refresh()
        return sentence

    def redo(self) -> str:
        if self._undone_handout and self._handout_shown_at == self._moment():
            sentence = f"Redid {self.redo_text()}."
            self.handout, self._undone_handout = self._undone_handout, None
            if self.handout.text:
                self._announce(Update(gate.redo(self.campaign), sentence))
                self._handout_shown_at = self._moment()
        else:
            entry = gate.redo(self.campaign)
            sentence = f"Redid {undo_name(self.state, entry)}."
            self._announce(Update(entry, sentence))
            while self.campaign.undone and self.campaign.undone[-1].with_previous:
                self._announce(Update(gate.redo(self.campaign), sentence))
        self.refresh()
        return sentence

    def _moment(self) -> object:
        """Return a value that differs once anything else can be undone first."""
        return self.campaign.last_entry(), self.desk.can_take_back() and self.desk.in_hand

    # Switches.

    def show_handout(self, handout: Handout | None) -> None:
        """Put a handout up, or with None take it down. Its words are kept in the log."""
        if handout and handout.text:
            words = "".join(c if c.isprintable() else " " for c in handout.text)
            self._log(self.try_out(LogHandout(note=shorten(words, MAX_NOTE, placeholder="…"))))
        self.handout, self._undone_handout, self._handout_shown_at = handout, None, self._moment()
        self.refresh()

    def set_secret(self, secret: bool) -> None:
        self.secret = secret
        self.refresh()

    def as_secret_says(self, action: Action) -> Action:
        """Apply the Secret switch, which counts when a roll is called and when its faces come."""
        if not self.secret or (isinstance(action, PartyRoll) and action.about is not None):
            return action
        if action.can_be_secret:
            return replace(action, secret=True)
        if isinstance(action, JoinFight):
            action = action.with_foes_hidden()
        # The action itself can't be hidden, as a fix of an open roll can't, but its words can.
        return replace(action, note="", aside=action.note) if action.note else action

    def keep(self, options: RollRequest | None) -> None:
        if options != self.kept:
            self.kept = options
            self.refresh()

    def with_kept(self, request: RollRequest) -> RollRequest:
        """Add the kept options to a request. An option that the request names itself stands."""
        if self.kept is None or self.kept.rule != request.rule:
            return request
        return request.having(**dict(self.kept.options) | dict(request.options))

    def as_kept(self, action: _Action) -> _Action:
        if isinstance(action, MakeRoll | PartyRoll):
            return replace(action, request=self.with_kept(action.request))
        return action

    # Rows that mending an earlier row has put out of date.

    def outdated(self, row: Row) -> list[str]:
        """Return those for whom a correction has changed this row, or the damage after it."""
        if not row.rolls:
            return list(outdated_blows(self.campaign, row))
        if self._outdated is None:
            self._outdated = frozenset(turned_rolls(self.campaign))
        hurt = wrongly_hurt(self.campaign, row)
        return [r.who for r in row.rolls if (row.id, r.who) in self._outdated or r.who in hurt]

    def update_results(self) -> None:
        """Judge every outdated roll and wound again, with the same dice, as one step for Undo."""
        self.submit_as_one(iter(lambda: next_update(self.campaign), None))


def _is_carried_on(entry: Entry) -> bool:
    return isinstance(entry, Fixed) and entry.reread and entry.with_previous


def run_line(campaign: Campaign, line: str, dice: Dice, now: datetime) -> Reply:
    """Run one line at a given time, for scripts that keep no engine of their own."""
    return Engine(campaign, dice, lambda: now).run_line(line)
