"""This module works out what a foe takes from its stat block as it joins a fight."""

import re
from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.binder.monsters.bestiary import Bestiary, FoundMonster
from gmscreen.campaign.fights.state import Attack, Foe
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import JoinFight, Newcomers, Traits
from gmscreen.play.fights.checks import MAX_ATTACKS, MAX_BONUSES, number_or_dice
from gmscreen.play.fights.details import DETAILS, bonus_word
from gmscreen.refusal import Refusal
from gmscreen.rules.health import AC, MAX_HP

if TYPE_CHECKING:
    from gmscreen.binder.monsters.monster import Monster

_LEVEL = re.compile(r"(?:creature|hazard|level) (-?[0-9]+)", re.IGNORECASE)
_COMPLEX = re.compile(r"\b(?:Complex|COMPLEX|Routine)\b")
SIMPLE_HAZARDS = 5
"""This many simple hazards are worth one creature of their level."""
_DEFENCES = {"resistances": "Resists", "immunities": "Immune to", "vulnerabilities": "Weak to"}
_PART = re.compile(r"\b(?:([A-Z][\w-]+(?: [A-Z][\w-]+)?) )?Hardness ([0-9]{1,2})[,;] (?:\1|HP)\b")
_AFTER_PARTS = re.compile(r"(?<=; )(Immunities|Resistances|Weaknesses)\s([a-z][a-z0-9,\s]*)")


def bestiary_of(campaign: Campaign) -> Bestiary:
    return campaign.shelf.bestiary(campaign.binder)


def with_block(campaign: Campaign, group: Newcomers, page: str = "") -> Newcomers:
    """Fill in what the group doesn't say from the stat block of its name, if there is one."""
    traits, details = group.traits, dict(group.traits.details)
    name = details.get("block", group.kind)
    is_copied = "block" in details and None not in (traits.hit_points, traits.attacks)
    if group.character or is_copied or not name:
        return group
    try:
        found = bestiary_of(campaign).named(str(name), page)
    except Refusal:
        if traits.hit_points is None:
            raise
        return group  # It has numbers of its own, so the doubt needn't stop the fight.
    if found is None:
        return group
    printed = block_traits(found, campaign.state)
    if MAX_HP.key in dict(traits.numbers):
        printed = replace(printed, hit_points=None)
    kind = group.kind if "block" in details else found.monster.name
    return replace(group, kind=kind, traits=traits.over(printed))


def block_traits(found: FoundMonster, state: State | None = None) -> Traits:
    monster = found.monster
    xp = worth_of(monster, state) if state else monster.xp
    defences = " ".join(_defences(monster))[: DETAILS["defences"].limit]
    return Traits(
        monster.hp or monster.hit_dice or None,
        () if monster.ac is None else ((AC.key, monster.ac),),
        monster.initiative,
        attacks=tuple(_attacks(monster))[:MAX_ATTACKS] or None,
        bonuses=tuple(_bonuses(monster))[:MAX_BONUSES],
        details=(("xp", xp), ("defences", defences or None), ("block", found.full_name)),
    )


def worth_of(monster: "Monster", state: State) -> int | None:
    """Return the XP that its block prints, or else what the game gives for its rating or level."""
    if monster.xp is not None:
        return monster.xp
    book, level = rulebook(state), _level_in(monster)
    if level is not None and book.fights.xp_by_level and state.party():
        ours = fmean(book.words["level"].value(state.numbers(who)) for who in state.party())
        xp = book.fights.xp_by_level.get(level - int(ours + 0.5))
        return xp // SIMPLE_HAZARDS if xp and is_simple_hazard(monster) else xp
    return book.fights.xp_by_challenge.get(monster.challenge)


def is_hazard(campaign: Campaign, who: str) -> bool:
    foe = campaign.state.foes.get(who)
    found = block_of(campaign, foe) if foe else None
    return found is not None and found.monster.rank.lower().startswith("hazard")


def is_simple_hazard(monster: "Monster") -> bool:
    """A complex one says so among its traits, and has a routine."""
    words = " ".join((monster.kind, *(f"{p.name} {p.text}" for p in monster.passages)))
    return monster.rank.lower().startswith("hazard") and not _COMPLEX.search(words)


