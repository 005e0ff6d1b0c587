"""This module shows the numbers that someone holds, as pips or as a figure.

A click offers their uses.
"""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from gmscreen.campaign.saved import GM
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Adjust
from gmscreen.rules.fields import Field
from gmscreen.text import written
from gmscreen.ui import theme
from gmscreen.ui.party.number_menu import NumberMenu
from gmscreen.ui.party.plan import MOST_PIPS
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import pop_up
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs, runs_width
from gmscreen.ui.widgets.quiet import ICON, paint_icon

_PIP_STEP, _LONGEST_LABEL = 9, 84
_LOWEST = Run("lowest", "accent", 0.88)


class HeldNumber(PaintedButton):
    def __init__(self, controller: Controller, who: str, field: Field) -> None:
        super().__init__(self._click)
        self._controller, self._who, self.field = controller, who, field
        self.value = self.low = self.high = 0
        self.full: int | None = None
        self._shown: tuple[object, ...] = ()

    def turn_to(self, who: str) -> None:
        """Show another character's number. With nobody selected there is none to show."""
        self._shown = self._shown if who == self._who else ()
        self._who = who
        self.setVisible(who in self._controller.state.characters)
        self.refresh()

    def refresh(self) -> None:
        field, numbers = self.field, self._controller.state.numbers(self._who)
        full = field.full(numbers) if field.full else None
        shown = (field.value(numbers), *field.limits(numbers), full)
        if shown != self._shown:
            self._shown = shown
            self.value, self.low, self.high, self.full = shown
            floor = f", and never below {self.low}" if self.low > 0 and self.full else ""
            self.describe(self.spoken(), self.spoken() + floor)

    def _click(self) -> None:
        """Offer its uses. A lone empty pip, such as Inspiration's, is filled at once instead."""
        if self._who != GM and (self.low, self.value, self.high) == (0, 0, 1):
            self._controller.do(Adjust(self._who, self.field.key, 1))
        else:
            pop_up(self, self.fill_menu)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self.fill_menu)

    def fill_menu(self, menu: QMenu) -> None:
        NumberMenu(self, self._controller, self._who, self.field).fill(menu)

    def spoken(self) -> str:
        counted = f"{self.field.label}: {written(self.value)}"
        if self.full is not None:
            counted += f" of {self.full}" if self.is_capped() else f", base {self.full}"
        return f"{counted}, {self.end()}" if self.end() else counted

    def end(self) -> str:
        """Return "full" or "run out" for a counter at the bound that it doesn't start from."""
        counter = self._controller.state.counters.get(self.field.key)
        if counter is None or self.value == min(counter.start, self.high):
            return ""
        return {self.high: "full", self.low: "run out"}.get(self.value, "")

    def is_capped(self) -> bool:
        """Return whether being full is as high as the number goes."""
        return self.full is not None and self.high <= self.full

    def figures(self, size: float, ink: theme.Ink = "text") -> list[Run]:
        of = f"/{self.full}" if self.is_capped() else ""
        return [Run(written(self.value), ink, size, True), Run(of, "muted", 0.88)]


class Pips(HeldNumber):
    """This shows a number's name above its pips, or above its figure where they would
    be too many to count.
    """

    def _label(self) -> Run:
        return Run(self.field.label, "amber" if self.end() and self.high > 1 else "muted", 0.76)

    def minimumSizeHint(self) -> QSize:
        label = min(self._label().width(), px(_LONGEST_LABEL))
        pips = max(4, min(self.field.limits({})[1], MOST_PIPS))
        return QSize(max(label, px(pips * _PIP_STEP)) + px(6), px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, half = QPainter(self), theme.colours(), self.height() // 2
        self.paint_plate(painter, flat=True)
        left, room = px(3), self.width() - px(5)
        paint_runs(painter, QRect(left, 0, room, half), [self._label()])
        pips = max(self.value, self.high if self.full is None else self.full)
        if self.low != 0 or not 0 < pips <= MOST_PIPS:
            paint_runs(painter, QRect(left, half, room, half), self.figures(0.88, "pip"), 1)
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        step = min(px(_PIP_STEP + 1), room / pips)
        size = step - px(2.5)
        for pip in range(pips):
            painter.setPen(colours.pip)
            painter.setBrush(colours.pip if pip < self.value else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QRectF(left + 0.5 + pip * step, 1.5 * half - size / 2, size, size))


class LargeNumber(HeldNumber):
    """This shows a character's Luck, or a number of the whole table's after its name."""

    def __init__(self, controller: Controller, who: str, field: Field) -> None:
        super().__init__(controller, who, field)
        policy = QSizePolicy.Policy.Expanding if who == GM else QSizePolicy.Policy.Fixed
        self.setSizePolicy(policy, QSizePolicy.Policy.Fixed)
        self._is_lowest = False

    def show_lowest(self, is_lowest: bool) -> None:
        """Put “lowest” in the place of its name, where it takes no room from the character's."""
        if is_lowest != self._is_lowest:
            self._is_lowest, self._shown = is_lowest, ()
            self.refresh()

    def spoken(self) -> str:
        return super().spoken() + ", lowest" * self._is_lowest

    def _runs(self) -> list[Run]:
        return self.figures(1.4, "accent") if self._who == GM else self.figures(1.6)

    def _label(self) -> Run:
        if self._who == GM:
            return Run(self.field.label, size=0.92)
        return _LOWEST if self._is_lowest else Run(self.field.label, "muted", 0.88)

    def minimumSizeHint(self) -> QSize:
        digits = "0" * min(3, max(2, len(str(self.field.high))))
        capped = self.field.full is not None and len(digits) < 3
        widest = [Run(digits, size=1.6, bold=True), Run("/00" if capped else "", size=0.88)]
        label = min(self._label().width(), px(2 * _LONGEST_LABEL))
        if self.field.is_called_luck:  # Nothing moves when the lowest changes.
            label = _LOWEST.width() - px(4)
        return QSize(label + runs_width(widest, 1) + px(12), px(24))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, runs, area = QPainter(self), self._runs(), self.rect()
        self.paint_plate(painter, flat=self._who != GM)
        end = Run(self.end(), "amber", 0.8)
        left = max(0, area.width() - runs_width(runs, 1) - px(6 if self._who == GM else 2))
        start = px(7) if self._who == GM else max(0, left - self._label().width() - px(6))
        paint_runs(
            painter, QRect(start, 0, left - start - px(2), area.height()), [self._label(), end]
        )
        paint_runs(painter, area.adjusted(left, 0, 0, 0), runs, 1)


class Rerolls(HeldNumber):
    def minimumSizeHint(self) -> QSize:
        return QSize(px(ICON + 8) + Run("00").width(), px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        ink: theme.Ink = "pip" if self.value else "muted"
        self.paint_plate(painter, flat=True)
        figure = Run(str(self.value), ink)
        left = self.width() - figure.width() - px(4)
        corner = QPoint(left - px(ICON + 2), (self.height() - px(ICON)) // 2)
        paint_icon(painter, corner, "reroll", ink)
        paint_runs(painter, self.rect().adjusted(left, 0, 0, 0), [figure])


def small_number(controller: Controller, who: str, field: Field) -> HeldNumber:
    return (Rerolls if field.unit == "reroll" else Pips)(controller, who, field)
