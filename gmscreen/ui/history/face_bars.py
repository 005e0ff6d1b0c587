"""This module draws a bar for each face of a die."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gmscreen.report.dice_statistics import Bar
from gmscreen.ui import theme


class FaceBars(QWidget):
    """The bars show how often each face came up. The dashed line is a fair die's share."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: list[Bar] = []
        self.setAccessibleName(name)

    def show_bars(self, bars: list[Bar]) -> None:
        self.setFixedHeight(theme.px(58))
        if bars != self.bars:
            self.bars = bars
            self.setAccessibleDescription(", ".join(f"{_faces(bar)}: {bar.seen}" for bar in bars))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        painter, colours = QPainter(self), theme.colours()
        painter.setFont(theme.font(0.8))
        metrics = painter.fontMetrics()
        floor, step = self.height() - metrics.height(), self.width() / len(self.bars)
        fair = floor / max(bar.seen / bar.expected for bar in self.bars)
        widest = max(metrics.horizontalAdvance(_faces(bar)) for bar in self.bars)
        labelled = 1 if widest + theme.px(2) < step else 3 if len(self.bars) % 3 == 1 else 2
        painter.setPen(colours.muted)
        for index, bar in enumerate(self.bars):
            height = max(1, fair * bar.seen / bar.expected)
            area = QRectF((index + 0.12) * step, floor - height, step * 0.76, height)
            painter.fillRect(area, colours.accent if bar.seen else colours.line)
            if index % labelled == 0:
                half = metrics.horizontalAdvance(_faces(bar)) / 2
                left = min(max(0, area.center().x() - half), self.width() - 2 * half)
                painter.drawText(round(left), floor + metrics.ascent(), _faces(bar))
        painter.setPen(QPen(colours.text, 1, Qt.PenStyle.DashLine))
        painter.drawLine(0, round(floor - fair), self.width(), round(floor - fair))


def _faces(bar: Bar) -> str:
    return str(bar.faces[0]) if len(bar.faces) == 1 else f"{bar.faces[0]}–{bar.faces[-1]}"
