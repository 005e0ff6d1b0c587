"""This module reads the cells of an xlsx, xls or ods workbook, as text."""

import io
from functools import partial

from gmscreen.importing.grids.grid import Grid, filled_rows
from gmscreen.refusal import Refusal

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ADVICE = "Copy the cells that you need into a new workbook."
MAX_AREA = 2_000_000


def read_workbook(data: bytes) -> list[Grid]:
    """Return the visible sheets."""
    from gmscreen.importing.child import Overwhelmed, in_child

    try:
        return in_child(partial(_sheets, data))
    except Overwhelmed as refusal:
        # The reader sets memory aside for a sheet's whole rectangle, out to any stray cell.
        raise Refusal(f"That workbook can't be read. {refusal} {_ADVICE}") from None


def _sheets(data: bytes) -> list[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = []
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                _check_area(*(index + 1 for index in sheet.end or (0, 0)))
                rows = sheet.to_python(skip_empty_area=False)
                cells = ([_text(value) for value in row] for row in rows)
                grids.append(Grid(tuple(filled_rows(enumerate(cells, 1))), about.name))
    except Refusal:
        raise
    except OverflowError:
        raise Refusal("A cell in that workbook holds a date or time too large to read.") from None
    except BaseException:  # The reader is written in Rust, whose panics are no Exception.
        raise Refusal(
            "That file is damaged, has a password, has a stray cell very far from the rest, or is "
            f"no spreadsheet. {_ADVICE}"
        ) from None
    return grids


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > MAX_AREA:
        raise Refusal(
            f"A sheet in that workbook reaches to row {rows:,} and column {columns:,}. {_ADVICE}"
        )


def _text(value: object) -> str:
    """A spreadsheet shows 15 digits, which hides what a formula's arithmetic leaves over."""
    return f"{value + 0:.15g}" if isinstance(value, float) else str(value)
