"""This module finds what bears on a foe's attack, and wasn't counted in its roll."""

import re
from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import TYPE_CHECKING

from gmscreen.binder.die_names import DICE, tidy_dice, without_ones
from gmscreen.binder.monsters.bestiary import FoundMonster
from gmscreen.campaign.fights.entries import Healed, Swing
from gmscreen.campaign.fights.rows import blows_of, conditions_given
from gmscreen.campaign.fights.state import Foe, bears
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.engine.dice_meanings import replaced_by
from gmscreen.engine.riders import is_offered
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.attacks import distance_matters, find_attack, is_ranged, is_spell
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.bloodied import WHEN_BLOODIED
from gmscreen.play.fights.defences import has_defences, unread_defences
from gmscreen.play.fights.last_strikes import death_effects

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.attacks import MonsterAttack
    from gmscreen.binder.monsters.monster import Monster, Passage

_AIMING_TRAITS = re.compile(r"\b(?:backswing|sweep|volley)\b")
_DAMAGING_TRAITS = re.compile(
    r"\b(?:backstabber|fatal aim|forceful|jousting|nonlethal|scatter|twin|two-hand)\b"
)
_GIVES_EDGE = re.compile(r"(?i)\b(?:has|gain) (?:dis)?advantage on [^.]{0,30}attack roll")
_HAS_ADVANTAGE = re.compile(r"(?:It|The [-\w ]{1,30}) has advantage on [^.]{0,30}attack roll")
_SHOOTS_FROM_CLOSE = re.compile(r"(?:n['’]t|not) \w+ disadvantage on (?:\w+ )?ranged")
_ADDS_DAMAGE = re.compile(r"\b(?:extra|additional)\b[^.]{0,40}\bdamage")
_IS_APART = re.compile(r"\bincluded\b|^(?!.*\bhits\b).*\bDC [0-9]")
"""Such a trait is in the printed damage already, or follows a save and no hit."""
_STRIKES_EFFECTS = re.compile(r"\b(?:Damage|Effect) (.*)")
_AMOUNT = re.compile(rf"(?:{DICE}|[0-9]+)(?! ?[0-9d]| persistent)")
_DAMAGE = re.compile(
    rf"(?:\(?(?P<dice>{DICE})\)?|(?<![0-9] )\b(?P<flat>[0-9]+))(?P<kind>(?: \w+)?) damage"
    r"(?P<when> (?:if|when|while|with|against|in|to|at) [^,.]*)?"
)
_SAVE = re.compile(r"(?i)\bDC [0-9]+ \w+ sav(?:e|ing throw)\b")
_TWO_HANDS = re.compile(r"\btwo[- ]hand 1?(d[0-9]+)")
_AFFLICTS = re.compile(r"(?s)\bDC [0-9]+ (?:Fortitude|Reflex|Will)\b.*\bStage 1")
_PERSISTENT = re.compile(r"\S+ (persistent \w+)(?: damage)?")
_LONGEST = 90


def uncounted_in(campaign: Campaign, row: Row) -> list[str]:
    """Return words such as `sweep` and `Pack Tactics` for the attacks of this row."""
    state, found = campaign.state, list[str]()
    # A pack shares one block, which is looked up once.
    blocks: dict[str, FoundMonster | None] = {}
    for blow in blows_of(row):
        if blow.taken and not isinstance(row.entry, Healed):
            found += (f"“{words}”" for words in unread_defences(state, blow.target))
        for name in death_effects(campaign, blow.target) if blow.fell else ():
            found.append(f"{state.name(blow.target)}'s {name}, when it dies")
        if not (swing := blow.swing) or swing.attacker not in (GM, *state.foes):
            continue
        found += swing.uncounted
        if (foe := state.foes.get(swing.attacker)) and foe.block not in blocks:
            blocks[foe.block] = block_of(campaign, foe)
        if foe and (block := blocks[foe.block]):
            monster, conditions = block.monster, rulebook(state).fights.conditions
            if _is_shot_from_close(campaign, monster, swing, blow.target):
                found.append("disadvantage for a ranged attack within 5 ft")
            for own in monster.passages:
                if printed := next((one for one in own.attacks if one.name == swing.name), None):
                    found += _AIMING_TRAITS.findall(own.text) if own.is_strike else ()
                    found += () if swing.edge else _traits(monster, _GIVES_EDGE, [])
                    if swing.hit:
                        at_pc = blow.target in state.characters
                        dealt = _terms(blow.notation) + _replaced(foe, printed)
                        found += (
                            effect
                            for effect in _of_a_hit(monster, own, dealt, conditions, at_pc)
                            if not is_offered(state, monster, swing.attacker, blow.target, effect)
                            and not _is_marked(row, blow.target, effect)
                        )
                        found += _traits(monster, _ADDS_DAMAGE, dealt)
            is_printed = any(one.name == swing.name for one in monster.attacks)
            if not (is_printed or is_spell(state, swing) or swing.bonus is None):
                found += () if swing.edge else _traits(monster, _GIVES_EDGE, [])
                if swing.hit:
                    found += _of_attacks_removed(monster, foe, conditions)
                    found += _traits(monster, _ADDS_DAMAGE, _terms(blow.notation))
        if blow.taken and blow.shares.get("") and has_defences(state, blow.target):
            found.append(f"{state.name(blow.target)}'s defences")
    return [shorten(words, _LONGEST, placeholder="…") for words in dict.fromkeys(found)]


def uncounted_advantage(campaign: Campaign, row: Row) -> str:
    """Return the name of the trait, such as Pack Tactics, that may give these attacks advantage."""
    swings = [blow.swing for blow in blows_of(row) if blow.swing]
    foe = campaign.state.foes.get(swings[0].attacker) if swings else None
    is_open = all(swing.aim and not swing.aim.edge and swing.dice for swing in swings)
    is_wanted = is_open and any(swing.edge != "adv" for swing in swings)
    if not (foe and is_wanted and "adv" in rulebook(campaign.state).fights.attack.dice):
        return ""
    block = block_of(campaign, foe)
    traits = block.monster.passages if block else ()
    return next((one.bare_name for one in traits if _HAS_ADVANTAGE.match(one.text)), "")


def _is_marked(row: Row, target: str, effect: str) -> bool:
    """Say whether it is persistent damage that has been added to this hit."""
    lasting = _PERSISTENT.fullmatch(effect)
    return lasting is not None and bears(conditions_given(row, target), lasting[1])


def _is_shot_from_close(campaign: Campaign, monster: "Monster", swing: Swing, target: str) -> bool:
    """Only where the GM was asked for the distance is it known. The helpless hinder nobody."""
    from gmscreen.binder.monsters.spell_texts import spell_text

    is_near = swing.aim and swing.aim.near and swing.aim.edge != "dis"
    if not is_near or swing.always_critical or not distance_matters(campaign.state, [target]):
        return False
    if any(_SHOOTS_FROM_CLOSE.search(one.text) for one in monster.passages):
        return False
    if is_spell(campaign.state, swing):
        return "ranged spell attack" in " ".join(spell_text(campaign.binder.pages, swing.name))
    return is_ranged(monster, swing.name)


def _replaced(foe: Foe, printed: "MonsterAttack") -> list[str]:
    """Return the terms of the block's damage, if the GM has given the attack other damage."""
    own, terms = find_attack(foe, printed.name), _terms(printed.damage or "")
    return terms if own and sorted(_terms(own.damage)) != sorted(terms) else []


