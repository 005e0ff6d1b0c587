"""This module finds the words of the foe's ability that called for a save, and what they say
follows from it.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import Scale, SpellCast
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.engine.dice_meanings import meaning_of
from gmscreen.engine.save_words import (
    SAVE,
    condition_in,
    damage_in,
    damage_of_save,
    sentences_of,
    share_in,
)
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.damage_types import type_named
from gmscreen.play.fights.offers import rows_of_last_turn
from gmscreen.play.fights.stages import STAGE
from gmscreen.play.fights.this_turn import rows_of_the_fight, rows_of_this_turn
from gmscreen.text import folded

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster

_EACH_TURN = re.compile(r"(?i)\bend of (?:each|every)\b[^.]{0,40}\bturns?\b")
_SAVES_AGAIN = re.compile(r"(?i)\b(?:repeats?|another|a new|can (?:make|attempt))\b[^.]{0,30}\bsav")
_GROWS = re.compile(r"(?i)when you reach|cantrip upgrade")
_CASTERS_LEVEL = re.compile(r"(?i)\b([0-9]{1,2})(?:st|nd|rd|th)\W{1,4}level spellcaster")
_STEP = re.compile(r"(?i)\b([0-9]{1,2})(?:th level)? \(([0-9]d[0-9]+)\)")
NAMED_SAVE = re.compile(r"\bDC ([0-9]+) ([A-Z][a-z]+) saving throw")
_LASTS = re.compile(r"(?i)\bduration\W+(?:concentration|[0-9])")
_HELD_FOR = re.compile(r"concentration,? up to ([0-9]+ (?:minute|hour)s?)")
_WITH_MODIFIER = re.compile(r"([0-9]+d[0-9]+) \+ your spellcasting ability modifier")
_DAMAGE_EQUAL_TO = re.compile(r"(\w+ damage) equal to ([0-9]+d[0-9]+[-+][0-9]+)")
_CASTS_WITH = re.compile(r"(?i)spellcasting ability is (\w{3})")
_FOR_EACH_LEVEL = re.compile(
    r"(?i)(\w+) (?:damage|healing) increases by ([0-9]+)(d[0-9]+)"
    r" for each (?:spell )?slot level above"
)


class Consequence(NamedTuple):
    """Each part is empty unless the words name exactly one, since a choice is the GM's."""

    damage: str = ""
    saved: Scale = "half"
    condition: str = ""
    """It is written as the GM would type it: `Poisoned for 1 minute`."""
    needs_concentration: bool = False
    may_give: tuple[str, ...] = ()
    """A condition that came of it has one of these names: its own, or any in its words."""
    is_repeated: bool = False
    """The save is made again as each turn ends, and one success is enough."""
    lasts: str = ""
    """A spell that names no damage or condition has its effect for this long at most."""


def caller_of(state: State, save: Row) -> tuple[str, str] | None:
    """Return the foe and the ability that called for a save. An attack names them itself."""
    if isinstance(cast := save.entry, SpellCast):
        return (cast.who, cast.spell) if cast.who in state.foes else None
    if swing := next((blow.swing for blow in blows_of(save)), None):
        return (swing.attacker, swing.name) if swing.attacker in state.foes else None
    cause = save.entry.cause
    return (cause.foe, cause.name) if cause and cause.foe in state.foes else None


def damage_of_spell_hit(campaign: Campaign, hit: Row) -> str:
    """Return the damage in the text of the spell that hit, as its caster deals it."""
    from gmscreen.binder.monsters.spell_texts import spell_text

    caller = caller_of(campaign.state, hit)
    paragraphs = spell_text(campaign.binder.pages, caller[1]) if caller else []
    if not caller:
        return ""
    text = next((text for text in paragraphs if "spell attack" in text), "")
    damage = damage_in(_with_modifier(campaign, caller[0], text))
    return _as_cast(campaign, *caller, damage, " ".join(paragraphs), hit)


