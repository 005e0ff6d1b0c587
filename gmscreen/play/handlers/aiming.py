"""This module counts conditions in an attack, and counts them again when a correction has changed
whom it meets, or whether they are down.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import AttackOptions, Blow, Edge, Swing
from gmscreen.campaign.state import State
from gmscreen.dice.sources import ContinuedDice, thrown_exactly
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.ambush import with_unseen
from gmscreen.play.fights.attacks import attack_dice, attack_modifiers, modifiers_left_out, on_ac
from gmscreen.play.handlers.blows import aimed_at
from gmscreen.rules.attributes import EDGE_NAMES
from gmscreen.rules.fights import ConditionModifier, net_edge
from gmscreen.text import listed, signed


def with_conditions(state: State, swing: Swing, target: str) -> Swing:
    """Return the swing with what the conditions of both do to it, in place of what they did."""
    if swing.bonus is None:
        return swing
    who, aim = swing.attacker, swing.aim or AttackOptions(swing.edge, counts_conditions=False)
    met = with_unseen(state, who) if swing.unseen else state
    counted = list(attack_modifiers(met, aim, who, target))
    edge = net_edge((aim.edge, *(one.edge for one in counted)))
    added = sum(one.add for one in counted)
    changes = defaultdict[str, list[str]](list)
    for one in on_ac(met, target, who):
        changes[one.name].append(signed(one.add))
    lowered = (f"{name}: AC {' and '.join(numbers)}" for name, numbers in changes.items())
    cancel = not edge and any(one.edge for one in counted)
    causes = _cancelling(counted) if cancel else _causes(counted)
    repeated = [f"Multiple attack penalty: {signed(aim.penalty)}"] if aim.penalty else []
    return replace(
        swing,
        aim=replace(aim, added=added),
        edge=edge,
        bonus=swing.bonus + added - aim.added,
        said=None if swing.said is None else swing.said + added - aim.added,
        causes=", ".join((*repeated, *causes, *lowered)),
        always_critical=any(one.critical for one in counted),
        uncounted=tuple(map(_cause, modifiers_left_out(met, aim, who, target))),
    )


def _causes(counted: Sequence[ConditionModifier]) -> Iterator[str]:
    """Name an advantage once, however many give it. Name once a cause that has two effects."""
    effects = defaultdict[str, list[str]](list)
    for edge in dict.fromkeys(one.edge for one in counted if one.edge):
        effects[listed(one.name for one in counted if one.edge == edge)].append(EDGE_NAMES[edge])
    for one in counted:
        if not one.edge:
            effects[_source(one)].append(_effect(one))
    yield from (f"{source}: {listed(own)}" for source, own in effects.items())


def _cancelling(counted: Sequence[ConditionModifier]) -> Iterator[str]:
    """Yield `Advantage (Down) and disadvantage (Down, from afar) cancel`, and then the rest."""

    def reasons(edge: Edge) -> str:
        own = (one for one in counted if one.edge == edge)
        names = listed(map(_source, own))
        return names and f" ({names})"

    yield f"Advantage{reasons('adv')} and disadvantage{reasons('dis')} cancel"
    yield from (_cause(one) for one in counted if not one.edge)


def _cause(one: ConditionModifier) -> str:
    return f"{_source(one)}: {_effect(one)}"


def _effect(one: ConditionModifier) -> str:
    return EDGE_NAMES[one.edge] or ("critical if it hits" if one.critical else signed(one.add))


def _source(one: ConditionModifier) -> str:
    return one.name + ", from afar" * (one.near is False)


def aimed_again(draft: CampaignDraft, then: CampaignDraft, blow: Blow) -> Blow:
    """Aim at the target as they stand in `then`. The first dice count, and more may be thrown."""
    if (old := blow.swing) is None or old.bonus is None:
        return blow
    swing = with_conditions(then.state, old, blow.target)
    if swing.edge != old.edge:
        # A total that was said doesn't tell which die came first, so it is asked for again.
        swing = replace(swing, dice=(), natural=None, said=None)
        if old.dice and not old.missed:
            source = ContinuedDice(old.dice, draft.dice)
            to_hit = attack_dice(draft.book.fights, swing.edge)
            dice, natural = thrown_exactly(source, swing.attacker, to_hit)
            swing = replace(swing, dice=dice, natural=natural)
    return replace(aimed_at(then, replace(blow, swing=swing), blow.target), had=blow.had)
