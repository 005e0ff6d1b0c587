"""This module shows beside the result what the game would have the GM remember, each
as one button.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gmscreen.engine.due import Due
from gmscreen.model.controller import Controller
from gmscreen.play.fights.offers import Reminder
from gmscreen.ui import theme
from gmscreen.ui.fight.damage import ask_damage
from gmscreen.ui.party.missing import asking_for_numbers
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import MenuButton, add_item
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs
from gmscreen.wording.fights.offers import reminder_words

_HEIGHT, _GAP, _PADDING = 44, 7, 11
_LEAST_PROVISO = 150


class _ReminderButton(PaintedButton):
    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__(on_click)
        self._lines, self._proviso = (Run(""), Run("")), Run("")

    def show_words(self, why: str, what: str, proviso: str) -> None:
        self._lines = (Run(why), Run(what, "accent", bold=True))
        self._proviso = Run(proviso, "amber", 0.85)
        self.describe(f"{why}: {what} {proviso}".rstrip())

    def width_with(self, proviso: int) -> int:
        """Return the width that shows at most this much of the proviso."""
        why, what = (line.width() for line in self._lines)
        if self._proviso.text:
            what += px(_GAP) + min(proviso, self._proviso.width())
        return max(why, what) + 2 * px(_PADDING)

    def sizeHint(self) -> QSize:
        return QSize(self.width_with(self._proviso.width()), px(_HEIGHT))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Drop a double click's second half, which would roll whatever lies here next."""

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, half = QPainter(self), self.height() // 2
        self.paint_plate(painter, edge=theme.colours().accent)
        for top, line in zip((px(4), half), self._lines, strict=True):
            area = QRect(px(_PADDING), top, self.width() - px(_PADDING + 4), half - px(3))
            paint_runs(painter, area, [line])
        area.setLeft(area.left() + self._lines[1].width() + px(_GAP))
        paint_runs(painter, area, [self._proviso])


class ReminderStrip(QWidget):
    """It is one line high. What doesn't fit goes under a menu."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._source = Due(controller.engine)
        self._due: list[Reminder] = []
        self._buttons: list[_ReminderButton] = []
        self._placed = 0
        self.more = MenuButton("More", self._fill_more, name="More that is due")
        self.more.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(_HEIGHT))

    def refresh(self) -> bool:
        """Show what is due now, and say whether anything is."""
        self._due = self._source.now()
        while len(self._buttons) < len(self._due):
            self._buttons.append(_ReminderButton(partial(self._take, len(self._buttons))))
            self._buttons[-1].setParent(self)
        for button, reminder in zip(self._buttons, self._due, strict=False):
            button.show_words(
                *reminder_words(self._controller.state, reminder), reminder.offer.proviso
            )
        self._place()
        return bool(self._due)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        more, left, self._placed = self.more.sizeHint(), 0, 0
        for button in self._buttons[: len(self._due)]:
            room = self.width() - (more.width() + px(_GAP)) * (self._placed + 1 < len(self._due))
            width = min(button.sizeHint().width(), room)
            if left and left + button.width_with(px(_LEAST_PROVISO)) > room:
                break
            width = min(width, room - left)
            button.setGeometry(left, 0, width, px(_HEIGHT))
            left, self._placed = left + width + px(_GAP), self._placed + 1
        for place, button in enumerate(self._buttons):
            button.setVisible(place < self._placed)
        self.more.setGeometry(left, (px(_HEIGHT) - more.height()) // 2, more.width(), more.height())
        self.more.setVisible(self._placed < len(self._due))

    def _fill_more(self, menu: QMenu) -> None:
        for place in range(self._placed, len(self._due)):
            add_item(menu, self._buttons[place].accessibleName(), partial(self._take, place))

    def _take(self, place: int) -> None:
        who, offer, action, _, steps = self._due[place]
        controller = self._controller
        owner = self._buttons[place] if place < self._placed else self.more
        if steps:
            controller.showing_refusal(partial(controller.engine.submit_as_one, steps))
        elif action is None:
            ask_damage(owner, controller, who, heals=not offer.hurts)
        else:
            attempt = partial(controller.attempt, action)
            controller.showing_refusal(partial(asking_for_numbers, owner, controller, attempt))
