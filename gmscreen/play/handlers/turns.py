"""The turn order: initiative, whose turn it is, and leaving it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import Attacked, FightEnded, TurnPassed, TurnsChanged
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Turns
from gmscreen.campaign.saved import GM
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.actions import LeaveFight, RollInitiative, StepTurn
from gmscreen.play.fights.experience import earned_xp
from gmscreen.play.fights.fighters import initiative_bonus, is_passed_over, pack_of, tie_lost_to
from gmscreen.play.handlers import conditions
from gmscreen.play.handlers.events import let_time_pass
from gmscreen.refusal import Refusal
from gmscreen.rules.clock import ROUND
from gmscreen.rules.health import INITIATIVE_DICE, is_down


def roll_initiative(draft: CampaignDraft, action: RollInitiative) -> Entry:
    order, before = _order(draft), draft.state
    places = before.turns.places
    again = all(place.initiative is not None for place in places.values())
    if again:
        set_initiatives(draft, dict.fromkeys(order))
    dice, totals = INITIATIVE_DICE.of(before.settings.house), dict[str, int | None]()
    for who in order:
        if who not in totals and draft.state.turns.places[who].initiative is None:
            bonus = initiative_bonus(before, who)
            total = draft.roll(who, f"{dice}{bonus:+}".removesuffix("+0"))
            totals |= dict.fromkeys(pack_of(draft.state, who), total)
    set_initiatives(draft, totals)
    # Otherwise all who now come before the one whose turn it was would miss theirs.
    if again and before.turns.current:
        order = draft.state.turns.order
        first = next((who for who in order if not is_passed_over(before, who)), order[0])
        draft.change(turns=replace(draft.state.turns, current=first))
        conditions.turn_begins(draft, first)
    return TurnsChanged(*draft.stamp, change="initiative")


def set_initiatives(draft: CampaignDraft, totals: dict[str, int | None]) -> None:
    """And sort: ties keep their order, and those without initiative go last."""
    turns = draft.state.turns
    places = turns.places | {w: replace(turns.places[w], initiative=n) for w, n in totals.items()}
    order = sorted(
        turns.order, key=lambda w: (places[w].initiative is None, -(places[w].initiative or 0))
    )
    draft.change(turns=replace(turns, places=places, order=tuple(order)))


def move_fighters(draft: CampaignDraft, ids: Sequence[str], position: int) -> None:
    order = [who for who in draft.state.turns.order if who not in ids]
    order[max(0, position) : max(0, position)] = ids
    draft.change(turns=replace(draft.state.turns, order=tuple(order)))


def step_turn(draft: CampaignDraft, action: StepTurn) -> Entry:
    _order(draft)
    if action.backwards:
        _step_back(draft)
        return TurnPassed(*draft.stamp, round=draft.state.turns.round, backwards=True)
    was = draft.state.turns.round
    acted = set(draft.state.turns.order) if action.whole_round else _attacked_together(draft)
    opens_round = _step_on(draft)
    while draft.state.turns.current in acted and draft.state.turns.round == was:
        opens_round = _step_on(draft)
    return TurnPassed(*draft.stamp, round=draft.state.turns.round, opens_round=opens_round)


def _attacked_together(draft: CampaignDraft) -> set[str]:
    """Those who attacked with the one whose turn it is have had their own turns too."""
    attackers: set[str] = set()
    for entry in draft.campaign.newest_first() if draft.state.turns.current else ():
        if any(change.path == "turns/current" for change in entry.changes):
            break
        row = draft.campaign.log.row(entry.id) if isinstance(entry, Attacked) else None
        swings = (blow.swing for blow in blows_of(row)) if row and not row.struck else ()
        together = {swing.attacker for swing in swings if swing}
        attackers |= together if draft.state.turns.current in together else set()
    return attackers


def _walk(draft: CampaignDraft, step: int) -> Iterator[Turns]:
    """Each turn on the way to the next that is taken. If nobody takes theirs, everybody does."""
    state, turns = draft.state, draft.state.turns
    ids = turns.order
    passed = {who for who in ids if is_passed_over(state, who)}
    taken = -1 if turns.current is None else (turns.round - 1) * len(ids) + ids.index(turns.current)
    while True:
        taken += step
        if taken < 0:
            raise Refusal("There is no turn before the first.")
        rounds_done, index = divmod(taken, len(ids))
        yield replace(turns, current=ids[index], round=rounds_done + 1)
        if ids[index] not in passed or len(passed) == len(ids):
            return


def _step_on(draft: CampaignDraft) -> bool:
    """Whether it opened a round that the fight had not yet reached."""
    was = draft.state.turns.round
    for turns in _walk(draft, 1):
        conditions.turn_ends(draft, draft.state.turns.current or GM)
        draft.change(turns=turns)
        conditions.turn_begins(draft, turns.current or GM)
    now = draft.state.turns.round
    if now == was or (was and now <= max(_rounds_reached(_since_first_turn(draft)), default=0)):
        return False
    if was:
        let_time_pass(draft, ROUND.of(draft.state.settings.house))
    return True


def _step_back(draft: CampaignDraft) -> None:
    """What the step that it takes back had counted down is given back too."""
    *_, turns = _walk(draft, -1)
    draft.change(turns=turns)
    backs = 0
    for step in (entry for entry in _since_first_turn(draft) if isinstance(entry, TurnPassed)):
        backs += 1 if step.backwards else -1
        if backs < 0:
            was = {change.path: change.before for change in step.changes}
            if was.get("turns/current", turns.current) == turns.current:
                conditions.count_back(draft, step.changes)
            return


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
        return TurnsChanged(*draft.stamp, action.ids[0], change="leave")
    draft.change(turns=Turns(), foes={})
    conditions.fight_ends(draft)
    down = tuple(who for who in order if is_down(state.numbers(who)))
    return FightEnded(
        *draft.stamp, rounds=state.turns.round, down=down, xp=earned_xp(draft.campaign)
    )


def remove_fighter(draft: CampaignDraft, who: str) -> None:
    if draft.state.turns.current == who:
        _step_on(draft)
    turns = draft.state.turns
    order = tuple(other for other in turns.order if other != who)
    # Where all the others are passed over, the turn has come round to the same one.
    current = order[0] if order and turns.current == who else turns.current
    places = {other: turns.places[other] for other in order}
    draft.change(
        turns=replace(turns, order=order, places=places, current=current) if order else Turns(),
        foes={other: foe for other, foe in draft.state.foes.items() if other != who},
    )
    conditions.fighter_leaves(draft, who)


def win_tie(draft: CampaignDraft, who: str) -> None:
    """Once the tied have begun to act, it goes before those whose turn is still to end."""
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
