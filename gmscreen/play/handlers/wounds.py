"""Attacks, damage and healing, and changing them afterwards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle

from msgspec.structs import replace

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import (
    Attacked,
    Blow,
    BlowsMended,
    Edge,
    Healed,
    Soaked,
    Swing,
    Wounded,
)
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.dice import notation
from gmscreen.dice.sources import require_possible, thrown, thrown_exactly
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.fighters import armour_class, critical_dice, find_attack, hits
from gmscreen.play.fights.saves import shares_after_saves
from gmscreen.play.handlers.conditions import only
from gmscreen.play.handlers.spending import MAX_AMOUNT
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.health import HP, MAX_BONUS, MAX_HP, MOST_HIT_POINTS, TEMP, is_down

_TO_HIT: dict[Edge, str] = {"": "d20", "adv": "2d20kh1", "dis": "2d20kl1"}


def damage(draft: CampaignDraft, action: a.Damage) -> Entry:
    if not action.targets:
        raise Refusal("Nobody is chosen to take it.")
    for who in action.targets:
        if HP.key not in draft.numbers(who, HP):
            raise Refusal(f"{draft.state.name(who)} has no hit points yet.")
    if action.amount == 0:
        raise Refusal("0 hit points change nothing.")
    scales, save = shares_after_saves(draft.campaign, action)
    one = _rolled(draft, GM, Blow(GM, notation=str(action.amount)))
    shares = [replace(_aimed(draft, one, who), scale=scale) for who, scale in scales.items()]
    blows, who = _settle(draft, shares, action.heals), only(action.targets)
    if action.heals:
        return Healed(*draft.stamp, who, foes=_foes(draft, blows), blows=blows)
    return Wounded(*draft.stamp, who, foes=_foes(draft, blows), blows=blows, save=save)


def attack(draft: CampaignDraft, action: a.MakeAttack) -> Entry:
    require_between("A modifier", action.modifier, -MAX_BONUS, MAX_BONUS)
    if not action.attackers or not action.targets:
        raise Refusal("An attack needs a foe who stands, and a target.")
    aimed = []
    for who, target in zip(action.attackers, cycle(action.targets)):
        foe, name = draft.state.foes.get(who), draft.state.name(who)
        if foe is None or (chosen := find_attack(foe, action.name)) is None:
            raise Refusal(f"{name} has no such attack. One is written as club=+4/2d8.")
        if is_down(draft.state.numbers(who)):
            raise Refusal(f"{name} is down.")
        bonus = None if chosen.bonus is None else chosen.bonus + action.modifier
        swing = Swing(who, chosen.name, bonus is None, foe.kind, edge=action.edge, bonus=bonus)
        aimed.append(_aimed(draft, Blow(target, notation=chosen.damage, swing=swing), target))
    blows = _settle(draft, [_judged(draft, blow) for blow in aimed])
    return Attacked(*draft.stamp, only(action.attackers), foes=_foes(draft, blows), blows=blows)


def soak(draft: CampaignDraft, action: a.Soak) -> Entry:
    require_between("Damage", action.damage, 1, MAX_AMOUNT)
    soaked = _soak_with(draft, action.who, action.choice)
    blow = _aimed(draft, Blow(GM, action.damage, soaked=soaked), action.who)
    key, fell = draft.book.token(action.choice).field.key, _settle(draft, [blow])[0].fell
    return Soaked(*draft.stamp, action.who, key=key, damage=action.damage, fell=fell)


def soak_blow(draft: CampaignDraft, action: a.SoakBlow) -> Entry:
    """Of several blows, the worst."""
    row, who = _row(draft, action.about), action.who
    blows = list(blows_of(row))
    theirs = [place for place, blow in enumerate(blows) if blow.target == who and blow.taken]
    if not theirs or isinstance(row.entry, Healed):
        raise Refusal(f"{draft.state.name(who)} has no damage left to soak there.")
    worst = max(theirs, key=lambda place: blows[place].taken)
    soaked = blows[worst].soaked + _soak_with(draft, who, action.choice)
    blows[worst] = replace(blows[worst], soaked=soaked)
    return BlowsMended(*draft.stamp, who, row.id, blows=_settle(draft, blows, row=row), how="soak")


def mend_blows(draft: CampaignDraft, action: a.MendBlows) -> Entry:
    row = _row(draft, action.about)
    old, blows = blows_of(row), list[Blow]()
    shared = None
    if action.new_faces and not isinstance(row.entry, Attacked):
        shared = _rolled(draft, GM, old[0])
    for place, blow in enumerate(old):
        if shared:
            blow = replace(blow, rolled=shared.rolled, dice=shared.dice)
        is_meant = not action.places or place in action.places
        blows.append(_mended(draft, blow, action) if is_meant else blow)
    if tuple(blows) == old and action.critical:
        raise Refusal("Only a natural 20 throws its damage dice again, and only once.")
    if tuple(blows) == old:
        raise Refusal("Nothing would change.")
    settled = _settle(draft, blows, isinstance(row.entry, Healed), row)
    entry = BlowsMended(*draft.stamp, about=row.id, foes=_foes(draft, settled), blows=settled)
    if action.critical or action.scale in ("half", "double"):
        return replace(entry, how="halving" if action.scale == "half" else "doubling")
    return entry


def _mended(draft: CampaignDraft, blow: Blow, action: a.MendBlows) -> Blow:
    if action.target not in (None, blow.target):
        if blow.soaked:
            raise Refusal("A blow that was soaked can't pass to another: strike it out instead.")
        blow = _aimed(draft, blow, action.target or GM)
    if blow.swing and action.new_faces:
        blow = replace(blow, swing=replace(blow.swing, natural=None), rolled=None, again=None)
    blow = _judged(draft, blow)
    if action.amount is not None and blow.landed:
        amount = require_between("An amount", action.amount, 0, MOST_HIT_POINTS)
        blow = replace(blow, rolled=amount, dice=(), scale="whole", again=None)
    if action.critical and blow.swing and (dice := critical_dice(blow)):
        _, again = thrown(draft.dice, blow.swing.attacker, notation.parse(dice))
        blow = replace(blow, again=max(0, again))
    return replace(blow, scale=action.scale) if action.scale and blow.landed else blow


def _row(draft: CampaignDraft, about: int) -> Row:
    row = draft.campaign.log.row(about)
    if row is None or row.struck or not blows_of(row):
        raise Refusal("Only this session's attacks, damage and healing can be changed.")
    return row


def _soak_with(draft: CampaignDraft, who: str, choice: str) -> int:
    armour = draft.book.token(choice)
    draft.character(who)
    draft.pay(who, armour.field, 1)
    return draft.roll(who, armour.soak)


def _aimed(draft: CampaignDraft, blow: Blow, target: str) -> Blow:
    numbers, swing, had = draft.numbers(target, HP), blow.swing, None
    if swing and swing.attacker == target:
        raise Refusal(f"{draft.state.name(target)} can't be their own target.")
    if HP.key in numbers:
        had = (numbers[HP.key], TEMP.value(numbers), numbers.get(MAX_HP.key, MOST_HIT_POINTS))
    if swing and swing.bonus is not None:
        swing = replace(swing, ac=armour_class(draft.state, target))
    return replace(blow, target=target, had=had, swing=swing)


def _judged(draft: CampaignDraft, blow: Blow) -> Blow:
    """Throws what is still to be thrown: the damage only on a hit."""
    if (swing := blow.swing) is None:
        return blow
    if swing.bonus is None:
        return _rolled(draft, swing.attacker, blow) if blow.rolled is None else blow
    natural, dice = swing.natural, swing.dice
    if natural is None:
        to_hit = notation.parse(_TO_HIT[swing.edge])
        if said := draft.dice.said_total(swing.attacker, to_hit):
            dice, natural = (), said.natural or said.value - swing.bonus
            require_possible(to_hit, natural)
        else:
            dice, natural = thrown_exactly(draft.dice, swing.attacker, to_hit)
    swing = replace(swing, natural=natural, dice=dice, hit=hits(natural, swing.bonus, swing.ac))
    blow = replace(blow, swing=swing)
    if not swing.hit:
        return replace(blow, rolled=None, dice=(), scale="whole")
    return _rolled(draft, swing.attacker, blow) if blow.rolled is None else blow


def _rolled(draft: CampaignDraft, roller: str, blow: Blow) -> Blow:
    if blow.notation.isdecimal():
        return replace(blow, rolled=int(blow.notation))
    dice, total = thrown(draft.dice, roller, notation.parse(blow.notation))
    return replace(blow, rolled=max(0, total), dice=dice)


def _settle(
    draft: CampaignDraft, blows: Sequence[Blow], heals: bool = False, row: Row | None = None
) -> tuple[Blow, ...]:
    """Moves each number by what these blows do to it, less what their row has moved already."""
    due: Counter[tuple[str, str]] = Counter()
    firsts: dict[str, tuple[int, int, int]] = {}
    settled = []
    for blow in blows:
        who, fell = blow.target, False
        if blow.had:
            points, temporary, most = firsts.setdefault(who, blow.had)
            points, temporary = points + due[who, HP.key], temporary + due[who, TEMP.key]
            shielded = 0 if heals else min(temporary, blow.taken)
            moved = min(most - points, blow.taken) if heals else -min(points, blow.taken - shielded)
            due[who, TEMP.key] -= shielded
            due[who, HP.key] += moved
            fell = moved < 0 and points + moved == 0
        settled.append(replace(blow, fell=fell))
    for who, key, before, after in number_changes(row.changes() if row else ()):
        due[who, key] -= (after or 0) - (before or 0)
    for (who, key), amount in due.items():
        if key in (HP.key, TEMP.key) and HP.key in draft.state.numbers(who):
            draft.shift(who, HP if key == HP.key else TEMP, amount)
    return tuple(settled)


def _foes(draft: CampaignDraft, blows: Iterable[Blow]) -> tuple[tuple[str, str], ...]:
    named = (who for b in blows for who in (b.target, b.swing.attacker if b.swing else GM))
    return tuple({who: draft.state.name(who) for who in named if who in draft.state.foes}.items())
