"""This module changes attacks, damage and healing after they have been dealt."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from gmscreen.campaign.changes import character_changed, foe_changed, number_changes
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import (
    Attacked,
    Blow,
    BlowsMended,
    Edge,
    Healed,
    Marked,
    Wounded,
)
from gmscreen.campaign.fights.rows import (
    blows_of,
    hit_by,
    mark_after,
    marks_in,
    soaks_of,
    without_asides,
)
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.attacks import critical_dice
from gmscreen.play.fights.defences import counting, defended, without_weakness
from gmscreen.play.fights.further_damage import swapped
from gmscreen.play.fights.harm import effects_of, land, meeting
from gmscreen.play.handlers.aiming import aimed_again
from gmscreen.play.handlers.blows import aimed_at, joined, judged, rolled, thrown_again
from gmscreen.play.handlers.conditions import notice_risen, reword
from gmscreen.play.handlers.later_rows import (
    require_same_saves,
    rewound,
    take_blows_back,
    undo_health,
)
from gmscreen.play.handlers.wounds import after_landing, foes_in, healable, soak_with, with_types
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.health import AC, MOST_HIT_POINTS


def soak_blow(draft: CampaignDraft, action: a.SoakBlow) -> Entry:
    """Soak their blow in that row, or the worst of several."""
    row, who = _row(draft, action.about), action.who
    if draft.campaign.log.has_moved_on(row.id):
        raise Refusal("It is too late to soak that, since the story has moved on.")
    with _dealt_anew(draft, row) as blows:
        theirs = [place for place, blow in enumerate(blows) if blow.target == who and blow.taken]
        if not theirs or isinstance(row.entry, Healed):
            raise Refusal(f"{draft.state.name(who)} has no damage left to soak there.")
        worst = max(theirs, key=lambda place: blows[place].taken)
        soaked = blows[worst].soaked + soak_with(draft, who, action.choice)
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
        more = action.more and rolled(draft, GM, with_types(Blow(GM, notation=action.more), action))
        for place, blow in enumerate(blows):
            if action.places and place not in action.places:
                blow = _following(draft, row, blows[:place], blow)
            else:
                blow = _as_it_meets(draft, row, blows[:place], _redirected(draft, blow, action))
                if action.edge:
                    blow = _with_edge(draft, row, blows[:place], blow, action.edge)
                if action.ac is not None:
                    blow = _against_ac(blow, action.ac)
                if action.instead:
                    blow = _with_other_damage(blow, *action.instead)
                blow = _mended(draft, judged(draft, blow), action, more or None)
                if action.amount is not None and not action.places and _is_shared_out(row):
                    blow = replace(blow, scale=old[place].scale)
            # The GM may have set a defence aside, so only a new target or type meets them afresh.
            is_same = blow.target == old[place].target and old[place].landed
            if not isinstance(row.entry, Healed):
                blow = defended(draft.state, blow, old[place].shares if is_same else ())
            blows[place] = blow
        if blows == old and action.critical:
            raise Refusal("Only a natural 20 throws its damage dice again, and only once.")
        if blows == old:
            raise Refusal("Nothing would change.")
        if isinstance(row.entry, Healed) and action.target:
            healable(draft, [action.target])
    entry = _entry(draft, row, blows)
    if action.drain:
        return replace(entry, how="drain")
    if action.missed:
        return replace(entry, how="miss")
    if action.critical or action.scale in ("half", "double"):
        return replace(entry, how="halving" if action.scale == "half" else "doubling")
    return entry


def _is_shared_out(row: Row) -> bool:
    """Say whether its amount is one total, of which each target takes their own share."""
    wound = row.entry
    return isinstance(wound, Wounded) and (wound.save is not None or len(wound.blows) > 1)


def set_aside(draft: CampaignDraft, action: a.SetAside) -> Entry:
    row = _row(draft, action.about)
    with _dealt_anew(draft, row, is_final=False) as blows:
        blows[:] = (replace(b, scale="none") if b.target == action.who else b for b in blows)
    return replace(_entry(draft, row, blows), how="aside")


def deal_again(draft: CampaignDraft, action: a.DealAgain) -> Entry:
    row = _row(draft, action.about)
    dealt = without_asides(row)
    with _dealt_anew(draft, row) as blows:
        for place, blow in enumerate(blows_of(dealt)):
            if isinstance(row.entry, Healed):
                healable(draft, [blow.target])
            blows[place] = _following(draft, dealt, blows[:place], meeting(draft.state, blow))
    return replace(_entry(draft, row, blows), how="again")


def _entry(draft: CampaignDraft, row: Row, blows: Sequence[Blow]) -> BlowsMended:
    foes, moved = foes_in(draft, blows), tuple(draft.moved)
    return BlowsMended(*draft.stamp, about=row.id, foes=foes, blows=tuple(blows), moved=moved)


@contextmanager
def _dealt_anew(draft: CampaignDraft, row: Row, is_final: bool = True) -> Iterator[list[Blow]]:
    """Take the row's blows back, yield them to be changed, and deal them as any others are."""
    heals = isinstance(row.entry, Healed)
    with rewound(draft, row):
        take_blows_back(draft, row)
        blows = [meeting(draft.state, blow) for blow in blows_of(row)]
        yield blows
        if is_final:
            blows[:] = _without_needless_soaks(draft, without_asides(row), blows)
            require_same_saves(draft, without_asides(row), blows)
        _unmark(draft, row, hit_by(blows_of(row)) - hit_by(blows))
        blows[:] = land(draft, blows, heals)
    for mark, bearers in marks_in(row):
        words = mark_after(mark, blows_of(row), blows).condition.words
        for who in hit_by(blows).intersection(bearers):
            if words != mark.condition.words and draft.state.sheet(who):
                reword(draft, mark, who, words)
    if not heals:
        notice_risen(draft, draft.campaign.state)


