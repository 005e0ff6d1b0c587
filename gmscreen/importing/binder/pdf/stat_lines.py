"""This module tells where a field of a Pathfinder stat block ends, as it has no full stop."""

import re

from gmscreen.binder.monsters.ability_names import ability_name, may_begin_ability
from gmscreen.importing.binder.pdf.lines import PrintedLine, text_of

_DEFENCES = re.compile(
    r"HP [0-9]+\b.*\b(?:Immunities|Weaknesses|Resistances) |AC [0-9]+\b.*; Fort "
)
_FIELD = re.compile(
    r"Perception [-+–][0-9]+(?:;|$)|(?:Languages|Skills) [A-Z]|Items \S|Str [-+–][0-9]+, Dex"
    r"|Speed [0-9]+ feet|(?:Melee|Ranged) [^.:]*\+[0-9]+[ ,]|HP [0-9]+(?:[,;]|$)"
    rf"|Stealth (?:DC |\+)[0-9]|Disable DC [0-9]|{_DEFENCES.pattern}"
)
_UNFINISHED = re.compile(r"(?:[,;]|\b(?:plus|and|or|Improved))$|\([^)]*$")


def ends_entry(lines: list[PrintedLine], below: PrintedLine) -> bool:
    """Tell whether the lines are a whole field or ability, and the one below begins another."""
    if not _FIELD.match(lines[0].text):
        return _ends_plain_ability(lines, below)
    text = text_of(word for line in lines for word in line.words)
    if _UNFINISHED.search(text):
        return False
    if lines[0].words[0].style.bold:
        return below.words[0].style.bold and not lines[-1].words[-1].style.bold
    if _DEFENCES.match(text):
        return below.text[0].isupper()  # Kinds of damage are in lower case.
    return bool(_FIELD.match(below.text) or ability_name(below.text))


def _ends_plain_ability(lines: list[PrintedLine], below: PrintedLine) -> bool:
    """With no bold, only the words show that the next line is no further sentence."""
    if lines[0].words[0].style.bold or not ability_name(lines[0].text):
        return False
    is_another = ability_name(below.text) or may_begin_ability(below.text)
    return bool(_FIELD.match(below.text) or is_another) and lines[-1].text.endswith((".", ")"))
