"""The one reader of grids: CSV in any separator, workbooks and Markdown tables, as text cells."""

from gmscreen.grids.decoding import ENCODINGS, decode
from gmscreen.grids.formulas import guarded, unguarded
from gmscreen.grids.grid import Grid, Row, column_letters
from gmscreen.grids.reading import MAX_BYTES, read_bytes, read_text

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "Grid",
    "Row",
    "column_letters",
    "decode",
    "guarded",
    "read_bytes",
    "read_text",
    "unguarded",
]
