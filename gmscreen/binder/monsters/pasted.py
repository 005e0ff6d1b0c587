"""This module turns a pasted stat block into the Markdown of the page that will keep it."""

import re
from collections.abc import Iterator

from gmscreen.binder.monsters.labels import is_label
from gmscreen.binder.monsters.monster import Monster
from gmscreen.binder.monsters.page import read_monsters
from gmscreen.binder.writing import literal, pipe_table


def as_page(title: str, text: str) -> str:
    """Fence bare YAML, and give plain text its headings, if it then reads just the same."""
    if re.search(r"(?m)^name:", text) and not re.search(r"(?m)^(?:```|---)", text):
        return f"```statblock\n{text}\n```\n"
    monsters = read_monsters(title, text)
    if len(monsters) != 1 or re.search(r"(?m)\*\*|__|^[#|>]|```|</|^---", text):
        return text
    above = "\n".join(text.split("\n")[: monsters[0].line])
    page = "\n\n".join(filter(None, (above, *_paragraphs(monsters[0])))) + "\n"
    is_same = [_numbers(one) for one in read_monsters(title, page)] == [_numbers(monsters[0])]
    return page if is_same else text


def _paragraphs(monster: Monster) -> Iterator[str]:
    yield f"## {literal(monster.name)}" + (monster.rank and f" ({monster.rank})")
    yield monster.kind and f"*{literal(monster.kind)}*"
    fields = (
        f"**{label}** {literal(value)}" if label else value for _, label, value in monster.fields
    )
    yield "  \n".join(fields)
    names, scores = monster.grid.split()[:6], re.findall(r"[0-9]+ ?\([-+][0-9]+\)", monster.grid)
    is_row = len(scores) == 6 and all(map(str.isalpha, names))
    yield pipe_table([names, scores]) if is_row else monster.grid
    for passage in monster.passages:
        name, text = literal(passage.name), literal(passage.text).replace("\n", "\n\n")
        if not text:
            yield f"### {name}"
        else:
            yield (f"**{name}** " if is_label(name) else name and f"***{name}.*** ") + text


def _numbers(monster: Monster) -> object:
    bonuses = monster.attributes, monster.saves, monster.skills, monster.initiative
    return (
        monster.name,
        monster.ac,
        monster.hp,
        monster.hit_dice,
        monster.xp,
        monster.attacks,
        bonuses,
    )