def text_as_cast(campaign: Campaign, who: str, spell: str, rules: Sequence[str]) -> list[str]:
    """Return a spell's paragraphs with its caster's modifier, and the dice of a higher slot."""
    paragraphs = []
    for text in (_with_modifier(campaign, who, one) for one in rules):
        heals = (one[0] for one in re.finditer(DICE, text) if meaning_of(one) == "healing")
        usual = damage_in(text) or tidy_dice(next(heals, ""))
        cast = usual and _as_cast(campaign, who, spell, usual, " ".join(rules))
        parts = zip(usual.split(" + "), cast.split(" + "), strict=True) if cast else ()
        for old, new in (pair for pair in parts if pair[0] != pair[1]):
            before, after = (re.split("[-+ ]", one)[0] for one in (old, new))
            kind = type_named(old) and rf"(?=[-+0-9 )]* {type_named(old)})"
            text = re.sub(rf"\b1?{before}\b{kind}", after, text, count=1)
        paragraphs.append(text)
    return paragraphs


def _with_modifier(campaign: Campaign, who: str, text: str) -> str:
    """Write `1d8+2 force damage` for damage that adds the spellcasting ability modifier."""
    foe = campaign.state.foes[who]
    found = block_of(campaign, foe) if _WITH_MODIFIER.search(text) else None
    traits = " ".join(one.text for one in found.monster.passages) if found else ""
    abilities = {one.lower() for one in _CASTS_WITH.findall(traits)}
    bonus = dict(foe.bonuses).get(abilities.pop()) if len(abilities) == 1 else None
    if bonus is None:
        return text
    return _DAMAGE_EQUAL_TO.sub(r"\2 \1", _WITH_MODIFIER.sub(rf"\1{bonus:+}", text))


def _as_cast(
    campaign: Campaign, who: str, spell: str, damage: str, text: str, hit: Row | None = None
) -> str:
    """Add the dice of a higher slot that was spent on it. If that is unclear, give none."""
    if _GROWS.search(text):
        return _at_casters_level(campaign, who, damage, text)
    rows = rows_of_the_fight(campaign)[::-1] if _LASTS.search(text) else rows_of_this_turn(campaign)
    if hit and hit in (last_turn := rows_of_last_turn(campaign)) and not _LASTS.search(text):
        rows = last_turn
    casts = (row.entry for row in rows if isinstance(row.entry, SpellCast))
    slot = next((c.slot for c in casts if (c.who, folded(c.spell)) == (who, folded(spell))), 0)
    least = re.search(r"(?i)(?:damage|healing)[^.]* above (?:the )?([1-9])", text)
    if not least or (levels := slot - int(least[1])) <= 0:
        return damage
    if not (more := _FOR_EACH_LEVEL.search(text)):
        return ""
    # Of several types, the words must name the one that grows.
    parts = damage.split(" + ")
    growing = [one for one in parts if not parts[1:] or one.endswith(f" {more[1].lower()}")]
    own = len(growing) == 1 and re.fullmatch(rf"([0-9]*)({more[3]}\b\S*(?: \w+)?)", growing[0])
    if not own:
        return ""
    grown = f"{int(own[1] or 1) + levels * int(more[2])}{own[2]}"
    return " + ".join(grown if one == growing[0] else one for one in parts)


def _at_casters_level(campaign: Campaign, who: str, damage: str, text: str) -> str:
    """Return a cantrip's damage, if the block gives its caster's level and the text its dice."""
    found = block_of(campaign, campaign.state.foes[who])
    traits = " ".join(one.text for one in found.monster.passages) if found else ""
    levels, steps = set(_CASTERS_LEVEL.findall(traits)), _STEP.findall(text)
    own = re.fullmatch(r"1?(d[0-9]+)( \w+)?", damage)
    if not (own and len(levels) == 1 and steps and all(d.endswith(own[1]) for _, d in steps)):
        return ""
    level = int(levels.pop())
    reached = [dice for least, dice in steps if int(least) <= level]
    return reached[-1] + (own[2] or "") if reached else damage


