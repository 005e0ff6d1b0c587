"""Rows as they come out of a PDF: `d8 Device`, and then `1 A hollow…`, wrapped anywhere."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from gmscreen.binder.die_names import DICE, chances, die_in
from gmscreen.binder.numbers import ENDLESS, NUMBERS, Numbers, follows, read_numbers

_ROW = re.compile(
    rf" {{0,3}}(?P<bold>\*\*|__)?(?P<label>{NUMBERS})(?(bold)(?P=bold))"
    r"(?:\s+[-–—|=](?=\s))?(?:\s+(?P<text>.*))?$",
    re.IGNORECASE,
)
_DASHED = re.compile(r"^ {0,3}([0-9]{1,3}(?:[-–][0-9]{1,3})?) [-–—] ")
_HEADER = re.compile(
    rf"[#* ]*(?:(?i:roll) )?\(?{DICE}\)?[*:]*(?:\s[^.!?]{{0,60}})?$|.{{1,60}}\({DICE}\)[*: ]*$"
)
_MARKDOWN = re.compile(r"\s*(?:#{1,6} |\||```|~~~|>|\^[\w-]+$|[-*_]{3,}\s*$)")
_INNER_NUMBER = re.compile(r"(?<!\S)[0-9]{1,3}(?:[-–][0-9]{1,3})?(?!\S)")
_FIRST_NUMBERS = (-ENDLESS, 0, 1, 2, 3, 11, 111)
_LONGEST_RUN = 400


class LooseRow(NamedTuple):
    line: int
    label: str
    text: str


def is_header(line: str) -> bool:
    return bool(_HEADER.match(line.strip()))


def is_title(line: str) -> bool:
    text = line.strip()
    return 0 < len(text) <= 60 and text[0].isupper() and text[-1] not in '.,;:!?)”"'


def loose_rows(lines: Sequence[str], start: int, die: str) -> tuple[list[LooseRow], int]:
    """The rows that begin at this line, and the line after them. `die` is what the line above
    names. Without one, it takes three rows to tell a table from sentences that open with numbers.
    """
    barred = _with_dashes_as_bars(lines, start)
    lines = barred or lines
    first = _start(lines[start], 0)
    if not first or first[0][0].low not in (*_FIRST_NUMBERS, *list(chances(die))[:1]):
        return [], start
    starts, (numbers, label, text) = [start], first
    rows = [LooseRow(start, label, text)]
    top = max(chances(die), default=0)
    while found := _next_start(lines, starts[-1], numbers[-1].high, numbers[-1].high < top):
        starts.append(found[0])
        numbers, label, text = found[1]
        rows.append(LooseRow(found[0], label, text))
    if not die and len(rows) < 3:
        return [], start
    end = _end(lines, starts[-1], bool(text))
    # A table that runs into another column repeats its header there.
    header = lines[start - 1] if start and is_header(lines[start - 1]) else None
    rows = [
        row._replace(
            text=_joined([row.text, *(x for x in lines[row.line + 1 : stop] if x != header)])
        )
        for row, stop in zip(rows, [*starts[1:], end], strict=True)
    ]
    if die and not barred and (len(rows) == 1 or numbers[-1].high < top):
        whole = _joined(lines[start : _end(lines, start, True)])
        if run_together := _run_together(whole, start, top):
            return run_together, _end(lines, start, True)
    return (rows, end) if len(rows) > 1 else ([], start)


def _with_dashes_as_bars(lines: Sequence[str], start: int) -> list[str]:
    """In `1 - 2 rats` and `2 - 3 bats` the first numbers count up, so these are no ranges."""
    if not _DASHED.match(lines[start]):
        return []
    run = list(takewhile(str.strip, lines[start : start + _LONGEST_RUN]))
    labels = [read_numbers(found[1], 1) for found in map(_DASHED.match, run) if found]
    steps = pairwise(labels)
    if len(labels) < 2 or not all(a and b and follows(a[-1].high, b[0].low) for a, b in steps):
        return []
    barred = (_DASHED.sub(r"\1 | ", line) for line in run)
    return [*lines[:start], *barred, *lines[start + len(run) :]]


def _start(line: str, after: int) -> tuple[Numbers, str, str] | None:
    found = _ROW.match(line)
    numbers = read_numbers(found["label"], after) if found else ()
    return (numbers, found["label"], found["text"] or "") if found and numbers else None


def _next_start(
    lines: Sequence[str], row: int, last: int, more_to_come: bool
) -> tuple[int, tuple[Numbers, str, str]] | None:
    """A wrapped line may happen to open with the next number, as `3 feet of rope` does. Of two
    that do, the row is the one that opens as a sentence."""
    best = None
    after_blank = False
    for place in range(row + 1, min(row + (40 if more_to_come else 12), len(lines))):
        line = lines[place]
        start = _start(line, last)
        if start and follows(last, start[0][0].low):
            if not start[2][:1].islower():
                return place, start
            best = best or (place, start)
        elif best and start and follows(best[1][0][-1].high, start[0][0].low):
            break
        elif not line.strip():
            after_blank = after_blank or place > row + 1 or not _is_bare(lines[row])
        elif (
            _MARKDOWN.match(line)
            or _opens_table(lines, place)
            or (after_blank and not more_to_come)
        ):
            break
    return best


def _is_bare(line: str) -> bool:
    """A web page may put a row's number and its words on lines of their own."""
    return bool((start := _start(line, 0)) and not start[2])


def _opens_table(lines: Sequence[str], place: int) -> bool:
    if not is_header(lines[place]):
        return False
    below = next((line for line in lines[place + 1 : place + 4] if line.strip()), "")
    start = _start(re.sub(r"(?<=[0-9])[.)]", "", below, count=1), 0)
    return bool(start and start[0][0].low <= min(chances(die_in(lines[place])), default=1))


def _end(lines: Sequence[str], row: int, has_text: bool) -> int:
    furthest = min(len(lines), row + _LONGEST_RUN)
    for place in range(row + 1, furthest):
        line = lines[place]
        titles_next = is_title(line) and place + 1 < len(lines) and _opens_table(lines, place + 1)
        if has_text and (not line.strip() or titles_next):
            return place
        if _MARKDOWN.match(line) or _opens_table(lines, place):
            return place
        has_text = has_text or bool(line.strip())
    return furthest


def _joined(lines: Sequence[str]) -> str:
    text = "\n".join(filter(None, map(str.strip, lines)))
    return re.sub("\xad\n?|(?<=[^\\W\\d]-)\n", "", text).replace("\n", " ")


def _run_together(text: str, line: int, top: int) -> list[LooseRow]:
    """Rows that start in the middle of lines. They are taken only if they fill the die."""
    found = list(_INNER_NUMBER.finditer(text))
    opening_sentences = [at for at in found if not text[at.end() + 1 :][:1].islower()]
    for candidates in (opening_sentences, found):
        chosen: list[re.Match[str]] = []
        last = 0
        for at in candidates:
            numbers = read_numbers(at[0], last)
            if numbers and last < top and (follows(last, numbers[0].low) or not at.start()):
                chosen.append(at)
                last = numbers[-1].high
        if last == top and len(chosen) > 1 and not chosen[0].start():
            stops = [*(at.start() for at in chosen[1:]), len(text)]
            pairs = zip(chosen, stops, strict=True)
            return [LooseRow(line, at[0], text[at.end() : stop].strip()) for at, stop in pairs]
    return []
