"""This module builds a small table of names and figures, in which a line may have a
remark beneath it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, discard


class FigureLine(NamedTuple):
    name: str
    cells: tuple[str, ...]
    remark: str = ""
    is_minor: bool = False
    """It belongs to the line above, as a character's rerolls do."""


def _unbroken(phrases: str) -> str:
    """Let a line break only after a comma, and never within `Blue 1 → 2`."""
    return ", ".join(phrase.replace(" ", "\xa0") for phrase in phrases.split(", "))


class FigureTable(QWidget):
    """With `in_words`, the cells are phrases that may wrap, and not numbers."""

    def __init__(self, name: str, in_words: bool = False) -> None:
        super().__init__()
        self.lines: Sequence[FigureLine] = ()
        self._headings: Sequence[str] = ()
        self._in_words = in_words
        self._level = Qt.AlignmentFlag.AlignTop if in_words else Qt.AlignmentFlag.AlignBottom
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(px(16))
        self._grid.setVerticalSpacing(px(5 if in_words else 2))
        self.setAccessibleName(name)

    def show_lines(self, headings: Sequence[str], lines: Sequence[FigureLine]) -> None:
        if (headings, lines) == (self._headings, self.lines):
            return
        self._headings, self.lines = headings, lines
        for label in self.findChildren(Label):
            discard(label)
        # Phrases share the room by their length. Figures leave it to the names.
        self._grid.setColumnStretch(0, int(not self._in_words))
        for place, heading in enumerate(headings if self._in_words else ()):
            longest = max(len(text) for text in (heading, *(line.cells[place] for line in lines)))
            self._grid.setColumnStretch(place + 1, longest)
        self._add_cells(0, [Label(heading, "muted", 0.88) for heading in headings])
        for index, line in enumerate(lines):
            self._add_line(1 + 2 * index, line)

    def _add_line(self, top: int, line: FigureLine) -> None:
        size = 1.1 if self._in_words else 0.92 if line.is_minor else 1.0
        name = Label(line.name, size=size, bold=not line.is_minor, elide=True)
        name.setContentsMargins(px(12) if line.is_minor else 0, 0, 0, 0)
        name.setMaximumWidth(px(220))
        self._grid.addWidget(name, top, 0, self._level)
        self._grid.setRowMinimumHeight(top, 0 if line.is_minor else px(24))
        cells = (_unbroken(cell) if self._in_words else cell for cell in line.cells)
        self._add_cells(top, [Label(cell, size=size, wrap=self._in_words) for cell in cells])
        if line.remark:
            remark = Label(line.remark, "muted", 0.88, wrap=True)
            remark.setContentsMargins(px(12), 0, 0, px(3))
            self._grid.addWidget(remark, top + 1, 0, 1, len(line.cells) + 1)

    def _add_cells(self, top: int, cells: Sequence[Label]) -> None:
        side = Qt.AlignmentFlag.AlignLeft if self._in_words else Qt.AlignmentFlag.AlignRight
        for place, cell in enumerate(cells, 1):
            cell.setAlignment(side | self._level)
            self._grid.addWidget(cell, top, place)
