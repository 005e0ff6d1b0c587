"""This module looks words up in the pages, and gives the best place first.

No page is parsed but to name its tables.
"""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from gmscreen.binder.index import WHOLE_WORDS
from gmscreen.binder.naming import simplified
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.skimming import SkimmedHeading, bare_words
from gmscreen.text import folded

_MOST_FOR_A_PAGE = 20
_MOST_PAGES_PARSED = 3
_EXCERPT = 120
_ROOM_KEY = re.compile(r"[a-z]{1,2}[0-9]{1,3}[a-z]?")


class Closeness(IntEnum):
    """This says how well a place answers what was typed. The lowest goes first."""

    WHOLE_NAME = 0
    START_OF_NAME = 1
    WITHIN_NAME = 2
    TERM = 3
    """The words open a line in bold or fill it, as in a glossary or in text from a PDF."""
    PHRASE = 4
    SCATTERED = 5


class Hit(NamedTuple):
    closeness: Closeness
    page: BinderPage
    line: int = 0
    name: str = ""
    """The heading, monster or table that fits. A title and a mention have none."""
    summary: str = ""
    """It stands in for the page's own words, as a monster's numbers do."""

    @property
    def is_name(self) -> bool:
        return self.closeness < Closeness.TERM

    @property
    def heading(self) -> str:
        """Return the name that fits, or for a mention the heading that it stands under."""
        above = (found for found in reversed(self.page.headings) if found.line <= self.line)
        return self.name if self.is_name else next(above, SkimmedHeading(0, "", "")).words

    def excerpt(self, typed: str) -> str:
        """Return a line of its text: the start of what a name stands over, or the mention."""
        if self.summary:
            return self.summary
        lines = self.page.text.split("\n", self.line + 12)[self.line : self.line + 12]
        if self.is_name:
            below = (bare_words(line[: 4 * _EXCERPT]) for line in lines if line[:1] != "#")
            told = (line for line in below if line and line not in (self.name, self.page.title))
            return next(told, "")[:_EXCERPT]
        line = bare_words(lines[0])
        places = (folded(line).find(words) for words in (folded(typed), *folded(typed).split()))
        column = next((place for place in places if place >= 0), 0)
        start = line.rfind(" ", 0, column - 12) + 1 if column > 24 else 0
        return "…" * bool(start) + line[start : start + _EXCERPT]


def closeness_of(wanted: str, name: str) -> Closeness | None:
    """Return how well a name fits the words, which may be cut short. Both are simplified."""
    if not all(f" {word}" in f" {name}" for word in wanted.split()):
        return None
    if _is_whole_name(wanted, name):
        return Closeness.WHOLE_NAME
    return Closeness.START_OF_NAME if name.startswith(wanted) else Closeness.WITHIN_NAME


def _is_whole_name(wanted: str, name: str) -> bool:
    """A room's key is as good as its whole name, so `A1` finds that room before A10."""
    return name == wanted or (name.startswith(f"{wanted} ") and bool(_ROOM_KEY.fullmatch(wanted)))


def search(pages: Iterable[BinderPage], typed: str, known: Iterable[Hit] = ()) -> list[Hit]:
    """Return each name that fits, and the best mention on every other page that has the words.

    `known` are hits that were found another way. They take the place of a heading on their line.
    """
    words, wanted = folded(typed).split(), simplified(typed)
    if not words:
        return []
    signs = [fit.sign(wanted) for fit in WHOLE_WORDS]
    hits = {(hit.page, hit.line): hit for hit in known}
    named, parsed = {page for page, _ in hits}, 0
    for page in pages:
        has_words = all(word in page.folded_text or word in page.folded_title for word in words)
        own = list(islice(_names(page, wanted, has_words), _MOST_FOR_A_PAGE))
        may_have_table = has_words and not own and page.may_have_table(signs)
        if may_have_table and (page.is_parsed or (parsed := parsed + 1) <= _MOST_PAGES_PARSED):
            own = list(_tables(page, wanted))
        if has_words and not own and page not in named:
            own = [_mention(page, words)]
        for hit in own:
            hits.setdefault((page, hit.line), hit)
    return sorted(hits.values(), key=lambda hit: hit.closeness)


def has_whole_name(pages: Iterable[BinderPage], typed: str) -> bool:
    """Return quickly whether the words are the whole of some title or heading, or its key."""
    wanted = simplified(typed)
    names = (
        name for page in pages for name in (page.simple_title, *(h.name for h in page.headings))
    )
    return any(_is_whole_name(wanted, name) for name in names)


def _names(page: BinderPage, wanted: str, has_words: bool) -> Iterator[Hit]:
    """Yield the title, then the headings, the closest first."""
    if (closeness := closeness_of(wanted, page.simple_title)) is not None:
        yield Hit(closeness, page)
    headings = page.headings if has_words else ()
    fits = ((closeness_of(wanted, found.name), found) for found in headings)
    for closeness, found in sorted(fit for fit in fits if fit[0] is not None):
        if closeness is not None and found.name != page.simple_title:
            yield Hit(closeness, page, found.line, found.words)


def _tables(page: BinderPage, wanted: str) -> Iterator[Hit]:
    document = page.document
    for table in document.random_tables:
        if (closeness := closeness_of(wanted, simplified(table.name))) is not None:
            yield Hit(closeness, page, document.line_of(table.name) or 0, table.name)


def _mention(page: BinderPage, words: list[str]) -> Hit:
    text, phrase = page.folded_text, r"\W{1,3}".join(map(re.escape, words))
    patterns = (
        (Closeness.TERM, rf"^[ >]*+(?:[-+*] )?[*_]{{2,3}}{phrase}[.:]?[*_]|^{phrase}:?$"),
        (Closeness.PHRASE, rf"(?<![^\W_]){phrase}"),
    )
    found = re.search(phrase, text)
    for closeness, pattern in patterns if found else ():
        start = text.rfind("\n", 0, found.start()) + 1 if found else 0
        if place := re.compile(pattern, re.MULTILINE).search(text, start):
            return Hit(closeness, page, text.count("\n", 0, place.start()))
    first = found.start() if found else max(0, *map(text.find, words))
    return Hit(Closeness.SCATTERED, page, text.count("\n", 0, first))
