"""This module builds a line of controls whose places never depend on what they show."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.ui.theme import px
from gmscreen.ui.widgets import discard

_GAP = 3


class Strip(QWidget):
    """Each control has its least width, and those that expand share the rest. It wraps if it must.

    With `even`, all are as wide as the widest, so that rows of as many line up.
    """

    def __init__(self, line_height: int = 24, even: bool = False) -> None:
        super().__init__()
        self._line_height, self._even = line_height, even
        self.controls: list[QWidget] = []

    def hold(self, controls: Sequence[QWidget]) -> None:
        for old in self.controls:
            if old not in controls:
                discard(old)
        self.controls = list(controls)
        for control in controls:
            if control.parent() is not self:
                control.setParent(self)
                control.show()
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._widths(), default=0), self.minimumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _widths(self) -> list[int]:
        widths = [
            max(control.minimumSizeHint().width(), control.minimumWidth())
            for control in self.controls
        ]
        return [max(widths)] * len(widths) if self._even and widths else widths

    def _lines(self) -> list[list[tuple[QWidget, int]]]:
        lines: list[list[tuple[QWidget, int]]] = []
        room = 0
        for control, width in zip(self.controls, self._widths(), strict=True):
            if not lines or width > room:
                lines.append([])
                room = self.width()
            lines[-1].append((control, width))
            room -= width + px(_GAP)
        return lines

    def _arrange(self) -> None:
        lines, gap, height = self._lines(), px(_GAP), px(self._line_height)
        for number, line in enumerate(lines):
            measured = lines[0] if self._even else line
            spare = self.width() + gap - sum(width + gap for _, width in measured)
            growing = sum(_expands(control) for control, _ in measured)
            left = 0.0
            for control, least in line:
                right = left + least + (spare / growing if growing and _expands(control) else 0)
                top = number * (height + gap)
                control.setGeometry(round(left), top, round(right) - round(left), height)
                left = right + gap
        self.setFixedHeight(max(0, len(lines) * (height + gap) - gap))


def _expands(control: QWidget) -> bool:
    return control.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding
