"""This module aims one blow, throws its dice, and judges it by the game's rule for attacks."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import Blow, ExtraDamage, Swing
from gmscreen.campaign.fights.state import FATAL, Attack
from gmscreen.campaign.saved import GM
from gmscreen.dice import notation
from gmscreen.dice.sources import Die, require_possible, thrown, thrown_exactly
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.ambush import with_unseen
from gmscreen.play.fights.attacks import (
    armour_class,
    attack_dice,
    dice_alone,
    find_attack,
    uncounted_conditions,
)
from gmscreen.play.fights.damage_types import typed_as_printed
from gmscreen.play.fights.defences import has_defences
from gmscreen.play.fights.harm import meeting
from gmscreen.refusal import Refusal
from gmscreen.rules.fights import AttackResult
from gmscreen.rules.health import HP


def aimed_at(draft: CampaignDraft, blow: Blow, target: str) -> Blow:
    draft.numbers(target, HP)  # This refuses one who is gone.
    swing = blow.swing
    if swing and swing.attacker == target:
        raise Refusal(f"{draft.state.name(target)} can't be their own target.")
    if swing and swing.bonus is not None:
        met = with_unseen(draft.state, swing.attacker) if swing.unseen else draft.state
        swing = replace(swing, ac=armour_class(met, target, swing.attacker))
    if swing:
        uncounted = uncounted_conditions(draft.state, swing.attacker, target)
        swing = replace(swing, uncounted=(*swing.uncounted, *uncounted))
    if swing and not (blow.damage_type or blow.extra):
        typed = typed_as_printed(draft.campaign, blow)
        # One type is worth naming only against defences. Of several, a drain may need one.
        blow = typed if typed.extra or has_defences(draft.state, target) else blow
    least = draft.book.fights.attack.least_damage
    return meeting(draft.state, replace(blow, target=target, swing=swing, least=least))


def judged(draft: CampaignDraft, blow: Blow) -> Blow:
    """Throw what is still to be thrown. The damage is thrown only on a hit."""
    if (swing := blow.swing) is None:
        return blow
    rule = draft.book.fights.attack
    result: AttackResult = "miss" if swing.missed else "hit"
    if swing.bonus is not None and not swing.missed:
        swing = _swung(draft, swing) if swing.total is None else swing
        result = rule.judge(swing.natural, swing.total or 0, swing.ac)
    was_critical, critical = blow.critical, result == "critical"
    critical |= result == "hit" and swing.always_critical
    blow = replace(blow, swing=replace(swing, hit=result != "miss"), critical=critical)
    if result == "miss":
        return replace(blow, rolled=None, again=None, dice=(), scale="whole", defences=())
    if blow.rolled is not None and (critical == was_critical or (critical and blow.again)):
        return blow
    if critical and rule.critical == "maximum":
        return _at_most(blow)
    if was_critical:  # What the critical hit gave goes with it.
        kept = None if rule.critical == "maximum" else blow.rolled
        blow = replace(blow, rolled=kept, dice=blow.own_dice, again=None)
    foe = draft.state.foes.get(swing.attacker)
    attack = (foe and find_attack(foe, swing.name)) or swing.strike
    attack = attack or Attack(swing.name, None, blow.notation)
    deadly = attack.deadly.removeprefix(FATAL)
    if deadly != attack.deadly:
        larger = re.sub("d[0-9]+", deadly, attack.damage, count=1)
        blow = replace(blow, rolled=None, notation=larger if critical else attack.damage)
        extra = tuple(one for one in blow.extra if f"+{one.notation}+" in f"{blow.notation}+")
        blow = replace(blow, extra=extra if blow.notation.endswith(_suffix(extra)) else ())
    if blow.rolled is None:
        blow = rolled(draft, swing.attacker, blow, rule.least_damage)
    if not critical or rule.critical == "offered":
        return replace(blow, again=None)
    if rule.critical == "double":
        return _doubled(draft, swing.attacker, blow, deadly)
    return thrown_again(draft, swing.attacker, blow)


def _doubled(draft: CampaignDraft, roller: str, blow: Blow, deadly: str) -> Blow:
    dice, added = thrown(draft.dice, roller, notation.parse(deadly)) if deadly else ((), 0)
    extra = tuple(replace(one, again=one.rolled) for one in blow.extra)
    return replace(blow, dice=_with(blow, dice), again=(blow.rolled or 0) + added, extra=extra)


def _with(blow: Blow, critical: tuple[Die, ...]) -> tuple[Die, ...]:
    """Add a critical hit's dice, unless they would pass for those of an amount that was said."""
    return blow.dice + critical if blow.dice or not dice_alone(blow.notation) else ()


