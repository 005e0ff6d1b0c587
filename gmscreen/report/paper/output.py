"""This module puts pages on a printer, or into a PDF that is the same whenever it is made."""

import re
import sys
from collections.abc import Callable
from io import BytesIO

from PySide6.QtCore import QBuffer, QHashSeed, QIODevice, QLocale, QMarginsF, QUuid
from PySide6.QtGui import (
    QFontDatabase,
    QGuiApplication,
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from gmscreen.refusal import Refusal
from gmscreen.report.paper.blocks import UNITS_PER_INCH
from gmscreen.report.paper.pages import Paper, Printout

_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "PR", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE"}
_DATES = re.compile(rb"/(?:Creation|Mod)Date \(D:[^)]*\)")
_NO_METADATA = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"/>'


def local_page_size() -> QPageSize:
    is_letter = QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES
    return QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4)


def paper_of(size: QPageSize) -> Paper:
    return Paper(size.size(QPageSize.Unit.Inch) * UNITS_PER_INCH)


def paint_pages(
    printout: Printout,
    device: QPagedPaintDevice,
    give_up: Callable[[], object] = lambda: None,
    reverse: bool = False,
) -> list[tuple[str, ...]]:
    """Paint the pages that the device asks for, and return the bookmarks of each.

    The device must paint from the corner of the sheet.
    """
    bookmarks = []
    sheet = device.pageLayout().fullRectPoints().size().toSizeF()
    wanted, painter = device.pageRanges(), QPainter()
    try:
        pages = enumerate(printout.pages(Paper(sheet * (UNITS_PER_INCH / 72))), 1)
        for number, page in reversed(list(pages)) if reverse else pages:
            if not wanted.isEmpty() and not wanted.contains(number):
                continue
            if not (device.newPage() if painter.isActive() else painter.begin(device)):
                raise Refusal("The printer didn't take the page. Check it, or save a PDF instead.")
            painter.resetTransform()
            painter.scale(
                *(n / UNITS_PER_INCH for n in (device.logicalDpiX(), device.logicalDpiY()))
            )
            page.draw(painter)
            bookmarks.append(page.bookmarks)
        if not painter.isActive():
            raise Refusal("None of those pages is in this printout.")
    except Exception:
        give_up()
        raise
    finally:
        if painter.isActive():
            painter.end()
    return bookmarks


def as_pdf(
    printout: Printout, like: QPagedPaintDevice | QPageSize | None = None, reverse: bool = False
) -> bytes:
    """Make a PDF on the locale's paper, the given paper, or the paper and pages of
    another device.
    """
    _start_qt()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(like if isinstance(like, QPageSize) else local_page_size())
    if isinstance(like, QPagedPaintDevice):
        writer.setPageLayout(like.pageLayout())
        writer.setPageRanges(like.pageRanges())
    writer.setPageMargins(QMarginsF())
    writer.setResolution(UNITS_PER_INCH)
    writer.setTitle(printout.title)
    writer.setCreator("GM Screen")
    writer.setDocumentId(QUuid())
    writer.setDocumentXmpMetadata(_NO_METADATA)
    # Qt embeds fonts in the order of a hash table, which it seeds at random.
    QHashSeed.setDeterministicGlobalSeed()
    try:
        bookmarks = paint_pages(printout, writer, reverse=reverse)
    finally:
        QHashSeed.resetRandomGlobalSeed()
    # Qt always writes the date. Spaces of the same length keep the file's offsets true.
    pdf = _DATES.sub(lambda date: b" " * len(date[0]), bytes(buffer.data().data()))
    return _with_bookmarks(pdf, bookmarks) if any(bookmarks) else pdf


def _with_bookmarks(pdf: bytes, bookmarks: list[tuple[str, ...]]) -> bytes:
    from pypdf import PdfWriter  # Qt can't write them.

    writer, out = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    for page, names in enumerate(bookmarks):
        for name in names:
            writer.add_outline_item(title=name, page_number=page)
    writer.page_mode = "/UseOutlines"
    writer.write(out)
    return out.getvalue()


def _start_qt() -> None:
    """Fonts need an application. PySide keeps the one made here alive."""
    if QGuiApplication.instance() is None:
        # Windows and macOS always have a display, and their offscreen platform has no fonts.
        has_display = sys.platform in ("win32", "darwin")
        QGuiApplication(["gmscreen", *([] if has_display else ["-platform", "offscreen"])])
    if not QFontDatabase.families():
        raise Refusal("A PDF needs a font, and none is installed. Install one, such as DejaVu.")
