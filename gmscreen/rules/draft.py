"""The working copy that an action changes. A refusal throws it away, so nothing is half done."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.entries import Change, Kind, Move, Roll, Thrown
from gmscreen.campaign.state import GM, Character, House, State
from gmscreen.dice.sources import Dice
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import Field

if TYPE_CHECKING:
    from gmscreen.campaign.history import Campaign


class Facts(Struct, frozen=True):
    """The part of a log entry that a handler knows; the gate adds the rest."""

    kind: Kind
    who: str = GM
    about: int | None = None
    what: str = ""
    amount: int = 0
    rests: int = 0
    rolls: tuple[Roll, ...] = ()
    thrown: tuple[Thrown, ...] = ()
    outside_state: tuple[Change, ...] = ()


class Draft:
    def __init__(self, campaign: "Campaign", dice: Dice) -> None:
        self.campaign = campaign
        self.state: State = campaign.state
        self.dice = dice
        self.moved: list[Move] = []
        """What the roll in hand has given and taken so far."""

    @property
    def house(self) -> House:
        return self.state.settings.house

    def change(self, **values: Any) -> None:
        self.state = replace(self.state, **values)

    def character(self, who: str) -> Character:
        if who not in self.state.characters:
            if who == GM:
                raise Refusal("That needs a character: begin with a name.")
            raise Refusal(f"{self.state.name(who)} is no longer in the campaign.")
        return self.state.characters[who]

    def edit(self, who: str, **values: Any) -> None:
        edited = replace(self.character(who), **values)
        self.change(characters={**self.state.characters, who: edited})

    def numbers(self, who: str, field: Field) -> dict[str, int]:
        return self.state.table if field.for_table else self.character(who).numbers

    def value(self, who: str, field: Field) -> int:
        return field.value(self.numbers(who, field))

    def put(self, who: str, field: Field, value: int | None) -> None:
        numbers = dict(self.numbers(who, field))
        if value is None:
            numbers.pop(field.key, None)
        else:
            numbers[field.key] = value
        if field.for_table:
            self.change(table=numbers)
        else:
            self.edit(who, numbers=numbers)

    def shift(self, who: str, field: Field, amount: int) -> int:
        """Move a number as far as its bounds let it, and say how far that was."""
        value = self.value(who, field)
        low, high = field.limits(self.numbers(who, field), self.house)
        amount = max(min(low, value), min(value + amount, max(high, value))) - value
        if amount:
            self.put(who, field, value + amount)
            self.moved.append(Move(GM if field.for_table else who, field.key, amount))
        return amount

    def fill(self, who: str, field: Field) -> None:
        self.shift(who, field, field.high - field.low)

    def pay(self, who: str, field: Field, amount: int) -> None:
        held = self.value(who, field)
        least = field.limits(self.numbers(who, field), self.house)[0]
        if held - amount < least:
            holder = "The GM" if field.for_table else self.state.name(who)
            if least:
                raise Refusal(f"{holder} has {field.amount(held)}, which can't go below {least}.")
            if held == 0:
                raise Refusal(f"{holder} has no{field.amount(0).removeprefix('0')} to spend.")
            raise Refusal(f"{holder} has only {field.amount(held)}, and that takes {amount}.")
        self.shift(who, field, -amount)

    def throw(self, who: str, dice: tuple[int, ...]) -> Thrown:
        return Thrown(who, tuple(self.dice.throw(who, sides) for sides in dice))
