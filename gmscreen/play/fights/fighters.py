"""This module answers questions about those in a fight from the state alone."""

from collections.abc import Container

from gmscreen.campaign.fights.entries import FightBegan, FightEnded, TurnsChanged
from gmscreen.campaign.fights.state import DEAD, Condition, Foe, Turns, bears
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Thrown
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.rules.fights import D20, Tally, net_edge
from gmscreen.rules.health import INITIATIVE, INITIATIVE_DICE, ORDER, is_down
from gmscreen.rules.modifiers import modifiers_on
from gmscreen.rules.rule_set import TokenUses
from gmscreen.text import folded


def is_absent(state: State, who: str) -> bool:
    return who in state.characters and state.characters[who].status != "present"


def is_pc(state: State, who: str) -> bool:
    return who in state.characters and not state.characters[who].npc


def is_passed_over(state: State, who: str) -> bool:
    """Say whether they get no turn. A PC who is down keeps theirs, for a death save.

    So does one who has died in secret, since skipping them would tell the players.
    """
    if is_pc(state, who) and state.is_secretly_dead(who):
        return is_absent(state, who)
    is_fallen = is_down(state.numbers(who)) and not is_pc(state, who)
    return is_absent(state, who) or is_fallen or rulebook(state).fights.is_out(state.sheet(who))


def can_rest(state: State, who: str) -> bool:
    fights = rulebook(state).fights
    is_too_hurt = is_down(state.numbers(who)) and not fights.rests_at_zero
    return not is_too_hurt and not fights.is_out(state.sheet(who))


def order_is_chosen(state: State) -> bool:
    """Say whether the GM chooses who goes next, so that nobody has an initiative."""
    return ORDER.of(rulebook(state).house) == "chosen"


def next_up(state: State, fallen: Container[str], acted: Container[str]) -> str | None:
    """Return who will have the next turn, where that is known beforehand.

    Those who have `acted` together with the present fighter get no other turn in this round.
    """
    order, current = state.turns.order, state.turns.current
    start = order.index(current) + 1 if current else 0
    still_to_act = (who for who in order[start:] if who not in acted)
    later = () if order_is_chosen(state) else (*still_to_act, *order)
    return next(
        (who for who in later if who not in fallen and not is_passed_over(state, who)), None
    )


def tallies_of(state: State, who: str) -> list[tuple[Tally, str]]:
    """Return what the game counts beside this fighter's name, each as it is written: `✓✓`."""
    counts = ((t, t.field.value(state.numbers(who))) for t in rulebook(state).fights.tallies)
    return [(t, t.mark * min(n, 9) or f"{t.field.label} {n}") for t, n in counts if n > 0]


def standing_of(state: State, who: str) -> tuple[list[tuple[Tally, str]], list[Condition]]:
    """Return the tallies and conditions for a card. Dead comes first, and hides the tallies."""
    sheet = state.sheet(who)
    conditions = sorted(sheet.conditions if sheet else (), key=lambda c: not bears([c], DEAD))
    return [] if state.is_dead(who) else tallies_of(state, who), conditions


def initiative_bonus(state: State, who: str) -> int:
    """Return their own bonus, or else the number that the game adds."""
    book, foe = rulebook(state), state.foes.get(who)
    numbers = book.numbers_of(foe) if foe else state.numbers(who)
    usual = book.initiative
    added = usual.value(numbers) if usual and (foe is None or usual.key in numbers) else 0
    return numbers.get(INITIATIVE.key, state.turns.places[who].bonus or added)


def initiative_throws(campaign: Campaign) -> dict[str, Thrown]:
    """Return each fighter's throw for initiative, unless another total has been typed since."""
    places, throws = campaign.state.turns.places, dict[str, Thrown]()
    for entry in campaign.newest_first() if places else ():
        if isinstance(entry, FightBegan | FightEnded):
            break
        if isinstance(entry, TurnsChanged) and entry.change == "initiative":
            throws = {one.who: one for one in entry.thrown} | throws
    return {w: t for w, t in throws.items() if w in places and t.total == places[w].initiative}


def stealth_for_initiative(state: State, who: str) -> int | None:
    """Return a secret foe's Stealth, in a game where that can stand in for Perception."""
    book, foe = rulebook(state), state.foes[who]
    is_perception = book.initiative and book.initiative == book.words.get("perception")
    is_due = foe.hidden and state.turns.places[who].initiative is None
    return dict(foe.bonuses).get("stealth") if is_perception and is_due else None


def initiative_roll(state: State, who: str) -> str:
    """Return the dice for their initiative, such as `2d20kl1+3`, with their conditions counted."""
    book = rulebook(state)
    sheet = None if is_passed_over(state, who) else state.sheet(who)
    counted = modifiers_on(book.fights.modifiers, sheet, ["initiative"])
    dice, bonus = INITIATIVE_DICE.of(book.house), initiative_bonus(state, who)
    dice = D20[net_edge(one.edge for one in counted)] if dice == D20[""] else dice
    return f"{dice}{bonus + sum(one.add for one in counted):+}".removesuffix("+0")


def kind_of(foe: Foe) -> str:
    return foe.kind or foe.name


def like_foes(state: State, who: str) -> tuple[str, ...]:
    """Return the foes of this one's kind, in turn order. A character is one of a kind."""
    if who not in state.foes:
        return (who,)
    kinds = {other: folded(kind_of(foe)) for other, foe in state.foes.items()}
    return tuple(other for other in state.turns.order if kinds.get(other) == kinds[who])


def pack_of(state: State, who: str) -> tuple[str, ...]:
    """Return all who share this one's initiative, or will once it is rolled."""
    foe, places = state.foes.get(who), state.turns.places
    if foe is None or not foe.pack:
        return (who,)
    packs = {other: foe.pack for other, foe in state.foes.items()}
    return tuple(
        other
        for other in state.turns.order
        if packs.get(other) == foe.pack and places[other] == places[who]
    )


def soaks_held(state: State, who: str) -> dict[str, TokenUses]:
    """Return what this character could soak damage with, by its word."""
    numbers = state.numbers(who)
    return {word: s for word, s in rulebook(state).token_uses.items() if numbers.get(s.field.key)}


def tie_lost_to(turns: Turns, who: str) -> int | None:
    """Return the place of the first who has this one's initiative and goes before them."""
    own = turns.places[who].initiative if who in turns.places else None
    for place, key in enumerate(turns.order):
        if own is not None and turns.places[key].initiative == own:
            return None if key == who else place
    return None
