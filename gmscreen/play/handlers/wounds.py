"""This module handles attacks, damage and healing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import (
    Attacked,
    Blow,
    Healed,
    Soaked,
    Swing,
    Wounded,
)
from gmscreen.campaign.fights.state import DEAD
from gmscreen.campaign.rolls import Move
from gmscreen.campaign.saved import GM
from gmscreen.dice.sources import Dice
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.attacks import planned_attacks
from gmscreen.play.fights.defences import defended, in_an_area, with_weakness
from gmscreen.play.fights.harm import effects_of, land
from gmscreen.play.fights.last_strikes import last_strike
from gmscreen.play.fights.magic import weapon_under_spell
from gmscreen.play.fights.own_attacks import damage_roller
from gmscreen.play.fights.saves import failed_critically, shares_after_saves
from gmscreen.play.handlers.aiming import with_conditions
from gmscreen.play.handlers.blows import aimed_at, judged, rolled
from gmscreen.play.handlers.conditions import notice_risen, only
from gmscreen.play.handlers.spending import MAX_AMOUNT
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.health import HP, MAX_BONUS, is_down
from gmscreen.text import listed


def damage(draft: CampaignDraft, action: a.Damage) -> Entry:
    if not action.targets:
        raise Refusal("Nobody is chosen to take it.")
    for who in action.targets:
        if HP.key not in draft.numbers(who, HP):
            raise Refusal(f"{draft.state.name(who)} has no hit points yet.")
    if action.amount == 0:
        raise Refusal("0 hit points change nothing.")
    scales, save = shares_after_saves(draft.campaign, action)
    if action.heals:
        scales = {who: scales[who] for who in healable(draft, action.targets)}
    one = Blow(GM, notation=str(action.amount))
    roller = GM if action.heals else damage_roller(draft.campaign, action.hit)
    one = rolled(draft, roller, one if action.heals else with_types(one, action))
    own = {who: replace(one, rolled=n, notation=str(n)) for who, n in action.own_amounts}
    shares = [
        replace(
            aimed_at(draft, own.get(who, one), who),
            scale=scale,
            critical=action.critical
            or scale == "double"
            or failed_critically(draft.campaign, action, who),
        )
        for who, scale in scales.items()
    ]
    if not action.heals:
        shares = [defended(draft.state, share) for share in shares]
        shares = [with_weakness(draft.state, share, action.weakness) for share in shares]
    if action.is_area and not action.heals:
        shares = [in_an_area(draft.state, share) for share in shares]
    (blows, moved), who = _settle(draft, shares, action.heals), only(scales)
    foes = foes_in(draft, blows)
    if action.heals:
        return Healed(*draft.stamp, who, foes=foes, blows=blows, moved=moved, in_full=bool(own))
    wounded = Wounded(*draft.stamp, who, foes=foes, blows=blows, moved=moved, hit=action.hit)
    return wounded if save is None else replace(wounded, save=save, saved=action.saved)


def with_types(blow: Blow, action: a.Damage | a.MendBlows) -> Blow:
    return replace(blow, damage_type=action.damage_type, extra=action.extra)


def healable(draft: CampaignDraft, targets: Sequence[str]) -> list[str]:
    fights, state = draft.book.fights, draft.state
    if living := [who for who in targets if not fights.is_out(state.sheet(who))]:
        return living
    final = listed(dict.fromkeys((DEAD, *fights.final)), "or")
    raise Refusal(f"{state.name(targets[0])} is {final}. Remove that condition to heal them.")


def attack(draft: CampaignDraft, action: a.MakeAttack) -> Entry:
    require_between("A modifier", action.modifier, -MAX_BONUS, MAX_BONUS)
    if not action.attackers or not action.targets:
        raise Refusal("An attack needs a foe who stands, and a target.")
    aimed, thrown = _aimed(draft, action), list[Blow]()
    for place, blow in enumerate(aimed):
        if any(one.harm.fell and one.blow.target == blow.target for one in effects_of(thrown)):
            # One who falls to a pack lies there, with all that follows, for its later attacks.
            blow = replace(_aimed(after_landing(draft, thrown), action)[place], had=blow.had)
        thrown.append(defended(draft.state, judged(draft, blow)))
    blows, moved = _settle(draft, thrown)
    who = only(action.attackers)
    return Attacked(*draft.stamp, who, foes=foes_in(draft, blows), blows=blows, moved=moved)


def _aimed(draft: CampaignDraft, action: a.MakeAttack) -> list[Blow]:
    aimed = []
    for who, chosen, target, edge, _, aim, is_unseen in planned_attacks(
        draft.campaign, action, draft.state
    ):
        foe, bonus = draft.state.foes.get(who), chosen.bonus
        if foe and is_down(foe.numbers) and not last_strike(draft.campaign, who):
            raise Refusal(f"{foe.name} is down.")
        swing = Swing(
            who, chosen.name, bonus is None, foe.kind if foe else "", edge=edge, bonus=bonus
        )
        weapon = weapon_under_spell(draft.campaign, who, chosen.name) if foe else ""
        is_cast = bool(foe and (action.spell or weapon))
        swing = replace(swing, cast=is_cast, weapon=weapon, unseen=is_unseen, aim=aim)
        swing = with_conditions(draft.state, swing, target)
        swing = replace(swing, strike=chosen if chosen.deadly and not foe else None)
        aimed.append(aimed_at(draft, Blow(target, notation=chosen.damage, swing=swing), target))
    return aimed


def soak(draft: CampaignDraft, action: a.Soak) -> Entry:
    require_between("Damage", action.damage, 1, MAX_AMOUNT)
    soaked = soak_with(draft, action.who, action.choice)
    blow = aimed_at(draft, Blow(GM, action.damage, soaked=soaked), action.who)
    key, fell = draft.book.token(action.choice).field.key, _settle(draft, [blow]).blows[0].fell
    return Soaked(*draft.stamp, action.who, key=key, damage=action.damage, fell=fell)


def after_landing(draft: CampaignDraft, blows: Iterable[Blow]) -> CampaignDraft:
    """Return a spare draft in which these blows have landed."""
    spare = CampaignDraft(draft.campaign, Dice(), draft.stamp[1])
    spare.state = draft.state
    land(spare, blows)
    return spare


def soak_with(draft: CampaignDraft, who: str, choice: str) -> int:
    armour = draft.book.token(choice)
    draft.character(who)
    draft.pay(who, armour.field, 1)
    return draft.roll(who, armour.soak)


class _Settled(NamedTuple):
    blows: tuple[Blow, ...]
    moved: tuple[Move, ...]


def _settle(draft: CampaignDraft, blows: Sequence[Blow], heals: bool = False) -> _Settled:
    landed = land(draft, blows, heals)
    if not heals:
        notice_risen(draft, draft.campaign.state)
    return _Settled(landed, tuple(draft.moved))


def foes_in(draft: CampaignDraft, blows: Iterable[Blow]) -> tuple[tuple[str, str], ...]:
    named = (who for b in blows for who in (b.target, b.swing.attacker if b.swing else GM))
    return tuple({who: draft.state.name(who) for who in named if who in draft.state.foes}.items())
