"""This module offers to leave a foe 1 hit point, where a trait such as Undead Fortitude may."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.play.fights.actions import Damage
from gmscreen.play.fights.harm import BlowEffect, effects_of
from gmscreen.play.fights.offers import Reminder
from gmscreen.play.fights.this_turn import rows_of_the_fight
from gmscreen.rules.fights import FightOffer
from gmscreen.rules.health import is_down

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster

_SURVIVES = re.compile(r"(?is)to 0 (?:hit points|hp)\b.*\b(?:to|at) 1 (?:hit point|hp)\b")
_ONCE = re.compile(r"(?i)\((?:1/day|recharges after)")
_SAVE = re.compile(r"\b([A-Z][a-z]{2})[a-z]+ saving throw with a DC of ([0-9]+) \+ the damage")
_BARRED = re.compile(r"(?i)\bthe damage is (\w+) or from a critical hit")
_AT_MOST = re.compile(r"\btakes ([0-9]+) damage or less")
_TOO_MUCH = re.compile(r"\bif the damage taken is ([0-9]+) or more")
_NOT_FROM_1 = "if it had only 1 hit point"


def last_stands(
    campaign: Campaign, rows: Sequence[Row], monster_of: Callable[[str], "Monster | None"]
) -> Iterator[Reminder]:
    effects = (effect for row in rows for effect in effects_of(blows_of(row)))
    falls = {effect.blow.target: effect for effect in effects if effect.blow.fell}
    for who, fall in falls.items():
        monster = monster_of(who)
        if not monster or not is_down(campaign.state.numbers(who)) or campaign.state.is_dead(who):
            continue
        for trait in monster.passages:
            name = trait.bare_name
            if not trait.name or trait.attacks or not _SURVIVES.search(trait.text):
                continue
            is_spent = _ONCE.search(trait.name) and _has_used(campaign, who, name)
            if not (is_spent or _is_ruled_out(trait.text, fall)):
                proviso = _proviso(trait.text, fall)
                offer = FightOffer(name, "If it works, leave 1 HP", f"has {name}", proviso=proviso)
                yield Reminder(who, offer, Damage((who,), 1, heals=True, cause=Cause(name)))


def _has_used(campaign: Campaign, who: str, name: str) -> bool:
    uses = (row for row in rows_of_the_fight(campaign) if row.entry.cause == Cause(name))
    return any(blow.target == who for row in uses for blow in blows_of(row))


def _is_ruled_out(text: str, fall: BlowEffect) -> bool:
    blow = fall.blow
    barred, most, too_much = (words.search(text) for words in (_BARRED, _AT_MOST, _TOO_MUCH))
    return bool(
        (barred and (blow.critical or blow.shares.get(barred[1].lower())))
        or (most and blow.taken > int(most[1]))
        or (too_much and blow.taken >= int(too_much[1]))
        or (_NOT_FROM_1 in text and fall.hit_points == -1)
    )


def _proviso(text: str, fall: BlowEffect) -> str:
    """Return what is left to the GM: the save, and the type of damage that was given none."""
    save, barred = _SAVE.search(text), _BARRED.search(text)
    parts = [f"{save[1]} save, DC {int(save[2]) + fall.blow.taken}"] if save else []
    if barred and fall.blow.shares.get(""):
        parts.append(f"barring {barred[1].lower()}")
    return ", ".join(parts)
