"""This module works out how the dice have treated everyone: successes against the odds, and faces
against fairness.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.dice.faces import faces_of
from gmscreen.dice.sources import Die, Source

FEWEST_THROWS = 20
_FEWEST_A_BAR = 5
"""Below this many expected throws for each bar, the chi-squared test misleads."""
_MOST_BARS = 20
_RARE, _VERY_RARE = 0.01, 0.0001


class DiceRecord(NamedTuple):
    """A record counts one character's rolls that had a known chance."""

    rolls: int = 0
    made: int = 0
    """These succeeded as the dice fell, before any follow-up."""
    rescued: int = 0
    """These failed, and a follow-up turned them into successes."""
    expected: float = 0
    variance: float = 0

    def plus(self, other: "DiceRecord") -> "DiceRecord":
        return DiceRecord._make(mine + theirs for mine, theirs in zip(self, other, strict=True))

    @property
    def verdict(self) -> str:
        if self.variance < 2:
            return "too few to tell"
        deviations = (self.made - self.expected) / math.sqrt(self.variance)
        if abs(deviations) < 2:
            return "within the ordinary"
        return "a lucky run" if deviations > 0 else "an unlucky run"


class DiceStatistics:
    def __init__(self) -> None:
        self.odds: defaultdict[str, DiceRecord] = defaultdict(DiceRecord)
        self.faces: defaultdict[tuple[int, Source], Counter[int]] = defaultdict(Counter)

    def count(self, rows: Iterable[Row], entries: Iterable[Entry]) -> None:
        """Count one session's rolls.

        Struck rolls don't count, nor do the faces that a fix replaced.
        """
        struck = set()
        for row in rows:
            if row.struck:
                struck.add(row.id)
                continue
            for roll in row.rolls:
                self._count_roll(roll)
            for place, blow in enumerate(blows_of(row)):
                if blow.swing:
                    self._count_dice((*blow.swing.dice, *blow.dice))
                elif not place:  # Its targets share one throw.
                    self._count_dice(blow.dice)
        for entry in entries:
            for thrown in () if entry.id in struck else entry.thrown:
                self._count_dice(thrown.dice)

    def add(self, other: "DiceStatistics") -> None:
        for who, odds in other.odds.items():
            self.odds[who] = self.odds[who].plus(odds)
        for die, faces in other.faces.items():
            self.faces[die].update(faces)

    def _count_roll(self, roll: Roll) -> None:
        self._count_dice(roll.all_dice())
        if roll.chance is not None:
            made, chance = bool(roll.success) != roll.turned, _as_number(roll.chance)
            odds = DiceRecord(
                1, made, bool(roll.success) and not made, chance, chance * (1 - chance)
            )
            self.odds[roll.who] = self.odds[roll.who].plus(odds)

    def _count_dice(self, dice: Iterable[Die]) -> None:
        for die in dice:
            self.faces[die.sides, die.source][die.face] += 1


@lru_cache(maxsize=1024)
def _as_number(chance: str) -> float:
    return float(Fraction(chance))


class Bar(NamedTuple):
    faces: range
    seen: int
    expected: float


def bars_of(sides: int, seen: Mapping[int, int]) -> list[Bar]:
    """Return a bar for each face, or for each tenth of a large die's faces."""
    faces, throws = faces_of(sides), sum(seen.values())
    count = len(faces) if len(faces) <= _MOST_BARS else 10
    groups = (faces[n * len(faces) // count : (n + 1) * len(faces) // count] for n in range(count))
    return [
        Bar(group, sum(n for f, n in seen.items() if f in group), throws * len(group) / len(faces))
        for group in groups
    ]


def mean_face(seen: Mapping[int, int]) -> float:
    return sum(face * count for face, count in seen.items()) / sum(seen.values())


def fair_mean(sides: int) -> float:
    faces = faces_of(sides)
    return (faces[0] + faces[-1]) / 2


def die_verdict(sides: int, seen: Mapping[int, int]) -> str:
    """Test the average, and with enough throws the spread of the faces too."""
    size, throws, bars = len(faces_of(sides)), sum(seen.values()), bars_of(sides, seen)
    if size == 1:
        return "It has only one face."
    if throws < FEWEST_THROWS:
        return f"Too few throws to tell: under {FEWEST_THROWS}, almost anything is ordinary."
    spread = faces_of(sides).step * math.sqrt((size**2 - 1) / 12 / throws)
    deviations = (mean_face(seen) - fair_mean(sides)) / spread
    leaning = f"Runs {'high' if deviations > 0 else 'low'}"
    findings = {leaning: math.erfc(abs(deviations) / math.sqrt(2))}
    shows_spread = throws >= _FEWEST_A_BAR * len(bars)
    if shows_spread:
        statistic = sum((bar.seen - bar.expected) ** 2 / bar.expected for bar in bars)
        findings["Favours some faces"] = chi_squared_tail(statistic, len(bars) - 1)
    finding = min(findings, key=findings.__getitem__)
    # Two tests give a fair die two chances to look odd.
    chance = findings[finding] * len(findings)
    if chance < _VERY_RARE:
        return f"{finding}. A fair die strays this far less than once in 10,000 such runs."
    if chance < _RARE:
        return f"{finding}. A fair die does this less than once in 100 runs, so it may be chance."
    if shows_spread:
        return "Nothing unusual: a fair die often looks like this."
    return f"Its average is ordinary. Judging each face takes {_FEWEST_A_BAR * len(bars)} throws."


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """Return the chance of this statistic or more, by the recurrence of the
    incomplete gamma function.
    """
    half = statistic / 2
    if not half:
        return 1
    tail = math.erfc(math.sqrt(half)) if degrees % 2 else 0
    shapes = (twice / 2 for twice in range(degrees % 2, degrees, 2))
    return tail + sum(math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in shapes)
