"""This module works out whom a quote or a callout such as `> [!warning]` is for."""

import re
from enum import Enum

CALLOUT = re.compile(r"\[!([\w-]{1,40})[^\[\]]{0,80}\][-+]? *")
_READ_ALOUD = ("quote", "cite", "read", "read-aloud", "readaloud", "boxed", "descriptive")
_SECRET = re.compile(r"secret|spoiler|hidden|private|^[gd]m(?:$|[-_]|only|note)")


class Audience(Enum):
    UNMARKED = "a plain quote, which is read aloud unless it stands within another"
    PLAYERS = "marked as words to read aloud"
    GM = "a remark for the GM, who may still select its words and show them"
    SECRET = "nothing in it can reach the players"


def audience_of(kind: str) -> Audience:
    """Return whom a callout is for, by the word in its brackets."""
    kind = kind.casefold()
    if kind in _READ_ALOUD:
        return Audience.PLAYERS
    return Audience.SECRET if _SECRET.search(kind) else Audience.GM
