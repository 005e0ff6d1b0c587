"""What the centre paints: dice, and text as large as will fit."""

from functools import cache
from math import ceil, cos, radians, sin, sqrt
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.rules.dice import FUDGE, die_name
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.painted import Run, paint_runs, runs_width

_MOST_DICE = 16
# Corners of a die's outline and of its upper face, and the outline's turn in degrees.
_SHAPES = {
    4: (3, 0, 0),
    6: (4, 0, 45),
    FUDGE: (4, 0, 45),
    8: (4, 0, 0),
    10: (5, 0, 36),
    12: (10, 5, 0),
    20: (6, 3, 0),
}
_ROUND = (16, 0, 0)


class Shown(NamedTuple):
    sides: int
    face: str
    counts: bool = True


@cache
def _corners(count: int, turn: int, radius: float) -> tuple[QPointF, ...]:
    angles = (radians(turn + 360 * corner / count) for corner in range(count))
    return tuple(QPointF(radius * sin(angle), -radius * cos(angle)) for angle in angles)


class DicePicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._dice: list[Shown] = []
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def show_dice(self, dice: list[Shown]) -> None:
        if dice != self._dice:
            self._dice = dice
            self.setAccessibleName(
                ", ".join(f"{die_name(d.sides)} {d.face}" for d in dice[:_MOST_DICE])
            )
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(136), px(108))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(136), px(70))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, dice = QPainter(self), self._dice[:_MOST_DICE]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        across = ceil(sqrt(len(dice))) or 1
        down = ceil(len(dice) / across) or 1
        size = min(self.width() / across, self.height() / down)
        for index, die in enumerate(dice):
            line, place = divmod(index, across)
            centre = QPointF(place - (across - 1) / 2, line - (down - 1) / 2) * size
            painter.resetTransform()
            painter.translate(QRectF(self.rect()).center() + centre)
            self._paint_die(painter, die, size / 2 - 2)

    def _paint_die(self, painter: QPainter, die: Shown, radius: float) -> None:
        colours = theme.colours()
        outer, inner, turn = _SHAPES.get(die.sides, _ROUND)
        edge = QColor(colours.accent if die.counts else colours.line)
        outline = _corners(outer, turn, radius * (1.15 if turn == 45 else 1))
        painter.setBrush(colours.raised if die.counts else colours.panel)
        painter.setPen(QPen(edge, max(1.0, radius / 28)))
        painter.drawPolygon(QPolygonF(list(outline)))
        if inner:
            face = _corners(inner, turn, radius * 0.68)
            edge.setAlpha(80)
            painter.setPen(QPen(edge, 1))
            painter.drawPolygon(QPolygonF(list(face)))
            for corner, tip in zip(face, outline[:: outer // inner], strict=True):
                painter.drawLine(corner, tip)
        font = QFont(theme.font(bold=True))
        shrink = (0.55 if outer == 3 else 0.72) * min(1, 2.4 / max(1, len(die.face)))
        font.setPixelSize(max(6, round(radius * shrink)))
        font.setStrikeOut(not die.counts)
        painter.setFont(font)
        painter.setPen(colours.text if die.counts else colours.muted)
        area = QRectF(-radius, -radius, 2 * radius, 2 * radius)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, die.face)


class FittedText(QWidget):
    """One line that shrinks, down to ordinary text, before it is cut short."""

    def __init__(self, size: float) -> None:
        super().__init__()
        self._size = size
        self._runs: tuple[Run, ...] = (Run(""),)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        theme.look.changed.connect(self.updateGeometry)

    def text(self) -> str:
        return " ".join(run.text for run in self._runs if run.text)

    def show_runs(self, *runs: Run) -> None:
        """Their sizes are relative to this line's."""
        if runs != self._runs:
            self._runs = runs
            self.setAccessibleName(self.text())
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(40), theme.metrics(self._size).height())

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._size
        while True:
            runs = [run._replace(size=run.size * size) for run in self._runs]
            if size <= 1 or runs_width(runs, 8) <= self.width():
                break
            size = max(1, size - 0.15)
        paint_runs(QPainter(self), self.rect(), runs, 8)
