"""Which dice a table is rolled with: those that its heading names, or that its numbers imply."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from gmscreen.binder.numbers import ENDLESS, NumberRange
from gmscreen.dice import notation
from gmscreen.refusal import Refusal
from gmscreen.text import capitalised

_TERM = r"(?:[0-9]{0,3}[dD](?:[1-9][0-9]{0,4}%?|00|%)(?:k[hl]?[0-9]{1,2})?|[1-9]dF)"
_MORE = rf"(?: ?[-+−] ?(?:{_TERM}|[0-9]{{1,4}})| ?[x×*] ?[0-9]{{1,3}}(?:,?[0-9]{{3}})?)"
DICE = rf"(?<![\w/=#%]){_TERM}{_MORE}{{0,6}}(?![\w%/])"
"""A pattern for dice in running text."""
_NAMED = re.compile(rf"(?:(?i:roll) (?:an? )?|(?i:dice): ?)?(?P<dice>{DICE})(?:\|\S*)?")
_AN_AMOUNT = re.compile(r" (?:times|each|[cegps]p)\b")
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_OPEN_BELOW = ("d4", "d6", "d8", "2d6", "d20", "3d6", "d10", "d12", "d100")
_OPEN_ABOVE = ("d4", "d6", "d8", "d10", "d12", "d20", "2d6", "2d8", "2d10", "3d6", "d100")


def tidy_dice(written: str) -> str:
    """In the spelling that `notation` reads."""
    text = re.sub(r"[ ,]", "", written.lower()).replace("−", "-")
    text = re.sub(r"(?<![0-9])1?d(6{2,3})%", r"d\1", re.sub(r"(?<=[0-9%])[x×]", "*", text))
    return re.sub(r"d(?:%|00|100%)", "d100", text)


def _named(heading: str) -> re.Match[str] | None:
    """Not the dice of `Roll 1d4 times` or `worth 1d6 gp`."""
    found = _NAMED.finditer(heading[:200])
    return next((dice for dice in found if not _AN_AMOUNT.match(heading, dice.end())), None)


def die_in(heading: str) -> str:
    found = _named(heading)
    return re.sub(r"(?<![0-9])1d", "d", tidy_dice(found["dice"])) if found else ""


def without_die(heading: str) -> str:
    """`Rumours (d6)` and `d6 Rumours` are both `Rumours`."""
    if not (found := _named(heading)):
        return heading.strip(" :")
    before, after = heading[: found.start()].rstrip(), heading[found.end() :].lstrip()
    if not before and found[0].lower().startswith("roll"):
        after = capitalised(re.sub(r"^(?:for|on|to determine) (?:the )?", "", after))
    if before[-1:] + after[:1] in ("()", "[]"):
        before, after = before[:-1], after[1:]
    rest = re.sub(r"(?<=\()[ ,;]+|[ ,;]+(?=\))", "", " ".join(f"{before} {after}".split()))
    return rest.strip(" :,-–—")


@lru_cache(maxsize=256)
def chances(dice: str) -> dict[int, Fraction]:
    """Each total's chance, lowest first. Empty for dice that can't be read or counted."""
    if not dice:
        return {}
    if plain := re.fullmatch(r"d([1-9][0-9]{0,3})", dice):
        sides = int(plain[1])
        if sides not in (66, 666):
            return dict.fromkeys(range(1, sides + 1), Fraction(1, sides))
    try:
        return notation.distribution(notation.parse(dice)) or {}
    except Refusal:
        return {}


def plain_die(sides: int) -> str:
    """A bare `d66` would be tens and units."""
    return f"1d{sides}" if sides in (66, 666) else f"d{sides}"


def as_meant(named: str, runs: Sequence[NumberRange]) -> str:
    """A heading's `d66` or `d88` is tens and units if the rows begin at 11, else one die."""
    if not re.fullmatch(r"d(?:[468]{2}|666)", named):
        return named
    if any(0 < end < 11 for run in runs for end in run):
        return plain_die(int(named[1:]))
    return named if named in ("d66", "d666") else f"d{named[1]}*10+d{named[2]}"


def implied_by(runs: Sequence[NumberRange]) -> str:
    """Empty where the numbers suit no dice, as years and prices don't."""
    low, high = min(run.low for run in runs), max(run.high for run in runs)
    ends = sorted(end for run in runs for end in run if abs(end) != ENDLESS)
    first, last = ends[0], ends[-1]
    for dice, digits in (("d66", "[1-6]{2}"), ("d666", "[1-6]{3}")):
        if first % 10 < 7 and last > 20 and all(re.fullmatch(digits, str(end)) for end in ends):
            return dice if _covered(runs, first, last) * 4 > last - first else ""
    if ENDLESS in (-low, high):
        return _for_open_ends(low, high, first, last)
    if last > 10_000 or _covered(runs, first, last) * 2 <= last - first + 1:
        return ""
    if first == 0:
        return f"d{last + 1}" if last in (9, 99) else f"{plain_die(last + 1)}-1"
    if 1 < first <= 6 and last % first == 0 and last // first in _USUAL_SIDES:
        return f"{first}d{last // first}"
    return plain_die(last) if 0 < first <= 3 else ""


def _covered(runs: Sequence[NumberRange], first: int, last: int) -> int:
    return sum(min(run.high, last) - max(run.low, first) + 1 for run in runs)


def _for_open_ends(low: int, high: int, first: int, last: int) -> str:
    """The smallest usual dice that reach every row, and that end where a closed end does."""
    for dice in _OPEN_BELOW if low == -ENDLESS else _OPEN_ABOVE:
        count, sides = (int(number or 1) for number in dice.split("d"))
        fits_below = count <= first if low == -ENDLESS else count == max(low, 1)
        fits_above = count * sides >= last if high == ENDLESS else count * sides == high
        if fits_below and fits_above:
            return dice
    return plain_die(last) if first <= 3 <= last <= 10_000 else ""
