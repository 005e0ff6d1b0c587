"""The document as HTML, Markdown and CSV. Each keeps the GM's words from being read as its own."""

import csv
import io
import re
from importlib.resources import files

from gmscreen.report.direction import RIGHT_TO_LEFT_RUN
from gmscreen.report.document import EMPTY_LOG, LOG_HEADINGS, Document, Part
from gmscreen.report.figure import PAPER_INKS, figure_of

# Beyond CommonMark: tables, and Obsidian's tags, sums, block ids, highlights and comments.
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|#~$&^{}]|=(?==)|(?<==)=|%(?=%)|(?<=%)%")
_FORMULA_STARTS = ("=", "+", "-", "@")
_CSV_HEADINGS = (
    *("Session", "Date", "Time", "Day", "Who", "What", "Note", "Dice", "Outcome", "Changes"),
    *("Details", "Secret"),
)


def as_html(document: Document) -> bytes:
    return _rendered("report.html.jinja", document, is_html=True)


def as_markdown(document: Document) -> bytes:
    return _rendered("report.md.jinja", document, is_html=False)


def as_csv(document: Document) -> bytes:
    """The log alone, as one table. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_CSV_HEADINGS)
    for report in document.reports():
        for line in report.log or ():
            words = line.words
            details = "; ".join(filter(None, (words.remark, *words.details)))
            said = (words.who, words.what, words.note, words.working, words.outcome, words.cost)
            cells = (f"'{c}" if c.startswith(_FORMULA_STARTS) else c for c in (*said, details))
            secret = "Secret" if line.secret else ""
            writer.writerow((report.number, line.date, line.time, line.day, *cells, secret))
    return text.getvalue().encode("utf-8-sig")


def _rendered(template: str, document: Document, is_html: bool) -> bytes:
    import jinja2
    from markupsafe import Markup, escape

    def isolated(text: str) -> Markup:
        return Markup(RIGHT_TO_LEFT_RUN.sub(r"<bdi>\g<0></bdi>", escape(text)))

    def markdown_text(value: object) -> str:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", str(value))

    environment = jinja2.Environment(
        autoescape=is_html,
        finalize=None if is_html else markdown_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["isolated"] = isolated
    source = (files("gmscreen.resources") / "templates" / template).read_text("utf-8")
    page = environment.from_string(source).render(
        document=document,
        Part=Part,
        log_headings=LOG_HEADINGS,
        empty_log=EMPTY_LOG,
        figure_of=figure_of,
        inks=PAPER_INKS,
    )
    return page.encode()
