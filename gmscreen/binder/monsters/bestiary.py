"""This module finds by name all the monsters that a campaign can call on.

No page is read until a monster is wanted.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from gmscreen.binder.monsters.page import monsters_in
from gmscreen.binder.naming import simplified
from gmscreen.binder.pages import BinderPage
from gmscreen.refusal import Refusal
from gmscreen.text import listed

if TYPE_CHECKING:
    from gmscreen.binder.monsters.monster import Monster

_PLURALS = (
    *(("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("i", "us")),
    *(("men", "man"), ("mice", "mouse"), ("geese", "goose"), ("oxen", "ox")),
)
_COUNT_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ADJUSTMENTS = ("elite", "weak")
_LONGEST_NAME = 5
"""A monster's name has at most this many words."""


class FoundMonster(NamedTuple):
    """This is a monster, and the page that it is on."""

    page: BinderPage
    monster: "Monster"
    is_shared: bool = False
    """It comes from the folder that serves every campaign."""

    @property
    def full_name(self) -> str:
        return f"{self.page.title}/{self.monster.name}"


def _adjusted(found: list[FoundMonster], word: str) -> list[FoundMonster]:
    """Return the elite or weak form of each that has one."""
    from gmscreen.binder.monsters.adjusted import adjusted

    return [one._replace(monster=new) for one in found if (new := adjusted(one.monster, word))]


class Bestiary:
    def __init__(
        self,
        pages: Sequence[BinderPage],
        shared: Callable[[], Sequence[BinderPage]] = tuple,
        read_in_steps: Callable[[], object] | None = None,
    ) -> None:
        """A window gives `read_in_steps`, which has `read_for` called between the GM's keys."""
        self._own, self._read_shared = pages, shared
        self._begin_reading = read_in_steps or self.everything
        self._listed: list[tuple[str, FoundMonster]] = []
        self._by_name: dict[str, list[FoundMonster]] = {}
        self._steps = self._reading()
        self._is_wanted_now = self.is_read = False

    @cached_property
    def _pages(self) -> list[tuple[BinderPage, bool]]:
        shared = self._read_shared()
        own_files = {page.file for page in self._own}
        others = (page for page in shared if page.file not in own_files)
        return [*((page, False) for page in self._own), *((page, True) for page in others)]

    def _reading(self) -> Iterator[object]:
        for page, is_shared in self._pages:
            while not (self._is_wanted_now or page.is_at_hand()):
                yield None
            yield page.stretches
            yield from (stretch.monsters for stretch in page.stretches)
            for monster in page.monsters:
                found = FoundMonster(page, monster, is_shared)
                self._listed.append((f" {simplified(monster.name)}", found))
                for name in _spellings(monster.name):
                    self._by_name.setdefault(name, []).append(found)
            yield None
        self.is_read = True

    def read_for(self, seconds: float) -> None:
        """Go on reading the pages for about this long, so that a window can do it bit by bit."""
        stop = perf_counter() + seconds
        for _ in self._steps:
            if perf_counter() > stop:
                return

    def is_ready(self) -> bool:
        """Have the pages read, and say whether any name can now be looked up without a wait."""
        if not self.is_read:
            self._begin_reading()
        return self.is_read

    def everything(self) -> list[FoundMonster]:
        self._is_wanted_now = True
        self.read_for(float("inf"))
        return [found for _, found in self._listed]

    def search(self, typed: str) -> list[FoundMonster]:
        """Return those read so far whose names hold each typed word, the best fit first."""
        self.is_ready()
        word, _, rest = simplified(typed).partition(" ")
        printed = self._fitting(typed)
        if word in _ADJUSTMENTS and rest:
            return printed + _adjusted(self._fitting(rest), word)
        return printed

    def _fitting(self, typed: str) -> list[FoundMonster]:
        for form in _singulars(simplified(typed)):
            fitting, start = self._listed, f" {form}"
            for word in form.split():
                # A letter or two must start a word, or nearly every name would fit.
                sign = word if len(word) > 2 else f" {word}"
                fitting = [pair for pair in fitting if sign in pair[0]]
            if fitting:
                ranks = (
                    (name != start, not name.startswith(start), start not in name, name, place)
                    for place, (name, _) in enumerate(fitting)
                )
                return [fitting[rank[-1]][1] for rank in sorted(ranks)]
        return []

    def named(self, typed: str, near: str = "") -> FoundMonster | None:
        """Return the monster of that whole name, singular or plural, or of that `Page/Name`.

        The page titled `near` goes first, then the campaign's own pages, then linked ones, then
        the shared folder. Two that are equally near and differ in their numbers are refused.
        """
        splits = [(typed[: s.start()], typed[s.end() :]) for s in re.finditer("/", typed)]
        for title, name in splits:
            if on_page := self._all_named(name, simplified(title)):
                return on_page[0]
        readings = (typed, *(name for _, name in splits))
        found = next(filter(None, map(self._all_named, readings)), [])

        def distance(one: FoundMonster) -> tuple[bool, bool, bool]:
            return one.page.title != near, one.is_shared, one.page.file is not None

        found.sort(key=distance)
        nearest = [one for one in found if distance(one) == distance(found[0])]
        if len({_numbers(one.monster) for one in nearest}) > 1:
            names = list(dict.fromkeys(f'"{one.full_name}"' for one in nearest))
            raise Refusal(f"“{typed}” could be {listed(names[:4], 'or')}.")
        return nearest[0] if nearest else None

    def _all_named(self, typed: str, title: str | None = None) -> list[FoundMonster]:
        """A block that is printed as elite or weak goes before one that is made so."""
        word, _, rest = simplified(typed).partition(" ")
        printed = self._printed(typed, title)
        if word in _ADJUSTMENTS and rest and not printed:
            return _adjusted(self._printed(rest, title), word)
        return printed

    def _printed(self, typed: str, title: str | None) -> list[FoundMonster]:
        """With a title, only the pages that have it are read."""
        for name in _singulars(simplified(typed)):
            known = self._by_name.get(name, []) if self.is_read else self._looked_for(name, title)
            if found := [one for one in known if title in (None, one.page.simple_title)]:
                return found
        return []

    def _looked_for(self, name: str, title: str | None) -> list[FoundMonster]:
        """Read only the stretches of pages that hold each word of the name."""
        words = [word for word in name.split() if not word.isdecimal()] or [name]
        whole = re.compile(rf"{re.escape(max(words, key=len))}(?![^\W_])")
        found = []
        for page, is_shared in self._pages:
            if title not in (None, page.simple_title):
                continue
            likely = (s for s in page.stretches if all(word in s.folded_text for word in words))
            monsters = monsters_in(s for s in likely if whole.search(s.folded_text))
            found += [
                FoundMonster(page, m, is_shared) for m in monsters if name in _spellings(m.name)
            ]
        return found

    def mentioned_in(self, text: str) -> list[tuple[int, str]]:
        """Return how many of which monsters the text names, as in `3 wolves and an ogre`."""
        mentions = []
        for clause in re.split(r"[.,;:!?()\n]", text[:2_000]):
            words, place = simplified(clause).split(), 0
            while place < len(words):
                length, name = self._name_at(words, place)
                if name:
                    mentions.append(
                        (_count(words[max(0, place - 3) : place], words[place + length :]), name)
                    )
                    words[: place + length] = [""] * (place + length)
                place += length
        return mentions

    def _name_at(self, words: list[str], place: int) -> tuple[int, str]:
        for length in range(min(_LONGEST_NAME, len(words) - place), 0, -1):
            for name in _singulars(" ".join(words[place : place + length])):
                if name in self._by_name and _can_begin_fight(self._by_name[name][0].monster):
                    found, word = self._by_name[name], words[place - 1] if place else ""
                    forms = _adjusted(found, word) if word in _ADJUSTMENTS else []
                    return length, (forms or found)[0].monster.name
        return 1, ""


