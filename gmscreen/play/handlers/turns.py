"""The turn order: who is in the fight, their initiative and hit points, and whose turn it is."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.entries import Change
from gmscreen.campaign.state import GM, Fighter, State, Turns, next_id
from gmscreen.play.actions import (
    Damage,
    EditFighter,
    JoinFight,
    LeaveFight,
    RollInitiative,
    StepTurn,
)
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.draft import Draft, Facts
from gmscreen.text import MAX_NAME, folded, required_line

MAX_FIGHTERS = 100
MAX_HIT_POINTS = 99_999
MAX_BONUS = 99
INITIATIVE_DIE = 20


def join_fight(draft: Draft, action: JoinFight) -> Facts:
    fighters = {fighter.id: fighter for fighter in draft.state.turns.lineup()}
    like = _checked(Fighter(id="", bonus=action.bonus, hit_points=action.hit_points))
    for who in action.characters:
        draft.character(who)
        fighters.setdefault(who, replace(like, id=who))
    if action.foe or not action.characters:
        name = required_line(action.foe, "A foe's name", MAX_NAME)
        name = name[0].upper() + name[1:]
        count = require_between("A number of foes", action.count, 1, MAX_FIGHTERS)
        taken = {folded(draft.state.fighter_name(fighter)) for fighter in fighters.values()}
        names = [name] if count == 1 and not {folded(name), folded(f"{name} 1")} & taken else []
        names += [f"{name} {number}" for number in range(1, 2 * MAX_FIGHTERS + 1)]
        for free in [name for name in names if folded(name) not in taken][:count]:
            foe = next_id("f", fighters)
            fighters[foe] = replace(like, id=foe, name=free)
    if len(fighters) > MAX_FIGHTERS:
        raise Refusal(f"The turn order holds {MAX_FIGHTERS} at most.")
    _line_up(draft, fighters.values())
    return Facts("turns", what="join")


def roll_initiative(draft: Draft, action: RollInitiative) -> Facts:
    fighters = list(_fighters(draft))
    again = all(fighter.initiative is not None for fighter in fighters)
    thrown = []
    for index, fighter in enumerate(fighters):
        if again or fighter.initiative is None:
            thrown.append(draft.throw(GM if fighter.name else fighter.id, (INITIATIVE_DIE,)))
            fighters[index] = replace(fighter, initiative=thrown[-1].dice[0].face + fighter.bonus)
    _line_up(draft, _by_initiative(fighters))
    if again and draft.state.turns.current:
        # Otherwise all who now come before the one whose turn it was would miss theirs.
        first = draft.state.turns.order[0]
        draft.change(turns=replace(draft.state.turns, current=first))
    return Facts("turns", what="initiative", thrown=tuple(thrown))


def edit_fighter(draft: Draft, action: EditFighter) -> Facts:
    given = {name: getattr(action, name) for name in ("initiative", "bonus", "hit_points")}
    edited = _edit(draft, action.id, **{name: n for name, n in given.items() if n is not None})
    fighters = list(draft.state.turns.lineup())
    if action.initiative is not None:
        fighters = _by_initiative(fighters)
    if action.position is not None:
        fighters.remove(edited)
        fighters.insert(max(0, action.position), edited)
    _line_up(draft, fighters)
    return Facts("turns", what="edit")


def damage(draft: Draft, action: Damage) -> Facts:
    fighter = _fighter(draft, action.id)
    name = draft.state.fighter_name(fighter)
    if fighter.hit_points is None:
        raise Refusal(f"{name} has no hit points yet.")
    if not action.amount:
        raise Refusal("0 hit points change nothing.")
    take_damage(draft, fighter.id, action.amount)
    return Facts("turns", what="damage" if action.amount > 0 else "healing")


def leave_fight(draft: Draft, action: LeaveFight) -> Facts:
    if action.id is None:
        _fighters(draft)
        draft.change(turns=Turns())
        return Facts("turns", what="end")
    remove_fighter(draft, _fighter(draft, action.id).id)
    return Facts("turns", what="leave")


def step_turn(draft: Draft, action: StepTurn) -> Facts:
    ids, turns = [fighter.id for fighter in _fighters(draft)], draft.state.turns
    taken = -1 if turns.current is None else (turns.round - 1) * len(ids) + ids.index(turns.current)
    step = -1 if action.backwards else 1
    away = {who for who in ids if is_absent(draft.state, who)}
    taken += step
    while ids[taken % len(ids)] in away and len(away) < len(ids):
        taken += step
    if taken < 0:
        raise Refusal("There is no turn before the first.")
    rounds_done, index = divmod(taken, len(ids))
    draft.change(turns=replace(turns, current=ids[index], round=rounds_done + 1))
    return Facts("turns", what="step")


def is_absent(state: State, who: str) -> bool:
    """Such a character keeps their place, and their turns are passed over."""
    return who in state.characters and state.characters[who].status != "present"


def take_damage(draft: Draft, who: str, amount: int) -> None:
    """Does nothing to one whose hit points aren't kept."""
    place = draft.state.turns.places.get(who)
    if place and place.hit_points is not None:
        _edit(draft, who, hit_points=max(0, place.hit_points - amount))


