"""This module gives the binder its places in the window: beside the stage in Play,
and all of Prep.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from gmscreen.binder.search import Closeness, has_whole_name
from gmscreen.commands.look_up import look_up
from gmscreen.model.binder import OpenBinder
from gmscreen.text import MAX_NAME
from gmscreen.ui.bar.panel import ShortLine
from gmscreen.ui.binder import bringing
from gmscreen.ui.binder.play_panel import BinderPanel
from gmscreen.ui.frame import Dock, DockPlace, Frame, Item, Layout, Section, Taker
from gmscreen.ui.log import LogPanel
from gmscreen.wording.binder import hit_title

if TYPE_CHECKING:
    from gmscreen.ui.binder.prep_panels import PagesPanel, PrepMiddle, PreviewPanel
    from gmscreen.ui.binder.result_view import TableResultView

_ROOM_KEY = re.compile(r"(?i)d[0-9]+(?:[a-z]\b|\.)")
_SHORTEST_LOOKED_UP = 2


def mount(frame: Frame, log: Dock[LogPanel]) -> OpenBinder:
    layouts = frame.layouts
    binder = OpenBinder(frame.controller, lambda: frame.files.path, frame)
    beside = dict.fromkeys((Layout.PLAY, Layout.FIGHT), DockPlace.TAB)
    make = partial(BinderPanel, binder)
    at_play = layouts.add(Dock("binder", "Binder", make, beside))
    pages = layouts.add(
        Dock("pages", "Pages", partial(_pages_panel, binder), {Layout.PREP: DockPlace.LEFT})
    )
    preview, right = partial(_preview_panel, binder), {Layout.PREP: DockPlace.RIGHT}
    beside_editor = Dock("as-it-plays", "Preview", preview, right, used=binder.can_write)
    layouts.add(beside_editor)
    middle = cache(partial(_prep_middle, binder))
    frame.set_middle(Layout.PREP, middle)
    result = partial(_result_view, binder)
    frame.centre.add_view(lambda row: bool(row.drawn), result, heading=False)

    def edit() -> None:
        layouts.show(Layout.PREP)
        middle().begin_writing()

    def search(words: str = "") -> None:
        if layouts.current is Layout.PREP:
            layouts.reveal(pages).search.begin(words)
        else:
            layouts.reveal(at_play).begin_search(words)

    def go_to_match() -> None:
        if layouts.current is Layout.PREP:
            shown = beside_editor.panel() if binder.can_write() else middle().reading
            layouts.reveal(pages).pages.go_to_match(shown.view)
        else:
            layouts.reveal(at_play).go_to_next()

    def open_best(words: str) -> None:
        search(words)
        go_to_match()

    def show_the_page() -> None:
        if layouts.current is not Layout.PREP and at_play.visibleRegion().isEmpty():
            layouts.reveal(at_play)

    layouts.changed.connect(binder.put_off_skimming)
    binder.edit_wanted.connect(edit)
    binder.search_wanted.connect(search)
    binder.match_wanted.connect(go_to_match)
    binder.log_wanted.connect(lambda words: layouts.reveal(log).search.setText(words))
    binder.turned.connect(show_the_page)
    frame.bar.page_wanted.connect(binder.turn_to_key)
    frame.bar.search_wanted.connect(binder.search_wanted)
    frame.bar.look_up = partial(_look_up_line, binder, open_best)
    frame.installEventFilter(_OnReturn(frame, binder))
    _mount_menus(frame, binder, search, go_to_match)
    return binder


def _pages_panel(binder: OpenBinder) -> "PagesPanel":
    from gmscreen.ui.binder.prep_panels import PagesPanel

    return PagesPanel(binder)


def _preview_panel(binder: OpenBinder) -> "PreviewPanel":
    from gmscreen.ui.binder.prep_panels import PreviewPanel

    return PreviewPanel(binder)


def _prep_middle(binder: OpenBinder) -> "PrepMiddle":
    from gmscreen.ui.binder.prep_panels import PrepMiddle

    return PrepMiddle(binder)


def _result_view(binder: OpenBinder) -> "TableResultView":
    from gmscreen.ui.binder.result_view import TableResultView

    return TableResultView(binder)


def _look_up_line(
    binder: OpenBinder, open_best: Callable[[str], None], line: str, is_half_a_command: bool
) -> ShortLine | None:
    """Read words in the bar that are no command as something to look up.

    Words that begin like a command, as `mark of the wolf` does, must be a whole title or heading,
    unless they begin with a room's key, as `D4b. Cellar` does, which only looks like dice.
    So must the shortest, as `A5` is. A key alone counts as its room's whole heading.
    """
    words = line.strip()
    if len(words) < _SHORTEST_LOOKED_UP or len(words) > MAX_NAME:
        return None
    is_short = len(words) == _SHORTEST_LOOKED_UP
    needs_whole_name = is_short or (is_half_a_command and not _ROOM_KEY.match(words))
    if needs_whole_name and not has_whole_name(binder.all_pages().pages, words):
        return None
    hits = look_up(binder.controller.campaign, words, here=binder.page().key)
    # One word that is found only within others is more likely a slip of the hand.
    if not hits or (hits[0].closeness is Closeness.SCATTERED and " " not in words):
        return None
    told = f"Looks up {hit_title(hits[0])}: {hits[0].excerpt(words)}".removesuffix(": ")
    return ShortLine(told, partial(open_best, words))


def _mount_menus(
    frame: Frame, binder: OpenBinder, search: Callable[[], None], go_to_match: Callable[[], None]
) -> None:
    add = Item("bind", "Add to the binder", submenu=partial(bringing.fill_add_menu, frame, binder))
    frame.menus.add(Section.IMPORT, add)
    frame.menus.add(
        Section.FIND,
        Item("find", "Find in the binder and the log", search, "Ctrl+Shift+F"),
        Item("find-next", "Go to the next match", go_to_match, "F3", listed=False),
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
