"""This module reads the grids in a file's bytes or in pasted text, whatever kind of file it is."""

import re

from msgspec.structs import replace

from gmscreen.importing.grids.decoding import decode
from gmscreen.importing.grids.grid import Grid
from gmscreen.importing.grids.separated import Fit, evenness, read_separated
from gmscreen.importing.grids.workbooks import SIGNATURES, read_workbook
from gmscreen.refusal import Refusal

MAX_BYTES = 20_000_000
MAX_TEXT_BYTES = 1_000_000
_MAX_BARS = 50_000
_RULED = re.compile(r"^(?=.*\|)(?=.*-)[-:|> \t]+\r?$", re.MULTILINE)


def read_bytes(data: bytes, fit: Fit = evenness) -> list[Grid]:
    """Return one grid for each visible sheet or Markdown table that holds anything,
    or one for CSV.
    """
    if data.startswith(SIGNATURES):
        _check_length(len(data), MAX_BYTES, "A workbook")
        return [grid for grid in read_workbook(data) if grid.rows]
    _check_length(len(data), MAX_TEXT_BYTES, "A text file")
    text, is_unicode = decode(data)
    return [replace(grid, is_unicode=is_unicode) for grid in read_text(text, fit)]


def read_text(text: str, fit: Fit = evenness) -> list[Grid]:
    _check_length(len(text), MAX_TEXT_BYTES, "The text")
    text = text.lstrip("\ufeff")
    grids = _markdown_grids(text, fit) if "|" in text else []
    return [grid for grid in grids or [Grid(read_separated(text, fit))] if grid.rows]


def _markdown_grids(text: str, fit: Fit) -> list[Grid]:
    from gmscreen.importing.grids.markdown import read_markdown, without_marks

    is_ruled, is_barred = _RULED.search(text), text.lstrip().startswith("|")
    if (is_ruled or is_barred) and text.count("|") > _MAX_BARS:
        raise Refusal(f"Markdown tables can have {_MAX_BARS:,} cells at most.")
    if is_ruled and (grids := list(read_markdown(text))):
        return grids
    # Rows that were copied without the ruling are no table to Markdown, but keep its marks.
    return [Grid(tuple(map(without_marks, read_separated(text, fit))))] if is_barred else []


def _check_length(length: int, limit: int, what: str) -> None:
    if length > limit:
        raise Refusal(f"{what} can be {limit // 10**6} MB at most.")
