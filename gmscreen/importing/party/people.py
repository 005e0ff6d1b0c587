"""This module works out which rows of a table are characters, and which of those the
campaign already has.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.campaign.state import State
from gmscreen.importing.grids import GridRow, unguarded
from gmscreen.importing.party.cells import is_blank
from gmscreen.importing.party.headings import NAME
from gmscreen.importing.party.table import CellRefusal, PartyTable, shortened
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME, folded, listed, one_line

_SUM = re.compile(r"(grand |sub|party )?(totals?|sum|average|avg|mean):?", re.IGNORECASE)
_REMARK = re.compile(r"(#|//|\*|notes?:|source:)\s|(generated|exported|printed) (on|by|at|from) ")


class ImportedPerson(NamedTuple):
    row: GridRow
    name: str
    known: str | None
    """The id of the campaign's character of that name."""


def people(
    table: PartyTable, meanings: Sequence[str], state: State
) -> tuple[list[ImportedPerson], list[str]]:
    """Return the characters, and a note for each row that was passed over."""
    column = _name_column(table, meanings)
    known = {folded(sheet.name): who for who, sheet in state.characters.items()}
    found: dict[str, ImportedPerson] = {}
    notes = []
    for row in table.rows:
        if _is_no_character(table, row, meanings):
            notes.append(f"Skipped {table.row_place(row)}: “{shortened(' '.join(row.cells))}”.")
            continue
        try:
            name = one_line(unguarded(row.cells[column]), "A name", MAX_NAME)
            if not name:
                raise Refusal("This row has values, but no name.")
            if first := found.get(folded(name)):
                place = table.row_place(first.row)
                raise Refusal(f"{name} is there twice: the name is also in {place}.")
        except Refusal as refusal:
            raise CellRefusal(table, row, column, str(refusal)) from None
        found[folded(name)] = ImportedPerson(row, name, known.get(folded(name)))
    if not found:
        raise Refusal(f"There are no characters under the headings in row {table.header.number}.")
    return list(found.values()), notes


def _name_column(table: PartyTable, meanings: Sequence[str]) -> int:
    columns = [column for column, meaning in enumerate(meanings) if meaning == NAME]
    if not columns:
        row = shortened(", ".join(filter(None, table.header.cells)))
        seen = f": row {table.header.number} has “{row}”" if row else ""
        raise Refusal(f"There is no name column{seen}. One must be headed Name or Character.")
    if len({tuple(table.values(column)) for column in columns} - {()}) > 1:
        places = listed(map(table.place, columns))
        raise CellRefusal(
            table, table.header, None, f"{places} each give a name. Keep one of them."
        )
    return max(columns, key=lambda column: len(table.values(column)))


def _is_no_character(table: PartyTable, row: GridRow, meanings: Sequence[str]) -> bool:
    """Return whether the row is a remark, or the sums at the foot."""
    used = [(m, cell) for m, cell in zip(meanings, row.cells, strict=True) if m and cell]
    if all(meaning != NAME and is_blank(cell) for meaning, cell in used):
        return True
    first, *others = filter(None, row.cells)
    if not others and _REMARK.match(folded(first)):
        return True
    only_numbers = not any(letter.isalpha() for cell in others for letter in cell)
    return bool(_SUM.fullmatch(first)) and only_numbers and row is not table.rows[0]
