"""This module finds the table in a list, and makes tables of rows for `grid_shapes` too."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.binder.die_names import (
    NamedDie,
    as_meant,
    implied_by,
    is_real,
    plain_die,
    totals,
)
from gmscreen.binder.limits import MAX_ROWS
from gmscreen.binder.numbers import (
    NUMBERS,
    NumberRange,
    Numbers,
    in_sequence,
    read_numbers,
)
from gmscreen.binder.spans import Spans, plain, without_start
from gmscreen.binder.tables import Spot, Table, TableRow


class GridCell(NamedTuple):
    spans: Spans
    text: str
    spot: Spot


GridCells = Sequence[GridCell]
_LABEL = re.compile(rf"\(?({NUMBERS})(?:[.):](?![0-9])\s*| [-–—=] |\s+)", re.IGNORECASE)
_PERCENT_IN_ITEM = re.compile(r"^\(?([0-9]{1,3}) ?%\)?[-–—: ]*| \(([0-9]{1,3}) ?%\)$")


def from_numbered(labels: Sequence[str], items: Sequence[Spans], die: NamedDie) -> Table:
    rows = numbered_rows(labels, items)
    table = _from_list(rows, die) if die.dice or len(rows) > 1 else None
    return table or even_table(_one_column(items), ("",), NamedDie())


def _from_list(rows: list[TableRow], die: NamedDie) -> Table | None:
    if table := numbered_table(rows, ("",), die):
        table.may_be_steps = not table.names_die and only_counts(rows)
    return table


def only_counts(rows: Sequence[TableRow]) -> bool:
    """Return whether the rows have one number each, from 1, as steps do."""
    runs = [run for row in rows for run in row.numbers]
    return len(runs) == len(rows) and runs[0].low == 1 and all(low == high for low, high in runs)


def counted_labels(labels: Sequence[str], die: NamedDie) -> Sequence[str]:
    """A list that is `1.` all the way down counts up, as Markdown has it."""
    if len(labels) == 1 or set(labels) not in ({"1"}, {"0"}):
        return labels
    possible = totals(die.dice)
    return [
        str(n) for n in (possible if len(possible) == len(labels) else range(1, len(labels) + 1))
    ]


def numbered_rows(labels: Sequence[str], items: Sequence[Spans], after: int = 0) -> list[TableRow]:
    pairs = enumerate(zip(numbers_of(labels, after), items, strict=True))
    return [TableRow(own, (item,), ((place, 0),)) for place, (own, item) in pairs]


def from_bullets(items: Sequence[Spans], die: NamedDie) -> Table:
    """They may carry numbers of their own, as `- 1-2: Rain` does and `- 3 torches` doesn't."""
    texts = ["".join(span.text for span in item) for item in items]
    labels = list(filter(None, map(_LABEL.match, texts)))
    if len(labels) == len(items) > 1:
        cells = [without_start(i, label.end()) for i, label in zip(items, labels, strict=True)]
        rows = numbered_rows([label[1] for label in labels], cells)
        numbers = [row.numbers for row in rows]
        marked = all(label[0].strip() != label[1] for label in labels)
        from_nought = labels[0][1] == "0"
        are_amounts = not die.dice and (from_nought or all(plain(c)[:1].islower() for c in cells))
        counts = all(numbers) and (marked or (in_sequence(numbers) and not are_amounts))
        if counts and (table := _from_list(rows, die)):
            return table
    shares = list(filter(None, map(_PERCENT_IN_ITEM.search, texts)))
    if len(shares) == len(items):
        pairs = zip(items, shares, strict=True)
        cells = [without_start(item, share.end()) if share[1] else item for item, share in pairs]
        if table := weighted_table([int(s[1] or s[2]) for s in shares], _one_column(cells), ("",)):
            # `Rain (40%)` is as often a share of something else, such as a town's folk.
            table.may_be_steps = not die.dice and not shares[0][1]
            return table
    return even_table(_one_column(items), ("",), die)


def from_labelled_cells(cells: GridCells, die: NamedDie) -> Table | None:
    """Read a grid that only saves room: each cell is a row, as `1-2: Guard` and `3. Imp` are."""
    labels = (_LABEL.match("".join(span.text for span in cell.spans)) for cell in cells)
    marked = [label for label in labels if label and label[0].strip() != label[1]]
    if not len(marked) == len(cells) > 2:
        return None
    rows = [
        TableRow(
            read_numbers(label[1], 99), (without_start(cell.spans, label.end()),), (cell.spot,)
        )
        for cell, label in zip(cells, marked, strict=True)
    ]
    rows.sort(key=lambda row: row.numbers)
    is_whole = all(row.numbers and plain(row.cells[0]) for row in rows)
    return _from_list(rows, die) if is_whole and in_sequence([r.numbers for r in rows]) else None


def _one_column(items: Sequence[Spans]) -> list[GridCells]:
    return [[GridCell(item, "", (place, 0))] for place, item in enumerate(items)]


def table_row(numbers: Numbers, cells: GridCells, *labels: GridCell) -> TableRow:
    spots = tuple(cell.spot for cell in (*labels, *cells))
    return TableRow(numbers, tuple(cell.spans for cell in cells), spots)


def weighted_table(
    shares: list[int], body: Sequence[GridCells], columns: tuple[str, ...]
) -> Table | None:
    """Rows of 30%, 60% and 10% share a d100."""
    if sum(shares) != 100 or len(shares) < 2:
        return None
    ends = pairwise([0, *accumulate(shares)])
    numbers = [(NumberRange(last + 1, end),) if end > last else () for last, end in ends]
    return Table("d100", list(map(table_row, numbers, body)), columns, names_die=True)


def numbers_of(labels: Sequence[str], last: int = 0) -> list[Numbers]:
    numbers = []
    for label in labels:
        numbers.append(own := read_numbers(label, last) if label else ())
        last = own[-1].high if own else last
    return numbers


def numbered_table(rows: list[TableRow], columns: tuple[str, ...], die: NamedDie) -> Table | None:
    runs = [run for row in rows for run in row.numbers]
    if not runs or sum(min(run.high - run.low, MAX_ROWS) for run in runs) > 20 * MAX_ROWS:
        return None
    named = die.for_numbers(runs)
    dice = as_meant(named, runs) if named else implied_by(runs)
    table = Table(dice, rows, columns, names_die=bool(named))
    # Gaps are forgiven only on a die that is named, or that GMs own. A copy is asked, since
    # a table keeps its answer and may yet be extended.
    return table if named or (dice and (is_real(dice) or not replace(table).gaps)) else None


def even_table(rows: Sequence[GridCells], columns: tuple[str, ...], die: NamedDie) -> Table:
    """The die that is named serves if it gives each row as many totals; else one that does."""
    named = die.for_unnumbered(len(rows))
    fits = bool(totals(named)) and len(totals(named)) % len(rows) == 0
    possible = totals(named) if fits else range(1, len(rows) + 1)
    each = len(possible) // len(rows)
    numbered = [
        table_row((NumberRange(possible[place * each], possible[(place + 1) * each - 1]),), cells)
        for place, cells in enumerate(rows)
    ]
    dice, unused = (named, "") if fits else (plain_die(len(rows)), named)
    return Table(dice, numbered, columns, bool(named), names_die=bool(named), unused_die=unused)
