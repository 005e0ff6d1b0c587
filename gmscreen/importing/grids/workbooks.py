"""The cells of an xlsx, xls or ods workbook, as text."""

import io
import re
import zipfile

from gmscreen.importing.grids.grid import Grid, filled_rows
from gmscreen.refusal import Refusal

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED_BYTES = 20_000_000
_MAX_AREA = 2_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')


def read_workbook(data: bytes) -> list[Grid]:
    """The visible sheets."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(SIGNATURES[0]):
            _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = []
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                _check_area(*(index + 1 for index in sheet.end or (0, 0)))
                rows = sheet.to_python(skip_empty_area=False)
                cells = ([_text(value) for value in row] for row in rows)
                grids.append(Grid(tuple(filled_rows(enumerate(cells, 1))), about.name))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except OverflowError:
        raise Refusal("A cell in that workbook holds a date or time too large to read.") from None
    except BaseException:  # The reader is written in Rust, whose panics are no Exception.
        raise Refusal(
            "That file is damaged, has a password, or is no spreadsheet. Save it as xlsx or CSV."
        ) from None
    return grids


def _check_size(data: bytes) -> None:
    """The reader sets memory aside for the whole rectangle, and aborts if there isn't enough."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".bin"))]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Refusal(
                f"That workbook unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. "
                "Copy the party into a new one."
            )
        for part in parts:
            if places := _FILLED_CELL.findall(archive.read(part)):
                letters = max((len(column), column) for column, _ in places)[1]
                width = sum((c - ord("@")) * 26**i for i, c in enumerate(reversed(letters)))
                _check_area(max(int(row) for _, row in places), width)


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > _MAX_AREA:
        raise Refusal(
            f"A sheet in that workbook reaches to row {rows:,} and column {columns:,}. "
            "Copy the party into a new one."
        )


def _text(value: object) -> str:
    """A spreadsheet shows 15 digits, which hides what a formula's arithmetic leaves over."""
    return f"{value + 0:.15g}" if isinstance(value, float) else str(value)
