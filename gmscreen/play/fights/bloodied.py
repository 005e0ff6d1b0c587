"""This module finds the other damage that a swarm deals at half of its hit points or fewer."""

import re

from msgspec.structs import replace

from gmscreen.binder.die_names import DICE, tidy_dice, without_ones
from gmscreen.campaign.fights.state import Attack
from gmscreen.campaign.history import Campaign
from gmscreen.play.fights.blocks import block_of
from gmscreen.rules.health import hit_points

WHEN_BLOODIED = re.compile(
    rf"(?i)\((?P<usual>{DICE})\) \w+ damage(?P<other>(?:,? |—)or [0-9]+ \((?P<dice>{DICE})\) \w+"
    r" damage if the swarm (?:is bloodied|has half (?:of )?its hit points or fewer))"
)


def as_it_stands(campaign: Campaign, who: str, attack: Attack) -> Attack:
    """Return the attack with the damage that its block gives for this foe's hit points."""
    foe = campaign.state.foes.get(who)
    points = hit_points(foe)
    if not (foe and points and 2 * points[0] <= points[1] and (found := block_of(campaign, foe))):
        return attack
    own = (p.text for p in found.monster.passages if any(a.name == attack.name for a in p.attacks))
    if not (words := WHEN_BLOODIED.search(next(own, ""))):
        return attack
    usual, dice = (without_ones(tidy_dice(words[part])) for part in ("usual", "dice"))
    if not f"{attack.damage}+".startswith(f"{usual}+"):
        return attack  # The GM has given it other damage.
    return replace(attack, damage=dice + attack.damage.removeprefix(usual))