def _without_needless_soaks(draft: CampaignDraft, row: Row, blows: list[Blow]) -> Iterator[Blow]:
    """Give back the chips that soaked a blow which no longer hurts their owner."""
    for place, (old, blow) in enumerate(zip(blows_of(row), blows, strict=True)):
        if old.soaked and not (blow.landed and blow.defended and blow.target == old.target):
            changes = (change for soak in soaks_of(row, place) for change in soak.changes)
            for who, key, _, _ in number_changes(changes):
                if (field := draft.book.field(key)) and field.token and draft.state.sheet(who):
                    draft.shift(who, field, 1)
            blow = replace(blow, soaked=0)
        yield blow


def _unmark(draft: CampaignDraft, row: Row, spared: set[str]) -> None:
    """Take from these fighters the conditions that the row's blows gave them."""
    for mark, bearers in reversed(marks_in(row)):
        whose = spared.intersection(bearers)
        first = next(one for one in row.entries if isinstance(one, Marked) and one.id == mark.id)
        for who in filter(draft.state.sheet, whose if first.condition != mark.condition else ()):
            reword(draft, mark, who, first.condition.words)  # Its changes have its first words.
        changes = [c for c in mark.changes if (character_changed(c) or foe_changed(c)) in whose]
        undo_health(draft, changes)


def _sharing_new_dice(draft: CampaignDraft, blows: Sequence[Blow]) -> list[Blow]:
    new = rolled(draft, GM, max(blows, key=lambda blow: len(blow.extra)))
    return [
        replace(one, rolled=new.rolled, dice=new.dice, damage_type=new.damage_type, extra=new.extra)
        for one in blows
    ]


def _redirected(draft: CampaignDraft, blow: Blow, action: a.MendBlows) -> Blow:
    """Return the blow with its new target, or with its roll to hit set aside."""
    if action.target is not None and action.target != blow.target:
        swing = blow.swing and replace(blow.swing, missed=False, uncounted=())
        blow = aimed_at(draft, replace(blow, swing=swing, defences=(), drain=None), action.target)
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
    return _aimed_after(draft, row, before, blow)


def _aimed_after(draft: CampaignDraft, row: Row, before: Sequence[Blow], blow: Blow) -> Blow:
    then = after_landing(draft, before)
    _unmark(then, row, {blow.target})
    return aimed_again(draft, then, blow)


def _with_edge(
    draft: CampaignDraft, row: Row, before: Sequence[Blow], blow: Blow, edge: Edge
) -> Blow:
    if not (blow.swing and blow.swing.aim):
        raise Refusal("Only a roll to hit takes advantage.")
    swing = replace(blow.swing, aim=replace(blow.swing.aim, edge=edge))
    return _aimed_after(draft, row, before, replace(blow, swing=swing))


def _against_ac(blow: Blow, ac: int) -> Blow:
    if not blow.swing or blow.swing.bonus is None:
        raise Refusal("Only a roll to hit meets an AC.")
    ac = require_between("An AC", ac, AC.low, AC.high)
    return replace(blow, swing=replace(blow.swing, ac=ac, missed=False))


def _with_other_damage(blow: Blow, old: str, new: str) -> Blow:
    """Return the hit with its damage still to be thrown."""
    if not (blow.swing and (notation := swapped(blow.notation, old, new))):
        raise Refusal(f"That is no attack that deals {old}.")
    blow = replace(blow, notation=notation, rolled=None, again=None, dice=())
    if all(f"+{one.notation}+" in f"{notation}+" for one in blow.extra):
        return blow
    return _untyped(blow)  # Its types no longer add up.


def _untyped(blow: Blow) -> Blow:
    hardness = tuple(one for one in blow.defences if one.how == "Hardness")
    return replace(blow, damage_type="", extra=(), defences=hardness)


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
            blow = _untyped(blow)
    if action.drain or action.undrained:
        blow = replace(blow, drain=action.drain)
    if action.in_full:
        blow = replace(blow, defences=())
    if action.without_weakness:
        blow = without_weakness(blow)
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
