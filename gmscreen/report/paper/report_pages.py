"""The session report on paper."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QPainter

from gmscreen.report.chart import Chart
from gmscreen.report.document import Document, ReportPart, SessionReport
from gmscreen.report.figure import figure_of
from gmscreen.report.ledger import Ledger
from gmscreen.report.moments import Moment
from gmscreen.report.paper import blocks as b
from gmscreen.report.paper.blocks import BODY, QUIET, STRONG, Block, Style, gap, stack, text
from gmscreen.report.paper.log_table import log_blocks
from gmscreen.report.paper.pages import PageGeometry, Paper, Printout, paginate
from gmscreen.report.paper.painting import paint_figure
from gmscreen.text import dotted
from gmscreen.wording.recap import Recap

_STRIPS_A_BLOCK = 18
_NAMES, _FIGURES, _ACCOUNT_GAP = 850, 300, 220


def report_printout(document: Document) -> Printout:
    def pages(paper: Paper) -> Iterator[PageGeometry]:
        for report in document.reports():
            running = dotted(document.campaign_name, report.heading, document.copy)
            laid_out = paginate(_blocks(document, report, paper), paper, running)
            yield from document.progress.within(laid_out, 0.6, 1, every=1)

    return Printout(document.title, pages)


def _blocks(document: Document, report: SessionReport, paper: Paper) -> Iterator[Block]:
    width, session = paper.width, f"Session {report.number}"
    # Leaves room for the headings and the divider that may have to stay with a block.
    room = paper.height * 0.78
    above = dotted(document.campaign_name, session if report.title else "", document.copy)
    facts = (dotted(report.date, report.days), *report.company)
    yield b.fitted(partial(b.masthead, above, report.title or session, facts), width, room)
    if report.recap:
        yield b.section_heading(ReportPart.RECAP.value, width)
        yield from _recap(report.recap, width, room)
    if report.ledger:
        yield b.section_heading(report.ledger.heading, width)
        yield from _ledger(report.ledger.without_empty_columns(), width)
    if report.chart:
        yield b.section_heading(report.chart.heading, width)
        tracks = report.chart.tracks
        for first in range(0, len(tracks), _STRIPS_A_BLOCK):
            some = replace(report.chart, tracks=tracks[first : first + _STRIPS_A_BLOCK])
            yield b.fitted(partial(_chart, some), width, room)
    if report.log is not None:
        yield b.section_heading(ReportPart.LOG.value, width)
        yield from log_blocks(report.log, document.progress, width, room)
    if report.moments:
        yield b.section_heading(ReportPart.MOMENTS.value, width)
        yield b.fitted(partial(_moments, report.moments), width, room)


def _ledger(ledger: Ledger, width: float) -> Iterator[Block]:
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


def _chart(chart: Chart, width: float) -> Block:
    em = BODY.size
    figure = figure_of(chart, width / em)

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.translate(x, y)
        paint_figure(painter, figure, b.font_of(BODY), em, b.INKS)
        painter.translate(-x, -y)

    return Block(figure.height * em, draw)


def _recap(recap: Recap, width: float, room: float) -> Iterator[Block]:
    left = width * 0.16
    yield stack(text(recap.heading, QUIET, width), gap(40))._replace(keep_with_next=True)
    for title, lines in recap.sections:
        for place, line in enumerate(lines):
            label = text("" if place else title, STRONG, left)
            words = b.fitted(partial(_recap_line, line), width - left, room)
            yield stack(b.beside([(0, label), (left, words)]), gap(24))
        yield gap(30)


def _recap_line(line: str, width: float) -> Block:
    return b.beside([(0, text("•", BODY, 90)), (90, text(line, BODY, width - 90))])


def _moments(moments: list[Moment], width: float) -> Block:
    left = width * 0.23
    lines = (
        b.beside([(0, text(heading, STRONG, left)), (left, text(words, BODY, width - left))])
        for heading, words in moments
    )
    return stack(*(stack(line, gap(30)) for line in lines))
