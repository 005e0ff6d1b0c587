"""This module works out what blows and healing do to their targets' hit points."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import Blow
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Damage
from gmscreen.play.fights.maximums import drain
from gmscreen.rules.draft import Draft
from gmscreen.rules.fights import Harm
from gmscreen.rules.health import HP, MAX_HP, MOST_HIT_POINTS, TEMP, numbers_now


class BlowEffect(NamedTuple):
    blow: Blow
    hit_points: int
    temporary: int
    """These two are what the blow adds to each number."""
    harm: Harm


def effects_of(blows: Iterable[Blow], heals: bool = False) -> Iterator[BlowEffect]:
    """Work each blow out from what its target had before the row, and the blows before it."""
    standing: dict[str, tuple[int, int, int]] = {}
    for blow in blows:
        if blow.had is None:
            yield BlowEffect(blow, 0, 0, Harm(blow.taken, 0, blow.critical, False, False))
            continue
        points, temporary, most = standing.get(blow.target, blow.had)
        damage = 0 if heals else blow.taken
        shielded = min(temporary, damage)
        lost = min(points, damage - shielded)
        most = max(0, most - blow.drained)
        moved = min(most - points, blow.taken if heals else -lost)
        standing[blow.target] = (points + moved, temporary - shielded, most)
        harm = Harm(damage, damage - shielded - lost, blow.critical, 0 < points == lost, not points)
        yield BlowEffect(blow, moved, -shielded, harm)


def meeting(state: State, blow: Blow) -> Blow:
    """Return the blow with what its target has in this state, if their hit points are kept."""
    numbers = state.numbers(blow.target)
    if HP.key not in numbers:
        return replace(blow, had=None)
    most = numbers_now(state.sheet(blow.target)).get(MAX_HP.key, MOST_HIT_POINTS)
    return replace(blow, had=(numbers[HP.key], TEMP.value(numbers), most))


def land(draft: Draft, blows: Iterable[Blow], heals: bool = False) -> tuple[Blow, ...]:
    """Deal the blows, and leave in `draft.moved` what else the game makes of them."""
    effects, fights = list(effects_of(blows, heals)), rulebook(draft.state).fights
    for effect in (effect for effect in effects if effect.blow.had):
        draft.shift(effect.blow.target, HP, effect.hit_points)
        draft.shift(effect.blow.target, TEMP, effect.temporary)
    draft.moved, landed = [], []
    for effect in effects:
        who, lived = effect.blow.target, not fights.is_out(draft.state.sheet(effect.blow.target))
        if draft.state.sheet(who) and effect.hit_points > 0:
            fights.on_healing(draft, who, effect.harm.was_down)
        elif draft.state.sheet(who) and effect.harm.damage:
            fights.on_damage(draft, who, effect.harm)
        if effect.blow.drain and effect.blow.drained:
            drain(draft, who, effect.blow.drained, effect.blow.drain.until)
        killed = lived and fights.is_out(draft.state.sheet(who))
        landed.append(replace(effect.blow, fell=effect.harm.fell, killed=killed))
    return tuple(landed)


def full_healing(state: State) -> Damage:
    """It reaches the PCs who are away too, as a rest does."""
    pcs = (who for who in state.in_play() if not (state.characters[who].npc or state.is_dead(who)))
    sheets = {who: numbers_now(state.sheet(who)) for who in pcs}
    lost = {who: MAX_HP.value(n) - HP.value(n) for who, n in sheets.items() if HP.key in n}
    hurt = {who: points for who, points in lost.items() if points > 0}
    most = max(hurt.values(), default=0)
    return Damage(tuple(hurt), most, heals=True, own_amounts=tuple(hurt.items()))
