"""This module cuts a long page to the part that is being written, or into pages that
fit the limit.
"""

from bisect import bisect_right
from itertools import accumulate

LONG_PAGE = 6_000
_EACH_WAY = 1_500


def around(text: str, line: int) -> tuple[str, int]:
    """Return the part around a line, which is quick to read again at every pause, and the line at
    which it starts. It is cut at headings, or failing that at blank lines."""
    if len(text) <= LONG_PAGE:
        return text, 0
    lines = text.split("\n")
    starts = [0, *accumulate(len(each) + 1 for each in lines)]
    line = min(line, len(lines) - 1)
    first = max(0, bisect_right(starts, starts[line] - _EACH_WAY) - 1)
    last = min(len(lines), bisect_right(starts, starts[line + 1] + _EACH_WAY))
    if first:
        first = _cut(lines, range(first, line + 1), first)
    if last < len(lines):
        last = _cut(lines, range(last, line, -1), last)
    return "\n".join(lines[first:last]), first


def cut_to_fit(text: str, limit: int) -> list[str]:
    """Return the text in pieces that fit the limit, each cut at a late heading, line or word."""
    pieces: list[str] = []
    while len(text) > limit:
        breaks = (text.rfind(mark, limit * 9 // 10, limit) + 1 for mark in ("\n#", "\n", " "))
        end = next(filter(None, breaks), limit)
        pieces, text = [*pieces, text[:end]], text[end:]
    return [*pieces, text]


def _cut(lines: list[str], places: range, otherwise: int) -> int:
    headings = (place for place in places if lines[place].startswith("#"))
    blanks = (place for place in places if not lines[place].strip())
    return next(headings, next(blanks, otherwise))
