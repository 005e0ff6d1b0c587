"""This module finds what a foe's stat block has it do as it falls, such as a last Strike."""

import re
from typing import NamedTuple

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.this_turn import rows_of_this_turn
from gmscreen.rules.health import is_down
from gmscreen.text import folded

_STRIKES = re.compile(
    r"(?s)Trigger:? The [-\w' ]{1,40} is reduced to 0 (?:Hit Points|HP)\b"
    r".*\bEffect\b[^.]*\bmakes (?:an?|one) ([\w ]{0,30})Strike"
)
_AT_DEATH = re.compile(
    r"(?:\([^)]*\) )?When (?:the|an?|this) ([-\w'’ ]{1,40}?) "
    r"(?:dies|is (?:destroyed|killed|slain)|is reduced to 0 (?:Hit Points|HP)),"
)


class LastStrike(NamedTuple):
    ability: str
    attack: str
    is_random: bool
    """Its target isn't the foe's to choose."""


def last_strike(campaign: Campaign, who: str) -> LastStrike | None:
    """Return it if the foe has fallen in this turn, and hasn't made it yet."""
    foe = campaign.state.foes.get(who)
    if not (foe and foe.attacks and is_down(foe.numbers) and _has_just_fallen(campaign, who)):
        return None
    block = block_of(campaign, foe)
    for ability in block.monster.passages if block else ():
        if found := _STRIKES.search(ability.text):
            named = (one for one in foe.attacks if folded(one.name) == folded(found[1].strip()))
            attack = next(named, foe.attacks[0])
            return LastStrike(ability.bare_name, attack.name, "random" in ability.text)
    return None


def death_effects(campaign: Campaign, who: str) -> list[str]:
    """Return the names of its abilities that open with its own death, as Death Burst does."""
    foe = campaign.state.foes.get(who)
    if not (block := foe and block_of(campaign, foe)):
        return []
    own = {*re.findall(r"\w+", folded(block.monster.name))}
    return [
        one.bare_name
        for one in block.monster.passages
        if one.name
        and (found := _AT_DEATH.match(one.text))
        and own.intersection(re.findall(r"\w+", folded(found[1]))[-1:])
    ]


def _has_just_fallen(campaign: Campaign, who: str) -> bool:
    for blow in (blow for row in rows_of_this_turn(campaign) for blow in blows_of(row)):
        if blow.swing and blow.swing.attacker == who:
            return False
        if blow.target == who and blow.fell:
            return True
    return False
