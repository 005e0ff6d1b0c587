"""This module tells what is known to come of a foe's spell, and which foes resist spells."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import Wounded
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.attacks import is_spell
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.saves import saves_take_edge
from gmscreen.rules.attributes import ADVANTAGE, EDGE
from gmscreen.text import folded

A_SPELL = "a spell"
"""This stands for the name of a spell of which only the caster's DC is known."""
_RESISTS = re.compile(r"(?i)\badvantage on ([\w, ]{0,50})saving throws against (?:spells|magic)")


def names_a_spell(campaign: Campaign, cause: Cause | None) -> bool:
    """Say whether a foe's ability is known to be a spell, and no action of the same name."""
    if not (cause and (foe := campaign.state.foes.get(cause.foe))):
        return False
    from gmscreen.binder.monsters.spell_texts import spell_text
    from gmscreen.binder.monsters.spells import SpellList

    found = block_of(campaign, foe)
    if not found or any(p.bare_name == cause.name for p in found.monster.passages):
        return False
    parts = (part for p in found.monster.passages for part in p.with_spell_lists())
    lists = (part for part in parts if isinstance(part, SpellList))
    is_listed = any(folded(s.name) == folded(cause.name) for one in lists for s in one.spells)
    return is_listed or cause.name == A_SPELL or bool(spell_text(campaign.binder.pages, cause.name))


def weapon_under_spell(campaign: Campaign, who: str, attack: str) -> str:
    """Return the weapon, if this is the second attack in `+2 to hit (+4 to hit with a spell)`."""
    from gmscreen.binder.monsters.attacks import attack_with_spell

    found = block_of(campaign, campaign.state.foes[who])
    both = (one for one in found.monster.passages if one.attacks[1:]) if found else ()
    named = (one for one in both if (own := attack_with_spell(one.text)) and own.name == attack)
    return next((one.attacks[0].name.partition(" (")[0] for one in named), "")


def is_from_spell(campaign: Campaign, row: Row) -> bool:
    """Say whether this row's damage is known to come of a foe's spell."""
    if any(is_spell(campaign.state, blow.swing) for blow in blows_of(row)):
        return True
    entry = row.entry
    save = campaign.log.row(entry.save) if isinstance(entry, Wounded) and entry.save else None
    return names_a_spell(campaign, (save or row).entry.cause)


def against_a_spell(campaign: Campaign, roll: Roll) -> Roll:
    """Count a trait such as Magic Resistance in a foe's save, as a condition is counted."""
    if not saves_take_edge(rulebook(campaign.state)):
        return roll
    sure = (name for name, is_for_all in _traits(campaign, roll) if is_for_all)
    return replace(roll, had=(*roll.had, *((f"{ADVANTAGE}:{name}", 1) for name in sure)))


def uncounted_in_saves(campaign: Campaign, row: Row) -> list[str]:
    """Return words such as `Hag's Magic Resistance` for each that may bear on these saves."""
    foes = campaign.state.foes
    words = (
        f"{foes[roll.who].kind or foes[roll.who].name}'s {name}"
        for roll in row.rolls
        for name, _ in _traits(campaign, roll)
        if f"{ADVANTAGE}:{name}" not in dict(roll.had)
        and roll.request.choice(EDGE.name) != ADVANTAGE
    )
    return list(dict.fromkeys(words))


def _traits(campaign: Campaign, roll: Roll) -> Iterator[tuple[str, bool]]:
    """Yield each trait that helps this foe's save against magic, and whether it helps any save."""
    foe = campaign.state.foes.get(roll.who)
    if foe and roll.request.kind == rulebook(campaign.state).fights.save:
        found = block_of(campaign, foe)
        for trait in found.monster.passages if found else ():
            if trait.name and (says := _RESISTS.search(trait.text)):
                # One that lasts a while, or has a proviso, is left to the GM.
                is_plain = not re.search(r"(?i)\b(?:if|until|when|while)\b", trait.text)
                yield trait.bare_name, is_plain and not says[1]
