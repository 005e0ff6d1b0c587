"""This module draws a free roll's distribution, with its target and result marked."""

from fractions import Fraction

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model.distributions import OddsQuery, distributions
from gmscreen.rules import free
from gmscreen.rules.judging import bumped_die
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import set_tip
from gmscreen.ui.widgets.painted import Run, paint_runs

_MOST_BARS = 50


class DistributionChart(QWidget):
    def __init__(self, height: int) -> None:
        super().__init__()
        self._height = height
        self._question: OddsQuery | None = None
        self._target: int | None = None
        self._result: int | None = None
        self._under = False
        self.setAccessibleName("Chart of the roll's totals")
        set_tip(self, "How likely each total is. ▲ is the result, and the line is the target.")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        distributions().arrived.connect(self.update)
        theme.look.changed.connect(self.updateGeometry)

    def show_roll(self, roll: Roll | None, state: State) -> bool:
        """Chart one free roll, or hide for anything else. Return whether it shows."""
        book = rulebook(state)
        is_free = roll is not None and (roll.request.rule, roll.request.kind) == (
            free.NAME,
            free.ONE,
        )
        self.setVisible(is_free)
        if roll and is_free:
            known = bool(roll.dice) or roll.request.choice("bump") in book.token_uses
            bump = bumped_die(book, roll) if known else None
            self._question = OddsQuery(roll.request.choice("dice"), bump)
            self._target = None if roll.target is None else roll.target - roll.request.modifier
            self._result, self._under = roll.face, roll.under
            distributions().ask(self._question)
            self.update()
        return is_free

    def sizeHint(self) -> QSize:
        return QSize(px(150), px(self._height))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, answers = QPainter(self), distributions().answers
        if self._question not in answers:
            return
        totals = answers[self._question]
        if totals is None:
            paint_runs(painter, self.rect(), [Run("Too many dice to chart", "muted", 0.85)])
        else:
            self._paint_bars(painter, totals)

    def _meets(self, total: int) -> bool:
        if self._target is None:
            return False
        return total <= self._target if self._under else total >= self._target

    def _paint_bars(self, painter: QPainter, totals: dict[int, Fraction]) -> None:
        colours, low, high = theme.colours(), min(totals), max(totals)
        per_bar = -(-(high - low + 1) // _MOST_BARS)
        bars = [0.0] * ((high - low) // per_bar + 1)
        for total, chance in totals.items():
            bars[(total - low) // per_bar] += float(chance)
        labelled = self._height > 30
        floor = self.height() - (px(20) if labelled else 0)
        width, tallest = self.width() / len(bars), max(bars)
        for index, share in enumerate(bars):
            meets = self._meets(low + index * per_bar)
            height = max(1.0, floor * share / tallest) if share else 0
            bar = QRectF(index * width, floor - height, max(1.0, width - 1), height)
            painter.fillRect(bar, colours.accent if meets else colours.line)
        if self._target is not None and low <= self._target <= high:
            edge = self._target + 1 if self._under else self._target
            x = min((edge - low) / per_bar * width, self.width() - 2)
            painter.fillRect(QRectF(x, 0, 2, floor), colours.text)
        if not labelled:
            return
        if self._result is not None and low <= self._result <= high:
            mark = Run("▲", size=0.8)
            x = ((self._result - low) // per_bar + 0.5) * width - mark.width() / 2
            left = max(0, min(round(x), self.width() - mark.width()))
            paint_runs(painter, QRect(left, floor, px(14), px(9)), [mark])
        least, most = Run(str(low), "muted", 0.8), Run(str(high), "muted", 0.8)
        for run, left in ((least, 0), (most, self.width() - most.width())):
            paint_runs(painter, QRect(left, floor + px(9), run.width(), px(11)), [run])
