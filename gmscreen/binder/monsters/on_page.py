"""This module shows a page's YAML as a stat block, and an encounter with a button for its fight."""

from collections.abc import Iterator

from gmscreen.binder.monsters.encounters import fight_line
from gmscreen.binder.monsters.fences import Fenced, front_matter, yaml_fences
from gmscreen.binder.monsters.page import read_monsters
from gmscreen.binder.source import SourceLine


def with_stat_blocks(title: str, text: str, lines: list[SourceLine]) -> list[SourceLine]:
    """Return the page's visible lines, with its YAML written out."""
    shown = list(_from_front_matter(title, text))
    place = 0
    for fenced in yaml_fences([line.text for line in lines]):
        block = fenced.stat_block(title, with_every_key=True)
        shown += lines[place : fenced.first if block else fenced.end]
        added = f"\n{block or _buttons(fenced)}\n".split("\n")
        shown += (SourceLine(lines[fenced.first].number, fenced.lead + line) for line in added)
        place = fenced.end
    return shown + lines[place:]


def _from_front_matter(title: str, text: str) -> Iterator[SourceLine]:
    """Show its monster, unless the page goes on to give the same one."""
    top = front_matter(text)
    if top and top.may_be_monster and any(m.line == 0 for m in read_monsters(title, text)):
        yield from (SourceLine(0, line) for line in top.stat_block(title).split("\n"))


def _buttons(fenced: Fenced) -> str:
    encounters = fenced.mappings() if fenced.language.startswith("encounter") else []
    lines = (fight_line(encounter.get("creatures")) for encounter in encounters)
    return "\n\n".join(f"`{line}`" for line in lines if line)
