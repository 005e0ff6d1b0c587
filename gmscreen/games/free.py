"""Free rolls: any dice expression, under every rule."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.campaign.entries import Ask, Die, Roll
from gmscreen.campaign.state import House
from gmscreen.dice import notation
from gmscreen.dice.sources import Dice
from gmscreen.games.base import Outcome, RollKind, RuleSet, spent_high_chip
from gmscreen.text import plus, written

_FACES_SHOWN = 24
_ONE_DIE_AND_A_NUMBER = re.compile(r"1?d\d+ ?[-+−] ?\d+( vs .*)?")


def free_ask(text: str, bump: str = "") -> Ask:
    expression = notation.parse(text)
    return Ask(Free.name, "roll", expression=expression.text, score=expression.target, bump=bump)


class Free(RuleSet):
    name = "free"
    title = "Free rolls"
    examples = ("2d6+3", "4d6kh3", "NAME roll d20+5 adv vs 15")
    rolls = (RollKind(("roll",), options=("modifier", "score", "bump"), alone="anyone"),)
    rolls_under = False

    def target(self, roll: Roll) -> int | None:
        return roll.ask.score

    def dice(self, roll: Roll) -> tuple[int, ...]:
        """Only the first: the rest are known as they fall."""
        return (notation.parse(roll.ask.expression).first_sides,)

    def throw(self, roll: Roll, dice: Dice, bump_to: int | None) -> Roll:
        thrown: list[Die] = []

        def throw_one(sides: int) -> int:
            thrown.append(dice.throw(roll.who, sides))
            return thrown[-1].face

        result = notation.roll(notation.parse(roll.ask.expression), throw_one, bump_to)
        return replace(
            roll,
            dice=tuple(thrown),
            dropped=tuple(sorted(result.dropped)),
            score=result.total,
            natural_one=result.natural_one,
        )

    def face(self, roll: Roll) -> int:
        return roll.score

    def judge(self, roll: Roll, house: House) -> Outcome:
        total = roll.score + roll.ask.modifier + roll.helped_by()
        if roll.target is None:
            return Outcome(total, None)
        fumble = roll.natural_one and not spent_high_chip(roll)
        return Outcome(total, total >= roll.target and not fumble, fumble=fumble)

    def describe(self, roll: Roll) -> str:
        return roll.ask.expression

    def working(self, roll: Roll, helps: Sequence[str]) -> str:
        faces = [
            f"({written(die.face)})" if index in roll.dropped else written(die.face)
            for index, die in enumerate(roll.dice[:_FACES_SHOWN])
        ]
        shown = ", ".join(faces) + (" …" if len(roll.dice) > _FACES_SHOWN else "")
        terms = (plus(roll.ask.modifier) if roll.ask.modifier else "") + "".join(helps)
        if len(roll.dice) == 1 and _ONE_DIE_AND_A_NUMBER.fullmatch(roll.ask.expression):
            terms = plus(roll.score - roll.dice[0].face) + terms
        elif shown != written(roll.score):
            shown += f" → {written(roll.score)}"
        shown += f"{terms} = {written(roll.total or 0)}" if terms else ""
        return shown if roll.target is None else f"{shown}, needs {roll.target}"

    def outcome(self, roll: Roll) -> str:
        if roll.success is None:
            return written(roll.total or 0)
        return "Critical failure" if roll.fumble else super().outcome(roll)
