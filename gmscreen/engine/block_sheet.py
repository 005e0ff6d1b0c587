"""A foe's stat block as paragraphs in which whatever can be rolled is a control.

The words come from the block as the binder has it now. The numbers come from the foe, which
copied them when it joined the fight.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.binder.monsters.labels import is_label
from gmscreen.binder.monsters.monster import Monster, Passage
from gmscreen.campaign.fights.entries import Scale
from gmscreen.campaign.fights.state import Attack, Foe
from gmscreen.campaign.rolls import RollRequest
from gmscreen.dice import notation
from gmscreen.play.actions import MakeRoll
from gmscreen.play.fights.attacks import find_attack
from gmscreen.play.fights.details import ATTRIBUTES, SAVES
from gmscreen.rules.free import free_request
from gmscreen.rules.named_rolls import find_named_roll
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import capitalised, signed

_SAVED_WITH = r"Str(?:ength)?|Dex(?:terity)?|Con(?:stitution)?|Int(?:elligence)?|Wis(?:dom)?"
_SAVED_WITH += r"|Cha(?:risma)?|Fortitude|Reflex|Will"
_ROLLABLE = re.compile(
    rf"DC (?P<dc>[0-9]{{1,2}}) (?:basic )?(?P<name>{_SAVED_WITH})\b"
    r"(?: \((?P<skill>[A-Za-z ]{3,20})\))?(?: (?P<kind>saving throw|save|check))?"
    rf"|(?P<name_first>{_SAVED_WITH}) Saving Throw ?: DC (?P<dc_last>[0-9]{{1,2}})"
    r"|Recharge (?P<recharge>[1-6])(?: ?[-–] ?6)?"
    rf"|(?P<dice>{DICE})",
    re.IGNORECASE,
)
_SCORE = re.compile(r"([0-9]{1,2}) ([A-Z]{3,4})")
_TO_HIT = re.compile(r"^(?:[A-Za-z ]{1,45}: ?)?[-+] ?[0-9]{1,2}(?![0-9d])(?: to hit)?[,.]? ?")
_ROOM_BESIDE_DAMAGE = 90
"""The characters of a foe's resistances that are sure to show under the damage field."""
_SHOWN_ELSEWHERE = ("ac", "hp", "hd", "speed", "initiative", "skills", "perception")


class Words(NamedTuple):
    text: str
    style: Literal["", "label", "name", "heading"] = ""


class AttackChoice(NamedTuple):
    text: str
    name: str


class FoeRoll(NamedTuple):
    """Dice for the foe itself, such as a check or a recharge."""

    text: str
    dice: str
    purpose: str = ""
    is_secret: bool = False
    saved: Scale | None = None
    """For damage that follows a save: what those take who make it."""
    bonus_word: str = ""
    """For a check. Where the game has one of that name, it is rolled by the game's rules."""

    def action(self, book: Rulebook, who: str) -> MakeRoll:
        if named := find_named_roll(book, self.bonus_word):
            return MakeRoll(named.request, who)
        request = free_request(notation.parse(self.dice))
        return MakeRoll(request, who, aside=self.purpose, secret=self.is_secret)


class FoeSave(NamedTuple):
    text: str
    word: str


class SaveCall(NamedTuple):
    """A roll that the block asks of the characters."""

    text: str
    request: RollRequest


Control = AttackChoice | FoeRoll | FoeSave | SaveCall
Paragraph = tuple[Words | Control, ...]


def attribute_checks(foe: Foe) -> list[FoeRoll]:
    bonuses = dict(foe.bonuses)
    return [_check(word, bonuses[word]) for word in ATTRIBUTES if word in bonuses]


def _check(word: str, bonus: int) -> FoeRoll:
    name = capitalised(word.replace("-", " "))
    return FoeRoll(f"{name} {signed(bonus)}", f"d20{bonus:+}", f"{name} check", bonus_word=word)


def block_paragraphs(book: Rulebook, foe: Foe, monster: Monster | None) -> list[Paragraph]:
    paragraphs = [*_bonuses(foe), *(_fields(foe, monster) if monster else ())]
    if foe.remark:
        paragraphs.append(tuple(_with_controls(book, foe.remark)))
    for passage in monster.passages if monster else ():
        paragraphs.append(tuple(_passage(book, foe, passage)))
    offered = {piece.name for one in paragraphs for piece in one if isinstance(piece, AttackChoice)}
    others = (attack for attack in foe.attacks if attack.name not in offered)
    return paragraphs + [(_choice(attack), Words(f" {attack.damage}")) for attack in others]


