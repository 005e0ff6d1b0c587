"""This package turns a PDF into Markdown.

A PDF holds only letters and their places. `extraction` gathers them into lines, `margins` drops
running headers and footers, `order` puts a page's lines in reading order, `tables` finds the
grids among them, and `passages` the headings, items and paragraphs. `prose` and `inline` write it.
"""

from pathlib import Path

from gmscreen.importing.binder.pdf.extraction import UNKNOWN_LETTER, read_sheets
from gmscreen.importing.binder.pdf.margins import drop_running_lines
from gmscreen.importing.binder.pdf.order import in_reading_order
from gmscreen.importing.binder.pdf.prose import as_markdown
from gmscreen.refusal import Refusal
from gmscreen.text import counted

_ADVICE = "Run it through a program that recognises text (OCR), and add the result."
_MOST_WORDLESS = 0.25
"""The share of a book's pages that may be covers, maps and art without the GM being told."""


def pdf_page(path: Path) -> tuple[str, str]:
    """Return the text, and a sentence on whatever of it couldn't be read."""
    sheets = read_sheets(path)
    drop_running_lines(sheets)
    wordless = sum(not sheet.lines for sheet in sheets)
    if wordless == len(sheets):
        raise Refusal(f"It is a scan, or only pictures, and has no text. {_ADVICE}")
    text = as_markdown([line for sheet in sheets for line in in_reading_order(sheet)])
    unknown = text.count(UNKNOWN_LETTER)
    if unknown * 5 > len(text):
        raise Refusal(f"Its fonts don't say which letters they show. {_ADVICE}")
    cautions = []
    if wordless > max(1, len(sheets) * _MOST_WORDLESS):
        cautions.append(
            f"{wordless} of its {len(sheets)} pages are scans or pictures, with no text."
        )
    if unknown:
        signs = counted(unknown, "sign")
        cautions.append(f"Its fonts give no letter for {signs}, shown as {UNKNOWN_LETTER}.")
    return text, " ".join(cautions)
