"""This module works out what the players see of a roll."""

from msgspec.structs import replace

from gmscreen.campaign.fights.state import DEAD
from gmscreen.campaign.rolls import AppliedFollowUp, Move, Roll, RollRequest
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.players.filter import PlayerFilter
from gmscreen.privacy import public_part
from gmscreen.rules import free
from gmscreen.rules.attributes import EDGE
from gmscreen.rules.fights import OFFER
from gmscreen.rules.roll_conditions import conditions_in, counts_a_secret, without_conditions
from gmscreen.text import written

_UNNAMED = "Roll"


def public_roll(sight: PlayerFilter, state: State, roll: Roll) -> Roll:
    """Return a roll as the players see it, without the hidden numbers behind it."""
    if roll.who in sight.foes:
        # A save is named, but a check would tell of a foe's lie or plan.
        seen, fights = _outcome_alone(roll), rulebook(state).fights
        is_named = roll.request.kind in (fights.save, *fights.named_rolls)
        return replace(seen, title=roll.title) if is_named else seen
    moved = tuple(public_part(move) for move in roll.moved if _is_seen(sight, state, move))
    withheld = (sight.is_secret(k) and not sight.shows(state, roll.who, k) for k, _ in roll.had)
    if any(withheld) or (counts_a_secret(roll) and conditions_in(roll).fails):
        return replace(_outcome_alone(roll), title=roll.title, moved=moved)
    seen = public_part(roll)
    shares = tuple(share for share in roll.request.shares if share[0] not in sight.hidden)
    request = replace(seen.request, shares=shares)
    if ":" in request.choice(OFFER):  # It names a condition, which may be a secret one.
        request = request.having(**{OFFER: ""})
    seen = replace(seen, request=request, moved=moved)
    if counts_a_secret(roll):
        return _die_and_outcome(seen)
    return seen if sight.shows_targets else without_secret_target(seen)


def tells_nothing(roll: Roll) -> bool:
    """Say whether they see only that a foe succeeded or failed, and not at what."""
    return roll.title == _UNNAMED and roll.success is not None and roll.total is None


def _is_seen(sight: PlayerFilter, state: State, move: Move) -> bool:
    if move.condition:
        # A death keeps its mark of secrecy when the roll that brought it is revealed.
        is_death = move.amount > 0 and move.condition.words == DEAD
        return (is_death or not move.condition.secret) and move.who not in sight.hidden
    return sight.shows(state, move.who, move.key)


def has_secret_target(roll: Roll) -> bool:
    """Return whether it is against a DC or an AC, which is a number to reach that the GM named.

    A number to roll under is the roller's own. One from the rules, such as a rung, is said aloud.
    """
    return roll.request.target is not None and not (roll.under or roll.request.number("under"))


def without_secret_target(roll: Roll) -> Roll:
    """Leave out a DC or an AC, and all that would give it away."""
    if not has_secret_target(roll):
        return roll
    request = replace(roll.request, target=None)
    return replace(roll, request=request, target=None, basis="", chance=None, figure=None)


def _die_and_outcome(roll: Roll) -> Roll:
    """Leave out the sum, the target and any spare die, which would tell of a secret condition."""
    said = roll.last_said_total()
    total = said.value if said else roll.face
    is_bare = roll.success is None and not roll.outcome and total is not None
    return replace(
        without_conditions(roll),
        request=replace(roll.request.having(**{EDGE.name: ""}), modifier=0, target=None),
        target=None,
        basis="",
        terms=(),
        chance=None,
        figure=None,
        said=roll.last_said(),
        said_total=said and replace(said, natural=None),
        dice=tuple(die for place, die in enumerate(roll.all_dice()) if place not in roll.dropped),
        dropped=(),
        follow_ups_taken=tuple(AppliedFollowUp(t.kind, t.name) for t in roll.follow_ups_taken),
        face=None if said else roll.face,
        total=total,
        outcome=f"Rolls {written(total or 0)}" if is_bare else roll.outcome,
    )


def _outcome_alone(roll: Roll) -> Roll:
    """Return only the result, since the title, dice, target and total tell of hidden numbers."""
    outcome = "Behind the screen" if roll.success is None else ""
    request = RollRequest(free.NAME, "roll")
    return Roll(request, roll.who, title=_UNNAMED, success=roll.success, outcome=outcome)
