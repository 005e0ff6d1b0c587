"""This module finds the name of a Pathfinder ability where no bold sets it off."""

import re

_OPENER = r"(?:The|An?|When|Whenever|While|If|Any|Each|As|This|It|Its|They|On|Once|After|At)\b"
_CLAUSE = (
    r"(?:Trigger|Effect|Requirements?|Frequency|Saving Throw|Critical|Success|Failure|Stage)\b"
)
_WORD = rf"(?!{_OPENER})[A-Z][a-z][-\w'’]*"
_NAME = re.compile(
    r"(?:Stealth|Description|Disable|Routine|Reset)(?= [A-Z(])"
    rf"|(?!{_CLAUSE}){_WORD}(?: (?:(?:of|the|and|in|to|by) ){{0,2}}{_WORD}){{0,4}}?"
    rf"(?= \[[-a-z ]*actions?\]| \([a-z][a-z, ]*\) [A-Z0-9]| {_OPENER}| {_CLAUSE})"
)
_MAYBE_A_NAME = re.compile(rf"(?!{_CLAUSE}){_WORD} [A-Z0-9]")


def ability_name(text: str) -> str:
    """Return the title before an action's cost, a list of traits or the start of a sentence."""
    found = _NAME.match(text)
    return found[0] if found else ""


def may_begin_ability(text: str) -> bool:
    """Recognise `Keen Nose Smoke doesn't…`, in which nothing shows where the name ends."""
    return bool(_MAYBE_A_NAME.match(text))
