"""What faces a die has, and how a GM types them. A die is known by its number of sides."""

import re

from gmscreen.refusal import Refusal

FUDGE = 0
"""Stands for the sides of a Fate die, whose faces are −1, 0 and +1."""
SIGNS = re.compile(r"[-+−0]{3,}")
"""Several of their faces, run together."""


def die_name(sides: int) -> str:
    return "dF" if sides == FUDGE else f"d{sides}"


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FUDGE else range(1, sides + 1)


def read_face(sides: int, typed: str) -> int:
    """The face that `typed` means on this die, as printed on real dice: 00 is 100, 0 is 10."""
    text = typed.strip().replace("−", "-")
    if sides == FUDGE and text in ("+", "-"):
        text += "1"
    if re.fullmatch(r"[+-]?[0-9]{1,6}", text):
        face = int(text)
        if face == 0 and sides in (10, 100):
            return sides
        if face in faces_of(sides):
            return face
    shows = "−, 0 or +" if sides == FUDGE else f"1 to {sides}"
    raise Refusal(f"A {die_name(sides)} shows {shows}, not {typed.strip()[:20] or 'nothing'}.")
