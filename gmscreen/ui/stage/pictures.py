"""This module paints the stage's dice, and a line of text as large as will fit."""

from math import ceil, sqrt
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.dice.faces import die_name
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.die import paint_die
from gmscreen.ui.widgets.painted import Run, paint_runs, runs_width

_MOST_DICE = 16


class ShownDie(NamedTuple):
    sides: int
    face: str
    counts: bool = True
    ink: theme.Ink | None = None
    caption: str = ""


class DicePicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.dice: list[ShownDie] = []
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(px(136), px(108))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(136), px(70))

    def show_dice(self, dice: list[ShownDie]) -> None:
        if dice != self.dice:
            self.dice = dice
            self.setAccessibleName(", ".join(map(_spoken, dice[:_MOST_DICE])))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, dice, colours = QPainter(self), self.dice[:_MOST_DICE], theme.colours()
        across = ceil(sqrt(len(dice))) or 1
        down = ceil(len(dice) / across) or 1
        caption = px(16) if any(die.caption for die in dice) else 0
        size = min(self.width() / across, self.height() / down - caption)
        for index, die in enumerate(dice):
            line, place = divmod(index, across)
            corner = QPointF((place - across / 2) * size, (line - down / 2) * (size + caption))
            box = QRectF(QRectF(self.rect()).center() + corner, QSizeF(size, size))
            tint = colours.ink(die.ink) if die.ink else None
            paint_die(painter, box, die.sides, die.face, die.counts, tint=tint)
            painter.setFont(theme.font(0.92, bold=True))
            painter.setPen(tint or colours.muted)
            under = QRectF(box.left(), box.bottom(), size, caption)
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, die.caption)


def _spoken(die: ShownDie) -> str:
    words = f"{die.caption} {die_name(die.sides)} shows {die.face}".strip()
    return words if die.counts else f"{words}, which doesn't count"


class FittedText(QWidget):
    """This is one line that shrinks, down to ordinary text, before it is cut short."""

    def __init__(self, size: float) -> None:
        super().__init__()
        self._size = size
        self._runs: tuple[Run, ...] = (Run(""),)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        theme.look.changed.connect(self.updateGeometry)

    def text(self) -> str:
        return " ".join(run.text for run in self._runs if run.text)

    def show_runs(self, *runs: Run) -> None:
        """Show these pieces of text, whose sizes are relative to this line's."""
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
