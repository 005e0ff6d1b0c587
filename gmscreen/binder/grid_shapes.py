"""This module finds the tables in a grid, in each of the shapes that books print them in."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from gmscreen.binder.die_names import (
    NamedDie,
    die_in,
    is_real,
    totals,
    without_die,
)
from gmscreen.binder.numbers import (
    NumberRange,
    Numbers,
    follows,
    in_sequence,
    read_numbers,
)
from gmscreen.binder.shapes import (
    GridCell,
    GridCells,
    even_table,
    from_labelled_cells,
    numbered_table,
    numbers_of,
    only_counts,
    table_row,
    weighted_table,
)
from gmscreen.binder.spans import Spans, TextSpan, all_bold, open_words, plain
from gmscreen.binder.tables import Table, TableRow

_FROM_AND_TO = (("min", "max"), ("from", "to"), ("low", "high"))
_ROLL_HEADINGS = ("roll", "die roll", "dice roll")
_ASKS_FOR_A_ROLL = re.compile(
    r"\W*$|(?:no|nr|num|number)\.?$|(?!.* of dice).*\b(?:rolls?|die|dice|d|results?)\b"
)
_A_MEASURE = re.compile(
    r"\b(?:levels?|lvl|players?|pcs?|characters?|party|cr|challenge|tier|rank|slots?|days?|hours?"
    r"|rounds?|turns?|weeks?|months?|years?|age|time|steps?|stage|phase|rooms?|areas?|chapter|page"
    r"|cost|price|size|score|dc|hd|count|quantity|qty|successes|failures|points"
    r"|number of|of dice)\b"
)
"""Numbers under these words count something, and are no die's faces."""
_AN_AMOUNT = re.compile(r"[-+−–—.,/% 0-9]*")
_A_WORD = re.compile(r"[^\W\d]{2}")
_PAIR_OF_DICE = re.compile(r"1?d([1-9][0-9]?) ?[,/&] ?1?d([1-9][0-9]?)", re.IGNORECASE)
_PAIR_OF_FACES = re.compile(r"([0-9]{1,2}) ?[-–,/&] ?([0-9]{1,2})")
_PERCENT = re.compile(r"([0-9]{1,3}) ?%")
_A_CHANCE = re.compile(r"\W*$|.*(?:chance|weight|probab|odds|likel)", re.IGNORECASE)


def from_grid(written: Sequence[Sequence[Spans]], die: NamedDie) -> tuple[str, list[Table]]:
    """Return the title that stands above a grid's header, and its tables. There are several if
    they stand side by side."""
    used = [place for place, cells in enumerate(zip(*written, strict=True)) if any(cells)]
    grid: Sequence[GridCells] = [
        [GridCell(row[column], open_words(row[column]), (place, column)) for column in used]
        for place, row in enumerate(written)
        if any(row)
    ]
    if not grid:
        return "", []
    if table := from_labelled_cells([cell for row in grid for cell in row if cell.spans], die):
        return "", [table]
    turned = _with_numbers_first(grid)
    if _converts_dice(grid) or _lists_chances(turned):
        return "", [even_table(grid[1:], tuple(_texts(grid[0])), NamedDie())]
    grid = turned
    on_its_side = list(zip(*_with_one_header(grid[:30]), strict=True))
    under_title = grid[1:] if len(grid) > 2 and not any(_texts(grid[0][1:])) else grid
    header, body = _texts(under_title[0]), under_title[1:]
    if table := _by_two_dice(header, body) or _by_pairs(header, body):
        return "", [table]
    if tables := _alternatives(under_title, die) or _alternatives(on_its_side, die):
        return "", tables
    if (found := _under_titles(grid, die))[1]:
        return found
    if _is_numbered_across(grid) and (found := _under_titles(on_its_side, die))[1]:
        return found
    header = _texts(grid[0])
    has_header = any(written[0]) or die_in(header[0]) or all(all_bold(c.spans) for c in grid[0])
    if table := _by_chances([""] * len(header), grid) or _by_chances(header, grid[1:]):
        return "", [table]
    if len(grid) == 1 or not has_header:
        return "", [even_table(grid, ("",) * len(header), die)]
    if at := _column_of_die(header):
        head, *body = _moved_first(grid, at, at + 1)
        if tables := _by_numbers(_texts(head), body, die):
            return "", tables
    return "", [
        even_table(grid[1:], tuple(map(without_die, header)), _die(header[0], otherwise=die))
    ]


