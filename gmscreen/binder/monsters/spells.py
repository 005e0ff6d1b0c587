"""This module finds a caster's lists of spells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LIST_LABEL = re.compile(
    r"(?:\b[1-9](?:st|nd|rd|th)[- ]level \((?P<slots>[1-9])[^()]{1,20}slots?\):"
    r"|\b(?P<daily>[1-9]) ?/ ?day(?P<each> each)?:"
    r"|(?:Cantrips )?\(at will\):?|\bAt will:) *",
    re.IGNORECASE,
)
_SPELL = re.compile(r"(?P<name>[^\W\d][^,()]*?) ?(?P<remark>(?:\([^()]*\) ?)*) *(?:, *|$)")


class ListedSpell(NamedTuple):
    name: str
    remark: str
    """This follows its name in brackets."""
    uses: int = 0
    """It has so many of its own, besides those that its list shares."""
    is_free: bool = False
    """It spends none of those that its list shares."""


class SpellList(NamedTuple):
    label: str
    uses: int
    """The slots or daily uses that its spells share, or 0 if there is no limit."""
    spells: list[ListedSpell]
    level: int = 0
    """This is the level or rank at which a use casts its spell, if that is given."""
    cost: str = "daily use"
    pool: str = ""
    """Its uses are counted under this name, where its label wouldn't tell them from others."""


def split_at_lists(text: str) -> Iterator[str | SpellList]:
    """Yield each list such as `2nd level (3 slots): blur, web`, and the words around the lists."""
    for line in text.split("\n"):
        labels = list(_LIST_LABEL.finditer(line))
        ends = [*(label.start() for label in labels), len(line)]
        if ends[0]:
            yield line[: ends[0]]
        for label, end in zip(labels, ends[1:], strict=True):
            yield _spell_list(label, line[label.end() : end].strip().removesuffix(";"))


def spells_in(names: str) -> list[ListedSpell] | None:
    """Read `blur, web (self only)`, unless there is more to these words than a list."""
    spells, place = [], 0
    while found := _SPELL.match(names, place):
        spells.append(ListedSpell(found["name"], found["remark"].strip()))
        place = found.end()
    return None if place < len(names) else spells


def _spell_list(label: re.Match[str], names: str) -> str | SpellList:
    if (spells := spells_in(names)) is None:
        return label[0] + names
    words, uses = label[0].rstrip(": "), int(label["slots"] or label["daily"] or 0)
    if label["slots"]:
        return SpellList(words, uses, spells, int(words[0]), f"level {words[0]} slot")
    if label["each"]:
        return SpellList(words, 0, [one._replace(uses=uses) for one in spells])
    return SpellList(words, uses, spells)
