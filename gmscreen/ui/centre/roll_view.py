"""One roll, large enough to read from a metre away; or what a rest or sunrise changed."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.model.controller import Controller
from gmscreen.rules.odds import percent
from gmscreen.ui.centre.chart import DistributionChart
from gmscreen.ui.centre.pictures import DicePicture, FittedText, Shown
from gmscreen.ui.theme import outcome_ink, px
from gmscreen.ui.widgets import Label, column, row, scrolling
from gmscreen.ui.widgets.painted import Run
from gmscreen.wording import Words
from gmscreen.wording.words import MARKS


def shown_dice(roll: Roll) -> list[Shown]:
    if roll.total is None or not roll.all_dice():
        return [Shown(100, MARKS[roll.success])]
    return [
        Shown(d.sides, str(d.face), i not in roll.dropped) for i, d in enumerate(roll.all_dice())
    ]


class RollView(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._dice, self._chart = DicePicture(), DistributionChart(76)
        self.outcome, self.working = FittedText(3.2), FittedText(1.55)
        self.remarks = Label(ink="muted", size=0.95, wrap=True)
        self.remarks.setAlignment(Qt.AlignmentFlag.AlignTop)
        words = column(None, self.outcome, self.working, self.remarks, None, gap=2)
        self.setLayout(row(self._dice, words, self._chart, gap=12))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(240), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow centre the words matter more than the pictures."""
        narrow = self.width() < px(460)
        self._dice.setMaximumWidth(px(70 if narrow else 136))
        self._chart.setMaximumWidth(0 if narrow else px(150))

    def show_row(self, shown: Row, words: Words) -> None:
        roll = shown.rolls[0] if shown.rolls else None
        thrown = [Shown(d.sides, str(d.face)) for dice in shown.entry.thrown for d in dice.dice]
        self._dice.show_dice(shown_dice(roll) if roll else thrown)
        self._chart.show_roll(roll, self._controller.state)
        if shown.struck:
            self.outcome.show_runs(Run("Struck out", "muted", bold=True))
        else:
            self.outcome.show_runs(Run(words.marked_outcome, outcome_ink(words.success), bold=True))
        self.working.show_runs(Run(words.working))
        chance = f"The chance was {percent(roll.chance)}." if roll and roll.chance else ""
        remarks = (words.cost and f"{words.cost}.", words.remark, chance, self._standing(shown))
        self.remarks.show_text(" ".join(filter(None, remarks)))

    def _standing(self, shown: Row) -> str:
        """Why a roll may have no ways out."""
        who = shown.rolls[0].who if shown.rolls and not shown.struck else GM
        closed = who != GM and not self._controller.campaign.log.is_open(shown, who)
        return "Fixed. " * shown.is_fixed + "Play has moved on, so it takes no follow-up." * closed


class EventView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline = FittedText(2.2)
        self.lines = Label(size=1.1, wrap=True)
        self.lines.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.headline, scrolling(self.lines), gap=6))

    def show_event(self, headline: str, lines: tuple[str, ...]) -> None:
        self.headline.show_runs(Run(headline, bold=True))
        self.lines.show_text("\n".join(lines))
