"""This module reads a foe's defences, however a book or a GM has worded them.

A sentence is read whole or not at all, and whatever isn't read is kept, so that the GM is told.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from gmscreen.play.fights.damage_types import DAMAGE_TYPES, PHYSICAL

RESISTS, WEAK, IMMUNE = "Resists", "Weak to", "Immune to"
REMARK = r"\([^()]*\)"
BETWEEN_ITEMS = re.compile(r"(?:,? (?:and|or|&) |, ?)(?![^()]*\))")
PROVISO = re.compile(r"(?:against|but|except|from|if|in|not|only|unless|until|when|while|with)\b")

_SPELLINGS = {
    RESISTS: r"resist(?:s|ant|[ae]nces?)?|res|(?:half|1/2)(?: damage)?(?= from)",
    WEAK: r"weak(?:ness(?:es)?)?|vuln(?:erable|erabilit(?:y|ies))?|double(?: damage)?(?= from)",
    IMMUNE: r"immun(?:e|ity|ities)|no damage(?= from)",
}
_WORD = rf"(?:{'|'.join(_SPELLINGS.values())})\b"
_TYPE = rf"\b(?:{'|'.join(DAMAGE_TYPES)}|physical|precision|all(?= damage| [0-9]))\b"
_TYPES = rf"{_TYPE}(?: damage)?(?:(?:,? (?:and|or|&) |, ?| ?/ ?| ){_TYPE}(?: damage)?)*"
_DEFENCE = re.compile(
    rf"(?i){REMARK}|\bhardness:? (?P<hardness>[0-9]{{1,2}})\b"
    rf"|(?P<types>{_TYPES})(?::? |-)(?P<after>{_WORD})(?!:| (?:[0-9]+ )?(?:to\b|from\b|{_TYPE}))"
    rf"|\b(?:damage |condition )?(?P<before>{_WORD})(?::? (?P<number>[0-9]+)\b)?"
    r"(?: (?:to|against|from|vs)\b:? ?|: ?| (?!and\b|or\b))(?=[a-z])"
)
_SENTENCE = re.compile(rf"(?:{REMARK}|[^.])+")
_FILLER = r"(?:\b(?:it|it['’]s|he|she|they|is|are|has|have|takes?|also|an?) )*"
_OPENING = re.compile(rf"(?i)(?:the [\w-]+ )?{_FILLER}")
_JOINT = re.compile(rf"(?i)(?:[,;] ?|[,;]? (?:and|but|&) ){_FILLER}$")
_ENDS_AN_ITEM = re.compile(rf"(?i)(?:{_TYPE}|damage|[0-9)]) $")
_NONMAGICAL_WEAPONS = re.compile(r"(?i)^non-?magic(?:al)? (?:weapons?|attacks?|physical)\b")
_HAS_AMOUNT = re.compile(rf"{_TYPE}|[0-9]")
_NAME = re.compile(r"(?i)^[a-z -]+?(?= \(| from| except|$)")
_OF_A_PART = re.compile(r"((?:[A-Z][\w-]* )+)Hardness ([0-9]{1,2})")
_ARMOUR = re.compile(r"Armou?r \S+")
_OBJECT_IMMUNITIES = "bleed, mental, poison, spirit, vitality, void"
"""These are the types of damage that Pathfinder means by that phrase."""


class DefenceWords(NamedTuple):
    listings: tuple[tuple[str, str], ...]
    """Each is one of the three defences, with what it lists: `Resists` and `cold 5, fire 5`."""
    hardness: int
    unread: tuple[str, ...]
    parts: tuple[tuple[str, int], ...]
    """Each part of a hazard that has a Hardness of its own comes with it: `Gate` and 10."""


@lru_cache(maxsize=256)
def read_defences(text: str) -> DefenceWords:
    listings, hardness, unread = list[tuple[str, str]](), 0, list[str]()
    parts = list[tuple[str, int]]()
    text = re.sub(r"(?i)\b(vs|res|vuln)\.(?![^()]*\))", r"\1", text)
    for sentence in filter(None, (one.strip(" ,;") for one in _SENTENCE.findall(text))):
        if (part := _OF_A_PART.fullmatch(sentence)) and not _OPENING.fullmatch(part[1]):
            parts.append((part[1].strip(), int(part[2])))
            continue
        found = [one for one in _DEFENCE.finditer(sentence) if one.lastgroup]
        hardness = hardness or next((int(one["hardness"]) for one in found if one["hardness"]), 0)
        if (own := _listings_in(sentence, found)) is not None:
            listings += own
            unread += (item for one in own for item in _unknown_items(*one))
        elif not _ARMOUR.fullmatch(sentence):
            unread.append(sentence)
    return DefenceWords(tuple(listings), hardness, tuple(unread), tuple(parts))


def _listings_in(sentence: str, found: list[re.Match[str]]) -> list[tuple[str, str]] | None:
    """Return None if other words, such as `no longer`, may change what a defence means."""
    if not found:  # The box is called Resistances, so a bare list is one of those.
        is_list = re.fullmatch(rf"(?i){_TYPES}(?: [0-9]+)?(?:, {_TYPES}(?: [0-9]+)?)*", sentence)
        return [(RESISTS, _tidied(sentence))] if is_list else None
    if not _OPENING.fullmatch(sentence, 0, found[0].start()):
        return None
    listings = []
    for one, following in zip(found, (*found[1:], None), strict=True):
        words = sentence[one.end() : following.start() if following else None]
        whole = (one["types"] or "") + words
        is_apart = not following or following[0][0].isupper() or _JOINT.search(whole)
        if not (is_apart or _ENDS_AN_ITEM.search(whole) or one["hardness"]):
            return None
        listing = _JOINT.sub("", whole).strip(" ,;")
        if bool(listing) == bool(one["hardness"]):
            return None
        if word := one["before"] or one["after"]:
            listings.append((_defence_called(word), _tidied(listing, one["number"])))
    return listings


def _defence_called(word: str) -> str:
    return next(name for name, ways in _SPELLINGS.items() if re.match(ways, f"{word.lower()} from"))


def _tidied(listing: str, number: str | None = None) -> str:
    """Return `cold 5, fire 5` for `cold/fire (5)`, or for `cold and fire` after the number 5."""
    listing = re.sub(r"(?i)object immunities", _OBJECT_IMMUNITIES, listing)
    listing = _NONMAGICAL_WEAPONS.sub(f"{', '.join(PHYSICAL)} from nonmagical attacks", listing)
    listing = re.sub(rf"(?i)({_TYPE})(?:: ?([0-9]+)| \(([0-9]+)\))", r"\1 \2\3", listing)
    listing = re.sub(rf"(?i)({_TYPE}(?: [0-9]+)?)(?: ?/ ?| )(?={_TYPE})", r"\1, ", listing)
    if shared := re.fullmatch(rf"(?i)({_TYPES}) ([0-9]+)", listing):
        listing, number = shared.groups()
    if not number:
        return listing
    numbered = (
        item if PROVISO.match(item) else _NAME.sub(rf"\g<0> {number}", item)
        for item in BETWEEN_ITEMS.split(listing)
    )
    return ", ".join(numbered)


def _unknown_items(defence: str, listing: str) -> Iterator[str]:
    """Yield what meets no type of damage. An immunity may be to anything, unless it is misspelt."""
    for clause in re.sub(REMARK, "", listing.lower()).split(";"):
        for item in (one.strip() for one in BETWEEN_ITEMS.split(clause)):
            is_misspelt = item != "poisoned" and get_close_matches(item, DAMAGE_TYPES, 1, 0.75)
            is_known = not item or _HAS_AMOUNT.search(item) or PROVISO.match(item)
            if not is_known and (defence != IMMUNE or is_misspelt):
                yield f"{defence} {item}"
            if any(map(PROVISO.match, item.split())):
                break  # The rest belongs to the proviso, as in `in dim light or darkness`.
