"""This module handles making rolls, alone or as a party, and following them up."""

from typing import assert_never

from msgspec.structs import replace

from gmscreen.campaign.entries import FollowedUp, Rolled
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import FollowUp, MakeRoll, PartyRoll, RollAction
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.magic import against_a_spell, names_a_spell
from gmscreen.play.fights.offers import as_offered
from gmscreen.play.fights.saves import aimed_beside_party
from gmscreen.play.handlers.later_rows import rewound
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling


def handle(draft: CampaignDraft, action: RollAction) -> Entry:
    match action:
        case MakeRoll() | PartyRoll():
            return make_roll(draft, action)
        case FollowUp():
            return follow_up(draft, action)
    assert_never(action)


def aimed_rolls(state: State, action: MakeRoll | PartyRoll) -> list[Roll]:
    """Return each roller's roll with its target, before any die is thrown."""
    book = rulebook(state)
    kind = book.kind(action.request)
    if isinstance(action, MakeRoll):
        if kind.alone == "never":
            raise Refusal("The whole party makes that roll together.")
        return [rolling.aim(book, state, action.who, action.request)]
    if kind.party == "never":
        raise Refusal("That is one character's roll, not the party's.")
    rollers = [who for who in state.party() if who not in action.leave_out]
    if not (rollers or action.others):
        raise Refusal("No PC is present to make that roll.")
    if kind.party == "lowest":
        rollers = book.lowest_in_luck(state, rollers)[:1] or rollers
    request, own = action.request, dict(action.modifiers)

    def asked(who: str) -> RollRequest:
        return replace(request, party=True, modifier=request.modifier + own.get(who, 0))

    others = (aimed_beside_party(state, who, asked(who)) for who in action.others)
    return [*(rolling.aim(book, state, who, asked(who)) for who in rollers), *others]


def is_group(state: State, action: MakeRoll | PartyRoll) -> bool:
    """Say whether each of the party makes this roll."""
    return isinstance(action, PartyRoll) and rulebook(state).kind(action.request).party == "each"


def make_roll(draft: CampaignDraft, action: MakeRoll | PartyRoll) -> Entry:
    book = draft.book
    aimed = aimed_rolls(draft.state, action)
    # A save with a cause and a DC of its own, as a bite's has, isn't the one for concentration.
    if not (action.cause and action.request.target):
        aimed = [replace(r, request=as_offered(draft.campaign, r.who, r.request)) for r in aimed]
    if names_a_spell(draft.campaign, action.cause):
        aimed = [against_a_spell(draft.campaign, roll) for roll in aimed]
    aimed = [rolling.retarget(book, roll) for roll in aimed]
    about = action.about if isinstance(action, PartyRoll) else None
    if about is not None:
        row = draft.campaign.log.row(about)
        if row is None or row.struck or any(row.roll_of(roll.who) for roll in aimed):
            raise Refusal("That group roll is no longer waiting for them.")
    rolls = tuple(rolling.resolve(book, draft, roll, draft.dice) for roll in aimed)
    if is_group(draft.state, action):
        verdict = book.kind(action.request).verdict
        return Rolled(*draft.stamp, about=about, rolls=rolls, group=True, verdict=verdict)
    return Rolled(*draft.stamp, rolls[0].who, rolls=rolls)


def find_roll(draft: CampaignDraft, who: str, about: int | None) -> tuple[Row, Roll]:
    """Return a character's roll in a row of this session, by default their latest."""
    log, name = draft.campaign.log, draft.state.name(who)
    row = log.latest_roll(who) if about is None else log.row(about)
    if row is None and about is not None:
        raise Refusal("Only this session's rolls can be changed.")
    roll = row.roll_of(who) if row and not row.struck else None
    if row is None or roll is None:
        raise Refusal(f"{name} has no roll {'in this session' if about is None else 'there'}.")
    draft.secret |= row.secret
    return row, roll


def follow_up(draft: CampaignDraft, action: FollowUp) -> Entry:
    draft.character(action.who)
    row, roll = find_roll(draft, action.who, action.about)
    if not draft.campaign.log.is_open(row, action.who):
        raise Refusal(
            f"{draft.state.name(action.who)}'s roll is closed: a later roll, rest, sunrise, "
            "adventure or change of rules has come since."
        )
    with rewound(draft, row):
        helped = rolling.follow_up(draft.book, draft, roll, action.steps)
    return FollowedUp(*draft.stamp, action.who, row.id, roll=helped)
