"""Dwindling Luck: d20 at or under a Luck that each success wears down."""

from collections.abc import Sequence

LOWEST_LEVEL, HIGHEST_LEVEL = 1, 20
LOWEST_MODIFIER, HIGHEST_MODIFIER = -3, 4
ATTRIBUTES = (
    "strength",
    "dexterity",
    "constitution",
    "intelligence",
    "perception",
    "willpower",
    "charisma",
)
ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"
# The highest attribute score that gives each modifier.
_SCORE_BANDS = ((4, -3), (6, -2), (8, -1), (12, 0), (14, 1), (16, 2), (18, 3), (20, 4))


def floor(level: int) -> int:
    return (level + 1) // 2


def starting_luck(level: int) -> int:
    return 10 + floor(level)


def kept_face(faces: Sequence[int], edge: str) -> int:
    """Rolling under, advantage keeps the lower die."""
    return max(faces) if edge == DISADVANTAGE else min(faces)


def after_reroll(faces: Sequence[int], edge: str, new_face: int) -> list[int]:
    """The dice on the table once the kept one has been rolled again."""
    others = list(faces)
    others.remove(kept_face(faces, edge))
    return [*others, new_face]


def party_escapes(successes: int, rollers: int) -> bool:
    return successes * 2 > rollers


def modifier_of_score(score: int) -> int | None:
    """The modifier for an attribute score, or None for a score outside 1 to 20."""
    if score < 1:
        return None
    return next((modifier for top, modifier in _SCORE_BANDS if score <= top), None)
