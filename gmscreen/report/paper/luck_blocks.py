"""This module lays out the ledger and the luck chart on paper."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QPainter

from gmscreen.report.chart import Chart
from gmscreen.report.figure import figure_of
from gmscreen.report.ledger import Ledger
from gmscreen.report.paper import blocks as b
from gmscreen.report.paper.blocks import BODY, QUIET, Block, Style, gap, stack, text
from gmscreen.report.paper.painting import paint_figure

_STRIPS_A_BLOCK = 18
_NAMES, _FIGURES, _ACCOUNT_GAP = 850, 300, 220


def ledger_blocks(ledger: Ledger, width: float) -> Iterator[Block]:
    ledger = ledger.without_empty_columns()
    headings = ledger.headings
    across = max(
        1, int((width + _ACCOUNT_GAP) // (_NAMES + _FIGURES * len(headings) + _ACCOUNT_GAP))
    )
    step = (width + _ACCOUNT_GAP) / across
    accounts = [
        _account(name, headings, rows, step - _ACCOUNT_GAP)
        for name, rows in ledger.compact_tables()
    ]
    *bands, last = b.in_bands(accounts, [n * step for n in range(across)], 80)
    yield from bands
    yield stack(last, text(ledger.footnote, QUIET, width))


def _account(name: str, headings: list[str], rows: list[list[str]], width: float) -> Block:
    first = width - _FIGURES * len(headings)

    def figures(cells: list[str], styles: list[Style]) -> list[tuple[float, Block]]:
        # Set from the left edge, so that a very large number spills over rather than wraps.
        return [
            (0, text(cell, style._replace(right=True), first + _FIGURES * place))
            for place, (cell, style) in enumerate(zip(cells, styles, strict=True), 1)
        ]

    titles = figures(headings, [Style(66, ink="soft")] * len(headings))
    holder = text(name, Style(90, bold=True), first, own_direction=True)
    lowered = stack(gap(holder.height - 93), b.beside(titles))
    styles = [*[Style(80)] * (len(headings) - 1), Style(80, bold=True)]
    return stack(
        b.beside([(0, holder), (0, lowered)]),
        b.rule(width, "soft"),
        gap(12),
        *(
            b.beside([(0, text(row[0], Style(80), first)), *figures(row[1:], styles)])
            for row in rows
        ),
    )


def chart_blocks(chart: Chart, width: float, room: float) -> Iterator[Block]:
    for first in range(0, len(chart.tracks), _STRIPS_A_BLOCK):
        some = replace(chart, tracks=chart.tracks[first : first + _STRIPS_A_BLOCK])
        yield b.fitted(partial(_chart, some), width, room)


def _chart(chart: Chart, width: float) -> Block:
    em = BODY.size
    figure = figure_of(chart, width / em)

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.translate(x, y)
        paint_figure(painter, figure, b.font_of(BODY), em, b.INKS)
        painter.translate(-x, -y)

    return Block(figure.height * em, draw)
