"""This module handles attacks, damage and healing, and changing them afterwards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.changes import net_amounts, number_changes
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import (
    Attacked,
    Blow,
    BlowsMended,
    Healed,
    Soaked,
    Swing,
    Wounded,
)
from gmscreen.campaign.fights.rows import blows_of, moves_in
from gmscreen.campaign.fights.state import DEAD
from gmscreen.campaign.rolls import Move
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.dice.sources import Dice
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.attacks import critical_dice, planned_attacks
from gmscreen.play.fights.defences import counting, defended
from gmscreen.play.fights.harm import effects_of
from gmscreen.play.fights.later_blows import require_later_blows_hold
from gmscreen.play.fights.saves import shares_after_saves
from gmscreen.play.handlers.aiming import aimed_again, as_first_met, with_conditions
from gmscreen.play.handlers.blows import aimed_at, joined, judged, rolled, thrown_again
from gmscreen.play.handlers.conditions import notice_risen, only
from gmscreen.play.handlers.spending import MAX_AMOUNT
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.health import HP, MAX_BONUS, MOST_HIT_POINTS, TEMP, is_down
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
        scales = {who: scales[who] for who in _healable(draft, action.targets)}
    one = Blow(GM, notation=str(action.amount))
    one = rolled(draft, GM, one if action.heals else _typed(one, action))
    own = {who: replace(one, rolled=n, notation=str(n)) for who, n in action.own_amounts}
    shares = [
        replace(
            aimed_at(draft, own.get(who, one), who),
            scale=scale,
            critical=action.critical or scale == "double",
        )
        for who, scale in scales.items()
    ]
    shares = [defended(draft.state, share) for share in shares]
    (blows, moved), who = _settle(draft, shares, action.heals), only(scales)
    foes = _foes(draft, blows)
    if action.heals:
        return Healed(*draft.stamp, who, foes=foes, blows=blows, moved=moved)
    wounded = Wounded(*draft.stamp, who, foes=foes, blows=blows, moved=moved)
    return wounded if save is None else replace(wounded, save=save, saved=action.saved)


def _typed(blow: Blow, action: a.Damage | a.MendBlows) -> Blow:
    return replace(blow, damage_type=action.damage_type, extra=action.extra)


def _healable(draft: CampaignDraft, targets: Sequence[str]) -> list[str]:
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
            after = CampaignDraft(draft.campaign, Dice(), draft.stamp[1])
            _settle(after, thrown)
            blow = replace(_aimed(after, action)[place], had=blow.had)
        thrown.append(defended(draft.state, judged(draft, blow)))
    blows, moved = _settle(draft, thrown)
    who = only(action.attackers)
    return Attacked(*draft.stamp, who, foes=_foes(draft, blows), blows=blows, moved=moved)


def _aimed(draft: CampaignDraft, action: a.MakeAttack) -> list[Blow]:
    aimed = []
    for who, chosen, target, edge, _, aim, is_unseen in planned_attacks(
        draft.campaign, action, draft.state
    ):
        foe, bonus = draft.state.foes.get(who), chosen.bonus
        if foe and is_down(foe.numbers):
            raise Refusal(f"{foe.name} is down.")
        swing = Swing(
            who, chosen.name, bonus is None, foe.kind if foe else "", edge=edge, bonus=bonus
        )
        swing = replace(swing, cast=bool(foe and action.spell), unseen=is_unseen, aim=aim)
        swing = with_conditions(draft.state, swing, target)
        # Only a foe keeps its attacks, in which a critical hit looks such a trait up.
        traits = [chosen.deadly_trait] if chosen.deadly and not foe else []
        swing = replace(swing, uncounted=(*swing.uncounted, *traits))
        aimed.append(aimed_at(draft, Blow(target, notation=chosen.damage, swing=swing), target))
    return aimed


def soak(draft: CampaignDraft, action: a.Soak) -> Entry:
    require_between("Damage", action.damage, 1, MAX_AMOUNT)
    soaked = _soak_with(draft, action.who, action.choice)
    blow = aimed_at(draft, Blow(GM, action.damage, soaked=soaked), action.who)
    key, fell = draft.book.token(action.choice).field.key, _settle(draft, [blow]).blows[0].fell
    return Soaked(*draft.stamp, action.who, key=key, damage=action.damage, fell=fell)


def soak_blow(draft: CampaignDraft, action: a.SoakBlow) -> Entry:
    """Soak their blow in that row, or the worst of several."""
    row, who = _row(draft, action.about), action.who
    blows = list(blows_of(row))
    theirs = [place for place, blow in enumerate(blows) if blow.target == who and blow.taken]
    if not theirs or isinstance(row.entry, Healed):
        raise Refusal(f"{draft.state.name(who)} has no damage left to soak there.")
    worst = max(theirs, key=lambda place: blows[place].taken)
    soaked = blows[worst].soaked + _soak_with(draft, who, action.choice)
    blows[worst] = replace(blows[worst], soaked=soaked)
    for place in range(worst + 1, len(blows)):
        blows[place] = _following(draft, row, blows[:place], blows[place])
    settled, moved = _settle(draft, blows, row=row)
    return BlowsMended(*draft.stamp, who, row.id, blows=settled, moved=moved, how="soak")


def mend_blows(draft: CampaignDraft, action: a.MendBlows) -> Entry:
    row = _row(draft, action.about)
    old, blows = blows_of(row), list[Blow]()
    shared = None
    if action.new_faces and not isinstance(row.entry, Attacked):
        shared = rolled(draft, GM, max(old, key=lambda blow: len(blow.extra)))
    more = None
    if action.more:
        more = rolled(draft, GM, _typed(Blow(GM, notation=action.more), action))
    for place, blow in enumerate(old):
        if shared:
            blow = replace(blow, rolled=shared.rolled, dice=shared.dice)
            blow = replace(blow, damage_type=shared.damage_type, extra=shared.extra)
        is_meant = not action.places or place in action.places
        if is_meant and action.target not in (None, blow.target):
            blow = _passed_to(draft, row, blow, action.target or GM)
        if is_meant and blow.swing and action.new_faces:
            unthrown = replace(blow.swing, natural=None, dice=(), said=None, missed=False)
            blow = replace(blow, swing=unthrown, rolled=None, again=None)
        if is_meant and blow.swing and action.missed and blow.landed:
            blow = replace(blow, swing=replace(blow.swing, missed=True))
        if is_meant:
            blow = judged(draft, _as_it_meets(draft, row, blows, blow))
            blow = joined(draft, blow, more) if more and blow.landed else blow
            blow = _mended(draft, blow, action)
        else:
            blow = _following(draft, row, blows, blow)
        # The GM may have set a defence aside, so only a new target or type meets them afresh.
        is_same = blow.target == old[place].target and old[place].landed
        blows.append(defended(draft.state, blow, old[place].shares if is_same else ()))
    if tuple(blows) == old and action.critical:
        raise Refusal("Only a natural 20 throws its damage dice again, and only once.")
    if tuple(blows) == old:
        raise Refusal("Nothing would change.")
    settled, moved = _settle(draft, blows, isinstance(row.entry, Healed), row)
    foes = _foes(draft, settled)
    entry = BlowsMended(*draft.stamp, about=row.id, foes=foes, blows=settled, moved=moved)
    if action.missed:
        return replace(entry, how="miss")
    if action.critical or action.scale in ("half", "double"):
        return replace(entry, how="halving" if action.scale == "half" else "doubling")
    return entry


def _passed_to(draft: CampaignDraft, row: Row, blow: Blow, target: str) -> Blow:
    if blow.soaked:
        raise Refusal("A blow that was soaked can't pass to another: strike it out instead.")
    swing = blow.swing and replace(blow.swing, missed=False, uncounted=())
    blow = aimed_at(draft, replace(blow, swing=swing, defences=()), target)
    # One whom the row has hurt already is reckoned from what they had before it.
    return replace(blow, had=next((b.had for b in blows_of(row) if b.target == target), blow.had))


def _as_it_meets(draft: CampaignDraft, row: Row, before: Sequence[Blow], blow: Blow) -> Blow:
    """Aim again if the blow has a new target, or those before it now leave theirs otherwise."""
    old, now = [*effects_of(blows_of(row))][len(before)], [*effects_of([*before, blow])][-1]
    is_same = (old.blow.target, old.harm.was_down) == (blow.target, now.harm.was_down)
    if is_same or not blow.swing or not draft.state.sheet(blow.target):
        return blow
    then = as_first_met(draft, row, blow)
    if blow.had:
        then.put(blow.target, HP, blow.had[0])
    _settle(then, [one for one in before if one.target == blow.target])
    return aimed_again(draft, then, blow)


def _following(draft: CampaignDraft, row: Row, before: Sequence[Blow], blow: Blow) -> Blow:
    """Return a blow that wasn't corrected itself, as the correction of those before leaves it."""
    try:
        aimed = _as_it_meets(draft, row, before, blow)
        if aimed is blow:
            return blow
        return defended(draft.state, judged(draft, aimed), blow.shares if blow.landed else ())
    except Refusal as refusal:
        name = draft.state.name(blow.target)
        raise Refusal(f"That changes a later attack on {name} too. {refusal}") from None


