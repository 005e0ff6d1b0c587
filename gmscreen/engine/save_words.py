"""This module reads what a book's sentences say comes of a failed save.

Whatever comes before the save, comes later, or comes only in some cases is left to the GM.
"""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Literal

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.play.fights.damage_types import DAMAGE_TYPES, type_named

SAVE = re.compile(r"\bsav(?:e|ing)\b", re.IGNORECASE)
_CALL = re.compile(r"\bDC [0-9]+ (?:basic|[A-Z])|(?i:\bsav(?:e|ing)\b)")
_ANOTHER_CALL = re.compile(r"\bmust\b[^.]*\bsav")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<! ft\.)\s|(?<= ft\.)\s(?=[A-Z])")
_DAMAGE = re.compile(rf"({DICE})\)?(?: (?!persistent)\w+)? damage", re.IGNORECASE)
_ANY_DAMAGE = re.compile(rf"{_DAMAGE.pattern}|{DICE}\)? (?:{'|'.join(DAMAGE_TYPES)})\b", re.I)
_BESIDES = re.compile(r",? (?:and|plus) (?:[0-9]+ \()?")
_HALF = re.compile(
    r"(?i)\b(?:basic|halves|damage is halved)\b"
    r"|(?<!equal to )\bhalf\b(?!-| (?:of )?(?:its|his|her|their|speed)\b)"
)
_BARE_SAVE = re.compile(r"damage\b[^.]*(?:\(|with an? )DC [0-9]+ (?:Fortitude|Reflex|Will) save")
"""Damage with a save that has no outcomes of its own has lost the word `basic`."""
_NOT_AT_ONCE = re.compile(
    r" (?:at the (?:start|end)|each time|every|for each (?!creature)|for every|per)\b ?"
)
_CHANGED_SPELL = re.compile(r"\bcasts\b.* damage instead\.")
"""Only the spell's own text says what those take who make the save."""
_AT_A_TURNS_END = re.compile(r"\bat the end of its turn takes $")
_CRITICAL = r"(?i:\bcritical(?:ly)? fail)"
_IN_SOME_CASES = re.compile(
    rf"\bby [0-9]+ or [Mm]ore|\bto reduce\b|On a successful sav|{_CRITICAL}"
)
_DEGREE = re.compile(r"(?<! or )\b((?:Critical )?(?:Success|Failure))\b(?! or )")
_MENTION_FOLLOWS = re.compile(
    r"(?i)(?:\b(?:with the|their|its|already(?: been)?|not|no longer|while|immune to|maximum of"
    r"|(?:an?|any|each|every) (?:creature|target)|(?:that|who) (?:is|are)|would cause \w+ to \w+) "
    r"|n['’]t |\b(?-i:Requirements|Trigger)\b(?:(?!Effect).)*"
    r"|:|\b(?:is already|was already|plus if)\b.*|\([^()]*\bwhen\b[^()]*)$"
)
_WAS_A_MENTION = re.compile(r"(?i) (?:value|creatures?|targets?)\b")
"""These words, before or after a condition's name, show that a failed save doesn't give it."""
_ALSO_IF_WORSE = re.compile(r"(?:If|A) .*\bfails\b.* by [0-9]+ or more\b.*\balso\b")
_WHILE_ABLE = re.compile(r"\b(?:unless the [\w ]{1,20} is|isn['’]t) incapacitated")
"""Neither a worse failure nor the foe's own state puts the usual condition in doubt."""
_LENGTH = r"(?: [0-9]\b(?! ?d))?(?: for (?:[0-9]+|[0-9]d[0-9]+(?= round)) (?:round|minute|hour)s?)?"
_FOR = r" for [0-9]+ (?:round|minute|hour)s?"
_WORSE = re.compile(
    rf"(?i)\b(?P<name>\w+) [0-9](?P<length>{_FOR})? \((?:or )?(?P=name)(?P<value> [0-9])"
    rf" on a critical failure\)(?P<shared>{_FOR})?"
)


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def damage_in(text: str) -> str:
    """Return the damage in these words, as `2d6 fire + 1d6 cold`, if it is all dealt together."""
    found = list(_DAMAGE.finditer(text))
    gaps = (text[one.end() : other.start()] for one, other in pairwise(found))
    kinds = [type_named(one[0]) for one in found]
    if found[1:] and not (all(kinds) and all(map(_BESIDES.fullmatch, gaps))):
        return ""
    if len(_ANY_DAMAGE.findall(text)) > len(found):
        return ""
    parts = zip(found, kinds, strict=True)
    return " + ".join(f"{tidy_dice(one[1])} {kind}".strip() for one, kind in parts)


