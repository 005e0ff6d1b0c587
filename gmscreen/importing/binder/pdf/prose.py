"""This module writes a PDF's passages as Markdown."""

import re
from itertools import chain, pairwise

from gmscreen.binder.writing import pipe_table
from gmscreen.importing.binder.pdf.inline import WordWriter
from gmscreen.importing.binder.pdf.lines import ROW_NUMBER
from gmscreen.importing.binder.pdf.passages import (
    PrintedPassage,
    Typography,
    counts_on,
)
from gmscreen.importing.binder.pdf.read_aloud import read_aloud
from gmscreen.importing.binder.pdf.tables import Cell

_DEEPEST_LIST = 4
_WORD = r"[^\W\d]{3}"


def as_markdown(
    typography: Typography, parts: list[PrintedPassage], pictures: dict[int, str]
) -> str:
    """`pictures` are names, by page. Each goes before its page's first heading below the title, or
    failing that after the next page, so as to break no list or stat block.
    """
    writer = WordWriter([line for part in parts for line in part.lines])
    listed = set(
        chain(*(two for two in pairwise(parts) if counts_on(two[0].marker, two[1].marker)))
    )
    headings = {
        part: typography.rank(part)
        for part, below in pairwise([*parts, *parts[-1:]])
        if part not in listed and typography.is_heading(part, below)
    }
    told = read_aloud(parts, headings)
    waiting = [(page, f"\n\n![]({name})") for page, name in sorted(pictures.items())]
    ranks = sorted(set(headings.values()), reverse=True)
    written = []
    lefts: list[float] = []
    for before, part in zip([None, *parts], parts, strict=False):
        passage_before = before if before and not before.rows and before not in headings else None
        words = [line.words for line in part.lines]
        is_a_break = part in headings or not (part.marker or part.is_close)
        pages_late = -1 if part in headings and before else 1
        while waiting and is_a_break and waiting[0][0] + pages_late < part.page:
            written.append(waiting.pop(0)[1])
            passage_before = None
        if part.rows:
            written.append("\n\n" + _table(part.rows, writer))
        elif part in headings:
            level = min(ranks.index(headings[part]) + 1, 6)
            written.append(f"\n\n{'#' * level} {_heading(part, writer)}")
        elif part.marker:
            item_before = passage_before if passage_before and passage_before.marker else None
            indent = "    " * _depth(part, item_before, lefts)
            text = writer.emphasised(filter(None, (words[0][1:], *words[1:])))
            written.append(("\n" if item_before else "\n\n") + f"{indent}{part.marker} {text}")
        else:
            is_close = part.is_close and passage_before and not passage_before.marker
            text = re.sub(r"^(?=[#>|^=+-])", r"\\", writer.emphasised(words))
            if part in told:
                gap = "\n\n" if passage_before not in told else "\n" if is_close else "\n>\n"
                written.append(f"{gap}> {text}")
            else:
                written.append(("\n" if is_close and before not in told else "\n\n") + text)
    return "".join([*written, *(picture for _, picture in waiting)]).strip()


def _heading(part: PrintedPassage, writer: WordWriter) -> str:
    """A dot stands for the gap between a name and a tag at the far side, such as a level."""
    if all(len(line.cells) == 2 for line in part.lines):
        name, tag = (writer.plain(line.cells[side] for line in part.lines) for side in (0, 1))
        if re.search(_WORD, name) and re.search(_WORD, tag) and name[-1] not in ".:0123456789":
            return f"{name} · {tag}"
    return writer.plain(line.words for line in part.lines)


def _table(rows: list[list[Cell]], writer: WordWriter) -> str:
    texts = [list(map(writer.plain, row)) for row in rows]
    has_no_header = ROW_NUMBER.fullmatch(texts[0][0])
    return pipe_table([[""], *texts] if has_no_header else texts)


def _depth(item: PrintedPassage, before: PrintedPassage | None, lefts: list[float]) -> int:
    """Return how deeply the item is nested. `lefts` keeps where each open list's words begin."""
    line = item.lines[0]
    left = line.words[min(1, len(line.words) - 1)].left
    if before is None:
        lefts[:] = [left]
    elif line.is_in_new_column(before.lines[-1]) or counts_on(before.marker, item.marker):
        is_same_list = (before.marker == "-") == (item.marker == "-")
        shift = left - lefts[-1 if is_same_list else 0]
        lefts[:] = [one + shift for one in lefts[: None if is_same_list else 1]]
    elif left > lefts[-1] + line.size * 0.8 and len(lefts) < _DEEPEST_LIST:
        lefts.append(left)
    while len(lefts) > 1 and left < lefts[-1] - line.size * 0.8:
        lefts.pop()
    return len(lefts) - 1
