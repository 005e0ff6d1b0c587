"""This module reads the line that lists the binder's monsters."""

from typing import Any

from gmscreen.binder.monsters.bestiary import FoundMonster
from gmscreen.commands.answers import Lookup, Reply
from gmscreen.commands.reader import Reader
from gmscreen.play.fights.blocks import bestiary_of
from gmscreen.wording.fights.monsters import monster_summary


def monsters(reader: Reader) -> Lookup:
    def answer() -> Reply:
        found = bestiary_of(reader.campaign).everything()
        lines = (f"{one.page.title}: {one.monster.name} · {monster_summary(one)}" for one in found)
        text = "\n".join(lines) or "The binder has no stat blocks yet."
        return Reply(text, {"monsters": [_keys(one) for one in found]})

    return Lookup(answer, "Lists the binder's stat blocks")


def _keys(found: FoundMonster) -> dict[str, Any]:
    monster = found.monster
    attacks = [
        {"name": attack.name, "bonus": attack.bonus, "damage": attack.damage or None}
        for attack in monster.attacks
    ]
    return {
        "name": monster.name,
        "page": found.page.title,
        "ac": monster.ac,
        "hp": monster.hp,
        "hit_dice": monster.hit_dice or None,
        "xp": monster.xp,
        "attacks": attacks,
        "unread": monster.unread,
    }
