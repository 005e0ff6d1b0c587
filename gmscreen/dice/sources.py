"""This module says where faces come from: the app, the table, or a mix.

The rules can't tell them apart.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random, SystemRandom
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, cast

from msgspec import Struct

from gmscreen.dice import notation
from gmscreen.dice.faces import die_name, faces_of, read_face
from gmscreen.dice.notation.evaluation import Evaluation
from gmscreen.dice.notation.expression import LARGEST_TOTAL, Expression, terms_of
from gmscreen.privacy import Public
from gmscreen.refusal import Refusal
from gmscreen.text import as_number, counted

SAID = {"pass": True, "made": True, "fail": False, "failed": False}
NATURAL = ("nat", "natural", "n")
_JOINED_NATURAL = re.compile(r"([-+−]?[0-9]*)(natural|nat|n)([0-9]*)", re.IGNORECASE)
Source = Literal["app", "table"]
_Answer = TypeVar("_Answer")


class Die(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    sides: Public[int]
    face: Public[int]
    source: Public[Source]
    name: Public[str] = ""
    """A roll that tells its dice apart names them, as in Light and Shadow."""


class Total(NamedTuple):
    """The sum of some dice may be given in place of their faces, with no bonus in it."""

    value: int


class SaidTotal(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    """A total as a player calls it out, with every bonus, even those that the app doesn't know."""

    value: Public[int]
    natural: Public[int | None] = None
    """The player may also say what the dice showed."""


Answer: TypeAlias = Die | Total | SaidTotal | bool


class Dice:
    """The app throws these dice. Subclasses take their faces from elsewhere."""

    is_typed_ahead = False

    def __init__(self, generator: Random | None = None) -> None:
        self._generator = generator or SystemRandom()

    def said(self, who: str) -> bool | None:
        """Return Made it or Failed, if that is given in place of this roller's faces."""
        return None

    def said_total(self, who: str, expression: Expression) -> SaidTotal | None:
        """Return the roller's total, if it is given in place of the faces of these dice."""
        return None

    def total(self, who: str, expression: Expression) -> int | None:
        """Return what these dice came to, if that is given in place of their faces."""
        return None

    def expect(self, count: int) -> None:
        """Note that the next so many dice belong together."""

    def digits_next(self, count: int) -> None:
        """Note that the next so many dice are the digits of one number, as those of a d66 are."""

    def throw(self, who: str, sides: int) -> Die:
        return Die(sides, self._generator.choice(faces_of(sides)), "app")

    def is_last_face(self) -> bool:
        """Say whether the faces were typed ahead, and only one of them is left."""
        return False

    def finish(self) -> None:
        """Note that the action has all the dice that it needs."""


def thrown(
    source: Dice, who: str, expression: Expression, name: str = ""
) -> tuple[tuple[Die, ...], int]:
    """Return the dice and total of a whole roll. A total that is said stands, and has no dice."""
    if (said := source.said_total(who, expression)) is None:
        return thrown_exactly(source, who, expression, name=name)
    if said.natural is not None:
        raise Refusal("Only the total matters here: leave out the natural.")
    return (), said.value


def thrown_exactly(
    source: Dice, who: str, expression: Expression, bump_to: int | None = None, name: str = ""
) -> tuple[tuple[Die, ...], int]:
    """Return the dice of an expression and what they come to, which no bonus can change."""
    if bump_to is None and (total := source.total(who, expression)) is not None:
        require_possible(expression, total)
        return (), total
    dice: list[Die] = []

    def throw_one(sides: int) -> int:
        die = source.throw(who, sides)
        dice.append(Die(die.sides, die.face, die.source, name))
        return die.face

    total = notation.roll(expression, throw_one, bump_to, digits_next=source.digits_next).total
    return tuple(dice), total


def require_possible(expression: Expression, total: int) -> None:
    at_least, more = (notation.chance(expression, n, can_fumble=False) for n in (total, total + 1))
    if at_least is not None and at_least == more:
        raise Refusal(f"{expression.text} can't come to {total}.")


def require_natural(expression: Expression, said: SaidTotal, bump_to: int | None = None) -> None:
    """Refuse a natural that the expression's first dice can't show."""
    low, high = next(terms_of(expression.root)).bounds(bump_to)
    if said.natural is not None and not low <= said.natural <= high:
        raise Refusal(f"A natural here is {low} to {high}, not {said.natural}.")


