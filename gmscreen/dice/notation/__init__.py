"""This package reads free rolls, written as GMs type them: `4d6kh3`, `d20+5 adv vs 15`.
docs/dice.md has it all.
"""

from gmscreen.dice.notation.evaluation import roll
from gmscreen.dice.notation.expression import Expression
from gmscreen.dice.notation.framing import looks_like_dice
from gmscreen.dice.notation.odds import chance, distribution, spread
from gmscreen.dice.notation.parsing import parse

__all__ = ["Expression", "chance", "distribution", "looks_like_dice", "parse", "roll", "spread"]
