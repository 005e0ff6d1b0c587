"""Changing a row afterwards: striking it, fixing it, noting it, hiding it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile

from msgspec.structs import replace

from gmscreen.campaign.changes import applied, net_amounts, number_changes
from gmscreen.campaign.entries import MENDABLE_KINDS, Change, Move, Roll
from gmscreen.campaign.rows import WHOLE_ROW, Row
from gmscreen.campaign.state import GM, State
from gmscreen.dice.sources import KeptDice
from gmscreen.games import find_field, kind_of
from gmscreen.play.actions import Fix, Note, SetSecret, Strike
from gmscreen.play.handlers.rolls import find_roll
from gmscreen.play.handlers.turns import take_back
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling
from gmscreen.rules.draft import Draft, Facts
from gmscreen.rules.fields import Field


def moves_of(state: State, changes: Iterable[Change]) -> list[Move]:
    """What these changes gave and took."""
    moves = []
    for who, key, before, after in number_changes(changes):
        if field := find_field(state, key):
            unset = field.value({})
            amount = (unset if after is None else after) - (unset if before is None else before)
            moves.append(Move(who, key, amount))
    return moves


def reverse(draft: Draft, moves: Iterable[Move]) -> None:
    """Each number goes back by its net amount, as far as its bounds allow."""
    for who, field, amount in _net(draft.state, moves):
        draft.shift(who, field, -amount)


@contextmanager
def _replacing(draft: Draft, moves: Iterable[Move]) -> Iterator[None]:
    """Takes the moves back, but applies the bounds only to the end result.

    Otherwise a rest that has refilled Luck would swallow the refund, and the roll be paid twice.
    """
    net = [(who, field, n, draft.value(who, field)) for who, field, n in _net(draft.state, moves)]
    for who, field, amount, held in net:
        draft.put(who, field, held - amount)
    yield
    for who, field, _, held in net:
        wanted = draft.value(who, field)
        draft.put(who, field, held)
        draft.shift(who, field, wanted - held)


@contextmanager
def _house_rules_at(draft: Draft, entry_id: int) -> Iterator[None]:
    now = draft.state.settings
    for entry in takewhile(lambda entry: entry.id > entry_id, draft.campaign.newest_first()):
        house = (change for change in entry.changes if change.path.startswith("settings/house/"))
        draft.state = applied(draft.state, house, undoing=True)
    yield
    draft.change(settings=now)


def _net(state: State, moves: Iterable[Move]) -> Iterator[tuple[str, Field, int]]:
    for (who, key), amount in net_amounts(moves).items():
        field = find_field(state, key)
        if field and (who == GM or who in state.characters):
            yield who, field, amount


def strike(draft: Draft, action: Strike) -> Facts:
    if action.who is not None:
        row, roll = find_roll(draft, action.who, action.about)
        reverse(draft, roll.moved)
        return Facts("strike", action.who, row.id)
    whole = draft.campaign.log.row(action.about)
    if whole is None or whole.struck or whole.entry.kind not in MENDABLE_KINDS:
        raise Refusal("Only this session's rolls, spending and notes can be struck out, once.")
    if whole.rolls:
        reverse(draft, (move for roll in whole.rolls for move in roll.moved))
    else:
        reverse(draft, moves_of(draft.state, whole.entry.changes))
        take_back(draft, whole.entry.changes)
    return Facts("strike", about=whole.id, what=WHOLE_ROW)


def fix(draft: Draft, action: Fix) -> Facts:
    row, old = find_roll(draft, action.who, action.about)
    if action.who != GM:
        draft.character(action.who)
    ask = old.ask
    if action.modifier is not None:
        ask = replace(ask, modifier=action.modifier)
    if action.score is not None:
        ask = replace(ask, score=action.score)
    if action.tier is not None:
        if action.tier not in kind_of(ask).tiers():
            raise Refusal(f"That roll can't be {action.tier.title()}.")
        ask = replace(ask, tier=action.tier, raised=0)
    if ask == old.ask and action.roller is None and not action.new_faces:
        raise Refusal("Nothing would change: give another face, modifier, target or roller.")
    if action.roller is None:
        aimed = rolling.retarget(Roll(ask, old.who, old.against, old.score, old.bonus))
    elif row.roll_of(action.roller):
        raise Refusal(f"That is already {draft.state.name(action.roller)}'s roll.")
    else:
        aimed = rolling.aim(draft.state, action.roller, ask)
    dice = draft.dice if action.new_faces else KeptDice(old.dice, old.said)
    with _replacing(draft, old.moved), _house_rules_at(draft, row.id):
        fixed = rolling.resolve(draft, aimed, dice)
    return Facts("fix", action.who, row.id, amount=len(old.helps), rolls=(fixed,))


def note(draft: Draft, action: Note) -> Facts:
    row = None if action.about is None else _any_row(draft, action.about)
    if not action.note.strip() and (row is None or row.entry.kind == "note"):
        raise Refusal("A note needs some words.")
    if action.secret and row and not row.secret and action.note.strip():
        raise Refusal("A note on an open row is open too: hide the row, or make it a note alone.")
    return Facts("note", about=action.about)


def set_secret(draft: Draft, action: SetSecret) -> Facts:
    row = _any_row(draft, action.about)
    if row.entry.kind not in MENDABLE_KINDS:
        raise Refusal("Only rolls, spending and notes can be secret.")
    if row.secret == action.hidden:
        raise Refusal(f"That is already {'secret' if row.secret else 'open to the players'}.")
    return Facts("hide" if action.hidden else "reveal", about=row.id)


def _any_row(draft: Draft, row_id: int) -> Row:
    if row := draft.campaign.find_row(row_id):
        return row
    raise Refusal("That row is no longer in the log.")
