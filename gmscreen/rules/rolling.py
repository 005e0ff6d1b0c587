"""This module implements the course of one roll, the same under every rule.

`rule_set.py` describes its steps.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.campaign.fights.state import stage_in
from gmscreen.campaign.rolls import AppliedFollowUp, Roll, RollRequest
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice.sources import Dice
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.draft import Draft
from gmscreen.rules.fights import OFFER
from gmscreen.rules.judging import judged_step_by_step, judged_with_values
from gmscreen.rules.odds import chance
from gmscreen.rules.rerolls import rerolled
from gmscreen.rules.roll_conditions import with_typed_faces
from gmscreen.rules.rule_set import Step, Values
from gmscreen.rules.rulebook import Rulebook
from gmscreen.rules.throwing import throw_pools
from gmscreen.text import MAX_NAME, capitalised, one_line

MAX_MODIFIER = 999


def aim(book: Rulebook, state: State, who: str, request: RollRequest) -> Roll:
    """Return the roll as it stands before the dice fall."""
    book.rule(request.rule)
    kind, character = book.kind(request), state.characters.get(who)
    if character is None and not (kind.alone == "anyone" and (who == GM or who in state.foes)):
        raise Refusal("That roll needs a character.")
    request = request.having(
        **{c.name: c.default for c in kind.choices if not request.choice(c.name)}
    )
    if name := request.choice("skill"):
        skill = character.skill(name) if character else None
        request = request.having(
            skill=skill.name if skill else one_line(name, "A skill's name", MAX_NAME)
        )
    if foe := state.foes.get(who):
        state = replace(state, foes={who: replace(foe, numbers=book.numbers_of(foe))})
    had = kind.read(state, Roll(request, who))
    return retarget(book, Roll(request, who, tuple(had.items())))


@lru_cache(maxsize=1024)  # Every button is aimed again whenever the selection changes.
def retarget(book: Rulebook, roll: Roll) -> Roll:
    """Aim anew, from what is asked and the numbers that the roll already holds."""
    request, kind = roll.request, book.kind(roll.request)
    require_between("A modifier", request.modifier, -MAX_MODIFIER, MAX_MODIFIER)
    if request.modifier and "modifier" not in kind.takes:
        raise Refusal("That roll takes no modifier.")
    if request.target is not None and "target" not in kind.takes:
        raise Refusal("That roll's target comes from the rules, and can't be named.")
    if request.target is None and kind.needs_target:
        raise Refusal("That roll needs a target.")
    for choice in kind.choices:
        if times := request.number(choice.name):
            require_between(choice.label(choice.name), times, 1, choice.most)
        elif (choice.required or request.choice(choice.name)) and (
            request.choice(choice.name) not in choice.values()
        ):
            raise Refusal(f"That roll needs its {choice.name}.")
    aimed, bump = kind.aim(roll), request.choice("bump")
    steadied = bool(bump) and book.token(bump).steadies
    if bump and aimed.under:
        raise Refusal("A larger die hurts a roll-under roll, so it can't be bumped.")
    if bump and "bump" not in kind.takes:
        raise Refusal("That roll can't be bumped.")
    return Roll(
        request,
        roll.who,
        roll.had,
        aimed.title,
        aimed.target,
        aimed.under,
        aimed.basis,
        aimed.terms,
        steadied,
    )


def resolve(book: Rulebook, draft: Draft, roll: Roll, source: Dice) -> Roll:
    """Pay for an aimed roll, throw it, and settle its result."""
    if source.is_typed_ahead:
        roll = retarget(book, with_typed_faces(roll))
    kind, odds = book.kind(roll.request), chance(book, roll)
    draft.moved = []
    if bump := roll.request.choice("bump"):
        draft.character(roll.who)
        draft.pay(roll.who, book.token(bump).field, 1)
    if kind.on_call:
        kind.on_call(draft, roll)
    said = source.said(roll.who) if kind.can_say and kind.can_succeed(roll) else None
    roll = _thrown(book, roll, source) if said is None else replace(roll, said=said)
    roll, values = judged_with_values(book, roll)
    if kind.on_throw:
        kind.on_throw(draft, roll, values)
    _settle(book, draft, roll, values)
    is_granted = said is None and roll.total is None
    # A total that was said may hold bonuses that the odds didn't know of.
    has_odds = odds is not None and not is_granted and not roll.said_total
    return replace(roll, chance=str(odds) if has_odds else None, moved=tuple(draft.moved))


def take(book: Rulebook, draft: Draft, roll: Roll, step: Step) -> AppliedFollowUp:
    """Pay for a follow-up, without throwing its dice."""
    owner, kind = book.follow_up(roll.request, step.kind)
    book.rule(owner.name)
    if book.kind(roll.request).is_several or not kind.helps(owner.name, roll.request):
        raise Refusal(f"{draft.state.name(roll.who)}'s roll ({roll.title}) takes no {step.kind}.")
    is_own = step.payer in ("", roll.who)
    if kind.payer == ("ally" if is_own else "roller"):
        whose = "another character's roll" if is_own else "one's own roll"
        raise Refusal(f"{capitalised(step.kind)} is for {whose}.")
    return kind.take(draft, roll, step)


def follow_up(book: Rulebook, draft: Draft, roll: Roll, steps: Iterable[Step]) -> Roll:
    draft.moved = list(roll.moved)
    for step in steps:
        taken = take(book, draft, roll, step)
        if reroll := book.follow_up(roll.request, step.kind)[1].reroll:
            taken = rerolled(book, roll, taken, reroll, draft.dice)
        if taken.bonus_dice:
            taken = replace(taken, points=draft.roll(step.payer or roll.who, taken.bonus_dice))
        roll = _followed(book, draft, roll, taken)
    return roll


def follow_up_as_before(book: Rulebook, draft: Draft, roll: Roll, old: Roll) -> Roll:
    """Pay again for the old roll's follow-ups, with their dice, as far as the roller still can.

    They stop where the roll now succeeds without the help that it then needed.
    """
    if any(move.who not in (roll.who, GM) for move in old.moved):
        return roll  # An ally paid for something, and a follow-up doesn't say who did.
    for taken, before in zip(old.follow_ups_taken, judged_step_by_step(book, old), strict=False):
        if roll.success and before.success is False:
            break
        state, draft.moved = draft.state, list(roll.moved)
        try:
            take(book, draft, roll, Step(taken.kind, taken.choice, taken.amount or 1))
        except Refusal:
            draft.state, draft.moved = state, list(roll.moved)
            break
        roll = _followed(book, draft, roll, taken)
    return roll


def _followed(book: Rulebook, draft: Draft, was: Roll, taken: AppliedFollowUp) -> Roll:
    roll, values = judged_with_values(book, was.followed_by(taken))
    if _result(roll) != _result(was):
        _unsettle(book, draft)
        _settle(book, draft, roll, values)
    turned = was.turned != (roll.success != was.success)
    return replace(roll, turned=turned, moved=tuple(draft.moved))


def _result(roll: Roll) -> tuple[object, ...]:
    return roll.success, roll.reached, roll.side, roll.figure


def _thrown(book: Rulebook, roll: Roll, source: Dice) -> Roll:
    fall = throw_pools(book, roll, book.kind(roll.request).aim(roll).pools, source)
    return replace(roll, **fall._asdict())


def _settle(book: Rulebook, draft: Draft, roll: Roll, values: Values) -> None:
    before = len(draft.moved)
    ends = roll.request.choice(OFFER).partition(":")[2]
    if roll.success and ends and not stage_in(ends):  # One success may only lower a stage.
        draft.unmark(roll.who, ends)
    if on_result := book.kind(roll.request).on_result:
        on_result(draft, roll, values)
    draft.moved[before:] = [replace(move, by_result=True) for move in draft.moved[before:]]


def _unsettle(book: Rulebook, draft: Draft) -> None:
    moved = draft.moved.copy()
    draft.reverse_marks(move for move in moved if move.by_result)
    for move in reversed(moved):
        if move.by_result and (field := book.field(move.key)):
            draft.shift(move.who, field, -move.amount)
    draft.moved = [move for move in moved if not move.by_result]
