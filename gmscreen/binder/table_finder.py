"""This module finds a page's tables as it is read, by the heading and the lines that
stand above each.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.binder import shapes
from gmscreen.binder.blocks import (
    Block,
    Heading,
    Listing,
    Paragraph,
    PlainTable,
    RandomTable,
    TableShare,
)
from gmscreen.binder.die_names import (
    NamedDie,
    die_in,
    implied_by,
    is_header,
    is_room_key,
    without_die,
)
from gmscreen.binder.grid_shapes import from_grid
from gmscreen.binder.limits import MAX_ROWS
from gmscreen.binder.naming import NO_REPEATS, Setting, name_tables
from gmscreen.binder.numbers import Numbers, read_numbers
from gmscreen.binder.passages import flattened
from gmscreen.binder.skimming import are_names
from gmscreen.binder.spans import (
    CodeSpan,
    DiceSpan,
    Link,
    Secret,
    Spans,
    TextSpan,
    all_bold,
    one_line,
    open_words,
    plain,
)
from gmscreen.binder.tables import Table, TableRow

_LONGEST_CAPTION = 80
_LONGEST_HEADING = 200
_LONGEST_REMARK = 8
"""This many blocks may stand between the first item of a list and its second."""
_LONGEST_INTRODUCTION = 2
"""A heading's die is surely for rows that begin within this many blocks of it."""
_ASKS_FOR_A_ROLL = re.compile(r"\broll\b", re.IGNORECASE)
_ROOM_D1 = re.compile(r"^#+ \**D1[a-z]?\b", re.MULTILINE)
_ROOM_D = re.compile(r"D[0-9]+[a-z]?\b")


class _Section(NamedTuple):
    number: int = 0
    heading: str = ""
    outer_heading: str = ""
    die: str = ""


