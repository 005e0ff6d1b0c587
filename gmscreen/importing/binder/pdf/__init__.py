"""A PDF as Markdown.

A PDF holds only letters and their places. `extraction` gathers them into lines, `margins` drops
running headers and footers, `order` puts a page's lines in reading order, `tables` finds the
grids among them, and `prose` makes headings, lists and paragraphs of the rest.
"""

from pathlib import Path

from gmscreen.importing.binder.pdf.extraction import read_sheets
from gmscreen.importing.binder.pdf.margins import drop_running_lines
from gmscreen.importing.binder.pdf.order import in_reading_order
from gmscreen.importing.binder.pdf.prose import as_markdown
from gmscreen.refusal import Refusal

_MOST_WORDLESS = 0.25
"""The share of a book's pages that may be covers, maps and art without the GM being told."""


def pdf_page(path: Path) -> tuple[str, str]:
    """Return the text, and a sentence on the pages that gave none, if they are many."""
    sheets = read_sheets(path)
    drop_running_lines(sheets)
    wordless = sum(not sheet.lines for sheet in sheets)
    if wordless == len(sheets):
        raise Refusal(
            "It is a scan, or only pictures, and has no text. Run it through a program that "
            "recognises text (OCR), or save its pages as pictures and add those."
        )
    text = as_markdown([line for sheet in sheets for line in in_reading_order(sheet)])
    caution = f"{wordless} of its {len(sheets)} pages have no text: they may be scans or pictures."
    return text, caution if wordless > max(1, len(sheets) * _MOST_WORDLESS) else ""
