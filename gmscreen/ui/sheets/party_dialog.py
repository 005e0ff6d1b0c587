"""This module builds the party's grid in a dialog, which never drops a character that
was typed in.
"""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import EditParty, SheetEdit
from gmscreen.play.handlers.party import SheetRefusal
from gmscreen.refusal import Refusal
from gmscreen.ui.sheets.grid import HINT, PartyGrid
from gmscreen.ui.widgets import Dialog, Label, column

_SCORES = " An attribute's cell takes a score, such as 14, or a modifier, such as 2 or +5."


class PartyDialog(Dialog):
    """Only Cancel throws a new row away. Esc asks first, and closing the window keeps it."""

    def __init__(self, owner: QWidget, controller: Controller, brief: bool) -> None:
        super().__init__(owner, "The party")
        self._controller = controller
        self.grid = PartyGrid(controller.state, controller.dice, brief)
        if brief:
            role = QDialogButtonBox.ButtonRole.ResetRole
            self.buttons.addButton(self.grid.every_number_button(), role)
        has_scores = any(field.from_score for field in rulebook(controller.state).fields)
        scores = _SCORES if has_scores and not brief else ""
        body = column(Label(HINT + scores, "muted", wrap=True), self.grid)
        self.set_body(
            body, max(640, self.grid.natural_width()), 130 + 28 * max(5, len(self.grid.rows))
        )
        self.grid.rows[-1].name.setFocus()
        controller.finish_typing.connect(self._keep_what_can_be_kept)

    def apply(self) -> None:
        self.grid.submit(self._controller.attempt)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.grid.new_rows() and self.message.isHidden():
            self.message.show_text("OK keeps the new rows. Esc again, or Cancel, drops them.")
            self.message.show()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible() and self.grid.new_rows():
            self.accept()
            event.setAccepted(not self.isVisible())
        else:
            super().closeEvent(event)

    def _keep_what_can_be_kept(self) -> None:
        """Nobody can be asked to mend a cell now, so a new row comes in without it."""
        if not self.isVisible():
            return
        try:
            self.apply()
        except Refusal:
            for line in self.grid.new_rows():
                with suppress(Refusal):
                    self._add(line.legible_sheet())
        self.reject()

    def _add(self, sheet: SheetEdit) -> None:
        try:
            self._controller.attempt(EditParty((sheet,)))
        except SheetRefusal as refusal:
            numbers = tuple(number for number in sheet.numbers if number[0] != refusal.key)
            if numbers == sheet.numbers:
                raise
            self._add(replace(sheet, numbers=numbers))
