"""This module finds a table in a PDF: lines whose cells stand under one another in columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from gmscreen.importing.binder.pdf.lines import (
    BULLET,
    ITEM_NUMBER,
    ROW_NUMBER,
    PrintedLine,
    Words,
    text_of,
)

_DIE = re.compile(r"[0-9]?[dD](?:[0-9]{1,3}|%)")
_MOST_COLUMNS = 30
_LINES_LOOKED_AHEAD = 15
Cell = list[Words]
"""The lines of one cell."""


@dataclass(eq=False)
class _GridColumn:
    left: float
    right: float


@dataclass
class _GrowingTable:
    columns: list[_GridColumn] = field(default_factory=list)
    rows: list[dict[_GridColumn, Cell]] = field(default_factory=list)
    is_in_header: bool = True

    def add(self, line: PrintedLine) -> bool:
        """Put the line's cells in their columns, or return False if they don't fit them."""
        placed = self._in_order(line) or self._by_overlap(line)
        if not placed or len(self.columns) > _MOST_COLUMNS:
            return False
        for column, words in placed:
            if column not in self.columns:
                self.columns = sorted([*self.columns, column], key=lambda one: one.left)
            column.left = min(column.left, words[0].left)
            column.right = max(column.right, words[-1].right)
        is_at_left = placed[0][0] is self.columns[0]
        self.is_in_header &= line.is_bold and not ROW_NUMBER.fullmatch(line.words[0].text)
        first, words = placed[0]
        is_numbered = len(placed) > 1 and ROW_NUMBER.fullmatch(text_of(words))
        if (
            not self.rows
            or (is_numbered and first in self.rows[-1])
            or (
                is_at_left and not self.is_in_header and (len(placed) > 1 or len(self.rows[-1]) > 1)
            )
        ):
            self.rows.append({})
        for column, words in placed:
            self.rows[-1].setdefault(column, []).append(words)
        return True

    def _in_order(self, line: PrintedLine) -> list[tuple[_GridColumn, Words]]:
        """Place a full row by its order alone, since a heading may be centred over short cells."""
        if len(line.cells) != len(self.columns):
            return []
        placed = list(zip(self.columns, line.cells, strict=True))
        for (column, cell), (after, next_cell) in pairwise(placed):
            if max(column.right, cell[-1].right) >= min(after.left, next_cell[0].left):
                return []
        return placed

    def _by_overlap(self, line: PrintedLine) -> list[tuple[_GridColumn, Words]]:
        placed: list[tuple[_GridColumn, Words]] = []
        for cell in (part for whole in line.cells for part in self._parted(whole, line.size)):
            left, right = cell[0].left, cell[-1].right
            under = [one for one in self.columns if one.left < right and left < one.right]
            if len(under) > 1:
                return []
            if under and placed and placed[-1][0] is under[0]:
                placed[-1] = under[0], placed[-1][1] + cell
            else:
                placed.append((under[0] if under else _GridColumn(left, right), cell))
        return placed

    def _parted(self, cell: Words, size: float) -> list[Words]:
        """Part the words where a column begins after a gap that is only a little over a space."""
        gaps = [after.left - word.right for word, after in pairwise(cell)]
        widest_space = max(size * 0.36, min(gaps) * 1.3 if len(gaps) > 1 else 0)
        parts = [[cell[0]]]
        for gap, (word, after) in zip(gaps, pairwise(cell), strict=True):
            is_label = ROW_NUMBER.fullmatch(word.text) or _DIE.fullmatch(word.text)
            is_gap = gap > widest_space or (word is cell[0] and is_label)
            if is_gap and any(
                word.right < one.left + 1 < after.right and after.left > before.right - 1
                for before, one in pairwise(self.columns)
            ):
                parts.append([])
            parts[-1].append(after)
        return parts

    def cells(self) -> list[list[Cell]]:
        used = [column for column in self.columns if any(column in row for row in self.rows)]
        return [[row.get(column, []) for column in used] for row in self.rows]


def table_at(lines: Sequence[PrintedLine], start: int) -> tuple[list[list[Cell]], int]:
    """Return the rows of the table that begins at this line, if one does, and where it ends."""
    first = lines[start]
    columns = _columns_under_a_die(lines, start)
    is_in_cells = len(first.cells) > 1 or columns or _begins_tall_header(lines, start)
    if _is_an_item(first) or not is_in_cells or _is_a_tagged_heading(lines, start):
        return [], start
    table, place, end, whole_rows = _GrowingTable(columns), start, start, 0
    model, bottom = first, first.y
    """The last line that had several cells, and the lowest baseline so far."""
    while place < len(lines):
        line, before = lines[place], lines[max(start, place - 1)]
        if _is_elsewhere(line, before, table):
            if not (full_line := _carried_on(lines, place, table, model)):
                break
            model, bottom = full_line, line.y
            if line.text == first.text:  # The header is repeated.
                place += 1
                continue
        elif place > start and _ends_table(line, before, bottom, whole_rows):
            break
        if not table.add(line):
            break
        place, bottom = place + 1, max(bottom, line.y)
        model = line if len(line.cells) >= len(model.cells) else model
        if len(table.rows[-1]) > 1:
            end, whole_rows = place, len(table.rows)
    del table.rows[whole_rows:]
    return (table.cells(), end) if _is_a_table(table, first) else ([], start)


def _columns_under_a_die(lines: Sequence[PrintedLine], start: int) -> list[_GridColumn]:
    """A die may fill its narrow column, so that only the row below shows where that ends."""
    first, row = lines[start], lines[min(start + 1, len(lines) - 1)]
    is_a_header = len(first.cells) == 1 < len(first.words) and _DIE.fullmatch(first.words[0].text)
    if not (is_a_header and len(row.cells) == 2 and _number(row) and not _is_an_item(row)):
        return []
    is_in_line = abs(first.words[1].left - row.cells[1][0].left) < row.size / 2
    if not is_in_line or first.size > row.size * 1.14:
        return []
    return [_GridColumn(cell[0].left, cell[-1].right) for cell in row.cells]


def _begins_tall_header(lines: Sequence[PrintedLine], start: int) -> bool:
    """Tell whether the line is the first of a header whose cells take two lines."""
    if start + 1 == len(lines):
        return False
    first, after = lines[start], lines[start + 1]
    if not (first.is_bold and after.is_bold and first.size == after.size):
        return False
    step = (after.y - first.y) / first.size
    is_beside = after.left > first.right and -3 < step < 0
    return is_beside or (
        len(after.cells) > 1 and first.right < after.cells[1][0].left and step < 1.3
    )


def _is_a_tagged_heading(lines: Sequence[PrintedLine], start: int) -> bool:
    """Tell a name with its level at the far right from a header over two columns."""
    first, after = lines[start], lines[min(start + 1, len(lines) - 1)]
    return len(first.cells) == 2 and len(after.cells) != 2 and first.size > after.size * 1.14


def _is_an_item(line: PrintedLine) -> bool:
    marker = line.words[0].text
    return bool(
        BULLET.fullmatch(marker) or (len(line.cells) == 2 and ITEM_NUMBER.fullmatch(marker))
    )


def _is_elsewhere(line: PrintedLine, before: PrintedLine, table: _GrowingTable) -> bool:
    """Tell whether the line is on the next page, or at the top of the page's next column."""
    if line.page != before.page:
        return True
    is_beyond = bool(table.columns) and line.left > table.columns[-1].right
    return is_beyond and line.y < before.y - 3 * line.size


