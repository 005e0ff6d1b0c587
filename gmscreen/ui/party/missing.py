"""A roll that needs a number which the sheet lacks asks for it on the spot."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmscreen.model.controller import Controller
from gmscreen.play.actions import EditParty, SheetEdit
from gmscreen.rules.fields import MissingNumber
from gmscreen.ui.widgets import Button, Label, Popup, SpinBox, row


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
        box = SpinBox(field.label, field.low, field.high, (field.low + field.high) // 2)

        def enter() -> None:
            edit = SheetEdit(who, numbers=((field.key, box.typed_value()),))
            controller.attempt(EditParty((edit,)))
            self.hide()  # The next character may lack it too, and gets a pop-up of their own.
            controller.showing_refusal(lambda: asking_for_numbers(owner, controller, roll))

        self.on_enter = lambda: self.finish(enter)
        question = Label(f"What is {controller.state.name(who)}'s {field.label}?", bold=True)
        self.show_body(
            row(question, box, Button("Save and roll", self.on_enter, role="primary")), box
        )