def _mended(draft: CampaignDraft, blow: Blow, action: a.MendBlows) -> Blow:
    if action.amount is not None and blow.landed:
        amount = require_between("An amount", action.amount, 0, MOST_HIT_POINTS)
        blow = replace(blow, rolled=amount, dice=(), scale="whole", again=None)
        if blow.extra or not blow.damage_type:  # One number doesn't say how much is of each type.
            blow = replace(blow, damage_type="", extra=(), defences=())
    if action.in_full:
        blow = replace(blow, defences=())
    if action.defences and blow.landed:
        blow = counting(blow, action.defences)
    if action.critical and blow.swing and critical_dice(draft.state, blow):
        blow = thrown_again(draft, blow.swing.attacker, blow)
    if action.follows_save and "double" in (blow.scale, action.scale):
        blow = replace(blow, critical=action.scale == "double")
    return replace(blow, scale=action.scale) if action.scale and blow.landed else blow


def _row(draft: CampaignDraft, about: int) -> Row:
    row = draft.campaign.log.row(about)
    if row is None or row.struck or not blows_of(row):
        raise Refusal("Only this session's attacks, damage and healing can be changed.")
    draft.secret |= row.secret
    return row


def _soak_with(draft: CampaignDraft, who: str, choice: str) -> int:
    armour = draft.book.token(choice)
    draft.character(who)
    draft.pay(who, armour.field, 1)
    return draft.roll(who, armour.soak)


