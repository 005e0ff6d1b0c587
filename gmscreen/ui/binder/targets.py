"""This module defines what can be clicked on a page, and where each table's button goes."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from gmscreen.binder import blocks
from gmscreen.binder.naming import bare_name
from gmscreen.binder.spans import CodeSpan, DiceSpan, Link, Picture, WebLink, one_line
from gmscreen.binder.tables import Table
from gmscreen.campaign.entry import Cause
from gmscreen.engine.page_strikes import PageStrike

_FURTHEST_TITLE = 3


class TableButton(NamedTuple):
    table: Table
    column: str = ""


class NoLine(NamedTuple):
    """These are backticks that hold no line that works just now."""

    text: str


class TableOptions(NamedTuple):
    table: Table


class CalledRoll(NamedTuple):
    """These are a book's own words for a roll, such as `DC 13 Dexterity saving throw`."""

    text: str
    line: str
    """The roll without its roller."""
    cause: Cause | None = None


class LargerPicture(NamedTuple):
    picture: Picture


class OtherPart(NamedTuple):
    """This is the way on to another part of a page that is too long to show at once."""

    part: int


Target: TypeAlias = (
    DiceSpan
    | CodeSpan
    | NoLine
    | Link
    | WebLink
    | Picture
    | LargerPicture
    | TableButton
    | TableOptions
    | CalledRoll
    | PageStrike
    | OtherPart
    | blocks.Quote
)


def table_titles(page: Sequence[blocks.Block]) -> dict[int, Table]:
    """Return by place each heading or caption that names a table beneath it, and has its button."""
    titles: dict[int, Table] = {}
    for place, block in enumerate(page):
        if isinstance(block, blocks.RandomTable) and len(block.begun) == 1:
            above = page[max(0, place - _FURTHEST_TITLE) : place][::-1]
            if distance := _distance_to_title(block.begun[0], above):
                titles[place - distance] = block.begun[0]
    return titles


def _distance_to_title(table: Table, above: Sequence[blocks.Block]) -> int:
    """Return how many blocks up a table's title stands, or 0 if none of them is its title."""
    caption = 0
    for distance, block in enumerate(above[:1] if table.may_be_steps else above, 1):
        if not isinstance(block, blocks.Heading | blocks.Paragraph):
            break
        words = bare_name(one_line(block.spans))
        if isinstance(block, blocks.Heading):
            return distance if distance == 1 or table.name.startswith(words) else caption
        if words == table.name:
            return distance
        if distance == 1 and words in table.other_names and not table.may_be_steps:
            caption = 1
    return caption
