"""This module shows Prep's panels: the list of pages, the open one as it plays, and what stands
between them.
"""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from gmscreen.binder.drawn import Part, Path
from gmscreen.campaign.entry import Cause
from gmscreen.engine.trials import Trials
from gmscreen.model.binder import OpenBinder
from gmscreen.play.actions import RollTable
from gmscreen.players.scene import Handout
from gmscreen.ui.binder import bringing, page_commands
from gmscreen.ui.binder.live_page import LivePage
from gmscreen.ui.binder.outline import OutlineButton
from gmscreen.ui.binder.page_list import PageList, SearchField
from gmscreen.ui.binder.result_words import ResultWords
from gmscreen.ui.binder.write_panel import WritePanel
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, MenuButton, Panel, QuietButton, add_item, column, row

_TRIALS = "Rolls in Prep are only for trying things out, and aren't logged."


class PagesPanel(Panel):
    title = "Pages"

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__(binder.controller)
        self.binder, self.pages = binder, PageList(binder)
        self.search = SearchField("Find in every page", self.pages, binder.match_wanted.emit)
        self.new: QuietButton = QuietButton(
            "New", lambda: page_commands.ask_for_page(self.new, binder), "Start a new page", "plus"
        )
        fill = partial(bringing.fill_add_menu, self, binder)
        self.add = MenuButton("Add", fill, "Add files or a folder to the binder")
        self.tools.addWidget(self.new)
        self.tools.addWidget(self.add)
        layout = column(self.search, self.pages)
        layout.setContentsMargins(px(8), px(2), px(8), px(6))
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return QSize(px(250), px(280))

    def refresh(self) -> None:
        self.pages.refresh()


class PreviewPanel(Panel):
    title = "Preview"

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__(binder.controller)
        self.binder, self._trials = binder, Trials(binder.controller.engine)
        make_page = partial(page_commands.new_page, binder)
        self.view = LivePage(
            binder, self._try_table, self._try_line, make_page, self._would_show, is_trial=True
        )
        self.trial = ResultWords(1.45, on_card=True)
        self.trial.part_clicked.connect(self._try_again)
        self.whole = QuietButton("Show the whole page", self._show_whole)
        self._part_note = Label("This is the part that you are writing.", "muted", 0.9, elide=True)
        self.print = MenuButton("Print", self._fill, icon="print")
        self.outline = OutlineButton(binder, "Outline")
        self.tools.addWidget(self.outline)
        self.tools.addWidget(self.print)
        notice = row(self._part_note, self.whole, None)
        notice.setContentsMargins(px(9), 0, 0, 0)
        self.setLayout(column(notice, self.view, self.trial, gap=3))
        self.view.ready.connect(self.refresh)
        binder.drafted.connect(self._follow_cursor)
        binder.turned.connect(self._forget_trial)
        self.controller.refused.connect(self._refused)

    def sizeHint(self) -> QSize:
        return QSize(px(520), px(280))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A click in the page gives the keyboard to this panel, so it does the scrolling."""
        if event.key() not in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            super().keyPressEvent(event)
            return
        bar = self.view.verticalScrollBar()
        step = bar.pageStep() if event.key() == Qt.Key.Key_PageDown else -bar.pageStep()
        self.view.scroll_to(bar.value() + step)

    def refresh(self) -> None:
        page, draft, trials = self.binder.page(), self.binder.draft, self._trials
        if draft and draft.page.key != page.key:
            draft = self.binder.draft = None
        for widget in (self._part_note, self.whole):
            widget.setVisible(bool(draft and not draft.is_whole))
        self.view.show_live(draft.page if draft else page, trials.result)
        self.outline.refresh()
        words = trials.words or self.view.first_fault()
        self.trial.setFixedHeight(px(84 if words else 30))
        self.trial.show_result(trials.result or Part(), words or _TRIALS)

    def _follow_cursor(self, line: int) -> None:
        if self.isVisible():
            self.refresh()
            first_line = self.binder.draft.first_line if self.binder.draft else 0
            self.view.go_to_line(line - first_line, only_if_hidden=True)

    def _show_whole(self) -> None:
        self.controller.finish_typing.emit()
        line, self.binder.draft = self.binder.draft.first_line if self.binder.draft else 0, None
        self.refresh()
        self.view.go_to_line(line)

    def _try_table(self, action: RollTable) -> None:
        self.controller.finish_typing.emit()
        self._trials.roll_table(action)
        self.refresh()

    def _try_line(self, line: str, _cause: Cause | None = None) -> None:
        self._trials.run_line(line, self.binder.controller.selected)
        self.refresh()

    def _would_show(self, _: Handout) -> None:
        self._trials.say("In Play, this shows it on the players' screen")
        self.refresh()

    def _try_again(self, path: Path) -> None:
        self.controller.showing_refusal(lambda: self._trials.roll_again(path))
        self.refresh()

    def _refused(self, cause: str) -> None:
        """The bar, which tells of refusals in Play, is out of sight."""
        if self.isVisible():
            self._trials.say(f"✗ {cause}")
            self.refresh()

    def _forget_trial(self) -> None:
        self._trials.say("")
        if self.isVisible():
            self.refresh()

    def _fill(self, menu: QMenu) -> None:
        add_item(menu, "This page…", partial(page_commands.print_page, self, self.binder))
        add_item(
            menu, "Tables as inserts…", partial(page_commands.print_inserts, self, self.binder)
        )


class PrepMiddle(Panel):
    """It holds the editor. A page that can't be edited here has that room for itself."""

    title = "The open page"

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__(binder.controller)
        self.binder = binder
        self.writing, self.reading = WritePanel(binder), PreviewPanel(binder)
        self._kept_where = Label(ink="muted", size=0.9, elide=True)
        heading = row(self._kept_where, None, self.reading.tools)
        heading.setContentsMargins(px(9), px(4), px(4), px(3))
        read_only = QWidget()
        read_only.setLayout(column(heading, self.reading, gap=0))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.writing)
        self._stack.addWidget(read_only)
        self.setLayout(column(self._stack))

    def refresh(self) -> None:
        file = self.binder.page().file
        self._stack.setCurrentIndex(0 if self.binder.can_write() else 1)
        where = f"This page is linked. To change it, edit {file}"
        self._kept_where.show_text(where if file else "GM Screen writes this page.")

    def begin_writing(self) -> None:
        if self.binder.can_write():
            self.writing.editor.begin_writing()
