"""This module handles the turn order: initiative, whose turn it is, and leaving it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightEnded, FightersLeft, TurnPassed, TurnsChanged
from gmscreen.campaign.fights.rows import arrivals_of, fight_in_hand
from gmscreen.campaign.fights.state import Condition, Turns, bears
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.actions import LeaveFight, RollInitiative, StepTurn
from gmscreen.play.fights.attacks import swings_this_turn
from gmscreen.play.fights.experience import earned_xp
from gmscreen.play.fights.fighters import (
    initiative_roll,
    is_passed_over,
    order_is_chosen,
    pack_of,
    tie_lost_to,
)
from gmscreen.play.fights.regeneration import gets_turn
from gmscreen.play.handlers import conditions
from gmscreen.play.handlers.events import change_conditions, let_time_pass
from gmscreen.refusal import Refusal
from gmscreen.rules.clock import ROUND
from gmscreen.rules.health import is_down


def roll_initiative(draft: CampaignDraft, action: RollInitiative) -> Entry:
    order, before = _order(draft), draft.state
    if order_is_chosen(before):
        raise Refusal("Nobody rolls initiative in this campaign: you choose who goes next.")
    again = not before.turns.lacks_initiative
    if again:
        set_initiatives(draft, dict.fromkeys(order))
    totals, rolls = dict[str, int | None](), {who: initiative_roll(before, who) for who in order}
    parts = {who: foe.part_of for who, foe in before.foes.items() if foe.part_of in order}
    for who in (who for who in order if who not in parts):
        if who not in totals and draft.state.turns.places[who].initiative is None:
            is_dead = who in before.characters and before.is_dead(who)
            total = 0 if is_dead else draft.roll(who, rolls[who])
            # One whose conditions change the roll makes their own.
            pack = (w for w in pack_of(draft.state, who) if rolls[w] == rolls[who])
            totals |= dict.fromkeys(pack, total)
    places = draft.state.turns.places
    for part in (who for who in order if who in parts and places[who].initiative is None):
        totals[part] = totals.get(parts[part], places[parts[part]].initiative)
    set_initiatives(draft, totals)
    # Otherwise all who now come before the one whose turn it was would miss theirs.
    if again and before.turns.current:
        order = draft.state.turns.order
        first = next((who for who in order if not is_passed_over(before, who)), order[0])
        draft.change(turns=replace(draft.state.turns, current=first))
        conditions.turn_begins(draft, first)
    return TurnsChanged(*draft.stamp, change="initiative")


def set_initiatives(
    draft: CampaignDraft, totals: dict[str, int | None], sorts: bool = True
) -> None:
    """Set them, and sort. Older ties keep their order, as do any that the game doesn't settle."""
    turns = draft.state.turns
    places = turns.places | {w: replace(turns.places[w], initiative=n) for w, n in totals.items()}
    order = list(turns.order)
    if sorts:
        numbers = {who: places[who].initiative for who in order}
        order.sort(key=lambda who: (numbers[who] is None, -(numbers[who] or 0)))
        new = {who for who in order if numbers[who] not in (None, turns.places[who].initiative)}
        ties = (list(tie) for _, tie in groupby(order, numbers.get))
        order = [who for tie in ties for who in _settled(draft, tie, new)]
    draft.change(turns=replace(turns, places=places, order=tuple(order)))


def _settled(draft: CampaignDraft, tie: list[str], new: set[str]) -> list[str]:
    """Move only those who are new to the tie, since the others may have been placed on purpose."""
    state, order = draft.state, list(tie)
    sides = {"foes": state.foes.keys(), "characters": state.characters.keys()}
    winners = sides.get(draft.book.fights.ties, ())

    def move(who: str, place: int) -> None:
        order.insert(place, order.pop(order.index(who)))

    for who in (who for who in tie if who in new and who in winners):
        move(who, next(n for n, other in enumerate(order) if other == who or other not in winners))
    for who in (who for who in reversed(tie) if who in new and who not in winners):
        move(who, max(n for n, other in enumerate(order) if other == who or other in winners))
    for who in (who for who in reversed(tie) if who in new and who in state.foes):
        if (hazard := state.foes[who].part_of) in order:
            order.remove(who)
            order.insert(order.index(hazard) + 1, who)
    return order


def move_fighters(draft: CampaignDraft, ids: Sequence[str], position: int) -> None:
    order = [who for who in draft.state.turns.order if who not in ids]
    order[max(0, position) : max(0, position)] = ids
    draft.change(turns=replace(draft.state.turns, order=tuple(order)))


