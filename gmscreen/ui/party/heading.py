"""This module builds the top of a card: the character's colour and name, and how they stand."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gmscreen.text import counted, dotted
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.keys import key_tip
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs
from gmscreen.ui.widgets.quiet import paint_dot

_DOT, _BADGE = 11, 18
_WAITING = "◔"


class CardSummary(NamedTuple):
    name: str = ""
    key: str = ""
    """The digit that selects them, while one-key shortcuts are on."""
    colour: int = 0
    present: bool = True
    conditions: tuple[str, ...] = ()
    tags: tuple[tuple[str, theme.Ink], ...] = ()
    """The most pressing first: those that don't fit are left to the tooltip."""
    explained: str = ""
    """Each condition's length and line of rules, for the tooltip."""
    waiting: int = 0
    """This many of their rolls wait for dice."""
    lowest: bool = False
    is_grave: bool = False
    """The first condition is one such as Dying 2, which a mere count mustn't hide."""
    sign: str = ""
    """The narrowest pill stands for all the conditions, where no word of them fits."""

    @property
    def waiting_words(self) -> str:
        several = f"{self.waiting} rolls waiting"
        return {0: "", 1: "roll waiting"}.get(self.waiting, several)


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
            tags = ("lowest" * shown.lowest, *(tag for tag, _ in shown.tags))
            words = dotted(shown.name, *shown.conditions, shown.waiting_words, *tags)
            self.describe(words, f"{dotted(words, key_tip(shown.key))}\n{shown.explained}".strip())

    def sizeHint(self) -> QSize:
        return QSize(px(70), px(22))

    def pills(self) -> Iterator[tuple[str, QRect]]:
        left = self.fitted_name()[1].right() + px(8)
        room = self.width() - left - self._kept_room()
        for words in _fitting(self._shown, room):
            yield words, QRect(left, (self.height() - px(16)) // 2, _pill_width(words), px(16))
            left += _pill_width(words) + px(3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_pill = any(pill.contains(event.position().toPoint()) for _, pill in self.pills())
        if on_pill and event.button() == Qt.MouseButton.LeftButton:
            self._on_pill()
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, height = QPainter(self), self.height()
        if self.hasFocus():
            self.paint_plate(painter)
        self._paint_badge(painter)
        name, area = self.fitted_name()
        paint_runs(painter, area, [name])
        left = area.right() + px(8)
        for words, pill in self.pills():
            _paint_pill(painter, pill, words)
            left = pill.right() + px(6)
        for run in self.fitted_tags(self.width() - left):
            paint_runs(painter, QRect(left, px(1), run.width(), height), [run])
            left += run.width() + px(6)

    def fitted_tags(self, room: int) -> Iterator[Run]:
        """Yield the tags that fit. The lowest Luck and a waiting roll are always told."""
        if self._shown.lowest:
            yield (run := self._lowest())
            room -= run.width() + px(6)
        if self._shown.waiting:
            runs = [
                Run(w, "accent", 0.88) for w in (self._shown.waiting_words, "waiting", _WAITING)
            ]
            run = next((one for one in runs if one.width() <= room), runs[-1])
            yield run
            room -= run.width() + px(6)
        for tag, ink in self._shown.tags:
            if (run := Run(tag, ink, 0.88)).width() <= room:
                yield run
                room -= run.width() + px(6)

    def fitted_name(self) -> tuple[Run, QRect]:
        """Return the name and its place. Marks beside it cut it, and hardly shrink it."""
        shown, left = self._shown, self._name_left()
        room = self._room_after_pill() - self._kept_room()
        name = Run(shown.name, "text" if shown.present else "muted", 1.1, True)
        name = name.shrunk_to(self.width() - left, 0.8).shrunk_to(room, 1.0)
        return name, QRect(left, 0, min(name.width(), room), self.height())

    def _name_left(self) -> int:
        return px((_BADGE if self._shown.key else _DOT) + 7)

    def _room_after_pill(self) -> int:
        pill = _pill_width(self._shown.sign) + px(8) if self._shown.conditions else 0
        return self.width() - self._name_left() - pill

    def _kept_room(self) -> int:
        """Return the room for the tags that are never left out."""
        return self._waiting_room() + (self._lowest().width() + px(8) if self._shown.lowest else 0)

    def _waiting_room(self) -> int:
        return Run(_WAITING, size=0.88).width() + px(8) if self._shown.waiting else 0

    def _lowest(self) -> Run:
        """Return the word, or a sign where the word would cut the name."""
        word, name = Run("lowest", "accent", 0.88), Run(self._shown.name, bold=True)
        room = self._room_after_pill() - self._waiting_room() - word.width() - px(8)
        return word if room >= name.width() else word._replace(text="▼")

    def _paint_badge(self, painter: QPainter) -> None:
        shown, size = self._shown, _BADGE if self._shown.key else _DOT
        paint_dot(
            painter, QPoint(0, self.height() // 2), shown.colour if shown.present else None, size
        )
        disc = QRect(0, 0, px(size), self.height())
        painter.setPen(theme.colours().on_accent)
        painter.setFont(theme.font(0.88, True))
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, shown.key)


def _paint_pill(painter: QPainter, pill: QRect, words: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.colours().pip)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(pill).adjusted(0.5, 0.5, -0.5, -0.5), px(8), px(8))
    paint_runs(painter, pill.adjusted(px(6), 0, 0, 0), [Run(words, "pip", 0.8)])


def _pill_width(words: str) -> int:
    return Run(words, size=0.8).width() + px(12)


def _fitting(shown: CardSummary, room: int) -> list[str]:
    """Return as many conditions as fit, and a count of the rest."""
    conditions, is_grave = shown.conditions, shown.is_grave
    for count in range(len(conditions), 0, -1):
        rest = len(conditions) - count
        pills = [*conditions[:count], *([f"{rest} more"] if rest else [])]
        if sum(_pill_width(words) + px(3) for words in pills) <= room + px(3):
            return pills
    if not conditions:
        return []
    count = len(conditions)
    # A cut within the time that is left would show a wrong number, so that goes first.
    name = re.split(r" \d", conditions[0])[0]
    cut = [name, *(f"{name[:length].rstrip()}…" for length in range(len(name) - 1, 3, -1))]
    if not is_grave and (rank := re.match(r" \d+(?= \(|$)", conditions[0].removeprefix(name))):
        cut = [*(words + rank[0] for words in cut), *cut[-1:]]
    spelt = [counted(count, "condition"), *cut[-1:]] if count > 1 else cut
    if is_grave:
        value = conditions[0].removeprefix(name)
        spelt = [f"{conditions[0]}…", *(words + value for words in cut[1:]), *cut[-1:]]
    return [next((words for words in spelt if _pill_width(words) <= room), shown.sign)]
