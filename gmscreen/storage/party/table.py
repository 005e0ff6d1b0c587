"""A party as a grid of text, which keeps the row numbers and letters that the GM sees."""

from msgspec import Struct

from gmscreen.refusal import Refusal

_SHOWN = 40


class Row(Struct, frozen=True):
    number: int
    cells: tuple[str, ...]


class Table(Struct, frozen=True):
    """Every row is as wide as the header, and none is empty."""

    header: Row
    rows: tuple[Row, ...]
    sheet: str = ""
    notes: tuple[str, ...] = ()
    above: tuple[Row, ...] = ()
    """The title, or whatever else stands above the header."""

    def values(self, column: int) -> list[str]:
        cells = (row.cells[column] for row in self.rows if row.cells != self.header.cells)
        return [cell for cell in cells if cell]

    def title(self, column: int) -> str:
        return shortened(self.header.cells[column]) or f"column {column_letters(column)}"

    def place(self, column: int) -> str:
        heading = shortened(self.header.cells[column])
        return f"column {column_letters(column)}" + (f" ({heading})" if heading else "")

    def without_headings(self) -> "Table":
        """The same cells, where what was taken for the header is a character too."""
        blank = Row(0, ("",) * len(self.header.cells))
        return Table(blank, (*self.above, self.header, *self.rows), self.sheet, self.notes)


class CellRefusal(Refusal):
    def __init__(self, table: Table, row: Row, column: int | None, cause: str) -> None:
        place = "" if column is None else f", {table.place(column)}"
        super().__init__(f"Row {row.number}{place}: {cause}")
        self.row, self.column = row, column


def column_letters(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def shortened(text: str) -> str:
    """A cell as a one-line message may quote it."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: _SHOWN * 4]).split())
    return line if len(line) <= _SHOWN else f"{line[: _SHOWN - 1]}…"
