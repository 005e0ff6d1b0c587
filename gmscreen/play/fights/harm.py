"""This module works out what blows and healing do to their targets' hit points."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmscreen.campaign.fights.entries import Blow
from gmscreen.campaign.state import State
from gmscreen.play.fights.actions import Damage
from gmscreen.rules.fights import Harm
from gmscreen.rules.health import HP, MAX_HP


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
        moved = min(most - points, blow.taken) if heals else -lost
        standing[blow.target] = (points + moved, temporary - shielded, most)
        harm = Harm(damage, damage - shielded - lost, blow.critical, 0 < points == lost, not points)
        yield BlowEffect(blow, moved, -shielded, harm)


def full_healing(state: State) -> Damage:
    sheets = {who: state.numbers(who) for who in state.party()}
    lost = {who: MAX_HP.value(n) - HP.value(n) for who, n in sheets.items() if HP.key in n}
    hurt = {who: points for who, points in lost.items() if points > 0}
    most = max(hurt.values(), default=0)
    return Damage(tuple(hurt), most, heals=True, own_amounts=tuple(hurt.items()))
