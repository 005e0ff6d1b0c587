"""The numbers on a sheet, as rules declare them: their names, bounds and defaults."""

from collections.abc import Callable

from msgspec import Struct

from gmscreen.campaign.state import Counter, House, Numbers
from gmscreen.text import counted, folded


class Field(Struct, frozen=True):
    key: str
    label: str
    low: int
    high: int
    words: tuple[str, ...] = ()
    """What `add`, `set` and a party file call it, the usual name first. None: the app's own."""
    default: int | Callable[[Numbers], int] = 0
    optional: bool = False
    """Left off the sheet until it is set."""
    signed: bool = False
    resource: bool = False
    """Gained and spent in play, so it has a line in the ledger."""
    spendable: bool = False
    """Can be spent on a roll that the app never saw."""
    for_table: bool = False
    full: Callable[[Numbers], int] | None = None
    """Its maximum, which it follows while it is full."""
    maximum: str = ""
    """The field that holds that maximum. On a new sheet, giving this number sets that one too."""
    bounds: Callable[[Numbers, House], tuple[int, int]] | None = None
    """Narrower than `low` and `high`, where other numbers or a house rule decide."""
    sets: Callable[[int], tuple[str, int]] | None = None
    """Another number that is worked out from this one."""
    parts: tuple[int, int, int] | None = None
    """For a total: how many scores it sums, and the count and sides of the dice for each."""
    from_score: Callable[[int], int | None] | None = None
    """For a modifier: the one that an attribute's score gives."""
    unit: str = ""
    """What one of it is called, if it is counted rather than measured."""

    def amount(self, count: int) -> str:
        """`3 Luck`, `1 reroll`, `2 Red chips`."""
        return counted(count, self.unit) if self.unit else f"{count} {self.label}"

    def value(self, numbers: Numbers) -> int:
        value = numbers.get(self.key)
        if value is not None:
            return value
        if self.full:
            return self.full(numbers)
        return self.default if isinstance(self.default, int) else self.default(numbers)

    def limits(self, numbers: Numbers, house: House) -> tuple[int, int]:
        if self.bounds:
            return self.bounds(numbers, house)
        return self.low, self.full(numbers) if self.full else self.high


class HouseRule(Struct, frozen=True):
    key: str
    label: str
    explanation: str
    default: int | bool
    low: int = 0
    high: int = 100


COUNTER_PREFIX = "counter."


def counter_field(key: str, counter: Counter) -> Field:
    return Field(
        key,
        counter.name,
        counter.low,
        counter.high,
        (folded(counter.name),),
        counter.start,
        resource=True,
        spendable=True,
        for_table=counter.for_table,
    )
