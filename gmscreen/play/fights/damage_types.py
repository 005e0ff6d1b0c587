"""This module reads the types of some damage, from what a GM typed or from a foe's stat block."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.campaign.fights.entries import PRECISION, Blow, ExtraDamage
from gmscreen.campaign.history import Campaign
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.checks import number_or_dice
from gmscreen.refusal import Refusal

PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant"),
    *("thunder", "bleed", "electricity", "mental", "sonic", "spirit", "vitality", "void"),
)
ONE_TYPE_EACH = "Give each amount one type, as in 2d8+3 slashing + 4d6 cold."
_DAMAGE_WORDS = (*DAMAGE_TYPES, PRECISION, "damage", "and", "plus", "or")
_TYPE = "|".join(DAMAGE_TYPES)
_TYPED = re.compile(
    rf"(?i) *\[?({_TYPE}|{PRECISION})\]?(?: damage)?(?: *,? *(?:\+|plus |and |& )|, |$)"
)
_WORDS = re.compile(r" [^\W\d]{2}|\[[^\]]*$")
_AVERAGE = re.compile(rf"^[0-9]+ \(({DICE})\)$")
_PRINTED = re.compile(rf"({DICE}|[0-9]+)\)? ({_TYPE})\b(?!,? (?:or )?(?:{_TYPE}))")


class TypedAmount(NamedTuple):
    """These are the fields that a `Blow` has for the same purpose."""

    amount: int | str
    damage_type: str = ""
    extra: tuple[ExtraDamage, ...] = ()


def type_named(words: str) -> str:
    """Return the type of damage in these words, unless they name none or several."""
    named = [word for word in re.findall("[a-z]+", words.lower()) if word in DAMAGE_TYPES]
    return named[0] if len(named) == 1 else ""


def typed_amount(text: str) -> TypedAmount:
    """Read `7`, `2d6 fire` or `2d8 bludgeoning plus 14 (4d6) cold damage`.

    Dice with other words after them, as in `2d6 fire trap`, have no type.
    """
    *pieces, rest = (piece.strip() for piece in _TYPED.split(text))
    kinds = [one.lower() for one in pieces[1::2]]
    if rest or {*kinds} <= {PRECISION} or not all(pieces) or any(map(_WORDS.search, pieces[::2])):
        return TypedAmount(_untyped(text))
    amounts = (number_or_dice(_AVERAGE.sub(r"\1", one), "An amount") for one in pieces[::2])
    first, *others = sorted(zip(amounts, kinds, strict=True), key=lambda one: one[1] == PRECISION)
    extra = tuple(ExtraDamage(str(amount), kind) for amount, kind in others)
    whole = "+".join((str(first[0]), *(one.notation for one in extra)))
    return TypedAmount(whole if extra else first[0], first[1], extra)


def _untyped(text: str) -> int | str:
    """The dice's own refusal would blame the first word, even if that is a sound type."""
    try:
        return number_or_dice(text, "An amount")
    except Refusal as refusal:
        words = _WORDS.search(text)
        if not (has_type(text) and words and refusal.span and refusal.span[0] >= words.start()):
            raise
    refuse_unknown_type(text)
    raise Refusal(ONE_TYPE_EACH)


def has_type(text: str) -> bool:
    return not {*_words_in(text)}.isdisjoint(DAMAGE_TYPES)


def refuse_unknown_type(text: str) -> None:
    for word in _words_in(text):
        if word not in _DAMAGE_WORDS:
            hint = "Leave it out: a defence that depends on it is only offered."
            raise Refusal(f"“{word}” isn't a type of damage. {hint}")


def _words_in(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,+]", text.lower()) if word.isalpha()]


def typed_as_printed(campaign: Campaign, blow: Blow) -> Blow:
    """Give an attack the types in its stat block, if those account for all of its damage."""
    foe = campaign.state.foes.get(blow.swing.attacker) if blow.swing else None
    if not (blow.swing and foe and (found := block_of(campaign, foe))):
        return blow
    name, left, parts = blow.swing.name, f"{blow.notation}+", list[ExtraDamage]()
    own = (p.text for p in found.monster.passages if any(a.name == name for a in p.attacks))
    for amount, kind in _PRINTED.findall(next(own, "")):
        if left.startswith(f"{(dice := re.sub('^1d', 'd', tidy_dice(amount)))}+"):
            left = left.removeprefix(f"{dice}+")
            parts.append(ExtraDamage(dice, kind))
    # Dice that were thrown as one don't say how much is of each type.
    if left or (parts[1:] and blow.rolled is not None):
        return blow
    return replace(blow, damage_type=parts[0].damage_type, extra=tuple(parts[1:]))
