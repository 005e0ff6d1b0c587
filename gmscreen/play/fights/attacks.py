"""This module works out what can be told of a foe's attack before it is made: who can make it, and
its chance.
"""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import Attacked, AttackOptions, Blow, Edge, Swing
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Attack, Foe, bears, is_called
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice import notation
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import MakeAttack
from gmscreen.play.fights.ambush import counts_unseen, lies_in_wait, with_unseen
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.bloodied import as_it_stands
from gmscreen.play.fights.fighters import like_foes
from gmscreen.play.fights.this_turn import rows_of_this_turn
from gmscreen.refusal import Refusal
from gmscreen.rules.fights import ConditionModifier, FightRules, net_edge
from gmscreen.rules.health import AC, is_down
from gmscreen.rules.modifiers import modifiers_on, unstacked
from gmscreen.text import hyphenated

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster

_MISSILE = re.compile(
    r"(?i)\b(?:(?:long|short|cross)?bow|sling|dart|arrow|bolt|ray|blowgun|pistol|musket|rifle"
    r"|thrown|ranged)s?\b"
)
_ADDED = re.compile(r"(^|[-+])[0-9]+(?=[-+]|$)")
_NO_PENALTY = re.compile(
    r"(?i)(?:\bno|(?:n['’]t|\bnot) (?:take|apply|have|suffer)(?: a| the| any)?)"
    r" multiple attack penalt(?:y|ies)\b(?! to the| until)"
)
_BONUS = re.compile(
    r"(?i)(?<![\w)])[-+−–] ?[0-9]|[a-z]\+[0-9]|\bAC\b|\b(?:dis)?advantage\b|\b(?:cover|shield)\b"
)
"""A condition in the GM's own words seems to bear on an attack if it has one of these."""


class PlannedAttack(NamedTuple):
    who: str
    attack: Attack
    """Its bonus has all that is added to it this time."""
    target: str
    edge: Edge
    counted: list[ConditionModifier]
    """The conditions of both do this to it, apart from the target's AC."""
    aim: AttackOptions
    is_unseen: bool

    def meets(self, state: State) -> State:
        """Return the state in which this attack's conditions are looked up."""
        return with_unseen(state, self.who) if self.is_unseen else state


def find_attack(foe: Foe, name: str = "") -> Attack | None:
    """Return the attack of this name, or the foe's first."""
    fitting = (a for a in foe.attacks if not name or hyphenated(a.name) == hyphenated(name))
    return next(fitting, None)


def is_ranged(monster: "Monster | None", name: str) -> bool:
    """Say whether an attack comes from afar. One that no block prints is judged by its name."""
    printed = [one for one in monster.attacks if one.name == name] if monster else []
    return printed[0].is_ranged if printed else bool(_MISSILE.search(name))


def is_usually_near(campaign: Campaign, who: str, name: str) -> bool:
    """Say whether this foe makes that attack from beside its target, unless the GM says."""
    foe = campaign.state.foes[who]
    found, attack = block_of(campaign, foe), find_attack(foe, name)
    return not is_ranged(found.monster if found else None, attack.name if attack else name)


def able_attackers(state: State, who: str, name: str = "") -> tuple[str, ...]:
    """Return the foes of this one's kind who stand, have that attack, and are as hidden as it."""
    return tuple(
        other
        for other in like_foes(state, who)
        if not is_down(state.numbers(other))
        and find_attack(state.foes[other], name)
        and state.foes[other].hidden == state.foes[who].hidden
    )


def is_spell(state: State, swing: Swing | None) -> bool:
    """Say whether a foe made this roll to hit with none of its own attacks."""
    foe = state.foes.get(swing.attacker) if swing else None
    return bool(swing and foe and not find_attack(foe, swing.name))


def lacks_damage(state: State, blow: Blow) -> bool:
    """A spell's roll to hit comes without its damage, whereas a foe's own net has none."""
    is_from_page = blow.swing is not None and blow.swing.attacker == GM
    return (is_from_page or is_spell(state, blow.swing)) and blow.notation == "0" and not blow.whole