def consequence_of(campaign: Campaign, save: Row) -> Consequence:
    caller = caller_of(campaign.state, save)
    found = block_of(campaign, campaign.state.foes[caller[0]]) if caller else None
    if not caller or not found:
        cause = save.entry.cause
        return Consequence(cause.damage, cause.saved) if cause else Consequence()
    paragraphs = _paragraphs(campaign, found.monster, caller[1])
    stages = STAGE.search(" ".join(paragraphs))
    text = "" if stages else next(filter(SAVE.search, paragraphs), "")
    text = _about_this_save(text, save)
    fights, whole = rulebook(campaign.state).fights, folded(" ".join(paragraphs))
    conditions = [name for name in fights.conditions if not fights.is_boon(name)]
    damage, saved = damage_of_save(text)
    degrees = {roll.reached == "critical failure" for roll in save.rolls if roll.success is False}
    condition = condition_in(text, conditions, degrees)
    return Consequence(
        _as_cast(campaign, *caller, damage, whole),
        "none" if stages else saved,
        "" if condition in fights.harmful else condition,  # That would lack its dice.
        needs_concentration(paragraphs),
        (caller[1], *(name for name in conditions if folded(name) in whole)),
        not stages
        and "three times" not in whole
        and any(_EACH_TURN.search(one) and _SAVES_AGAIN.search(one) for one in whole.split(".")),
        held[1] if (held := _HELD_FOR.search(whole)) and not (damage or condition) else "",
    )


def _about_this_save(text: str, save: Row) -> str:
    """Where an ability calls for saves of different attributes, keep the words of the one made."""
    made = {roll.request.choice("attribute") for roll in save.rolls}
    called, parts = "", dict[str, str]()
    for sentence in sentences_of(text):
        called = found[2].lower() if (found := NAMED_SAVE.search(sentence)) else called
        parts[called] = f"{parts.get(called, '')} {sentence}".lstrip()
    own = [words for name, words in parts.items() if name and name in made]
    return own[0] if len(own) == 1 and len(parts.keys() - {""}) > 1 else text


def needs_concentration(paragraphs: Iterable[str]) -> bool:
    return any(re.search(r"(?i)concentration,? up to", each) for each in paragraphs)


def damage_beside(phrase: str, paragraph: str) -> Cause | None:
    """Return the cause of a page's save, if its sentence has dice that depend on it."""
    sentences = sentences_of(paragraph)
    places = [place for place, one in enumerate(sentences) if phrase in one]
    if len(places) != 1 or not SAVE.search(phrase):
        return None
    own, *later = sentences[places[0] :]
    # What a success does may follow in a sentence of its own.
    about = (one for one in takewhile(lambda one: "DC " not in one, later) if "succe" in one)
    (damage, _), saved = damage_of_save(own), share_in(" ".join((own, *about)))
    if not damage:
        return None
    share = "basic save" if "basic" in phrase else f"{saved} for a save"
    return Cause(f"{damage} damage, {share}", damage=damage, saved=saved)


def _paragraphs(campaign: Campaign, monster: "Monster", ability: str) -> list[str]:
    from gmscreen.binder.monsters.spell_texts import spell_text

    if attack := words_of_attack(monster, ability):
        return ["".join(attack.partition("DC")[1:])]  # The hit has dealt what comes before.
    own = [p.text for p in monster.passages if p.bare_name == ability]
    return own if any(map(SAVE.search, own)) else spell_text(campaign.binder.pages, ability) or own


def words_of_attack(monster: "Monster", name: str) -> str:
    """Return its own paragraph, and then any ability that it names, as in `plus fen venom`."""
    own = (p.text for p in monster.passages if any(attack.name == name for attack in p.attacks))
    text = next(own, "").partition("\n")[0]
    added = folded(text).partition(" plus ")[2]
    others = (p for p in monster.passages if p.name and not p.attacks)
    return " ".join((text, *(p.text for p in others if folded(p.bare_name) in added)))