def _swung(draft: CampaignDraft, swing: Swing) -> Swing:
    to_hit = attack_dice(draft.book.fights, swing.edge)
    if said := draft.dice.said_total(swing.attacker, to_hit):
        if said.natural is not None:
            require_possible(to_hit, said.natural)
        return replace(swing, natural=said.natural, dice=(), said=said.value)
    dice, natural = thrown_exactly(draft.dice, swing.attacker, to_hit)
    return replace(swing, natural=natural, dice=dice)


def thrown_again(draft: CampaignDraft, roller: str, blow: Blow) -> Blow:
    """Add the damage dice a second time, without their bonus."""
    if not dice_alone(blow.notation):
        return blow
    dice, totals = _each_thrown(draft, roller, (dice_alone(one) or "0" for one in _parts(blow)))
    extra = tuple(replace(one, again=n) for one, n in zip(blow.extra, totals[1:], strict=True))
    return replace(blow, dice=_with(blow, dice), again=sum(totals), extra=extra)


def joined(draft: CampaignDraft, blow: Blow, more: Blow) -> Blow:
    """Add more damage to a blow. A critical hit does to it what it did to the rest."""
    rule = draft.book.fights.attack.critical if blow.swing and blow.critical else None
    if rule == "maximum":
        more = _at_most(more)
    elif rule == "double":
        more = _doubled(draft, GM, more, "")
    elif rule == "dice":
        more = thrown_again(draft, GM, more)
    if blow.notation == "0":
        blow = replace(blow, damage_type=more.damage_type, extra=more.extra)
    elif blow.extra or more.extra or blow.damage_type != more.damage_type:
        blow = replace(blow, extra=(*blow.extra, _first_part(more), *more.extra))
    return replace(
        blow,
        notation=f"{blow.notation}+{more.notation}".removeprefix("0+"),
        rolled=(blow.rolled or 0) + (more.rolled or 0),
        dice=blow.own_dice + more.own_dice + blow.critical_dice + more.critical_dice,
        again=blow.again if more.again is None else (blow.again or 0) + more.again,
    )


def _suffix(extra: Iterable[ExtraDamage]) -> str:
    return "".join(f"+{one.notation}" for one in extra)


def _parts(blow: Blow) -> list[str]:
    """Return the notation of each of the blow's types."""
    return [blow.notation.removesuffix(_suffix(blow.extra)), *(one.notation for one in blow.extra)]


def _first_part(blow: Blow) -> ExtraDamage:
    rolled = (blow.rolled or 0) - sum(one.rolled for one in blow.extra)
    again = (blow.again or 0) - sum(one.again for one in blow.extra)
    return ExtraDamage(_parts(blow)[0], blow.damage_type, rolled, again)


def _at_most(blow: Blow) -> Blow:
    extra = tuple(replace(one, rolled=_most(one.notation)) for one in blow.extra)
    return replace(blow, rolled=sum(map(_most, _parts(blow))), dice=(), extra=extra)


def _most(damage: str) -> int:
    """Return the damage with each die at its highest face, and none exploding."""
    if damage.isdecimal():
        return int(damage)
    plain = notation.parse(re.sub(r"![!po]*(?:[<>=]*[0-9]+)?", "", damage))
    return max(0, *(notation.distribution(plain) or [0]))


def rolled(draft: CampaignDraft, roller: str, blow: Blow, least: int = 0) -> Blow:
    dice, totals = _each_thrown(draft, roller, _parts(blow))
    extra = tuple(replace(one, rolled=n) for one, n in zip(blow.extra, totals[1:], strict=True))
    least = 0 if blow.notation.isdecimal() else least
    return replace(blow, rolled=max(least, sum(totals)), dice=dice, extra=extra)


def _each_thrown(
    draft: CampaignDraft, roller: str, parts: Iterable[str]
) -> tuple[tuple[Die, ...], list[int]]:
    """Throw each type's dice by themselves, so that its share is known even from a said total."""
    throws = [
        ((), int(one)) if one.isdecimal() else thrown(draft.dice, roller, notation.parse(one))
        for one in parts
    ]
    return tuple(die for dice, _ in throws for die in dice), [max(0, n) for _, n in throws]