def read_said_total(words: Sequence[str]) -> tuple[SaidTotal, int]:
    """Read `24` or `24 nat 20` from the start of these words, and count the words that it took."""
    value = as_number(words[0]) if words else None
    if value is None or abs(value) > LARGEST_TOTAL:
        raise Refusal("A total is a whole number, as in: =24.")
    if "".join(words[1:2]).lower() not in NATURAL:
        return SaidTotal(value), 1
    if (natural := as_number("".join(words[2:3]))) is None:
        raise Refusal("After nat comes what the die showed, as in: =24 nat 20.")
    return SaidTotal(value, natural), 3


def with_naturals_apart(words: Iterable[str]) -> list[str]:
    """Return the words with `nat20` and `24n20` split, as if they had been typed with spaces."""
    parts = (_JOINED_NATURAL.fullmatch(word) or word for word in words)
    return [w for p in parts for w in ([p] if isinstance(p, str) else p.groups()) if w]


def replayed(expression: Expression, dice: Iterable[Die]) -> Evaluation:
    """Return what dice that have fallen come to, or raise LookupError if they are too few."""
    waiting = list(dice)[::-1]
    return notation.roll(expression, lambda _: waiting.pop().face)


class ExtremeDice(Dice):
    """These dice always show their `min` or their `max`, to find the bounds of an action."""

    def __init__(self, extreme: Callable[[Iterable[int]], int]) -> None:
        self._extreme = extreme

    def throw(self, who: str, sides: int) -> Die:
        return Die(sides, self._extreme(faces_of(sides)), "app")


class TypedDice(Dice):
    """Faces that are typed with a line must be exactly as many as its roll needs."""

    is_typed_ahead = True

    def __init__(self, faces: Iterable[str], span: tuple[int, int] | None = None) -> None:
        self._faces = with_naturals_apart(face.lower() for face in faces)
        self._used = 0
        self._span = span

    def _next(self, ahead: int = 0) -> str:
        return "".join(self._faces[self._used + ahead : self._used + ahead + 1])

    def said(self, who: str) -> bool | None:
        said = SAID.get(self._next())
        self._used += said is not None
        return said

    def said_total(self, who: str, expression: Expression) -> SaidTotal | None:
        if self._next() != "=":
            return None
        try:
            said, count = read_said_total(self._faces[self._used + 1 : self._used + 4])
        except Refusal as refusal:
            raise Refusal(str(refusal), self._span) from None
        self._used += 1 + count
        return said

    def total(self, who: str, expression: Expression) -> int | None:
        if self._next() != "total":
            return None
        if (total := as_number(self._next(1))) is None:
            raise Refusal("A total is a whole number, as in: @ total 7.", self._span)
        self._used += 2
        return total

    def digits_next(self, count: int) -> None:
        if len(digits := self._next()) == count and digits.isdecimal():
            self._faces[self._used : self._used + 1] = digits

    def throw(self, who: str, sides: int) -> Die:
        self._used += self._next() in NATURAL  # Without a total, `nat 20` is just the face.
        if self._used == len(self._faces):
            raise Refusal(f"Too few faces: a {die_name(sides)} is still to roll.", self._span)
        typed = self._next()
        self._used += 1
        if typed == "=":
            raise Refusal(f"Each face matters here: give the {die_name(sides)}'s.", self._span)
        if typed in SAID:
            raise Refusal(f"“{typed}” stands only for a whole roll with a target.", self._span)
        try:
            return Die(sides, read_face(sides, typed), "table")
        except Refusal as refusal:
            raise Refusal(str(refusal), self._span) from None

    def is_last_face(self) -> bool:
        return self._used + 1 == len(self._faces)

    def finish(self) -> None:
        if self._used < len(self._faces):
            needs = counted(self._used, "face") if self._used else "no faces"
            raise Refusal(f"Too many faces: this needs {needs}.", self._span)


class FaceNeeded(Exception):
    """The action can't go on until someone at the table says what a die shows."""

    def __init__(
        self,
        who: str,
        sides: int,
        can_say: bool,
        so_far: tuple[Die, ...],
        total_of: Expression | None,
        place: tuple[int, int] | None,
    ) -> None:
        super().__init__(who, sides)
        self.who, self.sides, self.can_say = who, sides, can_say
        self.so_far = so_far
        """The same roller has thrown these dice since anyone else last threw."""
        self.total_of = total_of
        """If a total may be said in place of faces, it stands for this expression."""
        self.place = place
        """For the second die of three this is `(2, 3)`, where the count is known."""


