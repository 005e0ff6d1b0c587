"""Free rolls, written as GMs type them: `4d6kh3`, `d20+5 adv vs 15`. docs/dice.md has it all."""

from gmscreen.rules.notation.evaluation import Result, roll
from gmscreen.rules.notation.expression import Expression
from gmscreen.rules.notation.odds import chance, distribution
from gmscreen.rules.notation.parsing import parse

__all__ = ["Expression", "Result", "chance", "distribution", "parse", "roll"]