def _converts_dice(grid: Sequence[GridCells]) -> bool:
    """Tell whether it is like `2d6 | d20` over bare numbers, which turns one roll into another."""
    header, cells = _texts(grid[0]), [cell.text for row in grid[1:] for cell in row if cell.text]
    are_dice = all(map(_is_only_a_die, header)) and len(set(map(die_in, header))) > 1
    return are_dice and bool(cells) and all(map(read_numbers, cells))


def _lists_chances(grid: Sequence[GridCells]) -> bool:
    """Tell whether each row is a chance of its own under a die, as `1`, `1–2` and `1–4` are."""
    numbers = [read_numbers(row[0].text) for row in grid[1:]]
    all_from_one = len(numbers) > 2 and all(own and own[0].low == 1 for own in numbers)
    return all_from_one and len(set(numbers)) > 1 and bool(die_in(grid[0][0].text))


def _is_numbered_across(grid: Sequence[GridCells]) -> bool:
    """Tell whether the die's numbers head the columns, and words stand beneath them."""
    corner, *labels = _texts(grid[0])
    numbers, cells = numbers_of(labels), [cell.text for row in grid[1:] for cell in row[1:]]
    is_a_die = len(numbers) > 2 and all(numbers) and in_sequence(numbers)
    has_words = len(grid) <= 30 and sum(map(_is_wordy, cells)) * 2 > len(cells)
    return is_a_die and has_words and bool(die_in(corner) or _ASKS_FOR_A_ROLL.match(corner.lower()))


def _under_titles(grid: Sequence[GridCells], die: NamedDie) -> tuple[str, list[Table]]:
    """Read a grid whose numbered rows begin under its header, and any titles above that."""
    first = next((n for n, row in enumerate(grid[:6]) if read_numbers(row[0].text)), None)
    if first is None or len(grid[0]) == 1:
        return "", []
    if first == 2 and _is_only_a_die(grid[0][0].text):
        lowest = totals(die_in(grid[0][0].text))[:1]
        if any(read_numbers(grid[2][0].text)[0].low > face for face in lowest):
            first = 1  # The row between is no header: it has lost its number.
    above = grid[:first]
    while len(above) > 1 and not any(_texts(above[-1][1:])) and not die_in(above[-1][0].text):
        above, first = above[:-1], first - 1
    titles = [cell.text for row in above[:-1] for cell in row if cell.text]
    header = _texts(above[-1]) if above else [""] * len(grid[0])
    if _are_from_and_to(header[:2]) and len(header) > 2:
        header = ["", *header[2:]]
        grid = [[_from_and_to(*row[:2]), *row[2:]] for row in grid]
    tables = _by_numbers(header, grid[first:], _die(*titles, otherwise=die))
    return titles[-1] if titles else "", tables


def _die(*headings: str, otherwise: NamedDie) -> NamedDie:
    return next((NamedDie(dice) for dice in map(die_in, headings) if dice), otherwise)


def _texts(cells: GridCells) -> list[str]:
    return [cell.text for cell in cells]


