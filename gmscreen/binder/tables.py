"""A random table: its rows, which of them a total brings up, and how likely each is."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from zlib import crc32

from gmscreen.binder.die_names import chances
from gmscreen.binder.numbers import ENDLESS, Numbers, follows, runs_of
from gmscreen.binder.spans import Spans, one_line


@dataclass(frozen=True)
class TableRow:
    numbers: Numbers
    """Empty for a note between the rows, which never comes up."""
    cells: tuple[Spans, ...]


@dataclass(eq=False)
class Table:
    dice: str
    rows: tuple[TableRow, ...]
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

    @property
    def row_count(self) -> int:
        return sum(bool(row.numbers) for row in self.rows)

    @cached_property
    def marks(self) -> tuple[int, ...]:
        """For each row, a number that stays the same while its words do, wherever it moves."""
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

    def continues(self, other: "Table") -> bool:
        """As a table does that a book has broken between pages."""
        alike = self.is_random and (self.dice, self.columns) == (other.dice, other.columns)
        return alike and other.is_followed_by(self.rows[0].numbers)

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
        """For every total that the dice can show."""
        numbers = {self.number_for(total): total for total in chances(self.dice)}
        found: dict[int, list[int]] = {total: [] for total in numbers.values()}
        low, high = min(numbers, default=ENDLESS), max(numbers, default=0)
        for place, row in enumerate(self.rows):
            for run in row.numbers:
                for number in range(max(run.low, low), min(run.high, high) + 1):
                    if number in numbers and place not in found[numbers[number]][-1:]:
                        found[numbers[number]].append(place)
        return found

    @property
    def gaps(self) -> Numbers:
        return runs_of([total for total, rows in self.rows_by_total.items() if not rows])

    @property
    def overlaps(self) -> Numbers:
        return runs_of([total for total, rows in self.rows_by_total.items() if len(rows) > 1])

    def chance(self, place: int) -> Fraction | None:
        """That this row comes up with no modifier. None if the dice can't be counted."""
        odds = chances(self.dice)
        shares = (odds[total] for total, rows in self.rows_by_total.items() if place in rows)
        return sum(shares, Fraction()) if odds else None
