"""This module tells what a stat block's dice are for, from the words on either side of them."""

import re
from typing import Literal

from gmscreen.binder.die_names import DICE, tidy_dice

Meaning = Literal["harm", "healing", "other"]

_NEAR = 90
_POINTS = re.compile(r"(?i)\)? (?:hit points|hp)\b")
_RESTORES = re.compile(r"(?i)\b(?:(?:re)?gain|heal|restor|recover)\w*\b[^.,]*$")
_HEALS_FOR = re.compile(r"(?i)\b(?:regain|restore)s? [^.]{0,20}hit points equal to $")
_HEALING = re.compile(r"\)?[ \[]healing\b")
_COUNTED = re.compile(
    r"\)?(?: ?[×x] ?[0-9]+)? (?:(?i:temporary|f(?:ee|oo)?t|round|turn|minute|hour|day|week|year"
    r"|mile|roll|trait|such)\b|(?:[A-Z]\w+ )*(?!points|plus|unless|[a-z]*less)[a-z]{3,}s\b"
    r"|of \w+ \S+ turns)"
)
_NO_AMOUNT = re.compile(
    r"(?i)\b(?:roll(?:s|ing)?(?: an?| r)?|subtracts?|deadly|fatal(?: aim)?|jousting|two.hand"
    r"|size to|gmr|bonus of r|(?:maximum|score|healing) (?:\w+ ){0,2}by)[ -](?:[0-9]+ \()?$"
)
_DAMAGE = re.compile(r"\)?(?: [\w,]+){0,3} damage")
_OR = re.compile(
    rf"(?P<usual>{DICE}|\b[0-9]+)\)? (?:\w+ )?damage\b(?:(?!damage)[^.;]){{0,30}}?"
    r"[ (]or (?:[0-9]+ \()?$"
)
_INSTEAD = re.compile(r"\)?(?: \w+){0,2} damage instead\b")


def meaning_of(dice: re.Match[str]) -> Meaning:
    """Dice with no telling words, as in `breath (2d6)`, may do harm."""
    text, end = dice.string, dice.end()
    before = text[max(0, dice.start() - _NEAR) : dice.start()]
    if _HEALING.match(text, end) or _HEALS_FOR.search(before):
        return "healing"
    if _POINTS.match(text, end):
        return "healing" if _RESTORES.search(before) else "harm"
    if _DAMAGE.match(text, end) and not _COUNTED.match(text, end):
        return "harm"
    return "other" if _COUNTED.match(text, end) or _NO_AMOUNT.search(before) else "harm"


def replaced_by(text: str, start: int) -> str:
    """Return `4d4` for the amount that starts at `2d4` in `4d4 piercing damage, or 2d4`."""
    found = _OR.search(text, max(0, start - _NEAR), start)
    return tidy_dice(found["usual"]) if found else ""


def is_alternative(dice: re.Match[str]) -> bool:
    """Say whether these dice are dealt in place of others, and so are never added to them."""
    return bool(replaced_by(dice.string, dice.start()) or _INSTEAD.match(dice.string, dice.end()))
