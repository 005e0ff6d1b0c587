"""The binder at the table: one page, a way to any other, and a search."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QStackedWidget

from gmscreen.model.binder import OpenBinder
from gmscreen.refusal import Refusal
from gmscreen.ui import theme
from gmscreen.ui.binder.live_page import LivePage
from gmscreen.ui.binder.page_list import PageList, SearchField
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, Panel, column


class _Chooser(Button):
    def sizeHint(self) -> QSize:
        """The same for every title, so that Back stays under the pointer."""
        return QSize(px(124), super().sizeHint().height())


class BinderPanel(Panel):
    title = "Binder"

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__(binder.controller)
        self.binder = binder
        self.view = LivePage(
            binder,
            self.controller.attempt,
            self._run,
            _no_such_page,
            self.controller.engine.show_handout,
        )
        self.pages = PageList(binder)
        self.back = Button("‹", binder.go_back, "Back to where you were", name="Back")
        self.chooser = _Chooser("", self._toggle_list, "Every page", name="Choose a page")
        self.search = SearchField("Find", self.pages)
        self.edit = Button("Edit", binder.edit_wanted.emit, "Write on this page, in Prep")
        self.trouble = Label(ink="amber", size=0.95, wrap=True)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.view)
        self._stack.addWidget(self.pages)
        for tool in (self.back, self.chooser, self.search, self.edit):
            self.tools.addWidget(tool)
        self.pages.setViewportMargins(px(6), 0, px(6), 0)
        self.trouble.setContentsMargins(px(9), 0, px(9), px(6))
        self.setLayout(column(self._stack, self.trouble, gap=2))
        self.search.textChanged.connect(lambda typed: self._show_list(bool(typed.strip())))
        self.pages.chosen.connect(self._show_page)
        self.view.ready.connect(self.refresh)
        binder.turned.connect(self._turned)
        self.controller.loaded.connect(self._show_page)

    def sizeHint(self) -> QSize:
        return QSize(px(400), px(280))

    def refresh(self) -> None:
        binder, page = self.binder, self.binder.page()
        self.back.setEnabled(bool(binder.trail))
        title = theme.metrics().elidedText(page.title, Qt.TextElideMode.ElideRight, px(96))
        self.chooser.show_text(f"{title} ▾")
        self.chooser.setMinimumWidth(px(44))
        self.search.setMinimumWidth(px(50))
        self.search.setMaximumWidth(px(76))
        self.trouble.show_text("\n".join(f"⚠ {trouble}" for trouble in binder.troubles()))
        self.trouble.setVisible(bool(self.trouble.text()))
        self.view.show_live(page, binder.latest_result())
        if self._stack.currentWidget() is self.pages:
            self.pages.refresh()

    def _toggle_list(self) -> None:
        wanted = self._stack.currentWidget() is self.view
        self.search.clear()
        self._show_list(wanted)

    def _show_list(self, wanted: bool) -> None:
        if wanted:
            self.pages.refresh()
        self._stack.setCurrentWidget(self.pages if wanted else self.view)

    def _turned(self) -> None:
        if not self.pages.hasFocus():
            self._show_list(False)

    def _show_page(self) -> None:
        self.search.clear()
        self.search.clearFocus()
        self._show_list(False)

    def _run(self, line: str) -> None:
        reply = self.controller.run_page_line(line, self.binder.page().title)
        self.binder.turn_to_key(reply.opens)
        if reply.finds:
            self.search.setText(reply.finds)


def _no_such_page(title: str) -> None:
    raise Refusal(f"The binder has no page called “{title}”. In Prep, this link makes it.")
