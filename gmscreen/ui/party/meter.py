"""This module draws a card's bar of Luck. What has gone lately is drawn in outline."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.ui import theme
from gmscreen.ui.party.pips import HeldNumber
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import set_tip
from gmscreen.ui.widgets.painted import Run, paint_runs

_MOST_CELLS, _BAR, WORDS_SIZE = 24, 8, 0.88


def room_for_words() -> int:
    longest = ("−00 this adventure", "−00 since long rest")
    return max(Run(words, size=WORDS_SIZE).width() for words in longest) + px(6)


class Meter(QWidget):
    """A small Luck has a cell for each point above its floor, which is one solid piece.

    A percentage has one scale, with its base marked.
    """

    def __init__(self, luck: HeldNumber, with_words: bool) -> None:
        super().__init__()
        self._luck, self._words = luck, ""
        self._words_width = room_for_words() if with_words else 0
        self.gone = 0
        self.setFixedHeight(px(12 if with_words else _BAR))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_lately(self, gone: int, words: str) -> None:
        self.gone, self._words = gone, words
        self.setAccessibleName(self._words)
        set_tip(self, self._luck.accessibleDescription())
        self.update()

    def shares(self) -> tuple[float, float | None]:
        """Return how far along the bar the Luck reaches, and where the base is marked if it is."""
        luck, top = self._luck, self._top()
        return max(0, luck.value) / top, (luck.full or 0) / top if self._has_base() else None

    def _has_base(self) -> bool:
        luck = self._luck
        return luck.full is not None and (luck.field.is_percent or not luck.is_capped())

    def _length(self) -> int:
        return self.width() - self._words_width

    def _top(self) -> int:
        luck = self._luck
        return max(1, luck.value, luck.field.high if self._has_base() else luck.high)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, top, held = QPainter(self), self._top(), max(0, self._luck.value)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._words_width:
            words = Run(self._words, "muted", WORDS_SIZE)
            paint_runs(
                painter, self.rect().adjusted(self.width() - words.width(), 0, 0, 0), [words]
            )
        painter.translate(0, (self.height() - px(_BAR)) // 2)
        was = min(top, held + self.gone)
        if top <= _MOST_CELLS:
            floor = max(0, min(self._luck.low, held))
            self._paint_span(painter, 0, floor, True, True, px(2))
            for point in range(floor, top):
                self._paint_span(painter, point, point + 1, point < held, point < was, px(2))
        else:
            self._paint_span(painter, 0, top, False, False)
            self._paint_span(painter, 0, was, False, True)
            self._paint_span(painter, 0, held, True, True)
        if (mark := self.shares()[1]) is not None:
            tick = QRectF((self._length() - px(2)) * mark, 0, px(2), px(_BAR))
            painter.fillRect(tick, theme.colours().text)

    def _paint_span(
        self, painter: QPainter, start: int, end: int, held: bool, was_held: bool, gap: int = 0
    ) -> None:
        colours, step = theme.colours(), (self._length() + gap) / self._top()
        left, right = round(start * step), round(end * step) - gap
        if right > left:
            painter.setPen(colours.accent if was_held else colours.line)
            empty = Qt.BrushStyle.NoBrush if was_held else colours.line
            painter.setBrush(colours.accent if held else empty)
            area = QRectF(left + 0.5, 0.5, right - left - 1, px(_BAR) - 1)
            painter.drawRoundedRect(area, px(2), px(2))
