"""What can be clicked on a page, and where each table's button goes."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from gmscreen.binder import blocks
from gmscreen.binder.die_names import without_die
from gmscreen.binder.spans import CodeSpan, DiceSpan, Link, Picture, WebLink, one_line
from gmscreen.binder.tables import Table


class TableButton(NamedTuple):
    table: Table
    column: str = ""


class NoLine(NamedTuple):
    """Backticks that hold no line that works just now."""

    text: str


class TableOptions(NamedTuple):
    table: Table


Target: TypeAlias = (
    DiceSpan
    | CodeSpan
    | NoLine
    | Link
    | WebLink
    | Picture
    | TableButton
    | TableOptions
    | blocks.Quote
)


def table_titles(page: Sequence[blocks.Block]) -> dict[int, Table]:
    """By place, each heading or caption that names a table just beneath it, and has its button."""
    titles: dict[int, Table] = {}
    for place, block in enumerate(page):
        for near in range(place - 1, max(-1, place - 4), -1):
            above = page[near]
            if not isinstance(block, blocks.RandomTable) or near in titles:
                break
            if not isinstance(above, blocks.Heading | blocks.Paragraph):
                break
            words = without_die(one_line(above.spans))
            is_heading = isinstance(above, blocks.Heading)
            if block.table.name.startswith(words) if is_heading else words == block.table.name:
                titles[near] = block.table
            if is_heading or near in titles:
                break
    return titles
