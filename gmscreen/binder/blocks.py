"""This module defines a page as it has been read.

Each block knows the line of the page at which it starts.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from gmscreen.binder.callouts import Audience
from gmscreen.binder.naming import simplified
from gmscreen.binder.spans import Spans, one_line
from gmscreen.binder.tables import Table


class Heading(Struct, frozen=True):
    line: int
    level: int
    spans: Spans


class Paragraph(Struct, frozen=True):
    line: int
    spans: Spans


class Quote(Struct, frozen=True):
    line: int
    blocks: "tuple[Block, ...]"
    audience: Audience = Audience.UNMARKED
    has_title: bool = False
    """Its first block is a callout's title."""


class Code(Struct, frozen=True):
    line: int
    text: str


class Divider(Struct, frozen=True):
    line: int


class Listing(Struct, frozen=True):
    line: int
    labels: tuple[str, ...]
    """Each item's numbers as they were written. Bullets have none."""
    items: "tuple[tuple[Block, ...], ...]"


class PlainTable(Struct, frozen=True):
    """This is a grid of cells as it was written. Its first row is its header."""

    line: int
    rows: tuple[tuple[Spans, ...], ...]


class TableShare(NamedTuple):
    """These are the rows of a table that one list or grid holds.

    A book may break a table into several.
    """

    table: Table
    rows: range


class RandomTable(Struct, frozen=True):
    """This is a list or a grid that can be rolled.

    It is shown as it was written, with a button added.
    """

    line: int
    written: Listing | PlainTable
    shares: tuple[TableShare, ...]

    @property
    def begun(self) -> list[Table]:
        """Return the tables that begin here. A grid may hold several, side by side."""
        return [share.table for share in self.shares if share.rows.start == 0]


Block: TypeAlias = Heading | Paragraph | Quote | Code | Divider | Listing | PlainTable | RandomTable


def every_block(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield these blocks and all within them, in the order of the page."""
    for block in blocks:
        yield block
        if isinstance(block, Quote):
            yield from every_block(block.blocks)
        elif isinstance(block, RandomTable):
            yield from every_block([block.written])
        elif isinstance(block, Listing):
            for item in block.items:
                yield from every_block(item)


class ParsedPage(Struct, frozen=True):
    blocks: tuple[Block, ...]
    tables: tuple[Table, ...]
    """The random tables and the ordinary lists and grids, in the order of the page."""
    block_ids: Mapping[str, int] = {}
    """The line of each block that has an `^id`, by that id in lower case."""

    @property
    def random_tables(self) -> list[Table]:
        return [table for table in self.tables if table.is_random]

    @property
    def headings(self) -> list[Heading]:
        return [block for block in self.blocks if isinstance(block, Heading)]

    def line_of(self, place: str) -> int | None:
        """Return the line of a heading, of a table by its name, or of a block by its `^id`."""
        if place.startswith("^"):
            return self.block_ids.get(place.lower())
        wanted = simplified(place)
        for block in every_block(self.blocks):
            if isinstance(block, Heading) and simplified(one_line(block.spans)) == wanted:
                return block.line
            tables = block.begun if isinstance(block, RandomTable) else ()
            if any(simplified(table.name) == wanted for table in tables):
                return block.line
        return None

    @property
    def first_table(self) -> Table | None:
        """Return the table that the page's title names."""
        return next(iter(self.random_tables or self.tables), None)
