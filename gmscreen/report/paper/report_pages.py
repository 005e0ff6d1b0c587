"""This module lays out the session report on paper."""

from collections.abc import Iterator
from functools import partial

from gmscreen.report.document import Document, ReportPart, SessionReport
from gmscreen.report.moments import Moment
from gmscreen.report.paper import blocks as b
from gmscreen.report.paper.blocks import BODY, QUIET, STRONG, Block, gap, stack, text
from gmscreen.report.paper.book_pages import opening_pages
from gmscreen.report.paper.log_table import log_blocks
from gmscreen.report.paper.luck_blocks import chart_blocks, ledger_blocks
from gmscreen.report.paper.pages import Paper, PrintedPage, Printout, paginate
from gmscreen.text import dotted
from gmscreen.wording.recap import Recap


def report_printout(document: Document) -> Printout:
    def session_pages(paper: Paper, first: int = 1, last: int = 0) -> Iterator[list[PrintedPage]]:
        for report in document.reports():
            running = dotted(document.campaign_name, report.heading, document.copy)
            laid_out = paginate(_blocks(document, report, paper), paper, running, first, last)
            first += len(laid_out)
            yield laid_out

    def pages(paper: Paper) -> Iterator[PrintedPage]:
        document.progress.expect_passes(3 if document.is_book else 1)
        first, last = 1, 0
        if book := document.book():
            # The contents need each session's length. Laying them out twice keeps memory small.
            lengths = [len(laid_out) for laid_out in session_pages(paper)]
            opening = opening_pages(document, book, lengths, paper)
            first, last = len(opening) + 1, len(opening) + sum(lengths)
            yield from opening
        for laid_out in session_pages(paper, first, last):
            yield from document.progress.within(laid_out, 0.6, 1, every=1)

    return Printout(document.title, pages)


def _blocks(document: Document, report: SessionReport, paper: Paper) -> Iterator[Block]:
    width, session = paper.width, f"Session {report.number}"
    # Leaves room for the headings and the divider that may have to stay with a block.
    room = paper.height * 0.78
    above = dotted(document.campaign_name, session if report.title else "", document.copy)
    facts = (dotted(report.date, report.days), *report.company)
    masthead = b.fitted(partial(b.masthead, above, report.title or session, facts), width, room)
    yield masthead._replace(bookmark=report.heading if document.is_book else "")
    if report.recap:
        yield b.section_heading(ReportPart.RECAP.value, width)
        yield from _recap(report.recap, width, room)
    if report.ledger:
        yield b.section_heading(report.ledger.heading, width)
        yield from ledger_blocks(report.ledger, width)
    if report.chart:
        yield b.section_heading(report.chart.heading, width)
        yield from chart_blocks(report.chart, width, room)
    if report.log is not None:
        yield b.section_heading(ReportPart.LOG.value, width)
        yield from log_blocks(report.log, document.progress, width, room)
    if report.moments:
        yield b.section_heading(ReportPart.MOMENTS.value, width)
        yield b.fitted(partial(_moments, report.moments), width, room)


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
