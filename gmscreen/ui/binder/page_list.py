"""This module builds the binder's pages as a tree, or whatever a search finds in them
and in the log.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QPalette, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QMenu, QTreeWidget, QTreeWidgetItem

from gmscreen.binder.pages import BinderPage
from gmscreen.binder.search import Hit
from gmscreen.commands.look_up import look_up
from gmscreen.model.binder import OpenBinder
from gmscreen.model.binder_search import LogHits
from gmscreen.ui import theme
from gmscreen.ui.binder import page_commands
from gmscreen.ui.binder.page_view import PageView
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import LineEdit, add_item, pop_up
from gmscreen.wording.binder import hit_title

_STANDS_FOR = Qt.ItemDataRole.UserRole
"""A page's key, the id of a row of the log, or a linked folder's path."""
_WHICH_HIT = Qt.ItemDataRole.UserRole + 1
_MOST_HITS = 40


class PageList(QTreeWidget):
    chosen = Signal()
    """The GM has picked a page, by a click or by Enter."""

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__()
        self._binder, self._search = binder, ""
        self._log = LogHits(binder.controller, self)
        self._items: dict[str, QTreeWidgetItem] = {}
        self._listed: object = None
        self._has_chosen = False
        self.hits: list[Hit] = []
        self.setAccessibleName("Pages")
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_menu)
        self.itemClicked.connect(self._choose)
        self.itemDoubleClicked.connect(self._rename)
        self._log.found.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._has_chosen = False

    def search_for(self, typed: str) -> None:
        self._search, self._has_chosen = typed.strip(), False
        self._log.search_for(self._search)
        self.refresh()

    def go_to_match(self, view: PageView) -> None:
        """Go to the best place that was found. After that, go to each match that follows."""
        if self.hits and not self._has_chosen:
            self._go_to(self.hits[0])
        elif not view.go_to_next_mark():
            self._go_to_next_page()

    def _go_to_next_page(self) -> None:
        keys = list(dict.fromkeys(hit.page.key for hit in self.hits))
        here = self._binder.page().key
        if keys:
            key = keys[(keys.index(here) + 1) % len(keys) if here in keys else 0]
            self._go_to(next(hit for hit in self.hits if hit.page.key == key)._replace(line=0))

    def refresh(self) -> None:
        binder = self._binder
        pages = binder.all_pages()
        content = (
            (pages, self._log.rows) if self._search else [(p.key, p.title) for p in pages.pages]
        )
        listed = (self._search, content, binder.troubles(), theme.look.name, theme.look.scale)
        if listed != self._listed:
            self._listed, scrolled = listed, self.verticalScrollBar().value()
            self.clear()
            self._dress()
            self._items, self.hits = {}, []
            self.setIndentation(px(0 if self._search else 10))
            self._list_hits() if self._search else self._list_pages()
            self.verticalScrollBar().setValue(scrolled)
        item = self._items.get(binder.page().key)
        if item and item is not self.currentItem() and not self._search:
            self.setCurrentItem(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page = self._page_of(item := self.currentItem())
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and item:
            self._choose(item)
        elif event.key() == Qt.Key.Key_Delete and page and self._binder.is_own(page):
            page_commands.delete(self._binder, page)
        else:
            super().keyPressEvent(event)
            if self.currentItem() is not item:
                self._turn_to(self.currentItem())

    def dropEvent(self, event: QDropEvent) -> None:
        """The campaign moves the page, and the list follows."""
        page = self._page_of(self.currentItem())
        onto = self._page_of(self.itemAt(event.position().toPoint()))
        event.setDropAction(Qt.DropAction.IgnoreAction)
        if page and onto and self._binder.is_own(page) and self._binder.is_own(onto):
            page_commands.move(self._binder, page, self._binder.position(onto))

    def _dress(self) -> None:
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Highlight, theme.colours().raised)
        palette.setColor(QPalette.ColorRole.HighlightedText, theme.colours().accent)
        self.setPalette(palette)

    def _list_pages(self) -> None:
        own = self._heading("This campaign")
        sections = {
            folder.root: self._folder_heading(folder.root, folder.trouble)
            for folder in self._binder.folders()
        }
        for page in self._binder.all_pages().pages:
            parent = self._folder(page.file.parent, sections) if page.file else own
            self._items[page.key] = self._item(parent, page.title, page.key)
            if self._binder.is_own(page):
                item = self._items[page.key]
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsDragEnabled)

    def _folder_heading(self, root: Path, trouble: str) -> QTreeWidgetItem:
        heading = self._heading(f"Folder: {root.name}")
        heading.setData(0, _STANDS_FOR, root)
        if trouble:
            self._item(heading, "⚠ It can't be found or read", root, "amber")
        return heading

    def _folder(self, path: Path, known: dict[Path, QTreeWidgetItem]) -> QTreeWidgetItem:
        if path not in known:
            known[path] = self._item(self._folder(path.parent, known), path.name, None)
        return known[path]

    def _list_hits(self) -> None:
        binder = self._binder
        self.hits = look_up(binder.controller.campaign, self._search, here=binder.page().key)
        heading = self._heading("In the pages" if self.hits else "No page has those words")
        for place, hit in enumerate(self.hits[:_MOST_HITS]):
            self._item(heading, hit_title(hit), hit.page.key).setData(0, _WHICH_HIT, place)
            if excerpt := hit.excerpt(self._search):
                below = self._item(heading, f"   {excerpt}", hit.page.key, "muted")
                below.setData(0, _WHICH_HIT, place)
                below.setFlags(Qt.ItemFlag.ItemIsEnabled)
        if len(self.hits) > _MOST_HITS:
            self._item(heading, "There are more. Add a word to find them.", None, "muted")
        if self._log.rows:
            heading = self._heading("In the log")
            for row in self._log.rows:
                self._item(heading, self._log.words(row), row.id)

    def _heading(self, words: str) -> QTreeWidgetItem:
        heading = self._item(self.invisibleRootItem(), words.upper(), None, "muted")
        heading.setFont(0, theme.font(0.8, bold=True))
        heading.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsDropEnabled)
        heading.setExpanded(True)
        return heading

    def _item(
        self, parent: QTreeWidgetItem, words: str, stands_for: object, ink: theme.Ink | None = None
    ) -> QTreeWidgetItem:
        item = QTreeWidgetItem(parent, [words])
        item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        item.setData(0, _STANDS_FOR, stands_for)
        item.setSizeHint(0, QSize(0, px(25)))
        if ink:
            item.setForeground(0, theme.colours().ink(ink))
        return item

    def _page_of(self, item: QTreeWidgetItem | None) -> BinderPage | None:
        key = item.data(0, _STANDS_FOR) if item else None
        return self._binder.all_pages().by_key.get(key) if isinstance(key, str) else None

    def _turn_to(self, item: QTreeWidgetItem | None) -> bool:
        """Return whether the item stands for a page."""
        page = self._page_of(item)
        if item and page:
            place = item.data(0, _WHICH_HIT)
            line = None if place is None else self.hits[place].line
            self._has_chosen = True
            self._binder.turn_to(page, line, self._search)
        return bool(page)

    def _go_to(self, hit: Hit) -> None:
        self._has_chosen = True
        self._binder.turn_to(hit.page, hit.line, self._search)
        self.chosen.emit()

    def _choose(self, item: QTreeWidgetItem) -> None:
        if self._turn_to(item):
            self.chosen.emit()
        elif isinstance(item.data(0, _STANDS_FOR), int):
            self._binder.log_wanted.emit(self._search)
        elif item.parent():
            item.setExpanded(not item.isExpanded())

    def _rename(self, item: QTreeWidgetItem) -> None:
        page = self._page_of(item)
        if page and self._binder.controller.campaign.page(page.key):
            page_commands.rename(self, self.visualItemRect(item), self._binder, page)

    def _offer_menu(self, point: QPoint) -> None:
        item = self.itemAt(point)
        fill: Callable[[QMenu], object] | None = None
        if item and (page := self._page_of(item)):
            fill = partial(
                page_commands.fill_menu, self, self.visualItemRect(item), self._binder, page
            )
        elif item and isinstance(root := item.data(0, _STANDS_FOR), Path):
            unlink = partial(page_commands.unlink, self._binder, root)
            fill = partial(add_item, text="Unlink this folder", run=unlink)
        if fill:
            pop_up(self, fill, self.viewport().mapToGlobal(point))


class SearchField(LineEdit):
    """Enter goes to what was found, and Down goes to the list."""

    escaped = Signal()

    def __init__(self, placeholder: str, pages: PageList, on_enter: Callable[[], object]) -> None:
        super().__init__("Find in the binder and the log", placeholder)
        self._pages = pages
        self.leaves_on_escape = True
        self.textChanged.connect(pages.search_for)
        self.returnPressed.connect(on_enter)

    def begin(self, words: str) -> None:
        self.setText(words or self.text())
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self._pages.isVisible():
            self._pages.setFocus()
            return
        super().keyPressEvent(event)
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
