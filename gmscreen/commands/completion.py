"""This module finds what could finish the word being typed: whatever the parser would
look for there.
"""

from contextlib import suppress

from gmscreen.campaign.history import Campaign
from gmscreen.commands.parser import read_command
from gmscreen.commands.reader import Reader, tokenize
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_LINE, folded

_LONGEST_NAME_IN_WORDS = 4


def completions(campaign: Campaign, text: str) -> tuple[int, list[str]]:
    """Return where the unfinished word starts, and what could replace it."""
    if len(text) > MAX_LINE or "#" in text:
        return len(text), []
    starts = [token.start for token in tokenize(text)[-_LONGEST_NAME_IN_WORDS:]]
    if not text or text[-1] in " =":
        starts.append(len(text))
    for start in starts:
        reader, typed = Reader(campaign, text[:start]), folded(text[start:]).lstrip('"')
        with suppress(Refusal):
            read_command(reader)
        options = dict.fromkeys(reader.expected.get(len(reader.tokens), ()))
        if found := [option for option in options if folded(option).startswith(typed)]:
            found.sort(key=lambda option: (option[0].islower(), len(option) < 5))
            return start, [_as_typed(reader, option) for option in found]
    return len(text), []


def _as_typed(reader: Reader, option: str) -> str:
    """Return a completion, in quotes if it is a name with a mark that would end it."""
    is_name = option in reader.names().values()
    if is_name and any(mark in option for mark in "@#="):
        return f'"{option}"'
    return option
