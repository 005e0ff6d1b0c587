"""Building a free roll by mouse: who rolls which dice, with a target and a bump."""

from contextlib import suppress

from PySide6.QtWidgets import QFormLayout, QWidget

from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice import notation
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll
from gmscreen.refusal import Refusal
from gmscreen.rules.free import free_request
from gmscreen.ui.widgets import ComboBox, Label, Popup, SpinBox, column, row
from gmscreen.ui.widgets.painted import RollButton

_SIDES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30, 100)


def bump_choices(state: State, who: str, sides: int) -> list[tuple[str, str]]:
    """No bump, then each held chip that would enlarge this die."""
    choices, numbers = [("No bump", "")], state.numbers(who)
    for word, bump in rulebook(state).token_uses.items():
        with suppress(Refusal):
            if bump.field.value(numbers):
                choices.append((f"{word.title()}: d{bump.enlarge(sides)}", word))
    return choices


def dice_bumped_by(state: State, who: str, bump: str) -> list[int]:
    return [n for n in _SIDES if bump in (word for _, word in bump_choices(state, who, n))]


class FreeRollPopup(Popup):
    def __init__(self, owner: QWidget, controller: Controller, who: str, bump: str = "") -> None:
        super().__init__(owner)
        self._controller, self._wanted_bump = controller, bump
        state = controller.state
        self._who, self._sides, self._bump = ComboBox("Who"), ComboBox("Die"), ComboBox("Bump")
        self._who.offer([(state.name(w), w) for w in (GM, *state.in_play(), *state.foes)], who)
        can_bump = dice_bumped_by(state, who, bump)
        self._sides.offer([(f"d{n}", n) for n in _SIDES], 20 if 20 in can_bump else 6)
        self._count = SpinBox("Number of dice", 1, 100, 1)
        self._modifier = SpinBox("Modifier", -99, 99, signed=True)
        self._target = SpinBox("Target", 0, 999)
        self._target.setSpecialValueText("none")
        self.on_enter = lambda: self.finish(lambda: controller.attempt(self._action()))
        self._go = RollButton(self.on_enter)
        form = QFormLayout()
        form.addRow(Label("Who"), self._who)
        form.addRow(Label("Dice"), row(self._count, self._sides, self._modifier))
        form.addRow(Label("Target"), self._target)
        if rulebook(state).token_uses:
            form.addRow(Label("Bump"), self._bump)
        self._bump.activated.connect(self._choose_bump)
        for box in (self._who, self._sides):
            box.activated.connect(self._aim)
        for number in (self._count, self._modifier, self._target):
            number.setKeyboardTracking(True)
            number.valueChanged.connect(self._aim)
        self._aim()
        self.show_body(column(form, self._go), self._count)

    def _action(self) -> MakeRoll:
        count, modifier, target = self._count.value(), self._modifier.value(), self._target.value()
        text = f"{count if count > 1 else ''}d{self._sides.currentData()}"
        text += (f"{modifier:+}" if modifier else "") + (f" vs {target}" if target else "")
        request = free_request(notation.parse(text), self._bump.currentData())
        return MakeRoll(request, self._who.currentData())

    def _choose_bump(self) -> None:
        self._wanted_bump = self._bump.currentData()
        self._aim()

    def _aim(self) -> None:
        state, who = self._controller.state, self._who.currentData()
        self._bump.offer(bump_choices(state, who, self._sides.currentData()), self._wanted_bump)
        request = self._action().request
        bumped = "bumped " if request.choice("bump") else ""
        label = f"Roll {bumped}{request.choice('dice')}" + (" vs" if request.target else "")
        self._go.aim(label, state, who, request)
