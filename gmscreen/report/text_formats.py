"""This module writes the document as HTML, Markdown and CSV.

Each keeps the GM's words from being read as its own.
"""

import csv
import io
import re
from importlib.resources import files

from gmscreen.importing.grids import guarded
from gmscreen.report.book import CONTENTS, PARTY, SESSIONS
from gmscreen.report.direction import RIGHT_TO_LEFT_RUN
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.figure import PAPER_INKS, figure_of
from gmscreen.report.log import EMPTY_LOG, HEADINGS, Manner

# Beyond CommonMark: tables, and Obsidian's tags, sums, block ids, highlights and comments.
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|#~$&^{}]|=(?==)|(?<==)=|%(?=%)|(?<=%)%")
_IN_ADDRESS = r"[^\s<>|\\`\"“”()]"
# Brackets belong to an address only in pairs, and the sentence keeps its last stop.
_WEB_ADDRESS = re.compile(
    rf"\b((?:https?://|www\.)(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*\))+(?<![.,;:!?'’*\]]))",
    re.IGNORECASE,
)
_CSV_HEADINGS = (
    *("Session", "Date", "Time", "Day", "Who", "What", "Note", "Dice", "Outcome", "Changes"),
    *("Details", "Secret", "Aside", "Pinned"),
)


def as_html(document: Document) -> bytes:
    return _rendered("report.html.jinja", document, is_html=True)


def as_markdown(document: Document) -> bytes:
    return _rendered("report.md.jinja", document, is_html=False)


def as_csv(document: Document) -> bytes:
    """Return the log alone, as one table. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_CSV_HEADINGS)
    for session, line in document.every_row():
        words = line.words
        details = "; ".join(filter(None, (words.remark, *words.details)))
        said = (words.who, words.what, words.note, words.working, words.outcome, words.cost)
        secret, pinned = "Secret" if line.secret else "", "Pinned" if line.pinned else ""
        cells = map(guarded, (*said, details, secret, words.aside, pinned))
        writer.writerow((session, line.date, line.time, line.day, *cells))
    return text.getvalue().encode("utf-8-sig")


def _markdown_text(value: object) -> str:
    pieces = enumerate(_WEB_ADDRESS.split(str(value)))
    return "".join(_link(piece) if place % 2 else _escaped(piece) for place, piece in pieces)


def _escaped(words: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", words)


def _link(address: str) -> str:
    if address.lower().startswith("www."):
        return f"[{_escaped(address)}](<https://{address}>)"
    return f"<{address}>"


def _rendered(template: str, document: Document, is_html: bool) -> bytes:
    import jinja2
    from markupsafe import Markup, escape

    def isolated(text: str) -> Markup:
        return Markup(RIGHT_TO_LEFT_RUN.sub(r"<bdi>\g<0></bdi>", escape(text)))

    templates = files("gmscreen.resources") / "templates"
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (templates / name).read_text("utf-8")),
        autoescape=is_html,
        finalize=None if is_html else _markdown_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["isolated"] = isolated
    document.progress.expect_passes(2 if document.is_book else 1)
    page = environment.get_template(template).render(
        document=document,
        book=document.book(),
        headings_of_book=(CONTENTS, PARTY, SESSIONS),
        ReportPart=ReportPart,
        Manner=Manner,
        every_heading=HEADINGS,
        empty_log=EMPTY_LOG,
        figure_of=figure_of,
        inks=PAPER_INKS,
    )
    return page.encode()