def _with_numbers_first(grid: Sequence[GridCells]) -> Sequence[GridCells]:
    """Turn round a grid such as `Result | d6`, `Result | Roll` or `Result | Min | Max`."""
    header = [cell.text.lower() for cell in grid[0]]
    if not header[0] or header[0] in _ROLL_HEADINGS or die_in(header[0]) or read_numbers(header[0]):
        return grid
    is_numbered = any(read_numbers(row[0].text) for row in grid)
    for at, name in enumerate(header[1:], 1):
        is_pair = _are_from_and_to(header[at : at + 2])
        says_so = at == _column_of_die(header) or (
            not is_numbered and (is_pair or name in _ROLL_HEADINGS)
        )
        if says_so and all(read_numbers(row[at].text) for row in grid[1:]):
            return _moved_first(grid, at, at + (2 if is_pair else 1))
    return grid


def _with_one_header(grid: Sequence[GridCells]) -> Sequence[GridCells]:
    """Join a title that spans the columns to each of their names: `List` over `1` is `List 1`."""
    titles = [cell for cell in grid[0] if cell.text]
    if len(grid) < 3 or len(titles) != 1 or grid[0][0].text or read_numbers(grid[1][0].text):
        return grid
    (corner, *names), title = grid[1], titles[0]
    joined = (
        GridCell((*title.spans, TextSpan(" "), *name.spans), f"{title.text} {name.text}", name.spot)
        for name in names
    )
    return [[corner, *joined], *grid[2:]]


def _moved_first(grid: Sequence[GridCells], start: int, end: int) -> list[GridCells]:
    return [[*row[start:end], *row[:start], *row[end:]] for row in grid]


def _column_of_die(header: Sequence[str]) -> int:
    """Return which column is headed by the die, or 0. Under `d4 | d6 | d8`, none is rolled."""
    places = [place for place, name in enumerate(header) if _is_only_a_die(name)]
    return places[0] if len({die_in(header[place]) for place in places}) == 1 else 0


def _is_only_a_die(heading: str) -> bool:
    return bool(die_in(heading)) and not without_die(heading)


def _are_from_and_to(names: Sequence[str]) -> bool:
    return tuple(name.lower().removesuffix(" roll") for name in names) in _FROM_AND_TO


def _from_and_to(low: GridCell, high: GridCell) -> GridCell:
    text = " to ".join(filter(None, (low.text, high.text)))
    return GridCell((TextSpan(text),), text, low.spot)


def _by_numbers(header: list[str], body: Sequence[GridCells], die: NamedDie) -> list[Table]:
    columns = [[row[place].text for row in body] for place in range(len(header))]
    numbers = [numbers_of(column) for column in columns]
    numeric = [
        sum(map(bool, own)) * 3 >= sum(map(bool, column)) * 2 > 0
        for own, column in zip(numbers, columns, strict=True)
    ]
    if not numeric[0]:
        return []
    starts = _first_columns(header, numbers, numeric)
    groups = [
        (
            _rows(numbers[start], [row[start:stop] for row in body]),
            tuple(map(without_die, header[start + 1 : stop])),
            _die(header[start], otherwise=die),
        )
        for start, stop in pairwise([*starts, len(header)])
    ]
    if len(groups) > 1 and _is_folded([rows for rows, _, _ in groups]):
        rows = [row for rows, _, _ in groups for row in rows if row.numbers]
        groups = [(sorted(rows, key=lambda row: row.numbers), groups[0][1], groups[0][2])]
    found = [numbered_table(*group) for group in groups]
    tables = [table for table in found if table and _is_rolled(table, header[0])]
    for table in () if _ASKS_FOR_A_ROLL.match(header[0].casefold()) else tables:
        table.may_be_steps = not table.names_die and only_counts(table.rows)
    return tables if len(tables) == len(found) else []


