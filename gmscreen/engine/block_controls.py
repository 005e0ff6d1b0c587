"""This module defines the controls of a stat block, and finds them in its sentences."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import Scale
from gmscreen.campaign.fights.state import Attack
from gmscreen.campaign.rolls import RollRequest
from gmscreen.dice import notation
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.changed_damage import as_sum
from gmscreen.engine.cooldowns import cooldowns_in
from gmscreen.engine.dice_meanings import Meaning, is_alternative, meaning_of, replaced_by
from gmscreen.engine.save_words import share_in
from gmscreen.play.actions import MakeRoll
from gmscreen.play.fights.actions import CastSpell
from gmscreen.play.fights.damage_types import type_named
from gmscreen.rules.free import free_request
from gmscreen.rules.named_rolls import find_named_roll
from gmscreen.rules.rulebook import Rulebook

_ROLLABLE = re.compile(
    rf"Recharge (?P<recharge>[1-6])(?: ?[-–] ?6)?"
    rf"|(?:melee|ranged) spell attack (?P<to_hit>[-+][0-9]{{1,2}})|{DICE}",
    re.IGNORECASE,
)
_IS_DAMAGE = re.compile(r"\)?(?: (?!persistent)\w+){0,2} damage| (?:good|evil|lawful|chaotic)\b")
_LASTING = re.compile(r"\)? (persistent \w+|bleed\b)")
_CASTERS_NUMBERS = re.compile(
    r"(?:(?<=spell save )|(?<=Spells )|(?<=Point, )|(?<=Points, )|^ ?)"
    r"(?P<dc>DC [0-9]{1,2})(?=[,;)]|$)"
    r"|(?<=[0-9], )(?P<bonus>attack [-+][0-9]{1,2}|[-+][0-9]{1,2} to hit(?= with spell))"
)
_AURA = re.compile(r"(?<=[0-9] feet[,.] )DC ([0-9]{1,2})(?=[.,;]|$)")
_CAST = re.compile(
    r"\bcasts? (?:the )?(?P<spell>[A-Za-z'’/ ]{1,40}?)(?: spell)? "
    r"\((?:spell save |save )?(?P<dc>DC [0-9]{1,2})(?=[,;)])"
)


class BlockWords(NamedTuple):
    text: str
    style: Literal["", "label", "name", "heading"] = ""


class AttackChoice(NamedTuple):
    text: str
    name: str


class ArmourChoice(NamedTuple):
    """This is one of several armour classes that a block prints, which a click gives the foe."""

    text: str
    ac: int


class HazardPart(NamedTuple):
    """This is a part with hit points of its own, which a click adds to the fight."""

    text: str
    name: str
    hit_points: int


class FoeRoll(NamedTuple):
    """This stands for dice for the foe itself, such as a check or a recharge."""

    text: str
    dice: str
    purpose: str = ""
    is_secret: bool = False
    saved: Scale | None = None
    """For damage that follows a save: what those take who make it."""
    is_damage: bool = False
    lasting: str = ""
    """For damage that comes again each turn, its words: `persistent fire`."""
    bonus_word: str = ""
    """For a check. Where the game has one of that name, it is rolled by the game's rules."""
    damage_type: str = ""
    meaning: Meaning = "other"
    """The result of dice that may do harm asks for a target."""
    is_alternative: bool = False
    replaces: str = ""
    """An alternative is dealt in place of this damage, where the words say which."""
    only_with: tuple[str, ...] = ()
    """A spell's dice can be part of a hit or of damage only if it has one of these names."""

    def action(self, book: Rulebook, who: str) -> MakeRoll:
        if named := find_named_roll(book, self.bonus_word):
            return MakeRoll(named.request, who)
        request = free_request(notation.parse(self.dice))
        damage = f"{self.dice} {self.damage_type}".strip() if self.meaning == "harm" else ""
        cause = Cause(self.purpose, damage=damage)
        return MakeRoll(request, who, cause=cause, secret=self.is_secret)


class FoeSave(NamedTuple):
    text: str
    word: str


class Cooldown(NamedTuple):
    """This is the wait before an ability can be used again, which a click begins to count."""

    text: str
    condition: str
    rounds: str


class SaveCall(NamedTuple):
    """This is a roll that the block asks of the characters."""

    text: str
    request: RollRequest
    purpose: str = ""
    is_secret: bool = False


class SpellDC(NamedTuple):
    """This is a caster's or an aura's DC, which doesn't say which save is made against it."""

    text: str
    dc: int
    spell: str = ""
    """It is named where the DC is that of one spell or aura."""


