"""This module lets the GM choose the tables that go on a cardboard screen."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from gmscreen.binder.index import Found
from gmscreen.model.binder import OpenBinder
from gmscreen.text import dotted
from gmscreen.ui.binder.printout import inserts_printout
from gmscreen.ui.printing.jobs import HandoutJob
from gmscreen.ui.printing.subjects import Subject
from gmscreen.ui.theme import px


class TableChoices(QTreeWidget):
    """The open page's tables are ticked at first. Another page is read when it is unfolded."""

    changed = Signal()

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__()
        self._pages = binder.all_pages().pages
        self._found: list[tuple[QTreeWidgetItem, Found]] = []
        self.setAccessibleName("Tables to print")
        self.setHeaderLabel("Tick the tables to print")
        self.setMinimumSize(px(250), px(440))
        self.itemExpanded.connect(self._unfold)
        for page in self._pages:
            item = QTreeWidgetItem(self, [page.title])
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            item.setExpanded(page.key == binder.page().key)
        for item, _ in self._found:
            item.setCheckState(0, Qt.CheckState.Checked)
        self.itemChanged.connect(self.changed)

    def chosen(self) -> list[Found]:
        return [found for item, found in self._found if item.checkState(0) is Qt.CheckState.Checked]

    def _unfold(self, parent: QTreeWidgetItem) -> None:
        if parent.childCount():
            return
        page = self._pages[self.indexOfTopLevelItem(parent)]
        for table in page.document.random_tables:
            item = QTreeWidgetItem([dotted(table.name, table.dice)])
            item.setCheckState(0, Qt.CheckState.Unchecked)
            parent.addChild(item)
            self._found.append((item, Found(page, table)))
        if not parent.childCount():
            parent.addChild(QTreeWidgetItem(["No random tables"]))


def inserts_subject(binder: OpenBinder) -> Subject:
    choices = TableChoices(binder)
    title = dotted(binder.controller.state.settings.name, "Inserts")

    def job() -> HandoutJob:
        return HandoutJob(inserts_printout(title, choices.chosen(), binder.picture))

    return Subject(job, choices, choices.changed)
