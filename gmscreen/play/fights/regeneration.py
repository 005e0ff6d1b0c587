"""This module finds what a foe's stat block gives it back as its turn begins."""

import re
from typing import TYPE_CHECKING

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.fighters import is_passed_over
from gmscreen.rules.health import hit_points
from gmscreen.text import capitalised

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster

_REGAINS = re.compile(r"regains ([1-9][0-9]{0,2}) hit points at the start", re.IGNORECASE)
_BESIDE_HP = re.compile(r"(regeneration|fast healing) ([1-9][0-9]{0,2})", re.IGNORECASE)
_NEEDS_HP = re.compile(r"at least (?:1|one) hit point", re.IGNORECASE)


def regeneration(state: State, who: str, monster: "Monster") -> tuple[str, int] | None:
    """Return the name of the power that can heal this foe as it now stands, and how much."""
    left, most = hit_points(state.numbers(who)) or (0, 0)
    if left >= most or rulebook(state).fights.is_out(state.sheet(who)):
        return None
    passages = (p for p in monster.passages if left or not _NEEDS_HP.search(p.text))
    in_traits = ((p.name, _REGAINS.search(p.text)) for p in passages)
    powers = [(name, found[1]) for name, found in in_traits if name and found]
    for name, amount in (powers or _BESIDE_HP.findall(monster.value("hp")))[:1]:
        if left or name.lower() != "fast healing":
            return capitalised(name), int(amount)
    return None


def gets_turn(campaign: Campaign, state: State, who: str) -> bool:
    """Say whether the turn stops at them. It does at a foe at 0 that may regenerate."""
    if not is_passed_over(state, who):
        return True
    block = block_of(campaign, state.foes[who]) if who in state.foes else None
    return bool(block and regeneration(state, who, block.monster))
