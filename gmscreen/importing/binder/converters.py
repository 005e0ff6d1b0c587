"""This module holds the kinds of file that can become pages, and how each is turned
into Markdown.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gmscreen.disk.atomic import cause
from gmscreen.refusal import Refusal
from gmscreen.text import checked_text

if TYPE_CHECKING:
    from gmscreen.importing.child import ChildProcess

T = TypeVar("T")
MAX_TEXT = 5_000_000
"""The characters that one file may come to, over all of its pages."""
MAX_TAGS = 150_000
SECONDS_IN_PLAY = 3
"""The time for a linked file or a paste, for which the window waits."""
_MB = 1_000_000


class Converted(NamedTuple):
    text: str
    is_unicode: bool = True
    pictures: tuple[tuple[str, bytes], ...] = ()
    """Those that were inside the file, each with the name that the text calls it by."""
    caution: str = ""
    """What of the file was left out, as a sentence."""
    title: str = ""
    """The book's own, if it is sure. Otherwise the file's name serves."""


class Converter(NamedTuple):
    endings: tuple[str, ...]
    read: Callable[[Path], Converted]
    most_bytes: int
    seconds: float
    """Its time in the child process. With none, it needs no converting and is read in this one."""
    is_book: bool = False
    """A book is split at its chapters, and is too slow to read afresh from a linked folder."""


def _text(path: Path) -> Converted:
    from gmscreen.importing.grids import decode

    return Converted(*decode(path.read_bytes()))


def _html(path: Path) -> Converted:
    page = _text(path)
    return page._replace(text=_markdown_of(page.text))


def _markdown_of(html: str) -> str:
    from gmscreen.importing.binder.html import as_markdown

    if html.count("<") > MAX_TAGS:
        raise Refusal(f"HTML can have {MAX_TAGS:,} tags at most: take a part of it.")
    return as_markdown(html)


def _sheets(path: Path) -> Converted:
    from gmscreen.importing.binder.sheets import sheets_page
    from gmscreen.importing.grids import read_bytes

    grids = read_bytes(path.read_bytes())
    return Converted(sheets_page(grids, path.stem), all(grid.is_unicode for grid in grids))


def _records(path: Path) -> Converted:
    from gmscreen.importing.binder.records import records_page

    page = _text(path)
    text, caution = records_page(page.text, path.suffix.lower())
    return page._replace(text=text, caution=caution)


def _word(path: Path) -> Converted:
    from gmscreen.importing.binder.word import word_page

    text, pictures = word_page(path)
    return Converted(text, pictures=tuple(pictures.items()))


def _pdf(path: Path) -> Converted:
    from gmscreen.importing.binder.pdf import pdf_page, pdf_title

    text, pictures, caution = pdf_page(path)
    return Converted(
        text, pictures=tuple(pictures.items()), caution=caution, title=pdf_title(path, text)
    )


TEXT = Converter((".md", ".markdown", ".txt", ".text"), _text, 20 * _MB, seconds=0)
RECORDS = (
    Converter((".json", ".db"), _records, 20 * _MB, seconds=15),
    Converter((".yml", ".yaml"), _records, 1 * _MB, seconds=15),
)
_CONVERTERS = (
    TEXT,
    *RECORDS,
    Converter((".html", ".htm"), _html, 10 * _MB, seconds=8),
    Converter((".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"), _sheets, 20 * _MB, seconds=6),
    Converter((".docx",), _word, 100 * _MB, seconds=30, is_book=True),
    Converter((".pdf",), _pdf, 1000 * _MB, seconds=60, is_book=True),
)
BY_ENDING = {ending: one for one in _CONVERTERS for ending in one.endings}

LEVEL_DB = (
    "It is a Foundry pack in LevelDB form, which can't be read. In Foundry, import the pack into a "
    "world, right-click each table, choose Export Data, and add those JSON files."
)
_SAVE_AS_WORD = "Open it in its own program, save it as Word (.docx) or PDF, and add that."
ADVICE = {".ldb": LEVEL_DB} | dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), _SAVE_AS_WORD)
"""What to do with the kinds of file that GMs bring, and that can't be read."""


def converter_for(path: Path) -> Converter | None:
    return BY_ENDING.get(path.suffix.lower())


def convert(path: Path, child: "ChildProcess | None" = None) -> Converted:
    """Return the file as Markdown. An unknown kind is read as text. A refusal names no file."""
    if advice := ADVICE.get(path.suffix.lower()):
        raise Refusal(advice)
    converter = converter_for(path) or TEXT
    job = partial(_read, converter, path.absolute())
    if not converter.seconds:
        return job()
    return child.run(job, converter.seconds) if child else _while_in_play(job)


def from_pasted_html(html: str) -> str:
    return _while_in_play(partial(_markdown_of, html))


def _while_in_play(job: Callable[[], T]) -> T:
    from gmscreen.importing.child import in_child

    return in_child(job, SECONDS_IN_PLAY)


def _read(converter: Converter, path: Path) -> Converted:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Refusal("It isn't an ordinary file.")
        if size > converter.most_bytes:
            raise Refusal(f"A file of this kind can be {converter.most_bytes // _MB} MB at most.")
        converted = converter.read(path)
    except FileNotFoundError:
        raise Refusal("There is no such file.") from None
    except OSError as error:
        raise Refusal(f"It can't be opened: {cause(error)}.") from None
    return converted._replace(text=page_text(converted.text))


def page_text(text: str) -> str:
    """Return the text with one kind of line ending, or refuse it as too long or as no text."""
    for odd in ("\r\n", "\r", "\f", "\v", "\x85", "\u2028", "\u2029"):
        text = text.replace(odd, "\n")
    return checked_text(text.rstrip("\x1a"), "The text", MAX_TEXT)
