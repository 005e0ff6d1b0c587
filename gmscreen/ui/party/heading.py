"""The top of a card: the number key, the name, how they stand, and their Luck with its meter."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs, runs_width

_MOST_SEGMENTS = 30


class Standing(NamedTuple):
    name: str = ""
    key: str = ""
    lowest: bool = False
    words: str = ""
    luck: int | None = None
    full: int | None = None
    floor: int = 0
    meter: bool = False


class Heading(PaintedButton):
    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__(on_click)
        self._shown = Standing()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_standing(self, shown: Standing) -> None:
        if shown != self._shown:
            self._shown = shown
            luck = "" if shown.luck is None else f"Luck {shown.luck}"
            luck += "" if shown.full is None else f" of {shown.full}"
            words = dotted(shown.name, luck, "lowest in Luck" * shown.lowest, shown.words)
            self.describe(words, dotted(words, f"key {shown.key}" * bool(shown.key)))

    def sizeHint(self) -> QSize:
        return QSize(px(150), px(23))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, shown = QPainter(self), self._shown
        if self.hasFocus():
            self.paint_plate(painter)
        height = self.height() - px(4) * shown.meter
        luck = [
            Run("" if shown.luck is None else str(shown.luck), size=1.35, bold=True),
            Run("" if shown.full is None else f"/{shown.full}", "muted", 0.8),
        ]
        right = self.width() - runs_width(luck, 1) - px(2)
        paint_runs(painter, QRect(right, 0, self.width() - right, height), luck, 1)
        paint_runs(painter, QRect(px(1), 0, px(12), height), [Run(shown.key, "muted", 0.8)])
        area = QRect(px(13), 0, right - px(17), height)
        name, lowest = (
            Run(shown.name, size=1.05, bold=True),
            Run("lowest" * shown.lowest, "failure", 0.8),
        )
        room = area.width() - runs_width([lowest]) - px(5) * shown.lowest
        name = name._replace(
            text=name.metrics().elidedText(name.text, Qt.TextElideMode.ElideRight, room)
        )
        runs = [name, lowest, Run(shown.words, "muted", 0.8)]
        if runs_width(runs, 5) > area.width():
            runs[2] = runs[2]._replace(text=shown.words.replace("the long ", ""))
        paint_runs(
            painter, area, runs if runs_width(runs[:2], 5) + px(20) < area.width() else runs[:2], 5
        )
        if shown.meter and shown.luck is not None and shown.full:
            self._paint_meter(painter, shown.luck, max(shown.full, shown.luck))

    def _paint_meter(self, painter: QPainter, luck: int, full: int) -> None:
        """Luck under the floor can't be spent, and is drawn fainter."""
        colours, top, width = theme.colours(), self.height() - px(4), self.width()
        lit = colours.failure if self._shown.lowest else colours.accent
        if full > _MOST_SEGMENTS:
            painter.fillRect(QRectF(0, top, width, px(3)), colours.line)
            painter.fillRect(QRectF(0, top, width * luck / full, px(3)), lit)
            return
        for point in range(full):
            colour = colours.muted if point < self._shown.floor else lit
            segment = QRectF(width * point / full, top, width / full - px(2), px(3))
            painter.fillRect(segment, colour if point < luck else colours.line)