def _is_rolled(table: Table, header: str) -> bool:
    """Numbers under a word that asks for no roll must fit real dice, and not measure anything."""
    header, lows = header.casefold(), [row.numbers[0].low for row in table.rows if row.numbers]
    if not table.names_die and lows == list(range(len(lows), 0, -1)):
        return False  # A list that counts down is a ranking.
    cells = [plain(cell) for row in table.rows for cell in row.cells]
    is_all_figures = len(table.columns) > 2 and sum(map(_is_wordy, cells)) * 10 < len(cells)
    if is_all_figures and not (table.names_die or (header and _ASKS_FOR_A_ROLL.match(header))):
        return False  # It is looked up, as spells are by level.
    if die_in(header) or _ASKS_FOR_A_ROLL.match(header):
        return True
    if table.names_die:
        return not (_A_MEASURE.search(header) and table.gaps)
    # Levels lead to amounts, and scores from 3 to 18 to modifiers, in any language.
    amounts = sum(bool(_AN_AMOUNT.fullmatch(plain(row.cells[0]))) for row in table.rows)
    is_measure = _A_MEASURE.search(header) or amounts * 2 > len(table.rows) or table.dice == "3d6"
    is_open_far_below_the_top = table.dice == "d100" and lows[-1] < 50 and table.ends[1] > 100
    return is_real(table.dice) and not is_measure and not is_open_far_below_the_top


def _is_wordy(text: str) -> bool:
    return bool(_A_WORD.search(text))


def _first_columns(
    header: list[str], numbers: list[list[Numbers]], numeric: list[bool]
) -> list[int]:
    """Return the columns of numbers that each begin a group of number and result."""
    starts = [0]
    for place in range(2, len(header) - 1):
        is_like_first = header[place] in (header[0], "") or _is_only_a_die(header[place])
        if numeric[place] and place - starts[-1] > 1 and is_like_first:
            starts.append(place)
    # Under no header, numbers begin a group only if they go on from those of the others.
    runs = sorted((run,) for start in starts for own in numbers[start] for run in own)
    return starts if in_sequence(runs) else [0, *(n for n in starts[1:] if header[n])]


def _by_two_dice(header: list[str], body: Sequence[GridCells]) -> Table | None:
    """Read `d6 | d8 | Detail`, where the second die's rows start again for each face of the first.

    The dice are read as tens and units, as those of a d66 are.
    """
    dice = [die_in(name) if _is_only_a_die(name) else "" for name in header[:2]]
    if len(header) < 3 or not all(die[1:].isdecimal() and int(die[1:]) <= 20 for die in dice):
        return None
    firsts, seconds = (numbers_of([row[n].text for row in body]) for n in (0, 1))
    if sum(own[0].low == 1 for own in seconds if own) < 2:
        return None
    sides = int(dice[1][1:])
    step, rows = 10 if sides <= 10 else 100, []
    # The first die's number may stand beside any row of its run, as when it is centred.
    runs = list(accumulate(not own or own[0].low == 1 for own in seconds))
    labels = {run: own for run, own in zip(runs, firsts, strict=True) if own}
    for run, second, row in zip(runs, seconds, body, strict=True):
        faces = [n for n in totals(dice[0]) if any(a <= n <= b for a, b in labels.get(run, ()))]
        units = [(max(low, 1), min(high, sides)) for low, high in second] or [(1, sides)]
        numbers = (
            NumberRange(face * step + a, face * step + b) for face in faces for a, b in units
        )
        rows.append(table_row(tuple(numbers), row[2:], *row[:2]))
    columns, both = tuple(map(without_die, header[2:])), f"{dice[0]}*{step}+{dice[1]}"
    return numbered_table(rows, columns, NamedDie(both))


def _by_pairs(header: list[str], body: Sequence[GridCells]) -> Table | None:
    """Read `d6,d8 | Spell`, whose rows are `1,1` and `1,2`, as tens and units. It may be folded."""
    if not (dice := _PAIR_OF_DICE.fullmatch(header[0])):
        return None
    starts = [place for place, name in enumerate(header) if name == header[0]]
    step, rows = 10 if int(dice[2]) <= 10 else 100, []
    for start, stop in pairwise([*starts, len(header)]):
        for label, *cells in (row[start:stop] for row in body if row[start].text):
            if not (faces := _PAIR_OF_FACES.fullmatch(label.text)):
                return None
            total = int(faces[1]) * step + int(faces[2])
            rows.append(table_row((NumberRange(total, total),), cells, label))
    columns = tuple(header[1 : [*starts, len(header)][1]])
    if not columns or any(len(row.cells) != len(columns) for row in rows):
        return None
    return numbered_table(rows, columns, NamedDie(f"d{dice[1]}*{step}+d{dice[2]}"))


