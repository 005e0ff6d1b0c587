"""Rerolls, Clarity, Vigor and counters as pips. A click offers to spend or correct one."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Adjust, Spend
from gmscreen.rules.fields import Field
from gmscreen.ui import theme
from gmscreen.ui.centre.ways import offer_attaching
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import FlowLayout, add_item, arranged, pop_up
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs, runs_width

_MOST_PIPS = 6


def pip_fields(state: State, for_table: bool) -> list[Field]:
    """Luck and chips have places of their own, and so has a Luck rule's number for the table."""
    return [
        field
        for field in fields_in_use(state)
        if field.resource
        and field.for_table == for_table
        and field is not luck_field(state.settings)
        and field.key not in COLOUR_OF_KEY
        and (field.key in state.counters or not for_table)
    ]


class Pips(PaintedButton):
    def __init__(self, controller: Controller, who: str, field: Field) -> None:
        super().__init__(lambda: pop_up(self, self._fill_menu))
        self._controller, self._who, self._field = controller, who, field
        self._value = self._low = self._high = -1

    def refresh(self) -> None:
        state, field = self._controller.state, self._field
        numbers = state.numbers(self._who)
        shown = (field.value(numbers), *field.limits(numbers, state.settings.house))
        if shown != (self._value, self._low, self._high):
            size = self.sizeHint()
            self._value, self._low, self._high = shown
            self.describe(f"{field.label} {self._value} of {self._high}")
            if size != self.sizeHint():
                self.updateGeometry()

    def _pips(self) -> int:
        return self._high if self._low == 0 and self._high <= _MOST_PIPS else 0

    def _runs(self) -> list[Run]:
        count = "" if self._pips() else f"{self._value}/{self._high}"
        return [Run(self._field.label, "muted", 0.85), Run(count, "pip", 0.85, True)]

    def sizeHint(self) -> QSize:
        return QSize(runs_width(self._runs()) + px(10) * self._pips() + px(9), px(16))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, runs, colours = QPainter(self), self._runs(), theme.colours()
        self.paint_plate(painter, flat=True)
        paint_runs(painter, self.rect().adjusted(px(2), 0, 0, 0), runs)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        left, size = runs_width(runs) + px(6), px(7)
        for pip in range(self._pips()):
            painter.setPen(colours.pip if pip < self._value else colours.muted)
            painter.setBrush(colours.pip if pip < self._value else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QRectF(left + pip * px(10), (self.height() - size) / 2, size, size))

    def _fill_menu(self, menu: QMenu) -> None:
        controller, who, field = self._controller, self._who, self._field
        offer_attaching(menu, controller, who, field.key)
        unseen = (
            "" if field.key in controller.state.counters else " on a roll that isn't in the log"
        )
        has_one, has_room = self._value > self._low, self._value < self._high
        for text, action, possible in (
            (f"Spend 1{unseen}", Spend(who, field.key), has_one),
            ("Add 1", Adjust(who, field.key, 1), has_room),
            ("Take 1 away", Adjust(who, field.key, -1), has_one),
        ):
            add_item(menu, text, partial(controller.do, action) if possible else None)


class PipLine(QWidget):
    def __init__(self, controller: Controller, who: str) -> None:
        super().__init__()
        self._controller, self._who = controller, who
        self._pips: dict[Field, Pips] = {}
        self._flow = FlowLayout(gap=2, line_gap=0)
        self.setLayout(self._flow)

    def refresh(self, shown: bool = True) -> None:
        fields = pip_fields(self._controller.state, self._who == GM)
        make = partial(Pips, self._controller, self._who)
        self._pips = arranged(self._flow, self._pips, fields, make)
        for pips in self._pips.values():
            pips.refresh()
        self.setVisible(shown and bool(fields))
