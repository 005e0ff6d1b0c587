"""The rows of the turn order: keeping them in step, dragging them, typing down them."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.model.controller import Controller
from gmscreen.play.fight_actions import EditFighters
from gmscreen.ui import theme
from gmscreen.ui.turns.fighter_row import FighterRow
from gmscreen.ui.turns.fighters import Fighter, lineup
from gmscreen.ui.widgets import column


class FighterList(QWidget):
    dragged_to = Signal(int)

    def __init__(self, controller: Controller, before: QWidget) -> None:
        """Tab comes to the rows from `before`."""
        super().__init__()
        self._controller, self._before = controller, before
        self.rows: dict[str, FighterRow] = {}
        self._gap: int | None = None
        """While a row is dragged, how many rows lie above the place where it would land."""
        self._column = column(None, gap=2, margin=2)
        self.setLayout(self._column)
        controller.finish_typing.connect(self._finish_typing)

    def refresh(self) -> None:
        fighters, old = lineup(self._controller.state), self.rows
        self.rows = {f.id: old.get(f.id) or self._new_row(f) for f in fighters}
        for gone in (row for who, row in old.items() if who not in self.rows):
            gone.initiative.setModified(False)
            self._column.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        if list(old) != list(self.rows):
            stops = [self._before]
            for place, row in enumerate(self.rows.values()):
                self._column.removeWidget(row)
                self._column.insertWidget(place, row)
                row.show()
                stops += [row.initiative, row.damage, row.more, row.tie]
            for first, second in pairwise(stops):
                self.setTabOrder(first, second)
        for fighter in fighters:
            self.rows[fighter.id].show_fighter(fighter)

    def paintEvent(self, event: QPaintEvent) -> None:
        rows, thick = list(self.rows.values()), theme.px(2)
        if self._gap is not None and rows:
            above = rows[: self._gap]
            y = above[-1].geometry().bottom() + 1 if above else rows[0].y() - thick
            QPainter(self).fillRect(0, y, self.width(), thick, theme.colours().accent)

    def _new_row(self, fighter: Fighter) -> FighterRow:
        row = FighterRow(self._controller, fighter)
        row.dragged.connect(self._drag)
        row.dropped.connect(partial(self._drop, fighter.id))
        row.entered.connect(partial(self._go_on_from, fighter.id))
        return row

    def _drag(self, at: QPoint) -> None:
        y = self.mapFromGlobal(at).y()
        self._gap = sum(row.geometry().center().y() < y for row in self.rows.values())
        self.dragged_to.emit(y)
        self.update()

    def _drop(self, who: str, at: QPoint) -> None:
        self._drag(at)
        gap, self._gap = self._gap or 0, None
        if who in self.rows:
            place = gap - (gap > list(self.rows).index(who))
            self._controller.do(EditFighters((who,), position=place))

    def _go_on_from(self, who: str) -> None:
        """Enter leads to the next who has no initiative, and after the last, out of the fields."""
        waiting = (r for r in self.rows.values() if r.fighter.initiative is None)
        row = next((row for row in waiting if row.fighter.id != who), None)
        if row:
            row.initiative.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.rows[who].initiative.clearFocus()

    def _finish_typing(self) -> None:
        for row in list(self.rows.values()):
            row.take_initiative()
