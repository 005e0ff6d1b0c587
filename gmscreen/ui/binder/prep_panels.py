"""Prep's side panels: the list of pages, and the open one as it plays."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.binder.drawn import Part, Path
from gmscreen.engine.trials import Trials
from gmscreen.model.binder import OpenBinder
from gmscreen.play.actions import RollTable
from gmscreen.players.scene import Handout
from gmscreen.ui.binder import bringing, page_commands
from gmscreen.ui.binder.live_page import LivePage
from gmscreen.ui.binder.page_list import PageList, SearchField
from gmscreen.ui.binder.result_words import ResultWords
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, Panel, add_item, column, pop_up, row

_TRIALS = "Rolls here are trials, and aren't logged."


class PagesPanel(Panel):
    title = "Pages"

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__(binder.controller)
        self.binder, self.pages = binder, PageList(binder)
        self.search = SearchField("Find in every page", self.pages)
        self.new = Button("New", lambda: page_commands.ask_for_page(self.new, binder), "A new page")
        self.add = Button(
            "Add ▾", lambda: pop_up(self.add, self._fill), "Bring prep in", name="Add"
        )
        self.tools.addWidget(self.new)
        self.tools.addWidget(self.add)
        layout = column(self.search, self.pages)
        layout.setContentsMargins(px(8), px(2), px(8), px(6))
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return QSize(px(250), px(280))

    def refresh(self) -> None:
        self.pages.refresh()

    def _fill(self, menu: QMenu) -> None:
        fill_add_menu(self, self.binder, menu)


def fill_add_menu(owner: QWidget, binder: OpenBinder, menu: QMenu) -> None:
    paste = partial(binder.controller.showing_refusal, partial(bringing.paste_page, binder))
    add_item(menu, "Files…", partial(bringing.choose_files, owner, binder))
    add_item(menu, "What I have copied", paste)
    add_item(menu, "A copy of a folder…", partial(bringing.choose_folder, owner, binder, False))
    menu.addSeparator()
    add_item(menu, "Link a folder…", partial(bringing.choose_folder, owner, binder, True))


class AsItPlaysPanel(Panel):
    title = "As it plays"

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__(binder.controller)
        self.binder, self._trials = binder, Trials(binder.controller.engine)
        make_page = partial(page_commands.new_page, binder)
        self.view = LivePage(binder, self._try_table, self._try_line, make_page, self._would_show)
        self.trial = ResultWords(1.45, on_card=True)
        self.trial.part_clicked.connect(self._try_again)
        self.whole = Button("Show the whole page", self._show_whole, role="small")
        self._part_note = Label("The part that you are writing.", "muted", 0.9, elide=True)
        self.print = Button("Print ▾", lambda: pop_up(self.print, self._fill), name="Print")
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

    def refresh(self) -> None:
        page, draft, trials = self.binder.page(), self.binder.draft, self._trials
        if draft and draft.page.key != page.key:
            draft = self.binder.draft = None
        for widget in (self._part_note, self.whole):
            widget.setVisible(bool(draft and not draft.is_whole))
        self.view.show_live(draft.page if draft else page, trials.result)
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

    def _try_line(self, line: str) -> None:
        self._trials.run_line(line, self.binder.controller.selected)
        self.refresh()

    def _would_show(self, _: Handout) -> None:
        self._trials.say("In Play: shows this on the players' screen")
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
