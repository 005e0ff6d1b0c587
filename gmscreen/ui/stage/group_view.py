"""This module shows a group roll: a line for each roller, answered or waiting."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.engine.calls import GroupCall
from gmscreen.engine.prompts import dice_prompt
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Strike
from gmscreen.play.ways_out import open_question, ways_out
from gmscreen.rules.health import is_down
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.log.mending import fill_row_menu
from gmscreen.ui.log.outcomes import marked
from gmscreen.ui.stage.loose_ends import Answers, OnceButton
from gmscreen.ui.stage.prompt import ANSWER_KEYS
from gmscreen.ui.stage.ways import add_ways
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import MenuButton, QuietButton, SpinBox, arranged, column, row, scrolling
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_plate, paint_runs, runs_width
from gmscreen.ui.widgets.quiet import paint_dot
from gmscreen.wording import roll_words
from gmscreen.wording.amounts import amounts_by_holder

_SMALLER = 0.92
_SHORT_ANSWERS = {"M": "✓", "F": "✗", "A": "App"}


class _RollerLine(PaintedButton):
    name: Run = Run("")
    words: tuple[Run, ...] = (Run(""),)
    current = False
    names_width = 0
    colour: int | None = None
    peers: tuple["_RollerLine", ...] = ()
    """These lines share one size of type."""

    def show_line(self, name: str, words: tuple[Run, ...], current: bool) -> None:
        self.name, self.words, self.current = Run(name, size=1.1, bold=True), words, current
        self.describe(dotted(name, *(run.text for run in words)))

    def sizeHint(self) -> QSize:
        return QSize(px(100), px(23))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, area = QPainter(self), self._area()
        if self.current:
            paint_plate(painter, self.rect(), theme.colours().card, theme.colours().accent)
        self.paint_plate(painter, flat=True)
        paint_dot(painter, QPoint(px(7), self.height() // 2), self.colour)
        paint_runs(painter, QRect(px(22), 0, area.left() - px(26), self.height()), [self.name])
        paint_runs(painter, area, self.fitted_words(), 12)

    def fitted_words(self) -> list[Run]:
        """Return the words at the group's size. The sum gives way before the cost does."""
        room = self._area().width()
        words = self._scaled(min(line._own_scale() for line in self.peers or (self,)))
        # Of "13, reroll 2 − 1 = 1 vs 12", the last clause will do, and then its total.
        for mark in (", ", "= "):
            if runs_width(words, 12) > room:  # Outcomes and costs are bold.
                words = [
                    r if r.bold else r._replace(text=r.text.rpartition(mark)[2]) for r in words
                ]
        if runs_width(words, 12) > room and words[-1].bold and words[-1].text:
            words = [run for run in words if run.bold or run.ink != "text"]
        while words[1:] and runs_width(words[:-1], 12) > room - px(40):
            words = words[:-1]  # A bare ellipsis would say nothing.
        return words

    def _area(self) -> QRect:
        return self.rect().adjusted(min(self.names_width, self.width() // 2), 0, -px(4), 0)

    def _scaled(self, scale: float) -> list[Run]:
        return [run._replace(size=run.size * scale) for run in self.words]

    def _own_scale(self) -> float:
        larger = 1.12 if self.height() >= px(30) else 1
        return larger if runs_width(self._scaled(larger), 12) <= self._area().width() else _SMALLER


class _Cross(QuietButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Drop a double click's second half, which would leave out the next roller too."""


class RollerTile(QWidget):
    def __init__(self, controller: Controller, who: str) -> None:
        super().__init__()
        self._controller, self._who, self._waiting = controller, who, False
        self._free: tuple[Roll | None, str] = None, ""
        self.line = _RollerLine(self._attend)
        self.line.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.modifier = SpinBox("Own modifier", -20, 20, signed=True)
        self.modifier.setMaximumWidth(px(60))
        self.modifier.valueChanged.connect(partial(controller.desk.set_modifier, who))
        self.answers = {
            key: OnceButton(
                text, partial(self._answer, answer), f"{text}. Key: {key}", "small", text
            )
            for key, (text, answer) in ANSWER_KEYS.items()
        }
        self.menu = MenuButton(
            "", self._fill_menu, "Reroll, add to it or correct it", "more", "More"
        )
        self.leave = _Cross("", self._leave_out, "Leave out of this roll", "close", "Leave out")
        self.menu.ink = self.leave.ink = "muted"
        self._open = Answers(controller, "small")
        buttons = (*self.answers.values(), self._open, self.menu, self.leave)
        self.setLayout(row(self.line, self.modifier, *buttons, gap=3))
        self.setMaximumHeight(px(44))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(270), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        for key, (text, _) in ANSWER_KEYS.items():
            self.answers[key].show_text(_SHORT_ANSWERS[key] if self.width() < px(480) else text)

    def show_waiting(self, call: GroupCall) -> None:
        controller, who = self._controller, self._who
        asked = dice_prompt(controller.engine, who)
        words = (Run(asked.need.words), Run(asked.chance, "accent", 0.85)) if asked else (Run(""),)
        self._open.show_question(None)
        down = Run("Down" if is_down(controller.state.numbers(who)) else "", "failure", bold=True)
        self.line.show_line(
            controller.state.name(who), (down, *words), who == controller.desk.asked
        )
        self.modifier.blockSignals(True)
        self.modifier.setValue(call.modifiers.get(who, 0))
        self.modifier.blockSignals(False)
        self._show_buttons(waiting=True)
        for key in "MF":
            self.answers[key].setVisible(bool(asked and asked.can_say))

    def show_rolled(self, shown: Row, cost: str, current: bool) -> None:
        roll = shown.roll_of(self._who)
        assert roll is not None
        words = roll_words(self._controller.state, roll)
        outcome = Run(*marked(words, (roll,)), 1.1, bold=True)
        stale = "⚠" if self._who in self._controller.engine.outdated(shown) else ""
        working = "" if words.brief == words.outcome else words.brief
        runs = (
            outcome,
            Run(stale, "amber"),
            Run(self._free_way(shown, roll), "accent"),
            Run(working),
            Run(cost, "accent", bold=True),
        )
        self.line.show_line(words.who, runs, current)
        self._open.show_question(open_question(self._controller.campaign, shown, self._who))
        self._show_buttons(waiting=False)

    def _free_way(self, shown: Row, roll: Roll) -> str:
        """Return words for a free way to turn a failure, which the GM could easily miss."""
        campaign = self._controller.campaign
        if roll.success is not False or not campaign.log.is_open(shown, self._who):
            return ""
        if self._free[0] is not roll:
            ways = ways_out(campaign, shown, self._who)
            free = (way.label for way in ways if not way.spends and not way.action.steps[1:])
            self._free = roll, next((f"{label} is free" for label in free), "")
        return self._free[1]

    def _show_buttons(self, waiting: bool) -> None:
        self._waiting = waiting
        for widget in (self.modifier, *self.answers.values()):
            widget.setVisible(waiting)
        self.menu.setVisible(not waiting)

    def _attend(self) -> None:
        if self._waiting:
            self._controller.desk.turn_to(self._who)
        elif shown := self._controller.shown_row():
            self._controller.show_row(shown.id, self._who)

    def _answer(self, answer: bool | None) -> None:
        self._controller.showing_refusal(partial(self._controller.desk.answer, answer, self._who))

    def _leave_out(self) -> None:
        if self._waiting:
            self._controller.desk.leave_out(self._who)
        else:
            self._controller.do(Strike(self._who, self._controller.shown_id))

    def _fill_menu(self, menu: QMenu) -> None:
        if shown := self._controller.shown_row():
            add_ways(menu, self._controller, ways_out(self._controller.campaign, shown, self._who))
            menu.addSeparator()
            fill_row_menu(menu, self.menu, self._controller, shown, self._who)


class GroupView(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.members: dict[str, RollerTile] = {}
        self._list = column(gap=0)
        content = QWidget()
        lines = column(self._list, None, gap=0)
        lines.setStretchFactor(self._list, 100)
        content.setLayout(lines)
        self._scroll = scrolling(content)
        self.setLayout(column(self._scroll))

    def sizeHint(self) -> QSize:
        # It takes what room is left. Asking for more would make the stage scroll around it too.
        return QSize(px(400), self.minimumSizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), px(46))

    def show_group(self, shown: Row | None, call: GroupCall | None) -> None:
        controller, state = self._controller, self._controller.state
        waiting = call.waiting(controller.campaign) if call else []
        rolled = [roll.who for roll in shown.rolls] if shown else []
        place = {who: index for index, who in enumerate(state.order)}
        listed = sorted((*rolled, *waiting), key=lambda who: place.get(who, len(place)))
        if listed != list(self.members):
            self.members = arranged(
                self._list, self.members, listed, partial(RollerTile, controller)
            )
        costs = amounts_by_holder(state, shown.changes()) if shown else {}
        names = (Run(state.name(who), size=1.1, bold=True).width() for who in listed)
        names_width = max(names, default=0) + px(40)
        lines = tuple(member.line for member in self.members.values())
        for who, member in self.members.items():
            # While anyone waits, buttons that come and go mustn't move the lines below.
            member.setMinimumHeight(max(px(24), member.modifier.sizeHint().height() if call else 0))
            member.line.peers = lines
            member.line.names_width, member.line.colour = names_width, colour_places(state).get(who)
            if call and who in waiting:
                member.show_waiting(call)
            elif shown:
                current = not waiting and who == controller.shown_roller
                member.show_rolled(shown, costs.get(who, ""), current)
        if waiting:
            self._scroll.ensureWidgetVisible(self.members[controller.desk.asked], 0, 0)
