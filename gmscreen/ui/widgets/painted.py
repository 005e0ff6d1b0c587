"""This module holds buttons that paint themselves: quicker to update than styled ones, and free in
their layout.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QSizePolicy, QWidget

from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.rules import odds, rolling
from gmscreen.rules.odds import percent
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.controls import Button, elided, set_tip
from gmscreen.ui.widgets.keys import key_tip
from gmscreen.ui.widgets.layouts import row

_OPTIONS = "the arrow shows options"


class Run(NamedTuple):
    """This is a piece of text in one style."""

    text: str
    ink: theme.Ink = "text"
    size: float = 1.0
    bold: bool = False
    serif: bool = False

    def font(self) -> QFont:
        return theme.font(self.size, self.bold, self.serif)

    def metrics(self) -> QFontMetrics:
        return theme.metrics(self.size, self.bold, self.serif)

    def width(self) -> int:
        return _width(self, theme.look.scale)

    def shrunk_to(self, room: int, least: float) -> "Run":
        """Return it at the largest size that fits the room, and no smaller than `least`."""
        run = self
        while run.width() > room and run.size > least:
            run = run._replace(size=max(least, run.size - 0.1))
        return run


@lru_cache(maxsize=4096)
def _width(run: Run, scale: float) -> int:
    return run.metrics().horizontalAdvance(run.text)


def runs_width(runs: Sequence[Run], gap: int = 4) -> int:
    shown = [run for run in runs if run.text]
    return sum(run.width() for run in shown) + px(gap) * max(0, len(shown) - 1)


def paint_runs(painter: QPainter, area: QRect, runs: Sequence[Run], gap: int = 4) -> None:
    """Draw pieces of text on one baseline. What doesn't fit ends in an ellipsis."""
    tallest = max(runs, key=lambda run: run.size).metrics()
    baseline = area.top() + (area.height() + tallest.ascent() - tallest.descent()) // 2
    x, colours = area.left(), theme.colours()
    for run in runs:
        room = area.right() + 2 - x
        if run.text and room > 0:
            width, text = run.width(), run.text
            if width > room:
                text = elided(run.metrics(), text, room)
            painter.setFont(run.font())
            painter.setPen(colours.ink(run.ink))
            painter.drawText(x, baseline, text)
            x += width + px(gap)


def paint_plate(painter: QPainter, area: QRect, ground: QColor, edge: QColor) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(ground)
    painter.setPen(edge)
    painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), px(5), px(5))


class PaintedButton(QAbstractButton):
    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: on_click())
        theme.look.changed.connect(self.updateGeometry)

    def describe(self, name: str, tip: str = "") -> None:
        """Call it when the content has changed."""
        self.setAccessibleName(name)
        set_tip(self, tip or name)
        self.update()

    def paint_plate(
        self, painter: QPainter, flat: bool = False, edge: QColor | None = None
    ) -> None:
        colours = theme.colours()
        if self.hasFocus():
            edge = colours.accent
        elif self.underMouse():
            edge = colours.muted
        if edge or not flat:
            ground = colours.panel if self.isDown() else colours.raised
            paint_plate(painter, self.rect(), ground, edge or colours.line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class RollButton(PaintedButton):
    """One click rolls. It shows its target, then its chance; options sit behind its arrow."""

    def __init__(
        self,
        on_click: Callable[[], object],
        on_options: Callable[["RollButton"], object] | None = None,
        key: str = "",
    ) -> None:
        super().__init__(on_click)
        self._on_options, self._key = on_options, key
        self._runs: tuple[Run, ...] = (Run(""),)
        self._width = 0

    def aim(self, label: str, state: State, who: str, request: RollRequest) -> None:
        book = rulebook(state)
        roll = rolling.aim(book, state, who, request)
        target = "" if roll.target is None else str(roll.target)
        self.show_roll(label, target, percent(odds.chance(book, roll)))

    def show_roll(self, label: str, target: str = "", chance: str = "") -> None:
        spoken = ", ".join(filter(None, (f"{label} {target}".strip(), chance)))
        # Against a d100 the target is the chance, and is said only once.
        chance = "%" if chance == f"{target}%" else chance
        runs = (Run(label, size=0.92), Run(target, bold=True), Run(chance, "accent", 0.8))
        if runs != self._runs:
            self._runs = runs
            options = _OPTIONS if self._on_options else ""
            self.describe(spoken, dotted(spoken, options, key_tip(self._key)))
            if self._width != self.sizeHint().width():
                self._width = self.sizeHint().width()
                self.updateGeometry()

    def arrow_width(self) -> int:
        return px(15) if self._on_options else 0

    def sizeHint(self) -> QSize:
        return QSize(runs_width(self._runs, 3) + px(9) + self.arrow_width(), px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, arrow = QPainter(self), self.arrow_width()
        self.paint_plate(painter)
        room = self.width() - arrow
        left = max(px(3), (room - runs_width(self._runs, 3)) // 2)
        paint_runs(painter, QRect(left, 0, room - left, self.height()), self._runs, 3)
        if arrow:
            painter.setPen(theme.colours().line)
            painter.drawLine(room, px(4), room, self.height() - px(4))
            paint_runs(painter, QRect(room + px(4), 0, arrow, self.height()), [Run("▾", "muted")])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_arrow = event.position().x() >= self.width() - self.arrow_width()
        if self._on_options and on_arrow and event.button() == Qt.MouseButton.LeftButton:
            self._on_options(self)
        else:
            super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._on_options:
            self._on_options(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._on_options and event.key() == Qt.Key.Key_Down:
            self._on_options(self)
        else:
            super().keyPressEvent(event)


class Segments(QWidget):
    """This picks one of a few choices, which are all in view. The first is chosen at the start."""

    def __init__(self, choices: dict[str, str], on_change: Callable[[], object]) -> None:
        super().__init__()
        self._values = list(choices)
        self._group = QButtonGroup(self)
        buttons = [Button(text, on_change, role="small") for text in choices.values()]
        for number, button in enumerate(buttons):
            button.setCheckable(True)
            button.setChecked(number == 0)
            self._group.addButton(button, number)
        self.setLayout(row(*buttons, None, gap=2))

    def value(self) -> str:
        return self._values[self._group.checkedId()]

    def choose(self, value: str) -> None:
        self._group.button(self._values.index(value)).setChecked(True)
