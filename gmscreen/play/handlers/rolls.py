"""Making rolls, alone or as a party, and following them up."""

from msgspec.structs import replace

from gmscreen.campaign.entries import Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games import kind_of, lowest_in_luck
from gmscreen.play.actions import FollowUp, MakeRoll, PartyRoll
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling
from gmscreen.rules.draft import Draft, Facts


def aimed_rolls(state: State, action: MakeRoll | PartyRoll) -> list[Roll]:
    """Who would roll, and against what."""
    kind = kind_of(action.ask)
    if isinstance(action, MakeRoll):
        if kind.alone == "never":
            raise Refusal(f"The whole party makes that roll: party {kind.words[0]}.")
        return [rolling.aim(state, action.who, action.ask)]
    if kind.party == "never":
        raise Refusal("That is one character's roll, not the party's.")
    rollers = [who for who in state.party() if who not in action.leave_out]
    if not rollers:
        raise Refusal("No PC is present to make that roll.")
    if kind.party == "lowest":
        rollers = lowest_in_luck(state, rollers)[:1] or rollers
    ask, own = action.ask, dict(action.modifiers)
    return [
        rolling.aim(state, who, replace(ask, party=True, modifier=ask.modifier + own.get(who, 0)))
        for who in rollers
    ]


def make_roll(draft: Draft, action: MakeRoll | PartyRoll) -> Facts:
    aimed = aimed_rolls(draft.state, action)
    about = action.about if isinstance(action, PartyRoll) else None
    if about is not None:
        row = draft.campaign.log.row(about)
        if row is None or row.struck or any(row.roll_of(roll.who) for roll in aimed):
            raise Refusal("That group roll is no longer waiting for them.")
    rolls = tuple(rolling.resolve(draft, roll, draft.dice) for roll in aimed)
    if is_group(rolls):
        return Facts("roll", about=about, rolls=rolls)
    return Facts("roll", rolls[0].who, rolls=rolls)


def is_group(rolls: tuple[Roll, ...]) -> bool:
    """Whether these are the rolls of a party in which each rolls, even a party of one."""
    return bool(rolls) and rolls[0].ask.party and kind_of(rolls[0].ask).party == "each"


def find_roll(draft: Draft, who: str, about: int | None) -> tuple[Row, Roll]:
    """A character's roll in a row of this session; by default their latest."""
    log, name = draft.campaign.log, draft.state.name(who)
    row = log.latest_roll(who) if about is None else log.row(about)
    if row is None and about is not None:
        raise Refusal("Only this session's rolls can be changed.")
    roll = row.roll_of(who) if row and not row.struck else None
    if row is None or roll is None:
        raise Refusal(f"{name} has no roll {'in this session' if about is None else 'there'}.")
    return row, roll


def follow_up(draft: Draft, action: FollowUp) -> Facts:
    draft.character(action.who)
    row, roll = find_roll(draft, action.who, action.about)
    if not draft.campaign.log.is_open(row, action.who):
        raise Refusal(
            f"{draft.state.name(action.who)}'s roll is closed: a later roll, rest, sunrise, "
            "adventure or change of rules has come since."
        )
    helped = rolling.follow_up(draft, roll, action.steps)
    return Facts("follow-up", action.who, row.id, action.steps[0].kind, rolls=(helped,))