def take_back(draft: Draft, changes: Sequence[Change]) -> None:
    """Returns the hit points that these changes took, and their order if it still stands."""
    for change in changes:
        match change.path.split("/"):
            case ["turns", "places", who, "hit_points"]:
                take_damage(draft, who, change.after - change.before)
            case ["turns", "order"] if list(draft.state.turns.order) == change.after:
                turns, order = draft.state.turns, tuple(change.before)
                current = turns.current
                if any(c.path == "turns/current" and c.after == current for c in changes):
                    current = order[turns.order.index(current)]
                draft.change(turns=replace(turns, order=order, current=current))


def remove_fighter(draft: Draft, who: str) -> None:
    if draft.state.turns.current == who:
        step_turn(draft, StepTurn())
    others = [fighter for fighter in draft.state.turns.lineup() if fighter.id != who]
    _line_up(draft, others)
    if not others:
        draft.change(turns=Turns())


def tie_lost_to(turns: Turns, who: str) -> int | None:
    """The place of the first who has this one's initiative and goes before them."""
    own = turns.places[who].initiative if who in turns.places else None
    for place, key in enumerate(turns.order):
        if own is not None and turns.places[key].initiative == own:
            return None if key == who else place
    return None


def win_tie(draft: Draft, who: str) -> None:
    """Once the tied have begun to act, it goes before those whose turn is still to end."""
    turns = draft.state.turns
    if (place := tie_lost_to(turns, who)) is None:
        return
    if turns.current in turns.order[place : turns.order.index(who)]:
        place = turns.order.index(turns.current)
        draft.change(turns=replace(turns, current=who))
    edit_fighter(draft, EditFighter(who, position=place))


def _fighters(draft: Draft) -> tuple[Fighter, ...]:
    if not draft.state.turns.order:
        raise Refusal("Nobody is in the turn order yet.")
    return draft.state.turns.lineup()


def _fighter(draft: Draft, who: str) -> Fighter:
    for fighter in draft.state.turns.lineup():
        if fighter.id == who:
            return fighter
    raise Refusal("They aren't in the turn order.")


def _edit(draft: Draft, who: str, **values: Any) -> Fighter:
    edited = _checked(replace(_fighter(draft, who), **values))
    _line_up(draft, (edited if f.id == who else f for f in draft.state.turns.lineup()))
    return edited


def _checked(fighter: Fighter) -> Fighter:
    require_between("An initiative bonus", fighter.bonus, -MAX_BONUS, MAX_BONUS)
    require_between("Initiative", fighter.initiative or 0, -999, 999)
    require_between("A number of hit points", fighter.hit_points or 0, 0, MAX_HIT_POINTS)
    return fighter


def _by_initiative(fighters: Iterable[Fighter]) -> list[Fighter]:
    """Ties keep their order, and those without initiative go last."""
    return sorted(fighters, key=lambda f: (f.initiative is None, -(f.initiative or 0)))


def _line_up(draft: Draft, fighters: Iterable[Fighter]) -> None:
    draft.change(turns=draft.state.turns.with_lineup(fighters))
