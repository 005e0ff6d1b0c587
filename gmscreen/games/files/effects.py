"""What a game file does to numbers: add, set and pay."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from gmscreen.campaign.saved import GM
from gmscreen.games.files.formulas import NotKnown, Scope, is_dice
from gmscreen.games.files.numbers import HIT_POINTS, GameNumbers
from gmscreen.games.files.schema import Effect
from gmscreen.refusal import Refusal
from gmscreen.rules.draft import Draft

_MOST_DICE_THROWN = 20_000


def apply_all(
    sheet: GameNumbers, draft: Draft, who: str, effects: Iterable[Effect], known: Mapping[str, Any]
) -> None:
    """One that needs what isn't known, such as the faces of Made it, does nothing."""
    for effect in effects:
        with suppress(NotKnown):
            apply(sheet, draft, who, effect, known)


def apply(
    sheet: GameNumbers, draft: Draft, who: str, effect: Effect, known: Mapping[str, Any]
) -> bool:
    """Says whether its condition held. Every amount is worked out before any number moves."""
    scope = Scope({**known, **sheet.values(draft.state, who)})
    if effect.roll:
        scope.values["rolled"] = _thrown(draft, who, scope.dice(effect.roll))
    if not scope.holds(effect.when):
        return False
    changes = [
        (verb, word, _thrown(draft, who, scope.dice(str(n))) if is_dice(n) else scope.number(n))
        for verb, amounts in effect.changes().items()
        for word, n in amounts.items()
        if word not in HIT_POINTS or word in scope.values
    ]
    for verb, word, amount in changes:
        field = sheet.fields[word]
        if verb == "pay":
            draft.pay(who, field, max(0, amount))
        elif field.for_table or who in draft.state.characters or word in HIT_POINTS:
            draft.shift(who, field, amount - (draft.value(who, field) if verb == "set" else 0))
    return True


def apply_to_everyone(sheet: GameNumbers, effects: Iterable[Effect], draft: Draft) -> None:
    """Apply the table's effects once, and then the others to one character after another."""
    own = []
    for effect in effects:
        changed = (word for amounts in effect.changes().values() for word in amounts)
        if sheet.fields[next(changed)].for_table:
            apply_all(sheet, draft, GM, [effect], {})
        else:
            own.append(effect)
    for who in draft.state.in_play():
        apply_all(sheet, draft, who, own, {})


def _thrown(draft: Draft, who: str, dice: str) -> int:
    if sum(len(thrown.dice) for thrown in draft.thrown) > _MOST_DICE_THROWN:
        raise Refusal(
            f"That would throw over {_MOST_DICE_THROWN:,} dice. Take it in smaller steps."
        )
    return draft.roll(who, dice)
