"""This module implements what a game file does to numbers: add, set and pay."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.files.effect_schema import Amounts, Effect, Formula
from gmscreen.games.files.formulas import NotKnown, Scope, names_in, size_of
from gmscreen.games.files.numbers import HIT_POINTS, GameNumbers, label_of
from gmscreen.refusal import Refusal
from gmscreen.rules.draft import Draft
from gmscreen.rules.fights import Harm
from gmscreen.rules.health import HP

_MOST_WORK = 1_000_000
"""For one action, in pieces of formulas. It comes to about a second."""
_WORK_OF_A_DIE = 50


def apply_all(
    sheet: GameNumbers, draft: Draft, who: str, effects: Iterable[Effect], known: Mapping[str, Any]
) -> None:
    """Apply each effect, passing over one that needs what isn't known, such as unsaid faces."""
    for effect in effects:
        with suppress(NotKnown):
            apply(sheet, draft, who, effect, known)


def apply(
    sheet: GameNumbers, draft: Draft, who: str, effect: Effect, known: Mapping[str, Any]
) -> bool:
    """Apply the effect if its condition holds, and return whether it did.

    Every amount is worked out before any number moves.
    """
    names = {*names_in(effect.formulas()), *HIT_POINTS}
    scope = Scope({**known, **sheet.values(draft.state, who, names)})
    _count_work(draft, 10 + size_of(effect.when) + sum(map(sheet.work_of, names)))
    if effect.roll:
        scope.values["rolled"] = _amount(draft, who, scope, effect.roll)
    if not scope.holds(effect.when):
        return False

    def worked_out(amounts: Amounts) -> dict[str, int]:
        kept = [word for word in amounts if word not in HIT_POINTS or word in scope.values]
        _count_work(draft, sum(map(sheet.work_of, kept)))
        return {word: _amount(draft, who, scope, amounts[word]) for word in kept}

    had = draft.state.numbers(who).get(HP.key)
    paid, added, fixed = map(worked_out, (effect.pay, effect.add, effect.set))
    for word, amount in paid.items():
        draft.pay(who, sheet.fields[word], max(0, amount))
    shifts = [(sheet.fields[w], n) for w, n in added.items() if _has(sheet, draft, who, w)]
    for _, of_one_holder in groupby(shifts, key=lambda shift: shift[0].for_table):
        draft.shift_all(who, list(of_one_holder))
    for word, value in fixed.items():
        if _has(sheet, draft, who, word):
            draft.shift(who, sheet.fields[word], value - draft.value(who, sheet.fields[word]))
    for word in effect.unmark:
        draft.unmark(who, label_of(word))
    for word in effect.lower:
        draft.lower(who, label_of(word))
    for word in effect.mark:
        draft.mark(who, label_of(word))
    if had is not None and "was_down" not in known:  # Damage that damage causes is no new blow.
        lost = had - draft.value(who, HP)
        if (damage := max(lost, -added.get("hp", 0))) > 0:
            harm = Harm(damage, damage - lost, False, 0 < had == lost, not had)
            apply_all(sheet, draft, who, sheet.game.fights.on_damage, harm._asdict())
    return True


def holds(
    sheet: GameNumbers, state: State, who: str, when: Formula, known: Mapping[str, Any]
) -> bool:
    """Say whether a condition holds for this fighter now. One that can't be known doesn't."""
    with suppress(NotKnown):
        return Scope({**known, **sheet.values(state, who, names_in([when]))}).holds(when)
    return False


def apply_to_everyone(sheet: GameNumbers, effects: Iterable[Effect], draft: Draft) -> None:
    """Apply the table's effects once, and then the others to one living character after another.

    An effect on the table's numbers that reads a character's is one of the others.
    """
    own = []
    for effect in effects:
        changed = (word for amounts in effect.changes().values() for word in amounts)
        names = {*changed, *names_in(effect.formulas())}
        marks = any(effect.conditions().values())
        if marks or names & sheet.standing or sheet.is_of_a_character(names):
            own.append(effect)
        else:
            apply_all(sheet, draft, GM, [effect], {})
    for who in draft.state.in_play():
        if not draft.state.is_dead(who):
            apply_all(sheet, draft, who, own, {})


def _has(sheet: GameNumbers, draft: Draft, who: str, word: str) -> bool:
    """A foe has hit points, but none of the game's own numbers."""
    return sheet.fields[word].for_table or who in draft.state.characters or word in HIT_POINTS


def _amount(draft: Draft, who: str, scope: Scope, amount: Formula) -> int:
    if not isinstance(amount, str):
        return int(amount)
    _count_work(draft, size_of(amount))
    if isinstance(worth := scope.worth(amount), int):
        return worth
    total = draft.roll(who, worth)
    _count_work(draft, _WORK_OF_A_DIE * len(draft.thrown[-1].dice))
    return total


def _count_work(draft: Draft, work: int) -> None:
    draft.work += work
    if draft.work > _MOST_WORK:
        raise Refusal("That gives the game too much to work out at once. Take it in smaller steps.")
