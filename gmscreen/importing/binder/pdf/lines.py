"""This module defines the words and lines of a PDF, and their places.

Lengths are in points, and y grows downward.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

BULLET = re.compile(r"[•◦▪▫■□●○◆◇♦❖►▶▸‣⁃∙·✦✧★➢➤→\uf000-\uf8ff]")
ITEM_NUMBER = re.compile(r"([0-9]{1,3}(?:[-–][0-9]{1,3})?)[.)]")
ROW_NUMBER = re.compile(r"[0-9]{1,3}(?:[-–−][0-9]{1,3}|\+)?[.):]?")
MOST_PIECES = 400
"""A page with more blocks or labels than this is a map or a chart, and stays as it was drawn."""
_CELL_GAP, _WIDEST_SPACE = 0.63, 1.8
"""In font sizes: a gap just over a typewriter's space, and the most that justifying gives one."""


class TypeStyle(NamedTuple):
    size: float
    bold: bool = False
    italic: bool = False
    family: str = ""
    colour: tuple[int, ...] = ()


class PrintedWord(NamedTuple):
    text: str
    left: float
    right: float
    style: TypeStyle


Words = list[PrintedWord]
Side = Literal["above", "below", "left"]


@dataclass(eq=False)
class PrintedLine:
    """These are words that were drawn one after another on one baseline."""

    words: Words
    y: float
    page: int
    is_shaded: bool = False
    """It stands on a tinted or outlined box."""
    ruled: frozenset[Side] = frozenset()
    """The sides on which a rule is drawn close to it."""

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @cached_property
    def text(self) -> str:
        return text_of(self.words)

    @cached_property
    def size(self) -> float:
        sizes = sorted(word.style.size for word in self.words)
        return sizes[len(sizes) // 2]

    @cached_property
    def is_bold(self) -> bool:
        return all(word.style.bold for word in self.words)

    @property
    def gaps(self) -> list[float]:
        return [after.left - word.right for word, after in pairwise(self.words)]

    @cached_property
    def cells(self) -> list[Words]:
        """Return the words, parted at each gap that is too wide for a space."""
        gaps, least = self.gaps, _CELL_GAP * self.size
        if not gaps or max(gaps) < least:
            return [self.words]
        is_even = len(gaps) > 1 and max(gaps) < min(gaps) * 1.6
        is_prose = max(gaps) < _WIDEST_SPACE * self.size and _is_running_text(self.words)
        if is_even and (is_prose or any(word.text.endswith(",") for word in self.words[:-1])):
            return [self.words]
        cells = [[self.words[0]]]
        for gap, word in zip(gaps, self.words[1:], strict=True):
            if gap >= least:
                cells.append([])
            cells[-1].append(word)
        return cells

    def with_words(self, words: Words) -> "PrintedLine":
        return PrintedLine(words, self.y, self.page)

    def is_in_line_with(self, other: "PrintedLine") -> bool:
        """Tell whether one of the two is straight above some part of the other."""
        return self.left < other.right and other.left < self.right

    def is_in_new_column(self, before: "PrintedLine") -> bool:
        return self.page != before.page or self.y < before.y - self.size / 2


class PrintedArea(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def holds(self, line: PrintedLine) -> bool:
        is_within_sides = self.left - 1 < line.left and line.right < self.left + self.width + 1
        return is_within_sides and 0 < line.y - line.size / 3 - self.top < self.height

    def rules_off(self, line: PrintedLine) -> Side | None:
        """Return the side of the line along which this thin shape runs, if it does."""
        size, inset = line.size, line.left - self.left
        if self.height > self.width:
            return "left" if 0 < inset < 2 * size and 0 < line.y - self.top < self.height else None
        if not (-1 < inset < 3 * size and line.right < self.left + self.width + 1):
            return None
        drop = (line.y - self.top) / size
        return "above" if 0.7 < drop < 2.2 else "below" if -1.5 < drop < -0.3 else None


@dataclass
class PrintedSheet:
    """This is one page of the PDF."""

    width: float
    height: float
    lines: list[PrintedLine]
    shapes: list[PrintedArea]
    """What is drawn in some colour other than white: rules, boxes, bullets and maps."""
    images: list[PrintedArea]

    def share_of(self, area: PrintedArea) -> float:
        return area.width * area.height / max(1, self.width * self.height)


def _is_running_text(words: Words) -> bool:
    """Tell justified prose from a row that happens to be evenly spaced, as `1 imp 7 rat` may be."""
    figures = sum(any(map(str.isdecimal, word.text)) for word in words)
    return figures * 2 < len(words) and any(word.text.islower() for word in words[1:])


def text_of(words: Iterable[PrintedWord]) -> str:
    return " ".join(word.text for word in words)


def body_size(lines: Iterable[PrintedLine]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)
