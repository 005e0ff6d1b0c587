"""This module turns a table and its columns' meanings into the one action that imports it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import Character, State
from gmscreen.dice.sources import Dice
from gmscreen.importing.party import cells
from gmscreen.importing.party.columns import amounts, odd_cells
from gmscreen.importing.party.headings import (
    NAME,
    ONE_SKILL,
    SAVES,
    SKILLS,
    Vocabulary,
    skill_named_by,
)
from gmscreen.importing.party.people import ImportedPerson, people
from gmscreen.importing.party.scores import score_columns
from gmscreen.importing.party.table import CellRefusal, PartyTable, shortened
from gmscreen.play.actions import EditParty, SheetEdit
from gmscreen.play.checks import MAX_CHARACTERS
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.gate import local_time
from gmscreen.play.handlers.party import SheetRefusal, edit_party
from gmscreen.refusal import Refusal
from gmscreen.rules import health
from gmscreen.rules.fields import Field
from gmscreen.text import MAX_NAME, counted, folded, listed, one_line

Choice = Literal["update", "skip", "both"]
"""This says what to do with a name that the campaign already has."""


class ImportPlan(Struct, frozen=True):
    action: EditParty
    results: dict[int, Character]
    """Each imported row's number maps to its sheet as it will stand."""
    notes: tuple[str, ...]

    def summary(self) -> str:
        names: dict[str, list[str]] = {"Added": [], "Updated": []}
        for sheet, result in zip(self.action.sheets, self.results.values(), strict=True):
            names["Updated" if sheet.who else "Added"].append(result.name)
        return " ".join(
            f"{done} {counted(len(some), 'character')}: {listed(some)}."
            for done, some in names.items()
            if some
        )


def make_plan(
    campaign: Campaign,
    table: PartyTable,
    meanings: Sequence[str],
    choices: Mapping[int, Choice] | None = None,
    are_scores: bool | None = None,
) -> ImportPlan:
    """Try the import without making it. `choices` say by row what to do about a known name."""
    return _Planner(campaign, table, meanings, are_scores).plan(choices or {})