def _ends_table(line: PrintedLine, before: PrintedLine, bottom: float, rows: int) -> bool:
    is_alone = len(line.cells) == 1
    gap = (line.y - bottom) / line.size
    is_new_header = line.is_bold and not before.is_bold and rows > 1 and not is_alone
    is_title = is_alone and line.is_bold and not before.is_bold and gap > 1.5
    return (
        gap > (2.6 if is_alone else 4)
        or line.size > before.size * 1.12
        or is_title
        or (is_new_header and any(map(str.isalpha, line.text)))
        or bool(BULLET.fullmatch(line.words[0].text) and len(line.cells) <= 2 and gap > 1.5)
    )


def _carried_on(
    lines: Sequence[PrintedLine], place: int, table: _GrowingTable, model: PrintedLine
) -> PrintedLine | None:
    """Move the columns to where the table goes on, and return its next full line, if it does."""
    ahead = lines[place : place + _LINES_LOOKED_AHEAD]
    count = next((n for n, line in enumerate(ahead) if _is_like(line, model)), None)
    if count is None or _is_an_item(ahead[count]):
        return None
    line, header = ahead[count], table.cells()[0]
    is_header = [text_of(cell) for cell in line.cells] == [text_of(c[0]) for c in header if c]
    if any(one.size != model.size for one in ahead[:count]) or (line.is_bold and not is_header):
        return None
    last, numbers = _number(model), list(map(_number, ahead[count + is_header :][:1]))
    starts_again = any(number and number <= last for number in numbers)
    if starts_again or (is_header and (count or not last)):
        return None
    shift = line.cells[1][0].left - model.cells[1][0].left
    for column in table.columns:
        column.left, column.right = column.left + shift, column.right + shift
    return line


def _is_like(line: PrintedLine, model: PrintedLine) -> bool:
    is_alike = len(line.cells) == len(model.cells) or bool(_number(line) and _number(model))
    return is_alike and min(len(line.cells), len(model.cells)) > 1


def _number(line: PrintedLine) -> int:
    """Return the number at which a row begins, or 0 if it has none. On the dice, 00 is 100."""
    if not ROW_NUMBER.fullmatch(label := line.words[0].text):
        return 0
    digits = label[: len(label) - len(label.lstrip("0123456789"))]
    return int(digits) or 100


def _is_a_table(table: _GrowingTable, first: PrintedLine) -> bool:
    """Two lines of justified text may have a wide space at one place, so two rows need more."""
    rows = [row for row in table.cells() if sum(map(bool, row)) > 1]
    if len(rows) != 2:
        return len(rows) > 2
    is_numbered = bool(rows[1][0] and ROW_NUMBER.fullmatch(text_of(rows[1][0][0])))
    widest_gap = max(after.left - one.right for one, after in pairwise(table.columns))
    is_terse = all(len(words) <= 2 for cell in rows[0] for words in cell)
    return is_numbered or first.is_bold or is_terse or widest_gap > 3 * first.size
