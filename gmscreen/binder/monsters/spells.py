"""This module finds a caster's lists of spells, and each spell's own text where the
binder has it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmscreen.binder.monsters.lines import plain_lines
from gmscreen.binder.naming import simplified
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.source import visible_lines

_LIST_LABEL = re.compile(
    r"(?:\b[1-9](?:st|nd|rd|th)[- ]level \((?P<slots>[1-9])[^()]{1,20}slots?\):"
    r"|\b(?:[1-9]|10)(?:st|nd|rd|th) \((?P<rank_slots>[1-9]) slots?\)"
    r"|(?<=; )Cantrips \([0-9]{1,2}[a-z]{2}\)"
    r"|\b(?P<daily>[1-9]) ?/ ?day(?P<each> each)?:"
    r"|(?:Cantrips )?\(at will\):?|\bAt will:) *",
    re.IGNORECASE,
)
_SPELL = re.compile(r"(?P<name>[^\W\d][^,()]*?) ?(?P<remark>\([^()]*\))? *(?:, *|$)")
_IS_A_SPELL = re.compile(r"(?im)^\W*(?:casting time|duration|range)\b")
_LONGEST_SPELL = 80
"""A spell's text runs to at most this many lines."""


class SpellList(NamedTuple):
    label: str
    uses: int
    """The slots or daily uses that its spells share, or 0 if there is no limit."""
    uses_of_each: int
    spells: list[tuple[str, str]]
    """Each name, and what follows it in brackets."""
    level: int = 0
    """This is the level or rank of its slots, if it has any."""


def split_at_lists(text: str) -> Iterator[str | SpellList]:
    """Yield each list such as `2nd level (3 slots): blur, web`, and the words around the lists."""
    for line in text.split("\n"):
        labels = list(_LIST_LABEL.finditer(line))
        ends = [*(label.start() for label in labels), len(line)]
        if ends[0]:
            yield line[: ends[0]]
        for label, end in zip(labels, ends[1:], strict=True):
            yield _spell_list(label, line[label.end() : end].strip().removesuffix(";"))


def _spell_list(label: re.Match[str], names: str) -> str | SpellList:
    spells, place = [], 0
    while found := _SPELL.match(names, place):
        spells.append((found["name"], found["remark"] or ""))
        place = found.end()
    if place < len(names):
        return label[0] + names
    uses = int(label["slots"] or label["rank_slots"] or label["daily"] or 0)
    shared, own = (0, uses) if label["each"] else (uses, 0)
    level = re.match("[0-9]+", label[0]) if label["slots"] or label["rank_slots"] else None
    return SpellList(label[0].rstrip(": "), shared, own, spells, int(level[0]) if level else 0)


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