class PromptedDice(Dice):
    """These dice replay the answers so far, and then roll for the app or ask the table.

    The app's faces join `answers`, so that running the action again rolls nothing twice.
    """

    def __init__(self, answers: list[Answer], at_table: Callable[[str], bool], app: Dice) -> None:
        self._answers, self._at_table, self._app = answers, at_table, app
        self._used = 0
        self._can_say = False
        self._total_of: Expression | None = None
        self._places: list[tuple[int, int]] = []
        self._roller: str | None = None
        self._theirs: list[Die] = []

    def _next(self) -> Answer | None:
        return self._answers[self._used] if self._used < len(self._answers) else None

    def said(self, who: str) -> bool | None:
        if isinstance(answer := self._next(), bool):
            self._used += 1
            return answer
        self._can_say = True
        return None

    def said_total(self, who: str, expression: Expression) -> SaidTotal | None:
        if isinstance(answer := self._next(), SaidTotal):
            self._used += 1
            self._can_say = False
            return answer
        self._total_of = expression
        return None

    def total(self, who: str, expression: Expression) -> int | None:
        if isinstance(answer := self._next(), Total):
            self._used += 1
            self._can_say, self._total_of = False, None
            return answer.value
        return None

    def digits_next(self, count: int) -> None:
        self.expect(count)

    def expect(self, count: int) -> None:
        self._places = [(place, count) for place in range(count, 0, -1)]

    def throw(self, who: str, sides: int) -> Die:
        can_say, self._can_say = self._can_say, False
        total_of, self._total_of = self._total_of, None
        place = self._places.pop() if self._places else None
        if who != self._roller:
            self._roller, self._theirs = who, []
        answer = self._next()
        if not isinstance(answer, Die) or answer.sides != sides:
            # Answers can be for other dice, if the sheet changed while the roll waited.
            del self._answers[self._used :]
            if self._at_table(who):
                raise FaceNeeded(who, sides, can_say, tuple(self._theirs), total_of, place)
            answer = self._app.throw(who, sides)
            self._answers.append(answer)
        self._used += 1
        self._theirs.append(answer)
        return answer


class ContinuedDice(Dice):
    """These dice give back those that have fallen, and then throw any more that are needed."""

    def __init__(self, fallen: Iterable[Die], more: Dice) -> None:
        self._fallen, self._more = list(fallen), more

    def throw(self, who: str, sides: int) -> Die:
        if self._fallen and self._fallen[0].sides == sides:
            return self._fallen.pop(0)
        return self._more.throw(who, sides)


class RepeatedDice(Dice):
    """These dice give the same answers each time that an action is tried, and ask only once."""

    def __init__(self, source: Dice) -> None:
        self._source, self._answers, self._used = source, list[Any](), 0
        self.is_typed_ahead = source.is_typed_ahead

    def rewind(self) -> None:
        self._used = 0

    def _once(self, ask: Callable[..., _Answer], *about: object) -> _Answer:
        if self._used == len(self._answers):
            self._answers.append(ask(*about))
        self._used += 1
        return cast(_Answer, self._answers[self._used - 1])

    def said(self, who: str) -> bool | None:
        return self._once(self._source.said, who)

    def said_total(self, who: str, expression: Expression) -> SaidTotal | None:
        return self._once(self._source.said_total, who, expression)

    def total(self, who: str, expression: Expression) -> int | None:
        return self._once(self._source.total, who, expression)

    def expect(self, count: int) -> None:
        self._once(self._source.expect, count)

    def digits_next(self, count: int) -> None:
        self._once(self._source.digits_next, count)

    def throw(self, who: str, sides: int) -> Die:
        return self._once(self._source.throw, who, sides)

    def is_last_face(self) -> bool:
        return self._once(self._source.is_last_face)

    def finish(self) -> None:
        self._source.finish()


class KeptDice(Dice):
    """These dice give back the answers that a roll already has, so that it can be judged again."""

    def __init__(self, answers: Iterable[Answer]) -> None:
        self._answers = list(answers)[::-1]

    def said(self, who: str) -> bool | None:
        if self._answers and isinstance(said := self._answers[-1], bool):
            return said
        return None

    def said_total(self, who: str, expression: Expression) -> SaidTotal | None:
        if self._answers and isinstance(said := self._answers[-1], SaidTotal):
            self._answers.pop()
            return said
        return None

    def total(self, who: str, expression: Expression) -> int | None:
        if self._answers and isinstance(total := self._answers[-1], Total):
            self._answers.pop()
            return total.value
        return None

    def throw(self, who: str, sides: int) -> Die:
        die = self._answers.pop() if self._answers else None
        if not isinstance(die, Die) or die.sides != sides:
            raise Refusal(
                "The roll now needs other dice than it had: change what the dice showed too."
            )
        return die
