"""This module turns a game file's numbers and house rules into fields, and into the
names in its formulas.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from gmscreen.campaign.fights.state import is_called, value_of
from gmscreen.campaign.saved import GM, Numbers
from gmscreen.campaign.state import House, State
from gmscreen.games.files import formulas
from gmscreen.games.files.effect_schema import Formula
from gmscreen.games.files.faults import Faults
from gmscreen.games.files.formulas import LARGEST, Scope, names_in, size_of
from gmscreen.games.files.schema import GameFile, Number
from gmscreen.refusal import Refusal
from gmscreen.rules import health
from gmscreen.rules.fields import Field, HouseRule
from gmscreen.text import capitalised, hyphenated

HIT_POINTS = {"hp": health.HP, "max_hp": health.MAX_HP, "temp": health.TEMP}
PCS = "pcs"
"""This name gives the count of present PCs, unless the game has a number called so."""
_USUAL_MAXIMUM = 999
_SCORES = range(1, 31)


def label_of(name: str, label: str = "") -> str:
    return label or capitalised(name.replace("_", " "))


def words_of(name: str, others: Iterable[str] = ()) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(hyphenated, (name, *others))))


def standing_names(game: GameFile) -> set[str]:
    """Return the names that say how a fighter stands: `down`, and `has.prone` for a condition."""
    return {"down", *(f"has.{word}" for word in game.conditions)} - game.numbers.keys()


class GameNumbers:
    def __init__(self, name: str, game: GameFile, house: House) -> None:
        self.name, self.game = name, game
        self.standing = standing_names(game)
        self.house_rules: dict[str, HouseRule[Any]] = {
            word: HouseRule[Any](
                self._key(word), label_of(word, r.label), r.about, r.default, r.min, r.max
            )
            for word, r in game.house.items()
        }
        self.house = {f"house.{word}": rule.of(house) for word, rule in self.house_rules.items()}
        self._work = {
            word: 2 + sum(map(size_of, (number.min, number.max, number.start)))
            for word, number in game.numbers.items()
        }
        self.fields = dict(HIT_POINTS)
        # Those that bounds are worked out from come first.
        for word in sorted(game.numbers, key=lambda word: bool(_depends_on(game, word))):
            self.fields[word] = self._field(word, game.numbers[word])

    def work_of(self, name: str) -> int:
        """Return about how long that number takes to read or move, in pieces of formulas."""
        return self._work.get(name, 0)

    def is_of_a_character(self, names: Collection[str]) -> bool:
        """Return whether any of these names differs from one character to another."""
        fields = (self.fields[name] for name in names if name in self.fields)
        return "npc" in names or any(not field.for_table for field in fields)

    def own_fields(self) -> list[Field]:
        return [field for word, field in self.fields.items() if word not in HIT_POINTS]

    def values(
        self, state: State, who: str, words: Collection[str] | None = None
    ) -> dict[str, Any]:
        """Return these names' present values. Hit points that aren't kept are left out."""
        character = state.characters.get(who)
        values: dict[str, Any] = {**self.house, "npc": character is None or character.npc}
        if words is None or PCS in words:
            values[PCS] = len(state.party())
        sheet = state.sheet(who)
        for name in self.standing if words is None else self.standing.intersection(words):
            condition = label_of(name.removeprefix("has."))
            borne = (c.words for c in sheet.conditions) if sheet else ()
            sizes = (value_of(w, condition) or 1 for w in borne if is_called(w, condition))
            is_down = health.is_down(state.numbers(who))
            values[name] = is_down if name == "down" else max(sizes, default=0)
        for word in self.fields.keys() & (self.fields if words is None else set(words)):
            field = self.fields[word]
            numbers: Numbers = state.numbers(GM if field.for_table else who)
            if word in HIT_POINTS:
                numbers = health.numbers_now(sheet)
            if word not in HIT_POINTS or (health.HP if word == "temp" else field).key in numbers:
                values[word] = field.value(numbers)
        return values

    def _key(self, word: str) -> str:
        return f"{self.name}.{hyphenated(word)}"

    def _field(self, word: str, number: Number) -> Field:
        low, high = self._worked_out(number.min), self._worked_out(_maximum(number))
        is_fixed = not names_in((number.min, number.max)) & self.game.numbers.keys()
        is_points = number.kind == "points"
        maximum = self.fields.get(number.max) if isinstance(number.max, str) else None
        start = self._worked_out(number.start or 0)
        is_a_maximum = any(other.max == word for other in self.game.numbers.values())

        is_tallied = any(tally.number == word for tally in self.game.fights.tallies)

        def bounds(numbers: Numbers) -> tuple[int, int]:
            return low(numbers), max(low(numbers), high(numbers))

        def default(numbers: Numbers) -> int:
            least, most = bounds(numbers)
            return (
                most if maximum and number.start is None else max(least, min(start(numbers), most))
            )

        widest = bounds({}) if is_fixed else (min(0, low({})), LARGEST)
        if maximum and isinstance(number.min, int):
            widest = (number.min, maximum.high)
        return Field(
            self._key(word),
            label_of(word, number.label),
            *widest,
            words_of(word, number.words),
            default if _depends_on(self.game, word) else default({}),
            longer_word=self._key(word),
            optional=not is_points and not is_a_maximum,
            signed=number.kind == "attribute" and low({}) < 0,
            resource=is_points,
            spendable=is_points and number.spend,
            for_table=number.owner == "table",
            open=not number.secret,
            full=(lambda numbers: bounds(numbers)[1])
            if is_points and number.max is not None
            else None,
            maximum=maximum.key if maximum else "",
            bounds=None if is_fixed else bounds,
            lenient=True,
            gives_way=_only_backs_skills(self.game, word),
            tallied=is_tallied and not is_points and not number.start,
            from_score=None if number.from_score is None else self._from_score(number.from_score),
            unit=number.unit,
            plural=number.plural,
        )

    def _worked_out(self, formula: Formula) -> Callable[[Numbers], int]:
        """Return a function of a sheet's other numbers. It never refuses, since cards need it."""
        used = {word: self.fields[word] for word in names_in([formula]) & self.game.numbers.keys()}

        def value(numbers: Numbers) -> int:
            values = {word: field.value(numbers) for word, field in used.items()}
            return Scope(self.house | values).bounded(formula)

        constant = None if used else value({})
        return value if constant is None else lambda numbers: constant

    def _from_score(self, formula: Formula) -> Callable[[int], int | None]:
        return lambda n: Scope(self.house | {"score": n}).bounded(formula) if n in _SCORES else None


