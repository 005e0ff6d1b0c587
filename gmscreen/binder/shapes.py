"""Finds the table in a list or a grid, in each of the shapes that GMs have them in."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gmscreen.binder.die_names import as_meant, chances, die_in, implied_by, plain_die, without_die
from gmscreen.binder.limits import MAX_ROWS
from gmscreen.binder.numbers import NUMBERS, NumberRange, Numbers, follows, read_numbers
from gmscreen.binder.spans import Spans, TextSpan, all_bold, one_line, without_start
from gmscreen.binder.tables import Table, TableRow

Cells = Sequence[Spans]
_FROM_AND_TO = (("min", "max"), ("from", "to"), ("low", "high"))
_ROLL_HEADINGS = ("roll", "die roll", "dice roll")
_LABEL = re.compile(rf"\(?({NUMBERS})(?:[.):]\s*| [-–—=] |\s+)", re.IGNORECASE)


def from_numbered(labels: Sequence[str], items: Cells, die: str) -> Table:
    """A list that is `1.` all the way down counts up, as Markdown has it."""
    numbers = _numbers(labels)
    if len(set(numbers)) == 1 and numbers[0] in ((NumberRange(1, 1),), (NumberRange(0, 0),)):
        totals = list(chances(die))
        counted = totals if len(totals) == len(items) else range(1, len(items) + 1)
        numbers = [(NumberRange(n, n),) for n in counted]
    rows = [TableRow(own, (item,)) for own, item in zip(numbers, items, strict=True)]
    table = _numbered(rows, ("",), die) if die or len(rows) > 1 else None
    return table or _even([(item,) for item in items], ("",), "")


def extend(table: Table, labels: Sequence[str], items: Cells) -> None:
    table.rows += tuple(
        TableRow(own, (item,)) for own, item in zip(_numbers(labels), items, strict=True)
    )
    if not table.names_die:
        table.dice = implied_by([run for row in table.rows for run in row.numbers]) or table.dice


def from_bullets(items: Cells, die: str) -> Table:
    """They may carry numbers of their own, as `- 1-2: Rain` does and `- 3 torches` doesn't."""
    found = [_LABEL.match("".join(span.text for span in item)) for item in items]
    labels = [label for label in found if label]
    if len(labels) == len(items) > 1:
        numbers = _numbers([label[1] for label in labels])
        marked = all(label[0].strip() != label[1] for label in labels)
        if all(numbers) and (marked or _in_sequence(numbers)):
            cells = (without_start(i, label.end()) for i, label in zip(items, labels, strict=True))
            rows = [TableRow(own, (cell,)) for own, cell in zip(numbers, cells, strict=True)]
            if table := _numbered(rows, ("",), die):
                return table
    return _even([(item,) for item in items], ("",), die)


def from_grid(grid: Sequence[Cells], die: str) -> tuple[list[Spans], list[Table]]:
    """The titles that stand above its header, and its tables: several if they are side by side."""
    used = [any(map(one_line, cells)) for cells in zip(*grid, strict=True)]
    grid = [[cell for cell, keep in zip(row, used, strict=True) if keep] for row in grid]
    had_header = bool(grid) and any(map(one_line, grid[0]))
    grid = [row for row in grid if any(map(one_line, row))]
    if not grid:
        return [], []
    grid = _with_numbers_first(grid)
    if tables := _alternatives(grid, die) or _alternatives(list(zip(*grid[:30], strict=True)), die):
        return [], tables
    first = next((n for n, row in enumerate(grid[:6]) if read_numbers(one_line(row[0]))), None)
    if first is not None and len(grid[0]) > 1:
        above = grid[:first]
        while len(above) > 1 and not any(map(one_line, above[-1][1:])):
            if die_in(one_line(above[-1][0])):
                break
            above, first = above[:-1], first - 1
        titles = [cell for row in above[:-1] for cell in row if one_line(cell)]
        header = [one_line(cell) for cell in above[-1]] if above else [""] * len(grid[0])
        if _are_from_and_to(header[:2]) and len(header) > 2:
            header = ["", *header[2:]]
            grid = [[_from_and_to(*row[:2]), *row[2:]] for row in grid]
        named = next(filter(None, map(die_in, map(one_line, titles))), die)
        if tables := _by_numbers(header, grid[first:], named):
            return titles, tables
    header = [one_line(cell) for cell in grid[0]]
    if len(grid) == 1 or not (had_header or die_in(header[0]) or all(map(all_bold, grid[0]))):
        return [], [_even(grid, ("",) * len(header), die)]
    if at := next((n for n, name in enumerate(header) if _is_only_a_die(name)), 0):
        head, *body = _moved_first(grid, at, at + 1)
        if tables := _by_numbers([one_line(cell) for cell in head], body, die):
            return [], tables
    return [], [_even(grid[1:], tuple(map(without_die, header)), die_in(header[0]) or die)]


