"""This module works out what a foe's resistances, immunities, weaknesses and Hardness do to a blow.

One with a proviso, such as `from nonmagical attacks`, is only offered, since the GM must decide.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from textwrap import shorten
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.fights.entries import PRECISION, Blow, Defence, Healed, Wounded
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Foe
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.play.fights.actions import MendBlows
from gmscreen.play.fights.damage_types import DAMAGE_TYPES, PHYSICAL
from gmscreen.play.fights.defence_words import (
    BETWEEN_ITEMS,
    IMMUNE,
    PROVISO,
    REMARK,
    RESISTS,
    WEAK,
    read_defences,
)
from gmscreen.text import listed

_DEFENCES = {RESISTS: Defence("resisted"), WEAK: Defence("weakness"), IMMUNE: Defence("immune")}
_NUMBERED = re.compile(r"([A-Za-z][A-Za-z ]*?) ([0-9]{1,2})\b")
_AREA = re.compile(r"(?i)\barea(?:[- ]damage)? ([0-9]{1,2})\b")
_CLAUSE = re.compile(rf"(?:{REMARK}|[^;])+")
_ALL = r"all damage|all(?= [0-9])"
_ANY_TYPE = re.compile(
    rf"\b({'|'.join(DAMAGE_TYPES)}|physical|{_ALL})\b(?! iron)(?: damage)?(?: ([0-9]{{1,3}})\b)?"
)
_OF_WEAPONS = re.compile(rf"(?=.*(?:{'|'.join(PHYSICAL)})).*(?:magic|weapon|attack)")
_NONMAGICAL = re.compile(r"(?:damage )?from non-?magical\b")
_DOUBLED = re.compile(r"[;,]? ?double resistance (?:vs\.?|against|to) non-?magical")
_METAL = re.compile(r"(?:n['’]t|\bnot)\b.*?\b(silver(?:ed)?|adamantine)\b")
_LONGEST_PROVISO = 34


class _Proviso(NamedTuple):
    words: str
    """These follow the type of damage: ` if nonmagical`."""
    excepts_magic: bool = False


def is_object(foe: Foe) -> bool:
    """Say whether it has Hardness, as a trap or a door does."""
    read = read_defences(foe.defences)
    return bool(read.hardness or read.parts)


def has_defences(state: State, who: str) -> bool:
    """Say whether it has any that an amount with no type leaves uncounted."""
    read = read_defences(_words(state, who))
    return bool(read.listings or read.parts)


def unread_defences(state: State, who: str) -> tuple[str, ...]:
    return read_defences(_words(state, who)).unread


def defended(state: State, blow: Blow, settled: Container[str] = ()) -> Blow:
    """Count the defences without a proviso against each type of the blow that isn't `settled`."""
    words, kinds = _words(state, blow.target), [*blow.shares]
    if not (words and blow.landed and (new := [kind for kind in kinds if kind not in settled])):
        return blow
    met = (each for kind in new if kind for each in _against(words, kind))
    sure = [one for _, one, proviso in met if not proviso]
    is_precise = any(one.damage_type == PRECISION for one in blow.extra)
    if is_precise and blow.damage_type and blow.damage_type in new:
        immunities = (listing for defence, listing in _listings(words) if defence == IMMUNE)
        if any(PRECISION in listing.lower() for listing in immunities):
            sure.append(Defence("immune", kind=PRECISION))
    return counting(blow, (*sure, *(_hardness(words) if new == kinds else ())))


def counting(blow: Blow, more: Iterable[Defence]) -> Blow:
    """Count these defences too. Of several that do the same to one type, the highest counts."""
    rising = sorted((*blow.defences, *more), key=lambda one: one.number)
    kept = {(one.how, one.kind or one.number): one for one in rising}
    return replace(blow, defences=tuple(kept.values()))


def without_weakness(blow: Blow) -> Blow:
    return replace(blow, defences=tuple(one for one in blow.defences if one.how != "weakness"))


