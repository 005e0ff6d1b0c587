"""This module defines the pieces of a line of a page: words, and the things in them
that can be clicked.
"""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")


class TextSpan(Struct, frozen=True):
    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False


class DiceSpan(Struct, frozen=True):
    text: str
    notation: str
    may_harm: bool = True
    is_alternative: bool = False
    """These two are filled in from the words around it, as its page is shown."""


class CodeSpan(Struct, frozen=True):
    """This is anything in backticks, which is a button if it reads as a command."""

    text: str


class Link(Struct, frozen=True):
    text: str
    page: str
    """Empty for the page that it stands on."""
    place: str = ""
    """A heading, or `^id`."""
    column: str = ""
    rolls: bool = False
    """A click rolls on the table, rather than going to it."""
    times: str = "1"
    """A roll draws this many rows: a number, or dice."""


class Picture(Struct, frozen=True):
    text: str
    source: str


class WebLink(Struct, frozen=True):
    text: str
    address: str


class Secret(Struct, frozen=True):
    """This holds what the GM sees within a line or a row, and the players never do."""

    spans: "Spans"

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


Span: TypeAlias = TextSpan | DiceSpan | CodeSpan | Link | Picture | WebLink | Secret
Spans: TypeAlias = tuple[Span, ...]


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans).strip()


def one_line(spans: Iterable[Span]) -> str:
    return " ".join(plain(spans).split())


def open_words(spans: Spans) -> str:
    """Return the words on one line, without any secret. Names of tables are made from these."""
    return one_line(span for span in spans if not isinstance(span, Secret))


def all_bold(spans: Spans) -> bool:
    words = [span for span in spans if isinstance(span, TextSpan) and span.text.strip(" :.")]
    return bool(words) and all(span.bold for span in words)


def without_start(spans: Spans, length: int) -> Spans:
    """Return what is left after so many characters."""
    for place, span in enumerate(spans):
        if length < len(span.text):
            if length and isinstance(span, TextSpan):
                span = TextSpan(span.text[length:], span.bold, span.italic, span.struck)
            return (span, *spans[place + 1 :])
        length -= len(span.text)
    return ()
