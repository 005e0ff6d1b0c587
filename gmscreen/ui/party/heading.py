"""The top of a card: a colour and number, the name, how they stand, and the meter of their Luck."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.text import counted, dotted
from gmscreen.ui import theme
from gmscreen.ui.party.pips import HeldNumber
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.keys import letter_hint
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs

_BADGE = 20


class CardSummary(NamedTuple):
    name: str = ""
    key: str = ""
    colour: int = 0
    present: bool = True
    conditions: tuple[str, ...] = ()
    tags: tuple[tuple[str, theme.Ink], ...] = ()
    """The most pressing first: those that don't fit are left to the tooltip."""


class CardHeading(PaintedButton):
    """A click only selects, so a double click costs nothing. A pill opens the conditions."""

    def __init__(self, on_click: Callable[[], object], on_pill: Callable[[], object]) -> None:
        super().__init__(on_click)
        self._on_pill = on_pill
        self._shown = CardSummary()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_standing(self, shown: CardSummary) -> None:
        if shown != self._shown:
            self._shown = shown
            words = dotted(shown.name, *shown.conditions, *(tag for tag, _ in shown.tags))
            key = shown.key and f"key {letter_hint(shown.key)}"
            self.describe(words, dotted(words, key, "+ marks a condition"))

    def sizeHint(self) -> QSize:
        return QSize(px(90), px(22))

    def pills(self) -> Iterator[tuple[str, QRect]]:
        """With no conditions, a + stands at the far end, clear of a click on the name."""
        left, conditions = self._name_area().right() + px(6), self._shown.conditions
        pills = _fitting(conditions, self.width() - left)
        if not conditions and left <= (far := self.width() - _pill_width("+") - px(4)):
            left, pills = far, ["+"]
        for words in pills:
            yield words, QRect(left, (self.height() - px(16)) // 2, _pill_width(words), px(16))
            left += _pill_width(words) + px(3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_pill = any(pill.contains(event.position().toPoint()) for _, pill in self.pills())
        if on_pill and event.button() == Qt.MouseButton.LeftButton:
            self._on_pill()
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, shown, height = QPainter(self), self._shown, self.height()
        if self.hasFocus():
            self.paint_plate(painter)
        self._paint_badge(painter)
        paint_runs(painter, self._name_area(), [self._name()])
        left, right = self._name_area().right() + px(6), self.width()
        for words, pill in self.pills():
            _paint_pill(painter, pill, words, faint=not shown.conditions)
            left, right = (pill.right() + px(6), right) if shown.conditions else (left, pill.left())
        for tag, ink in shown.tags:
            run = Run(tag, ink, 0.8)
            if left + run.width() <= right:
                paint_runs(painter, QRect(left, px(1), run.width(), height), [run])
                left += run.width() + px(6)

    def _name(self) -> Run:
        return Run(self._shown.name, "text" if self._shown.present else "muted", 1.05, True)

    def _name_area(self) -> QRect:
        """A name gives way only to the sign that there are conditions."""
        left, count = px(_BADGE + 6), len(self._shown.conditions)
        kept = _pill_width(f"⚑{count}") + px(6) if count else 0
        return QRect(left, 0, min(self._name().width(), self.width() - left - kept), self.height())

    def _paint_badge(self, painter: QPainter) -> None:
        shown, colours = self._shown, theme.colours()
        disc = QRectF(0, (self.height() - px(_BADGE)) / 2, px(_BADGE), px(_BADGE))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours.character(shown.colour) if shown.present else colours.muted)
        painter.drawEllipse(disc)
        painter.setPen(colours.on_accent)
        painter.setFont(theme.font(0.88, True))
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, shown.key)


def _paint_pill(painter: QPainter, pill: QRect, words: str, faint: bool) -> None:
    painter.setPen(theme.colours().line if faint else theme.colours().pip)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(pill).adjusted(0.5, 0.5, -0.5, -0.5), px(8), px(8))
    paint_runs(painter, pill.adjusted(px(6), 0, 0, 0), [Run(words, "pip", 0.8)])


def _pill_width(words: str) -> int:
    return Run(words, size=0.8).width() + px(12)


def _fitting(conditions: tuple[str, ...], room: int) -> list[str]:
    """As many as fit, and a count of the rest."""
    for count in range(len(conditions), 0, -1):
        rest = len(conditions) - count
        pills = [*conditions[:count], *([f"+{rest}"] if rest else [])]
        if sum(_pill_width(words) + px(3) for words in pills) <= room + px(3):
            return pills
    if not conditions:
        return []
    # Beside a name, a bare +2 reads as a modifier.
    count = len(conditions)
    spelt = (counted(count, "condition"), f"{conditions[0][:4]}…")
    return [next((words for words in spelt if _pill_width(words) <= room), f"⚑{count}")]


class Meter(QWidget):
    """Luck that is a percentage, or can pass its base, has one scale, with the base marked."""

    def __init__(self, luck: HeldNumber) -> None:
        super().__init__()
        self._luck = luck
        self.setFixedHeight(px(7))

    def shares(self) -> tuple[float, float | None]:
        """How far along the scale the Luck is, and the mark."""
        luck = self._luck
        has_base = luck.full is not None and (luck.field.is_percent or not luck.is_capped())
        top = max(1, luck.value, luck.field.high if has_base else luck.high)
        return max(0, luck.value) / top, (luck.full or 0) / top if has_base else None

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, (share, mark) = QPainter(self), theme.colours(), self.shares()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        top, width = (self.height() - px(4)) / 2, self.width()
        for colour, length in ((colours.line, width), (colours.accent, width * share)):
            painter.setBrush(colour)
            painter.drawRoundedRect(QRectF(0, top, length, px(4)), px(2), px(2))
        if mark is not None:
            painter.fillRect(QRectF((width - px(2)) * mark, 0, px(2), self.height()), colours.text)
