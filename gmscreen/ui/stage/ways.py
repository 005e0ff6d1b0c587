"""The ways out of a roll, as buttons and as menu items."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gmscreen.campaign.rows import Row
from gmscreen.model.controller import Controller
from gmscreen.play.ways_out import WayOut, ways_out
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, add_item, paint_chip, pop_up
from gmscreen.ui.widgets.keys import letter_hint
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs, runs_width
from gmscreen.wording.rolls import roll_title

WAY_KEYS = "JKL"
_HEIGHT, _GAP, _CHIP = 40, 5, 26


def way_text(way: WayOut) -> str:
    return f"{way.label}{': ' if way.gamble else ' '}{way.result} ({way.cost})"


def _ticked(way: WayOut, text: str) -> str:
    return f"✓ {text}" if way.gains else text


def add_ways(menu: QMenu, controller: Controller, ways: list[WayOut]) -> None:
    for way in ways:
        add_item(menu, _ticked(way, way_text(way)), partial(controller.do, way.action))


def offer_attaching(menu: QMenu, controller: Controller, who: str, key: str) -> None:
    """Items that spend this number on the roll in the centre, each naming that roll."""
    row = controller.attachable(who)
    roll = row.roll_of(who) if row else None
    if row is None or roll is None:
        return
    what = f"{controller.state.name(who)}'s {roll_title(roll)}"
    for way in ways_out(controller.campaign, row, who):
        if way.spends == key:
            add_item(menu, f"On {what}: {way_text(way)}", partial(controller.do, way.action))


class WayButton(PaintedButton):
    def __init__(self, controller: Controller, key: str) -> None:
        super().__init__(lambda: self.way and controller.do(self.way.action))
        self.way: WayOut | None = None
        self._key = key

    def show_way(self, way: WayOut) -> None:
        if way != self.way:
            self.way = way
            key = f" Key: {letter_hint(self._key)}" if self._key else ""
            self.describe(way_text(way), f"{way_text(way)}.{key}")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """After the first click another way lies here, and it would be paid for too."""

    def _lines(self) -> tuple[list[Run], list[Run]]:
        if self.way is None:
            return [Run("")], [Run("")]
        way = self.way
        ink: theme.Ink = "success" if way.gains else "accent" if way.gamble else "muted"
        result = Run(_ticked(way, way.result), ink, 0.92, way.gains)
        return [Run(way.label), Run(way.cost, "muted", 0.8)], [result]

    def _left(self) -> int:
        return px(_CHIP + 11 if self.way and self.way.token else 8)

    def sizeHint(self) -> QSize:
        top, bottom = self._lines()
        widest = max(runs_width(top, 6), runs_width(bottom) + (px(14) if self._key else 0))
        return QSize(self._left() + widest + px(8), px(_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, way, half = QPainter(self), self.way, self.height() // 2
        self.paint_plate(painter, edge=theme.colours().success if way and way.gains else None)
        if way and way.token:
            paint_chip(painter, QPoint(px(6), half - px(_CHIP) // 2), px(_CHIP), way.token)
        top, bottom = self._lines()
        width = self.width() - self._left() - px(4)
        paint_runs(painter, QRect(self._left(), px(2), width, half - px(1)), top, 6)
        paint_runs(painter, QRect(self._left(), half, width, half - px(3)), bottom)
        corner = QRect(self.width() - px(13), half, px(12), half - px(2))
        paint_runs(painter, corner, [Run(self._key, "muted", 0.8)])


class WaysStrip(QWidget):
    """As many buttons as fit its lines; the rest are under More."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.ways: list[WayOut] = []
        self.buttons: list[WayButton] = []
        self._placed, self._lines, self._most_lines = 0, 1, 2
        self.more = Button("More ▾", lambda: pop_up(self.more, self._fill_more), "More follow-ups")
        self.more.setParent(self)
        self.more.hide()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(_HEIGHT))

    def sizeHint(self) -> QSize:
        return QSize(px(400), self._lines * (px(_HEIGHT) + px(_GAP)) - px(_GAP))

    def allow_lines(self, most: int) -> None:
        widths = (button.sizeHint().width() + px(_GAP) for button in self.buttons[: len(self.ways)])
        lines = most if sum(widths) - px(_GAP) > self.width() else 1
        self._most_lines = most
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def show_ways(self, row: Row | None, who: str) -> None:
        self.ways = ways_out(self._controller.campaign, row, who) if row else []
        while len(self.buttons) < len(self.ways):
            number = len(self.buttons)
            self.buttons.append(WayButton(self._controller, WAY_KEYS[number : number + 1]))
            self.buttons[-1].setParent(self)
        for button, way in zip(self.buttons, self.ways, strict=False):
            button.show_way(way)
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.allow_lines(self._most_lines)
        self._place()

    def _place(self) -> None:
        height, gap = px(_HEIGHT), px(_GAP)
        more_width, x, y = self.more.sizeHint().width(), 0, 0
        self._placed = 0
        for index, button in enumerate(self.buttons[: len(self.ways)]):
            width = min(button.sizeHint().width(), self.width())
            if x and x + width > self.width() and y + 2 * height + gap <= self.height():
                x, y = 0, y + height + gap
            last_line = y + 2 * height + gap > self.height()
            room = self.width() - (more_width + gap) * (last_line and index + 1 < len(self.ways))
            if x and x + width > room:
                break
            button.setGeometry(x, y, min(width, room), height)
            x += min(width, room) + gap
            self._placed += 1
        for index, button in enumerate(self.buttons):
            button.setVisible(index < self._placed)
        self.more.setGeometry(x, y, more_width, height)
        self.more.setVisible(self._placed < len(self.ways))

    def _fill_more(self, menu: QMenu) -> None:
        add_ways(menu, self._controller, self.ways[self._placed :])
