"""All the monsters of one page, whether they are written out or given as YAML."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gmscreen.binder.monsters.finding import find_blocks
from gmscreen.binder.monsters.monster import Monster
from gmscreen.binder.monsters.structured import monsters_as_markdown
from gmscreen.text import folded

_HIT_POINTS = re.compile(r"hp|hd|hit.?(?:p|di)")
_ARMOUR = re.compile(r"\ba?ac(?![a-z])|_ac_|armou?r|[0-9] ?hp[,;]")
_FENCE = re.compile(r"([\s>]*+)(`{3,}+|~{3,}+) *([-\w]*)[^`]*")
_DEEPEST = 20


class Fenced(NamedTuple):
    """A block of code, or the page's front matter."""

    language: str
    first: int
    end: int
    """The line after its closing mark."""
    text: str


def read_monsters(title: str, text: str) -> list[Monster]:
    """Return them in the page's order. One that is given both ways counts once."""
    lower = text.casefold()
    if not (_HIT_POINTS.search(lower) and _ARMOUR.search(lower)):
        return []
    lines = re.split(r"\r\n?|\n", text)
    structured = []
    for fenced in list(fenced_parts(lines)):
        if fenced.language in ("statblock", "front matter"):
            lines[fenced.first : fenced.end] = [""] * (fenced.end - fenced.first)
            blocks = find_blocks(title, as_markdown(fenced, title))
            structured += [Monster(block._replace(line=fenced.first)) for block in blocks]
    written = [Monster(block) for block in find_blocks(title, "\n".join(lines))]
    names = {folded(monster.name) for monster in written}
    fullest = {folded(monster.name): monster for monster in structured}
    others = (monster for name, monster in fullest.items() if name not in names)
    return sorted([*written, *others], key=lambda monster: monster.line)


def fenced_parts(lines: list[str]) -> Iterator[Fenced]:
    place = 0
    if lines[0].strip("\ufeff ") == "---":
        ends = (n for n in range(1, len(lines)) if lines[n].rstrip() in ("---", "..."))
        if (end := next(ends, 0)) and re.match(r"[\w\"' -]+:", lines[1]):
            yield Fenced("front matter", 0, end + 1, "\n".join(lines[1:end]))
            place = end + 1
    while place < len(lines):
        if opening := _FENCE.fullmatch(lines[place]):
            lead, mark, language = opening.groups()
            below = range(place + 1, len(lines))
            end = next((n for n in below if lines[n].lstrip(" \t>").startswith(mark)), len(lines))
            inside = (line.removeprefix(lead) for line in lines[place + 1 : end])
            yield Fenced(language.lower(), place, min(end + 1, len(lines)), "\n".join(inside))
            place = end
        place += 1


def as_markdown(fenced: Fenced, title: str) -> str:
    """Write out a block of YAML, or return nothing if it isn't a monster's."""
    if not _ARMOUR.search(fenced.text.casefold()):
        return ""
    data = parsed_yaml(fenced.text)
    if not isinstance(data, dict):
        return ""
    return "".join(monsters_as_markdown({"name": data.get("monster") or title} | data)[:1])


def parsed_yaml(text: str) -> Any:
    """Return None for YAML that is broken, or that aliases or nesting could make enormous."""
    import yaml

    depth = 0
    try:
        for event in yaml.parse(text, yaml.CBaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST or isinstance(event, yaml.AliasEvent):
                return None
        # This loader leaves every value as the text that was typed, so `010` and `no` survive.
        return yaml.load(text, yaml.CBaseLoader)
    except (yaml.YAMLError, ValueError):
        return None