def step_turn(draft: CampaignDraft, action: StepTurn) -> Entry:
    _order(draft)
    was = draft.state.turns.round
    if action.backwards:
        _step_back(draft)
    elif order_is_chosen(draft.state):
        _choose_turn(draft, action)
    elif action.to is not None:
        raise Refusal("Turns go by initiative in this campaign: move a fighter to change that.")
    else:
        acted = set(draft.state.turns.order) if action.whole_round else _attacked_together(draft)
        _step_on(draft)
        while draft.state.turns.current in acted and draft.state.turns.round == was:
            _step_on(draft)
    now = draft.state.turns.round
    return TurnPassed(*draft.stamp, round=now, opens_round=now != was, backwards=action.backwards)


def _attacked_together(draft: CampaignDraft) -> set[str]:
    """Return those who attacked with the one whose turn it is, and so have had their own."""
    groups = ({swing.attacker for swing in swings} for swings in swings_this_turn(draft.campaign))
    return {who for group in groups if draft.state.turns.current in group for who in group}


def _walk(draft: CampaignDraft, step: int) -> Iterator[Turns]:
    """Yield each turn on the way to the next that is taken. If nobody can act, all do."""
    state, turns = draft.state, draft.state.turns
    ids = turns.order
    passed = {who for who in ids if not gets_turn(draft.campaign, state, who)}
    taken = -1 if turns.current is None else (turns.round - 1) * len(ids) + ids.index(turns.current)
    while True:
        taken += step
        if taken < 0:
            raise Refusal("There is no turn before the first.")
        rounds_done, index = divmod(taken, len(ids))
        yield replace(turns, current=ids[index], round=rounds_done + 1, acted=())
        if ids[index] not in passed or len(passed) == len(ids):
            return


def _step_on(draft: CampaignDraft) -> None:
    was = draft.state.turns.round
    for turns in _walk(draft, 1):
        conditions.turn_ends(draft, draft.state.turns.current or GM)
        draft.change(turns=turns)
        conditions.turn_begins(draft, turns.current or GM)
    _count_round(draft, was)


def _choose_turn(draft: CampaignDraft, action: StepTurn) -> None:
    """Give the turn to the one who is chosen, or else to the first who hasn't had theirs."""
    state, turns = draft.state, draft.state.turns
    acted = tuple(dict.fromkeys(filter(None, (*turns.acted, turns.current))))
    together = [who for who in turns.order if who in _attacked_together(draft) - {*acted}]
    acted += tuple(together)
    able = [w for w in turns.order if gets_turn(draft.campaign, state, w)] or list(turns.order)
    is_new = not turns.round or action.whole_round or all(who in acted for who in able)
    conditions.turn_ends(draft, turns.current or GM)
    unseen = [who for who in turns.order if who not in acted] if is_new and turns.round else []
    for who in (*together, *unseen):  # Their conditions count the turn, though it isn't shown.
        conditions.turn_begins(draft, who)
        conditions.turn_ends(draft, who)
    acted = () if is_new else acted
    who = fighter(draft, action.to or next(who for who in able if who not in acted))
    acted = (*(other for other in acted if other != who), who)
    draft.change(turns=replace(turns, current=who, round=turns.round + is_new, acted=acted))
    conditions.turn_begins(draft, who)
    _count_round(draft, turns.round)


def _count_round(draft: CampaignDraft, was: int) -> None:
    """Let a round's time pass if this is one that the fight hadn't reached."""
    now = draft.state.turns.round
    if was and now > was and now > max(_rounds_reached(_since_first_turn(draft)), default=0):
        let_time_pass(draft, ROUND.of(draft.book.house))


def _step_back(draft: CampaignDraft) -> None:
    """Go back a turn, and give back what the step to this one had counted down."""
    step, turns = _step_to_take_back(draft), draft.state.turns
    was = {change.path: change.before for change in step.changes} if step else {}
    if not order_is_chosen(draft.state):
        *_, turns = _walk(draft, -1)
    elif step and (current := was.get("turns/current", turns.current)) in turns.order:
        acted = tuple(who for who in was.get("turns/acted", turns.acted) if who in turns.order)
        round_ = was.get("turns/round", turns.round)
        turns = replace(turns, current=current, round=round_, acted=acted)
    else:
        raise Refusal("There is no earlier turn to go back to.")
    draft.change(turns=turns)
    if step and was.get("turns/current", turns.current) == turns.current:
        conditions.count_back(draft, step.changes)


