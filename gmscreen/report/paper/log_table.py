"""This module lays out the log on paper.

Its columns are as wide as what they hold, and an empty one is left out.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QFontMetricsF

from gmscreen.report.log import EMPTY_LOG, LogLine, Manner, Story, filled_headings
from gmscreen.report.paper import blocks as b
from gmscreen.report.paper.blocks import BODY, NOTE, QUIET, STRONG, Block, Style, gap, stack, text
from gmscreen.report.progress import Progress
from gmscreen.text import dotted

_GUTTER, _PAD = 80, 26
_SMALL_CAPITALS = Style(68, bold=True, ink="soft")
_SOFT = BODY._replace(ink="soft")
_NARROWEST = 4200
"""On smaller paper the type shrinks, since six columns would not."""
_MOST_FOR_NAMES, _MOST_FOR_COMMON_NAMES = 0.17, 0.22
_SHARES = {
    "Dice": (0.2, 0.55),
    "Outcome": (0.18, 0.3),
    "What": (0.22, 0.32),
    "Changes": (0.17, 0.3),
}
"""Each column is sure of its first share of the room after the names.

It takes up to its second while another is short. Spare room goes to them in this order.
"""
_KEPT_WHOLE = re.compile(r"\([^()]{1,16}\)|(?:=|\bfor|\bsoaks|\bAC) [0-9]+")
"""A line doesn't break inside a few dice in brackets, or just before a number that ends a sum."""


class _Column(NamedTuple):
    left: float
    width: float
    """The width leaves out the gutter."""


def log_blocks(
    lines: list[LogLine], progress: Progress, width: float, room: float
) -> Iterator[Block]:
    if not lines:
        yield text(EMPTY_LOG, NOTE, width)
        return
    scale = min(1, width / _NARROWEST)
    width, room = width / scale, room / scale
    shares = {title: wide / width for title, wide in _column_widths(lines, width).items()}
    titles = _columns(shares, width).items()
    heading = stack(
        b.beside((column.left, text(title, _SMALL_CAPITALS, width)) for title, column in titles),
        gap(14),
        b.rule(width, "ink", 7),
    )
    heading = b.scaled(heading, scale)
    yield heading._replace(keep_with_next=True)
    held = 0.0
    for line in progress.within(lines, 0.2, 0.6):
        block = b.fitted(partial(_line, line, shares), width, room)
        # A divider stays with what it heads, as long as the two are sure to fit a page.
        keeps = line.divides and held + block.height < room * 0.18 and line is not lines[-1]
        held = held + block.height if keeps else 0
        yield b.scaled(block, scale)._replace(keep_with_next=keeps, heading=heading)


def _column_widths(lines: list[LogLine], width: float) -> dict[str, float]:
    """Return each column's width with its gutter, by heading, from left to right."""

    def widest(texts: Iterable[str], style: Style) -> float:
        measure = QFontMetricsF(b.font_of(style)).horizontalAdvance
        return max(map(measure, set(texts)), default=0) + _GUTTER + 4

    rows = [line for line in lines if line.manner is Manner.ROW]
    cells = [line.cells() for line in rows]
    names = [line.words.who for line in rows]
    for_all = min(widest(["PINNED", *names], STRONG), width * _MOST_FOR_NAMES)
    for_most = min(widest(_all_but_the_longest(names), STRONG), width * _MOST_FOR_COMMON_NAMES)
    widths = {"Time": widest(["00:00"], BODY), "Who": max(for_all, for_most)}
    texts = {
        "Dice": ([cell["Dice"] for cell in cells], BODY),
        "Outcome": ([cell["Outcome"] for cell in cells], STRONG),
        "Changes": ([part for cell in cells for part in cell["Changes"].split("; ")], BODY),
        "What": ([row.words.what for row in rows if row.is_in_columns], BODY),
    }
    needs = {title: widest(*column) for title, column in texts.items()}
    usual = {
        title: widest(_all_but_the_longest(own), style) for title, (own, style) in texts.items()
    }
    headings, room = filled_headings(lines), width - sum(widths.values())
    shared = {title: share for title, share in _SHARES.items() if title in headings}
    for title in shared:
        needs[title] = max(needs[title], widest([title], _SMALL_CAPITALS))
        widths[title] = min(needs[title], room * shared[title][0])
    mosts = {title: room * most for title, (_, most) in shared.items()}
    # One long sum mustn't take the room that every other row needs for its title.
    for most in ({title: min(usual[title], mosts[title]) for title in shared}, mosts, needs):
        for title in shared:
            spare = width - sum(widths.values())
            widths[title] += max(0, min(min(needs[title], most[title]) - widths[title], spare))
    spare = (width - sum(widths.values())) / len(shared)
    return {title: widths[title] + (spare if title in shared else 0) for title in headings}


