"""This module puts one page's lines in reading order.

Most programs draw text in the order in which it is read, and only that order tells a table from
two columns. So it is kept, except where the lines' places contradict it.
"""

import re
from collections import Counter
from statistics import median

from gmscreen.importing.binder.pdf.columns import by_columns
from gmscreen.importing.binder.pdf.headings import with_headings_mended
from gmscreen.importing.binder.pdf.lines import (
    BULLET,
    ITEM_NUMBER,
    MOST_PIECES,
    ROW_NUMBER,
    PrintedArea,
    PrintedLine,
    PrintedSheet,
    PrintedWord,
    Words,
)

_MOST_COLUMNS = 4
_BONUS = re.compile(r"\([-+–−][0-9]+\)")
_HALF_A_RANGE = re.compile("[0-9]{1,3}[-–−]")


def in_reading_order(sheet: PrintedSheet) -> list[PrintedLine]:
    lines = _with_whole_scores(_with_whole_ranges(with_headings_mended(sheet.lines)))
    lines = _with_bullets(_with_labels(lines), sheet.shapes)
    for _ in range(_MOST_COLUMNS - 1):
        count, lines = len(lines), _with_columns_parted(lines, sheet.width)
        if len(lines) == count:
            break
    boxes = [a for a in sheet.shapes if a.height > 8 and a.width > 64 and sheet.share_of(a) < 0.25]
    for line in lines if len(boxes) <= MOST_PIECES else ():
        line.is_shaded = any(box.holds(line) for box in boxes)
    rules = [a for a in sheet.shapes if min(a.width, a.height) < 5 and max(a.width, a.height) > 10]
    for line in lines if len(rules) <= MOST_PIECES else ():
        line.ruled = frozenset(filter(None, (rule.rules_off(line) for rule in rules)))
    return by_columns(lines)