def armour_class(state: State, who: str, attacker: str = "") -> int:
    if AC.key not in state.numbers(who):
        raise Refusal(f"{state.name(who)} has no AC to roll against yet.")
    return state.numbers(who)[AC.key] + sum(one.add for one in on_ac(state, who, attacker))


def on_ac(state: State, who: str, attacker: str) -> list[ConditionModifier]:
    """Return what the conditions of both do to this fighter's AC against that attacker."""
    on = partial(modifiers_on, rulebook(state).fights.modifiers)
    return unstacked(on(state.sheet(who), ["ac"]) + on(state.foes.get(attacker), ["target_ac"]))


def uncounted_conditions(state: State, attacker: str, target: str) -> Iterator[str]:
    """Yield words for whatever about these two bears on an attack, and is left to the GM."""
    fights = rulebook(state).fights
    rule = fights.attack
    for who, uncounted in ((attacker, rule.uncounted_attacker), (target, rule.uncounted_target)):
        if sheet := state.sheet(who):
            yield from (
                f"{name} ({why})" for name, why in uncounted if bears(sheet.conditions, name)
            )
            bonuses = (one for one in sheet.conditions if _BONUS.search(one.words))
            for words in (one.words for one in bonuses if not one.lowers):
                if not any(is_called(words, one.name) for one in fights.modifiers):
                    yield f"{words} ({sheet.name})"
        is_counted = who == attacker and counts_unseen(state)
        if who in state.foes and state.foes[who].hidden and not is_counted:
            yield f"{state.name(who)} being unseen"


def attack_dice(fights: FightRules, edge: Edge) -> notation.Expression:
    if edge not in fights.attack.dice:
        raise Refusal("This game's attacks take no advantage or disadvantage.")
    return notation.parse(fights.attack.dice[edge])


def chance_to_hit(state: State, planned: PlannedAttack) -> Fraction:
    """Return the exact chance. It is refused if the attack needs an AC that the target lacks."""
    who, attack, target, edge, *_ = planned
    if attack.bonus is None:
        return Fraction(1)
    ac = armour_class(planned.meets(state), target, who)
    return _chance(rulebook(state).fights, attack.bonus, ac, edge)


@lru_cache(maxsize=1024)
def _chance(fights: FightRules, bonus: int, ac: int, edge: Edge) -> Fraction:
    spread = notation.distribution(attack_dice(fights, edge)) or {}
    hits = (
        p for face, p in spread.items() if fights.attack.judge(face, face + bonus, ac) != "miss"
    )
    return sum(hits, Fraction(0))


def dice_alone(damage: str) -> str:
    """Return `2d4` for `2d4+2`, and nothing for a fixed amount."""
    return _ADDED.sub("", damage.replace(" ", "")).lstrip("+")


def critical_dice(state: State, blow: Blow) -> str:
    """Return the dice that the GM may still throw again, where the game leaves that to them."""
    is_offered = rulebook(state).fights.attack.critical == "offered"
    is_due = blow.swing and blow.critical and blow.landed and blow.dice and blow.again is None
    return dice_alone(blow.notation) if is_offered and is_due else ""


def swings_this_turn(campaign: Campaign) -> Iterator[list[Swing]]:
    """Yield the swings of each attack in this turn, the newest first."""
    for row in rows_of_this_turn(campaign):
        if isinstance(row.entry, Attacked):
            yield [blow.swing for blow in blows_of(row) if blow.swing]


def repeat_penalty(campaign: Campaign, who: str, attack: Attack, more: int = 0) -> int:
    """Return the game's penalty for an attack after those of this foe's turn so far, and `more`."""
    rule, state = rulebook(campaign.state).fights.attack, campaign.state
    penalties = (attack.agile and rule.agile_penalties) or rule.penalties
    if not penalties or attack.bonus is None or who not in state.foes:
        return 0
    # Like foes who attack together share a turn. Anyone else's attack is a reaction.
    if state.turns.round and state.turns.current not in like_foes(state, who):
        return 0
    swings = (swing for each in swings_this_turn(campaign) for swing in each)
    made = more + sum(swing.attacker == who and swing.bonus is not None for swing in swings)
    if not made or _is_exempt(campaign, state.foes[who], attack):
        return 0
    return penalties[min(made, len(penalties)) - 1]


