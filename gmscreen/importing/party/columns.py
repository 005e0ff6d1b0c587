"""This module works out the best guess at each column's meaning, from its heading and
what it holds.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gmscreen.importing.grids import GridRow
from gmscreen.importing.party import cells
from gmscreen.importing.party.headings import (
    NAME,
    UNUSED,
    Match,
    Vocabulary,
    says_modifier,
    squashed,
)
from gmscreen.importing.party.table import PartyTable
from gmscreen.refusal import Refusal
from gmscreen.rules import health
from gmscreen.rules.fields import Field

_FIGHTING = {field.key for field in health.FIELDS}


def guess(table: PartyTable, vocabulary: Vocabulary) -> list[str]:
    """Return each column's meaning. Two that tie both keep theirs, for the plan to refuse."""
    matches = [_match(table, column, vocabulary) for column in range(len(table.header.cells))]
    best: dict[str, int] = {}
    for rank, meaning in sorted(filter(None, matches)):
        best.setdefault(meaning, rank)
    meanings = []
    for column, match in enumerate(matches):
        meaning = match.meaning if match else UNUSED
        if match and match.rank > best[meaning]:
            # Beside Current Luck, plain Luck is the maximum. Beside Dex mod, Dex is the score.
            field, meaning = vocabulary.fields.get(meaning), UNUSED
            if field and match.rank == 1:
                is_score = _holds_scores(table, column, field)
                other = field.score if is_score else field.maximum
                meaning = other if other and other not in best else UNUSED
        meanings.append(meaning)
    unfit = _foreign_scores(table, meanings, vocabulary)
    return [UNUSED if column in unfit else meaning for column, meaning in enumerate(meanings)]


def amounts(table: PartyTable, column: int, rows: Iterable[GridRow] = ()) -> list[cells.CellNumber]:
    """Return the column's numbers that can be read, in these rows or in all."""
    found = (_read(cells.read_amount, row.cells[column]) for row in rows or table.rows)
    return [amount for amount in found if amount]


def _match(table: PartyTable, column: int, vocabulary: Vocabulary) -> Match | None:
    heading = table.header.cells[column]
    match = vocabulary.match(heading)
    values = [cell for cell in table.values(column) if not cells.is_blank(cell)]
    if match is None or not values:
        return match
    if match.meaning == NAME:
        is_a_question = all(_read(cells.read_pc, cell) is not None for cell in values)
        return Match(0, "pc") if is_a_question and squashed(heading) in ("pc", "player") else match
    if detail := vocabulary.details.get(match.meaning):
        items = (item.strip() for cell in values for item in re.split("[,;\n]", cell))
        is_other = detail.common_word and all(_read(detail.read, i) in (None, []) for i in items)
        return None if is_other else match
    field = vocabulary.fields[match.meaning]
    if field.levels or not is_incidental(field, vocabulary):
        return match
    # A column in which nothing fits is another game's way with hit points, say, or with Level.
    return match if any(_fits(amount, field) for amount in amounts(table, column)) else None


def is_incidental(field: Field, vocabulary: Vocabulary) -> bool:
    """Return whether a sheet can do without this number, so that an odd cell refuses no file."""
    return field.key not in vocabulary.in_use or field.key in _FIGHTING or bool(field.group)


def odd_cells(
    row: GridRow, meanings: Sequence[str], vocabulary: Vocabulary
) -> tuple[list[int], set[int]]:
    """Return the row's incidental cells that don't fit, and all the cells that go out with them.

    A value takes its maximum out with it, because a maximum alone would say that it is full.
    """
    numbers: dict[str, int] = {}
    odd = []
    fields = {c: vocabulary.fields[m] for c, m in enumerate(meanings) if m in vocabulary.fields}
    for column, field in fields.items():
        cell = row.cells[column]
        if is_incidental(field, vocabulary) and not field.levels and not cells.is_blank(cell):
            amount = _read(cells.read_amount, cell)
            if amount and _fits(amount, field):
                numbers[field.key] = amount.number
            else:
                odd.append(column)
    if numbers.get(health.HP.key, 0) > numbers.get(health.MAX_HP.key, health.HP.high):
        odd.append(meanings.index(health.HP.key))
    maximums = {fields[column].maximum for column in odd}
    return odd, {*odd, *(column for column, field in fields.items() if field.key in maximums)}


def _fits(amount: cells.CellNumber, field: Field) -> bool:
    if field.from_score and not amount.is_signed and field.from_score(amount.number) is not None:
        return True
    most = amount.maximum if amount.maximum is not None and field.maximum else field.high
    return field.low <= amount.number <= most <= field.high


def _holds_scores(table: PartyTable, column: int, field: Field) -> bool:
    if not field.from_score or says_modifier(table.header.cells[column]):
        return False
    return any(amount.is_surely_a_score for amount in amounts(table, column))


def _foreign_scores(table: PartyTable, meanings: list[str], vocabulary: Vocabulary) -> set[int]:
    """Return the columns that hold scores of attributes which this game has only as modifiers."""
    fields = {c: vocabulary.fields[m] for c, m in enumerate(meanings) if m in vocabulary.fields}
    if not any(_holds_scores(table, column, field) for column, field in fields.items()):
        return set()

    def is_foreign(column: int, field: Field) -> bool:
        """One number that is too high among others that fit is a slip, for the plan to name."""
        found = amounts(table, column)
        return 2 * sum(amount.number > field.high for amount in found) > len(found)

    modifiers = ((c, field) for c, field in fields.items() if field.signed and not field.from_score)
    return {column for column, field in modifiers if is_foreign(column, field)}


def _read(read: Callable[[str], Any], cell: str) -> Any:
    try:
        return read(cell)
    except Refusal:
        return None