def share_in(text: str) -> Literal["half", "none"]:
    """Return what those take who make the save."""
    bare = _BARE_SAVE.search(text)
    is_basic = bare and not re.search("(?i:succe)|Failure", text[bare.start() :])
    return "half" if is_basic or _HALF.search(text) else "none"


def damage_of_save(text: str) -> tuple[str, Literal["half", "none"]]:
    """Return the damage of a failed save, and what those take who make it."""
    if not (damage := damage_in(text)):
        return "", "half"
    found, call, share = list(_DAMAGE.finditer(text)), _CALL.search(text), share_in(text)
    start, end = found[0].start(), found[-1].end()
    if call and start < call.start():
        lead, between = sentences_of(text[:start])[-1], text[end : call.start()]
        depends = share == "half" or bool(re.fullmatch(r"[^.]*(?:unless|fail)[^.]*", between))
    else:
        sentences = sentences_of(text[call.start() if call else 0 : start])
        lead, depends = sentences[-1], not any(map(_ANOTHER_CALL.search, sentences[1:]))
        depends = depends and not (sentences[1:] and _AT_A_TURNS_END.search(lead))
    depends = depends and "Critical Failure" not in text[:start]
    depends = depends and (share == "half" or not _CHANGED_SPELL.search(text))
    is_sure = depends and not (_IN_SOME_CASES.search(lead) or _NOT_AT_ONCE.match(text, end))
    return (damage, share) if is_sure else ("", "half")


def _words_of_failure(text: str, is_critical: Collection[bool]) -> str:
    """Return the words that bear on all who failed, where the degrees of failure may differ."""
    _, *parts = _DEGREE.split(text)
    labels, wanted = parts[::2], {"Critical " * one + "Failure" for one in is_critical}
    if not labels:
        return "" if any(is_critical) and re.search(_CRITICAL, text) else text
    found = [words for label, words in zip(labels, parts[1::2], strict=True) if {label} == wanted]
    return f"Failure{found[0]}" if len(found) == 1 else ""


def condition_in(text: str, names: Iterable[str], is_critical: Collection[bool]) -> str:
    """Return the one condition that a failed save gives, as in `Poisoned for 1 minute`.

    `is_critical` holds, for those who failed, whether they did so critically.
    """
    if is_critical and all(is_critical) and (worse := _WORSE.search(text)):
        value = worse["value"] + (worse["length"] or worse["shared"] or "")
        return next((name + value for name in names if name.lower() == worse["name"].lower()), "")
    text = _words_of_failure(text, is_critical)
    patterns = {name: rf"(?i)(?<!being )\b{re.escape(name)}\b({_LENGTH})" for name in names}
    usual = " ".join(one for one in sentences_of(text) if not _ALSO_IF_WORSE.match(one))
    usual = _WHILE_ABLE.sub("", usual)
    named = [name for name, pattern in patterns.items() if re.search(pattern, usual)]
    for one in re.finditer(patterns[named[0]], text) if len(named) == 1 else ():
        lead, rest = sentences_of(text[: one.start()])[-1], sentences_of(text[one.end() :])[0]
        is_critical_only = not any(is_critical) and re.match(rf" on a {_CRITICAL}", rest)
        if is_critical_only or _MENTION_FOLLOWS.search(lead) or _WAS_A_MENTION.match(rest):
            continue
        follows = _CALL.search(lead) or "fail" in lead.lower() or not _CALL.search(text)
        follows = follows or rest.startswith(" on a fail")
        if (follows or ("unless" in rest and _CALL.search(rest))) and not _IN_SOME_CASES.search(
            lead
        ):
            return named[0] + one[1]
    return ""
