"""This module lets a part of a hazard join the fight, so that it has hit points of its own."""

import re

from gmscreen.campaign.state import State
from gmscreen.play.fights.actions import JoinFight, Newcomers, Traits
from gmscreen.play.fights.defence_words import read_defences
from gmscreen.rules.health import AC


def part_joining(state: State, hazard: str, part: str, hit_points: int) -> JoinFight:
    """It has the hazard's AC, saves, immunities and secrecy, its own Hardness, and no XP."""
    foe, place = state.foes[hazard], state.turns.places.get(hazard)
    read = read_defences(foe.defences)
    hardness = dict(read.parts).get(part, read.hardness)
    shared = re.sub(r"(?:[A-Z][\w-]* )*Hardness [0-9]+\. ?", "", foe.defences)
    defences = (f"Hardness {hardness}. " * bool(hardness) + shared).strip()
    traits = Traits(
        hit_points,
        ((AC.key, foe.numbers[AC.key]),) if AC.key in foe.numbers else (),
        initiative=place.initiative if place else None,
        bonuses=foe.bonuses,
        details=(("xp", 0), ("defences", defences or None), ("block", None)),
        hidden=foe.hidden or None,
    )
    return JoinFight(newcomers=(Newcomers(part, 1, traits, part_of=hazard),))
