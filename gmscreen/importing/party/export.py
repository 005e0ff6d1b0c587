"""This module writes the party as rows that import back the same.

Without characters, they are the template.
"""

import csv
import io
from pathlib import Path

from gmscreen.campaign.state import Character, State
from gmscreen.disk.atomic import cause, write_file
from gmscreen.importing.grids import guarded
from gmscreen.importing.party.cells import COULD_BE_EITHER, skills_cell
from gmscreen.importing.party.headings import NAME, SKILLS, Vocabulary, is_counter
from gmscreen.refusal import Refusal
from gmscreen.rules import health
from gmscreen.rules.fields import Field


def write_party(state: State, path: Path) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(party_rows(state))
    try:
        # Without the byte order mark, Excel takes UTF-8 for the local code page.
        write_file(path, [text.getvalue().encode("utf-8-sig")])
    except OSError as error:
        raise Refusal(f"{path} can't be written: {cause(error)}.") from error


def party_rows(state: State) -> list[list[str]]:
    """Return the header and then everyone. A rare number has a column only if a sheet uses it."""
    vocabulary = Vocabulary(state)
    sheets, book = [state.characters[who] for who in state.order], vocabulary.book
    fields = vocabulary.fields.values()
    filled_in = {_family(f) for f in fields if any(_is_filled_in(f, sheet) for sheet in sheets)}
    columns = {NAME: [guarded(sheet.name) for sheet in sheets]}
    for field in fields:
        if (field.key in vocabulary.in_use and _is_usual(field)) or _family(field) in filled_in:
            columns[field.key] = [_number(field, sheet) for sheet in sheets]
    if book.has_skills or any(sheet.skills for sheet in sheets):
        columns[SKILLS] = [skills_cell(book.skill_ranks, sheet.skills) for sheet in sheets]
    columns["status"] = [sheet.status for sheet in sheets]
    for flag in ("npc", "shown", "own_dice"):
        if flag == "npc" or any(getattr(sheet, flag) for sheet in sheets):
            columns[flag] = ["yes" if getattr(sheet, flag) else "no" for sheet in sheets]
    header = [guarded(vocabulary.labels[meaning]) for meaning in columns]
    return [header, *map(list, zip(*columns.values(), strict=True))]


def _is_usual(field: Field) -> bool:
    is_own_maximum = is_counter(field) and field.optional
    return not (field.flag or field.sets or field.group or is_own_maximum or field == health.TEMP)


def _family(field: Field) -> str:
    """A rule's numbers depend on each other, so they are written together or not at all."""
    is_alone = field.signed or field.levels or not _is_usual(field)
    return field.key if is_alone else field.key.partition(".")[0]


def _is_filled_in(field: Field, sheet: Character) -> bool:
    if field.optional:
        return field.key in sheet.numbers
    others = {key: number for key, number in sheet.numbers.items() if key != field.key}
    return field.value(sheet.numbers) != field.value(others)


def _number(field: Field, sheet: Character) -> str:
    if field.optional and field.key not in sheet.numbers:
        return ""
    value = field.value(sheet.numbers)
    if field.levels:
        return ("yes" if value else "no") if field.flag else guarded(field.write(value))
    # Without its sign, a high modifier would come back as a score.
    return f"{value:+}" if field.from_score and value >= COULD_BE_EITHER else str(value)
