"""This module handles gaining and spending outside a roll: corrections, unseen rolls, passing
things on, and deeds.
"""

from typing import assert_never

from msgspec.structs import replace

from gmscreen.campaign.entries import Adjusted, DeedDone, FollowedUp, Passed, Spent
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.rolls import AppliedFollowUp
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Counter
from gmscreen.play.actions import (
    Adjust,
    AdjustParty,
    DoDeed,
    PassOn,
    SetCounter,
    Spend,
    SpendingAction,
)
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.handlers.events import note_endings
from gmscreen.play.handlers.rolls import find_roll
from gmscreen.play.handlers.setup import set_counter
from gmscreen.play.handlers.turns import win_tie
from gmscreen.play.ways_out import open_question
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.fields import MAX_COUNT, Field
from gmscreen.rules.health import TEMP
from gmscreen.rules.rule_set import Doing

MAX_AMOUNT = MAX_COUNT


def handle(draft: CampaignDraft, action: SpendingAction) -> Entry:
    match action:
        case Spend():
            return spend(draft, action)
        case Adjust():
            return adjust(draft, action)
        case AdjustParty():
            return adjust_party(draft, action)
        case PassOn():
            return pass_on(draft, action)
        case DoDeed():
            return do_deed(draft, action)
    assert_never(action)


def spend(draft: CampaignDraft, action: Spend) -> Entry:
    field, who = _resource(draft, action.key, action.who)
    if not field.spendable:
        raise Refusal(f"{field.label} isn't spent that way under this rule.")
    draft.pay(who, field, require_between("An amount to spend", action.amount, 1, MAX_AMOUNT))
    return Spent(*draft.stamp, who, key=field.key, amount=action.amount)


def adjust(draft: CampaignDraft, action: Adjust) -> Entry:
    tallies = {tally.field.key: (tally.field, action.who) for tally in draft.book.fights.tallies}
    field, who = tallies.get(action.key) or _resource(draft, action.key, action.who)
    if not action.amount:
        raise Refusal("A correction of 0 changes nothing.")
    amount = action.amount
    if field is TEMP and amount > 0 and not draft.book.fights.temporary_adds_up:
        amount = max(0, amount - draft.value(who, TEMP))
    _shift_in_full(draft, who, field, amount)
    return Adjusted(*draft.stamp, who, key=field.key, amount=action.amount)


def adjust_party(draft: CampaignDraft, action: AdjustParty) -> Entry:
    """A gain stops at each one's maximum. A loss is refused unless everyone has enough."""
    if isinstance(key := action.number, Counter):
        set_counter(draft, SetCounter(key))
        key = draft.book.counter_fields[-1].key
    field, amount = _resource(draft, key, GM)[0], action.amount
    party = [who for who in draft.state.party() if who not in action.leave_out]
    if field.for_table:
        raise Refusal(f"{field.label} belongs to the whole table, and not to each PC.")
    if not party:
        raise Refusal("No PC is present.")
    spans = (field.limits(draft.numbers(who, field)) for who in party)
    most = max(1, *(high - low for low, high in spans))
    require_between(f"An amount of {field.label}", abs(amount), 1, most)
    for who in party:
        if amount < 0:
            draft.pay(who, field, -amount)
        else:
            draft.shift(who, field, amount)
    if not draft.moved:
        raise Refusal(f"Nobody has room for more {field.many}.")
    return Adjusted(*draft.stamp, key=field.key, amount=amount, party=True)


def pass_on(draft: CampaignDraft, action: PassOn) -> Entry:
    field, giver, taker = _resource(draft, action.key, GM)[0], action.giver, action.taker
    require_between("An amount to pass on", action.amount, 1, MAX_AMOUNT)
    if giver == taker:
        raise Refusal("It must move to someone else.")
    if field.for_table:
        raise Refusal(f"{field.label} belongs to the whole table: gain it or lose it.")
    if GM not in (giver, taker) and not draft.book.can_be_passed(field):
        raise Refusal(f"{field.label} can't be passed to another character.")
    if giver != GM:
        draft.pay(giver, field, action.amount)
    if taker != GM:
        _shift_in_full(draft, taker, field, action.amount)
    return Passed(
        *draft.stamp, giver or taker, key=field.key, amount=action.amount, giver=giver, taker=taker
    )


def do_deed(draft: CampaignDraft, action: DoDeed) -> Entry:
    rule = draft.book.rule(action.rule)
    deed = next((deed for deed in rule.deeds if deed.name == action.deed), None)
    if deed is None or (deed.choices and action.choice not in deed.choices):
        raise Refusal(f"{rule.title} has no “{action.deed} {action.choice}”.")
    if action.who != GM or deed.alone == "character":
        draft.character(action.who)
    doer = draft.state.sheet(action.who)
    title = deed.do(draft, Doing(action.who, action.choice, action.note)) or deed.label
    note_endings(draft, action.who, doer.conditions if doer else ())
    if answered := _answered(draft, action, deed.label):
        return answered
    if deed.wins_tie:
        win_tie(draft, action.who)
    return DeedDone(
        *draft.stamp, action.who, rule=rule.name, deed=deed.name, name=deed.label, title=title
    )


def _answered(draft: CampaignDraft, action: DoDeed, label: str) -> FollowedUp | None:
    """Join a deed such as Odd to the roll that asked for it.

    It is then struck out, corrected and hidden along with that roll.
    """
    log = draft.campaign.log
    row = log.open_roll(action.who) if action.about is None else log.row(action.about)
    question = open_question(draft.campaign, row, action.who) if row else None
    if not (row and question and any(a.deed == action.deed for _, a in question.answers)):
        return None
    row, roll = find_roll(draft, action.who, row.id)
    roll = roll.followed_by(AppliedFollowUp(action.deed, label))
    roll = replace(roll, moved=(*roll.moved, *draft.moved))
    return FollowedUp(*draft.stamp, action.who, row.id, roll=roll)


def _shift_in_full(draft: CampaignDraft, who: str, field: Field, amount: int) -> None:
    wanted = draft.value(who, field) + amount
    if draft.shift(who, field, amount) != amount:
        low, high = field.limits(draft.numbers(who, field))
        raise Refusal(f"{field.label} runs from {low} to {high} here, so it can't be {wanted}.")


def _resource(draft: CampaignDraft, key: str, who: str) -> tuple[Field, str]:
    for field in draft.book.fields:
        if field.key == key and field.resource:
            return field, GM if field.for_table else who
    for rule in draft.book.off:
        if any(field.key == key for field in rule.fields):
            draft.book.rule(rule.name)
    raise Refusal("This campaign's rules don't count that.")