def _with_whole_ranges(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Mend a row's range that wrapped in its narrow column, as `01–` over `20`."""
    lines = list(lines)
    for place, line in enumerate(lines):
        start = line.words[0]
        if not _HALF_A_RANGE.fullmatch(start.text):
            continue
        for at, below in enumerate(lines[place + 1 : place + 3], place + 1):
            end, *rest = below.words
            is_under = 0 < below.y - line.y < 2 * line.size and end.left < start.right
            if is_under and end.text.isdecimal() and len(below.cells[0]) == 1:
                whole = start._replace(text=start.text + end.text)
                lines[place] = line.with_words([whole, *line.words[1:]])
                lines[at : at + 1] = [below.with_words(rest)] if rest else []
                break
    return lines


def _with_whole_scores(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Mend an attribute that wrapped in its narrow cell, as `30` over `(+10)`."""
    mended = lines[:1]
    for line in lines[1:]:
        bonus, score = line.words[0], mended[-1].words[-1]
        is_under = 0 < line.y - mended[-1].y < 2 * line.size and bonus.left < score.right
        is_a_score = score.text.isdecimal() and _BONUS.fullmatch(line.text)
        if is_a_score and is_under and score.left < bonus.right:
            beside = bonus._replace(left=score.right, right=score.right)
            mended[-1] = mended[-1].with_words([*mended[-1].words, beside])
        else:
            mended.append(line)
    return mended


def _with_labels(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Join a lone number, bullet or large initial to the line that it belongs to."""
    labels = [place for place, line in enumerate(lines) if _is_a_label(line)]
    joined: dict[int, PrintedLine | None] = {}
    for place in labels[:MOST_PIECES]:
        label = lines[place]
        reach = label.right + 8 * label.size
        beside = [
            n
            for n, line in enumerate(lines)
            if label.right - 1 < line.left < reach and n not in joined and not _is_a_label(line)
            # A number that is centred in a tall row stands lower than the row's first line.
            if -label.size / 2 < label.y - line.y < label.size * (6 if n == place + 1 else 0.5)
        ]
        if not beside:
            continue
        partner = place + 1 if place + 1 in beside else min(beside, key=lambda n: lines[n].left)
        first, *rest = lines[partner].words
        if not label.text.isalpha():
            words = [*label.words, first, *rest]
        elif label.size > first.style.size * 1.8:
            words = [first._replace(text=label.text + first.text), *rest]
        else:
            continue
        # The last cell of a table's row is followed by the next row, and is no label.
        before = lines[place - 1]
        is_a_cell = place and before.right < label.left and before.y > label.y - 1
        if not (is_a_cell and label.left - before.right < 12 * label.size and partner != place + 1):
            joined[place], joined[partner] = None, lines[partner].with_words(words)
    return [kept for place, line in enumerate(lines) if (kept := joined.get(place, line))]


def _is_a_label(line: PrintedLine) -> bool:
    text = line.text
    is_initial = len(text) == 1 and text.isupper()
    return len(text) < 9 and bool(is_initial or ROW_NUMBER.fullmatch(text) or BULLET.match(text))


def _with_bullets(lines: list[PrintedLine], shapes: list[PrintedArea]) -> list[PrintedLine]:
    """A browser draws its bullets as small shapes."""
    small = (a for a in shapes if 2 < a.width < 6.5 and abs(a.width - a.height) < 0.5)
    dots = [(area.left + area.width / 2, area.top + area.height / 2) for area in small]

    def marked(line: PrintedLine) -> PrintedLine:
        for x, y in dots:
            if 0 < line.y - y < line.size * 0.7 and 0 < line.left - x < line.size * 1.6:
                return line.with_words([PrintedWord("•", x, x, line.words[0].style), *line.words])
        return line

    return list(map(marked, lines)) if 0 < len(dots) <= MOST_PIECES else lines


def _with_columns_parted(lines: list[PrintedLine], width: float) -> list[PrintedLine]:
    """Part two columns that were drawn across the page, a line of each at a time."""
    starts = Counter(
        round(cell[0].left)
        for line in lines
        for before, cell in zip(line.cells, line.cells[1:], strict=False)
        if not ROW_NUMBER.fullmatch(before[-1].text) or len(before) > 1
        if len(cell) > 1 or ITEM_NUMBER.fullmatch(cell[0].text)
    )
    if not starts:
        return lines
    gutter = starts.most_common(1)[0][0] - lines[0].size * 0.6
    parted: list[PrintedLine] = []
    run: list[PrintedLine] = []
    for line in lines:
        if any(cell[0].left < gutter < cell[-1].right for cell in line.cells):
            parted += [*_as_columns(run, gutter, width), line]
            run = []
        else:
            run.append(line)
    return parted + _as_columns(run, gutter, width)


def _as_columns(lines: list[PrintedLine], gutter: float, width: float) -> list[PrintedLine]:
    """Return the left halves and then the right, unless the lines are a table's rows."""
    lefts = [[word for word in line.words if word.left < gutter] for line in lines]
    rights = [line.words[len(left) :] for line, left in zip(lines, lefts, strict=True)]
    both = [halves for halves in zip(lefts, rights, strict=True) if all(halves)]
    if len(both) < 2:
        return lines
    sides = [list(side) for side in zip(*both, strict=True)]
    are_lists = all(sum(bool(ITEM_NUMBER.fullmatch(h[0].text)) for h in s) > 1 for s in sides)
    is_halved = 0.45 < gutter / width < 0.56 and all(len(line.cells) <= 2 for line in lines)
    are_prose = len(both) > 2 and all(_is_prose(side, is_halved) for side in sides)
    if not (are_lists or are_prose):
        return lines
    return [
        line.with_words(half)
        for side in (lefts, rights)
        for line, half in zip(lines, side, strict=True)
        if half
    ]


def _is_prose(halves: list[Words], is_halved: bool) -> bool:
    runs_on = sum(half[0].text[0].islower() for half in halves) * 4 >= len(halves)
    are_rows = sum(bool(ROW_NUMBER.fullmatch(half[0].text)) for half in halves) * 2 > len(halves)
    return median(map(len, halves)) >= 4 and (runs_on or is_halved) and not are_rows
