"""The course of one roll, the same under every rule: aim, throw, judge, settle, follow up."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec.structs import replace

from gmscreen.campaign.entries import Ask, Die, Roll
from gmscreen.campaign.state import GM, House, State
from gmscreen.dice import notation
from gmscreen.dice.faces import faces_of
from gmscreen.dice.sources import Dice
from gmscreen.games import (
    CHIPS,
    FREE,
    RULES,
    chips,
    follow_up_kind,
    kind_of,
    require_in_use,
)
from gmscreen.games.base import spent_high_chip
from gmscreen.play.actions import Step
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.chips import bumped
from gmscreen.rules.draft import Draft
from gmscreen.text import MAX_NAME, one_line

MAX_MODIFIER = 999


def aim(state: State, who: str, ask: Ask) -> Roll:
    """The roll as it stands before the dice fall."""
    kind = kind_of(ask)
    require_in_use(state.settings, RULES[ask.rule])
    if who not in state.characters and not (who == GM and kind.alone == "anyone"):
        raise Refusal("That roll needs a character.")
    if missing := {key: value for key, value in kind.defaults.items() if not getattr(ask, key)}:
        ask = replace(ask, **missing)
    if ask.bump:
        require_in_use(state.settings, CHIPS)
    if ask.skill:
        ask = replace(ask, skill=one_line(ask.skill, "A skill's name", MAX_NAME))
    return retarget(RULES[ask.rule].aim(state, Roll(ask, who)))


def retarget(roll: Roll) -> Roll:
    """Set the target from what is asked and the numbers that the roll already holds."""
    ask, kind = roll.ask, kind_of(roll.ask)
    require_between("A modifier", ask.modifier, -MAX_MODIFIER, MAX_MODIFIER)
    if ask.modifier and "modifier" not in kind.options:
        raise Refusal("That roll takes no modifier.")
    if ask.score is not None and "score" not in kind.options:
        raise Refusal("That roll's target comes from the rules, and can't be named.")
    if ask.bump and "bump" not in kind.options:
        raise Refusal("A larger die hurts a roll-under roll, so it can't be bumped.")
    return replace(roll, target=RULES[ask.rule].target(roll))


def bump_of(roll: Roll, house: House) -> int | None:
    """The die that the roll's bump turns its first die into."""
    if not roll.ask.bump:
        return None
    first = RULES[roll.ask.rule].dice(roll)[0]
    return bumped(first, roll.ask.bump, bool(house[chips.ODD_DICE.key]))


def judged(roll: Roll, house: House) -> Roll:
    rule = RULES[roll.ask.rule]
    if (said := rule.said(roll)) is not None:
        return replace(roll, total=None, success=said, reached=None, fumble=False)
    total, success, reached, fumble = rule.judge(roll, house)
    return replace(roll, total=total, success=success, reached=reached, fumble=fumble)


def chance(roll: Roll, house: House, quick: bool = True) -> Fraction | None:
    """The exact chance of an aimed roll; None without a target, or where it would take long."""
    if roll.ask.rule != FREE.name:
        return _chance_over_faces(replace(roll, who=GM), tuple(house.items()))
    if roll.target is None:
        return None
    return notation.chance(
        notation.parse(roll.ask.expression),
        roll.target - roll.ask.modifier,
        bump_of(roll, house),
        can_fumble=not spent_high_chip(roll),
        quick=quick,
    )


@lru_cache(maxsize=1024)
def _chance_over_faces(roll: Roll, house_items: tuple[tuple[str, int | bool], ...]) -> Fraction:
    rule, house = RULES[roll.ask.rule], dict(house_items)
    sides = rule.dice(roll)
    if larger := bump_of(roll, house):
        sides = (larger, *sides[1:])
    throws = list(product(*([Die(n, face, "app") for face in faces_of(n)] for n in sides)))
    successes = sum(bool(rule.judge(replace(roll, dice=dice), house).success) for dice in throws)
    return Fraction(successes, len(throws))


def resolve(draft: Draft, roll: Roll, dice: Dice) -> Roll:
    """Pay for an aimed roll, throw it, and settle its result."""
    rule = RULES[roll.ask.rule]
    draft.moved = []
    if roll.ask.bump:
        require_in_use(draft.state.settings, CHIPS)
        bump_of(roll, draft.house)
        draft.pay(roll.who, chips.HELD[roll.ask.bump], 1)
    rule.prepare(draft, roll)
    odds = None if roll.target is None else chance(roll, draft.house)
    said = None if roll.target is None else dice.said(roll.who)
    if said is None:
        roll = rule.throw(roll, dice, bump_of(roll, draft.house))
    return _settled(draft, replace(roll, said=said, chance=None if odds is None else str(odds)))


def follow_up(draft: Draft, roll: Roll, steps: Iterable[Step]) -> Roll:
    draft.moved = list(roll.moved)
    for step in steps:
        kind = follow_up_kind(roll.ask, step.kind)
        owner = next(rule for rule in RULES.values() if kind in rule.follow_ups)
        require_in_use(draft.state.settings, owner)
        if not kind.any_rule and owner.name != roll.ask.rule:
            what = RULES[roll.ask.rule].describe(roll)
            raise Refusal(f"{draft.state.name(roll.who)}'s roll ({what}) takes no {step.kind}.")
        roll = _settled(draft, replace(roll, helps=(*roll.helps, kind.take(draft, roll, step))))
    return roll


def verdict(rolls: tuple[Roll, ...]) -> bool | None:
    """Whether the party as a whole succeeded, for a group roll that has such a result."""
    rule = kind_of(rolls[0].ask).verdict if rolls else None
    return rule.passes(sum(bool(roll.success) for roll in rolls), len(rolls)) if rule else None


def party_chance(rolls: list[Roll], house: House) -> Fraction | None:
    """The chance that aimed rolls earn their group's verdict."""
    rule = kind_of(rolls[0].ask).verdict if rolls else None
    if rule is None:
        return None
    by_successes, none = [Fraction(1)], [Fraction(0)]
    for roll in rolls:
        odds = chance(roll, house) or Fraction(0)
        by_successes = [
            missed * (1 - odds) + made * odds
            for missed, made in zip(by_successes + none, none + by_successes, strict=True)
        ]
    passing = (odds for count, odds in enumerate(by_successes) if rule.passes(count, len(rolls)))
    return sum(passing, Fraction(0))


def _settled(draft: Draft, roll: Roll) -> Roll:
    was, roll = roll.success, judged(roll, draft.house)
    if not roll.helps or roll.success != was:
        RULES[roll.ask.rule].settle(draft, roll)
    return replace(roll, moved=tuple(draft.moved))
