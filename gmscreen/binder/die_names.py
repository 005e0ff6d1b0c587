"""This module works out which dice a table is rolled with: those that its heading names, or that
its numbers imply.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gmscreen.binder.numbers import ENDLESS, NumberRange, count_within
from gmscreen.dice import notation
from gmscreen.refusal import Refusal
from gmscreen.text import capitalised

_TERM = r"(?:[0-9]{0,3}[dD](?:[1-9][0-9]{0,4}%?|00|%)(?:k[hl]?[0-9]{1,2})?|[1-9]dF)"
_MORE = (
    rf"(?: ?[-+−] ?(?:{_TERM}|[0-9]{{1,4}})|–[0-9]{{1,2}}| ?[x×*] ?[0-9]{{1,3}}(?:,?[0-9]{{3}})?)"
)
DICE = rf"(?<![\w/=#%]){_TERM}{_MORE}{{0,6}}(?![\w%/])"
"""A pattern for dice in running text."""
_NAMED = re.compile(rf"(?:(?i:roll) (?:an? )?|(?i:dice): ?)?(?P<dice>{DICE})(?:\|\S*)?")
_AN_AMOUNT = re.compile(
    r" (?:times|each|[cegps]p|hp|dmg|(?:\w+ )?damage|(?:round|turn|minute|hour|day)s|feet|ft)\b"
)
_HEADER = re.compile(
    rf"[#* ]*+(?:(?i:roll) )?\(?{DICE}\)?[*:]*(?:\s[^.!?]{{0,60}})?$|.{{1,60}}\({DICE}\)[*: ]*$"
)
_STATISTICS = re.compile(
    r"\b(?:HP|AC|HD|ATK|Att|STR|DEX|THAC0|Hit Points|[0-9] charges?)\b|\s[+−][0-9]+ \("
)
"""A line with these is a monster's or a weapon's, and its dice are damage."""
_ROOM_KEY = re.compile(r"^[#* ]*+D[0-9]+[a-z]?[.:)] \S|\b(?i:area|room|map) D[0-9]+")
_SUMMED = re.compile(r"([-+]?)(?:([0-9]*)d([0-9]+|f)(k[hl]?([0-9]*))?|([0-9]+))(?:\*([0-9]+))?")
_MOST_TOTALS = 10_000
_MOST_COMBINED = 216
_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_OPEN_BELOW = ("d4", "d6", "d8", "2d6", "d20", "3d6", "d10", "d12", "d100")
_OPEN_ABOVE = ("d4", "d6", "d8", "d10", "d12", "d20", "2d6", "2d8", "2d10", "3d6", "d100")


def tidy_dice(written: str) -> str:
    """Return the dice in the spelling that `notation` reads."""
    text = re.sub(r"[ ,]", "", written.lower()).replace("−", "-").replace("–", "-")
    text = re.sub(r"(?<![0-9])1?d(6{2,3})%", r"d\1", re.sub(r"(?<=[0-9%])[x×]", "*", text))
    return re.sub(r"d(?:%|00|100%)", "d100", text)


def without_ones(dice: str) -> str:
    """Return `d6+2d4` for `1d6+2d4`, which is how `notation` writes it."""
    return re.sub(r"(?<![0-9])1d", "d", dice)


@lru_cache(maxsize=256)
def _named(heading: str) -> re.Match[str] | None:
    """Find the die that a heading names. `Roll 1d4 times` and `D4. The Tannery` name none."""
    heading = _ROOM_KEY.sub(lambda key: "x" * len(key[0]), heading[:200])
    found = () if _STATISTICS.search(heading) else _NAMED.finditer(heading)
    return next((dice for dice in found if not _AN_AMOUNT.match(heading, dice.end())), None)


def is_room_key(heading: str) -> bool:
    return bool(_ROOM_KEY.match(heading))


@lru_cache(maxsize=256)
def is_header(line: str) -> bool:
    """Return whether a line is what stands above a table's rows, as `d8 Device` is."""
    return len(line) < 200 and bool(_HEADER.match(line.strip()) and _named(line))


def die_in(heading: str) -> str:
    found = _named(heading)
    return without_ones(tidy_dice(found["dice"])) if found else ""


def without_die(heading: str) -> str:
    """Return the heading without its die: `Rumours (d6)` and `d6 Rumours` give `Rumours`."""
    if not (found := _named(heading)):
        return heading.strip(" :")
    before, after = heading[: found.start()].rstrip(), heading[found.end() :].lstrip()
    if not before and found[0].lower().startswith("roll"):
        after = capitalised(re.sub(r"^(?:for|on|to determine) (?:the )?", "", after))
    if before[-1:] + after[:1] in ("()", "[]"):
        before, after = before[:-1], after[1:]
    rest = re.sub(r"(?<=\()[ ,;]+|[ ,;]+(?=\))", "", " ".join(f"{before} {after}".split()))
    return rest.strip(" :,-–—")