class _Planner:
    def __init__(
        self,
        campaign: Campaign,
        table: PartyTable,
        meanings: Sequence[str],
        are_scores: bool | None,
    ) -> None:
        self.campaign, self.table, self.meanings = campaign, table, meanings
        self.vocabulary = Vocabulary(campaign.state)
        self.scores = score_columns(table, meanings, self.vocabulary, are_scores)
        self.bare_scores = {c for c in self.scores if any(a.is_bare for a in amounts(table, c))}
        """Among these a signed cell may be a slip; beside `14 (+1)` it is a modifier."""
        self.origins: dict[tuple[int, str], int] = {}
        """The column that each row's values came from."""
        self.stated_maximums: list[tuple[ImportedPerson, Field, int]] = []
        self.bracketed: dict[str, None] = {}
        self.odd: list[str] = []
        self.unknown_skills: dict[str, None] = {}
        self.scored: set[int] = set()
        self.other_modifiers: dict[str, None] = {}

    def plan(self, choices: Mapping[int, Choice]) -> ImportPlan:
        state = self.campaign.state
        everyone, skipped = people(self.table, self.meanings, state)
        coming = [p for p in everyone if not p.known or choices.get(p.row.number) != "skip"]
        taken = {folded(c.name) for c in state.characters.values()}
        taken.update(folded(person.name) for person in everyone)
        new = sum(not p.known or choices.get(p.row.number) == "both" for p in coming)
        if (total := len(state.order) + new) > MAX_CHARACTERS:
            raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most, not {total}.")
        sheets = [self._sheet(person, choices.get(person.row.number), taken) for person in coming]
        action, draft = EditParty(tuple(sheets)), CampaignDraft(self.campaign, Dice(), local_time())
        try:
            edit_party(draft, action)
        except SheetRefusal as refusal:
            row = coming[refusal.index].row
            column = self.origins.get((row.number, refusal.key))
            raise CellRefusal(self.table, row, column, str(refusal)) from None
        results = _results(coming, sheets, state, draft.state)
        return ImportPlan(action, results, (*self.table.notes, *skipped, *self._notes(results)))

    def _sheet(self, person: ImportedPerson, choice: Choice | None, taken: set[str]) -> SheetEdit:
        row, who, name = person.row, person.known, person.name
        if who and choice is None:
            cause = f"There is already a character called {name}."
            raise CellRefusal(self.table, row, self.meanings.index(NAME), cause)
        if who and choice == "both":
            who, name = None, _free_name(name, taken)
        values: dict[str, Any] = {}
        odd, left_out = odd_cells(row, self.meanings, self.vocabulary)
        self.odd += [
            f"{name} gets no {self.table.title(column)} from the file: "
            f"“{shortened(row.cells[column])}” in {self.table.row_place(row)} doesn't fit."
            for column in odd
        ]
        for column, (meaning, cell) in enumerate(zip(self.meanings, row.cells, strict=True)):
            if meaning and meaning != NAME and column not in left_out:
                try:
                    for key, value in self._read(person, column, meaning, cell):
                        self._keep(values, key, value, row.number, column)
                except Refusal as refusal:
                    raise CellRefusal(self.table, row, column, str(refusal)) from None
        fields = self.vocabulary.fields
        numbers = {key: values.pop(key) for key in fields if key in values}
        given = dict(numbers)
        # A new sheet takes a value for its maximum too, unless that comes from somewhere else.
        for key, number in given.items():
            field = fields[key]
            if field.sets:
                numbers.setdefault(*field.sets(number))
            most = fields[field.maximum] if field.maximum and not who else None
            if most and most.optional and most.key in self.meanings and number <= most.value(given):
                numbers.setdefault(most.key, None)
        skills = [key for key in values if key.startswith("skill.")]
        return SheetEdit(
            who,
            None if who else name,
            numbers=tuple(numbers.items()),
            skills=tuple((key.removeprefix("skill."), values.pop(key)) for key in skills),
            **values,
        )

    def _keep(self, values: dict[str, Any], key: str, value: Any, row: int, column: int) -> None:
        first = self.origins.setdefault((row, key), column)
        if values.setdefault(key, value) != value:
            if first == column:
                raise Refusal("It gives the same skill two ranks.")
            raise Refusal(f"That disagrees with {self.table.place(first)}. Keep one of the two.")

    def _read(
        self, person: ImportedPerson, column: int, meaning: str, cell: str
    ) -> list[tuple[str, Any]]:
        heading = self.table.header.cells[column]
        details, field = self.vocabulary.details, self.vocabulary.fields.get(meaning)
        if field and field.levels:
            level = cells.read_level(field, cell)
            return [] if level is None else [(meaning, level)]
        if cells.is_blank(cell):
            return []
        if field and (field.low, field.high) == (0, 1) and cells.is_yes_or_no(cell):
            return [(meaning, int(cells.read_yes_or_no(cell)))]
        if field:
            return self._read_number(person, column, field, cell)
        if meaning in (SKILLS, SAVES) and details[meaning].read is cells.read_bonuses:
            return self._read_bonuses(cell, is_save=meaning == SAVES)
        if meaning == SKILLS:
            return [(f"skill.{name}", rank) for name, rank in details[SKILLS].read(cell)]
        if meaning == ONE_SKILL:
            name = one_line(skill_named_by(heading), "A skill's name", MAX_NAME)
            return [(f"skill.{name}", details[ONE_SKILL].read(cell))]
        return [(details[meaning].sets or meaning, details[meaning].read(cell))]

    def _read_bonuses(self, cell: str, is_save: bool) -> list[tuple[str, int]]:
        bonuses = []
        for name, number in cells.read_bonuses(cell):
            if field := self.vocabulary.bonus_named(name, is_save):
                bonuses.append((field.key, number))
            else:
                self.unknown_skills[shortened(name)] = None
        return bonuses

    def _read_number(
        self, person: ImportedPerson, column: int, field: Field, cell: str
    ) -> list[tuple[str, int]]:
        number, maximum, is_signed, stated = cells.read_amount(cell)
        is_score = stated is not None or column in (self.bare_scores if is_signed else self.scores)
        if field.from_score and is_score:
            self.scored.add(column)
            modifier = None if is_signed else field.from_score(number)
            if modifier is None:
                raise Refusal(
                    f"The attributes are read as scores, and {shortened(cell)} isn't a score in "
                    "the game's table."
                )
            if stated not in (None, modifier):
                self.other_modifiers[person.name] = None
            return [(field.key, modifier), *([(field.score, number)] if field.score else [])]
        if stated is not None and field in health.FIELDS and not field.signed:
            self.bracketed[self.table.title(column)] = None
        if maximum is not None and (most := self.vocabulary.maximum_of(field)):
            return [(field.key, number), (most, maximum)]
        if maximum is not None:
            self.stated_maximums.append((person, field, maximum))
        return [(field.key, number)]

    def _notes(self, results: dict[int, Character]) -> list[str]:
        table, notes = self.table, [*self.odd]
        if self.scored:
            titles = listed(map(table.title, sorted(self.scored)))
            notes.append(f"Read {titles} as attribute scores, which give the modifiers.")
        for title in self.bracketed:
            notes.append(
                f"{title}: took the number before the bracket. For a maximum, write 12/20."
            )
        if self.unknown_skills:
            notes.append(f"Not among this game's skills and saves: {listed(self.unknown_skills)}.")
        if self.other_modifiers:
            names = listed(self.other_modifiers)
            notes.append(f"This game's table gives other modifiers than the file has for {names}.")
        for person, field, stated in self.stated_maximums:
            sheet = results[person.row.number]
            if field.full and (full := field.full(sheet.numbers)) != stated:
                notes.append(
                    f"By the rules, {sheet.name}'s {field.label} is out of {full}, not {stated}."
                )
        for label in dict.fromkeys(f.label for _, f, _ in self.stated_maximums if not f.full):
            notes.append(f"{label} has no maximum on a sheet: took the number before the slash.")
        # A workbook's #DIV/0! also arrives as an empty cell.
        for column, meaning in enumerate(self.meanings):
            own = self.vocabulary.fields.get(meaning)
            if own and (not own.optional or (own.maximum and own.maximum in self.meanings)):
                rows = (row for row in table.rows if cells.is_blank(row.cells[column]))
                if lacking := [results[row.number].name for row in rows if row.number in results]:
                    notes.append(f"No {table.title(column)} is given for {listed(lacking)}.")
        off = self.vocabulary.fields.keys() - self.vocabulary.in_use
        if kept := [table.title(c) for c, meaning in enumerate(self.meanings) if meaning in off]:
            notes.append(f"Not used by this campaign's rules, but kept: {', '.join(kept)}.")
        unused = [
            table.title(column)
            for column, meaning in enumerate(self.meanings)
            if not meaning and (table.header.cells[column] or table.values(column))
        ]
        if unused:
            notes.append(f"Columns not used: {', '.join(unused)}.")
        return notes


def _results(
    coming: list[ImportedPerson], sheets: list[SheetEdit], before: State, after: State
) -> dict[int, Character]:
    added = iter(after.order[len(before.order) :])
    return {
        person.row.number: after.characters[sheet.who or next(added)]
        for person, sheet in zip(coming, sheets, strict=True)
    }


def _free_name(name: str, taken: set[str]) -> str:
    number = 2
    while folded(free := f"{name[: MAX_NAME - 4].rstrip()} {number}") in taken:
        number += 1
    taken.add(folded(free))
    return free
