"""This module builds the stage's first line: whose it is and what, and the buttons
that every row has.
"""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.rows import Row
from gmscreen.engine.bumps import WaitingBump, waiting_bumps
from gmscreen.engine.prompts import DicePrompt
from gmscreen.model.controller import Controller
from gmscreen.play.actions import NewSession
from gmscreen.text import dotted
from gmscreen.ui.log.mending import fill_corrections
from gmscreen.ui.log.notes import edit_note
from gmscreen.ui.stage.bumps import add_bumps
from gmscreen.ui.stage.pictures import FittedText
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, MenuButton, QuietButton, pop_up, row
from gmscreen.ui.widgets.painted import Run, runs_width
from gmscreen.wording.fights.fighters import group_label

_BUTTONS = 165
_SECRET = Run("◐ Secret", "secret", 0.9)


class TitleLine(QWidget):
    def __init__(self, controller: Controller, offer_unpinning: Callable[[QMenu], None]) -> None:
        super().__init__()
        self._controller = controller
        self._row: Row | None = None
        self.heading = FittedText(1.3)
        desk = controller.desk
        self._note = QuietButton("Note", self.write_note, "A note, or a reminder for next session")
        self._menu = MenuButton("Correct", self._fill_menu, "Change it, strike it out or hide it")
        hand_over = partial(controller.showing_refusal, desk.hand_all_to_app)
        self._rest = Button("App rolls the rest", hand_over, role="small")
        self._stop = QuietButton("Cancel", desk.cancel, "Stop waiting for the rest (Esc)")
        self._unpin = MenuButton("Unpin", offer_unpinning, "Stop being reminded of something")
        self._bumps: list[WaitingBump] = []
        self._larger = MenuButton(
            "Larger die", lambda menu: add_bumps(menu, controller, self._bumps), "Spend a chip"
        )
        tip = "Your first roll starts it too"
        self._start = QuietButton("Start tonight", partial(controller.do, NewSession()), tip)
        of_rolls = (self._note, self._menu, self._larger, self._rest, self._stop)
        self._buttons = (*of_rolls, self._unpin, self._start)
        self.setLayout(row(self.heading, *self._buttons, gap=4))

    def holds(self, who: str, what: str, secret: bool) -> bool:
        """Return whether these words fit, at the smallest size that they shrink to."""
        room = self.parentWidget() or self
        runs = (_SECRET if secret else Run(""), Run(who, bold=True), Run(what))
        return runs_width(runs, 8) <= room.width() - px(_BUTTONS)

    def show_opening(self, title: str, heading: str) -> None:
        self._row = None
        self.heading.show_runs(
            Run(title, size=1.3, bold=True, serif=True), Run(heading, "muted", 0.9)
        )
        has_pins, is_due = self._controller.state.pins, self._controller.engine.evening_is_over()
        wanted = ((self._unpin, has_pins), (self._start, is_due))
        self._show_buttons(*(button for button, applies in wanted if title and applies))

    def show_question(self, asked: DicePrompt, group: Sequence[str]) -> None:
        self._row, state = None, self._controller.state
        if group:
            own = [who for who in group if who not in state.foes]
            foes = [(who, state.name(who)) for who in group if who in state.foes]
            self._show_heading(group_label(state, own, foes), asked.what, asked.secret)
            self._show_buttons(self._rest, self._stop)
        else:
            self._show_heading("At the table", asked.what, asked.secret)
            desk = self._controller.desk
            theirs = waiting_bumps(self._controller.engine, desk.asked)
            self._bumps = [bump for bump in theirs if bump.call is desk.in_hand]
            wanted = ((self._larger, self._bumps), (self._rest, asked.others_follow))
            self._show_buttons(*(button for button, applies in wanted if applies))

    def show_row(self, shown: Row, who: str, what: str) -> None:
        self._row = shown
        is_struck_event = shown.struck and not shown.rolls
        self._show_heading(
            who, dotted(what, "struck out" if is_struck_event else ""), shown.is_withheld
        )
        self._show_buttons(self._note, self._menu)
        self._menu.setEnabled(shown.entry.mendable and not shown.struck)

    def write_note(self) -> None:
        edit_note(self._anchor(self._note), self._controller, self._row)

    def open_menu(self) -> None:
        if self._row and self._menu.isEnabled():
            pop_up(self._anchor(self._menu), self._fill_menu)

    def _fill_menu(self, menu: QMenu) -> None:
        if self._row:
            fill_corrections(menu, self._anchor(self._menu), self._controller, self._row)

    def _anchor(self, button: QWidget) -> QWidget:
        return button if button.isVisible() else self.heading

    def _show_heading(self, who: str, what: str, secret: bool) -> None:
        mark = _SECRET if secret else Run("")
        self.heading.show_runs(mark, Run(who, bold=True), Run(what, "muted"))

    def _show_buttons(self, *shown: QWidget) -> None:
        for button in self._buttons:
            button.setVisible(button in shown)
        self.setMinimumHeight(self._note.sizeHint().height())
