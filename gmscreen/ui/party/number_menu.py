"""This module offers all that can be done with a number that someone holds: spend, correct, refill
or pass it on.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.fights.rows import blows_of, latest_wound
from gmscreen.campaign.saved import GM
from gmscreen.engine.bumps import waiting_bumps
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Action, Adjust, EditParty, PassOn, SheetEdit, Spend
from gmscreen.play.fights.actions import Soak, SoakBlow
from gmscreen.play.handlers.spending import MAX_AMOUNT
from gmscreen.rules.fields import MAX_COUNT, Field
from gmscreen.ui.bar.free_roll import FreeRollPopup, dice_bumped_by
from gmscreen.ui.stage.bumps import add_bumps
from gmscreen.ui.stage.ways import offer_attaching
from gmscreen.ui.widgets import Button, Label, Popup, SpinBox, add_item, row
from gmscreen.ui.widgets.questions import ask


class NumberMenu:
    """Each item is one step, and so one undo. What it asks appears beside `owner`."""

    def __init__(self, owner: QWidget, controller: Controller, who: str, field: Field) -> None:
        self._owner, self._controller, self._who, self._field = owner, controller, who, field
        self._state, self._book = controller.state, rulebook(controller.state)
        self._numbers = self._state.numbers(who)
        self._value = field.value(self._numbers)
        self._low, self._high = field.limits(self._numbers)
        self._is_counter = field.key in self._state.counters

    def fill(self, menu: QMenu) -> None:
        self.offer_spending(menu)
        menu.addSeparator()
        self._offer_corrections(menu)

    def offer_spending(self, menu: QMenu) -> None:
        controller, who, field = self._controller, self._who, self._field
        offer_attaching(menu, controller, who, field.key)
        if field.spendable:
            unseen = "" if self._is_counter or who == GM else " on a roll that isn't in the log"
            self._add(menu, f"Spend 1{unseen}", Spend(who, field.key), self._value > self._low)
            if self._value > self._low + 1 and not field.token:
                add_item(menu, "Spend…", partial(ask_to_spend, self._owner, controller, who, field))

    def offer_bumps_and_soaks(self, menu: QMenu) -> None:
        controller, who, field = self._controller, self._who, self._field
        waiting = [
            bump for bump in waiting_bumps(controller.engine, who) if bump.chip.key == field.key
        ]
        add_bumps(menu, controller, waiting)
        for word, use in self._book.token_uses.items():
            if (
                use.field.key == field.key
                and not waiting
                and dice_bumped_by(self._state, who, word)
            ):
                bumping = partial(FreeRollPopup, self._owner, controller, who, word)
                add_item(menu, "Roll a larger die…", bumping)
        for word, soak in self._book.token_uses.items():
            if soak.field.key == field.key:
                self._offer_soak(menu, word, soak.soak)

    def _offer_soak(self, menu: QMenu, word: str, dice: str) -> None:
        # Damage that is already off the hit points mustn't be dealt again to be soaked.
        ask_damage = partial(self._ask_damage, word)
        if wound := self._latest_wound():
            about, taken = wound
            soak = SoakBlow(self._who, word, about)
            self._add(menu, f"Soak {dice} of the {taken} last taken", soak, True)
            add_item(menu, f"Take new damage, and soak {dice}…", ask_damage)
        else:
            add_item(menu, f"Soak {dice} damage…", ask_damage)

    def _latest_wound(self) -> tuple[int, int] | None:
        """Return their latest wound's row and size, unless it is too late to soak any of it."""
        if (shown := latest_wound(self._controller.campaign.log, self._who)) is None:
            return None
        worst = max(b.taken for b in blows_of(shown) if b.target == self._who and b.landed)
        return (shown.id, worst) if worst else None

    def offer_passing(self, menu: QMenu) -> None:
        state, who, field = self._state, self._who, self._field
        others = menu.addMenu("Pass 1 to")
        for other in state.in_play():
            numbers = state.numbers(other)
            has_room = field.value(numbers) < field.limits(numbers)[1]
            if other != who:
                self._add(others, state.name(other), PassOn(field.key, who, other), has_room)
        others.setEnabled(self._value > self._low and not others.isEmpty())
        if field.token:
            self._add(menu, "Take 1 away", PassOn(field.key, who, GM), self._value > 0)

    def _offer_corrections(self, menu: QMenu) -> None:
        who, field, value = self._who, self._field, self._value
        self._add(menu, "Add 1", Adjust(who, field.key, 1), value < self._high)
        self._add(menu, "Take 1 away", Adjust(who, field.key, -1), value > self._low)
        add_item(menu, "Set to…", self._ask_value)
        if field.full:
            full = field.full(self._numbers)
            self._add(menu, f"Refill to {full}", Adjust(who, field.key, full - value), value < full)
        if self._is_counter:
            self._offer_start(menu)
        if who == GM:
            return
        if self._book.can_be_passed(field):
            self.offer_passing(menu)
        most = self._book.field(field.maximum or f"{field.key}.max")
        if most and most in self._book.settable:
            add_item(menu, f"{most.label}…", partial(self._ask_maximum, most))

    def _offer_start(self, menu: QMenu) -> None:
        state, field = self._state, self._field
        start = min(state.counters[field.key].start, self._high)
        if start != self._high:
            back = Adjust(self._who, field.key, start - self._value)
            self._add(menu, f"Back to its start, {start}", back, start != self._value)
        if self._who != GM:
            highs = {who: field.limits(state.numbers(who))[1] for who in state.in_play()}
            sheets = tuple(SheetEdit(who, numbers=((field.key, n),)) for who, n in highs.items())
            lacking = any(field.value(state.numbers(who)) < n for who, n in highs.items())
            self._add(menu, "Refill everyone's", EditParty(sheets), lacking)

    def _add(self, menu: QMenu, text: str, action: Action, possible: bool) -> None:
        add_item(menu, text, partial(self._controller.do, action) if possible else None)

    def _ask_value(self) -> None:
        # The rule refuses what is out of bounds, and says why. The box would drop it in silence.
        box = SpinBox(self._field.label, min(0, self._low), MAX_COUNT, self._value)
        self._ask_number(box, lambda n: Adjust(self._who, self._field.key, n - self._value))

    def _ask_maximum(self, most: Field) -> None:
        box = SpinBox(most.label, 0, MAX_COUNT, most.value(self._numbers))
        self._ask_number(
            box, lambda n: EditParty((SheetEdit(self._who, numbers=((most.key, n),)),))
        )

    def _ask_number(self, box: SpinBox, action: Callable[[int], Action]) -> None:
        popup, was = Popup(self._owner), box.value()

        def enter() -> None:
            if box.typed_value() != was:
                self._controller.attempt(action(box.value()))

        popup.on_enter = lambda: popup.finish(enter)
        whose = "" if self._who == GM else f"{self._state.name(self._who)}: "
        title = Label(whose + box.accessibleName(), bold=True)
        popup.show_body(row(title, box, Button("Set", popup.on_enter, role="primary")), box)

    def _ask_damage(self, word: str) -> None:
        def soak(damage: int, note: str) -> None:
            self._controller.attempt(Soak(self._who, word, damage, note=note))

        title = f"{self._state.name(self._who)}: {self._field.label}"
        ask(self._owner, title, "Soak", soak, ("Damage", MAX_AMOUNT))


def ask_to_spend(owner: QWidget, controller: Controller, who: str, field: Field) -> None:
    def spend(amount: int, note: str) -> None:
        controller.attempt(Spend(who, field.key, amount, note=note))

    numbers = controller.state.numbers(who)
    held = field.value(numbers)
    # The rule refuses too much. A box that stopped at what is held would turn 12 into 1.
    ask(owner, f"Spend {field.label}: {held} held", "Spend", spend, (field.label, MAX_AMOUNT))
