"""This module works out a few odds for each of a game's rolls, to give its writer a feel for it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from msgspec.structs import replace

from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.state import State
from gmscreen.dice import notation
from gmscreen.games.registry import rulebook
from gmscreen.rules import odds, rolling
from gmscreen.rules.judging import summed
from gmscreen.rules.rule_set import RollKind
from gmscreen.text import dotted, written

_MOST_ROLLS = 4
_SHARES = (0.27, 0.52, 0.77)


def sample_odds(state: State, name: str) -> list[str]:
    """Return the first character's odds against a range of targets, or the roll's own."""
    book, lines = rulebook(state), []
    for kind in book.rule(name).rolls[:_MOST_ROLLS] if state.order else ():
        required = {choice.name: choice.values()[0] for choice in kind.choices if choice.required}
        is_named = "target" in kind.takes
        request = RollRequest(name, kind.name, target=1 if is_named else None).having(**required)
        first = rolling.aim(book, state, state.order[0], request)
        parts = []
        for target in dict.fromkeys(_targets(kind, first)) if is_named else [None]:
            roll = rolling.retarget(book, replace(first, request=replace(request, target=target)))
            if chance := odds.percent(odds.chance(book, roll)):
                parts.append(
                    chance
                    if target is None
                    else f"vs {written(target)}: {chance}".replace(" ", "\u00a0")
                )
        lines.append(f"{first.title}: {dotted(*parts) or 'no quick exact odds'}")
    return lines


def _targets(kind: RollKind, roll: Roll) -> Iterator[int]:
    aim = kind.aim(roll)
    spreads = {
        pool.name: notation.spread(notation.parse(pool.dice), quick=True) for pool in aim.pools
    }
    for share in _SHARES if all(spreads.values()) else ():
        values = {
            name: _reached_by(share, spread.chances) for name, spread in spreads.items() if spread
        }
        yield summed(kind, roll, aim, values).total or 0


def _reached_by(share: float, chances: dict[int, Fraction]) -> int:
    so_far = zip(chances, accumulate(chances.values()), strict=True)
    return next(total for total, chance in so_far if chance >= share)
