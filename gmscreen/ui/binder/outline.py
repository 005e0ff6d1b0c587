"""This module lists the headings of the open page, as a way to any part of it."""

from bisect import bisect_right

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from gmscreen.binder.spans import one_line
from gmscreen.model.binder import OpenBinder
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Popup, QuietButton, column

_MOST_ROWS_IN_VIEW = 16
_MOST_HEADINGS = 3_000
_ROW = 25


class OutlineButton(QuietButton):
    def __init__(self, binder: OpenBinder, text: str = "") -> None:
        super().__init__(text, self._offer, "Go to a heading of this page", "outline", "Outline")
        self._binder = binder

    def refresh(self) -> None:
        page = self._binder.page()
        self.setEnabled(not page.is_parsed or len(page.document.headings) > 1)

    def _offer(self) -> None:
        binder, popup = self._binder, Popup(self)
        binder.controller.finish_typing.emit()
        page = binder.page()
        headings = page.document.headings[:_MOST_HEADINGS]
        levels = sorted({heading.level for heading in headings})
        listing = QListWidget()
        listing.setAccessibleName("Headings")
        listing.setFrameShape(QFrame.Shape.NoFrame)
        listing.setUniformItemSizes(True)
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        listing.setFixedSize(px(320), px(_ROW) * min(len(headings), _MOST_ROWS_IN_VIEW) + px(4))
        for heading in headings:
            depth = levels.index(heading.level)
            item = QListWidgetItem("    " * depth + one_line(heading.spans)[:100], listing)
            item.setFont(theme.font(bold=not depth))
            item.setSizeHint(QSize(0, px(_ROW)))
        lines = [heading.line for heading in headings]
        listing.setCurrentRow(max(0, bisect_right(lines, binder.bookmarks.line(page.key)) - 1))

        def go() -> None:
            popup.finish(lambda: binder.turn_to(page, lines[listing.currentRow()]))

        if headings:
            popup.on_enter = go
            listing.itemClicked.connect(go)
        popup.show_body(column(listing), listing)
        listing.scrollTo(listing.currentIndex(), listing.ScrollHint.PositionAtCenter)