class TableFinder:
    """Where a method takes `blocks`, they are those above, within the same quote or page."""

    def __init__(self, text: str) -> None:
        self.is_section_empty = True
        self._has_rooms_in_d = bool(_ROOM_D1.search(text))
        """The page has a room D1, so a heading that begins with D4 is a room as well."""
        self._settings: list[Setting] = []
        self._section, self._sections = _Section(), 0
        self._spent: set[int] = set()
        """The sections whose die has gone to a table."""
        self._in_secret = False
        self._extended: set[Table] = set()

    def begin_section(self, heading: Heading) -> Heading:
        """Return the heading as it is to be shown: the key of a room is no button."""
        words = open_words(heading.spans)[:_LONGEST_HEADING]
        is_room = is_room_key(words) or (self._has_rooms_in_d and _ROOM_D.match(words))
        outer = self._section.heading if self.is_section_empty else ""
        die = die_in(_ROOM_D.sub("", words, 1) if is_room else words)
        self._sections += 1
        self._section = _Section(self._sections, words, outer, die)
        if is_room and isinstance(key := heading.spans[0], DiceSpan):
            return replace(heading, spans=(TextSpan(key.text), *heading.spans[1:]))
        return heading

    @contextmanager
    def within_quote(self, is_secret: bool) -> Iterator[None]:
        """A heading within a quote names nothing after it."""
        outside = self._section, self._in_secret
        self._in_secret = self._in_secret or is_secret
        yield
        self._section, self._in_secret = outside

    def counted(self, labels: Sequence[str], blocks: list[Block]) -> tuple[str, ...]:
        return tuple(shapes.counted_labels(labels, self._die_above(blocks)))

    def in_list(self, listing: Listing, blocks: list[Block]) -> Block:
        """Return the list itself, or the random table that it is."""
        if len(listing.items) > MAX_ROWS:
            return listing
        cells, labels = [tuple(flattened(item)) for item in listing.items], listing.labels
        if not labels:
            return self._add([shapes.from_bullets(cells, self._die_above(blocks))], listing, blocks)
        begun = self._begun_above(read_numbers(labels[0]), len(cells))
        if begun and len(begun.columns) == 1 and (begun.is_random or _make_random(begun, blocks)):
            rows = shapes.numbered_rows(labels, cells, after=begun.rows[-1].numbers[-1].high)
            return self._extend(begun, rows, listing)
        table = shapes.from_numbered(labels, cells, self._die_above(blocks))
        table.may_be_steps = table.may_be_steps or (labels == ("1",) and not table.is_random)
        return self._add([table], listing, blocks)

    def in_grid(self, grid: PlainTable, blocks: list[Block]) -> Block:
        """Return the grid itself, or the random tables that it is."""
        if len(grid.rows) > MAX_ROWS + 1:
            return grid
        title, tables = from_grid(grid.rows, self._die_above(blocks))
        follows_table = bool(blocks) and isinstance(blocks[-1], RandomTable)
        if follows_table and len(tables) == 1 and (more := tables[0]).is_random:
            begun = self._begun_above(more.rows[0].numbers, len(more.rows))
            if begun and (begun.dice, begun.columns) == (more.dice, more.columns):
                return self._extend(begun, more.rows, grid)
        return self._add(tables, grid, blocks, title)

    def add_lines(self, lines: Sequence[Spans]) -> None:
        """A page that is only lines is drawn from when it is asked for by name."""
        if 2 < len(lines) <= MAX_ROWS:
            table = shapes.from_bullets(lines, NamedDie())
            table.opens_section = are_names(map(one_line, lines))
            self._settings.append(Setting(table, 0, "", ""))

    def give_last_table(self, block_id: str) -> None:
        if self._settings:
            self._settings[-1].table.block_id = block_id

    def finished(self, title: str) -> tuple[Table, ...]:
        """Return every table, named, and with the dice that all its rows imply."""
        for table in self._extended:
            runs = [run for row in table.rows for run in row.numbers]
            table.may_be_steps = table.may_be_steps and shapes.only_counts(table.rows)
            table.dice = table.dice if table.names_die else implied_by(runs) or table.dice
        name_tables(self._settings, title)
        return tuple(setting.table for setting in self._settings)

    def _die_above(self, blocks: list[Block]) -> NamedDie:
        """Return the die that the line above names, or else that of a heading with no table yet."""
        last = _last_line(blocks)
        if is_header(last):
            is_certain = bool(_ASKS_FOR_A_ROLL.match(last)) or last.lstrip("(")[0] in "dD"
            return NamedDie(die_in(last), is_certain or not without_die(last))
        asks = _ASKS_FOR_A_ROLL.search(last[-_LONGEST_HEADING:])
        asked = die_in(asks.string[asks.start() :]) if asks else ""
        headed = "" if self._section.number in self._spent else self._section.die
        if asks and asked and asks.start() == 0 and len(last) < 40:
            return NamedDie(asked)
        if not headed:
            return NamedDie(asked, is_certain=False)
        # Far below its heading, a die is evidence only for rows that fit it.
        near = blocks[-_LONGEST_INTRODUCTION - 1 :]
        is_near = len(blocks) <= _LONGEST_INTRODUCTION or any(isinstance(b, Heading) for b in near)
        return NamedDie(headed, is_near)

    def _begun_above(self, numbers: Numbers, rows: int) -> Table | None:
        """Return the table of this section whose numbers go on here, after a remark or a break."""
        if not self._settings or self._settings[-1].section != self._section.number:
            return None
        table = self._settings[-1].table
        fits = len(table.rows) + rows <= MAX_ROWS and table.is_secret == self._in_secret
        is_numbered = table.is_random or table.may_be_steps
        return table if fits and is_numbered and table.is_followed_by(numbers) else None

    def _extend(self, table: Table, rows: list[TableRow], written: Listing | PlainTable) -> Block:
        share = TableShare(table, range(len(table.rows), len(table.rows) + len(rows)))
        table.rows += rows
        self._extended.add(table)
        return RandomTable(written.line, written, (share,))

    def _add(
        self,
        tables: list[Table],
        written: Listing | PlainTable,
        blocks: list[Block],
        caption: str = "",
    ) -> Block:
        last, above = _last_line(blocks), blocks[-1] if blocks else None
        is_random = any(table.is_random for table in tables)
        if isinstance(above, Paragraph) and not caption:
            caption = last if _is_caption(above, last) else ""
            # `d8 Device`, on a line of its own, is the header of the rows beneath it.
            heads = is_header(last) and plain(above.spans) == last and not all_bold(above.spans)
            if is_random and heads and tables[0].columns == ("",):
                tables[0].columns = (without_die(last),)
        header = " ".join(map(one_line, written.rows[0])) if isinstance(written, PlainTable) else ""
        number, heading, outer, _ = self._section
        draws_fresh = bool(NO_REPEATS.search(f"{heading} {last} {header}"))
        for table in tables:
            table.opens_section, table.is_secret = self.is_section_empty, self._in_secret
            table.draws_fresh = draws_fresh
            own = caption if len(tables) == 1 else ""
            self._settings.append(Setting(table, number, heading, own, outer))
        if not is_random:
            return written
        self._spent.add(number)
        shares = tuple(TableShare(table, range(len(table.rows))) for table in tables)
        return RandomTable(written.line, written, shares)


def _make_random(table: Table, blocks: list[Block]) -> bool:
    """Give a button to a list that had only its first item, now that it turns out to go on.
    Return whether that item was found."""
    for place in range(len(blocks))[: -_LONGEST_REMARK - 2 : -1]:
        if isinstance(first := blocks[place], Listing) and first.labels == ("1",):
            blocks[place] = RandomTable(first.line, first, (TableShare(table, range(1)),))
            table.is_random = True
            break
    return table.is_random


def _is_caption(above: Paragraph, last_line: str) -> bool:
    """A caption is a short line that isn't a sentence, and has nothing to click but its die."""
    if len(last_line) > _LONGEST_CAPTION or last_line.endswith((".", "!", "?")):
        return False
    clickable = (Link, CodeSpan) if is_header(last_line) else (Link, CodeSpan, DiceSpan)
    return not any(isinstance(span, clickable) and span.text in last_line for span in above.spans)


def _last_line(blocks: list[Block]) -> str:
    above = blocks[-1] if blocks else None
    if not isinstance(above, Paragraph):
        return ""
    return plain(span for span in above.spans if not isinstance(span, Secret)).rpartition("\n")[2]
