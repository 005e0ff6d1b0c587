"""A roll that needs a number which the sheet lacks asks for it on the spot."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import EditParty, SheetEdit
from gmscreen.rules.fields import MissingNumber
from gmscreen.text import signed
from gmscreen.ui.widgets import Button, Label, Popup, SpinBox, column, row


def asking_for_numbers(owner: QWidget, controller: Controller, roll: Callable[[], object]) -> None:
    """Make the roll, first asking beside `owner` for each number that it finds missing."""
    try:
        roll()
    except MissingNumber as missing:
        _NumberPopup(owner, controller, missing, roll)


class _NumberPopup(Popup):
    def __init__(
        self,
        owner: QWidget,
        controller: Controller,
        missing: MissingNumber,
        roll: Callable[[], object],
    ) -> None:
        super().__init__(owner)
        who, field = missing.who, missing.field
        state, middle = controller.state, (field.low + field.high) // 2
        # A score sets its modifier, so the one on offer leaves the sheet's modifier as it is.
        sets = {n: field.sets(n) for n in range(field.low, field.high + 1)} if field.sets else {}
        numbers = state.numbers(who)
        matching = [n for n, (key, value) in sets.items() if numbers.get(key) == value]
        offered = min(matching, key=lambda n: abs(n - middle), default=middle)
        box = SpinBox(field.label, field.low, field.high, offered)

        def enter() -> None:
            edit = SheetEdit(who, numbers=((field.key, box.typed_value()),))
            controller.attempt(EditParty((edit,)))
            self.hide()  # The next character may lack it too, and gets a pop-up of their own.
            controller.showing_refusal(lambda: asking_for_numbers(owner, controller, roll))

        self.on_enter = lambda: self.finish(enter)
        question = Label(f"What is {state.name(who)}'s {field.label}?", bold=True)
        body = column(row(question, box, Button("Save and roll", self.on_enter, role="primary")))
        if matching and (modifier := rulebook(state).field(sets[offered][0])):
            now, effect = numbers[modifier.key], Label()

            def tell(score: int) -> None:
                new = sets[score][1]
                does = "keeps that" if new == now else f"changes it to {signed(new)}"
                words = f"The sheet has {modifier.label} {signed(now)}. A score of {score} {does}."
                effect.show_text(words, "muted" if new == now else "amber")

            box.setKeyboardTracking(True)
            box.valueChanged.connect(tell)
            tell(offered)
            body.addWidget(effect)
        self.show_body(body, box)
