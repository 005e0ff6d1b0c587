"""This module shows a deal of chips on the stage: each die that was rolled, and the
chip that it drew.
"""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.rolls import Thrown
from gmscreen.campaign.rows import Row
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, column, paint_chip, scrolling
from gmscreen.ui.widgets.die import paint_die
from gmscreen.ui.widgets.painted import Run, paint_runs
from gmscreen.ui.widgets.quiet import paint_dot
from gmscreen.wording import row_words
from gmscreen.wording.amounts import besides_the_deal, drawn_words

_LEAST_LINE, _MOST_LINE = 27, 54


def is_one_deal(row: Row) -> bool:
    """Return whether it is a single morning's deal. Several days of them are only read out."""
    drawers = [thrown.who for thrown in row.entry.thrown if thrown.dealt]
    return bool(drawers) and len(drawers) == len(set(drawers))


class DealView(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.draws = _Draws(controller)
        self._remark, self._rest = Label(ink="amber", wrap=True), Label(ink="muted", wrap=True)
        content, layout = QWidget(), column(self._remark, self.draws, self._rest)
        layout.setStretchFactor(self.draws, 1)
        content.setLayout(layout)
        self.setLayout(column(scrolling(content)))

    def show_row(self, row: Row) -> None:
        state = self._controller.state
        self.draws.show_draws([thrown for thrown in row.entry.thrown if thrown.dealt])
        others = "; ".join(besides_the_deal(state, row.entry))
        for label, text in ((self._remark, row_words(state, row).remark), (self._rest, others)):
            label.show_text(text)
            label.setVisible(bool(text))


class _Draws(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._draws: list[Thrown] = []

    def show_draws(self, draws: list[Thrown]) -> None:
        state, self._draws = self._controller.state, draws
        self.setAccessibleName(
            "; ".join(f"{state.name(d.who)} {drawn_words(state, d)}" for d in draws)
        )
        self.setMinimumHeight(px(_LEAST_LINE) * len(draws))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(240), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, state = QPainter(self), self._controller.state
        book, colours = rulebook(state), colour_places(state)
        names = [Run(state.name(draw.who), size=1.15, bold=True) for draw in self._draws]
        start = min(max((name.width() for name in names), default=0) + px(40), self.width() // 3)
        most = max((len(draw.dice) for draw in self._draws), default=1)
        line = min(px(_MOST_LINE), self.height() // max(1, len(names)))
        size = min(line - px(4), round((self.width() - start) / most / 2.7))
        for place, (draw, name) in enumerate(zip(self._draws, names, strict=True)):
            top = place * line + (line - size) // 2
            paint_dot(painter, QPoint(0, top + size // 2), colours.get(draw.who), 11)
            paint_runs(painter, QRect(px(18), top, start - px(24), size), [name])
            for number, (die, key) in enumerate(zip(draw.dice, draw.dealt, strict=False)):
                left = start + round(number * size * 2.7)
                inset = size * 0.08
                box = QRectF(left + inset, top + inset, size - 2 * inset, size - 2 * inset)
                paint_die(painter, box, die.sides, str(die.face))
                if (field := book.field(key)) and field.token:
                    paint_chip(painter, QPoint(left + size, top), size, field.token)
