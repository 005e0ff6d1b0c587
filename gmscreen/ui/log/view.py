"""This module builds the log's table: following new rows, and what the mouse and keys
do to a row.
"""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QHoverEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHeaderView,
    QMenu,
    QTableView,
    QToolTip,
    QWidget,
)

from gmscreen.campaign.rows import Row
from gmscreen.model.controller import Controller
from gmscreen.model.log_model import LogModel
from gmscreen.play.actions import Strike
from gmscreen.ui import theme
from gmscreen.ui.log.delegate import RowDelegate, row_height
from gmscreen.ui.log.lines import menu_width
from gmscreen.ui.log.mending import fill_row_menu
from gmscreen.ui.log.notes import edit_note
from gmscreen.ui.widgets import add_item, pop_up

Key = Qt.Key
_MOVING_KEYS = (Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown)
_END_KEYS = (Key.Key_Home, Key.Key_End)
_NOTE_KEYS = (Key.Key_Return, Key.Key_Enter)


class LogView(QTableView):
    """The log is a table, because a QListView visits every row on each append."""

    following_changed = Signal()

    def __init__(self, controller: Controller, log: LogModel) -> None:
        super().__init__()
        self._controller, self._log = controller, log
        self.following = True
        # Rows are fitted once for all that a click or a change of layout does.
        self._fit_soon = QTimer(self, singleShot=True, interval=0)
        self._fit_soon.timeout.connect(self._fit_rows)
        self.delegate = RowDelegate(log, self)
        # Never shown: it lies on a row, so that pop-ups open next to that row.
        self._anchor = QWidget(self.viewport())
        self._anchor.hide()
        self.setAccessibleName("Rows of the log")
        self.setModel(log)
        self.setItemDelegate(self.delegate)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalScrollBar().setAccessibleName("Scroll the log")
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._range_changed)
        log.modelReset.connect(self.follow)
        log.rowsInserted.connect(self._let_go)
        log.rowsAboutToBeRemoved.connect(self._let_go)
        log.reworded.connect(self.viewport().update)
        for signal in (
            log.modelReset,
            log.rowsInserted,
            log.rowsRemoved,
            log.dataChanged,
            log.reworded,
        ):
            signal.connect(lambda: self._fit_soon.start())
        theme.look.changed.connect(self._dress)
        self._dress()

    def follow(self) -> None:
        self.following = True
        self._range_changed()

    def current_row(self) -> Row | None:
        index = self.currentIndex()
        return self._log.rows[index.row()] if index.isValid() else None

    def choose(self, row_id: int) -> None:
        places = (place for place, row in enumerate(self._log.rows) if row.id == row_id)
        index = self._log.index(next(places, -1))
        self._fit_rows()
        self.setCurrentIndex(index)
        self.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)

    def copy(self) -> None:
        ranges = self.selectionModel().selection().toList()
        places = sorted({n for part in ranges for n in range(part.top(), part.bottom() + 1)})
        if places:
            lines = (self._log.sentence(self._log.rows[place]) for place in places)
            QApplication.clipboard().setText("\n".join(lines))

    def keyboardSearch(self, search: str) -> None:
        """Letters are the window's keys, and Qt's search would walk every row."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            own = (*_MOVING_KEYS, *_END_KEYS, *_NOTE_KEYS, Key.Key_Delete)
            shifted = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            plain = shifted in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier)
            # While a prompt waits for a face, Enter is the prompt's.
            prompted = self._controller.desk.in_hand and event.key() in _NOTE_KEYS
            if plain and event.key() in own and not prompted:
                event.accept()
                return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHoverEvent):
            has_left = event.type() == QEvent.Type.HoverLeave
            self.delegate.pointed_at = -1 if has_left else self.rowAt(round(event.position().y()))
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            place = self.rowAt(event.pos().y())
            if place >= 0 and self._on_dots(event.pos()):
                QToolTip.showText(event.globalPos(), "Note, pin, correct, strike out or hide", self)
                return True
            if place < 0 or self.delegate.line(self._log.rows[place], self.columnWidth(0)).whole:
                QToolTip.hideText()
                return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.current_row(), event.key()
        chosen = row if self.selectionModel().isSelected(self.currentIndex()) else None
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif key == Key.Key_Delete:
            if chosen and not event.isAutoRepeat():
                self._controller.do(Strike(about=chosen.id))
        elif key in _NOTE_KEYS and chosen:
            edit_note(self._anchored(), self._controller, chosen)
        elif key == Key.Key_Menu:
            self._open_menu(None)
        elif self._log.rows and (key in _END_KEYS or (key in _MOVING_KEYS and not chosen)):
            self.selectRow(0 if key == Key.Key_Home else len(self._log.rows) - 1)
            self._show_current()
        else:
            super().keyPressEvent(event)
            if key in _MOVING_KEYS:
                self._show_current()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_soon.start()

    def focusInEvent(self, event: QEvent) -> None:
        """Qt would make the first row current, and scroll a long way back to it."""
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # The newest row is often cut by the edge; scrolling to it would move it under the click.
        self.setAutoScroll(False)
        super().mousePressEvent(event)
        self.setAutoScroll(True)
        if self.rowAt(event.position().toPoint().y()) >= 0:
            self._show_current()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        at = event.position().toPoint()
        on_dots = self._on_dots(at) and self.indexAt(at) == self.currentIndex()
        if event.button() == Qt.MouseButton.LeftButton and on_dots:
            self._open_menu(event.globalPosition().toPoint())
        elif event.button() == Qt.MouseButton.LeftButton and (row := self._outdated_row_at(at)):
            if removal := self._log.removal(row):
                self._controller.do(removal)
            else:
                self._controller.update_results()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        if (
            index.isValid()
            and event.button() == Qt.MouseButton.LeftButton
            and not self._on_dots(at)
        ):
            self.setCurrentIndex(index)
            edit_note(self._anchored(), self._controller, self.current_row())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self._open_menu(None)
        elif (index := self.indexAt(event.pos())).isValid():
            if index != self.currentIndex():
                self.setCurrentIndex(index)
            self._open_menu(event.globalPos())

    def _open_menu(self, at: QPoint | None) -> None:
        row, anchor = self.current_row(), self._anchored()
        if row is None or QApplication.activePopupWidget():
            return

        def fill(menu: QMenu) -> None:
            fill_row_menu(menu, anchor, self._controller, row)
            menu.addSeparator()
            add_item(menu, "Copy", self.copy)

        pop_up(anchor, fill, at)

    def _anchored(self) -> QWidget:
        area = self.visualRect(self.currentIndex())
        self._anchor.setGeometry(area.adjusted(theme.px(100), 0, 0, 0))
        return self._anchor

    def _outdated_row_at(self, at: QPoint) -> Row | None:
        row = self.current_row() if self.indexAt(at) == self.currentIndex() else None
        on_mark = row and at.x() in self.delegate.line(row, self.columnWidth(0)).update_mark
        return row if on_mark else None

    def _fit_rows(self) -> None:
        """A long row takes more lines. Only those near the view are measured: there may be many."""
        following = self.following
        rows, width = self._log.rows, self.viewport().width()
        page = self.viewport().height() // row_height() + 2
        first = len(rows) - page if following else self.rowAt(0)
        for place in range(max(0, first), min(len(rows), first + page)):
            if (height := self.delegate.height_of(rows[place], width)) != self.rowHeight(place):
                self.setRowHeight(place, height)
        self.following = following

    def _on_dots(self, at: QPoint) -> bool:
        return at.x() >= self.columnWidth(0) - menu_width()

    def _show_current(self) -> None:
        row = self.current_row()
        if row:
            self._controller.show_row(row.id)

    def _let_go(self) -> None:
        """The centre has moved on, and Delete shouldn't strike a row chosen long ago."""
        self.selectionModel().clear()

    def _scrolled(self, value: int) -> None:
        self.following = value == self.verticalScrollBar().maximum()
        self.following_changed.emit()
        self._fit_soon.start()

    def _range_changed(self) -> None:
        bar = self.verticalScrollBar()
        if self.following:
            bar.setValue(bar.maximum())
        self._scrolled(bar.value())

    def _dress(self) -> None:
        self.delegate.forget()
        self.verticalHeader().setDefaultSectionSize(row_height())
        self._fit_soon.start()
        self.viewport().update()