def _with_numbers_first(grid: Sequence[Cells]) -> Sequence[Cells]:
    """For `Result | d6`, `Result | Roll` and `Result | Min | Max`."""
    header = [one_line(cell).lower() for cell in grid[0]]
    if not header[0] or header[0] in _ROLL_HEADINGS or die_in(header[0]) or read_numbers(header[0]):
        return grid
    is_numbered = any(read_numbers(one_line(row[0])) for row in grid)
    for at, name in enumerate(header[1:], 1):
        is_pair = _are_from_and_to(header[at : at + 2])
        says_so = _is_only_a_die(name) or (not is_numbered and (is_pair or name in _ROLL_HEADINGS))
        if says_so and all(read_numbers(one_line(row[at])) for row in grid[1:]):
            return _moved_first(grid, at, at + (2 if is_pair else 1))
    return grid


def _moved_first(grid: Sequence[Cells], start: int, end: int) -> list[Cells]:
    return [[*row[start:end], *row[:start], *row[end:]] for row in grid]


def _is_only_a_die(heading: str) -> bool:
    return bool(die_in(heading)) and not without_die(heading)


def _are_from_and_to(names: Sequence[str]) -> bool:
    return tuple(name.lower().removesuffix(" roll") for name in names) in _FROM_AND_TO


def _from_and_to(low: Spans, high: Spans) -> Spans:
    return (TextSpan(" to ".join(filter(None, map(one_line, (low, high))))),)


def _by_numbers(header: list[str], body: Sequence[Cells], die: str) -> list[Table]:
    numbers = [_numbers([one_line(row[n]) for row in body]) for n in range(len(header))]
    filled = [sum(bool(one_line(row[n])) for row in body) for n in range(len(header))]
    numeric = [
        sum(map(bool, own)) * 3 >= count * 2 > 0 for own, count in zip(numbers, filled, strict=True)
    ]
    if not numeric[0]:
        return []
    starts = [0]
    for place in range(2, len(header) - 1):
        same = header[place] == header[0] and (header[0] or _continues(numbers[0], numbers[place]))
        is_die = _is_only_a_die(header[place])
        if numeric[place] and place - starts[-1] > 1 and (same or is_die):
            starts.append(place)
    groups = [
        (
            _rows(numbers[start], [row[start:stop] for row in body]),
            tuple(map(without_die, header[start + 1 : stop])),
            die_in(header[start]) or die,
        )
        for start, stop in pairwise([*starts, len(header)])
    ]
    if len(groups) > 1 and _is_folded([rows for rows, _, _ in groups]):
        rows = [row for rows, _, _ in groups for row in rows if row.numbers]
        groups = [(sorted(rows, key=lambda row: row.numbers), groups[0][1], groups[0][2])]
    tables = [_numbered(*group) for group in groups]
    return [table for table in tables if table] if all(tables) else []