class SpellAttack(NamedTuple):
    """This is a spell's roll to hit. Its damage is a control of its own, as it varies by level."""

    text: str
    attack: Attack


class Spell(NamedTuple):
    """This is a spell of a caster's list, which unfolds under that list."""

    text: str
    rules: tuple[str, ...]
    """Its paragraphs, if the binder has them, with the caster's own DC and bonus put in."""
    uses: "tuple[Use, ...]" = ()
    """Its block lists it under these. Without any, it is cast at will."""


class Use(NamedTuple):
    """This is one spell slot, or one of the day's uses of a power."""

    key: str
    is_spent: bool
    level: int = 0
    """It casts its spell at this level or rank, where the block gives one."""
    cost: str = "daily use"
    is_own: bool = False
    """It belongs to one spell, as a prepared slot does, so no other can spend it."""

    @property
    def text(self) -> str:
        return "○" if self.is_spent else "●"


class Cast(NamedTuple):
    """This stands beside an unfolded spell's name, and keeps the count of what it costs."""

    text: str
    action: CastSpell


Control = (
    ArmourChoice
    | AttackChoice
    | Cooldown
    | HazardPart
    | FoeRoll
    | FoeSave
    | SaveCall
    | SpellDC
    | SpellAttack
    | Spell
    | Use
    | Cast
)
Paragraph = tuple[BlockWords | Control, ...]


def with_controls(
    phrases: BookPhrases, text: str, name: str = "", dealt: Sequence[str] = ()
) -> Iterator[BlockWords | Control]:
    """Yield the words and controls of the spell or action of this name.

    `dealt` is the damage that an attack's own button throws, whose dice need no other.
    """
    controls: dict[tuple[int, int], Control] = {
        (phrase.start, phrase.end): SaveCall(
            text[phrase.start : phrase.end], request, name, phrase.is_secret
        )
        for phrase in phrases.within(text)
        if (request := phrases.request(phrase)).target is not None
    }
    for found in _CASTERS_NUMBERS.finditer(text) if "spell" in f"{name} {text}".lower() else ():
        if dc := found["dc"]:
            controls[found.span("dc")] = SpellDC(dc, int(dc[3:]))
        else:
            spell = Attack("Spell", int(re.sub("[a-z ]", "", found[0])), "0")
            controls[found.span()] = SpellAttack(found[0], spell)
    for found in _AURA.finditer(text):
        controls[found.span()] = SpellDC(found[0], int(found[1]), name)
    for found in _CAST.finditer(text):
        controls[found.span("dc")] = SpellDC(found["dc"], int(found["dc"][3:]), found["spell"])
    for found in _ROLLABLE.finditer(text):
        if least := found["recharge"]:
            controls[found.span()] = FoeRoll(found[0], f"d6 vs {least}", "Recharge", is_secret=True)
        elif bonus := found["to_hit"]:
            controls[found.span()] = SpellAttack(found[0], Attack(name or "Spell", int(bonus), "0"))
        elif not _is_dealt(dice := tidy_dice(found[0]), dealt) or _LASTING.match(text, found.end()):
            meaning = meaning_of(found)
            damage = _IS_DAMAGE.match(text, found.end()) if meaning == "harm" else None
            saved = share_in(text) if damage and "DC " in text else None
            kind = _LASTING.match(text, found.end())
            lasting = f"persistent {kind[1].removeprefix('persistent ')}" if kind else ""
            controls[found.span()] = FoeRoll(
                found[0],
                dice,
                name,
                saved=saved,
                is_damage=bool(damage),
                lasting=lasting,
                damage_type=type_named(damage[0]) if damage else "",
                meaning=meaning,
                is_alternative=is_alternative(found),
                replaces=replaced_by(text, found.start()),
            )
    for (start, end), words, rounds in cooldowns_in(text, name):
        controls = {span: one for span, one in controls.items() if not start <= span[0] < end}
        controls[start, end] = Cooldown(text[start:end], words, rounds)
    place = 0
    for start, end in sorted(controls):
        # A button is its own bracket.
        in_brackets = text[start - 1 : start] + text[end : end + 1] == "()"
        yield from (BlockWords(text[place : start - in_brackets]), controls[start, end])
        place = end + in_brackets
    yield BlockWords(text[place:])


def _is_dealt(dice: str, dealt: Sequence[str]) -> bool:
    """A block's `d6+d6` has been read as the higher of two."""
    return any(f"+{as_sum(dice)}" in f"+{as_sum(damage)}" or "kh" in damage for damage in dealt)
