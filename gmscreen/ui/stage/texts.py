"""This module holds text for the stage, as large as will fit."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from gmscreen.ui import theme
from gmscreen.ui.stage.pictures import FittedText
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.painted import Run, paint_plate, paint_runs

_WRAPPED = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignVCenter.value
_SMALLEST = 1.3


class Headline(FittedText):
    """This is a result in the serif face. A few words stay on one line; a sentence wraps."""

    def __init__(self) -> None:
        super().__init__(_SMALLEST)

    def fit(self, width: int, height: int, largest: float) -> int:
        """Take the largest size that the room holds, and return the height that it then needs."""
        size = max(_SMALLEST, largest)
        while size > _SMALLEST and not self._fits(size, width, height, size > largest * 0.62):
            size = max(_SMALLEST, size * 0.93)
        if size != self._size:
            self._size = size
            self.update()
        return self._bounds(size, width).height()

    def sizeHint(self) -> QSize:
        return QSize(px(40), theme.metrics(_SMALLEST).height())

    def _fits(self, size: float, width: int, height: int, on_one_line: bool) -> bool:
        bounds, line = self._bounds(size, width), theme.metrics(size, True, True).height()
        most = min(height, line + 1) if on_one_line else height
        return bounds.width() <= width and bounds.height() <= most

    def _bounds(self, size: float, width: int) -> QRect:
        room = QRect(0, 0, width, 0)
        return theme.metrics(size, True, True).boundingRect(room, _WRAPPED, self.text())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setFont(theme.font(self._size, bold=True, serif=True))
        painter.setPen(theme.colours().ink(self._runs[0].ink))
        painter.drawText(self.rect(), _WRAPPED, self.text())


class Badges(FittedText):
    """This shows what a row cost or gave: each run on a plate of its own, in as many
    lines as it takes.
    """

    def __init__(self) -> None:
        super().__init__(1.0)

    def fit(self, width: int, size: float) -> int:
        self._size = size
        self.update()
        plates = self._plates(width)
        return plates[-1][0].bottom() + 1 if plates else 0

    def sizeHint(self) -> QSize:
        return QSize(px(40), px(18))

    def _plates(self, width: int) -> list[tuple[QRect, Run]]:
        plates, left, top, gap = [], 0, 0, px(5)
        for run in (run._replace(size=self._size, bold=True) for run in self._runs if run.text):
            wide, tall = min(width, run.width() + px(20)), run.metrics().height() + px(5)
            if left and left + wide > width:
                left, top = 0, top + tall + gap
            plates.append((QRect(left, top, wide, tall), run))
            left += wide + gap
        return plates

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        for plate, run in self._plates(self.width()):
            ground = QColor(theme.colours().ink(run.ink))
            ground.setAlpha(34)
            paint_plate(painter, plate, ground, ground)
            paint_runs(painter, plate.adjusted(px(10), 0, -px(6), 0), [run])
