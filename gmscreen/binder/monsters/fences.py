"""The YAML on a page: Obsidian's `statblock` and `encounter` blocks, and front matter."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmscreen.binder.monsters.structured import monsters_as_markdown
from gmscreen.refusal import Refusal

FRONT_MATTER = "front matter"
_FENCE = re.compile(r"([\s>]*+)(`{3,}+|~{3,}+) *+([-\w]*+)[^`]*")
_ARMOUR_KEY = re.compile(r"(?im)^\W*(?:ac|armou?r\w*)\W?:")


class Fenced(NamedTuple):
    """A block of code, or the page's front matter."""

    language: str
    first: int
    end: int
    """The line after its closing mark."""
    text: str

    @property
    def may_be_monster(self) -> bool:
        is_yaml = self.language in ("statblock", FRONT_MATTER)
        return is_yaml and bool(_ARMOUR_KEY.search(self.text))

    def mappings(self) -> list[dict[object, object]]:
        """Return its YAML documents, or none if it is damaged. The page then shows it as typed."""
        from gmscreen.binder.safe_yaml import load_yaml

        try:
            return [document for document in load_yaml(self.text) if isinstance(document, dict)]
        except Refusal:
            return []

    def stat_block(self, title: str) -> str:
        """Write it out as Markdown, or return nothing if it isn't a monster's."""
        for data in self.mappings()[:1] if self.may_be_monster else ():
            return "".join(monsters_as_markdown({"name": data.get("monster") or title} | data)[:1])
        return ""


def fenced_parts(lines: Sequence[str]) -> Iterator[Fenced]:
    place = 0
    if lines[0].strip("\ufeff ") == "---":
        ends = (n for n in range(1, len(lines)) if lines[n].rstrip() in ("---", "..."))
        if (end := next(ends, 0)) and re.match(r"[\w\"' -]+:", lines[1]):
            yield Fenced(FRONT_MATTER, 0, end + 1, "\n".join(lines[1:end]))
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
