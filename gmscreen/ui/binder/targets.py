"""What can be clicked on a page, and where each table's button goes."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from gmscreen.binder import blocks
from gmscreen.binder.naming import bare_name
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


class CalledRoll(NamedTuple):
    """A book's own words for a roll, such as `DC 13 Dexterity saving throw`."""

    text: str
    line: str
    """The roll without its roller."""


class OtherPart(NamedTuple):
    """The way on to another part of a page that is too long to show at once."""

    part: int


Target: TypeAlias = (
    DiceSpan
    | CodeSpan
    | NoLine
    | Link
    | WebLink
    | Picture
    | TableButton
    | TableOptions
    | CalledRoll
    | OtherPart
    | blocks.Quote
)


def table_titles(page: Sequence[blocks.Block]) -> dict[int, Table]:
    """Return by place each heading or caption that names a table beneath it, and has its button."""
    titles: dict[int, Table] = {}
    for place, block in enumerate(page):
        if not isinstance(block, blocks.RandomTable) or len(block.begun) != 1:
            continue
        (table,) = block.begun
        for near in range(place - 1, max(-1, place - (2 if table.may_be_steps else 4)), -1):
            above = page[near]
            if not isinstance(above, blocks.Heading | blocks.Paragraph):
                break
            words = bare_name(one_line(above.spans))
            is_heading = isinstance(above, blocks.Heading)
            is_named = table.name.startswith(words) if is_heading else words == table.name
            if is_named or (is_heading and near == place - 1):
                titles[near] = table
            if is_heading or near in titles:
                break
    return titles
