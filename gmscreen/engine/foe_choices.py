"""This module finds what Add foes offers for the words typed so far: foes used before, and the
binder's monsters.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

import msgspec
from msgspec.structs import replace

from gmscreen.binder.monsters.bestiary import FoundMonster
from gmscreen.binder.naming import simplified
from gmscreen.campaign.fights.entries import FightEntry
from gmscreen.campaign.fights.state import Foe, Turns, TurnSlot
from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Traits
from gmscreen.play.fights.blocks import (
    SIMPLE_HAZARDS,
    bestiary_of,
    block_of,
    block_traits,
    worth_of,
)
from gmscreen.play.fights.experience import xp_in
from gmscreen.play.fights.fighters import kind_of
from gmscreen.play.fights.traits import traits_of
from gmscreen.refusal import Refusal
from gmscreen.rules.health import is_down
from gmscreen.text import capitalised
from gmscreen.wording.fights.monsters import differences_from, monster_summary, traits_summary

_COUNT = r"[0-9]{1,2}(?:d[0-9]{1,2}(?:[-+][0-9])?)?"
_COUNT_FIRST = re.compile(rf"({_COUNT})(?:[x×]? +|$)(.*)")
_COUNT_LAST = re.compile(rf"(.*?) +(?:[x×] ?({_COUNT})?|({_COUNT}))")
_FIRST_FIELD = re.compile(r"[ ,:;.(]+(?=(?:AC|HP|HD):? ?[0-9])", re.IGNORECASE)
_MOST_FOUND = 100
_ENTRIES_SEARCHED = 5_000
"""For the foes that were used before. That is some twenty evenings."""


class FoeChoice:
    """This is a monster, whose block is read once it is in view, or a foe as it last fought."""

    def __init__(
        self,
        campaign: Campaign,
        name: str,
        source: FoundMonster | Traits,
        alias: str = "",
        book: FoundMonster | None = None,
    ) -> None:
        """`book` is the stat block that a foe's own traits are compared with."""
        self._campaign, self.name, self.source, self.alias = campaign, name, source, alias
        self._book = book
        self.key = name, source.page.key if isinstance(source, FoundMonster) else ""

    @property
    def title(self) -> str:
        return f"{self.name} as “{self.alias}”" if self.alias else self.name

    @cached_property
    def traits(self) -> Traits:
        if isinstance(self.source, Traits):
            return _at_todays_level(self._campaign, self.source)
        printed = block_traits(self.source, self._campaign.state)
        return Traits(details=(("alias", self.alias),)).over(printed) if self.alias else printed

    @cached_property
    def differences(self) -> str:
        book = self._book and block_traits(self._book, self._campaign.state)
        return differences_from(book, self.traits) if book else ""

    @property
    def xp(self) -> int | None:
        if isinstance(self.source, Traits):
            return xp_in(self.traits)
        return worth_of(self.source.monster, self._campaign.state)

    @cached_property
    def summary(self) -> str:
        if isinstance(self.source, Traits):
            return self.differences or traits_summary(self.traits)
        return monster_summary(self.source)

    @property
    def where(self) -> str:
        if isinstance(self.source, Traits):
            return "Used before"
        return "" if self.source.page.title == self.name else self.source.page.title


def _at_todays_level(campaign: Campaign, traits: Traits) -> Traits:
    """Work out afresh any XP that goes by the party's level, but keep a figure of the GM's own."""
    steps, block = rulebook(campaign.state).fights.xp_by_level, dict(traits.details).get("block")
    usual = (xp // share for xp in steps.values() for share in (1, SIMPLE_HAZARDS))
    if steps and block and xp_in(traits) in (None, *usual):
        with suppress(Refusal):
            if found := bestiary_of(campaign).named(str(block)):
                xp = worth_of(found.monster, campaign.state)
                return replace(traits, details=tuple((dict(traits.details) | {"xp": xp}).items()))
    return traits


def split_count(typed: str) -> tuple[str, int | str]:
    """Return the name and the number of `4 goblins`, `goblin x4` or `1d4 wolves`."""
    typed, count = " ".join(typed.split()), ""
    if first := _COUNT_FIRST.fullmatch(typed):
        count, typed = first.groups()
    elif last := _COUNT_LAST.fullmatch(typed):
        typed, count = last[1], last[2] or last[3] or ""
    return typed, count if "d" in count else int(count or 1)


def split_block(typed: str) -> tuple[str, str] | None:
    """Return the name and the fields of a line such as `Ogre AC 13, HP 22`."""
    name, *fields = _FIRST_FIELD.split(f" {typed}", 1)
    return (name.strip(), fields[0]) if fields else None


def choices_for(campaign: Campaign, used: list[FoeChoice], typed: str) -> list[FoeChoice]:
    """Return the best fit first. A foe that was used goes before a block that fits no better."""
    words = [f" {word.removesuffix('s')}" for word in simplified(typed).split()]
    earlier = [one for one in used if all(word in f" {simplified(one.name)}" for word in words)]
    listed = {one.key for one in earlier}
    fitting = bestiary_of(campaign).search(typed)[: _MOST_FOUND if typed else None]
    found = (FoeChoice(campaign, one.monster.name, one) for one in fitting)
    blocks = [block for block in found if block.key not in listed]
    whole = (simplified(typed), simplified(typed).removesuffix("s"))
    best = sorted(earlier + blocks[:1], key=lambda one: simplified(one.name) not in whole)
    return best + blocks[1:]


def used_foes(campaign: Campaign) -> list[FoeChoice]:
    """Return each kind of foe that has fought in this campaign, the latest first, with its alias.

    Its stat block comes first, because a spell or a change of form may have altered its numbers.
    """
    used: dict[str, list[FoeChoice]] = {}
    for foes in _earlier_foes(campaign):
        # Those who still stand may come back. If one has no alias, the players know the others.
        for foe, place in sorted(
            foes, key=lambda one: (is_down(one[0].numbers), one[0].is_disguised)
        ):
            name = capitalised(kind_of(foe))
            if name not in used:
                used[name] = _choices_like(campaign, name, foe, place)
    return [choice for choices in used.values() for choice in choices]


def _choices_like(campaign: Campaign, name: str, foe: Foe, place: TurnSlot) -> list[FoeChoice]:
    foes, turns = {"": replace(foe, hidden=False)}, Turns(places={"": place})
    traits = traits_of(replace(campaign.state, foes=foes, turns=turns), "")
    alias = foe.known_kind if foe.is_disguised else ""
    book = block_of(campaign, replace(foe, block=foe.block or name))
    own = FoeChoice(campaign, name, traits, alias, book)
    if book is None or simplified(book.monster.name) != simplified(name):
        return [own]
    printed = FoeChoice(campaign, book.monster.name, book, alias)
    return [printed, own] if own.differences else [printed]


def _earlier_foes(campaign: Campaign) -> Iterator[list[tuple[Foe, TurnSlot]]]:
    """Yield the foes who are fighting, and then those who left a fight together, as they were."""
    state = campaign.state
    yield [(foe, state.turns.places[who]) for who, foe in state.foes.items()]
    for entry in islice(campaign.newest_first(), _ENTRIES_SEARCHED):
        if isinstance(entry, FightEntry):
            gone = {c.path: c.before for c in entry.changes if c.after is None}
            left = []
            for path, before in gone.items():
                if (who := path.removeprefix("foes/")) != path and "/" not in who:
                    place = msgspec.convert(gone.get(f"turns/places/{who}", {}), TurnSlot)
                    left.append((msgspec.convert(before, Foe), place))
            yield left