def _bonuses(foe: Foe) -> Iterator[Paragraph]:
    saves: list[Control] = []
    skills: list[Control] = []
    for word, bonus in foe.bonuses:
        name = word.removeprefix("save.")
        if name != word or word in SAVES:
            saves.append(FoeSave(f"{name.title()} {signed(bonus)}", name))
        elif word not in ATTRIBUTES:
            skills.append(_check(word, bonus))
    for label, controls in (("Saves", saves), ("Skills", skills)):
        if controls:
            yield (Words(label, "label"), *(piece for c in controls for piece in (Words(" "), c)))


def _fields(foe: Foe, monster: Monster) -> Iterator[Paragraph]:
    """Run the remaining fields together, as each is short and the actions should stay in view."""
    pieces: list[Words | Control] = []
    elsewhere = [*_SHOWN_ELSEWHERE, *SAVES, "saves" if monster.saves else ""]
    if len(foe.defences) <= _ROOM_BESIDE_DAMAGE:
        elsewhere += ["resistances", "immunities", "vulnerabilities", "armour", "defences"]
    for field, label, value in monster.fields:
        if field == "attributes":
            # Games that print scores alone roll a d20 at or under them.
            for score, name in _SCORE.findall(value):
                pieces += [FoeRoll(f"{name} {score}", f"d20 under {score}", name), Words(" ")]
        elif field not in elsewhere and value.strip("—–-"):
            pieces += [Words(label, "label"), Words(f"\xa0{value}  ")]
        elif field == "perception" and (senses := value.partition(";")[2].strip()):
            pieces += [Words("Senses", "label"), Words(f"\xa0{senses}  ")]
    if pieces:
        yield tuple(pieces)


def _passage(book: Rulebook, foe: Foe, passage: Passage) -> Iterator[Words | Control]:
    attacks = list(filter(None, (find_attack(foe, attack.name) for attack in passage.attacks)))
    dealt = [attack.damage or "" for attack in passage.attacks] if attacks else []
    name, bracket, usage = passage.name.partition(" (")
    text = passage.text
    if not text:
        yield Words(passage.name, "heading")
    elif attacks and is_label(name) and not _TO_HIT.match(text):
        # A list such as `2 claws +3 (1d4) or 1 bite`: each name becomes its button where it stands.
        for attack in attacks:
            found = re.search(rf"(?i){re.escape(attack.name)}(?: [-+][0-9]+\b)?", text)
            start, end = found.span() if found else (0, 0)
            yield from _with_controls(book, text[:start], dealt)
            yield _choice(attack)
            text = text[end:] if found else f" {text}"
    elif attacks:
        yield _choice(attacks[0])
        text = f"{bracket}{usage} {_TO_HIT.sub('', text)}"
    elif name:
        yield Words(name if usage else f"{name}.", "name")
        text = f"{bracket}{usage} {text}"
    yield from _with_controls(book, text, dealt)


def _choice(attack: Attack) -> AttackChoice:
    bonus = "" if attack.bonus is None else f" {signed(attack.bonus)}"
    return AttackChoice(attack.name + bonus, attack.name)


def _with_controls(
    book: Rulebook, text: str, dealt: Sequence[str] = ()
) -> Iterator[Words | Control]:
    """`dealt` is the damage that an attack's own button throws, whose dice need no other."""
    place = 0
    for found in _ROLLABLE.finditer(text):
        if found["dice"] and _is_dealt(tidy_dice(found[0]), dealt):
            continue
        if control := _control(book, found):
            start, end = found.span()
            # A button is its own bracket.
            in_brackets = text[start - 1 : start] + text[end : end + 1] == "()"
            yield from (Words(text[place : start - in_brackets]), control)
            place = end + in_brackets
    yield Words(text[place:])


def _is_dealt(dice: str, dealt: Sequence[str]) -> bool:
    """A block's `d6+d6` has been read as the higher of two."""
    part = re.compile(rf"\+1?{re.escape(dice)}\+")
    return any(part.search(f"+{damage}+") or "kh" in damage for damage in dealt)


def _control(book: Rulebook, found: re.Match[str]) -> Control | None:
    if least := found["recharge"]:
        return FoeRoll(found[0], f"d6 vs {least}", "Recharge", is_secret=True)
    if found["dice"]:
        return FoeRoll(found[0], tidy_dice(found[0]), saved=_share_after_save(found))
    name = found["name"] or found["name_first"]
    is_check = found["skill"] or (found["kind"] or "").lower() == "check"
    named = None if is_check else find_named_roll(book, name, is_save=True)
    named = named or find_named_roll(book, found["skill"] or name)
    target = int(found["dc"] or found["dc_last"])
    return SaveCall(found[0], replace(named.request, target=target)) if named else None


def _share_after_save(dice: re.Match[str]) -> Scale | None:
    text = dice.string
    is_damage = re.match(r"\)?(?: \w+){0,2} damage", text[dice.end() :])
    if not is_damage or "DC " not in text:
        return None
    return "half" if re.search(r"(?i)\b(?:half|basic)\b", text) else "none"
