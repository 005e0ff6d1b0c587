"""This module builds History's second page: everyone's successes against the odds, and how each die
has fallen.
"""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from gmscreen.campaign.history import Session
from gmscreen.dice.faces import die_name
from gmscreen.dice.sources import Source
from gmscreen.model.controller import Controller
from gmscreen.play.luck.history import LuckSpan
from gmscreen.report.dice_statistics import (
    DiceStatistics,
    bars_of,
    die_verdict,
    fair_mean,
    mean_face,
)
from gmscreen.text import counted
from gmscreen.ui.history.face_bars import FaceBars
from gmscreen.ui.history.figures import FigureLine, FigureTable
from gmscreen.ui.history.luck import heading
from gmscreen.ui.widgets import ComboBox, Label, column, row

_HEADINGS = ("Rolls", "Made", "Expected", "Made with help")


class DicePage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._ended: dict[int, tuple[Session, DiceStatistics]] = {}
        self._counted = DiceStatistics()
        self._chosen_die: int | None = None
        self.odds, self.die = FigureTable("Successes against the odds"), ComboBox("Size of die")
        self.faces: dict[Source, FacesSeen] = {
            "app": FacesSeen("The app's dice"),
            "table": FacesSeen("The table's dice"),
        }
        self._no_odds = Label("Nobody has rolled against a target.", "muted")
        self._no_dice = Label("No die has been thrown.", "muted")
        source = "The app's dice come from the operating system's generator."
        odds = column(heading("Successes against the odds"), self._no_odds, self.odds, None, gap=8)
        question = row(heading("Does this die hate me?"), self.die, None, gap=12)
        seen = (self._no_dice, *self.faces.values(), Label(source, "muted", 0.88, wrap=True))
        layout = row(odds, column(question, *seen, None, gap=10), gap=40)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.die.activated.connect(self._choose_die)

    def show_span(self, span: LuckSpan) -> None:
        state, self._counted = self._controller.state, self._count(span)
        lines = [
            FigureLine(
                state.name(who),
                (str(own.rolls), str(own.made), f"{own.expected:.1f}", str(own.rescued)),
                f"{own.verdict.capitalize()}.",
            )
            for who in state.order
            if (own := self._counted.odds.get(who))
        ]
        self.odds.show_lines(_HEADINGS, lines)
        sizes = sorted({sides for sides, _ in self._counted.faces})
        chosen = self._chosen_die if self._chosen_die in sizes else _most_rolled(self._counted)
        self.die.offer(((die_name(sides), sides) for sides in sizes), chosen)
        for part, nothing, has in (
            (self.odds, self._no_odds, lines),
            (self.die, self._no_dice, sizes),
        ):
            part.setVisible(bool(has))
            nothing.setVisible(not has)
        self._show_faces()

    def _count(self, span: LuckSpan) -> DiceStatistics:
        campaign, whole = self._controller.campaign, DiceStatistics()
        first, after = self._controller.engine.luck.course(span).begins
        for number in range(first, campaign.session_number + 1):
            session = campaign.session(number)
            if number == first or number == campaign.session_number:
                rows = (row for row in campaign.log_of(number).rows if row.id > after)
                whole.count(rows, (entry for entry in session.entries if entry.id > after))
                continue
            if number not in self._ended or self._ended[number][0] is not session:
                self._ended[number] = (session, DiceStatistics())
                self._ended[number][1].count(campaign.log_of(number).rows, session.entries)
            whole.add(self._ended[number][1])
        return whole

    def _choose_die(self) -> None:
        self._chosen_die = self.die.currentData()
        self._show_faces()

    def _show_faces(self) -> None:
        sides = self.die.currentData()
        for source, faces in self.faces.items():
            faces.show_faces(sides, self._counted.faces.get((sides, source), {}))


def _most_rolled(counted: DiceStatistics) -> int | None:
    """Each die counts by its size, so that a sunrise's many d3 don't outdo the die that matters."""
    weights = {die: die[0] * faces.total() for die, faces in counted.faces.items()}
    return max(weights, key=weights.__getitem__)[0] if weights else None


class FacesSeen(QWidget):
    """It shows the faces of the app's dice, or of the table's."""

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
