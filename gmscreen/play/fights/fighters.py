"""What can be told of those in a fight from the state alone."""

import re
from fractions import Fraction

from gmscreen.campaign.fights.entries import Blow, Edge
from gmscreen.campaign.fights.state import Attack, Foe, Turns
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.refusal import Refusal
from gmscreen.rules.health import AC, INITIATIVE, is_down
from gmscreen.rules.rule_set import TokenUses
from gmscreen.text import folded, hyphenated

ATTACK_DIE = 20
_ADDED = re.compile(r"(^|[-+])[0-9]+(?=[-+]|$)")


def is_absent(state: State, who: str) -> bool:
    return who in state.characters and state.characters[who].status != "present"


def is_pc(state: State, who: str) -> bool:
    return who in state.characters and not state.characters[who].npc


def is_passed_over(state: State, who: str) -> bool:
    """A PC who is down keeps their turn, as many games give them something to roll."""
    return is_absent(state, who) or (is_down(state.numbers(who)) and not is_pc(state, who))


def initiative_bonus(state: State, who: str) -> int:
    """Their own, or else the number that the game adds."""
    numbers = state.numbers(who)
    usual = rulebook(state).initiative
    added = usual.value(numbers) if usual and who in state.characters else 0
    return numbers.get(INITIATIVE.key, state.turns.places[who].bonus or added)


def kind_of(foe: Foe) -> str:
    return foe.kind or foe.name


def like_foes(state: State, who: str) -> tuple[str, ...]:
    """Those of this one's kind, in turn order. A character is one of a kind."""
    if who not in state.foes:
        return (who,)
    kinds = {other: folded(kind_of(foe)) for other, foe in state.foes.items()}
    return tuple(other for other in state.turns.order if kinds.get(other) == kinds[who])


def pack_of(state: State, who: str) -> tuple[str, ...]:
    """All who share this one's initiative, or will once it is rolled."""
    foe, places = state.foes.get(who), state.turns.places
    if foe is None or not foe.pack:
        return (who,)
    packs = {other: foe.pack for other, foe in state.foes.items()}
    return tuple(
        other
        for other in state.turns.order
        if packs.get(other) == foe.pack and places[other] == places[who]
    )


def able_attackers(state: State, who: str, name: str = "") -> tuple[str, ...]:
    """This one's kind, as far as they stand, have that attack, and are as hidden as it is."""
    return tuple(
        other
        for other in like_foes(state, who)
        if not is_down(state.numbers(other))
        and find_attack(state.foes[other], name)
        and state.foes[other].hidden == state.foes[who].hidden
    )


def find_attack(foe: Foe, name: str = "") -> Attack | None:
    fitting = (a for a in foe.attacks if not name or hyphenated(a.name) == hyphenated(name))
    return next(fitting, None)


def armour_class(state: State, who: str) -> int:
    if AC.key not in state.numbers(who):
        name, word = state.name(who), rulebook(state).word_for(AC)
        raise Refusal(f"{name} has no AC to roll against: set {name} {word}=12, say.")
    return state.numbers(who)[AC.key]


def hits(natural: int, bonus: int, ac: int) -> bool:
    return natural == ATTACK_DIE or (natural != 1 and natural + bonus >= ac)


def critical_dice(blow: Blow) -> str:
    """`2d4` for a natural 20 with `2d4+2`, until they have been thrown again."""
    is_due = blow.swing and blow.swing.natural == ATTACK_DIE and blow.dice and blow.again is None
    return _ADDED.sub("", blow.notation.replace(" ", "")).lstrip("+") if is_due else ""


def chance_to_hit(
    state: State, attack: Attack, target: str, modifier: int = 0, edge: Edge = ""
) -> Fraction:
    """Return the exact chance. It is refused if the attack needs an AC that the target lacks."""
    if attack.bonus is None:
        return Fraction(1)
    bonus, ac = attack.bonus + modifier, armour_class(state, target)
    once = Fraction(sum(hits(face, bonus, ac) for face in range(1, ATTACK_DIE + 1)), ATTACK_DIE)
    return {"": once, "adv": 1 - (1 - once) ** 2, "dis": once**2}[edge]


def soaks_held(state: State, who: str) -> dict[str, TokenUses]:
    """What this character could soak damage with, by its word."""
    numbers = state.numbers(who)
    return {word: s for word, s in rulebook(state).token_uses.items() if numbers.get(s.field.key)}


def tie_lost_to(turns: Turns, who: str) -> int | None:
    """The place of the first who has this one's initiative and goes before them."""
    own = turns.places[who].initiative if who in turns.places else None
    for place, key in enumerate(turns.order):
        if own is not None and turns.places[key].initiative == own:
            return None if key == who else place
    return None