def _alternatives(grid: Sequence[Cells], die: str) -> list[Table]:
    """`Forest | Hills | Encounter`, where each place has its own numbers for the same results."""
    header, body = [one_line(cell) for cell in grid[0]], grid[1:]
    numbers = [_numbers([one_line(row[n]) for row in body]) for n in range(len(header))]
    places = [n for n, own in enumerate(numbers) if _fills_a_die(own) and without_die(header[n])]
    results = [n for n in range(len(header)) if n not in places]
    if len(places) < 2 or not results or (results[0] == 0 and any(numbers[0])):
        return []
    if len({header[place] for place in places}) < len(places):
        return []
    columns, tables = tuple(without_die(header[n]) for n in results), []
    for place in places:
        pairs = zip(numbers[place], body, strict=True)
        rows = [TableRow(own, tuple(row[n] for n in results)) for own, row in pairs if own]
        if table := _numbered(rows, columns, die_in(header[place]) or die_in(header[0]) or die):
            tables.append(replace(table, name=without_die(header[place])))
    return tables


def _fills_a_die(column: list[Numbers]) -> bool:
    numbers = [own for own in column if own]
    has_ranges = any(run.low < run.high for own in numbers for run in own)
    return len(numbers) > 1 and has_ranges and numbers[0][0].low <= 3 and _in_sequence(numbers)


def _rows(numbers: list[Numbers], body: Sequence[Cells]) -> list[TableRow]:
    """A row with nothing in its first cell shares the numbers above, as under merged cells."""
    rows: list[TableRow] = []
    for own, (label, *cells) in zip(numbers, body, strict=True):
        if not own and one_line(label) and not re.fullmatch(r"[-–—]+", one_line(label)):
            rows.append(TableRow((), ((*label, TextSpan(" "), *cells[0]), *cells[1:])))
        elif own or any(one_line(cell).strip("-–—") for cell in cells):
            shared = rows[-1].numbers if rows and not one_line(label) else ()
            rows.append(TableRow(own or shared, tuple(cells)))
    return rows


def _continues(first: list[Numbers], second: list[Numbers]) -> bool:
    runs = sorted(run for own in first + second for run in own)
    return all(follows(one.high, other.low) for one, other in pairwise(runs))


def _is_folded(groups: list[list[TableRow]]) -> bool:
    seen = [{row.numbers[0].low for row in rows if row.numbers} for rows in groups]
    same_width = len({len(row.cells) for rows in groups for row in rows}) == 1
    return same_width and len(set().union(*seen)) * 10 > sum(map(len, seen)) * 9


def _numbers(labels: Sequence[str]) -> list[Numbers]:
    numbers, last = [], 0
    for label in labels:
        numbers.append(own := read_numbers(label, last))
        last = own[-1].high if own else last
    return numbers


def _in_sequence(numbers: Sequence[Numbers]) -> bool:
    return all(follows(one[-1].high, other[0].low) for one, other in pairwise(numbers))


def _numbered(rows: list[TableRow], columns: tuple[str, ...], die: str) -> Table | None:
    runs = [run for row in rows for run in row.numbers]
    if sum(min(run.high - run.low, MAX_ROWS) for run in runs) > 20 * MAX_ROWS:
        return None
    dice = runs and (as_meant(die, runs) if die else implied_by(runs))
    return Table(dice, tuple(rows), columns, names_die=bool(die)) if dice else None


def _even(rows: Sequence[Cells], columns: tuple[str, ...], die: str) -> Table:
    """The die that is named serves if it gives each row as many totals; else one that does."""
    totals = list(chances(die))
    fits = bool(totals) and len(totals) % len(rows) == 0
    totals = totals if fits else list(range(1, len(rows) + 1))
    each = len(totals) // len(rows)
    numbered = tuple(
        TableRow((NumberRange(totals[place * each], totals[(place + 1) * each - 1]),), tuple(cells))
        for place, cells in enumerate(rows)
    )
    dice, unused = (die, "") if fits else (plain_die(len(rows)), die)
    return Table(dice, numbered, columns, bool(die), names_die=bool(die), unused_die=unused)
