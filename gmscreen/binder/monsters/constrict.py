"""This module spells out a Pathfinder Constrict, whose save the books leave to their glossary."""

import re

from gmscreen.binder.die_names import DICE

_SHORTHAND = re.compile(
    rf"^([^.]*?{DICE}\)? (?:bludgeoning|piercing|slashing))(?: damage)?, (DC [0-9]+)"
    r"(?=\.|$| \([a-z]+ [0-9]+\))"
)


def with_constrict_spelled_out(name: str, text: str) -> str:
    if name not in ("Constrict", "Greater Constrict"):
        return text
    return _SHORTHAND.sub(r"\1 damage, \2 basic Fortitude save", text.rstrip()) or text
