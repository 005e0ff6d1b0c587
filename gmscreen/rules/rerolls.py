"""Throwing some or all of a roll's dice again."""

from msgspec.structs import replace

from gmscreen.campaign.rolls import AppliedFollowUp, Roll
from gmscreen.dice import notation
from gmscreen.dice.notation.expression import terms_of
from gmscreen.dice.sources import Dice, Die, thrown
from gmscreen.refusal import Refusal
from gmscreen.rules.judging import bumped_die, judged
from gmscreen.rules.rule_set import Pool, Reroll
from gmscreen.rules.rulebook import Rulebook


def pools_rerolled(book: Rulebook, roll: Roll, reroll: Reroll) -> list[Pool]:
    pools = book.kind(roll.request).aim(roll).pools
    if roll.last_said() is not None and len(pools) > 1 and reroll != Reroll("all"):
        raise Refusal("Made it and Failed have no dice to choose from: fix the faces first.")
    return [pool for pool in pools if reroll.pool in (None, pool.name)]


def die_rerolled(book: Rulebook, roll: Roll, reroll: Reroll) -> tuple[int | None, Die]:
    """The one die and its place. Where the roll was only said, it is the first, with no place."""
    pools = pools_rerolled(book, roll, reroll)
    if not roll.all_dice() and roll.said is not None:
        return None, Die(notation.parse(pools[0].dice).first_sides, 0, "table", pools[0].name)
    names = {pool.name for pool in pools}
    dice = {
        place: die
        for place, die in roll.standing_dice().items()
        if die.name in names and (reroll.dice != "kept" or place not in roll.dropped)
    }
    if not dice:
        raise Refusal("Only its total is known, so it has no die to reroll: fix the faces first.")
    choose = max if reroll.dice == "highest" else min
    return choose(dice.items(), key=lambda placed: placed[1].face)


def misses(book: Rulebook, roll: Roll, reroll: Reroll) -> dict[int, Die]:
    """By their place. Each pool is one term that counts successes."""
    pools = pools_rerolled(book, roll, reroll)
    terms = {pool.name: next(terms_of(notation.parse(pool.dice).root)) for pool in pools}
    dice = {place: die for place, die in roll.standing_dice().items() if die.name in terms}
    if roll.last_said() is not None or {die.name for die in dice.values()} != terms.keys():
        raise Refusal("Which dice missed isn't known: fix the faces first.")
    missed = {place: die for place, die in dice.items() if not terms[die.name].score(die.face)}
    if not missed:
        raise Refusal("No die missed, so there is none to reroll.")
    return missed


def rerolled(
    book: Rulebook, roll: Roll, taken: AppliedFollowUp, reroll: Reroll, source: Dice
) -> AppliedFollowUp:
    """The help with its new dice."""
    kind = book.kind(roll.request)
    can_say = kind.can_say and kind.can_succeed(roll) and not reroll.keeps_better
    if can_say and (said := source.said(roll.who)) is not None:
        return replace(taken, said=said)
    if reroll.dice == "all":
        taken = replace(taken, **_all_again(book, roll, reroll, source))
    elif reroll.dice == "misses":
        missed = misses(book, roll, reroll)
        source.expect(len(missed))
        again = (replace(source.throw(roll.who, d.sides), name=d.name) for d in missed.values())
        taken = replace(taken, dice=tuple(again), replaces=tuple(missed))
    else:
        place, old = die_rerolled(book, roll, reroll)
        new = replace(source.throw(roll.who, old.sides), name=old.name)
        taken = replace(taken, dice=(new,), replaces=() if place is None else (place,))
    if reroll.keeps_better and roll.total is not None:
        after = judged(book, replace(roll, follow_ups_taken=(*roll.follow_ups_taken, taken)))
        if _worth(after) < _worth(roll):
            first = len(roll.all_dice())
            return replace(taken, replaces=tuple(range(first, first + len(taken.dice))))
    return taken


def _all_again(book: Rulebook, roll: Roll, reroll: Reroll, source: Dice) -> dict[str, object]:
    aim, dice = book.kind(roll.request).aim(roll), list[Die]()
    pools = pools_rerolled(book, roll, reroll)
    if pools[0].name or reroll.keeps_better:
        source = _FacesOnly(source)
    for pool in pools:
        bump_to = bumped_die(book, roll) if pool == aim.pools[0] else None
        own, total = thrown(source, roll.who, notation.parse(pool.dice), bump_to, pool.name)
        dice += own
    names = {pool.name for pool in pools}
    old = tuple(place for place, die in roll.standing_dice().items() if die.name in names)
    return {"dice": tuple(dice), "replaces": old, "total": None if dice else total}


def _worth(roll: Roll) -> tuple[bool, int]:
    total = roll.total or 0
    return bool(roll.success), -total if roll.under else total


class _FacesOnly(Dice):
    """For a reroll whose dice are told apart, or may be set aside for the old ones."""

    def __init__(self, source: Dice) -> None:
        self._source = source

    def digits_next(self, count: int) -> None:
        self._source.digits_next(count)

    def throw(self, who: str, sides: int) -> Die:
        return self._source.throw(who, sides)
