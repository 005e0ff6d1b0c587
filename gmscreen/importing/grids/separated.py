"""This module reads text whose cells are separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from gmscreen.importing.grids.grid import GridRow, filled_rows
from gmscreen.refusal import Refusal

Fit: TypeAlias = Callable[[Sequence[GridRow]], tuple[int, ...]]
"""Judges the first rows as one separator splits them. The highest wins."""

_SEPARATORS = "\t,;|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_ROWS_JUDGED = 30


def evenness(rows: Sequence[GridRow]) -> tuple[int, ...]:
    """The right separator splits the most rows alike, and leaves short cells on their left."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths.values(), default=0), -sum(len(row.cells[0]) for row in rows)


def read_separated(text: str, fit: Fit) -> tuple[GridRow, ...]:
    separators = _SEPARATORS
    if stated := _SEPARATOR_LINE.match(text):
        # A spreadsheet doesn't show this line, so it isn't counted as a row.
        text, separators = text[stated.end() :], stated[1]

    def judged(separator: str) -> tuple[int, ...]:
        try:
            return fit(list(islice(filled_rows(_split(text, separator)), _ROWS_JUDGED)))
        except csv.Error:
            return ()

    try:
        *rows, (last, swallowed) = _split(text, max(separators, key=judged))
    except csv.Error:
        raise Refusal("A cell is far too long: look for a quotation mark left open.") from None
    if swallowed:
        raise Refusal(f"Row {last}: a quotation mark is opened and never closed.")
    return tuple(filled_rows(rows))


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # A last line of its own shows whether a quotation mark has swallowed the rest of the file.
    lines = io.StringIO(f"{text}\n\n", newline="")
    return enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "), 1)
