"""This module draws the rows of the log."""

from itertools import product

from PySide6 import QtWidgets
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QTableView

from gmscreen.campaign.rows import Row
from gmscreen.model.log_model import Index, LogModel
from gmscreen.ui import theme
from gmscreen.ui.log.lines import LogTypesetter, TypesetRow, font_for, menu_width
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.quiet import ICON, paint_dot, paint_icon

_LINES_KEPT = 200


def row_height() -> int:
    return px(30)


class RowDelegate(QStyledItemDelegate):
    def __init__(self, model: LogModel, view: QTableView) -> None:
        super().__init__(view)
        self._model, self._view = model, view
        self._lines: dict[int, tuple[Row, int, TypesetRow]] = {}
        self.pointed_at = -1
        """The row under the pointer, which alone shows its menu's dots."""
        self.forget()
        model.modelReset.connect(self.forget)
        model.reworded.connect(self.forget)

    def forget(self) -> None:
        self._lines.clear()
        self._fonts = {style: font_for(*style) for style in product((False, True), repeat=3)}
        self._typesetter = LogTypesetter(self._model)
        metrics = self._typesetter.metrics
        self._leading = metrics.height() + px(1)
        self._baseline = (row_height() - metrics.height()) // 2 + metrics.ascent()
        self._rule = QColor(theme.colours().line)
        self._rule.setAlpha(110)

    def line(self, row: Row, width: int) -> TypesetRow:
        kept = self._lines.get(row.id)
        if kept is None or kept[0] is not row or kept[1] != width:
            if len(self._lines) > _LINES_KEPT:
                self._lines.clear()
            kept = self._lines[row.id] = row, width, self._typesetter.lay_out(row, width)
        return kept[2]

    def height_of(self, row: Row, width: int) -> int:
        return row_height() + (self.line(row, width).line_count() - 1) * self._leading

    def paint(
        self, painter: QPainter, option: "QtWidgets.QStyleOptionViewItem", index: Index
    ) -> None:
        # The view is asked, since reading `option.state` builds all of QStyle's enums: 15 ms.
        area, colours, view = option.rect, theme.colours(), self._view
        left, top, width, height = area.x(), area.y(), area.width(), area.height()
        if view.selectionModel().isSelected(index):
            painter.fillRect(area, colours.raised)
            painter.fillRect(left, top, px(2), height, colours.accent)
        painter.fillRect(left, top + height - 1, width, 1, self._rule)
        if view.hasFocus() and view.currentIndex() == index:
            painter.setPen(colours.accent)
            painter.drawRect(QRect(left, top, width - 1, height - 1))
        if self.pointed_at == index.row() or view.selectionModel().isSelected(index):
            corner = QPoint(
                left + width - menu_width() + px(3), top + (row_height() - px(ICON)) // 2
            )
            paint_icon(painter, corner, "more", "muted")
        line = self.line(self._model.rows[index.row()], width)
        for piece in line.pieces:
            painter.setFont(self._fonts[piece.italic, piece.struck, piece.bold])
            painter.setPen(colours.ink("muted" if piece.struck else piece.ink))
            baseline = top + self._baseline + piece.line * self._leading
            painter.drawText(QPoint(left + piece.left, baseline), piece.text)
        if line.dot:
            paint_dot(painter, QPoint(left + line.dot[0], top + row_height() // 2), line.dot[1])