class NamedDie(NamedTuple):
    """This holds the die that is named above some rows, and how good that evidence is."""

    dice: str = ""
    is_certain: bool = True
    """A heading or a header names it. Dice in a sentence count only if the rows fit them."""

    def for_numbers(self, runs: Sequence[NumberRange]) -> str:
        possible = totals(as_meant(self.dice, runs))
        counts = [count_within(possible, run) for run in runs]
        if self.is_certain:
            # Under "Roll 4d6", a list from 1 to 6 is the steps to take.
            are_steps = runs[0] == (1, 1) and not counts[0] and sum(counts) * 2 < len(possible)
            return "" if are_steps else self.dice
        return self.dice if all(counts) and sum(counts) * 4 >= len(possible) * 3 else ""

    def for_unnumbered(self, rows: int) -> str:
        count = len(totals(self.dice))
        is_one_die = self.dice[1:].isdecimal()
        fits = count == rows or (self.is_certain and (is_one_die or count % rows == 0))
        return self.dice if rows > 1 and fits else ""


@lru_cache(maxsize=256)
def totals(dice: str) -> Sequence[int]:
    """Return every total that the dice can show, lowest first, without working out their odds.

    It is empty for dice that can't be read, or that have too many totals for a table.
    """
    if dice in ("d66", "d666"):
        return [int("".join(faces)) for faces in product("123456", repeat=len(dice) - 1)]
    terms = list(_SUMMED.finditer(dice))
    if not dice or "".join(term[0] for term in terms) != dice:
        return ()
    found: Sequence[int] = range(1)
    for sign, count, sides, keeps, kept, number, times in (term.groups() for term in terms):
        many = min(int(count or 1), int(kept or 1)) if keeps else int(count or 1)
        low, high = (-many, many) if sides == "f" else (many, many * int(sides or 0))
        low, high = (int(number),) * 2 if number else (low, high)
        low, high = (-high, -low) if sign == "-" else (low, high)
        step = int(times or 1)
        if not step or low > high:
            return ()
        found = _sums(found, range(low * step, high * step + 1, step))
    return found if len(found) <= _MOST_TOTALS else ()


def _sums(first: Sequence[int], second: range) -> Sequence[int]:
    if isinstance(first, range):
        steps = {run.step for run in (first, second) if len(run) > 1} or {1}
        if len(steps) == 1:
            return range(first[0] + second[0], first[-1] + second[-1] + 1, steps.pop())
    if len(first) * len(second) > _MOST_COMBINED:
        return ()
    return sorted({one + other for one in first for other in second})


@lru_cache(maxsize=16)
def chances(dice: str) -> dict[int, Fraction]:
    """Return each total's chance, or nothing for dice that can't be counted. It can be slow, so
    reading a page uses `totals`."""
    if dice[1:].isdecimal():
        return {total: Fraction(1, len(totals(dice))) for total in totals(dice)}
    try:
        return notation.distribution(notation.parse(dice)) or {}
    except Refusal:
        return {}


def is_real(dice: str) -> bool:
    """Return whether GMs own such dice, as they don't a d7."""
    return dice in ("d66", "d666") or dice.partition("d")[2] in map(str, _REAL_DICE)


def plain_die(sides: int) -> str:
    """Return one die of so many sides. A bare `d66` would be tens and units."""
    return f"1d{sides}" if sides in (66, 666) else f"d{sides}"


def as_meant(named: str, runs: Sequence[NumberRange]) -> str:
    """A heading's `d66` or `d88` is tens and units if the rows begin at 11, else one die."""
    if not re.fullmatch(r"d(?:[468]{2}|666)", named):
        return named
    if any(0 < end < 11 for run in runs for end in run):
        return plain_die(int(named[1:]))
    return named if named in ("d66", "d666") else f"d{named[1]}*10+d{named[2]}"


def implied_by(runs: Sequence[NumberRange]) -> str:
    """Return the dice whose range the numbers cover, with a few gaps or overlaps at most.

    It is empty where they suit no dice, as years and prices don't.
    """
    low, high = min(run.low for run in runs), max(run.high for run in runs)
    ends = sorted(end for run in runs for end in run if abs(end) != ENDLESS)
    first, last = ends[0], ends[-1]
    for dice, digits in (("d66", "[1-6]{2}"), ("d666", "[1-6]{3}")):
        if first % 10 < 7 and last > 20 and all(re.fullmatch(digits, str(end)) for end in ends):
            return dice if _covered(runs, first, last) * 4 > last - first else ""
    if ENDLESS in (-low, high):
        return _for_open_ends(low, high, first, last)
    covered, span = _covered(runs, first, last), last - first + 1
    if last > _MOST_TOTALS or not span * 3 <= covered * 4 <= span * 8:
        return ""
    if first == 0:
        return f"d{last + 1}" if last in (9, 99) else f"{plain_die(last + 1)}-1"
    if 1 < first <= 6 and last % first == 0 and last // first in _USUAL_SIDES:
        return f"{first}d{last // first}"
    return plain_die(last) if first == 1 < last else ""


def _covered(runs: Sequence[NumberRange], first: int, last: int) -> int:
    return sum(min(run.high, last) - max(run.low, first) + 1 for run in runs)


def _for_open_ends(low: int, high: int, first: int, last: int) -> str:
    """Return the smallest usual dice that reach every row, and that end where a closed end does."""
    for dice in _OPEN_BELOW if low == -ENDLESS else _OPEN_ABOVE:
        count, sides = (int(number or 1) for number in dice.split("d"))
        fits_below = count <= first if low == -ENDLESS else count == max(low, 1)
        fits_above = count * sides >= last if high == ENDLESS else count * sides == high
        if fits_below and fits_above:
            return dice
    return plain_die(last) if first <= 3 <= last <= 10_000 else ""
