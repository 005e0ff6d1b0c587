"""This module handles changing a row afterwards: striking it out, or fixing its roll."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import assert_never

from msgspec.structs import replace

from gmscreen.campaign.changes import applied, net_amounts, number_changes
from gmscreen.campaign.entries import Fixed, Struck
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.fights.rows import blows_of, moves_in
from gmscreen.campaign.rolls import Move, Roll, RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.dice.sources import ContinuedDice, Die, KeptDice
from gmscreen.play.actions import Fix, MendingAction, Strike
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.handlers.fights import take_back
from gmscreen.play.handlers.later_rows import require_same_saves, rewound
from gmscreen.play.handlers.rolls import find_roll
from gmscreen.play.outdated import outdated_rolls
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling
from gmscreen.rules.attributes import CANCELLED, EDGE
from gmscreen.rules.fields import Field
from gmscreen.rules.rulebook import Rulebook


def handle(draft: CampaignDraft, action: MendingAction) -> Entry:
    match action:
        case Strike():
            return strike(draft, action)
        case Fix():
            return fix(draft, action)
    assert_never(action)


def moves_of(book: Rulebook, changes: Iterable[Change]) -> list[Move]:
    """Return what these changes gave and took."""
    moves = []
    for who, key, before, after in number_changes(changes):
        if field := book.field(key):
            unset = field.value({})
            amount = (unset if after is None else after) - (unset if before is None else before)
            moves.append(Move(who, key, amount))
    return moves


def reverse(draft: CampaignDraft, moves: Iterable[Move]) -> None:
    """Move each number back by its net amount, as far as its bounds allow."""
    moves = list(moves)
    draft.reverse_marks(moves)
    for who, field, amount in _net(draft, moves):
        draft.shift(who, field, -amount)


@contextmanager
def replacing(draft: CampaignDraft, moves: Sequence[Move]) -> Iterator[None]:
    """Take the moves back, and apply the bounds only once the new moves have been made.

    Otherwise a rest that has refilled Luck would swallow the refund, and the roll be paid twice.
    """
    draft.reverse_marks(moves)
    net = [(who, field, n, draft.value(who, field)) for who, field, n in _net(draft, moves)]
    for who, field, amount, held in net:
        draft.put(who, field, held - amount)
    yield
    for who, field, _, held in net:
        wanted = draft.value(who, field)
        draft.put(who, field, held)
        draft.shift(who, field, wanted - held)


@contextmanager
def _house_rules_at(draft: CampaignDraft, entry_id: int) -> Iterator[None]:
    now, before = draft.state.settings, draft.state
    for entry in takewhile(lambda entry: entry.id > entry_id, draft.campaign.newest_first()):
        house = (change for change in entry.changes if change.path.startswith("settings/house/"))
        draft.state = applied(draft.state, house, undoing=True)
    yield
    draft.change(settings=now)
    # A floor that has risen since holds for what the roll moved.
    for who, field, _ in _net(draft, draft.moved):
        low, high = field.limits(draft.numbers(who, field))
        if not field.lenient and not low <= (value := draft.value(who, field)) <= high:
            held = field.value(before.numbers(who))
            draft.put(who, field, max(min(low, held), min(value, max(high, held))))


def _net(draft: CampaignDraft, moves: Iterable[Move]) -> Iterator[tuple[str, Field, int]]:
    for (who, key), amount in net_amounts(moves).items():
        field = draft.book.field(key)
        if field and (who == GM or draft.state.sheet(who)):
            yield who, field, amount


def strike(draft: CampaignDraft, action: Strike) -> Entry:
    if action.who is not None:
        row, roll = find_roll(draft, action.who, action.about)
        with rewound(draft, row):
            reverse(draft, roll.moved)
        return Struck(*draft.stamp, action.who, row.id)
    whole = draft.campaign.log.row(action.about)
    if whole is None or whole.struck or not whole.entry.mendable:
        raise Refusal(
            "Only this session's rolls, wounds, spending and notes can be struck out, once."
        )
    moves = moves_in(whole) if whole.rolls else moves_of(draft.book, whole.changes())
    with rewound(draft, whole):
        reverse(draft, () if whole.entry.is_edit else moves)
        if blows_of(whole):  # What later rows did depends on the conditions that a blow ended too.
            take_back(draft, whole)
            require_same_saves(draft, whole, ())
    if not (whole.rolls or blows_of(whole)):
        take_back(draft, whole)
    return Struck(*draft.stamp, about=whole.id, whole_row=True)


def _fixed_ask(book: Rulebook, request: RollRequest, action: Fix) -> RollRequest:
    if action.modifier is not None:
        request = replace(request, modifier=action.modifier)
    if action.target is not None:
        request = replace(request, target=action.target)
    if action.difficulty is not None:
        if action.difficulty not in book.kind(request).difficulties():
            raise Refusal(f"That roll can't be {action.difficulty.title()}.")
        request = request.having(difficulty=action.difficulty, raised=0)
    for name, _ in action.options:
        if not (book.kind(request).choice(name) or name in book.kind(request).takes):
            raise Refusal(f"That roll has no {name} to fix.")
        if name == EDGE.name:
            request = request.having(**{CANCELLED: 0})
    return request.having(**dict(action.options))


def _read_anew(draft: CampaignDraft, old: Roll, request: RollRequest) -> Roll:
    """Read another attribute or skill from the sheet, and keep the Luck that the roll had."""
    aimed = rolling.aim(draft.book, draft.state, old.who, request)
    fields = ((draft.book.field(key), value) for key, value in old.had)
    kept = {field.key: value for field, value in fields if field and field.resource}
    return replace(aimed, had=tuple((key, kept.get(key, value)) for key, value in aimed.had))


def fix(draft: CampaignDraft, action: Fix) -> Entry:
    row, old = find_roll(draft, action.who, action.about)
    if action.who != GM and action.who not in draft.state.foes:
        draft.character(action.who)
    with rewound(draft, row):
        fixed = _rolled_anew(draft, row, old, action)
    reread = action.again or action.roller is not None
    given_back = len(old.follow_ups_taken) - len(fixed.follow_ups_taken)
    return Fixed(*draft.stamp, action.who, row.id, roll=fixed, given_back=given_back, reread=reread)


def _rolled_anew(draft: CampaignDraft, row: Row, old: Roll, action: Fix) -> Roll:
    request, had = _fixed_ask(draft.book, old.request, action), old.had
    if action.options and action.roller is None:
        anew = _read_anew(draft, old, request)
        request, had = anew.request, anew.had
    if action.again:
        had = outdated_rolls(draft.campaign).get((row.id, old.who), had)
    if (request, had) == (old.request, old.had) and action.roller is None and not action.new_faces:
        raise Refusal("Nothing would change: give another face, modifier, target or roller.")
    if old.said_total and request.modifier != old.request.modifier and not action.new_faces:
        raise Refusal("That total was given with all its bonuses: give the right total instead.")
    if action.roller is None:
        aimed = rolling.retarget(draft.book, Roll(request, old.who, had))
    elif row.roll_of(action.roller):
        raise Refusal(f"That is already {draft.state.name(action.roller)}'s roll.")
    else:
        aimed = rolling.aim(draft.book, draft.state, action.roller, request)
    dice = draft.dice if action.new_faces else KeptDice(old.answers())
    if not action.new_faces and request.choice(EDGE.name) != old.request.choice(EDGE.name):
        # The first die stands, and a second is thrown if one is now needed.
        fallen = [answer for answer in old.answers() if isinstance(answer, Die)]
        dice = ContinuedDice(fallen, draft.dice) if fallen else draft.dice
    with replacing(draft, old.moved), _house_rules_at(draft, row.id):
        fixed = rolling.resolve(draft.book, draft, aimed, dice)
        is_same_roll = (request, fixed.who) == (old.request, old.who) and not action.new_faces
        return rolling.follow_up_as_before(draft.book, draft, fixed, old) if is_same_roll else fixed
