"""This module splits a book, or any text that is too long for one page, at its chapters."""

import re
from itertools import pairwise
from typing import NamedTuple

from gmscreen.binder.limits import MAX_PAGE
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME

LONGEST_BOOKLET = 60_000
"""Characters, or about 15 printed pages. A PDF or Word file that is longer counts as a book."""
_LONGEST_CHAPTER = 150_000
_SHORTEST_CHAPTER = 300
_MOST_CHAPTERS = 60
_PARAGRAPH, _LINE = 7, 8
"""The levels below all headings, at which a text that has none is cut."""
_MARK = re.compile(
    r"^(?P<hashes>#{1,6})[ \t]+(?P<heading>.*)|^[ \t]*(?P<fence>`{3,}(?!.*`)|~{3,})"
    r"|(?P<comment>%%)|<(?P<closing>/?)(?P<tag>section|div|table)\b|(?<=\n)(?=[^\s>|])",
    re.MULTILINE | re.IGNORECASE,
)


class _Cut(NamedTuple):
    offset: int
    level: int
    heading: str = ""


def as_pages(title: str, text: str, is_book: bool = False) -> list[tuple[str, str]]:
    """Return the title and text of each page. Together they hold all of the text."""
    if len(text) <= (LONGEST_BOOKLET if is_book else MAX_PAGE):
        return [(title, text)]
    cuts = _chapters(_Cut(0, 0), len(text), _places_to_cut(text))
    ends = [*(cut.offset for cut in cuts[1:]), len(text)]
    pages = []
    for cut, end in zip(cuts, ends, strict=True):
        if end - cut.offset > MAX_PAGE:
            raise Refusal(
                f"A page can have {MAX_PAGE:,} characters at most, and a part of this that is "
                "longer is one table, passage or line, which can't be split."
            )
        pages.append((_title(title, cut.heading), text[cut.offset : end].strip("\n")))
    return pages


def _places_to_cut(text: str) -> list[_Cut]:
    """Return the headings and other lines, but none within code, a comment or a secret section."""
    cuts, fence, in_comment, depth = [], "", False, 0
    last_comment, last_closing = text.rfind("%%"), text.rfind("</")
    for mark in _MARK.finditer(text):
        if mark["fence"] and mark["fence"].startswith(fence):
            fence = "" if fence else mark["fence"]
        elif fence:
            continue
        elif mark["comment"]:
            in_comment = not in_comment and mark.start() < last_comment
        elif mark["tag"]:
            opens = not mark["closing"] and mark.start() < last_closing
            depth = depth + 1 if opens else max(0, depth - bool(mark["closing"]))
        elif not in_comment and not depth:
            is_after_gap = text.endswith("\n\n", 0, mark.start())
            level = len(mark["hashes"] or "") or (_PARAGRAPH if is_after_gap else _LINE)
            cuts.append(_Cut(mark.start(), level, mark["heading"] or ""))
    return cuts


def _chapters(first: _Cut, end: int, cuts: list[_Cut]) -> list[_Cut]:
    """Return where each page begins, going by the highest headings that share the text out."""
    inner = [cut for cut in cuts if first.offset <= cut.offset < end]
    length = end - first.offset
    for level in range(first.level + 1, _LINE + 1 if length > MAX_PAGE else _PARAGRAPH):
        starts = [first, *(cut for cut in inner if cut.level <= level)]
        longest = max(b - a for a, b in pairwise([*(cut.offset for cut in starts), end]))
        if longest <= length * 0.8:
            break
    else:
        return [first]
    is_crowded = len(starts) > _MOST_CHAPTERS or level >= _PARAGRAPH
    starts = _joined(starts, LONGEST_BOOKLET if is_crowded else _SHORTEST_CHAPTER, is_crowded)
    pages = []
    for start, stop in zip(starts, [*(cut.offset for cut in starts[1:]), end], strict=True):
        is_long = stop - start.offset > _LONGEST_CHAPTER
        pages += _chapters(start._replace(level=level), stop, inner) if is_long else [start]
    return pages


def _joined(starts: list[_Cut], shortest: int, is_crowded: bool) -> list[_Cut]:
    """Join short chapters to the next. A run of many is named as `Aboleth to Basilisk`."""
    runs = [[starts[0]]]
    for cut in starts[1:]:
        if cut.offset - runs[-1][0].offset < shortest:
            runs[-1].append(cut)
        else:
            runs.append([cut])
    joined = []
    for run in runs:
        names = [cut.heading for cut in run if cut.heading] or [""]
        name = f"{names[0]} to {names[-1]}" if is_crowded and len(names) > 1 else names[-1]
        joined.append(run[0]._replace(heading=name))
    return joined


def _title(book: str, heading: str) -> str:
    """The chapter comes first, since a narrow list shows only the start of a title."""
    chapter = " ".join(re.sub(r"<[^<>]*>|[*_`#\\\[\]]", "", heading[:500]).split())
    if not chapter or chapter.casefold() == book.casefold():
        return book
    ending = f" ({book[: MAX_NAME // 3].strip()})"
    return chapter[: MAX_NAME - len(ending)].strip() + ending