def _alternatives(grid: Sequence[GridCells], die: NamedDie) -> list[Table]:
    """Read `Forest | Hills | Encounter`, where each place has its own numbers for the results."""
    header, body = _texts(grid[0]), grid[1:]
    if len(header) < 3:
        return []
    numbers = [numbers_of([row[n].text for row in body]) for n in range(len(header))]
    named = [n for n, name in enumerate(header) if without_die(name)]
    places = {n for n in named if _fills_a_die(numbers[n], bool(die_in(header[n])))}
    # Beside those, a place may give the whole die to one result.
    tops = {max(own[-1].high for own in numbers[n] if own) for n in places}
    whole_dice = [[(NumberRange(low, top),)] for top in tops for low in (0, 1)]
    places |= {n for n in named if list(filter(None, numbers[n])) in whole_dice}
    results = [n for n in range(len(header)) if n not in places]
    if len(places) < 2 or not 0 < len(results) <= 8 or (results[0] == 0 and any(numbers[0])):
        return []
    if len({header[place] for place in places}) < len(places):
        return []
    columns, tables = tuple(without_die(header[n]) for n in results), []
    for place in sorted(places):
        pairs = zip(numbers[place], body, strict=True)
        rows = [table_row(own, [row[n] for n in results], row[place]) for own, row in pairs if own]
        table = numbered_table(rows, columns, _die(header[place], header[0], otherwise=die))
        if table and (table.names_die or is_real(table.dice)):
            name = without_die(header[place])
            name = f"{without_die(header[0])} {name}".strip() if read_numbers(name) else name
            tables.append(replace(table, name=name))
    return tables


def _fills_a_die(column: list[Numbers], names_die: bool) -> bool:
    numbers = [own for own in column if own]
    has_ranges = names_die or any(run.low < run.high for own in numbers for run in own)
    ends = [(one[-1].high, other[0].low) for one, other in pairwise(numbers)]
    # One number that two ranges share is a misprint, which is marked.
    is_unbroken = all(follows(*two) or two[0] == two[1] for two in ends)
    shared = sum(high == low for high, low in ends)
    return has_ranges and is_unbroken and shared < min(2, len(ends)) and numbers[0][0].low <= 3


def _by_chances(header: list[str], body: Sequence[GridCells]) -> Table | None:
    for place, name in enumerate(header if len(header) > 1 else ()):
        shares = list(filter(None, (_PERCENT.fullmatch(row[place].text) for row in body)))
        if len(shares) == len(body) and _A_CHANCE.match(name):
            rows = [[*row[:place], *row[place + 1 :]] for row in body]
            columns = (*header[:place], *header[place + 1 :])
            return weighted_table([int(share[1]) for share in shares], rows, columns)
    return None


def _rows(numbers: list[Numbers], body: Sequence[GridCells]) -> list[TableRow]:
    """A row with nothing in its first cell shares the numbers above, as under merged cells."""
    rows: list[TableRow] = []
    for own, (label, *cells) in zip(numbers, body, strict=True):
        if not own and label.text.strip("-–—"):
            rows.append(table_row((), cells, label))
        elif own or any(plain(cell.spans).strip("-–—") for cell in cells):
            shared = rows[-1].numbers if rows and not label.text else ()
            rows.append(table_row(own or shared, cells, label))
    return rows


def _is_folded(groups: list[list[TableRow]]) -> bool:
    seen = [{row.numbers[0].low for row in rows if row.numbers} for rows in groups]
    same_width = len({len(row.cells) for rows in groups for row in rows}) == 1
    return same_width and len(set().union(*seen)) * 10 > sum(map(len, seen)) * 9