def _can_begin_fight(monster: "Monster") -> bool:
    """A result that says `quicksand` is no fight, unless that hazard strikes or takes turns."""
    is_hazard = monster.rank.startswith("Hazard")
    return not is_hazard or bool(monster.attacks) or monster.initiative is not None


def _count(before: list[str], after: list[str]) -> int:
    """Read `3 hungry wolves` or `wolf x3`. With no number there is one."""
    if after and re.fullmatch("x[0-9]{1,2}", after[0]):
        return int(after[0][1:])
    for word in reversed(before):
        if word in ("a", "an", "the", "and", "with", "of"):
            break
        if word in _COUNT_WORDS:
            return _COUNT_WORDS.index(word) + 1
        if re.fullmatch("[0-9]{1,2}x?", word):
            return int(word.rstrip("x"))
    return 1


def _spellings(name: str) -> set[str]:
    """An index's `Devil, Barbed` is also a barbed devil."""
    last, _, rest = name.partition(", ")
    first, _, remark = rest.partition("(")
    turned = (f"{first} {last} {remark}", f"{first} {last}") if rest else ()
    return set(map(simplified, (name, *turned)))


def _singulars(name: str) -> list[str]:
    """Return the name itself, then each that it may be the plural of."""
    head, of, tail = name.partition(" of ")
    forms = [head[: -len(many)] + one for many, one in _PLURALS if head.endswith(many)]
    return [name, *(form + of + tail for form in forms if form)]


def _numbers(monster: "Monster") -> object:
    return monster.ac, monster.hp, monster.hit_dice, tuple(monster.attacks)
