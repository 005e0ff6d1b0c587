"""This module builds one rung of the ladder, with its chances. A click rolls it."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gmscreen.games.ladder import RUNGS
from gmscreen.rules.odds import percent
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_plate, paint_runs, runs_width

CHANCE_WIDTH, EFFORT_WIDTH = 48, 72


class RungButton(PaintedButton):
    def __init__(self, rung: str, on_click: Callable[[], object]) -> None:
        super().__init__(on_click)
        self._rung, self.is_raised = rung, False
        self._shown: tuple[str, Fraction, Fraction | None, bool] = (rung, Fraction(0), None, False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_odds(self, task: str, now: Fraction, with_effort: Fraction | None, last: bool) -> None:
        """Show the chances of `task`, which is this rung or the one that it is raised to."""
        if (task, now, with_effort, last) != self._shown:
            self._shown = (task, now, with_effort, last)
            effort = "" if with_effort is None else f", with effort {percent(with_effort)}"
            self.describe(f"{self._name(task)} {RUNGS[task]}, {percent(now)}{effort}")

    def _name(self, task: str) -> str:
        return " → ".join(rung.title() for rung in dict.fromkeys((self._rung, task)))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(230), px(20))

    def sizeHint(self) -> QSize:
        return QSize(px(280), px(32))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, height = QPainter(self), theme.colours(), self.height()
        task, now, with_effort, last = self._shown
        if last:
            paint_plate(painter, self.rect(), colours.raised, colours.raised)
        self.paint_plate(painter, flat=True)
        ink: theme.Ink = "text" if now or with_effort else "muted"
        effort = Run(percent(with_effort) if with_effort else "–", "muted", 0.92)
        columns = (
            (self.width() - px(EFFORT_WIDTH + 6), Run(percent(now) if now else "–", ink, 0.92)),
            (self.width() - px(6), effort),
        )
        for right, run in columns:
            paint_runs(painter, QRect(right - run.width(), 0, run.width(), height), [run])
        name = [Run(self._name(task), ink, 1.04), Run(str(RUNGS[task]), ink, 1.04, bold=True)]
        end = self.width() - px(CHANCE_WIDTH + EFFORT_WIDTH + 6)
        if runs_width(name) > end - px(6):
            name[0] = name[0]._replace(size=0.85)
        paint_runs(painter, QRect(px(6), 0, end, height), name)
        start = px(214 if self.is_raised else 130)
        if end - start < px(24):
            return
        bar, faint = QRectF(start, height / 2 - px(4), end - start, px(8)), QColor(colours.accent)
        faint.setAlpha(110)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for share, colour in ((1, colours.line), (with_effort or 0, faint), (now, colours.accent)):
            painter.setBrush(colour)
            part = bar.adjusted(0, 0, bar.width() * (float(share) - 1), 0)
            painter.drawRoundedRect(part, px(2), px(2))