class _Settled(NamedTuple):
    blows: tuple[Blow, ...]
    moved: tuple[Move, ...]


def _settle(
    draft: CampaignDraft, blows: Sequence[Blow], heals: bool = False, row: Row | None = None
) -> _Settled:
    """Move each number by what these blows do to it, less what their row has moved already."""
    if row:
        require_later_blows_hold(draft.campaign, row, blows)
    effects, earlier = list(effects_of(blows, heals)), moves_in(row) if row else ()
    due: Counter[tuple[str, str]] = Counter(net_amounts(earlier))
    for effect in effects:
        due[effect.blow.target, HP.key] += effect.hit_points
        due[effect.blow.target, TEMP.key] += effect.temporary
    for who, key, before, after in number_changes(row.changes() if row else ()):
        due[who, key] -= (after or 0) - (before or 0)
    start = draft.state
    draft.reverse_marks(earlier)
    for (who, key), amount in net_amounts(earlier).items():
        if (field := draft.book.field(key)) and (who == GM or draft.state.sheet(who)):
            draft.shift(who, field, -amount)
    for (who, key), amount in due.items():
        if key in (HP.key, TEMP.key) and HP.key in draft.state.numbers(who):
            draft.shift(who, HP if key == HP.key else TEMP, amount)
    draft.moved, fights = [], draft.book.fights
    settled = []
    for effect in effects:
        who, lived = effect.blow.target, not fights.is_out(draft.state.sheet(effect.blow.target))
        if draft.state.sheet(who) and effect.hit_points > 0:
            fights.on_healing(draft, who, effect.harm.was_down)
        elif draft.state.sheet(who) and effect.harm.damage:
            fights.on_damage(draft, who, effect.harm)
        killed = lived and fights.is_out(draft.state.sheet(who))
        settled.append(replace(effect.blow, fell=effect.harm.fell, killed=killed))
    if not heals:
        notice_risen(draft, start)
    return _Settled(tuple(settled), tuple(draft.moved))


def _foes(draft: CampaignDraft, blows: Iterable[Blow]) -> tuple[tuple[str, str], ...]:
    named = (who for b in blows for who in (b.target, b.swing.attacker if b.swing else GM))
    return tuple({who: draft.state.name(who) for who in named if who in draft.state.foes}.items())
