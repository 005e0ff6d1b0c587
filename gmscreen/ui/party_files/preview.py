"""This module shows the file's cells as they will be imported, with a box above each column for its
meaning.
"""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from gmscreen.campaign.state import Character
from gmscreen.importing.grids import unguarded
from gmscreen.importing.party.cells import is_blank
from gmscreen.importing.party.headings import NAME, UNUSED, Vocabulary
from gmscreen.importing.party.plan import ImportPlan
from gmscreen.importing.party.table import CellRefusal, PartyTable, shortened
from gmscreen.text import signed
from gmscreen.ui import theme
from gmscreen.ui.widgets import ComboBox


class ImportPreview(QTableWidget):
    def __init__(self, vocabulary: Vocabulary, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._vocabulary, self._on_change = vocabulary, on_change
        self.boxes: list[ComboBox] = []
        self.setAccessibleName("The party as it will be imported")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setWordWrap(False)
        self.setMinimumHeight(theme.px(110))
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.verticalHeader().setDefaultSectionSize(theme.px(26))

    def meanings(self) -> list[str]:
        return [box.currentData() for box in self.boxes]

    def show_table(self, table: PartyTable, meanings: Sequence[str]) -> None:
        self._table = table
        self.setRowCount(0)
        self.setRowCount(len(table.rows) + 1)
        self.setColumnCount(len(meanings))
        self.setHorizontalHeaderLabels(
            [f"{table.column_label(c)}  {shortened(h)}" for c, h in enumerate(table.header.cells)]
        )
        self.setVerticalHeaderLabels(["", *map(table.row_label, table.rows)])
        self.boxes = [self._box(column, meaning) for column, meaning in enumerate(meanings)]

    def show_outcome(self, plan: ImportPlan | None, fault: CellRefusal | None) -> None:
        """Without a plan, the cells stand as the file has them."""
        colours, meanings, marked = theme.colours(), self.meanings(), None
        for index, row in enumerate(self._table.rows, 1):
            result = plan.results.get(row.number) if plan else None
            for column, (meaning, cell) in enumerate(zip(meanings, row.cells, strict=True)):
                item = QTableWidgetItem(shortened(self._text(meaning, cell, result)))
                if not meaning or (plan and not result) or is_blank(cell):
                    item.setForeground(colours.muted)
                if fault and fault.row == row and (fault.column or 0) == column:
                    item.setText(f"✗ {item.text()}")
                    item.setForeground(colours.failure)
                    marked = item
                self.setItem(index, column, item)
        self._fit_columns()
        if marked:
            self.scrollToItem(marked)

    def _text(self, meaning: str, cell: str, result: Character | None) -> str:
        field = self._vocabulary.fields.get(meaning)
        if result and meaning == NAME:
            return result.name
        if not result or not field or (field.optional and field.key not in result.numbers):
            return unguarded(cell)
        value = field.value(result.numbers)
        if field.full:
            return f"{value}/{field.full(result.numbers)}"
        if field.signed and cell.isdecimal() and int(cell) != value:
            return f"{cell} → {signed(value)}"
        return field.write(value)

    def _box(self, column: int, meaning: str) -> ComboBox:
        labels, in_use = self._vocabulary.labels, self._vocabulary.in_use
        keys = sorted(labels, key=lambda key: (key != NAME, key not in in_use))
        box = ComboBox(f"Meaning of {self._table.place(column)}")
        box.offer([("Not used", UNUSED), *((labels[key], key) for key in keys)], meaning)
        box.view().setMinimumWidth(box.sizeHint().width())
        box.currentIndexChanged.connect(lambda: self._chosen(box))
        self.setCellWidget(0, column, box)
        return box

    def _chosen(self, box: ComboBox) -> None:
        """There is one name and one Luck: the column that had this meaning gives it up."""
        meaning = box.currentData()
        if meaning == NAME or meaning in self._vocabulary.fields:
            for other in self.boxes:
                if other is not box and other.currentData() == meaning:
                    other.blockSignals(True)
                    other.setCurrentIndex(0)
                    other.blockSignals(False)
        self._on_change()

    def _fit_columns(self) -> None:
        measure = self.fontMetrics().horizontalAdvance
        for column, box in enumerate(self.boxes):
            items = (self.item(row, column) for row in range(1, min(self.rowCount(), 50)))
            texts = [measure(item.text()) + theme.px(16) for item in items if item]
            heading = self.horizontalHeader().sectionSizeHint(column)
            self.setColumnWidth(
                column, max(measure(box.currentText()) + theme.px(34), heading, *texts)
            )
