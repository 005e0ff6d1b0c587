"""The panel's figures: everyone's successes against their odds, and one size of die's faces."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gmscreen.campaign.state import State
from gmscreen.report.fortune import DiceRecord, bars_of, die_verdict, fair_mean, mean_face
from gmscreen.text import counted
from gmscreen.ui import theme
from gmscreen.ui.fortune.pictures import FaceBars
from gmscreen.ui.widgets import Label, column


class OddsTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[Label, Label, Label]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(0)
        self._grid.setColumnStretch(0, 1)

    def show_odds(self, state: State, odds: Mapping[str, DiceRecord]) -> None:
        rollers = [who for who in state.order if who in odds]
        while len(self.lines) < len(rollers):
            self._add_line()
        for index, (name, tally, verdict) in enumerate(self.lines):
            for label in (name, tally, verdict):
                label.setVisible(index < len(rollers))
            if index < len(rollers):
                own = odds[rollers[index]]
                rescued = f"{own.rescued} more with help. " if own.rescued else ""
                name.show_text(state.name(rollers[index]))
                tally.show_text(f"{own.made} of {own.rolls}, expected {own.expected:.1f}")
                verdict.show_text(f"{rescued}{own.verdict.capitalize()}.")

    def _add_line(self) -> None:
        name, tally = Label(bold=True, elide=True), Label()
        verdict, top = Label(ink="muted", size=0.9, wrap=True), 2 * len(self.lines)
        verdict.setContentsMargins(0, 0, 0, theme.px(3))
        self._grid.addWidget(name, top, 0)
        self._grid.addWidget(tally, top, 1, Qt.AlignmentFlag.AlignRight)
        self._grid.addWidget(verdict, top + 1, 0, 1, 2)
        self.lines.append((name, tally, verdict))


class FacesSeen(QWidget):
    """Of the app's dice, or of the table's."""

    def __init__(self, whose: str) -> None:
        super().__init__()
        self.count, self.verdict = Label(ink="muted", size=0.9, wrap=True), Label(wrap=True)
        self.bars = FaceBars(f"{whose}: faces seen")
        self.setLayout(column(Label(whose, bold=True), self.count, self.bars, self.verdict, gap=2))

    def show_faces(self, sides: int, seen: Mapping[int, int]) -> None:
        self.setVisible(bool(seen))
        if seen:
            average = f"average {mean_face(seen):.1f} (fair: {fair_mean(sides):g})"
            self.count.show_text(f"{counted(sum(seen.values()), 'throw')}, {average}")
            self.bars.show_bars(bars_of(sides, seen))
            self.verdict.show_text(die_verdict(sides, seen))
