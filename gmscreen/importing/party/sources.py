"""This module finds the tables in a file or pasted cells that could be its party, the
likeliest first.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from msgspec.structs import replace

from gmscreen.campaign.state import State
from gmscreen.disk.atomic import cause
from gmscreen.games.registry import rulebook
from gmscreen.importing import grids
from gmscreen.importing.grids import Grid, GridRow
from gmscreen.importing.party.export import party_rows
from gmscreen.importing.party.headings import Vocabulary
from gmscreen.importing.party.sections import by_title, header_score, joined, sections_of, title_of
from gmscreen.importing.party.table import PartyTable, shortened
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from gmscreen.text import listed

MAX_ROWS = 1_000
MAX_COLUMNS = 256
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"')
_CAMPAIGN_KEYS = (re.compile(rb'"format"\s*:\s*[0-9]'), re.compile(rb'"state"\s*:'))
_NO_PARTY = (
    "isn't a party file. That is a table with a row for each character (CSV, xlsx, xls, ods or "
    "Markdown), or another GM Screen campaign."
)


def read_file(path: Path, state: State) -> list[PartyTable]:
    try:
        with path.open("rb") as file:
            data = file.read(grids.MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} can't be read: {cause(error)}.") from error
    if _JSON.match(data):
        if all(key.search(data) for key in _CAMPAIGN_KEYS):
            return [_campaign_table(path, state)]
        raise Refusal(f"{path.name} is another program's JSON, and {_NO_PARTY}")
    reader = _PartyReader(state)
    return reader.tables(grids.read_bytes(data, reader.fit))


def read_text(text: str, state: State) -> list[PartyTable]:
    if _JSON.match(text[:100].encode(errors="replace")):
        raise Refusal(f"That is JSON, and {_NO_PARTY}")
    reader = _PartyReader(state)
    return reader.tables(grids.read_text(text, reader.fit))


class _PartyReader:
    def __init__(self, state: State) -> None:
        self.vocabulary = Vocabulary(state)

    def score(self, row: GridRow) -> tuple[bool, int, int]:
        return header_score(row.cells[:MAX_COLUMNS], self.vocabulary)

    def fit(self, rows: Sequence[GridRow]) -> tuple[int, ...]:
        """The right separator uncovers the most headings."""
        best = max(map(self.score, rows), default=())
        return (*best, -max((len(row.cells) for row in rows), default=0))

    def tables(self, found: list[Grid]) -> list[PartyTable]:
        sheets: dict[str, list[Grid]] = {}
        for grid in found:
            sheets.setdefault(grid.sheet, []).append(grid)
        readings, problems = {}, []
        for name, parts in sheets.items():
            try:
                readings[name] = self.readings(parts)
            except Refusal as refusal:
                problems.append(refusal)
        if not readings:
            empty = Refusal("There is nothing to import: every cell is empty.")
            raise problems[0] if problems else empty

        def likelihood(name: str) -> tuple[int, ...]:
            table = readings[name][0]
            is_named, known, _ = self.score(table.header)
            return bool(table.rows), is_named, by_title(name), known

        tables = []
        for name in sorted(readings, key=likelihood, reverse=True):
            others = listed((f"“{shortened(other)}”" for other in sheets if other != name), "or")
            notes = [f"Read the sheet “{shortened(name)}”, not {others}."] if others else []
            if not found[0].is_unicode:
                notes.append(f"The file isn't Unicode: {grids.NOT_UNICODE}")
            for table in readings[name]:
                choice = ": ".join(filter(None, (shortened(name), table.choice)))
                notes_here = (*notes, *table.notes)
                tables.append(replace(table, choice=choice, notes=notes_here))
        return tables

    def readings(self, parts: Sequence[Grid]) -> list[PartyTable]:
        rows = [row for grid in parts for row in grid.rows]
        if len(rows) > MAX_ROWS:
            raise Refusal(f"A party file can have {MAX_ROWS:,} filled rows at most.")
        _check_width(max(len(row.cells) for row in rows))
        sections = [s for g in parts for s in sections_of(g.rows, title_of(g), self.vocabulary)]
        table = joined(sections, self.vocabulary)
        _check_width(len(table.header.cells))
        for grid in parts:
            if turned := self.turned(grid, table):
                return [turned, replace(table, choice="A character to a row")]
        return [table]

    def turned(self, grid: Grid, upright: PartyTable) -> PartyTable | None:
        """Return the grid with a character to each column, if its headings run down the side."""
        rows = [row for row in grid.rows if len(row.cells) > 1]
        columns = list(zip_longest(*(row.cells for row in rows), fillvalue=""))
        lines = [GridRow(number, cells) for number, cells in enumerate(columns, 1) if any(cells)]
        if len(lines) < 2 or len(rows) > MAX_COLUMNS:
            return None
        headings = lines[0].cells
        if self.vocabulary.name_column(headings) is None:
            # The corner is empty, or says what the side holds: Stat, Attribute.
            headings = ("Name", *headings[1:])
        header = GridRow(lines[0].number, headings)
        if self.score(header)[1] <= max(1, self.score(upright.header)[1]):
            return None
        note = "Read a character from each column, since the headings run down the side."
        numbers = tuple(row.number for row in rows)
        return PartyTable(
            header, tuple(lines[1:]), "A character to a column", (note,), file_rows=numbers
        )


def _check_width(width: int) -> None:
    if width > MAX_COLUMNS:
        raise Refusal(f"A party file can have {MAX_COLUMNS} columns at most, not {width:,}.")


def _campaign_table(path: Path, state: State) -> PartyTable:
    """Return the other campaign's party, as it would export under this campaign's rules."""
    theirs = campaign_file.read(path).state
    notes = []
    book = rulebook(state)
    if book.luck and book.luck.key not in (field.key for field in rulebook(theirs).fields):
        notes.append(f"That campaign has other rules, so {book.luck.label} isn't carried over.")
    theirs, sheets = replace(theirs, settings=state.settings), {}
    fields = rulebook(theirs).settable
    for who, sheet in theirs.characters.items():
        numbers = dict(sheet.numbers)
        for field in fields:
            low, high = field.limits(numbers)
            if field.key in numbers and not low <= numbers[field.key] <= high:
                value = numbers.pop(field.key)
                notes.append(f"Left out {sheet.name}'s {field.label} of {value}: not a value here.")
        sheets[who] = replace(sheet, numbers=numbers)
    cells = party_rows(replace(theirs, characters=sheets))
    header, *rows = (GridRow(number, tuple(row)) for number, row in enumerate(cells, 1))
    return PartyTable(header, tuple(rows), notes=tuple(notes))
