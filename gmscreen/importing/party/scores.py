"""This module works out whether a file's attributes are scores, such as 14, or
modifiers, such as +2.
"""

from collections.abc import Sequence

from gmscreen.importing.party.cells import COULD_BE_EITHER, CellNumber
from gmscreen.importing.party.columns import amounts
from gmscreen.importing.party.headings import Vocabulary, says_modifier, says_score
from gmscreen.importing.party.table import CellRefusal, PartyTable


class ScoresOrModifiers(CellRefusal):
    """The file doesn't show which, so the GM must say."""


def score_columns(
    table: PartyTable, meanings: Sequence[str], vocabulary: Vocabulary, are_scores: bool | None
) -> set[int]:
    """Return the columns whose bare numbers are scores.

    `are_scores` is the GM's answer, if needed.
    """
    stated: set[int] = set()
    open_columns: dict[int, list[CellNumber]] = {}
    shows_modifiers = False
    for column, meaning in enumerate(meanings):
        field, heading = vocabulary.fields.get(meaning), table.header.cells[column]
        if not field or not field.from_score or says_modifier(heading):
            continue
        found = amounts(table, column)
        if says_score(heading) or any(amount.is_surely_a_score for amount in found):
            stated.add(column)
        elif any(amount.is_signed for amount in found):
            shows_modifiers = True
        else:
            open_columns[column] = found
    if any(not says_score(table.header.cells[column]) for column in stated):
        return stated | open_columns.keys()
    numbers = {amount.number for found in open_columns.values() for amount in found}
    if COULD_BE_EITHER not in numbers or shows_modifiers or 0 in numbers:
        return stated
    if are_scores is None:
        raise _question(table, open_columns)
    return stated | open_columns.keys() if are_scores else stated


def _question(table: PartyTable, columns: dict[int, list[CellNumber]]) -> ScoresOrModifiers:
    row, column = next(
        (row, column)
        for column in columns
        for row in table.rows
        if any(a.number == COULD_BE_EITHER for a in amounts(table, column, (row,)))
    )
    title = table.title(column)
    cause = (
        f"{COULD_BE_EITHER} could be a low score or a high modifier. "
        f"Say which in the headings, as in “{title} score” or “{title} mod”."
    )
    return ScoresOrModifiers(table, row, column, cause)
