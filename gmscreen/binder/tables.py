"""This module defines a random table: its rows, which of them a total brings up, and
how likely each is.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from zlib import crc32

from msgspec import Struct

from gmscreen.binder.die_names import chances, totals
from gmscreen.binder.numbers import NumberRange, Numbers, follows
from gmscreen.binder.spans import Spans, one_line

Spot = tuple[int, int]
"""The row and the column of a cell as the page shows it. A list has one column."""


class TableRow(Struct, frozen=True):
    numbers: Numbers
    """Empty for a note between the rows, which never comes up."""
    cells: tuple[Spans, ...]
    spots: tuple[Spot, ...] = ()


class Table(Struct, eq=False, dict=True):
    """It changes only while its page is being read."""

    dice: str
    rows: list[TableRow]
    columns: tuple[str, ...]
    """A name for each cell of a row, which may be empty."""
    is_random: bool = True
    """Otherwise it is an ordinary list or grid, drawn from only when it is asked for by name."""
    name: str = ""
    """No other table of the page has it."""
    other_names: tuple[str, ...] = ()
    block_id: str = ""
    opens_section: bool = False
    """Nothing stands between it and its heading."""
    names_die: bool = False
    """Otherwise its dice follow from its numbers."""
    unused_die: str = ""
    """The die that its heading names, if its rows neither have its numbers nor share it evenly."""
    may_be_steps: bool = False
    """It is a list that counts 1, 2, 3 and names no die, so its button is a quiet one."""
    draws_fresh: bool = False
    """No row comes up twice until all have."""
    is_secret: bool = False
    """It stands in a secret callout, so none of its words reach the players."""

    @property
    def row_count(self) -> int:
        return sum(bool(row.numbers) for row in self.rows)

    @cached_property
    def marks(self) -> tuple[int, ...]:
        """Each row has a number that stays the same while its words do, wherever it moves."""
        marks: dict[int, None] = {}
        latest: dict[int, int] = {}
        for row in self.rows:
            words = crc32("|".join(map(one_line, row.cells)).encode(errors="replace"))
            mark = latest.get(words, words)
            while mark in marks:
                mark += 1
            marks[mark], latest[words] = None, mark
        return tuple(marks)

    @cached_property
    def ends(self) -> tuple[int, int]:
        runs = [run for row in self.rows for run in row.numbers]
        return min(run.low for run in runs), max(run.high for run in runs)

    def is_followed_by(self, numbers: Numbers) -> bool:
        last = self.rows[-1].numbers
        return bool(last and numbers) and follows(last[-1].high, numbers[0].low)

    def number_for(self, total: int) -> int:
        """A table that runs 00–99 or 0–9 reads the die's highest face as it is printed."""
        return 0 if self.ends == (0, total - 1) and self.dice in ("d10", "d100") else total

    def rows_at(self, number: int) -> list[int]:
        return [
            place
            for place, row in enumerate(self.rows)
            if any(run.low <= number <= run.high for run in row.numbers)
        ]

    @cached_property
    def rows_by_total(self) -> dict[int, list[int]]:
        """Return the places of the rows that come up, for every total that the dice can show."""
        possible = totals(self.dice)
        found: dict[int, list[int]] = {total: [] for total in possible}
        for place, row in enumerate(self.rows):
            for start, stop in self._stretches(row):
                for total in possible[start:stop]:
                    found[total] += [] if place in found[total][-1:] else [place]
        return found

    @cached_property
    def gaps(self) -> Numbers:
        return self._totals_where(lambda rows: rows == 0)

    @cached_property
    def overlaps(self) -> Numbers:
        return self._totals_where(lambda rows: rows > 1)

    def chance(self, place: int) -> Fraction | None:
        """Return a row's chance with no modifier, or None if the dice can't be counted."""
        odds = chances(self.dice)
        shares = (odds[total] for total in odds if place in self.rows_by_total.get(total, ()))
        return sum(shares, Fraction()) if odds else None

    def _stretches(self, row: TableRow) -> list[tuple[int, int]]:
        """Return the slices of the dice's totals that bring up a row."""
        possible = totals(self.dice)
        found = [(bisect_left(possible, a), bisect_right(possible, b)) for a, b in row.numbers]
        if possible and row.numbers and row.numbers[0].low == 0 == self.number_for(possible[-1]):
            found.append((len(possible) - 1, len(possible)))
        return found

    def _totals_where(self, is_wanted: Callable[[int], bool]) -> Numbers:
        """Return the runs of totals whose count of rows is wanted, without visiting each total."""
        possible = totals(self.dice)
        changes = Counter({0: 0, len(possible): 0})
        for start, stop in (stretch for row in self.rows for stretch in self._stretches(row)):
            changes[start] += 1
            changes[stop] -= 1
        runs: list[NumberRange] = []
        rows, last_stop = 0, -1
        for start, stop in pairwise(sorted(changes)):
            rows += changes[start]
            if is_wanted(rows):
                low = runs.pop().low if start == last_stop else possible[start]
                runs.append(NumberRange(low, possible[stop - 1]))
                last_stop = stop
        return tuple(runs)
