"""This package turns a PDF into Markdown.

A PDF holds only letters and their places. `extraction` gathers them into lines, `margins` drops
running headers and footers, and `order` puts a page's lines in reading order, with `headings` and
`columns`. `tables` finds the grids among them, and `passages` the headings, items and paragraphs.
`read_aloud` picks out the boxed text, and `prose` and `inline` write it all. `maps` keeps as
pictures the pages that show a map or a drawing. `weights` finds the bold among nameless fonts,
and `stat_lines` the ends of a stat block's fields.
"""

from pathlib import Path

from gmscreen.binder.naming import simplified
from gmscreen.importing.binder.pdf import maps
from gmscreen.importing.binder.pdf.extraction import UNKNOWN_LETTER, read_sheets, stated_title
from gmscreen.importing.binder.pdf.margins import drop_running_lines
from gmscreen.importing.binder.pdf.order import in_reading_order
from gmscreen.importing.binder.pdf.passages import Typography
from gmscreen.importing.binder.pdf.prose import as_markdown
from gmscreen.importing.binder.pictures import copy_name
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME, counted

_ADVICE = "Run it through a program that recognises text (OCR), and add the result."
_MOST_WORDLESS = 0.25
"""The share of a book's pages that may be covers, maps and art without the GM being told."""


def pdf_title(path: Path, text: str) -> str:
    """Return the heading that opens the text, if the file's properties give the same title.

    Alone, either may be anything, such as `Chapter 1` or `Untitled-3`.
    """
    title = " ".join(stated_title(path).split())
    opening = text.lstrip("#").partition("\n")[0].strip() if text.startswith("#") else ""
    return title[:MAX_NAME].strip() if simplified(title) == simplified(opening) != "" else ""


def pdf_page(path: Path) -> tuple[str, dict[str, bytes], str]:
    """Return its text, its pictures by name, and sentences on whatever couldn't be read."""
    sheets = read_sheets(path)
    drop_running_lines(sheets)
    if not any(sheet.lines for sheet in sheets):
        raise Refusal(f"It is a scan, or only pictures, and has no text. {_ADVICE}")
    typography = Typography([line for sheet in sheets for line in in_reading_order(sheet)])
    parts = list(typography.parts())
    kept, not_kept = maps.pages_to_keep(path, sheets, parts)
    rendered = maps.as_pictures(path, sheets, kept)
    pictures = [(copy_name(path.with_suffix(".png"), picture), picture) for picture in rendered]
    names = {page: name for page, (name, _) in zip(kept, pictures, strict=True)}
    # A map's numbers are seen on the map, and would be litter among the rooms.
    parts = [part for part in parts if not (part.page in names and maps.is_label(part))]
    text = as_markdown(typography, parts, names)
    unknown = text.count(UNKNOWN_LETTER)
    if unknown * 5 > len(text):
        raise Refusal(f"Its fonts don't say which letters they show. {_ADVICE}")
    cautions = []
    wordless = sum(not sheet.lines for sheet in sheets)
    if wordless > max(1, len(sheets) * _MOST_WORDLESS):
        cautions.append(
            f"{wordless} of its {len(sheets)} pages are scans or pictures, with no text."
        )
    if not_kept:
        cautions.append(f"The pictures on {counted(not_kept, 'page')} were left out.")
    if unknown:
        cautions.append(
            f"{UNKNOWN_LETTER} stands in {counted(unknown, 'place')} for letters that its fonts "
            "don't name. They are usually fi, fl or ff."
        )
    return text, dict(pictures), " ".join(cautions)
