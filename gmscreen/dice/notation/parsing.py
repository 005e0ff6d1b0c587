"""This module turns what the GM typed into an expression that is sure to be within the limits."""

import re
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.dice.notation.expression import (
    MOST_CHARACTERS,
    MOST_DICE,
    TOO_MANY_DICE,
    Chain,
    DiceTerm,
    Expression,
    Keep,
    terms_of,
)
from gmscreen.dice.notation.framing import unframe
from gmscreen.refusal import Refusal

_TOO_LONG = f"A roll can be at most {MOST_CHARACTERS} characters long"
_PLAIN = re.compile(r"([2-9]|[1-9][0-9])?d(?!66)([1-9][0-9]{0,2})(k[hl]1)?(?:([-+])([1-9][0-9]?))?")
"""The commonest rolls are read without the grammar, so that the app starts without it."""


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """Read a free roll. A refusal's span holds offsets in `text`."""
    if plain := _PLAIN.fullmatch(text):
        count, sides, keep, sign, number = plain.groups()
        dice = DiceTerm(
            int(count or 1), int(sides), True, keeps=(Keep(keep[:2], 1),) if keep else ()
        )
        return Expression(text, None, Chain(dice, ((sign, int(number)),)) if sign else dice)
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"{_TOO_LONG}.", (MOST_CHARACTERS, len(text)))

    from gmscreen.dice.notation.reader import read_roll  # lark takes a tenth of a second to load

    frame = unframe(text)
    expression = read_roll(frame.roll)
    # The log keeps the tidy spelling, which must be fit to roll again.
    if len(expression.text) > MOST_CHARACTERS:
        raise Refusal(f"{_TOO_LONG}, written in full.", (0, len(text)))
    if frame.times * sum(dice.count for dice in terms_of(expression.root)) > MOST_DICE:
        raise Refusal(TOO_MANY_DICE, (0, len(text)))
    cautions = (*frame.cautions, *expression.cautions)
    return replace(expression, label=frame.label, times=frame.times, cautions=cautions)
