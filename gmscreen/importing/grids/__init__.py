"""The one reader of grids: CSV in any separator, workbooks and Markdown tables, as text cells."""

from gmscreen.importing.grids.decoding import ENCODINGS, decode
from gmscreen.importing.grids.formulas import guarded, unguarded
from gmscreen.importing.grids.grid import Grid, GridRow, column_letters
from gmscreen.importing.grids.reading import MAX_BYTES, read_bytes, read_text

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "Grid",
    "GridRow",
    "column_letters",
    "decode",
    "guarded",
    "read_bytes",
    "read_text",
    "unguarded",
]
