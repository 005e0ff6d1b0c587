"""This module defines what came up on a table, as the log keeps it: it reads the same whatever
becomes of the page.
"""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.privacy import Private

Path = tuple[int, ...]
"""The way from a part down to one inside it, by places in `parts`."""


class Part(Struct, frozen=True, omit_defaults=True):
    """A draw on a table, or a piece of its result."""

    kind: Private[Literal["words", "line", "dice", "cell", "table", "secret"]] = "words"
    text: Private[str] = ""
    """The words, or the command line."""
    notation: Private[str] = ""
    faces: Private[tuple[int, ...]] = ()
    total: Private[int] = 0
    """With the modifier."""
    modifier: Private[int] = 0
    table: Private[str] = ""
    page: Private[str] = ""
    """The key of the table's page."""
    column: Private[str] = ""
    """The one column that was asked for, or that a cell stands in."""
    labelled: Private[bool] = False
    """It is one of several columns, so its column's name goes before it."""
    fresh: Private[bool] = False
    times: Private[str] = ""
    """This many rows were asked for, as a number or as dice. Each is then one of its `parts`."""
    rows: Private[tuple[int, ...]] = ()
    """The marks of the rows that came up: none for a roll into a gap."""
    parts: Private[tuple["Part", ...]] = ()

    @property
    def result(self) -> str:
        """Return the result as plain text, with the dice and inner tables filled in."""
        if self.kind == "dice":
            return str(self.total)
        words = self.text + "".join(part.result for part in self.parts)
        return f"{self.column}: {words}" if self.labelled else words

    @property
    def story(self) -> str:
        """Return the result for the players.

        It has no secret, and no command line, since that may hold a foe's numbers.
        """
        return " ".join(self._told(to_players=True).result.split())

    @property
    def logged(self) -> str:
        """Return the result with its command lines and secrets in brackets, set off
        from the words.
        """
        return " ".join(self._told(to_players=False).result.split())

    def _told(self, to_players: bool) -> "Part":
        told = replace(self, parts=tuple(part._told(to_players) for part in self.parts))
        if self.kind not in ("line", "secret"):
            return told
        words = re.sub(r"^[(\[]([^()\[\]]*)[)\]]$", r"\1", told.result.strip())
        return Part(text="" if to_players else f"[{words}]")

    def walk(self, path: Path = ()) -> Iterator[tuple[Path, "Part"]]:
        """Yield this part and all within it, in reading order."""
        yield path, self
        for place, part in enumerate(self.parts):
            yield from part.walk((*path, place))
