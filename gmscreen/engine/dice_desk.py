"""This module keeps the rolls that wait for the table: one in hand, the others parked."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from random import Random
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from gmscreen.campaign.entries import RulesChanged, SessionBegan
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import TurnPassed, Wounded
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice.sources import Answer, Dice, Die, FaceNeeded, PromptedDice
from gmscreen.engine.calls import Call, GroupCall, Mode, is_at_table, is_dealing
from gmscreen.engine.needs import Attempt, next_throw
from gmscreen.engine.typed_faces import Awaited, read_answers
from gmscreen.play import gate, replay
from gmscreen.play.actions import Action, Fix, MakeRoll, PartyRoll
from gmscreen.play.fights.actions import Damage, RollInitiative
from gmscreen.play.fights.own_attacks import damage_roller, still_hits
from gmscreen.play.fights.waking import is_timing_nobody
from gmscreen.play.handlers.rolls import aimed_rolls, is_group
from gmscreen.refusal import Refusal
from gmscreen.rules.roll_conditions import conditions_in


class Update(NamedTuple):
    """An update tells of an entry that has just been committed, undone or redone."""

    entry: Entry
    sentence: str
    undone: bool = False
    in_background: bool = False
    """A player did it from their phone, and it isn't the answer that the GM was waiting for."""


class Keeper(Protocol):
    """The desk needs only this much of the engine."""

    campaign: Campaign
    dice: Dice
    clock: Callable[[], datetime]
    acting: str

    @property
    def state(self) -> State: ...

    def commit(
        self, action: Action, dice: Dice, by_phone: set[str], waiting: Sequence[str] = ()
    ) -> Update: ...

    def refresh(self) -> None: ...


def _hit_of(action: Action) -> int | None:
    """Return the row of the character's attack whose damage this is."""
    return action.hit if isinstance(action, Damage) else None


def _is_called_again(call: Call | GroupCall, action: Action) -> bool:
    """Say whether a roll repeats one that has no face yet, perhaps with a bump or a bonus."""
    old = call.action
    if hit := _hit_of(action):
        return hit == _hit_of(old)
    if not (isinstance(old, MakeRoll) and isinstance(action, MakeRoll)) or call.answers:
        return False
    before, now = (replace(a.request, modifier=0).having(bump="", edge="") for a in (old, action))
    return before == now and old.who == action.who != GM