def other_weaknesses(state: State, who: str) -> dict[str, int]:
    """Return each weakness with no proviso that names no type of damage, such as `water 5`."""
    listings = (listing for how, listing in _listings(_words(state, who)) if how == WEAK)
    items = (item.strip(" .") for one in listings for item in re.split("[,;]", one.lower()))
    found = (_NUMBERED.fullmatch(item) for item in items if not _ANY_TYPE.search(item))
    return {one[1]: int(one[2]) for one in found if one}


def with_weakness(state: State, blow: Blow, name: str) -> Blow:
    """Count that weakness against the blow's own type, so that only the higher of two counts."""
    number = other_weaknesses(state, blow.target).get(name)
    return counting(blow, [Defence("weakness", number, blow.damage_type)]) if number else blow


def numbered_defences(state: State, blow: Blow) -> dict[str, Defence]:
    """Return each weakness or resistance of a blow's target that has a number and isn't counted.

    `Resists cold 5, fire 5.` gives one, under the words `Resists cold or fire`. A blow whose types
    are known is offered only those that name no type, such as `silver 5`.
    """
    kinds, is_typed = defaultdict[tuple[str, int], list[str]](list), "" not in blow.shares
    counted = {(one.how, one.number) for one in blow.defences}
    for defence, listing in _listings(_words(state, blow.target) if blow.taken else ""):
        for kind, number in _NUMBERED.findall(re.sub(REMARK, "", listing)):
            if defence != IMMUNE and not (is_typed and _ANY_TYPE.search(f"{kind} {number}")):
                kinds[defence, int(number)].append(kind)
    return {
        f"{defence} {listed(names, 'or')}": replace(_DEFENCES[defence], number=n)
        for (defence, n), names in kinds.items()
        if n and (_DEFENCES[defence].how, n) not in counted
    }


def defences_met(state: State, row: Row, is_spell: bool = False) -> Iterator[tuple[str, MendBlows]]:
    """Yield `Wight resists cold: make it 7`, and that change, for each one not yet counted."""
    for place, blow in enumerate(() if isinstance(row.entry, Healed) else blows_of(row)):
        words = _words(state, blow.target)
        offers = {f"has Hardness {one.number}": one for one in _hardness(words)}
        for part, number in read_defences(words).parts:
            offers[f"has {part} Hardness {number}"] = Defence("Hardness", number)
        for kind in filter(None, blow.shares):
            met = sorted(_against(words, kind), key=lambda each: each[1].number)
            offers |= {
                label: one
                for label, one, proviso in met
                if not (is_spell and proviso and proviso.excepts_magic)
            }
        number = _weakness_to_areas(words) if _may_be_an_area(row) else 0
        if number and not any(one.how == "weakness" for one in blow.defences):
            offers["is weak to area damage"] = Defence("weakness", number)
        whole = {one.how for one in blow.defences if not one.kind}
        for label, one in offers.items():
            if one.how not in whole and (taken := counting(blow, [one]).taken) != blow.taken:
                action = MendBlows(row.id, (place,), defences=(one,))
                yield f"{state.name(blow.target)} {label}: make it {taken}", action


def in_an_area(state: State, blow: Blow) -> Blow:
    """Count a weakness to area damage, in place of any lower one, unless nothing gets through."""
    number = _weakness_to_areas(_words(state, blow.target))
    immune = {one.kind for one in blow.defences if one.how == "immune"}
    others = [one for one in blow.defences if one.how == "weakness"]
    if number <= max((one.number for one in others), default=0) or {*blow.shares} <= immune:
        return blow
    kept = tuple(one for one in blow.defences if one not in others)
    return counting(replace(blow, defences=kept), [Defence("weakness", number)])


def _weakness_to_areas(defences: str) -> int:
    weaknesses = (listing for how, listing in _listings(defences) if how == WEAK)
    return max(map(int, _AREA.findall(" ".join(weaknesses))), default=0)