def _attacks(monster: "Monster") -> Iterator[Attack]:
    """Leave out an attack whose damage is unread, or is no roll that can be made."""
    for attack in monster.attacks:
        if attack.damage is not None:
            with suppress(Refusal):
                damage = number_or_dice(attack.damage or "0", "Damage")
                yield Attack(attack.name, attack.bonus, str(damage), attack.is_agile, attack.deadly)


def _bonuses(monster: "Monster") -> Iterator[tuple[str, int]]:
    for name, bonus in monster.attributes.items():
        yield bonus_word(name), bonus
    for name, bonus in monster.saves.items():
        word = bonus_word(name)
        yield word if word == name else f"save.{word}", bonus
    yield from monster.skills.items()


def _defences(monster: "Monster") -> Iterator[str]:
    own = (monster.value("hp"), *(passage.bare_name for passage in monster.passages))
    if any(re.search(r"(?i)\b(?:void|negative) healing\b", words) for words in own):
        yield "Immune to void."
    # Pathfinder's newer books leave this to the trait.
    if "mindless" in monster.kind.lower() and "mental" not in monster.value("immunities"):
        yield "Immune to mental."
    for field, words in _DEFENCES.items():
        if value := monster.value(field).strip(" .—–-"):
            yield f"{words} {value}."
    if (armour := monster.value("armour")) not in ("", "0"):
        yield f"Armor {armour}."
    yield from (f"Hardness {p.value}." for p in monster.fields if p.label == "Hardness")
    if monster.rank.lower().startswith("hazard"):
        yield from _defences_of_parts(monster)
    if words := monster.value("defences"):
        yield words


def _defences_of_parts(hazard: "Monster") -> Iterator[str]:
    """Name each part's Hardness, unless there is no doubt which one a blow meets."""
    fields = (f"{pair.label} {pair.value}" for pair in hazard.fields)
    passages = (f"{passage.name} {passage.text}" for passage in hazard.passages)
    lines = [line for line in (*fields, *passages) if _PART.search(line)]
    parts = dict(part for line in lines for part in _PART.findall(line))
    own = {pair.value for pair in hazard.fields if pair.label == "Hardness"}
    if not own and hazard.hp is None and len(numbers := set(parts.values())) == 1:
        yield f"Hardness {numbers.pop()}."
    else:
        yield from (f"{part} Hardness {n}." for part, n in parts.items() if part and n not in own)
    for label, listing in (one for line in lines for one in _AFTER_PARTS.findall(line)):
        yield f"{label} {' '.join(listing.split()).rstrip(',')}."


def fight_in_result(campaign: Campaign, row: Row) -> JoinFight | None:
    """Return the fight with the monsters that a table's result names, as `3 wolves` does."""
    drawn = row.drawn
    if not drawn or not drawn.parts or row.struck or not bestiary_of(campaign).is_ready():
        return None
    whole = drawn.parts[0]
    if any(part.kind == "line" and part.text.startswith("fight") for _, part in whole.walk()):
        return None  # The GM has prepared this one, and it has its own button.
    named = bestiary_of(campaign).mentioned_in(whole.story)
    foes = tuple(Newcomers(name, count) for count, name in named if count)
    page = campaign.binder.by_key.get(whole.page)
    party = tuple(campaign.state.party())
    return JoinFight(party, foes, page=page.title if page else "") if foes else None


def block_of(campaign: Campaign, foe: Foe) -> FoundMonster | None:
    """Return the block that the foe came from, as the binder has it now."""
    try:
        return bestiary_of(campaign).named(foe.block) if foe.block else None
    except Refusal:
        return None


def level_of(campaign: Campaign, foe: Foe) -> int | None:
    found = block_of(campaign, foe)
    return _level_in(found.monster) if found else None


def _level_in(monster: "Monster") -> int | None:
    found = _LEVEL.search(monster.rank.replace("–", "-").replace("−", "-"))
    return int(found[1]) if found else None


def still_unread(foe: Foe, monster: "Monster") -> list[str]:
    """Return what couldn't be read of the block, and the GM hasn't filled in since."""
    filled = {"AC": AC.key in foe.numbers, "hit points": MAX_HP.key in foe.numbers}
    filled["attacks"] = len(foe.attacks) > len(monster.attacks)
    filled |= {f"{attack.name} damage": True for attack in foe.attacks}
    return [what for what in monster.unread if not filled.get(what)]
