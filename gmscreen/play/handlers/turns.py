"""The turn order: who is in the fight, their initiative, and whose turn it is."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fight import Foe, Place, Turns
from gmscreen.campaign.fight_entries import TurnsChanged
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fight_actions import (
    EditFighter,
    JoinFight,
    LeaveFight,
    RollInitiative,
    StepTurn,
)
from gmscreen.play.fight_checks import MAX_FIGHTERS
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.health import HP, INITIATIVE_DICE, MAX_HP
from gmscreen.text import MAX_NAME, capitalised, folded, required_line


def join_fight(draft: CampaignDraft, action: JoinFight) -> Entry:
    newcomers = [who for who in action.characters if who not in draft.state.turns.places]
    for who in newcomers:
        draft.character(who)
    if action.foe or not action.characters:
        name = capitalised(required_line(action.foe, "A foe's name", MAX_NAME))
        count = require_between("A number of foes", action.count, 1, MAX_FIGHTERS)
        taken = {folded(draft.state.name(who)) for who in draft.state.turns.order}
        names = [name] if count == 1 and not {folded(name), folded(f"{name} 1")} & taken else []
        stem = name[: MAX_NAME - 4]
        names += [f"{stem} {number}" for number in range(1, 2 * MAX_FIGHTERS + 1)]
        for number, free in enumerate([n for n in names if folded(n) not in taken][:count], 1):
            newcomers.append(draft.new_id("f", number))
            draft.change(foes={**draft.state.foes, newcomers[-1]: Foe(free)})
    for who in newcomers:
        _set_hit_points(draft, who, action.hit_points)
    turns = draft.state.turns
    places = turns.places | dict.fromkeys(newcomers, Place(action.bonus))
    draft.change(turns=replace(turns, order=(*turns.order, *newcomers), places=places))
    return TurnsChanged(*draft.stamp, change="join")


def roll_initiative(draft: CampaignDraft, action: RollInitiative) -> Entry:
    order, places = _order(draft), dict(draft.state.turns.places)
    again = all(place.initiative is not None for place in places.values())
    dice = INITIATIVE_DICE.of(draft.state.settings.house)
    for who in order:
        if again or places[who].initiative is None:
            total = draft.roll(who if who in draft.state.characters else GM, dice)
            places[who] = replace(places[who], initiative=total + places[who].bonus)
    turns = replace(draft.state.turns, places=places, order=_by_initiative(order, places))
    # Otherwise all who now come before the one whose turn it was would miss theirs.
    draft.change(turns=replace(turns, current=turns.order[0]) if again and turns.current else turns)
    return TurnsChanged(*draft.stamp, change="initiative")


def edit_fighter(draft: CampaignDraft, action: EditFighter) -> Entry:
    turns, who = draft.state.turns, _fighter(draft, action.id)
    given = {"initiative": action.initiative, "bonus": action.bonus}
    place = replace(turns.places[who], **{k: n for k, n in given.items() if n is not None})
    places = turns.places | {who: place}
    order = list(turns.order if action.initiative is None else _by_initiative(turns.order, places))
    if action.position is not None:
        order.remove(who)
        order.insert(max(0, action.position), who)
    draft.change(turns=replace(turns, order=tuple(order), places=places))
    _set_hit_points(draft, who, action.hit_points)
    return TurnsChanged(*draft.stamp, who, change="edit")


def leave_fight(draft: CampaignDraft, action: LeaveFight) -> Entry:
    if action.id is None:
        _order(draft)
        draft.change(turns=Turns(), foes={})
        return TurnsChanged(*draft.stamp, change="end")
    remove_fighter(draft, _fighter(draft, action.id))
    return TurnsChanged(*draft.stamp, action.id, change="leave")


def step_turn(draft: CampaignDraft, action: StepTurn) -> Entry:
    ids, turns = _order(draft), draft.state.turns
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
    return TurnsChanged(*draft.stamp, change="step")


def is_absent(state: State, who: str) -> bool:
    """Such a character keeps their place, and their turns are passed over."""
    return who in state.characters and state.characters[who].status != "present"


def take_back(draft: CampaignDraft, row: Row) -> None:
    """A struck row's change of order is undone, if that order still stands."""
    changes = row.entry.changes
    for change in changes:
        if change.path == "turns/order" and list(draft.state.turns.order) == change.after:
            turns, order = draft.state.turns, tuple(change.before)
            current = turns.current
            if any(c.path == "turns/current" and c.after == current for c in changes):
                current = order[turns.order.index(current)]
            draft.change(turns=replace(turns, order=order, current=current))


def remove_fighter(draft: CampaignDraft, who: str) -> None:
    if draft.state.turns.current == who:
        step_turn(draft, StepTurn())
    turns = draft.state.turns
    order = tuple(other for other in turns.order if other != who)
    # Where all the others are away, the turn has come round to the same one.
    current = order[0] if order and turns.current == who else turns.current
    places = {other: turns.places[other] for other in order}
    draft.change(
        turns=replace(turns, order=order, places=places, current=current) if order else Turns(),
        foes={other: foe for other, foe in draft.state.foes.items() if other != who},
    )


def tie_lost_to(turns: Turns, who: str) -> int | None:
    """The place of the first who has this one's initiative and goes before them."""
    own = turns.places[who].initiative if who in turns.places else None
    for place, key in enumerate(turns.order):
        if own is not None and turns.places[key].initiative == own:
            return None if key == who else place
    return None


def win_tie(draft: CampaignDraft, who: str) -> None:
    """Once the tied have begun to act, it goes before those whose turn is still to end."""
    turns = draft.state.turns
    if (place := tie_lost_to(turns, who)) is None:
        return
    if turns.current in turns.order[place : turns.order.index(who)]:
        place = turns.order.index(turns.current)
        draft.change(turns=replace(turns, current=who))
    edit_fighter(draft, EditFighter(who, position=place))


def _set_hit_points(draft: CampaignDraft, who: str, hit_points: int | None) -> None:
    """The turn order has always taken any number, so the maximum makes room for it."""
    if hit_points is not None:
        require_between("A number of hit points", hit_points, HP.low, HP.high)
        draft.put(who, MAX_HP, max(hit_points, draft.value(who, MAX_HP)))
        draft.put(who, HP, hit_points)


def _order(draft: CampaignDraft) -> tuple[str, ...]:
    if not draft.state.turns.order:
        raise Refusal("Nobody is in the turn order yet.")
    return draft.state.turns.order


def _fighter(draft: CampaignDraft, who: str) -> str:
    if who not in draft.state.turns.places:
        raise Refusal("They aren't in the turn order.")
    return who


def _by_initiative(order: Iterable[str], places: dict[str, Place]) -> tuple[str, ...]:
    """Ties keep their order, and those without initiative go last."""
    initiatives = {who: places[who].initiative for who in order}
    return tuple(
        sorted(initiatives, key=lambda w: (initiatives[w] is None, -(initiatives[w] or 0)))
    )
