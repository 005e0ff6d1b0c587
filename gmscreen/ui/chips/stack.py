"""This module draws someone's chips of one colour.

A click offers their uses, and a drag passes one on.
"""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QSize, Signal
from PySide6.QtGui import QCursor, QEnterEvent, QFocusEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QWidget

from gmscreen.model.controller import Controller
from gmscreen.rules.fields import Field
from gmscreen.ui.party.number_menu import NumberMenu
from gmscreen.ui.party.pips import HeldNumber
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.chip import chip_picture, paint_chip
from gmscreen.ui.widgets.painted import Run, paint_runs

CHIP = 29
_STEP, _MOST_SPREAD = 28, 3


class Stack(HeldNumber):
    """A few chips lie side by side. More are one chip and their count."""

    pointed_at = Signal()
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)

    def __init__(
        self,
        controller: Controller,
        who: str,
        field: Field,
        offer_more: Callable[[QWidget, QMenu], None] = lambda *_: None,
    ) -> None:
        super().__init__(controller, who, field)
        assert field.token
        self._token, self._offer_more = field.token, offer_more
        self._pressed_at, self._dragging = QPoint(), False
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def fill_menu(self, menu: QMenu) -> None:
        uses = NumberMenu(self, self._controller, self._who, self.field)
        uses.offer_spending(menu)
        uses.offer_bumps_and_soaks(menu)
        self._offer_more(self, menu)
        menu.addSeparator()
        uses.offer_passing(menu)

    def refresh(self) -> None:
        super().refresh()
        self.setVisible(self.value > 0)

    def spoken(self) -> str:
        return f"{self._controller.state.name(self._who)}: {self.field.amount(self.value)}"

    def describe(self, name: str, tip: str = "") -> None:
        super().describe(name, f"{name}. Click to spend one. In the tray, drag one to pass it on.")
        self.updateGeometry()

    def _spread(self) -> int:
        return max(1, self.value) if self.value <= _MOST_SPREAD else 1

    def _count(self) -> Run:
        return Run(f"×{self.value}    " if self.value > _MOST_SPREAD else "", size=0.92)

    def sizeHint(self) -> QSize:
        chips = px(CHIP + 2) + px(_STEP) * (self._spread() - 1)
        return QSize(chips + self._count().width(), px(CHIP + 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        self.paint_plate(painter, flat=True)
        for place in range(self._spread()):
            paint_chip(painter, QPoint(px(1) + place * px(_STEP), px(1)), px(CHIP), self._token)
        paint_runs(painter, self.rect().adjusted(px(CHIP + 1), 0, 0, 0), [self._count()])

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed_at.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.pointed_at.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
        if not self._dragging and self.isDown() and moved >= QApplication.startDragDistance():
            self._dragging = True
            self.setCursor(QCursor(chip_picture(self._token, px(CHIP), self.devicePixelRatioF())))
        if self._dragging:
            self.dragged.emit(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragging, self._dragging = self._dragging, False
        self.unsetCursor()
        # A shaky click that never left the stack is still a click.
        super().mouseReleaseEvent(event)
        if was_dragging:
            event.accept()  # Otherwise the giver's line takes it for a click, and selects them.
            self.dropped.emit(event.globalPosition().toPoint())