def _is_exempt(campaign: Campaign, foe: Foe, attack: Attack) -> bool:
    """A strike may say that it takes no penalty, and a hazard may say so anywhere in its block."""
    if not (found := block_of(campaign, foe)):
        return False
    is_hazard = found.monster.rank.startswith("Hazard")
    return any(
        any(one.name == attack.name for one in passage.attacks) if passage.attacks else is_hazard
        for passage in found.monster.passages
        if _NO_PENALTY.search(f"{passage.name} {passage.text}")
    )


def planned_attacks(
    campaign: Campaign, action: MakeAttack, state: State | None = None
) -> Iterator[PlannedAttack]:
    state = state or campaign.state
    for place, (who, target) in enumerate(zip(action.attackers, cycle(action.targets))):
        foe = state.foes.get(who)
        attack = action.spell or (find_attack(foe, action.name) if foe else None)
        if not attack or not (foe or who == GM):
            raise Refusal(f"{state.name(who)} has no such attack.")
        attack = as_it_stands(campaign, who, attack)
        earlier = action.attackers[:place].count(who)
        is_unseen = action.may_ambush and not earlier and lies_in_wait(campaign, who)
        met = with_unseen(state, who) if is_unseen else state
        penalty = repeat_penalty(campaign, who, attack, earlier) if action.penalised else 0
        aim = AttackOptions(
            action.edge, action.near, action.counts_conditions, action.keeps_edge, penalty
        )
        counted = [] if attack.bonus is None else list(attack_modifiers(met, aim, who, target))
        aim = replace(aim, added=sum(one.add for one in counted))
        if attack.bonus is not None:
            attack = replace(attack, bonus=attack.bonus + action.modifier + penalty + aim.added)
        edge = net_edge((action.edge, *(one.edge for one in counted)))
        yield PlannedAttack(who, attack, target, edge, counted, aim, is_unseen)


def attack_modifiers(
    state: State, aim: AttackOptions, who: str, target: str
) -> Iterator[ConditionModifier]:
    if not aim.counts_conditions:
        return
    fights = rulebook(state).fights
    both = [one for sheet in map(state.sheet, (who, target)) if sheet for one in sheet.conditions]
    holding = [one for one in fights.modifiers if not any(bears(both, n) for n in one.unless)]
    for whose, subject in ((who, "attack"), (target, "attacked")):
        for one in modifiers_on(holding, state.sheet(whose), [subject], aim.near):
            if not one.edge or (one.edge in fights.attack.dice and not aim.keeps_edge):
                yield one


def modifiers_left_out(
    state: State, aim: AttackOptions, who: str, target: str
) -> list[ConditionModifier]:
    """Return what conditions would do, had the line's own faces or modifier not set it aside."""
    if aim.counts_conditions and not aim.keeps_edge:
        return []
    plain = replace(aim, counts_conditions=True, keeps_edge=False)
    usual = attack_modifiers(state, plain, who, target)
    counted = list(attack_modifiers(state, aim, who, target))
    return [one for one in usual if one not in counted and not (one.edge and one.edge == aim.edge)]


def changed_by_conditions(state: State, who: str, subject: str) -> int:
    """Return what this fighter's conditions add to their `ac`, or to each `dc` of theirs."""
    counted = modifiers_on(rulebook(state).fights.modifiers, state.sheet(who), [subject])
    return sum(one.add for one in counted)


def distance_matters(state: State, targets: Iterable[str]) -> bool:
    on = partial(modifiers_on, rulebook(state).fights.modifiers, subjects=["attacked"])
    return any(on(sheet, near=True) != on(sheet, near=False) for sheet in map(state.sheet, targets))
