"""This module holds large type that is sized to its room, in the screen's own dark colours."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gmscreen.campaign.fights.state import DEAD, is_called
from gmscreen.players.scene import NamedNumbers, Person
from gmscreen.report.direction import fenced
from gmscreen.ui import theme

_SMALLEST = 0.55
"""A line shrinks this far to fit, and is cut short after that."""
_READABLE = 0.8
"""Small type can shrink this far and still be read from the table."""
_LEAST_CUT = 8
"""A condition that is cut short keeps this many times its height in width."""
_MOST_LETTERS = 4000
"""No screen holds this many letters at a size that a table can read."""
_AFTER_SENTENCE = re.compile(r"(?<=[.!?])\s|\n")
_AFTER_WORD = re.compile(r"\s")
_WRAP = Qt.TextFlag.TextWordWrap.value


def colours() -> theme.Colours:
    """Return the dark colours in any theme, since a bright screen would light the room."""
    return theme.all_colours()["dark"]


def colour_of(person: Person) -> QColor:
    return colours().text if person.colour is None else colours().character(person.colour)


class Word(NamedTuple):
    text: str
    size: float
    ink: theme.Ink | QColor = "text"
    bold: bool = False
    serif: bool = False

    def font(self, scale: float = 1.0) -> tuple[QFont, QFontMetricsF]:
        # Sizes are whole pixels. Rounding first keeps a scaled line within its share of the width.
        return _type(int(int(self.size) * scale), self.bold, self.serif)

    def width(self, scale: float = 1.0) -> float:
        return self.font(scale)[1].horizontalAdvance(self.text)

    def colour(self) -> QColor:
        return self.ink if isinstance(self.ink, QColor) else colours().ink(self.ink)


@lru_cache(maxsize=256)
def _type(pixels: int, bold: bool, serif: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(theme.font(bold=bold, serif=serif))
    font.setPixelSize(max(1, pixels))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font, QFontMetricsF(font)


def width_of(words: Sequence[Word]) -> float:
    return sum(word.width() for word in words)


def write(painter: QPainter, area: QRectF, words: Sequence[Word], align: float = 0.0) -> float:
    """Write one line halfway down `area`, and return its width.

    `align` runs from 0, left, to 1, right.
    """
    wanted = width_of(words)
    if not wanted or area.width() <= 0:
        return 0.0
    scale = 1.0 if wanted <= area.width() else max(_SMALLEST, area.width() / wanted - 0.02)
    widths = [word.width(scale) for word in words]
    wide = min(sum(widths), area.width())
    x = area.left() + (area.width() - wide) * align
    baseline = area.center().y() + max(word.size for word in words) * scale * 0.36
    for word, width in zip(words, widths, strict=True):
        font, metrics = word.font(scale)
        room, text = area.right() + 1 - x, fenced(word.text)
        if width > room:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter.setFont(font)
        painter.setPen(word.colour())
        painter.drawText(QPointF(round(x), round(baseline)), text)
        x += width
        if width > room:
            break
    return wide


def wrapped(word: Word, width: float) -> QRectF:
    """Return the room that the text takes as a paragraph.

    A very long word makes that wider than asked.
    """
    return word.font()[1].boundingRect(QRectF(0, 0, width, 0), _WRAP, word.text)


def fitted(passage: Word, area: QRectF, smallest: float) -> Word:
    """Make the text as large as fits, up to its own size.

    At the smallest size, it is cut short instead.
    """

    def overflows(word: Word) -> bool:
        return wrapped(word, area.width()).height() > area.height()

    text = passage.text[:_MOST_LETTERS]
    sizes = range(int(smallest), max(int(passage.size), int(smallest)) + 1)
    tried = [passage._replace(text=text, size=size) for size in sizes]
    fitting = bisect_left(
        tried, True, key=lambda w: overflows(w) or wrapped(w, area.width()).width() > area.width()
    )
    word = tried[max(0, fitting - 1)]
    if text == passage.text and not overflows(word):
        return word
    kept = bisect_left(
        range(len(text)), True, key=lambda n: overflows(word._replace(text=f"{text[:n]}…"))
    )
    return word._replace(text=f"{text[: max(0, kept - 1)].rstrip()}…")


def first_page(passage: Word, area: QRectF) -> tuple[str, str]:
    """Return what fits at its size, and the rest.

    It ends with a sentence if it can, or else a word.
    """
    text = passage.text
    page = fitted(passage, area, passage.size).text
    if page == text:
        return text, ""
    end = max(1, len(page) - 1)
    for gap in (_AFTER_SENTENCE, _AFTER_WORD):
        if ends := [found.start() for found in gap.finditer(text, end * 2 // 3, end + 1)]:
            end = ends[-1]
            break
    return text[:end].rstrip(), text[end:].lstrip()


def write_wrapped(painter: QPainter, area: QRectF, word: Word, align: Qt.AlignmentFlag) -> None:
    painter.setFont(word.font()[0])
    painter.setPen(word.colour())
    painter.drawText(area, _WRAP | align.value, word.text)


def named_numbers(pairs: NamedNumbers, size: float) -> list[Word]:
    words: list[Word] = []
    for name, number in pairs:
        words += [Word(f"{'   ' if words else ''}{name} ", size, "muted")]
        words += [Word(number, size, "pip", bold=True)]
    return words


def condition_words(conditions: Sequence[str], size: float) -> list[Word]:
    if any(is_called(one, DEAD) for one in conditions):
        return [Word(", ".join(conditions), size, "failure", True)]
    return [Word(", ".join(conditions), size, "pip")] if conditions else []


def conditions_within(conditions: Sequence[str], size: float, room: float) -> list[Word]:
    """Name as many as can be read in this room, and at least one, and count the rest."""
    words: list[Word] = []
    for named in range(len(conditions), 0, -1):
        rest = len(conditions) - named
        words = condition_words(conditions[:named], size)
        words += [Word(f" +{rest} more", size, "muted")] if rest else []
        if width_of(words) * _READABLE <= room:
            return words
    if words:  # Even one is too long, and is better cut short than too small to read.
        first, *more = words
        left = max(room / _READABLE - width_of(more), size * _LEAST_CUT)
        cut = first.font()[1].elidedText(first.text, Qt.TextElideMode.ElideRight, left)
        words[0] = first._replace(text=cut)
    return words