def _all_but_the_longest(texts: list[str]) -> list[str]:
    filled = sorted(filter(None, texts), key=len)
    return filled[: len(filled) - len(filled) // 10]


def _columns(shares: dict[str, float], width: float) -> dict[str, _Column]:
    columns, left = {}, 0.0
    for title, share in shares.items():
        columns[title] = _Column(left, share * width - _GUTTER)
        left += share * width
    return columns


def _line(line: LogLine, shares: dict[str, float], width: float) -> Block:
    columns = _columns(shares, width)
    who, left = columns["Who"], columns["What"].left
    if line.divides:
        return _divider(line, who.left, width)
    across = width - left
    if line.story:
        name, body = text(line.story.kind, _SOFT, who.width), _story(line, line.story, across)
    elif line.manner is Manner.PASSING:
        name, body = b.NOTHING, stack(text(line.words.what, _SOFT, across), _note(line, across))
    else:
        name = text(line.words.who, STRONG, who.width, own_direction=True)
        body = _cells(line, columns, across)
    marks = (text(mark.upper(), _SMALL_CAPITALS, who.width) for mark in line.marks)
    if line.manner is not Manner.ROW:
        body = stack(body, _beneath(line, across))
    time = text(line.when, _SOFT, who.left)
    cells = b.beside([(0, time), (who.left, stack(name, *marks)), (left, body)])
    return stack(gap(_PAD), cells, gap(_PAD), b.rule(width))


def _cells(line: LogLine, columns: dict[str, _Column], across: float) -> Block:
    left, what = columns["What"]
    cells = line.cells()
    if not line.is_in_columns:
        what = columns["Changes"].left - left - _GUTTER if cells["Changes"] else across
    placed = {"What": (0.0, text(line.words.what, BODY, what))}
    for title, cell in cells.items():
        if cell:
            column = columns[title]
            style = STRONG if title == "Outcome" and line.words.success is not False else BODY
            joint = "; " if title == "Changes" and line.words.details else ", "
            if title != "Changes":
                cell = _KEPT_WHOLE.sub(lambda found: found[0].replace(" ", "\xa0"), cell)
                joint = " · " if " · " in cell else joint
            runs_on = title == "Outcome" and not cells["Changes"]
            room = across - (column.left - left) if runs_on else column.width
            block = b.phrases(cell, style, room, joint)
            placed[title] = (column.left - left, block)
    # Several people's changes run down beside their lines, not above them.
    side = [placed.pop("Changes")] if line.words.details and "Changes" in placed else []
    wide = side[0][0] - _GUTTER if side else across
    body = stack(b.beside(placed.values()), _note(line, wide), _beneath(line, wide))
    return b.beside([(0.0, body), *side])


def _beneath(line: LogLine, width: float) -> Block:
    details = [text(detail, QUIET, width) for detail in line.words.details]
    if not line.is_in_columns and all(" · " not in detail for detail in line.words.details):
        # An award, say, needs no whole line for each of the party.
        details = [b.phrases(dotted(*line.words.details), QUIET, width, " · ")]
    return stack(_remark(line, width), *details, _aside(line, width))


def _story(line: LogLine, story: Story, width: float) -> Block:
    result = text(story.result, Style(88, serif=True), width, own_direction=True)
    return stack(text(story.source, _SOFT, width), result, _note(line, width))


def _divider(line: LogLine, left: float, width: float) -> Block:
    across = width - left - _GUTTER
    body = stack(
        text(line.words.what, Style(92, bold=True, serif=True), across),
        text(dotted(*line.marks).upper(), _SMALL_CAPITALS, across),
        _note(line, across),
        *(text(words, BODY, across) for words in line.summary),
        _remark(line, across),
        b.phrases(dotted(*line.words.details), QUIET, across, " · "),
        _aside(line, across),
    )
    time = stack(gap(8), text(line.when, _SOFT, left))
    return b.shaded(stack(gap(40), b.beside([(0, time), (left, body)]), gap(40)), width)


def _note(line: LogLine, width: float) -> Block:
    return text(line.words.note, NOTE, width, own_direction=True)


def _remark(line: LogLine, width: float) -> Block:
    return text(line.words.remark, QUIET if line.manner is Manner.ROW else BODY, width)


def _aside(line: LogLine, width: float) -> Block:
    aside = line.words.aside
    return text(f"Aside: {aside}" if aside else "", NOTE._replace(ink="soft"), width)
