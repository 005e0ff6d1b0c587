"""Free rolls, written as GMs type them: `4d6kh3`, `d20+5 adv vs 15`. docs/dice.md has it all."""

from gmscreen.dice.notation.evaluation import roll
from gmscreen.dice.notation.odds import chance, distribution
from gmscreen.dice.notation.parsing import parse

__all__ = ["chance", "distribution", "parse", "roll"]
