"""Chances before the dice fall, and how they are written."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.campaign.entries import Ask, Help
from gmscreen.campaign.state import GM, State
from gmscreen.games import ladder
from gmscreen.rules import rolling
from gmscreen.rules.ladder import EFFORT_POOLS


def percent(chance: Fraction | str | None) -> str:
    """Rounded to a whole number, but never to 0% or 100%."""
    if chance is None:
        return ""
    chance = Fraction(chance)
    whole = int(chance * 100 + Fraction(1, 2))
    if whole == 0 < chance:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def target_and_chance(state: State, who: str, ask: Ask) -> tuple[int | None, Fraction | None]:
    roll = rolling.aim(state, who, ask)
    return roll.target, rolling.chance(roll, state.settings.house)


def chance_with_effort(state: State, who: str, ask: Ask) -> Fraction | None:
    """A task's chance if the effort is made where it helps. None if there is none to make.

    With no attribute named, the best one that can be paid for counts.
    """
    numbers = state.numbers(who)
    points = [
        ladder.ATTRIBUTES[attribute].value(numbers)
        for attribute in ([ask.attribute] if ask.attribute else EFFORT_POOLS)
        if who != GM and ladder.POOLS[EFFORT_POOLS[attribute]].value(numbers)
    ]
    if max(points, default=0) < 1:
        return None
    roll = replace(rolling.aim(state, who, ask), helps=(Help("effort", points=max(points)),))
    return rolling.chance(roll, state.settings.house)
