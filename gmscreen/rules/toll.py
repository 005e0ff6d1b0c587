"""Luck and Toll: every d100 gives the roller Luck or the GM Toll."""

HIGHEST_SCORE = 100
USUAL_LUCK, LEAST_STARTING_LUCK = 70, 5
FREE_ATTRIBUTE_TOTAL = 220
ATTRIBUTE_COUNT, ATTRIBUTE_DICE, ATTRIBUTE_SIDES = 10, 4, 10


def starting_luck(attribute_total: int) -> int:
    excess = max(0, attribute_total - FREE_ATTRIBUTE_TOTAL)
    return max(LEAST_STARTING_LUCK, USUAL_LUCK - excess)


def gives_luck(score: int, face: int) -> bool:
    """An odd difference gives the roller Luck; an even one gives the GM Toll."""
    return abs(score - face) % 2 == 1
