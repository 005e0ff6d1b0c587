"""This module works out what a roll's dice come to, and what that means.

Nothing here throws or pays.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.campaign.rolls import Roll
from gmscreen.dice import notation
from gmscreen.dice.notation.expression import terms_of
from gmscreen.dice.sources import Die, SaidTotal
from gmscreen.refusal import Refusal
from gmscreen.rules.rule_set import Aim, Outcome, Pool, RollKind, Values
from gmscreen.rules.rulebook import Rulebook


def bumped_die(book: Rulebook, roll: Roll) -> int | None:
    """Return the die that the roll's bump turns its first die into."""
    if not (bump := roll.request.choice("bump")):
        return None
    if roll.dice:
        return roll.dice[0].sides
    first = book.kind(roll.request).aim(roll).pools[0]
    return book.token(bump).enlarge(notation.parse(first.dice).first_sides)


def judged(book: Rulebook, roll: Roll) -> Roll:
    """Return the roll with the result that its dice and follow-ups now give."""
    return judged_with_values(book, roll)[0]


def judged_step_by_step(book: Rulebook, roll: Roll) -> Iterator[Roll]:
    """Yield the roll as its dice fell, and then as each of its follow-ups left it."""
    so_far = replace(roll, follow_ups_taken=(), steadied=False)
    yield judged(book, so_far)
    for taken in roll.follow_ups_taken:
        yield judged(book, so_far := so_far.followed_by(taken))


def takes_a_total(book: Rulebook, roll: Roll) -> bool:
    """Return whether the roll could be judged from its total alone, without any face."""
    if not book.kind(roll.request).aim(roll).pools:
        return False
    try:
        judged(book, replace(roll, said_total=SaidTotal(0), dice=(), follow_ups_taken=()))
    except Refusal:
        return False
    return True


def judged_with_values(book: Rulebook, roll: Roll) -> tuple[Roll, Values]:
    kind = book.kind(roll.request)
    if (said := roll.last_said()) is not None:
        return _with(replace(roll, face=None, total=None), Outcome(said)), {}
    aim, standing = kind.aim(roll), roll.standing_dice()
    if said_total := roll.last_said_total():
        return _judged_as_said(book, roll, aim, said_total)
    values, kept, natural_one = dict(roll.values), set[int](), False
    given = [taken.total for taken in roll.standing_rerolls() if taken.total is not None]
    values |= {"": given[-1]} if given else {}
    for index, pool in enumerate(aim.pools):
        if own := {place: die for place, die in standing.items() if die.name == pool.name}:
            bump_to = None if index else bumped_die(book, roll)
            values[pool.name], counted, is_one = _value(pool, own, bump_to)
            kept |= counted
            natural_one |= is_one
    named = len(aim.pools) > 1 or any(pool.name for pool in aim.pools)
    roll = replace(
        roll,
        values=tuple(values.items()) if named else roll.values,
        dropped=tuple(place for place in range(len(roll.all_dice())) if place not in kept),
    )
    return with_values(kind, roll, aim, values, natural_one), values


def _judged_as_said(book: Rulebook, roll: Roll, aim: Aim, said: SaidTotal) -> tuple[Roll, Values]:
    """The total is judged as it is. The dice are known only if their natural was said too."""
    pool, expression = aim.pools[0], notation.parse(aim.pools[0].dice)
    values, face = dict[str, int](), None
    if said.natural is not None and expression.added is not None:
        face = values[pool.name] = said.natural + expression.added
    total = said.value + sum(taken.points for taken in roll.since_last_reroll())
    roll = replace(
        roll,
        face=face,
        total=total,
        success=None if aim.target is None else total >= aim.target,
        dropped=tuple(range(len(roll.all_dice()))),
    )
    first = next(terms_of(expression.root))
    is_one = said.natural == 1 and first.can_fumble(bumped_die(book, roll))
    return _outcome(book.kind(roll.request), roll, values, is_one), values


def with_values(
    kind: RollKind, roll: Roll, aim: Aim, values: Values, natural_one: bool = False
) -> Roll:
    """Return the result if its pools came to these."""
    return _outcome(kind, summed(kind, roll, aim, values), values, natural_one)


def _outcome(kind: RollKind, roll: Roll, values: Values, natural_one: bool) -> Roll:
    if kind.judge:
        return _with(roll, kind.judge(roll, values))
    if natural_one and roll.success is not None and can_fumble(kind, roll):
        return _with(roll, Outcome(False, outcome="Critical failure", tone="fumble"))
    return _with(roll, Outcome(roll.success))


def summed(kind: RollKind, roll: Roll, aim: Aim, values: Values) -> Roll:
    """Return the roll with its total, and the success that the target alone would give."""
    face = total = success = None
    if aim.pools:
        counted = (values[pool.name] for pool in aim.pools if pool.counts)
        face = kind.combine(roll, values) if kind.combine else sum(counted)
        total = face + sum(term.points for term in aim.terms) + roll.unlisted_bonus()
        # On a roll-under roll, help comes off the die, but not below 1.
        helped = roll.follow_up_points()
        total = max(min(total, 1), total - helped) if aim.under and helped else total + helped
        if aim.target is not None:
            success = total <= aim.target if aim.under else total >= aim.target
    return replace(roll, face=face, total=total, success=success)


def can_fumble(kind: RollKind, roll: Roll) -> bool:
    return kind.fumbles and not roll.under and not roll.steadied


def _with(roll: Roll, outcome: Outcome) -> Roll:
    total = roll.total if outcome.total is None else outcome.total
    return replace(roll, **outcome._replace(total=total)._asdict())


def _value(pool: Pool, dice: dict[int, Die], bump_to: int | None) -> tuple[int, set[int], bool]:
    """Return a pool's value, the places of the dice that count, and if that is a natural 1."""
    waiting, used = dict(dice), list[int]()

    def next_face(sides: int) -> int:
        used.append(min(place for place, die in waiting.items() if die.sides == sides))
        return waiting.pop(used[-1]).face

    try:
        result = notation.roll(notation.parse(pool.dice), next_face, bump_to)
    except ValueError:
        # The roll's faces weren't given, so the one die that was thrown again is all that it has.
        return sum(die.face for die in dice.values()), set(dice), False
    counted = {place for order, place in enumerate(used) if order not in result.dropped}
    return result.total, counted, result.natural_one
