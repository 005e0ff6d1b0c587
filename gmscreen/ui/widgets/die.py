"""This module draws a die."""

from functools import cache
from math import cos, radians, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from gmscreen.dice.faces import FUDGE, TENS
from gmscreen.ui import theme

# Corners of a die's outline and of its upper face, and the outline's turn in degrees.
_SHAPES = {
    4: (3, 0, 0),
    6: (4, 0, 45),
    FUDGE: (4, 0, 45),
    8: (4, 0, 0),
    10: (5, 0, 36),
    TENS: (5, 0, 36),
    12: (10, 5, 0),
    20: (6, 3, 0),
}
_ROUND = (40, 0, 0)


@cache
def _corners(count: int, turn: int) -> tuple[QPointF, ...]:
    angles = (radians(turn + 360 * corner / count) for corner in range(count))
    return tuple(QPointF(sin(angle), -cos(angle)) for angle in angles)


def paint_die(
    painter: QPainter,
    box: QRectF,
    sides: int,
    face: str,
    counts: bool = True,
    colours: theme.Colours | None = None,
    tint: QColor | None = None,
) -> None:
    """Draw a die. One that doesn't count is faint, and its face is struck through."""
    colours, centre, radius = colours or theme.colours(), box.center(), box.width() / 2 - 2
    outer, inner, turn = _SHAPES.get(sides, _ROUND)
    edge = QColor((tint or colours.accent) if counts else colours.line)
    reach = radius * (1.15 if turn == 45 else 1)
    outline = [centre + corner * reach for corner in _corners(outer, turn)]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(colours.raised if counts else colours.panel)
    painter.setPen(QPen(edge, max(1.0, radius / 28)))
    painter.drawPolygon(QPolygonF(outline))
    if tint and counts:
        painter.setBrush(QColor(tint.red(), tint.green(), tint.blue(), 60))
        painter.drawPolygon(QPolygonF(outline))
    if inner:
        top = [centre + corner * radius * 0.72 for corner in _corners(inner, turn)]
        edge.setAlpha(80)
        painter.setPen(QPen(edge, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolygon(QPolygonF(top))
        for corner, tip in zip(top, outline[:: outer // inner], strict=True):
            painter.drawLine(corner, tip)
    font = QFont(theme.font(bold=True))
    shrink = (0.55 if outer == 3 else 0.72) * min(1, 2.4 / max(1, len(face)))
    font.setPixelSize(max(6, round(radius * shrink)))
    font.setStrikeOut(not counts)
    painter.setFont(font)
    painter.setPen(colours.text if counts else colours.muted)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, face)
