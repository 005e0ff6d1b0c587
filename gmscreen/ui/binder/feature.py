"""The binder's places in the window: beside the stage in Play, and all of Prep."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from gmscreen.model.binder import OpenBinder
from gmscreen.ui.binder import bringing
from gmscreen.ui.binder.play_panel import BinderPanel
from gmscreen.ui.binder.prep_panels import AsItPlaysPanel, PagesPanel, fill_add_menu
from gmscreen.ui.binder.result_view import TableResultView
from gmscreen.ui.binder.write_panel import WritePanel
from gmscreen.ui.frame import Dock, DockPlace, Frame, Item, Layout, Section, Taker
from gmscreen.ui.log import LogPanel


def mount(frame: Frame, log: Dock[LogPanel]) -> OpenBinder:
    layouts = frame.layouts
    binder = OpenBinder(frame.controller, lambda: frame.files.path, frame)
    beside = dict.fromkeys((Layout.PLAY, Layout.FIGHT), DockPlace.TAB)
    make = partial(BinderPanel, binder)
    at_play = layouts.add(Dock("binder", "Binder", make, beside, closed_in=[Layout.FIGHT]))
    pages = layouts.add(
        Dock("pages", "Pages", partial(PagesPanel, binder), {Layout.PREP: DockPlace.LEFT})
    )
    preview = partial(AsItPlaysPanel, binder)
    layouts.add(Dock("as-it-plays", "As it plays", preview, {Layout.PREP: DockPlace.RIGHT}))
    writing = cache(partial(WritePanel, binder))
    frame.set_middle(Layout.PREP, writing)
    result = partial(TableResultView, binder)
    frame.centre.add_view(lambda row: bool(row.drawn), result, heading=False)

    def edit() -> None:
        layouts.show(Layout.PREP)
        writing().editor.begin_writing()

    def search(words: str = "") -> None:
        in_prep = layouts.current is Layout.PREP
        field = layouts.reveal(pages).search if in_prep else layouts.reveal(at_play).search
        field.setText(words or field.text())
        field.setFocus()
        field.selectAll()

    def show_the_page() -> None:
        if layouts.current is not Layout.PREP and at_play.visibleRegion().isEmpty():
            layouts.reveal(at_play)

    binder.edit_wanted.connect(edit)
    binder.search_wanted.connect(search)
    binder.log_wanted.connect(lambda words: layouts.reveal(log).search.setText(words))
    binder.turned.connect(show_the_page)
    frame.bar.page_wanted.connect(binder.turn_to_key)
    frame.bar.search_wanted.connect(binder.search_wanted)
    frame.installEventFilter(_OnReturn(frame, binder))
    _mount_menus(frame, binder, search)
    return binder


def _mount_menus(frame: Frame, binder: OpenBinder, search: Callable[[], None]) -> None:
    add = Item("bind", "Add to the binder", submenu=partial(fill_add_menu, frame, binder))
    frame.menus.add(Section.IMPORT, add)
    frame.menus.add(
        Section.FIND,
        Item("find", "Find in the binder and the log", search, "Ctrl+Shift+F"),
        Item("page-back", "Back a page", binder.go_back, "Alt+Left", listed=False),
    )
    frame.intake.add(
        Taker(
            "Add it to the binder",
            bringing.can_be_page,
            partial(bringing.add_files, frame, binder),
            lambda text: bool(text.strip()),
            lambda _: bringing.paste_page(binder),
        )
    )
    link = partial(bringing.link_folders, binder)
    frame.intake.add(Taker("Link the folder, and read it where it is", Path.is_dir, link))


class _OnReturn(QObject):
    """A GM who comes back to the window has likely been editing a linked page."""

    def __init__(self, window: QWidget, binder: OpenBinder) -> None:
        super().__init__(window)
        self._binder = binder

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._binder.watch.look_soon()
        return False
