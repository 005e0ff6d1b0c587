"""A monster in a few words."""

from gmscreen.binder.monsters.bestiary import FoundMonster
from gmscreen.text import dotted, listed


def monster_summary(found: FoundMonster) -> str:
    """Return `AC 15 · HP 7 · CR 1/4`, and whatever of the block couldn't be read."""
    monster = found.monster
    points, challenge = monster.hp or monster.hit_dice, monster.value("challenge").split(" ")[0]
    return dotted(
        "" if monster.ac is None else f"AC {monster.ac}",
        f"HP {points}" if points else "",
        challenge and f"CR {challenge}",
        unread_words(monster.unread),
    )


def unread_words(unread: list[str]) -> str:
    return f"Not read: {listed(unread)}" if unread else ""
