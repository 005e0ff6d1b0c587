"""This module builds the bar and the dice, and the line above them that says what was understood or
refused.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from gmscreen import commands
from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.saved import GM
from gmscreen.dice import notation
from gmscreen.model import preferences
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll, PartyRoll
from gmscreen.play.handlers.rolls import aimed_rolls
from gmscreen.refusal import Refusal
from gmscreen.rules.free import free_request
from gmscreen.ui.bar.field import CommandField
from gmscreen.ui.bar.free_roll import FreeRollPopup
from gmscreen.ui.bar.saved import SavedRolls, SaveRollPopup
from gmscreen.ui.stage.chart import DistributionChart
from gmscreen.ui.theme import Ink, metrics, px
from gmscreen.ui.widgets import (
    Button,
    Label,
    MenuButton,
    Panel,
    Popup,
    Steady,
    add_choice,
    add_item,
    column,
    row,
)

PLAIN_DICE = (4, 6, 8, 10, 12, 20, 100)
_LONGEST_MESSAGE = 300
_OPTIONS_LISTED = 10


class ShortLine(NamedTuple):
    meaning: str
    run: Callable[[], object]


class BarPanel(Panel):
    title = "Command bar and dice"
    help_wanted = Signal()
    page_wanted = Signal(str)
    search_wanted = Signal(str)

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._last_line = ""
        self.read_short_line: Callable[[str], ShortLine | None] = lambda _: None
        self.look_up: Callable[[str, bool], ShortLine | None] = lambda *_: None
        """Given words that are no command, and whether they begin like one."""
        self.field = CommandField(controller)
        self.field.textChanged.connect(self._show_understanding)
        self.field.returnPressed.connect(self._enter)
        self.dice = {
            sides: Button(f"d{sides}", partial(self._roll_plain, sides), role="small")
            for sides in PLAIN_DICE
        }
        tip = "Who these dice roll for"
        self.roller = MenuButton("GM", self._fill_rollers, tip, name=tip)
        tip = "Add a modifier or a target, or save a roll as a button"
        self._more = MenuButton("", self._fill_others, tip, "plus", "Other rolls")
        self._for_the_gm = preferences.text("dice-buttons") == "gm"
        self.message, self._chart = Label(ink="muted", size=0.95, wrap=True), DistributionChart(16)
        self.saved = SavedRolls(controller)
        above = row(gap=8)
        above.addWidget(self.message, 1)
        above.addWidget(self._chart)
        self._buttons = row(*self.dice.values(), self._more, gap=3)
        self._top = row(row(self.field, Steady(self.roller), gap=4), self._buttons, gap=3)
        self._top.setStretch(0, 1)
        layout = column(above, self.saved, self._top, gap=4)
        layout.setContentsMargins(px(10), px(3), px(4), px(7))
        self.setLayout(layout)
        controller.refused.connect(lambda cause: self._say(f"✗ {cause}", "failure"))

    def refresh(self) -> None:
        state, who = self.controller.state, self._who_rolls()
        names = {
            each: metrics(0.92).elidedText(state.name(each), Qt.TextElideMode.ElideRight, px(84))
            for each in (who, *state.party())
        }
        self.roller.keep_room_for(*names.values())
        self.roller.show_text(names[who])
        self.roller.show_dot(colour_places(state).get(who))
        self.saved.refresh()
        self._show_understanding()

    def enterEvent(self, event: QEnterEvent) -> None:
        notation.parse("d20 adv")  # The grammar loads while the pointer is on its way to a die.

    def minimumSizeHint(self) -> QSize:
        return QSize(
            self._buttons.minimumSize().width() + px(20), super().minimumSizeHint().height()
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways = QBoxLayout.Direction
        self._top.setDirection(ways.TopToBottom if self.width() < px(540) else ways.LeftToRight)

    def _say(self, text: str, ink: Ink) -> None:
        words = text.replace("\n", " · ")
        if len(words) > _LONGEST_MESSAGE:
            words = words[:_LONGEST_MESSAGE].rsplit(" ", 1)[0] + "…"
        self.message.show_text(words, ink)
        self.message.setVisible(bool(text))

    def _who_rolls(self) -> str:
        return GM if self._for_the_gm else self.controller.selected

    def _roll_for(self, the_gm: bool) -> None:
        self._for_the_gm = the_gm
        preferences.put("dice-buttons", "gm" if the_gm else "selected")
        self.refresh()

    def _roll_plain(self, sides: int) -> None:
        self.controller.do(MakeRoll(free_request(notation.parse(f"d{sides}")), self._who_rolls()))

    def _fill_rollers(self, menu: QMenu) -> None:
        for text, the_gm in (("the selected character", False), ("the GM", True)):
            choose = partial(self._roll_for, the_gm)
            add_choice(menu, f"These dice roll for {text}", choose, the_gm == self._for_the_gm)

    def _fill_others(self, menu: QMenu) -> None:
        add_item(menu, "A roll with a modifier or a target…", self.build_roll)
        add_item(menu, "Save a roll as a button…", self.save_roll)

    def build_roll(self) -> None:
        FreeRollPopup(self._anchor(), self.controller, self._who_rolls())

    def save_roll(self) -> None:
        SaveRollPopup(self._anchor(), self.controller, self.field.text() or self._last_line)

    def _anchor(self) -> QWidget:
        return self._more if self.isVisible() else self.window()

    def _read(self, line: str) -> commands.Command | ShortLine:
        """Read a command, or else a short line such as `3r`, which so never hides a command."""
        try:
            return self.controller.engine.read(line)
        except Refusal as refusal:
            begins_well = bool(self.field.options) or not refusal.span or refusal.span[0] > 0
            if short := self.read_short_line(line) or self.look_up(line, begins_well):
                return short
            raise

    def _show_understanding(self) -> None:
        controller, line = self.controller, self.field.text()
        fault, roll = None, None
        try:
            command = self._read(line) if line.strip() else None
            if isinstance(command, ShortLine):
                self._say(f"↵ {command.meaning}", "text")
            elif command:
                self._say(f"↵ {controller.engine.preview(command)}", "text")
                if isinstance(command.action, MakeRoll):
                    roll = aimed_rolls(controller.state, command.action)[0]
            elif controller.engine.secret:
                self._say("◐ Secret is on: the players see no new roll or note.", "secret")
            else:
                self._say("", "muted")
        except Refusal as refusal:
            # A word that is still being typed isn't wrong yet.
            if self.field.options and (
                refusal.span is None or refusal.span[1] >= len(line.rstrip())
            ):
                self._say("Tab: " + ", ".join(self.field.options[:_OPTIONS_LISTED]), "muted")
            else:
                fault = refusal
                self._show_fault(refusal)
        self.field.mark(fault)
        self._chart.show_roll(roll, controller.state)

    def _show_fault(self, refusal: Refusal) -> None:
        fix = " Tab puts it right." if refusal.span and refusal.suggestion is not None else ""
        self._say(f"✗ {refusal}{fix}", "failure")

    def _enter(self) -> None:
        line = self.field.text()
        if not line.strip():
            return
        try:
            command = self._read(line)
            # Emptied first, so that a prompt for table dice may take the keyboard.
            self.field.clear()
            self._run(command)
        except Refusal as refusal:
            self.field.setText(line)
            self._show_fault(refusal)
            self.field.mark(refusal)
        else:
            self._last_line = line if _is_roll(command) else self._last_line
            self.field.remember(line)

    def _run(self, command: commands.Command | ShortLine) -> None:
        if isinstance(command, ShortLine):
            command.run()
        elif command.query == "help":
            self.help_wanted.emit()
        elif (reply := self.controller.run(command)).opens:
            self.page_wanted.emit(reply.opens)
        elif reply.finds:
            self.search_wanted.emit(reply.finds)
        elif command.only_asks:
            self._show_answer(reply.text)

    def _show_answer(self, text: str) -> None:
        if "\n" in text:
            lines = Label(text[:4000], wrap=True)
            lines.setMinimumWidth(self.width() - px(30))
            Popup(self.field).show_body(column(lines))
        else:
            self._say(text, "text")


def _is_roll(command: commands.Command | ShortLine) -> bool:
    return not isinstance(command, ShortLine) and isinstance(command.action, MakeRoll | PartyRoll)