def _step_to_take_back(draft: CampaignDraft) -> TurnPassed | None:
    backs = 0
    for step in (entry for entry in _since_first_turn(draft) if isinstance(entry, TurnPassed)):
        backs += 1 if step.backwards else -1
        if backs < 0:
            return step
    return None


def _since_first_turn(draft: CampaignDraft) -> Iterator[Entry]:
    for entry in draft.campaign.newest_first():
        yield entry
        if isinstance(entry, TurnPassed | TurnsChanged) and any(
            change.path == "turns/round" and change.before == 0 for change in entry.changes
        ):
            return


def _rounds_reached(entries: Iterable[Entry]) -> Iterator[int]:
    return (c.after for entry in entries for c in entry.changes if c.path == "turns/round")


def leave_fight(draft: CampaignDraft, action: LeaveFight) -> Entry:
    order, state = _order(draft), draft.state
    if action.ids and set(order) != {fighter(draft, who) for who in action.ids}:
        # The one whose turn it is goes last, or the turn would pass to another who is leaving.
        for who in sorted(action.ids, key=lambda who: who == state.turns.current):
            remove_fighter(draft, who)
        standing = tuple(who for who in action.ids if not is_down(state.numbers(who)))
        if standing and is_under_way(draft.campaign):
            return FightersLeft(*draft.stamp, standing[0], change="leave", fighters=standing)
        start = _unfought_start(draft, state, action.ids)
        return TurnsChanged(*draft.stamp, action.ids[0], start, change="leave")
    draft.change(turns=Turns(), foes={})
    conditions.fight_ends(draft)
    change_conditions(draft, lambda c: None if _is_fleeting(draft, c) else c)
    down = tuple(who for who in order if is_down(state.numbers(who)))
    xp, uncounted = earned_xp(draft.campaign)
    return FightEnded(*draft.stamp, rounds=state.turns.round, down=down, xp=xp, uncounted=uncounted)


def is_under_way(campaign: Campaign) -> bool:
    """Say whether the fight has had a turn or any play. Until then, it is only being set up."""
    start = fight_in_hand(campaign.log)
    since = (row for row in campaign.log.rows if start is None or row.id > start.id)
    return campaign.state.turns.round > 0 or any(not row.entry.is_edit for row in since)


def _unfought_start(draft: CampaignDraft, state: State, ids: tuple[str, ...]) -> int | None:
    """Return the fight's first row if these foes leave before it is fought, as if never added."""
    start = fight_in_hand(draft.campaign.log)
    if not start or is_under_way(draft.campaign):
        return None
    are_fresh = all(who in arrivals_of(start) and not is_down(state.numbers(who)) for who in ids)
    return start.id if are_fresh else None


def _is_fleeting(draft: CampaignDraft, condition: Condition) -> bool:
    has_length = condition.seconds or condition.until or condition.affliction
    return not has_length and any(bears([condition], name) for name in draft.book.fights.fleeting)


def remove_fighter(draft: CampaignDraft, who: str) -> None:
    if draft.state.turns.current == who and order_is_chosen(draft.state):
        _choose_turn(draft, StepTurn())
    elif draft.state.turns.current == who:
        _step_on(draft)
    turns = draft.state.turns
    order = tuple(other for other in turns.order if other != who)
    # Where all the others are passed over, the turn has come round to the same one.
    current = order[0] if order and turns.current == who else turns.current
    places = {other: turns.places[other] for other in order}
    acted = tuple(other for other in turns.acted if other != who)
    draft.change(
        turns=Turns(order, places, current, turns.round, acted) if order else Turns(),
        foes={other: foe for other, foe in draft.state.foes.items() if other != who},
    )
    conditions.fighter_leaves(draft, who)


def win_tie(draft: CampaignDraft, who: str) -> None:
    """Put them first among the tied, or first among those whose turn hasn't ended yet."""
    turns = draft.state.turns
    if (place := tie_lost_to(turns, who)) is None:
        return
    if turns.current in turns.order[place : turns.order.index(who)]:
        place = turns.order.index(turns.current)
        draft.change(turns=replace(turns, current=who))
    move_fighters(draft, [who], place)


def fighter(draft: CampaignDraft, who: str) -> str:
    if who not in draft.state.turns.places:
        raise Refusal(f"{draft.state.name(who)} isn't in the turn order.")
    return who


def _order(draft: CampaignDraft) -> tuple[str, ...]:
    if not draft.state.turns.order:
        raise Refusal("Nobody is in the turn order yet.")
    return draft.state.turns.order
