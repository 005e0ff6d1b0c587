"""Large type that is sized to its room, not to the GM's text size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from gmscreen.ui import theme

_SMALLEST = 0.62
"""Text shrinks this far to fit, and is cut short after that."""


class Word(NamedTuple):
    text: str
    size: float
    ink: theme.Ink = "text"
    bold: bool = False

    def width(self, scale: float = 1.0) -> float:
        return _type(int(self.size * scale), self.bold)[1].horizontalAdvance(self.text)


@lru_cache(maxsize=128)
def _type(pixels: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(theme.font(bold=bold))
    font.setPixelSize(max(1, pixels))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font, QFontMetricsF(font)


def width_of(words: Sequence[Word]) -> float:
    return sum(word.width() for word in words)


def write(painter: QPainter, area: QRectF, words: Sequence[Word], align: float = 0.0) -> float:
    """One line, halfway down `area`; `align` runs from 0, left, to 1, right. Gives its width."""
    wanted = width_of(words)
    if not wanted or area.width() <= 0:
        return 0.0
    scale = 1.0 if wanted <= area.width() else max(_SMALLEST, area.width() / wanted - 0.02)
    widths = [word.width(scale) for word in words]
    wide = min(sum(widths), area.width())
    x = area.left() + (area.width() - wide) * align
    baseline = area.center().y() + max(word.size for word in words) * scale * 0.36
    for word, width in zip(words, widths, strict=True):
        font, metrics = _type(int(word.size * scale), word.bold)
        room, text = area.right() + 1 - x, word.text
        if width > room:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter.setFont(font)
        painter.setPen(theme.colours().ink(word.ink))
        painter.drawText(QPointF(round(x), round(baseline)), text)
        x += width
        if width > room:
            break
    return wide


def named_numbers(pairs: Sequence[tuple[str, str]], size: float) -> list[Word]:
    words: list[Word] = []
    for name, number in pairs:
        words += [Word(f"{'   ' if words else ''}{name} ", size, "muted")]
        words += [Word(number, size, "pip", bold=True)]
    return words
