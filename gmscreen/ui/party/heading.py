"""This module builds the top of a card: the character's colour and name, and tags such as NPC."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gmscreen.text import dotted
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
    tags: tuple[tuple[str, theme.Ink], ...] = ()
    """The most pressing first: those that don't fit are left to the tooltip."""
    waiting: int = 0
    """This many of their rolls wait for dice."""

    @property
    def waiting_words(self) -> str:
        several = f"{self.waiting} rolls waiting"
        return {0: "", 1: "roll waiting"}.get(self.waiting, several)


class CardHeading(PaintedButton):
    """A click only selects, so a double click costs nothing."""

    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__(on_click)
        self._shown = CardSummary()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_standing(self, shown: CardSummary) -> None:
        if shown != self._shown:
            self._shown = shown
            words = dotted(shown.name, shown.waiting_words, *(tag for tag, _ in shown.tags))
            self.describe(words, dotted(words, key_tip(shown.key)))

    def sizeHint(self) -> QSize:
        return QSize(px(70), px(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, height = QPainter(self), self.height()
        if self.hasFocus():
            self.paint_plate(painter)
        self._paint_badge(painter)
        name, area = self.fitted_name()
        paint_runs(painter, area, [name])
        left = area.right() + px(8)
        for run in self.fitted_tags(self.width() - left):
            paint_runs(painter, QRect(left, px(1), run.width(), height), [run])
            left += run.width() + px(6)

    def fitted_tags(self, room: int) -> Iterator[Run]:
        """Yield the tags that fit. A waiting roll is always told."""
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
        """Return the name and its place. A waiting roll's mark cuts it, and hardly shrinks it."""
        shown, left = self._shown, px((_BADGE if self._shown.key else _DOT) + 7)
        mark = Run(_WAITING, size=0.88).width() + px(8) if shown.waiting else 0
        room = self.width() - left - mark
        name = Run(shown.name, "text" if shown.present else "muted", 1.1, True)
        name = name.shrunk_to(self.width() - left, 0.8).shrunk_to(room, 1.0)
        return name, QRect(left, 0, min(name.width(), room), self.height())

    def _paint_badge(self, painter: QPainter) -> None:
        shown, size = self._shown, _BADGE if self._shown.key else _DOT
        paint_dot(
            painter, QPoint(0, self.height() // 2), shown.colour if shown.present else None, size
        )
        disc = QRect(0, 0, px(size), self.height())
        painter.setPen(theme.colours().on_accent)
        painter.setFont(theme.font(0.88, True))
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, shown.key)
