"""This module reads Pathfinder's lists of spells, whose heading says how each is paid for."""

import re
from collections.abc import Iterator

from gmscreen.binder.monsters.spells import ListedSpell, SpellList, spells_in

HEADING = re.compile(r"(?:[A-Z][a-z]+ ){1,3}(?:Spells|Rituals)(?: Known)?")
_NTH = r"(?:[1-9]|10)(?:st|nd|rd|th)(?:[- ](?:rank|level))?"
_RANK = rf"(?:{_NTH}|Rank (?:10|[1-9]))"
RANK_LABEL = re.compile(rf"(?:Cantrips?|Constant)(?: \({_RANK}\))?|\({_RANK}\)|{_RANK}", re.I)
_LIST = re.compile(
    rf"(?i)(?P<label>(?:{RANK_LABEL.pattern})(?: \((?P<slots>[1-9]) slots?\))?):? (?P<names>.+)"
)
_BETWEEN_LISTS = re.compile(rf"(?:; *\n?|\n|, (?=(?:{RANK_LABEL.pattern}) ))(?![^()]*\))")
_FOCUS = re.compile(r"(?i)\b([1-3]) Focus Points?")
_AT_WILL = re.compile(r"(?i)\bat.will\b|\bconstant\b")
_TIMES = re.compile(r"(?i)(?:×|\bx) ?([1-9])\b|\b([1-9]) ?(?:/|per |times per )day")
_LONGEST_NAME = 6
"""More words than this are prose that has run into the list."""
_CANTRIPS = re.compile(
    "(?i)bullhorn|caustic blast|daze|detect (?:magic|metal)|divine lance|electric arc|figment"
    "|forbidding ward|frostbite|gouging claw|guidance|haunting hymn|ignition|know the way|light"
    "|message|phase bolt|prestidigitation|read aura|shield|sigil|stabilize|summon instrument"
    "|tangle vine|telekinetic (?:hand|projectile)|vitality lash|void warp"
)
"""Some collections list these among the spells of the 1st rank, but they are never spent."""


def split_at_ranks(heading: str, text: str) -> Iterator[str | SpellList]:
    """Yield the words that open the text, and then each list such as `2nd blur, web (×2)`."""
    opening, *parts = _BETWEEN_LISTS.split(text)
    if _LIST.fullmatch(opening):
        opening, parts = "", [opening, *parts]
    yield opening or " "
    focus = _FOCUS.search(f"{heading} {text}")
    is_constant = False
    for part in filter(None, (part.strip(" .") for part in parts)):
        found = _LIST.fullmatch(part)
        spells = spells_in(found["names"]) if found else None
        if not (found and spells) or any(len(s.name.split()) > _LONGEST_NAME for s in spells):
            yield part
            continue
        label = found["label"]
        # In `Constant (5th) tongues; (2nd) blur`, the second list is constant too.
        is_constant = label.startswith("Constant") or (is_constant and label[0] == "(")
        if is_constant or label.startswith("Cantrip") or "Rituals" in heading:
            yield SpellList(label, 0, spells)
            continue
        rank = int(re.findall("[0-9]+", label)[0])
        if "Prepared" in heading or "Innate" in heading:
            cost = f"rank {rank} {'slot' if 'Prepared' in heading else 'daily use'}"
            yield SpellList(label, 0, _each_counted(spells), rank, cost, f"{heading} {rank}")
        elif found["slots"]:
            yield SpellList(label, int(found["slots"]), _paid(spells), rank, f"rank {rank} slot")
        else:
            points = int(focus[1]) if focus else 0
            yield SpellList(label, points, _paid(spells), 0, "Focus Point", "Focus Point")


def _paid(spells: list[ListedSpell]) -> list[ListedSpell]:
    return [one._replace(is_free=_is_free(one)) for one in spells]


def _is_free(spell: ListedSpell) -> bool:
    return bool(_AT_WILL.search(spell.remark) or _CANTRIPS.fullmatch(spell.name))


def _each_counted(spells: list[ListedSpell]) -> list[ListedSpell]:
    """Give each spell one use for each time that it is listed, or as many as its `(×2)` says."""
    counted: dict[ListedSpell, int] = {}
    for one in spells:
        times = _TIMES.search(one.remark)
        counted[one] = counted.get(one, 0) + (int(times[1] or times[2]) if times else 1)
    return [one._replace(uses=0 if _is_free(one) else uses) for one, uses in counted.items()]