def _may_be_an_area(row: Row) -> bool:
    """A spell may have several targets or a save, and still no area, so the GM must say."""
    wound = row.entry
    return isinstance(wound, Wounded) and (wound.save is not None or len(wound.blows) > 1)


def _words(state: State, who: str) -> str:
    return state.foes[who].defences if who in state.foes else ""


def _hardness(defences: str) -> list[Defence]:
    number = read_defences(defences).hardness
    return [Defence("Hardness", number)] if number else []


def _listings(defences: str) -> tuple[tuple[str, str], ...]:
    return read_defences(defences).listings


def _against(defences: str, kind: str) -> Iterator[tuple[str, Defence, _Proviso | None]]:
    """Yield words for each defence against this type, the defence, and any proviso."""
    names = (kind, "all", "all damage", "physical" if kind in PHYSICAL else kind)
    for defence, listing in _listings(defences):
        clauses = [BETWEEN_ITEMS.split(one.strip()) for one in _CLAUSE.findall(listing.lower())]
        has_proviso = any(PROVISO.match(item) for items in clauses for item in items)
        for items in clauses:
            for item in items:
                found = _ANY_TYPE.search(re.sub(REMARK, "", item))
                if found and found[1] in names and not re.search(rf"except\b.*\b{kind}", item):
                    # With no number of its own, it may share another item's proviso.
                    bearing = [item] if found[2] else items
                    is_sure = not (has_proviso or any(_limits(one, kind) for one in bearing))
                    verb = "resists" if defence == RESISTS else f"is {defence.lower()}"
                    one = replace(_DEFENCES[defence], number=int(found[2] or 0), kind=kind)
                    proviso = None if is_sure else _proviso(bearing, clauses, kind)
                    if doubled := _DOUBLED.search(item):
                        twice, mundane = replace(one, number=2 * one.number), " if nonmagical"
                        yield f"{verb} {kind}{mundane}", twice, _Proviso(mundane, True)
                        proviso = _if_magical(item[: doubled.start()])
                    yield f"{verb} {kind}{proviso.words if proviso else ''}", one, proviso


def _if_magical(item: str) -> _Proviso:
    """Name only the exceptions that are no type of damage, since the blow's type is known."""
    excepted = BETWEEN_ITEMS.split(item.partition("except ")[2])
    others = listed((one for one in excepted if one and one not in DAMAGE_TYPES), "or")
    return _Proviso(" if magical" + (others and f" and not {others}"))


def _proviso(items: list[str], clauses: list[list[str]], kind: str) -> _Proviso:
    """Return a defence's proviso in few words."""
    own = [_ANY_TYPE.sub("", one, count=1).strip() for one in items if _limits(one, kind)]
    apart = [one for clause in clauses for one in clause if PROVISO.match(one)]
    words = " ".join((*own[-1:], *apart))
    if kind in PHYSICAL and items[0].startswith("nonmagical "):  # It may come before the types.
        return _Proviso(f" if nonmagical {words.removeprefix('nonmagical')}".rstrip(), True)
    if _NONMAGICAL.match(words):
        metal = _METAL.search(words)
        return _Proviso(" if nonmagical" + (f" and not {metal[1]}" if metal else ""), True)
    if not (_ANY_TYPE.search(items[-1]) or items[-1] in apart):
        words += "…"  # It goes on, as in `in dim light or darkness`.
    words = shorten(words.replace("(", "").replace(")", ""), _LONGEST_PROVISO, placeholder="…")
    return _Proviso(f" ({words})")


def _limits(item: str, kind: str) -> bool:
    """Say whether an item such as `slashing from nonmagical attacks` has a proviso for a type."""
    if not _ANY_TYPE.search(item) or _ANY_TYPE.fullmatch(item):
        return False
    return kind in PHYSICAL or kind in item or "all " in item or not _OF_WEAPONS.match(item)
