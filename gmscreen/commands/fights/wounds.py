"""This module reads lines for damage, healing and soaks, and for changing a blow afterwards."""

import re
from collections.abc import Callable

from gmscreen.campaign.fights.entries import PRECISION, Healed, Scale
from gmscreen.campaign.fights.rows import blows_of, latest_blows
from gmscreen.campaign.rows import Row
from gmscreen.commands.fights.names import AND, several
from gmscreen.commands.reader import Reader
from gmscreen.dice import notation
from gmscreen.play.actions import Action
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.checks import number_or_dice
from gmscreen.play.fights.damage_types import DAMAGE_TYPES, TypedAmount, typed_amount
from gmscreen.play.outdated import shares_by_save
from gmscreen.refusal import Refusal
from gmscreen.rules.health import HP

AMOUNT = re.compile(r"[-+−(\d]|d[\d%]")
_KINDS = (*DAMAGE_TYPES, PRECISION)


def damage(heals: bool) -> Callable[[Reader], Action]:
    def read(reader: Reader) -> Action:
        targets = several(
            reader, lambda ahead: bool(AMOUNT.match(reader.peek(ahead))), spares_fallen=not heals
        )
        if targets[1:] and targets == tuple(reader.state.party()):
            targets = tuple(w for w in targets if HP.key in reader.state.numbers(w)) or targets
        amount, kind, extra = _amount(reader, heals)
        is_area = not heals and reader.word(["area"]) is not None
        if is_area:
            reader.word(["damage"])
        saved: Scale = "half" if reader.word(["half"]) else "whole"
        critical = not heals and reader.word(("critical", "crit")) is not None
        if isinstance(amount, int) and amount < 0:
            return a.Damage(targets, -amount, not heals, saved)
        return a.Damage(
            targets,
            amount,
            heals,
            saved,
            critical=critical,
            damage_type=kind,
            extra=extra,
            is_area=is_area,
        )

    return read


def _amount(reader: Reader, heals: bool) -> TypedAmount:
    start, number = reader.index, reader.number()
    goes_on = reader.peek()[:1] in ("+", "-", "−", "(") or reader.peek() in _KINDS
    if number is not None and not goes_on:
        return TypedAmount(number)
    reader.index = start
    if not AMOUNT.match(reader.peek()):
        raise reader.missing("an amount, as a number or dice")

    def stops() -> bool:
        joins = reader.peek(-1) in (*_KINDS, "damage")
        return reader.peek() in ("area", "half", "critical", "crit", *(() if joins else AND))

    text = reader.text_until(stops)
    try:
        typed = TypedAmount(number_or_dice(text, "An amount")) if heals else typed_amount(text)
    except Refusal as refusal:
        raise Refusal(str(refusal), reader.span(start)) from None
    if "d" in (dice := str(typed.amount)):
        reader.roll = notation.parse(dice if typed.damage_type else text)
    return typed


def latest_blow(reader: Reader, targets: tuple[str, ...] = ()) -> tuple[Row, tuple[int, ...]]:
    """Return the latest row of damage, and the places of these targets' blows in it."""
    for row in latest_blows(reader.campaign.log):
        blows = enumerate(blows_of(row))
        places = tuple(n for n, blow in blows if blow.target in targets and blow.landed)
        if (places or not targets) and not isinstance(row.entry, Healed):
            return row, places
    whose = f" to {reader.state.name(targets[0])}" if targets else ""
    raise Refusal(f"This session has no damage{whose}.")


def scale(to: Scale) -> Callable[[Reader], Action]:
    def read(reader: Reader) -> Action:
        critical = to == "double" and reader.word(["dice"]) is not None
        targets = () if reader.done() else several(reader, reader.done, more_follows=False)
        row, places = latest_blow(reader, targets)
        if not (targets or critical) and len(shares_by_save(reader.campaign, row)) > 1:
            raise Refusal("Their saves gave them different shares, so name whose to change.")
        return a.MendBlows(row.id, places, None if critical else to, critical=critical)

    return read


def miss(reader: Reader) -> Action:
    """Read the line that turns the latest hit, or the latest on someone, into a miss."""
    targets = () if reader.done() else several(reader, reader.done, more_follows=False)
    for row in latest_blows(reader.campaign.log):
        for place, blow in reversed(list(enumerate(blows_of(row)))):
            if blow.swing and blow.landed and (blow.target in targets or not targets):
                return a.MendBlows(row.id, (place,), missed=True)
    raise Refusal("This session has no hit to turn into a miss.")


def fix_blows(reader: Reader, row: Row) -> Action:
    """Read another amount, another target, or other faces for this row."""
    amount, target = reader.number(), None
    if reader.word(("at", "to")) or not reader.done():
        target, *others = several(reader, reader.done, more_follows=False)
        if others:
            raise Refusal("A blow can pass to one other target.")
    return a.MendBlows(
        row.id, amount=amount, target=target, new_faces=reader.peek() == "@" and not target
    )


def soak(reader: Reader, who: str) -> Action:
    """Read `9 red` or `red 9`. A `red` alone follows up their latest damage."""
    amount = reader.number()
    words = dict.fromkeys(word for rule in reader.book.known.values() for word in rule.token_uses)
    choice = reader.need_word(words, "what soaks it")
    token = reader.book.token(choice).field.token
    reader.word((token.noun, f"{token.noun}s") if token else ())
    if amount is None and reader.done():
        try:
            return a.SoakBlow(who, choice, latest_blow(reader, (who,))[0].id)
        except Refusal:
            raise reader.missing("the damage") from None
    return a.Soak(who, choice, reader.need_number("the damage") if amount is None else amount)
