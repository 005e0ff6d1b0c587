"""This module finds a spell's own text, where the binder has it."""

import re
from collections.abc import Iterable

from gmscreen.binder.monsters.lines import plain_lines
from gmscreen.binder.naming import simplified
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.source import visible_lines

_IS_A_SPELL = re.compile(r"(?im)^\W*(?:casting time|duration|range)\b")
_LONGEST_SPELL = 80
"""A spell's text runs to at most this many lines."""


def spell_text(pages: Iterable[BinderPage], name: str) -> list[str]:
    """Return the paragraphs under the spell's heading or title. A shield of wood has none."""
    wanted = simplified(name)
    for page in pages:
        starts = [found.line + 1 for found in page.headings if found.name == wanted]
        for start in starts or [0] * (page.simple_title == wanted):
            end = next((found.line for found in page.headings if found.line >= start), None)
            text = "\n".join(page.text.split("\n")[start:end][:_LONGEST_SPELL])
            if _IS_A_SPELL.search(text):
                shown = "\n".join(line.text for line in visible_lines(text))
                return [line.text for line in plain_lines(shown) if line.text]
    return []
