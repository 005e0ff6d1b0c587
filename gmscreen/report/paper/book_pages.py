"""This module lays out the opening pages of the campaign's book on paper."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate

from gmscreen.report.book import CONTENTS, PARTY, Book
from gmscreen.report.document import Document
from gmscreen.report.paper import blocks as b
from gmscreen.report.paper.blocks import BODY, QUIET, STRONG, Block, Style, gap, stack, text
from gmscreen.report.paper.luck_blocks import chart_blocks, ledger_blocks
from gmscreen.report.paper.pages import Paper, PrintedPage, paginate
from gmscreen.text import dotted

_PAGE_NUMBERS = 300


def opening_pages(
    document: Document, book: Book, lengths: Sequence[int], paper: Paper
) -> list[PrintedPage]:
    """Return all that comes before the first session. `lengths` are the sessions' own, in pages."""
    title = b.fitted(partial(_title, document, book), paper.width, paper.height * 0.6)
    running = dotted(document.campaign_name, document.copy)

    def laid_out(numbers: Mapping[str, int], last: int) -> list[PrintedPage]:
        return paginate(_blocks(book, numbers, paper), paper, running, 2, last)

    # No page number changes the height of a line, so a draft without them finds every page.
    draft = laid_out({}, 0)
    numbers = {mark: n for n, page in enumerate(draft, 2) for mark in page.bookmarks}
    starts = list(accumulate(lengths, initial=len(draft) + 2))
    numbers |= {line.heading: n for line, n in zip(book.sessions, starts, strict=False)}
    first = PrintedPage(paper, stack(gap(paper.height * 0.26), title), b.NOTHING)
    return [first, *laid_out(numbers, starts[-1] - 1)]


def _title(document: Document, book: Book, width: float) -> Block:
    sessions, *rest = book.extent
    return stack(
        text(document.campaign_name, b.TITLE._replace(size=440), width),
        gap(120),
        b.rule(width, "ink", 14),
        gap(14),
        b.rule(width, "ink"),
        gap(140),
        text(sessions, b.HEADING._replace(size=170), width),
        gap(50),
        *(text(line, Style(115), width) for line in rest),
        gap(120),
        text(document.copy, Style(115, bold=True, ink="soft"), width),
    )


def _blocks(book: Book, numbers: Mapping[str, int], paper: Paper) -> Iterator[Block]:
    width, room = paper.width, paper.height * 0.78
    has = {PARTY: book.party, book.luck_heading: book.chart or book.ledger}

    def heading(words: str) -> Block:
        return b.section_heading(words, width)._replace(bookmark=words)

    yield heading(CONTENTS)
    lines = [(words, "", "") for words in filter(has.get, has)]
    for name, date, words in (*lines, *(line[1:] for line in book.sessions)):
        yield b.fitted(partial(_listed, name, date, words, numbers.get(name)), width, room)
    if book.party:
        yield heading(PARTY)
        for who, facts in book.party:
            yield b.fitted(partial(_named, who, facts), width, room)
    if has[book.luck_heading]:
        yield heading(book.luck_heading)
    yield from chart_blocks(book.chart, width, room) if book.chart else ()
    if book.chart and book.ledger:
        yield b.section_heading("Gained and spent", width)
    yield from ledger_blocks(book.ledger, width) if book.ledger else ()


def _listed(name: str, date: str, words: str, page: int | None, width: float) -> Block:
    left, middle = width * 0.32, width * 0.5
    cells = (
        (0, text(name, STRONG, left - 60 if date else width)),
        (left, text(date, QUIET._replace(size=BODY.size), middle - left)),
        (middle, text(words, BODY, width - middle - _PAGE_NUMBERS)),
        (0, text(str(page or ""), BODY._replace(right=True), width)),
    )
    return _ruled(b.beside(cells), width)


def _named(name: str, words: str, width: float) -> Block:
    left = width * 0.2
    cells = ((0, text(name, STRONG, left - 60)), (left, text(words, BODY, width - left)))
    return _ruled(b.beside(cells), width)


def _ruled(line: Block, width: float) -> Block:
    return stack(gap(16), line, gap(16), b.rule(width))
