"""This module draws where a d100 fell among its thresholds."""

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.rolls import Roll
from gmscreen.refusal import Refusal
from gmscreen.rules.rulebook import Rulebook
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.painted import Run, paint_runs

_SIDES = 100
Marks = tuple[tuple[str, int], ...]


def marks_of(book: Rulebook, roll: Roll) -> Marks:
    """Return the thresholds of a d100 against a target, lowest first. Other rolls have none."""
    if roll.target is None or roll.total is None or {d.sides for d in roll.dice} != {_SIDES}:
        return ()
    try:
        aim = book.kind(roll.request).aim(roll)
    except Refusal:
        aim = None
    # Its game may have been changed since, and the log's own target is what counted.
    named = aim.marks if aim and aim.target == roll.target else ()
    own = () if any(at == roll.target for _, at in named) else (("Needs", roll.target),)
    return tuple(sorted((*named, *own), key=lambda mark: mark[1]))


class Thresholds(QWidget):
    HEIGHT = 34

    def __init__(self) -> None:
        super().__init__()
        self.marks: Marks = ()
        self._target, self._total, self._under = 0, 0, True

    def show_roll(self, roll: Roll | None, marks: Marks) -> None:
        self.marks = marks
        if roll and marks:
            self._target, self._total, self._under = roll.target or 0, roll.total or 0, roll.under
            named = ", ".join(f"{name} {at}" for name, at in marks)
            self.setAccessibleName(f"Rolled {self._total}. {named}")
            self.update()

    def _x(self, value: float) -> float:
        return max(0.0, min(value, _SIDES)) / _SIDES * (self.width() - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        top, tall = px(10), px(8)
        painter.fillRect(QRectF(0, top, self.width(), tall), colours.line)
        edges = [self._x(at if self._under else at - 1) for _, at in self.marks]
        # Each threshold shades all that is beyond it, so the better a zone, the deeper.
        for edge, (_, at) in zip(edges, self.marks, strict=True):
            wins = at <= self._target if self._under else at >= self._target
            shade = QColor(colours.success if wins else colours.amber)
            shade.setAlpha(140 if wins else 70)
            left, right = (0, edge) if self._under else (edge, self.width())
            painter.fillRect(QRectF(left, top, right - left, tall), shade)
        free = 0
        for edge, (name, at) in zip(edges, self.marks, strict=True):
            painter.fillRect(QRectF(edge, top, px(2), tall), colours.panel)
            is_target = at == self._target
            label = Run(f"{name} {at}", "text" if is_target else "muted", 0.85, is_target)
            left = max(free, min(round(edge - label.width() / 2), self.width() - label.width()))
            below = QRect(left, top + tall, self.width() - left, self.height() - top - tall)
            paint_runs(painter, below, [label])
            free = left + label.width() + px(8)
        x = min(max(self._x(self._total - 0.5), px(5)), self.width() - px(5))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colours.panel)
        painter.setBrush(colours.text)
        painter.drawPolygon(
            QPolygonF([QPointF(x - px(6), 0), QPointF(x + px(6), 0), QPointF(x, top + px(3))])
        )