class DiceDesk:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self.mode: Mode = "own"
        self.asks_for_totals = True
        """With this, a player who rolls over a target is asked for the total, not the dice."""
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

    def ask_for_totals(self, totals: bool) -> None:
        self.asks_for_totals = totals
        self._keeper.refresh()

    def corrected_roll(self) -> Roll | None:
        """Return the roll that the call in hand corrects, if it is a correction."""
        call, log = self.in_hand, self._keeper.campaign.log
        if call is None or not isinstance(fix := call.action, Fix):
            return None
        row = log.row(fix.about) or log.latest_roll(fix.who)
        return row.roll_of(fix.who) if row else None

    def is_correcting_faces(self) -> bool:
        """Say whether the call in hand replaces dice, which are then asked for and not a total."""
        old = self.corrected_roll()
        return old is not None and bool(old.dice)

    def at_table(self, action: Action, who: str) -> bool:
        return is_at_table(self._keeper.campaign, self.mode, action, who)

    def parked(self, who: str) -> list[Call | GroupCall]:
        campaign = self._keeper.campaign
        return [c for c in self.calls if c is not self._in_hand and who in c.waiting(campaign)]

    def unfinished_rows(self) -> dict[int | None, list[str]]:
        """Return those for whom each group's row still waits."""
        groups = (call for call in self.calls if isinstance(call, GroupCall))
        return {c.row_id: due for c in groups if (due := c.waiting(self._keeper.campaign))}

    def covers(self, row_id: int) -> bool:
        """Say whether a prompt stands on the stage in place of this row."""
        call = self.in_hand
        return call is not None and not (isinstance(call, GroupCall) and call.row_id == row_id)

    def can_take_back(self) -> bool:
        """Say whether the latest step was to call for the roll in hand."""
        call = self.in_hand
        if call is None or (isinstance(call, GroupCall) and call.row_id):
            return False
        return len(self._keeper.campaign.entries) <= call.entries_before

    def attempt(self, call: Call | GroupCall, who: str) -> Attempt:
        keeper = self._keeper
        action = call.action_for(keeper.campaign, [who])
        return lambda dice: replay.decide(keeper.campaign, action, dice, keeper.clock()).entry

    def needed(self, who: str | None = None) -> FaceNeeded | None:
        """Return the die that the prompt is for, or that one of a group has to roll."""
        call = self.in_hand
        if not isinstance(call, GroupCall):
            return call.needed if call else None
        return self.needed_from(call, self.asked if who is None else who)

    def needed_from(self, call: Call | GroupCall, who: str) -> FaceNeeded | None:
        """Return the die that this roller can give for a call now, be it in hand or parked."""
        try:
            return self._die_after(call, who, ())
        except Refusal:
            return None

    def begin(self, action: Action) -> Update | None:
        """Carry out an action, or return None and keep it here until it has its faces."""
        if isinstance(action, PartyRoll):
            rolls = tuple(aimed_rolls(self._keeper.state, action))
            by_app = [
                roll.who
                for roll in rolls
                if not (self.at_table(action, roll.who) and conditions_in(roll).has_dice)
            ]
            if is_group(self._keeper.state, action) and len(by_app) < len(rolls):
                # If one of them can't make the roll, nobody is asked.
                gate.decide(self._keeper.campaign, action, Dice(), self._keeper.clock())
                group = GroupCall(action, [roll.who for roll in rolls], None, bool(by_app))
                self._member = GM
                if by_app:
                    self._roll_members(group, by_app, by_app=True)
                self._take(group)
                return None
        answers: list[Answer] = []
        by_phone = {self._keeper.acting} - {GM}
        try:
            return self._commit(action, answers, partial(self.at_table, action), by_phone)
        except FaceNeeded as needed:
            self.calls = [call for call in self.calls if not _is_called_again(call, action)]
            self._take(
                Call(action, needed, answers, by_phone=by_phone, begun_by=self._keeper.acting)
            )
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
        takes_totals = self.asks_for_totals and not self.is_correcting_faces()
        for answer in read_answers(text, awaited, takes_totals):
            self._give(self.in_hand, answer, self.asked)
        self._keeper.refresh()

    def answer(self, answer: Answer | None, who: str | None = None) -> None:
        """Take a face, a total, Made it or Failed.

        None hands the roller's other dice to the app.
        """
        self._give(self.in_hand, answer, self.asked if who is None else who)
        self._keeper.refresh()

    def answer_by_phone(self, call: Call | GroupCall, answer: Answer | None, who: str) -> None:
        """Take a player's answer to any call. If it is refused, the call waits as before."""
        if call not in self.calls or self.needed_from(call, who) is None:
            raise Refusal("No die is waiting for them.")
        if answer is not None:
            self._die_after(call, who, (answer,))
        call.by_phone.add(who)
        if isinstance(call, GroupCall) or call.needed.who == who:
            self._give(call, answer, who)
        elif answer is None:
            call.by_app.add(who)
        else:
            call.early[who].append(answer)

    def bump_by_phone(self, call: Call | GroupCall, word: str, who: str) -> None:
        """Declare a token on a player's waiting roll. It is paid for only when the die falls."""
        roll = call.action
        if not (isinstance(call, Call) and isinstance(roll, MakeRoll)) or call.answers:
            raise Refusal("That die can no longer be changed.")
        bumped = replace(roll, request=roll.request.having(bump=word))
        replay.decide(self._keeper.campaign, bumped, Dice(Random(0)), self._keeper.clock())
        call.action = bumped
        call.needs.clear()
        call.by_phone = {who} if word else set()
        self._go_on(call)

    def _give(self, call: Call | GroupCall | None, answer: Answer | None, who: str) -> None:
        if call is None:
            return
        answers = call.answers_of(who)
        if isinstance(answer, bool) and isinstance(call, GroupCall):
            answers.clear()
        if answer is not None:
            answers.append(answer)
        if answer is not None and isinstance(call, Call):
            call.given.append((who, answer))
        try:
            if isinstance(call, GroupCall):
                self._roll_members(call, [who], by_app=answer is None)
            else:
                call.by_app.update([who] if answer is None else [])
                self._go_on(call)
        except FaceNeeded:
            self._member = who if self._keeper.acting == GM else self._member
        except Refusal:
            self.drop(call)
            raise

    def hand_all_to_app(self) -> None:
        call = self.in_hand
        if isinstance(call, GroupCall):
            for who in call.waiting(self._keeper.campaign):
                self._give(self.in_hand, None, who)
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
            call.by_phone.discard(self.asked)
            if isinstance(call, Call):
                call.by_app.clear()
                del call.given[-1:]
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
            self.drop(self._in_hand)
            self._keeper.refresh()

    def resume(self, who: str) -> bool:
        """Take up a roll that waits for this character, if there is one."""
        campaign = self._keeper.campaign
        theirs = [c for c in self.calls if who in c.waiting(campaign)]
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
        dealt = entry.hit if isinstance(entry, Wounded) and not undone else None
        for call in self.calls[:]:
            if isinstance(call, Call) and isinstance(call.action, RollInitiative):
                call.is_stale |= any(change.path.startswith("turns") for change in entry.changes)
                if isinstance(entry, TurnPassed) and not (call.given or any(call.early.values())):
                    self.drop(call)  # The GM has gone on without it.
            if dealt and dealt == _hit_of(call.action):
                self.drop(call)  # A late answer would deal it twice.
            if isinstance(call, GroupCall) and undone and call.row_id == entry.id:
                call.row_id = None
                if call.began_with_app_rolls:
                    self.drop(call)
                return
        if entry.all_rolls() and self._keeper.acting == GM:
            self.attend_to(entry.row_id)

    def tidy(self) -> None:
        for call in self.calls[:]:
            if isinstance(call, Call) and call.is_stale:
                self._ask_afresh(call)
            elif isinstance(call, Call) and self._is_needless(call):
                self.drop(call)

    def _is_needless(self, call: Call) -> bool:
        campaign = self._keeper.campaign
        if hit := _hit_of(call.action):
            return not still_hits(campaign, hit) or damage_roller(campaign, hit) != call.needed.who
        has_gone = call.needed.who not in self._everyone()
        return has_gone or is_timing_nobody(self._keeper.state, call.action)

    def _ask_afresh(self, call: Call) -> None:
        """Give each roller their own answers again, and ask those who still lack an initiative."""
        for who, answer in reversed(call.given):
            call.early[who].insert(0, answer)
        call.answers, call.given, call.is_stale = [], [], False
        if all(slot.initiative is not None for slot in self._keeper.state.turns.places.values()):
            self.drop(call)
            return
        try:
            self._go_on(call)
        except Refusal:
            self.drop(call)

    def clear(self) -> None:
        self.calls, self._in_hand = [], None

    def _everyone(self) -> tuple[str, ...]:
        return (GM, *self._keeper.state.characters, *self._keeper.state.foes)

    def _asks(self, call: Call | GroupCall, who: str) -> bool:
        if isinstance(call, GroupCall):
            return True
        return bool(call.early[who]) or (who not in call.by_app and self.at_table(call.action, who))

    def _next_die(
        self, call: Call | GroupCall, who: str, answers: list[Answer], alone: bool = False
    ) -> FaceNeeded | None:
        """Return the next die that is asked for, or with `alone` the next of this roller's.

        This is a trial, which adds made-up faces to `answers` for those who aren't asked.
        """

        def asks(roller: str) -> bool:
            return self._asks(call, roller) and (roller == who or not alone)

        try:
            self.attempt(call, who)(PromptedDice(answers, asks, Dice(Random(0))))
        except FaceNeeded as needed:
            return needed
        return None

    def _die_after(
        self, call: Call | GroupCall, who: str, more: tuple[Answer, ...]
    ) -> FaceNeeded | None:
        """Return the roller's next die after these further answers, or refuse the answers."""
        action, state = call.action, self._keeper.state
        may_be_early = isinstance(action, RollInitiative) or is_dealing(state, action)
        if who not in call.waiting(self._keeper.campaign) and not may_be_early:
            return None
        answers = call.answers_of(who).copy()
        needed = self._next_die(call, who, answers, alone=True)
        for answer in (*(call.early[who] if isinstance(call, Call) else ()), *more):
            answers.append(answer)
            needed = self._next_die(call, who, answers, alone=True)
        is_left_to_app = isinstance(call, Call) and who in call.by_app
        return None if is_left_to_app else needed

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
        if call not in self.calls:
            call.entries_before = len(campaign.entries)
            self.calls = [*(c for c in self.calls if c.waiting(campaign)), call]
        if self._keeper.acting == GM:  # What a player begins is parked, and leaves the stage alone.
            self._in_hand = call

    def drop(self, call: Call | GroupCall) -> None:
        self.calls = [other for other in self.calls if other is not call]
        if self._in_hand is call:
            self._in_hand = None

    def _roll_members(self, group: GroupCall, rollers: list[str], by_app: bool) -> None:
        action = group.action_for(self._keeper.campaign, rollers)
        answers, by_phone = group.answers[rollers[0]], group.by_phone.intersection(rollers)
        dice = PromptedDice(answers, lambda _: not by_app, self._keeper.dice)
        waiting = [who for who in group.waiting(self._keeper.campaign) if who not in rollers]
        entry = self._keeper.commit(action, dice, by_phone, waiting).entry
        answers.clear()
        group.by_phone -= by_phone
        group.row_id = entry.row_id
        self._take(group)

    def _go_on(self, call: Call) -> None:
        try:
            self._commit(call.action, call.answers, partial(self._asks, call), call.by_phone)
        except FaceNeeded as needed:
            call.needed = needed
            if early := call.early[needed.who]:
                call.given.append((needed.who, early[0]))
                call.answers.append(early.pop(0))
                self._go_on(call)
        else:
            self.drop(call)

    def _commit(
        self, action: Action, answers: list[Answer], asks: Callable[[str], bool], by_phone: set[str]
    ) -> Update:
        return self._keeper.commit(action, PromptedDice(answers, asks, self._keeper.dice), by_phone)
