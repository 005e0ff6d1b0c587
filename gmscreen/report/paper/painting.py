"""This module paints a figure, in whatever inks the page or the screen has."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from gmscreen.report.figure import ChartFigure, FigureLabel, Ink

_SHARE_LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


def paint_figure(
    painter: QPainter,
    figure: ChartFigure,
    font: QFont,
    em: float,
    inks: Mapping[Ink, QColor],
    colours: Mapping[str, QColor] | None = None,
) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for path in figure.paths:
        polygon = QPolygonF([QPointF(x * em, y * em) for x, y in path.points])
        if path.width:
            pen = QPen((colours or {}).get(path.who or "", inks[path.ink]), path.width * em)
            if path.dashed:
                pen.setDashPattern([4, 5])
            painter.setPen(pen)
            painter.drawPolyline(polygon)
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(inks[path.ink])
            painter.drawPolygon(polygon)
    painter.setPen(QPen(inks["ink"], 0.09 * em))
    for disc in figure.discs:
        painter.setBrush(inks["ink" if disc.filled else "paper"])
        painter.drawEllipse(QPointF(disc.x * em, disc.y * em), disc.radius * em, disc.radius * em)
    for label in figure.labels:
        painter.setPen(inks[label.ink])
        _paint_label(painter, label, QFont(font), em)
    painter.restore()


def _paint_label(painter: QPainter, label: FigureLabel, font: QFont, em: float) -> None:
    font.setPixelSize(round(label.size * em))
    font.setBold(label.bold)
    painter.setFont(font)
    metrics, words = QFontMetricsF(font), label.text
    if label.room:
        words = metrics.elidedText(words, Qt.TextElideMode.ElideRight, label.room * em)
    left = label.x * em - metrics.horizontalAdvance(words) * _SHARE_LEFT_OF_ANCHOR[label.anchor]
    painter.drawText(QPointF(left, label.y * em + metrics.capHeight() / 2), words)
