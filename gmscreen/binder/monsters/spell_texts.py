"""This module finds a spell's own text, where the binder has it."""

import re
from collections.abc import Iterable

from gmscreen.binder.monsters.lines import plain_lines
from gmscreen.binder.naming import simplified
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.source import visible_lines

_IS_A_SPELL = re.compile(
    r"(?im)^\W*(?:casting time|duration|range)\b|\*\*Spell\*\*|\*\*Heightened \("
)
_OWN_TITLE = re.compile(r"#+ `= ?this\.file\.name`")
_QUERY = re.compile(r"`\$?= ")
"""Obsidian's Dataview fills these in from a note's properties."""
_LONGEST_SPELL = 80
"""A spell's text runs to at most this many lines."""


def spell_text(pages: Iterable[BinderPage], name: str) -> list[str]:
    """Return the paragraphs under the spell's heading or title. A shield of wood has none."""
    wanted = simplified(name)
    for page in pages:
        starts = [found.line + 1 for found in page.headings if found.name == wanted]
        if not starts and page.simple_title == wanted:
            starts = [_under_own_title(page)]
        for start in starts:
            end = next((found.line for found in page.headings if found.line >= start), None)
            text = "\n".join(page.text.split("\n")[start:end][:_LONGEST_SPELL])
            if _IS_A_SPELL.search(text):
                lines = (line.text for line in visible_lines(text))
                shown = "\n".join(line for line in lines if not _QUERY.search(line))
                return [line.text for line in plain_lines(shown) if line.text]
    return []


def _under_own_title(page: BinderPage) -> int:
    """Return the line after the heading that stands for the page's title, or 0 if there is none."""
    lines = enumerate(page.text.split("\n"), 1)
    return next((after for after, line in lines if _OWN_TITLE.match(line)), 0)
