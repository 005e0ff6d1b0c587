"""This module lays out a page, or tables as inserts for a cardboard screen, on paper.

QTextDocument lays them out as one long strip, which is cut where no row or line is.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QPalette, QTextCursor

from gmscreen.binder import blocks
from gmscreen.binder.index import Found
from gmscreen.binder.numbers import spelled
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.spans import TextSpan
from gmscreen.binder.tables import Table
from gmscreen.report.paper.blocks import BODY, HEADING, INKS, Block, beside, font_of, stack
from gmscreen.report.paper.pages import Paper, PrintedPage, Printout, paginate
from gmscreen.ui.binder.document import PageDocument, load_picture
from gmscreen.ui.binder.span_setting import PageStyle, SpanSetter
from gmscreen.ui.binder.typesetting import PageTypesetter

_PAGE_SCALE = 6.6
_INSERT_SCALE = 7.4
"""An insert is read at arm's length."""
_GUTTER = 240
Pictures = Callable[[BinderPage, str], Path | None]


def page_printout(page: BinderPage, pictures: Pictures) -> Printout:
    content = page.document.blocks
    if not (content and isinstance(content[0], blocks.Heading) and content[0].level == 1):
        content = (blocks.Heading(0, 1, (TextSpan(page.title),)), *content)

    def pages(paper: Paper) -> list[PrintedPage]:
        strip = _strip(content, partial(pictures, page), _PAGE_SCALE, paper.width)
        return paginate(_pieces(strip, paper.height), paper, page.title)

    return Printout(page.title, pages)


def inserts_printout(title: str, tables: Sequence[Found], pictures: Pictures) -> Printout:
    """The tables are set in two columns, and a table is cut only if it is longer than one."""

    def pages(paper: Paper) -> list[PrintedPage]:
        width = (paper.width - _GUTTER) / 2
        sheets: list[Block] = []
        columns: list[list[Block]] = [[]]
        for page, table in tables:
            is_wide = len(table.columns) > 2
            strip = _strip(
                [_on_its_own(table)],
                partial(pictures, page),
                _INSERT_SCALE,
                paper.width if is_wide else width,
            )
            for piece in _pieces(strip, paper.height):
                if is_wide:
                    sheets.append(piece)
                elif sum(block.height for block in columns[-1]) + piece.height > paper.height:
                    columns.append([piece])
                else:
                    columns[-1].append(piece)
        stacks = [stack(*column) for column in columns if column]
        pairs = (
            zip((0, width + _GUTTER), stacks[n:], strict=False) for n in range(0, len(stacks), 2)
        )
        return paginate([*map(beside, pairs), *sheets], paper, title)

    return Printout(title, pages)


def _on_its_own(table: Table) -> blocks.RandomTable:
    """Return a table as one plain grid, whatever shape it has on its page."""
    names = table.columns if len(table.columns) > 1 else ("",)
    header = tuple((TextSpan(name),) if name else () for name in ("", *names))
    rows = (((TextSpan(spelled(row.numbers)),), *row.cells) for row in table.rows)
    share = blocks.TableShare(replace(table, may_be_steps=False), range(len(table.rows)))
    return blocks.RandomTable(0, blocks.PlainTable(0, (header, *rows)), (share,))


def _strip(
    content: Sequence[blocks.Block],
    picture: Callable[[str], Path | None],
    scale: float,
    width: float,
) -> PageDocument:
    ink, soft = INKS["ink"].name(), INKS["soft"].name()
    serif = font_of(HEADING).families()
    style = PageStyle(scale, '", "'.join(serif), ink, soft, ink, ink, "#999999", ink, soft)
    font = font_of(BODY._replace(size=round(13 * scale)))
    strip = PageDocument(
        PageTypesetter(SpanSetter(style, lambda name: load_picture(picture(name)))), content, font
    )
    strip.setUseDesignMetrics(True)
    strip.setTextWidth(width)
    return strip


def _pieces(strip: PageDocument, height: float) -> Iterator[Block]:
    top, end = 0.0, strip.size().height()
    cuts = sorted(_cuts(strip))
    while end - top > strip.setter.px(8):
        fitting = [cut for cut in cuts if top + height / 4 < cut <= top + height]
        bottom = end if end - top <= height else max(fitting, default=top + height)
        area = QRectF(0, top, strip.textWidth(), bottom - top)
        yield Block(area.height(), partial(_draw, strip, area))
        top = bottom


def _cuts(strip: PageDocument) -> Iterator[float]:
    """Yield the gaps between rows and lines, but none just under a heading or a first row."""
    for grid in strip.grids:
        yield from (strip.row_area(grid, row).top() - 1 for row in range(2, grid.rows() - 1))
    block, under_heading = strip.begin(), False
    while block.isValid():
        area, lines = strip.documentLayout().blockBoundingRect(block), block.layout()
        is_heading = block.charFormat().fontWeight() == 600 and block.length() > 1
        in_table = QTextCursor(block).currentTable()
        if not under_heading and (not in_table or (is_heading and in_table.rows() == 1)):
            yield area.top() - strip.setter.px(3)
        if not in_table:
            yield from (area.top() + lines.lineAt(n).y() for n in range(2, lines.lineCount() - 1))
        is_bar = bool(in_table) and in_table.rows() == 1 and in_table.columns() == 2
        under_heading = is_heading or is_bar or (under_heading and block.length() <= 1)
        block = block.next()


def _draw(strip: PageDocument, area: QRectF, painter: QPainter, x: float, y: float) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip = area.adjusted(0, 2, 0, -2)
    context.palette.setColor(QPalette.ColorRole.Text, INKS["ink"])
    painter.save()
    painter.translate(x, y - area.top())
    painter.setClipRect(area)
    strip.documentLayout().draw(painter, context)
    painter.restore()
