"""Free rolls, written as GMs type them: `4d6kh3`, `d20+5 adv vs 15`. docs/dice.md has it all."""

from typing import TYPE_CHECKING

from gmscreen.rules.on_first_use import loader

if TYPE_CHECKING:
    from gmscreen.rules.notation.evaluation import roll
    from gmscreen.rules.notation.odds import chance, distribution
    from gmscreen.rules.notation.parsing import parse
else:
    __getattr__ = loader(
        __name__, roll="evaluation", chance="odds", distribution="odds", parse="parsing"
    )

__all__ = ["chance", "distribution", "parse", "roll"]
