"""A page as it has been read. Each block knows the line of the page at which it starts."""

from dataclasses import dataclass
from typing import TypeAlias

from gmscreen.binder.naming import simplified
from gmscreen.binder.spans import Spans, one_line
from gmscreen.binder.tables import Table


@dataclass(frozen=True)
class Heading:
    line: int
    level: int
    spans: Spans


@dataclass(frozen=True)
class Paragraph:
    line: int
    spans: Spans


@dataclass(frozen=True)
class Quote:
    line: int
    blocks: "tuple[Block, ...]"
    is_read_aloud: bool = True
    """Not so a callout such as `[!warning]`, which speaks to the GM."""


@dataclass(frozen=True)
class Code:
    line: int
    text: str


@dataclass(frozen=True)
class Divider:
    line: int


@dataclass(frozen=True)
class Listing:
    """A list that isn't a random table."""

    line: int
    labels: tuple[str, ...]
    """Empty for bullets."""
    items: "tuple[tuple[Block, ...], ...]"


@dataclass(frozen=True)
class PlainTable:
    """A table that isn't a random one. Its first row is its header."""

    line: int
    rows: tuple[tuple[Spans, ...], ...]


@dataclass(frozen=True)
class RandomTable:
    line: int
    table: Table


Block: TypeAlias = Heading | Paragraph | Quote | Code | Divider | Listing | PlainTable | RandomTable


@dataclass(frozen=True)
class ParsedPage:
    blocks: tuple[Block, ...]
    tables: tuple[Table, ...]
    """With the ordinary lists and grids, in the order of the page."""

    @property
    def random_tables(self) -> list[Table]:
        return [table for table in self.tables if table.is_random]

    def line_of(self, place: str) -> int | None:
        """Of a heading, or of a table by its name or its `^id`."""
        for block in self.blocks:
            if isinstance(block, Heading) and simplified(one_line(block.spans)) == simplified(
                place
            ):
                return block.line
            if isinstance(block, RandomTable):
                table = block.table
                if place == table.block_id or simplified(place) == simplified(table.name):
                    return block.line
        return None

    @property
    def first_table(self) -> Table | None:
        """The one that the page's title names."""
        return next(iter(self.random_tables or self.tables), None)