def check_number(game: GameFile, word: str, faults: Faults) -> None:
    number, house = game.numbers[word], [f"house.{name}" for name in game.house]
    for key in ("min", "max", "start", "from_score"):
        if isinstance(formula := getattr(number, key), str):
            with faults.at(("numbers", word, key)):
                names = ["score"] if key == "from_score" else game.numbers
                formulas.check_formula(formula, (*names, *house), {})
                if formulas.can_fail(formula):
                    raise Refusal(f"{key} can divide only by a plain number.")
                for name in names_in([formula]) & game.numbers.keys():
                    if game.numbers[name].owner != number.owner:
                        raise Refusal(f"{key} can't use {name}, which has another owner.")
                    if _depends_on(game, name):
                        raise Refusal(f"{key} can't use {name}, which is worked out from a number.")
    low, high, start = number.min, _maximum(number), number.start
    if isinstance(low, int) and isinstance(high, int):
        if low > high:
            faults.add(("numbers", word, "max"), f"max can't be under min, which is {low}.")
        elif isinstance(start, int) and not low <= start <= high:
            faults.add(("numbers", word, "start"), f"start must be from {low} to {high}.")
    if number.kind == "attribute" and number.owner == "table":
        faults.add(("numbers", word, "owner"), "An attribute is a character's.")


def _only_backs_skills(game: GameFile, word: str) -> bool:
    """Return whether it is an attribute that skills or saves fall back on, and no line names."""
    is_named = any(roll.takes("attribute") for roll in game.rolls.values())
    bonuses = (*game.skills.values(), *game.saves.values())
    return not is_named and any(bonus.attribute == word for bonus in bonuses)


def _maximum(number: Number) -> Formula:
    return _USUAL_MAXIMUM if number.max is None else number.max


def _depends_on(game: GameFile, word: str) -> set[str]:
    number = game.numbers[word]
    try:
        return names_in((number.min, number.max, number.start)) & game.numbers.keys()
    except Refusal:
        return set()  # That fault is reported at its own line.
