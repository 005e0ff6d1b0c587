"""This module handles attacks, damage and healing, and changing them afterwards."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.changes import character_changed, foe_changed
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
from gmscreen.campaign.fights.rows import blows_of, hit_by, marks_in
from gmscreen.campaign.fights.state import DEAD
from gmscreen.campaign.rolls import Move
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.dice.sources import Dice
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.attacks import critical_dice, planned_attacks
from gmscreen.play.fights.defences import counting, defended
from gmscreen.play.fights.harm import effects_of, land, meeting
from gmscreen.play.fights.saves import shares_after_saves
from gmscreen.play.handlers import conditions
from gmscreen.play.handlers.aiming import aimed_again, with_conditions
from gmscreen.play.handlers.blows import aimed_at, joined, judged, rolled, thrown_again
from gmscreen.play.handlers.conditions import notice_risen, only
from gmscreen.play.handlers.later_rows import require_same_saves, rewound, take_blows_back
from gmscreen.play.handlers.spending import MAX_AMOUNT
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.health import HP, MAX_BONUS, MOST_HIT_POINTS, is_down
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
            blow = replace(_aimed(_after(draft, thrown), action)[place], had=blow.had)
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
    with _dealt_anew(draft, row) as blows:
        theirs = [place for place, blow in enumerate(blows) if blow.target == who and blow.taken]
        if not theirs or isinstance(row.entry, Healed):
            raise Refusal(f"{draft.state.name(who)} has no damage left to soak there.")
        worst = max(theirs, key=lambda place: blows[place].taken)
        soaked = blows[worst].soaked + _soak_with(draft, who, action.choice)
        blows[worst] = replace(blows[worst], soaked=soaked)
        for place in range(worst + 1, len(blows)):
            blows[place] = _following(draft, row, blows[:place], blows[place])
    moved = tuple(draft.moved)
    return BlowsMended(*draft.stamp, who, row.id, blows=tuple(blows), moved=moved, how="soak")


def mend_blows(draft: CampaignDraft, action: a.MendBlows) -> Entry:
    row = _row(draft, action.about)
    if action.target and not draft.state.sheet(action.target):
        raise Refusal(f"{draft.state.name(action.target)} is no longer there to take it.")
    with _dealt_anew(draft, row) as blows:
        old = blows.copy()
        if action.new_faces and not isinstance(row.entry, Attacked):
            blows[:] = _sharing_new_dice(draft, blows)
        more = action.more and rolled(draft, GM, _typed(Blow(GM, notation=action.more), action))
        for place, blow in enumerate(blows):
            if action.places and place not in action.places:
                blow = _following(draft, row, blows[:place], blow)
            else:
                blow = _as_it_meets(draft, row, blows[:place], _redirected(draft, blow, action))
                blow = _mended(draft, judged(draft, blow), action, more or None)
            # The GM may have set a defence aside, so only a new target or type meets them afresh.
            is_same = blow.target == old[place].target and old[place].landed
            blows[place] = defended(draft.state, blow, old[place].shares if is_same else ())
        if blows == old and action.critical:
            raise Refusal("Only a natural 20 throws its damage dice again, and only once.")
        if blows == old:
            raise Refusal("Nothing would change.")
        if isinstance(row.entry, Healed) and action.target:
            _healable(draft, [action.target])
    foes, moved = _foes(draft, blows), tuple(draft.moved)
    entry = BlowsMended(*draft.stamp, about=row.id, foes=foes, blows=tuple(blows), moved=moved)
    if action.missed:
        return replace(entry, how="miss")
    if action.critical or action.scale in ("half", "double"):
        return replace(entry, how="halving" if action.scale == "half" else "doubling")
    return entry


@contextmanager
def _dealt_anew(draft: CampaignDraft, row: Row) -> Iterator[list[Blow]]:
    """Take the row's blows back, yield them to be changed, and deal them as any others are."""
    heals = isinstance(row.entry, Healed)
    with rewound(draft, row):
        take_blows_back(draft, row)
        blows = [meeting(draft.state, blow) for blow in blows_of(row)]
        yield blows
        require_same_saves(draft, row, blows)
        _unmark(draft, row, hit_by(blows_of(row)) - hit_by(blows))
        blows[:] = land(draft, blows, heals)
    if not heals:
        notice_risen(draft, draft.campaign.state)


def _unmark(draft: CampaignDraft, row: Row, spared: set[str]) -> None:
    """Take from these fighters the conditions that the row's blows gave them."""
    for mark, bearers in reversed(marks_in(row)):
        whose = spared.intersection(bearers)
        changes = (c for c in mark.changes if (character_changed(c) or foe_changed(c)) in whose)
        conditions.undo(draft, changes)


def _sharing_new_dice(draft: CampaignDraft, blows: Sequence[Blow]) -> list[Blow]:
    new = rolled(draft, GM, max(blows, key=lambda blow: len(blow.extra)))
    return [
        replace(one, rolled=new.rolled, dice=new.dice, damage_type=new.damage_type, extra=new.extra)
        for one in blows
    ]


def _redirected(draft: CampaignDraft, blow: Blow, action: a.MendBlows) -> Blow:
    """Return the blow with its new target, or with its roll to hit set aside."""
    if action.target is not None and action.target != blow.target:
        if blow.soaked:
            raise Refusal("A blow that was soaked can't pass to another: strike it out instead.")
        swing = blow.swing and replace(blow.swing, missed=False, uncounted=())
        blow = aimed_at(draft, replace(blow, swing=swing, defences=()), action.target)
    if blow.swing and action.new_faces:
        unthrown = replace(blow.swing, natural=None, dice=(), said=None, missed=False)
        blow = replace(blow, swing=unthrown, rolled=None, again=None)
    if blow.swing and action.missed and blow.landed:
        blow = replace(blow, swing=replace(blow.swing, missed=True))
    return blow


def _as_it_meets(draft: CampaignDraft, row: Row, before: Sequence[Blow], blow: Blow) -> Blow:
    """Aim again if the blow has a new target, or those before it now leave theirs otherwise."""
    old, now = [*effects_of(blows_of(row))][len(before)], [*effects_of([*before, blow])][-1]
    is_same = (old.blow.target, old.harm.was_down) == (blow.target, now.harm.was_down)
    if is_same or not blow.swing or not draft.state.sheet(blow.target):
        return blow
    then = _after(draft, before)
    _unmark(then, row, {blow.target})
    return aimed_again(draft, then, blow)


def _after(draft: CampaignDraft, blows: Iterable[Blow]) -> CampaignDraft:
    """Return a spare draft in which these blows have landed."""
    spare = CampaignDraft(draft.campaign, Dice(), draft.stamp[1])
    spare.state = draft.state
    land(spare, blows)
    return spare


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


def _mended(draft: CampaignDraft, blow: Blow, action: a.MendBlows, more: Blow | None) -> Blow:
    if more and blow.landed:
        blow = joined(draft, blow, more)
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


def _settle(draft: CampaignDraft, blows: Sequence[Blow], heals: bool = False) -> _Settled:
    landed = land(draft, blows, heals)
    if not heals:
        notice_risen(draft, draft.campaign.state)
    return _Settled(landed, tuple(draft.moved))


def _foes(draft: CampaignDraft, blows: Iterable[Blow]) -> tuple[tuple[str, str], ...]:
    named = (who for b in blows for who in (b.target, b.swing.attacker if b.swing else GM))
    return tuple({who: draft.state.name(who) for who in named if who in draft.state.foes}.items())
