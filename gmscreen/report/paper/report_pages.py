"""The session report on paper."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate, pairwise

from msgspec.structs import replace
from PySide6.QtGui import QFontMetricsF, QPainter

from gmscreen.report.chart import Chart
from gmscreen.report.document import EMPTY_LOG, LOG_HEADINGS, Document, LogLine, Part, SessionReport
from gmscreen.report.figure import figure_of
from gmscreen.report.ledger import Ledger
from gmscreen.report.moments import Moment
from gmscreen.report.paper import blocks as b
from gmscreen.report.paper.blocks import BODY, NOTE, QUIET, STRONG, Block, Style, gap, stack, text
from gmscreen.report.paper.pages import Page, Paper, Printout, paginate
from gmscreen.report.paper.painting import paint_figure
from gmscreen.text import dotted

_TIME_SHARE = 0.058
_SHARES_AFTER_NAME = (0.29, 0.33, 0.195, 0.185)
_GUTTER, _PAD = 60, 26
_STRIPS_A_BLOCK = 18
_COLUMN_HEADING = Style(68, bold=True, ink="soft")


def report_printout(document: Document) -> Printout:
    def pages(paper: Paper) -> Iterator[Page]:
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
    if report.ledger:
        yield b.section_heading(Part.LEDGER.value, width)
        yield from _ledger(report.ledger, width)
    if report.chart:
        yield b.section_heading(Part.CHART.value, width)
        tracks = report.chart.tracks
        for first in range(0, len(tracks), _STRIPS_A_BLOCK):
            some = replace(report.chart, tracks=tracks[first : first + _STRIPS_A_BLOCK])
            yield b.fitted(partial(_chart, some), width, room)
    if report.log is not None:
        yield b.section_heading(Part.LOG.value, width)
        yield from _log(document, report.log, width, room)
    if report.moments:
        yield b.section_heading(Part.MOMENTS.value, width)
        yield b.fitted(partial(_moments, report.moments), width, room)


def _ledger(ledger: Ledger, width: float) -> Iterator[Block]:
    half, headings = width * 0.475, ledger.headings
    accounts = [_account(name, headings, rows, half) for name, rows in ledger.tables()]
    *bands, last = b.in_bands(accounts, (0, width - half), 80)
    yield from bands
    yield stack(last, text(ledger.footnote, QUIET, width))


def _account(name: str, headings: list[str], rows: list[list[str]], width: float) -> Block:
    column = width * 0.128
    first = width - column * len(headings)

    def figures(cells: list[str], styles: list[Style]) -> list[tuple[float, Block]]:
        # Set from the left edge, so that a very large number spills over rather than wraps.
        return [
            (0, text(cell, style._replace(right=True), first + column * place))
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


def _log(document: Document, lines: list[LogLine], width: float, room: float) -> Iterator[Block]:
    if not lines:
        yield text(EMPTY_LOG, NOTE, width)
        return
    edges = _column_edges(lines, width)
    titles = zip(edges, LOG_HEADINGS, strict=False)
    heading = stack(
        b.beside((left * width, text(title, _COLUMN_HEADING, width)) for left, title in titles),
        gap(14),
        b.rule(width, "ink", 7),
    )
    yield heading._replace(keep_with_next=True)
    held = 0.0
    for line in document.progress.within(lines, 0.2, 0.6):
        block = b.fitted(
            partial(_divider, line) if line.divides else partial(_row, line, edges), width, room
        )
        # A divider stays with what it heads, as long as the two are sure to fit a page.
        keeps = line.divides and held + block.height < room * 0.18 and line is not lines[-1]
        held = held + block.height if keeps else 0
        yield Block(block.height, block.draw, keeps, heading)


def _column_edges(lines: list[LogLine], width: float) -> list[float]:
    """As shares of the width. Names take what they need, up to a limit."""
    measure = QFontMetricsF(b.font_of(STRONG)).horizontalAdvance
    widest = max(measure(name) for name in {"SECRET", *(line.words.who for line in lines)})
    names = min((widest + _GUTTER * 1.5) / width, 0.175)
    rest = (share * (1 - _TIME_SHARE - names) for share in _SHARES_AFTER_NAME)
    return list(accumulate((0, _TIME_SHARE, names, *rest)))


def _row(line: LogLine, edges: list[float], width: float) -> Block:
    words = line.words
    lefts = [edge * width for edge in edges]
    _, who, what, dice, outcome, cost = (right - left - _GUTTER for left, right in pairwise(lefts))
    across = width - lefts[2]
    if not (words.working or words.outcome):
        what = lefts[5] - lefts[2] - _GUTTER if words.cost else across
    is_short = line.has_short_note
    note = text(words.note, NOTE, what if is_short else across, own_direction=True)
    if words.what == "Note" and not words.who:
        subject, note = text(words.note, NOTE, across, own_direction=True), b.NOTHING
        name = text(words.what, BODY._replace(ink="soft"), who)
    else:
        subject = text(words.what, BODY, what)
        name = text(words.who, STRONG, who, own_direction=True)
    cells = (
        text(line.time, BODY._replace(ink="soft"), lefts[1]),
        stack(name, text("SECRET" if line.secret else "", _COLUMN_HEADING, who)),
        stack(subject, note if is_short else b.NOTHING),
        stack(b.phrases(words.working, BODY, dice), text(words.remark, QUIET, dice)),
        b.phrases(words.marked_outcome, STRONG if words.success is not False else BODY, outcome),
        stack(*(b.phrases(own, BODY, cost + _GUTTER) for own in words.cost.split("; "))),
    )
    beneath = stack(
        b.NOTHING if is_short else note, *(text(d, QUIET, across) for d in words.details)
    )
    return stack(
        gap(_PAD),
        b.beside(zip(lefts, cells, strict=False)),
        b.beside([(lefts[2], beneath)]),
        gap(_PAD),
        b.rule(width),
    )


def _divider(line: LogLine, width: float) -> Block:
    left, words = _TIME_SHARE * width, line.words
    across = width - left - _GUTTER
    body = stack(
        text(words.what, Style(92, bold=True, serif=True), across),
        text(words.note, NOTE, across, own_direction=True),
        b.phrases(dotted(*words.details), QUIET, across, " · "),
    )
    time = stack(gap(8), text(line.time, BODY._replace(ink="soft"), left))
    return b.shaded(stack(gap(40), b.beside([(0, time), (left, body)]), gap(40)), width)


def _moments(moments: list[Moment], width: float) -> Block:
    left = width * 0.23
    lines = (
        b.beside([(0, text(heading, STRONG, left)), (left, text(words, BODY, width - left))])
        for heading, words in moments
    )
    return stack(*(stack(line, gap(30)) for line in lines))
