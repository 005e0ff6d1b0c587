"""This module builds the binder at the table: one page, a way to any other, and a search."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedWidget, QWidget

from gmscreen.campaign.entry import Cause
from gmscreen.model.binder import OpenBinder
from gmscreen.refusal import Refusal
from gmscreen.ui.binder.live_page import LivePage
from gmscreen.ui.binder.outline import OutlineButton
from gmscreen.ui.binder.page_list import PageList, SearchField
from gmscreen.ui.monsters.page_monsters import PageHazards, PageMonsters
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, Panel, QuietButton, column, row


class _Chooser(QuietButton):
    def sizeHint(self) -> QSize:
        """It is as wide for every title, so that Back stays under the pointer."""
        return QSize(px(130), super().sizeHint().height())


class BinderPanel(Panel):
    title = "Binder"

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__(binder.controller)
        self.binder = binder
        show = self.controller.engine.show_handout
        self.view = LivePage(binder, self.controller.attempt, self._run, _no_such_page, show)
        self.pages = PageList(binder)
        self.back = QuietButton("", self._go_back, "Back to where you were", "left", "Back")
        self.chooser = _Chooser("", self._toggle_list, "Choose another page", name="Choose a page")
        self.chooser.least_width = 40
        self.outline = OutlineButton(binder)
        find = QuietButton("", self._toggle_search, "Look something up", "search", "Look up")
        edit = QuietButton("", binder.edit_wanted.emit, "Edit this page in Prep", "pencil", "Edit")
        for tool in (self.back, self.chooser, self.outline, find, edit):
            self.tools.addWidget(tool)
        self.search = SearchField("Look up", self.pages, self.go_to_next)
        self._all_places = QuietButton("", self._show_places, "List every place that was found")
        self._next = QuietButton("Next", self.go_to_next, "Go to the next match", "down")
        close = QuietButton("", self._end_search, "Stop looking", "close", "Stop looking")
        self._search_row = QWidget()
        searching = row(self.search, self._all_places, self._next, close, gap=2)
        searching.setContentsMargins(px(9), 0, px(4), px(2))
        self._search_row.setLayout(searching)
        self._search_row.hide()
        self.trouble = Label(ink="amber", size=0.95, wrap=True)
        self.trouble.setContentsMargins(px(9), 0, px(9), px(6))
        self.pages.setViewportMargins(px(6), 0, px(6), 0)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.view)
        self._stack.addWidget(self.pages)
        self.monsters = PageMonsters(self.controller, self.view.top_line)
        self.hazards = PageHazards(self.controller)
        below = row(self.monsters, self.hazards, None)
        self.setLayout(column(self._search_row, self._stack, below, self.trouble, gap=2))
        self.search.textChanged.connect(lambda typed: self._show_list(bool(typed.strip())))
        self.search.escaped.connect(self._end_search)
        self.pages.chosen.connect(lambda: self._show_list(False))
        self.view.ready.connect(self.refresh)
        binder.turned.connect(self._turned)
        self.controller.loaded.connect(self._end_search)

    def sizeHint(self) -> QSize:
        return QSize(px(400), px(280))

    def refresh(self) -> None:
        binder, page = self.binder, self.binder.page()
        self.back.setEnabled(bool(binder.trail))
        self.chooser.show_text(f"▾ {page.title}")
        self.trouble.show_text("\n".join(f"⚠ {trouble}" for trouble in binder.troubles()))
        self.trouble.setVisible(bool(self.trouble.text()))
        self.view.show_live(page, binder.latest_result())
        self.monsters.show_page(self.view.page)
        self.hazards.show_page(self.view.page)
        self.outline.refresh()
        if self._stack.currentWidget() is self.pages:
            self.pages.refresh()

    def begin_search(self, words: str) -> None:
        self._search_row.show()
        self.search.begin(words)
        self._show_list(bool(self.search.text().strip()))

    def go_to_next(self) -> None:
        self.pages.go_to_match(self.view)
        self.search.setFocus()

    def _go_back(self) -> None:
        self._end_search()
        self.binder.go_back()

    def _toggle_search(self) -> None:
        self.begin_search("") if self._search_row.isHidden() else self._end_search()

    def _end_search(self) -> None:
        self.search.clear()
        self._search_row.hide()
        self.view.mark_words("")
        self._show_list(False)

    def _toggle_list(self) -> None:
        wanted = self._stack.currentWidget() is self.view
        self._end_search()
        self._show_list(wanted)

    def _show_places(self) -> None:
        self._show_list(True)

    def _show_list(self, wanted: bool) -> None:
        if wanted:
            self.pages.refresh()
        self._stack.setCurrentWidget(self.pages if wanted else self.view)
        self._all_places.show_text(f"{len(self.pages.hits)} found")
        for button in (self._all_places, self._next):
            button.setEnabled(bool(self.pages.hits))

    def _turned(self) -> None:
        if not self.pages.hasFocus():
            self._show_list(False)

    def _run(self, line: str, cause: Cause | None = None) -> None:
        reply = self.controller.run_page_line(line, self.binder.page().title, cause)
        self.binder.turn_to_key(reply.opens)
        if reply.finds:
            self.begin_search(reply.finds)


def _no_such_page(title: str) -> None:
    raise Refusal(
        f"The binder has no page called “{title}”. In Prep, a click on this link makes it."
    )
