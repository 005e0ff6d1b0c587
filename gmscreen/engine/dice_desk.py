"""The rolls that wait for the table: one in hand, the others parked."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from random import Random
from typing import NamedTuple, Protocol

from gmscreen.campaign.entries import RulesChanged, SessionBegan
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice.sources import Answer, Dice, Die, FaceNeeded, PromptedDice
from gmscreen.engine.calls import Call, GroupCall, Mode, is_at_table
from gmscreen.engine.needs import Attempt, next_throw
from gmscreen.engine.typed_faces import Awaited, read_answers
from gmscreen.play import gate
from gmscreen.play.actions import Action, PartyRoll
from gmscreen.play.handlers.rolls import aimed_rolls, is_group
from gmscreen.refusal import Refusal


class Update(NamedTuple):
    """An entry that has just been committed, undone or redone, and the sentence that says so."""

    entry: Entry
    sentence: str
    undone: bool = False


class Keeper(Protocol):
    """What the desk needs of the engine."""

    campaign: Campaign
    dice: Dice
    clock: Callable[[], datetime]

    @property
    def state(self) -> State: ...

    def commit(self, action: Action, dice: Dice) -> Update: ...

    def refresh(self) -> None: ...


class DiceDesk:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self.mode: Mode = "own"
        self.calls: list[Call | GroupCall] = []
        self._in_hand: Call | GroupCall | None = None
        self._member = GM

    @property
    def in_hand(self) -> Call | GroupCall | None:
        """Return the call that the stage is asking about."""
        call = self._in_hand
        return call if call and call.waiting(self._keeper.campaign) else None

    @property
    def asked(self) -> str:
        """Return the roller whose face is asked for."""
        waiting = self.in_hand.waiting(self._keeper.campaign) if self.in_hand else [GM]
        return self._member if self._member in waiting else waiting[0]

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self._keeper.refresh()

    def at_table(self, action: Action, who: str) -> bool:
        return is_at_table(self._keeper.state, self.mode, action, who)

    def parked(self, who: str) -> list[Call | GroupCall]:
        campaign = self._keeper.campaign
        return [c for c in self.calls if c is not self._in_hand and who in c.waiting(campaign)]

    def unfinished_rows(self) -> set[int | None]:
        """Return the rows of the group rolls that still wait for someone."""
        campaign = self._keeper.campaign
        return {c.row_id for c in self.calls if isinstance(c, GroupCall) and c.waiting(campaign)}

    def covers(self, row_id: int) -> bool:
        """Say whether a prompt stands on the stage in place of this row."""
        call = self.in_hand
        return call is not None and not (isinstance(call, GroupCall) and call.row_id == row_id)

    def can_take_back(self) -> bool:
        call = self.in_hand
        return call is not None and not (isinstance(call, GroupCall) and call.row_id)

    def attempt(self, call: Call | GroupCall, who: str) -> Attempt:
        keeper = self._keeper
        action = call.action_for(keeper.campaign, [who])
        return partial(gate.decide, keeper.campaign, action, now=keeper.clock())

    def needed(self, who: str | None = None) -> FaceNeeded | None:
        """Return the die that the prompt is for, or that one of a group has to roll."""
        call = self.in_hand
        if not isinstance(call, GroupCall):
            return call.needed if call else None
        who = self.asked if who is None else who
        try:
            return self._next_die(call, who, call.answers[who].copy())
        except Refusal:
            return None

    def begin(self, action: Action) -> Update | None:
        """Carry out an action, or return None and keep it here until it has its faces."""
        if isinstance(action, PartyRoll):
            rolls = tuple(aimed_rolls(self._keeper.state, action))
            by_app = [roll.who for roll in rolls if not self.at_table(action, roll.who)]
            if is_group(self._keeper.state, action) and len(by_app) < len(rolls):
                # If one of them can't make the roll, nobody is asked.
                gate.decide(self._keeper.campaign, action, Dice(), self._keeper.clock())
                group = GroupCall(action, [roll.who for roll in rolls], None, bool(by_app))
                if by_app:
                    self._roll_members(group, by_app, by_app=True)
                self._take(group)
                return None
        answers: list[Answer] = []
        try:
            return self._commit(action, answers, partial(self.at_table, action))
        except FaceNeeded as needed:
            self._take(Call(action, needed, answers))
            return None

    def type_faces(self, text: str) -> None:
        """Take typed faces or a total.

        If any of it is refused, none is taken, and the prompt stays.
        """
        call = self.in_hand
        if call is None:
            raise Refusal("No die is waiting for a face.")
        rollers = sorted(call.waiting(self._keeper.campaign), key=lambda who: who != self.asked)
        awaited = self._awaited(call, rollers, call.answers_of(self.asked).copy())
        for answer in read_answers(text, awaited):
            self._give(answer, self.asked)
        self._keeper.refresh()

    def answer(self, answer: Answer | None, who: str | None = None) -> None:
        """Take a face, a total, Made it or Failed.

        None hands the roller's other dice to the app.
        """
        self._give(answer, self.asked if who is None else who)
        self._keeper.refresh()

    def _give(self, answer: Answer | None, who: str) -> None:
        call = self.in_hand
        if call is None:
            return
        answers = call.answers_of(who)
        if isinstance(answer, bool) and isinstance(call, GroupCall):
            answers.clear()
        if answer is not None:
            answers.append(answer)
        try:
            if isinstance(call, GroupCall):
                self._roll_members(call, [who], by_app=answer is None)
            else:
                call.by_app.update([who] if answer is None else [])
                self._go_on(call)
        except FaceNeeded:
            self._member = who
        except Refusal:
            self._drop(call)
            raise

    def hand_all_to_app(self) -> None:
        call = self.in_hand
        if isinstance(call, GroupCall):
            for who in call.waiting(self._keeper.campaign):
                self._give(None, who)
            self._keeper.refresh()
        elif call:
            call.by_app.update(self._everyone())
            self.answer(None)

    def take_back_face(self) -> None:
        """Ask again for the last face that was given, in a roll that still waits."""
        call = self.in_hand
        if call is None:
            return
        answers = call.answers_of(self.asked)
        given = [i for i, a in enumerate(answers) if not isinstance(a, Die) or a.source == "table"]
        if given:
            del answers[given[-1] :]
            if isinstance(call, Call):
                call.by_app.clear()
                self._go_on(call)
            self._keeper.refresh()

    def turn_to(self, who: str) -> None:
        self._member = who
        self._keeper.refresh()

    def leave_out(self, who: str) -> None:
        if isinstance(self._in_hand, GroupCall):
            self._in_hand.members.remove(who)
            self._keeper.refresh()

    def set_modifier(self, who: str, modifier: int) -> None:
        if isinstance(self._in_hand, GroupCall):
            self._in_hand.modifiers[who] = modifier
            self._keeper.refresh()

    def cancel(self) -> None:
        if self._in_hand:
            self._drop(self._in_hand)
            self._keeper.refresh()

    def resume(self, who: str, call: Call | GroupCall | None = None) -> bool:
        """Take up a roll that waits for this character, if there is one."""
        campaign = self._keeper.campaign
        theirs = [c for c in self.calls if who in c.waiting(campaign) and call in (None, c)]
        if theirs:
            self._in_hand = self._in_hand if self._in_hand in theirs else theirs[-1]
            self._member = who
        return bool(theirs)

    def attend_to(self, row_id: int) -> None:
        """Take up this row's own call, if it has one, and park the others."""
        groups = (c for c in self.calls if isinstance(c, GroupCall) and c.row_id == row_id)
        self._in_hand = next(groups, None)

    def heard(self, entry: Entry, undone: bool) -> None:
        if isinstance(entry, RulesChanged | SessionBegan):
            self.clear()
        for call in self.calls[:]:
            if isinstance(call, GroupCall) and undone and call.row_id == entry.id:
                call.row_id = None
                if call.began_with_app_rolls:
                    self._drop(call)
                return
        if entry.all_rolls():
            self.attend_to(entry.about or entry.id)

    def tidy(self) -> None:
        for call in self.calls[:]:
            if isinstance(call, Call) and call.needed.who not in self._everyone():
                self._drop(call)

    def clear(self) -> None:
        self.calls, self._in_hand = [], None

    def _everyone(self) -> tuple[str, ...]:
        return (GM, *self._keeper.state.characters, *self._keeper.state.foes)

    def _asks(self, call: Call | GroupCall, who: str) -> bool:
        if isinstance(call, GroupCall):
            return True
        return who not in call.by_app and self.at_table(call.action, who)

    def _next_die(
        self, call: Call | GroupCall, who: str, answers: list[Answer]
    ) -> FaceNeeded | None:
        """Return the next die by a trial, which adds made-up faces to `answers` for the app's
        rollers.
        """
        try:
            dice = PromptedDice(answers, partial(self._asks, call), Dice(Random(0)))
            self.attempt(call, who)(dice)
        except FaceNeeded as needed:
            return needed
        return None

    def _awaited(
        self, call: Call | GroupCall, rollers: list[str], answers: list[Answer]
    ) -> Awaited | None:
        """Return the die after the first roller's `answers`. It may be the next roller's."""
        if needed := self._next_die(call, rollers[0], answers):
            return Awaited(
                needed,
                lambda answer: self._awaited(call, rollers, [*answers, answer]),
                partial(next_throw, self.attempt(call, rollers[0]), answers, self._keeper.state),
            )
        rest = rollers[1:]
        return self._awaited(call, rest, call.answers_of(rest[0]).copy()) if rest else None

    def _take(self, call: Call | GroupCall) -> None:
        campaign = self._keeper.campaign
        self.calls = [*(c for c in self.calls if c.waiting(campaign) and c is not call), call]
        self._in_hand = call

    def _drop(self, call: Call | GroupCall) -> None:
        self.calls = [other for other in self.calls if other is not call]
        if self._in_hand is call:
            self._in_hand = None

    def _roll_members(self, group: GroupCall, rollers: list[str], by_app: bool) -> None:
        action = group.action_for(self._keeper.campaign, rollers)
        answers = group.answers[rollers[0]]
        entry = self._commit(action, answers, lambda _: not by_app).entry
        answers.clear()
        group.row_id = entry.about or entry.id
        self._take(group)

    def _go_on(self, call: Call) -> None:
        try:
            self._commit(call.action, call.answers, partial(self._asks, call))
        except FaceNeeded as needed:
            call.needed = needed
        else:
            self._drop(call)

    def _commit(self, action: Action, answers: list[Answer], asks: Callable[[str], bool]) -> Update:
        return self._keeper.commit(action, PromptedDice(answers, asks, self._keeper.dice))
