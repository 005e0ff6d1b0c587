"""This package is the one reader of grids: CSV in any separator, workbooks and Markdown tables, as
text cells.
"""

from gmscreen.importing.grids.decoding import NOT_UNICODE, decode
from gmscreen.importing.grids.formulas import guarded, unguarded
from gmscreen.importing.grids.grid import Grid, GridRow, column_letters
from gmscreen.importing.grids.reading import MAX_BYTES, read_bytes, read_text

__all__ = [
    "MAX_BYTES",
    "NOT_UNICODE",
    "Grid",
    "GridRow",
    "column_letters",
    "decode",
    "guarded",
    "read_bytes",
    "read_text",
    "unguarded",
]
