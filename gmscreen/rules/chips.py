"""Chips: who draws which at sunrise, and what each is worth."""

from typing import NamedTuple

from gmscreen.dice.faces import die_name
from gmscreen.refusal import Refusal


class Chip(NamedTuple):
    letter: str
    soak: tuple[int, ...]
    bonus: int
    steps: int = 0
    largest_small_die: int = 0
    d20_to: int = 20
    d24_to: int = 24
    high: bool = False
    """Green and above: no critical failure, and good for advancement."""


CHIPS = {
    "white": Chip("W", (3,), 1),
    "red": Chip("R", (6,), 3, 1, 12),
    "blue": Chip("B", (8,), 5, 2, 14, 24, 30),
    "green": Chip("G", (6, 6), 10, 3, 16, 30, 50, high=True),
    "bronze": Chip("Bz", (10, 10), 15, 4, 16, 50, 60, high=True),
    "silver": Chip("S", (12, 12), 20, 5, 16, 60, 100, high=True),
    "gold": Chip("Au", (20, 20), 30, 6, 16, 100, 120, high=True),
}
EXPIRING = ("white", "red", "blue")


class Quality(NamedTuple):
    label: str
    endeavour: int
    dice: tuple[int, ...]
    colours: tuple[str, ...]


QUALITIES = {
    "extraordinary": Quality(
        "Extraordinary Luck", 50, (3, 3, 3, 4), ("red", "red", "blue", "green")
    ),
    "very-lucky": Quality("Very Lucky", 30, (3, 3, 3), ("red", "blue", "blue")),
    "lucky": Quality("Lucky", 15, (3, 3, 3), ("red", "red", "blue")),
    "none": Quality("None", 0, (3, 3, 3), ("white", "red", "blue")),
    "bad": Quality("Bad Luck", -15, (3, 3), ("white", "red", "blue")),
    "very-bad": Quality("Very Bad Luck", -30, (3,), ("white", "red", "blue")),
    "tragic": Quality("Tragic Bad Luck", -50, (3,), ("white", "red", "red")),
}

_SMALL_DICE = (2, 3, 4, 6, 8, 10, 12, 14, 16)
_SMALL_DICE_WITH_ODD = (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16)


def drawn(quality: str, face: int, generous_extraordinary: bool = False) -> str:
    if generous_extraordinary and quality == "extraordinary" and face == 2:
        return "blue"
    return QUALITIES[quality].colours[face - 1]


def bumped(sides: int, colour: str, odd_dice: bool = False) -> int:
    """The die that this chip turns a die into. Refused unless it is larger."""
    chip = CHIPS[colour]
    steps = _SMALL_DICE_WITH_ODD if odd_dice else _SMALL_DICE
    larger = {20: chip.d20_to, 24: chip.d24_to}.get(sides, sides)
    if sides in steps:
        stepped = steps[min(steps.index(sides) + chip.steps, len(steps) - 1)]
        larger = min(stepped, chip.largest_small_die)
    if larger <= sides:
        raise Refusal(f"A {colour.title()} chip doesn't enlarge a {die_name(sides)}.")
    return larger


def less_bonus(face: int, bonus: int) -> int:
    """On a roll-under roll a bonus comes off the die, but not below 1."""
    return max(1, face - bonus)


def damage_taken(damage: int, soaked: int) -> int:
    return max(0, damage - soaked)
