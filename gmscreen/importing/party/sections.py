"""A page or sheet may hold several tables: the party, its NPCs, its loot. These become one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmscreen.importing.grids import Grid, GridRow
from gmscreen.importing.party.cells import is_blank
from gmscreen.importing.party.headings import NAME, Vocabulary, squashed
from gmscreen.importing.party.table import PartyTable, shortened, widened

_HEADER_WITHIN = 30
_NPCS = {"nonplayercharacters", "hirelings", "henchmen", "retainers", "allies", "villains"}
_NPCS |= {"followers", "sidekicks", "rivals", "patrons", "contacts", "townsfolk"}
_PARTY = {"pcs", "party", "theparty", "players", "characters", "playercharacters", "heroes"}
_THINGS = {"item", "loot", "treasure", "gear", "equipment", "inventory", "weapon", "spell", "quest"}
_THINGS |= {"monster", "enemy", "enemies", "foe", "location", "magicitem", "partyloot", "supplies"}
_THINGS |= {"bestiary", "creature", "encounter"}


class PartySection(NamedTuple):
    title: str
    header: GridRow
    rows: tuple[GridRow, ...]
    above: tuple[GridRow, ...] = ()


def header_score(cells: Sequence[str], vocabulary: Vocabulary) -> tuple[bool, int, int]:
    """Return a score that is higher for cells that are likelier to be the headings."""
    meanings = {match.meaning for match in filter(None, map(vocabulary.match, cells))}
    filled = sum(map(bool, cells))
    return NAME in meanings and (filled > 1 or len(meanings) > 1), len(meanings), filled


def title_of(grid: Grid) -> str:
    """Under `NPCs`, the table `At court` is of NPCs too."""
    titles = (grid.heading, *reversed(grid.within))
    telling = next((title for title in titles if _is_npcs(title) or _is_group(title)), "")
    return telling if _is_npcs(telling) else grid.heading


def by_title(title: str) -> int:
    """Return a score that is higher for a title that is likelier to head the party."""
    return -1 if _is_thing(title) or _is_npcs(title) else int(squashed(title) in _PARTY)


def sections_of(
    rows: Sequence[GridRow], title: str, vocabulary: Vocabulary
) -> Iterator[PartySection]:
    top = rows[:_HEADER_WITHIN]
    header = max(top, key=lambda row: header_score(row.cells, vocabulary))
    is_named, known, _ = header_score(header.cells, vocabulary)
    if not known:
        header = next((row for row in rows if len(row.cells) > 1), rows[0])
    elif is_named and known > 1:
        # The first of two tables may have the fewer headings.
        header = next(row for row in top if header_score(row.cells, vocabulary) >= (True, 2))
    at = rows.index(header)
    above = tuple(rows[:at])
    title = _lone_cell(above[-1]) if above else title
    is_spaced = all(_gap(*pair) for pair in pairwise(rows[at:]))
    body: list[GridRow] = []
    follows_title = False
    for before, row, after in zip(rows[at:], rows[at + 1 :], [*rows[at + 2 :], None], strict=False):
        is_apart = not is_spaced and _gap(before, row)
        lone = _lone_cell(row)
        is_title = _is_group(lone) or (
            lone and is_apart and after and _is_header(after, header, True, vocabulary)
        )
        if is_title or _is_header(row, header, is_apart or follows_title, vocabulary):
            if body:
                yield PartySection(title, header, tuple(body), above)
                body, above = [], ()
                title = title if row.cells == header.cells and not is_apart else ""
            title, header = (lone, header) if is_title else (title, row)
        else:
            body.append(row)
        follows_title = bool(is_title)
    yield PartySection(title, header, tuple(body), above)


def joined(sections: Sequence[PartySection], vocabulary: Vocabulary) -> PartyTable:
    """Join the likeliest section with the others that hold characters, and note the rest."""

    def likelihood(section: PartySection) -> tuple[bool, ...]:
        is_named, known, _ = header_score(section.header.cells, vocabulary)
        return bool(section.rows), is_named, not _holds_things(section), known > 1, known > 0

    main = max(sections, key=likelihood)
    width = max(len(row.cells) for row in (main.header, *main.rows, *main.above))
    headings = list(widened(main.header, width).cells)
    cells: dict[int, dict[int, str]] = {}
    npcs, notes = [], []
    for section in (section for section in sections if section.rows):
        is_npcs = _is_npcs(section.title) or (
            section is not main and _is_npcs(_first(section.header))
        )
        if section is not main and not _holds_characters(section, main, is_npcs, vocabulary):
            name = shortened(section.title or ", ".join(filter(None, section.header.cells)))
            notes.append(f"Skipped the table “{name}”, from row {section.rows[0].number}.")
            continue
        columns = _columns_for(section, main, headings, vocabulary)
        cells |= {row.number: dict(zip(columns, row.cells, strict=False)) for row in section.rows}
        if is_npcs:
            npcs += [row.number for row in section.rows]
            notes.append(
                f"Those under “{shortened(section.title or _first(section.header))}” are NPCs."
            )
    if npcs:
        column = _column_for("NPC", headings, vocabulary)
        for number in npcs:
            cells[number][column] = cells[number].get(column) or "yes"
    width = len(headings)
    rows = (GridRow(n, tuple(row.get(c, "") for c in range(width))) for n, row in cells.items())
    above = tuple(widened(row, width) for row in main.above)
    return PartyTable(
        GridRow(main.header.number, tuple(headings)), tuple(rows), "", tuple(notes), above
    )


def _is_header(row: GridRow, header: GridRow, is_apart: bool, vocabulary: Vocabulary) -> bool:
    """Return whether the row starts another table, and is no character in the one under
    `header`.
    """
    if row.cells == header.cells:
        return True
    filled = [cell for cell in row.cells if not is_blank(cell)]
    if len(filled) < 2 or any(letter.isdigit() for cell in filled for letter in cell):
        return False
    # Further along a row, PC is a value as often as a heading.
    words = [filled[0], *(cell for cell in filled[1:] if squashed(cell) not in ("pc", "player"))]
    is_named, known, _ = header_score(words, vocabulary)
    if (is_named and known > 1) or squashed(filled[0]) == "item":
        return True
    matches = map(vocabulary.match, header.cells)
    words_for_numbers = any(
        match and match.meaning in vocabulary.fields and not is_blank(cell)
        for match, cell in zip(matches, row.cells, strict=False)
    )
    return is_apart and (is_named or words_for_numbers or _is_group(filled[0]))


def _holds_characters(
    section: PartySection, main: PartySection, is_npcs: bool, vocabulary: Vocabulary
) -> bool:
    if _holds_things(section) or section.header.cells == main.header.cells:
        return not _holds_things(section)
    is_named, known, _ = header_score(section.header.cells, vocabulary)
    if is_npcs:
        return is_named or _is_npcs(_first(section.header))
    return is_named and (known > 1 or squashed(section.title) in _PARTY)


def _columns_for(
    section: PartySection, main: PartySection, headings: list[str], vocabulary: Vocabulary
) -> list[int]:
    """Return where each of the section's columns goes among `headings`, which gain what they
    lack.
    """
    width = max(len(row.cells) for row in section.rows)
    if section.header.cells == main.header.cells:
        headings += [""] * (width - len(headings))
        return list(range(width))
    theirs = list(widened(section.header, width).cells)
    name = vocabulary.name_column(theirs)
    name = theirs.index(_first(section.header)) if name is None else name
    columns: list[int] = []
    for index, heading in enumerate(theirs):
        column = vocabulary.name_column(headings) if index == name else None
        if column is None:
            column = _column_for(heading, headings, vocabulary, columns)
        columns.append(column)
    return columns


def _column_for(
    heading: str, headings: list[str], vocabulary: Vocabulary, taken: Sequence[int] = ()
) -> int:
    match = vocabulary.match(heading)
    is_a_number = match and match.meaning in vocabulary.fields
    for column, other in enumerate(headings):
        is_same = squashed(other) == squashed(heading)
        if column not in taken and (is_same or (is_a_number and vocabulary.match(other) == match)):
            return column
    headings.append(heading)
    return len(headings) - 1


def _holds_things(section: PartySection) -> bool:
    is_rated = {"cr", "challengerating"} & set(map(squashed, section.header.cells))
    has_monsters = bool(is_rated) and not _is_npcs(section.title)
    return has_monsters or _is_thing(section.title) or _is_thing(_first(section.header))


def _is_thing(title: str) -> bool:
    return bool({squashed(title), squashed(title).removesuffix("s")} & _THINGS)


def _is_npcs(title: str) -> bool:
    """Return whether a title is like `NPCs` or `Allies and NPCs`, but not `PCs and NPCs`."""
    words = _words(title)
    is_mixed = words & {"pc", "pcs"} or (words & {"and", ""} and words & {"player", *_PARTY})
    return squashed(title) in _NPCS or bool(words & {"npc", "npcs"} and not is_mixed)


def _is_group(title: str) -> bool:
    """Return whether no character would be called by this title."""
    word = squashed(title)
    is_plural = word.endswith(("s", "men", "folk")) or "npcs" in _words(title)
    is_plural |= word in ("npc", "item", "loot", "inventory")
    return word in _PARTY or (is_plural and (_is_npcs(title) or _is_thing(title)))


def _words(title: str) -> set[str]:
    return {squashed(word) for word in title.replace("/", " ").split()}


def _first(row: GridRow) -> str:
    return next(filter(None, row.cells))


def _lone_cell(row: GridRow) -> str:
    return _first(row) if sum(map(bool, row.cells)) == 1 else ""


def _gap(before: GridRow, row: GridRow) -> bool:
    return row.number > before.number + 1
