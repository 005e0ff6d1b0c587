"""This module drops running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from gmscreen.importing.binder.pdf.lines import PrintedLine, PrintedSheet, body_size

_MARGIN = 0.13
"""The share of a page's height, at its top and at its bottom, in which they may stand."""
_MOST_ROWS = 3
_NEARBY = (-2, -1, 1, 2)
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:page )?([0-9]{1,4})(?: ?(?:of|/) ?[0-9]{1,4})?[-–—\s]*", re.I
)


def drop_running_lines(sheets: list[PrintedSheet]) -> None:
    """A line is dropped if it stands apart at a height where most lines repeat from page to page.

    That spares a heading such as "Actions", which only happens to begin a few pages.
    """
    body = body_size(line for sheet in sheets for line in sheet.lines)
    edges = [edge for sheet in sheets for edge in _standing_apart(sheet)]
    at_height: dict[int, list[PrintedLine]] = defaultdict(list)
    for line in chain(*edges):
        at_height[round(line.y)].append(line)
    running: set[PrintedLine] = set()
    for height, lines in at_height.items():
        level = [line for near in (-1, 0, 1) for line in at_height.get(height + near, ())]
        forms = {(line.page, form) for line in level for form in _forms(line, body)}
        repeated = [line for line in level if _repeats(line, forms, body)]
        if len(repeated) * 5 >= len(level) * 3:
            sizes = {line.size for line in repeated}
            running.update(line for line in lines if line.size in sizes)
    dropped = set()
    for edge in edges:
        # What lies within the page's own first or last line is its own too.
        own = next((line for line in edge if line not in running), None)
        outside = edge[: edge.index(own)] if own else edge
        beside = [line for line in edge if own and abs(line.y - own.y) < 2 and line in running]
        dropped.update(outside + beside)
    for sheet in sheets:
        sheet.lines = [line for line in sheet.lines if line not in dropped]


def _standing_apart(sheet: PrintedSheet) -> Iterator[list[PrintedLine]]:
    """Yield, for each edge, the few lines that a wide gap parts from the rest, outermost first."""
    for edge in (0, sheet.height):
        distance = {line: abs(line.y - edge) for line in sheet.lines}
        lines = sorted(sheet.lines, key=distance.__getitem__)
        apart = rows = 0
        for count, line in enumerate(lines, 1):
            if distance[line] > sheet.height * _MARGIN or rows == _MOST_ROWS:
                break
            gap = distance[lines[count]] - distance[line] if count < len(lines) else sheet.height
            rows += gap > line.size / 2
            if gap > 1.7 * line.size:
                apart = count
        yield lines[:apart]


def _forms(line: PrintedLine, body: float) -> Iterator[str]:
    """Yield its text, and that text with each number in turn counted from the page's own."""
    text = line.text[:200]
    yield text
    if line.size > body * 1.15 and not _PAGE_NUMBER.fullmatch(text):
        return  # "Room 1" and "Room 2" may each head a page.
    for number in re.finditer("[0-9]{1,4}", text):
        yield f"{text[: number.start()]}#{int(number[0]) - line.page}{text[number.end() :]}"


def _repeats(line: PrintedLine, forms: set[tuple[int, str]], body: float) -> bool:
    if (number := _PAGE_NUMBER.fullmatch(line.text)) and int(number[1]) == line.page + 1:
        return True
    return any((line.page + step, form) in forms for form in _forms(line, body) for step in _NEARBY)