def _of_a_hit(
    monster: "Monster", own: "Passage", dealt: list[str], conditions: Iterable[str], at_pc: bool
) -> Iterator[str]:
    text = own.text.partition("\n")[0]
    if own.is_strike and (effects := _STRIKES_EFFECTS.search(text)):
        yield from _DAMAGING_TRAITS.findall(_without_grip(text[: effects.start()], dealt))
        for place, effect in enumerate(re.split(r",? (?:plus|and) ", effects[1].rstrip("."))):
            amount = _AMOUNT.match(effect)
            # A fatal weapon's critical hit deals other dice than the first that it prints.
            is_dealt = amount and (_take(dealt, amount[0]) or not place)
            if not (is_dealt or (at_pc and " plus " in text and _has_a_button(monster, effect))):
                yield effect
    elif "Hit:" in text:
        hit = text.partition("Hit:")[2]
        # A PC's save has a button of its own, and what follows it depends on that roll.
        hit, *after_save = _SAVE.split(hit, 1) if at_pc else [hit]
        dealt += (term for other in own.attacks[1:] for term in _terms(other.damage or ""))
        dealt += _terms(own.attacks[0].damage or "") if own.attacks[1:] else ()
        if swarm := WHEN_BLOODIED.search(hit):  # The attack has chosen between these itself.
            hit = hit.replace(swarm["other"], "")
            dealt += _terms(tidy_dice(swarm["usual"]))
        yield from _undealt(hit, dealt)
        named = [name for name in conditions if re.search(rf"(?i)\b{re.escape(name)}\b", hit)]
        yield from (f"{name} from {own.attacks[0].name}" for name in named)
        if not (named or after_save) and re.search(r"\. [A-Z]|\band the\b", hit):
            yield f"the rest of {own.attacks[0].name}"


def _of_attacks_removed(monster: "Monster", foe: Foe, conditions: Iterable[str]) -> Iterator[str]:
    """An attack of the GM's own may be one of these renamed, so name those that do more."""
    for own in monster.passages:
        if own.attacks and not any(find_attack(foe, one.name) for one in own.attacks):
            name, damage = own.attacks[0].name, own.attacks[0].damage
            more = any(_of_a_hit(monster, own, _terms(damage or ""), conditions, at_pc=False))
            if damage and (more or _SAVE.search(own.text) or WHEN_BLOODIED.search(own.text)):
                yield f"the rest of {name}, if this replaces it"


def _without_grip(traits: str, dealt: list[str]) -> str:
    """Leave out `two-hand d8` once the hit has those dice."""
    return _TWO_HANDS.sub(
        lambda grip: "" if "".join(dealt[:1]).endswith(grip[1]) else "two-hand", traits
    )


def _has_a_button(monster: "Monster", effect: str) -> bool:
    """An affliction's save is offered after the hit, and its stages follow."""
    named = (one.text for one in monster.passages if one.bare_name.lower() == effect.lower())
    return any(_AFFLICTS.search(text) for text in named)


def _undealt(hit: str, dealt: list[str]) -> Iterator[str]:
    """Yield the damage in these words that wasn't dealt. Of two alternatives, one is enough."""
    amounts = []
    for one in _DAMAGE.finditer(hit):
        start, amount = one.start("dice" if one["dice"] else "flat"), one["dice"] or one["flat"]
        usual = replaced_by(hit, start)
        if usual and not _take(dealt.copy(), usual) and _take(dealt.copy(), amount):
            dealt += _terms(usual)
        words = f"{tidy_dice(amount)}{one['kind']}{' instead' * bool(usual)}{one['when'] or ''}"
        amounts.append((amount, words))
    yield from (words for amount, words in amounts if not _take(dealt, amount))


def _traits(monster: "Monster", saying: re.Pattern[str], dealt: list[str]) -> Iterator[str]:
    """Yield the names of the traits that say this, unless the GM has added their dice."""
    for trait in monster.passages:
        if trait.name and not trait.attacks and saying.search(trait.text):
            dice = re.search(DICE, trait.text)
            if not _IS_APART.search(trait.text) and not (dice and _take(dealt, dice[0])):
                yield trait.bare_name


def _terms(dice: str) -> list[str]:
    """Return `d6` and `2` for `1d6+2`."""
    return re.findall(r"-?[^-+]+", without_ones(dice))


def _take(dealt: list[str], amount: str) -> bool:
    """Cross an amount off what was dealt, and say whether it was there."""
    terms = _terms(tidy_dice(amount))
    if not set(terms) <= set(dealt):
        return False
    for term in set(terms):
        dealt.remove(term)
    return True
