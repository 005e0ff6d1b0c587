"""This module defines a page of the binder, wherever it is kept.

It is read and parsed only when it is wanted.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.binder.blocks import ParsedPage
from gmscreen.binder.monsters.page import Stretch, monsters_in, stretches_of
from gmscreen.binder.naming import simplified
from gmscreen.binder.skimming import (
    SkimmedHeading,
    TableNames,
    joined,
    possible_names,
    skimmed_headings,
)
from gmscreen.text import folded

if TYPE_CHECKING:
    from gmscreen.binder.monsters.monster import Monster


class BinderPage:
    """It never changes: an edit makes another, so all that it has worked out can be kept."""

    def __init__(
        self,
        key: str,
        title: str,
        read: Callable[[], str],
        file: Path | None = None,
        root: Path | None = None,
        is_at_hand: Callable[[], bool] = lambda: True,
    ) -> None:
        self.key, self.title, self._read = key, title, read
        self.file, self.root = file, root
        """Where a linked page is, and the folder that was linked."""
        self.is_at_hand = is_at_hand
        """This says whether the text can be had without a wait. If not, it starts to fetch it."""
        self._skimmed: list[TableNames] = []
        self.simple_title, self.folded_title = simplified(title), folded(title)

    @property
    def folder(self) -> str:
        return self.file.parent.name if self.file else ""

    @cached_property
    def text(self) -> str:
        return self._read()

    @cached_property
    def document(self) -> ParsedPage:
        from gmscreen.binder.reading import read_page

        return read_page(self.title, self.text)

    @cached_property
    def stretches(self) -> list[Stretch]:
        """Return the parts of the page that may hold stat blocks."""
        return stretches_of(self.title, self.text)

    @cached_property
    def monsters(self) -> "list[Monster]":
        return monsters_in(self.stretches)

    @property
    def is_parsed(self) -> bool:
        return "document" in vars(self)

    @cached_property
    def folded_text(self) -> str:
        return folded(self.text)

    @cached_property
    def headings(self) -> list[SkimmedHeading]:
        return skimmed_headings(self.text)

    def skim(self) -> Iterator[object]:
        """Work out what a search and a table's name will need, in steps that are each short."""
        while not self.is_at_hand():
            yield None
        yield self.folded_text
        yield self.headings
        yield from map(self._skimmed.append, self._unskimmed)

    @cached_property
    def _unskimmed(self) -> Iterator[TableNames]:
        return possible_names(self.title, self.text)

    @cached_property
    def possible_names(self) -> TableNames:
        return joined([*self._skimmed, *self._unskimmed])

    def may_have_table(self, signs: Sequence[str], is_random: bool = True) -> bool:
        """Return whether a table here could have a name that holds one of these signs."""
        skimmed = self.possible_names
        if any(sign in (skimmed.random if is_random else skimmed.ordinary) for sign in signs):
            return True
        # The names of the doubtful sections are all among the ordinary ones.
        is_possible = is_random and any(sign in skimmed.ordinary for sign in signs)
        doubtful = skimmed.doubtful if is_possible else ()
        return any(_has_table(text) for names, text in doubtful if any(s in names for s in signs))


@lru_cache(maxsize=512)
def _has_table(text: str) -> bool:
    return bool(BinderPage("", "", lambda: text).document.random_tables)
