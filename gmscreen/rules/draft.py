"""This module defines the working copy that an action changes.

A refusal throws it away, so nothing is half done.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.fights.state import Condition, bears, is_called, value_of
from gmscreen.campaign.rolls import Move, Thrown
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Character, State
from gmscreen.dice import notation
from gmscreen.dice.sources import Dice, Die, thrown
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import Field
from gmscreen.text import folded


class Draft:
    def __init__(self, state: State, dice: Dice) -> None:
        self.state, self.dice = state, dice
        self._began = state
        self.moved: list[Move] = []
        """The roll that is being made has given and taken these so far."""
        self.thrown: list[Thrown] = []
        """The entry will keep these dice, which belong to no roll."""
        self.secret = False
        """If the action is secret, so are the conditions that it marks."""
        self.work = 0
        """A game file's effects have done this much work, which is limited."""

    def change(self, **values: Any) -> None:
        self.state = replace(self.state, **values)

    def character(self, who: str) -> Character:
        if who not in self.state.characters:
            if who == GM or who in self.state.foes:
                raise Refusal("That needs a character: begin with a name.")
            raise Refusal(f"{self.state.name(who)} is no longer in the campaign.")
        return self.state.characters[who]

    def edit(self, who: str, **values: Any) -> None:
        """Change these values on a character's sheet, or on a foe's."""
        if foe := self.state.foes.get(who):
            self.change(foes={**self.state.foes, who: replace(foe, **values)})
        else:
            edited = replace(self.character(who), **values)
            self.change(characters={**self.state.characters, who: edited})

    def numbers(self, who: str, field: Field) -> dict[str, int]:
        if field.for_table:
            return self.state.table
        return (self.state.foes.get(who) or self.character(who)).numbers

    def value(self, who: str, field: Field) -> int:
        return field.value(self.numbers(who, field))

    def put(self, who: str, field: Field, value: int | None) -> None:
        numbers = dict(self.numbers(who, field))
        if value is None or (field.tallied and not value):
            numbers.pop(field.key, None)
        else:
            numbers[field.key] = value
        self._store(who, field, numbers)

    def _store(self, who: str, field: Field, numbers: dict[str, int]) -> None:
        if field.for_table:
            self.change(table=numbers)
        else:
            self.edit(who, numbers=numbers)

    def shift(self, who: str, field: Field, amount: int) -> int:
        """Move a number as far as its bounds let it, and say how far that was."""
        return self.shift_all(who, [(field, amount)])[0]

    def shift_all(self, who: str, amounts: Sequence[tuple[Field, int]]) -> list[int]:
        """Shift several of one holder's numbers in turn, copying the sheet only once."""
        first = amounts[0][0]
        holder, numbers, made = GM if first.for_table else who, dict(self.numbers(who, first)), []
        for field, wanted in amounts:
            value, (low, high) = field.value(numbers), field.limits(numbers)
            amount = max(min(low, value), min(value + wanted, max(high, value))) - value
            made.append(amount)
            if amount:
                numbers[field.key] = value + amount
                if field.tallied and not numbers[field.key]:
                    del numbers[field.key]
                self.moved.append(Move(holder, field.key, amount))
        if any(made):
            self._store(who, first, numbers)
        return made

    def mark(self, who: str, name: str) -> None:
        """Give a fighter the condition of this name, unless they have it."""
        if (sheet := self.state.sheet(who)) and not bears(sheet.conditions, name):
            self.move_condition(who, Condition(name, secret=self.secret), 1)

    def unmark(self, who: str, name: str) -> None:
        sheet = self.state.sheet(who)
        for condition in sheet.conditions if sheet else ():
            if is_called(condition.words, name):
                self.move_condition(who, condition, -1)

    def lower(self, who: str, name: str) -> None:
        """Take 1 from the value of a fighter's condition, which ends at 0."""
        sheet = self.state.sheet(who)
        borne = sheet.conditions if sheet else ()
        # A secret value can stand beside an open one, so the lower must make way first.
        for old in sorted(borne, key=lambda one: value_of(one.words, name) or 0):
            if (value := value_of(old.words, name)) is not None:
                self.move_condition(who, old, -1)
                if value > 1:
                    words, lowers = f"{name} {value - 1}", old.lowers // value * (value - 1)
                    self.move_condition(who, replace(old, words=words, lowers=lowers), 1)

    def reverse_marks(self, moves: Iterable[Move]) -> None:
        """Take back what these moves did to conditions."""
        for move in reversed(list(moves)):
            if move.condition:
                self.move_condition(move.who, move.condition, -move.amount)

    def move_condition(self, who: str, condition: Condition, amount: int) -> None:
        """Give the condition for an amount of 1, and take it away for −1."""
        if sheet := self.state.sheet(who):
            others = (c for c in sheet.conditions if folded(c.words) != folded(condition.words))
            self.edit(who, conditions=(*others, *([condition] if amount > 0 else [])))
            self.moved.append(Move(who, "condition", amount, condition=condition))

    def fill(self, who: str, field: Field) -> None:
        self.shift(who, field, field.high - field.low)

    def pay(self, who: str, field: Field, amount: int) -> None:
        held = self.value(who, field)
        least = field.limits(self.numbers(who, field))[0]
        if held - amount < least:
            holder = "The GM" if field.for_table else self.state.name(who)
            if least:
                raise Refusal(f"{holder} has {field.amount(held)}, which can't go below {least}.")
            # The same action may have spent some already, as two chips together do.
            had = max(held, field.value(self._began.numbers(GM if field.for_table else who)))
            held, amount = had, amount + had - held
            if held == 0:
                raise Refusal(f"{holder} has no {field.many} to spend.")
            raise Refusal(f"{holder} has only {field.amount(held)}, and that takes {amount}.")
        self.shift(who, field, -amount)

    def roll(self, who: str, expression: str) -> int:
        """Throw dice of which only the total matters, and keep them for the entry."""
        dice, total = thrown(self.dice, who, notation.parse(expression))
        self.thrown.append(Thrown(who, dice, total))
        return total

    def throw(self, who: str, sizes: tuple[int, ...]) -> tuple[Die, ...]:
        """Throw dice of which each face matters. The caller adds them to `thrown`."""
        self.dice.expect(len(sizes))
        return tuple(self.dice.throw(who, sides) for sides in sizes)
