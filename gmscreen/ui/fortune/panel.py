"""The Fortune panel. It counts in the pause after a click, and one ended session at a time."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.history import Session
from gmscreen.dice.faces import die_name
from gmscreen.dice.sources import Source
from gmscreen.model.controller import Controller
from gmscreen.play.records import session_record
from gmscreen.report.cast import cast_of
from gmscreen.report.chart import chart_of
from gmscreen.report.fortune import Fortune
from gmscreen.ui.fortune.pictures import LuckChart
from gmscreen.ui.fortune.sections import FacesSeen, OddsTable
from gmscreen.ui.widgets import ComboBox, Label, Panel, column, scrolling

_PAUSE_MS = 150
_NOTHING_YET = "Make a roll, and its fortune shows here."


class FortunePanel(Panel):
    title = "Fortune"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._ended: dict[int, tuple[Session, Fortune]] = {}
        self._fortune = Fortune()
        self._chosen_die: int | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._count)
        self.chart, self.odds = LuckChart(), OddsTable()
        self.scope = ComboBox("Rolls counted", [("This session", False), ("Whole campaign", True)])
        self.die = ComboBox("Size of die")
        self.faces: dict[Source, FacesSeen] = {
            "app": FacesSeen("The app's dice"),
            "table": FacesSeen("The table's dice"),
        }
        self.hint = Label(_NOTHING_YET, "muted", wrap=True)
        self._chart_heading = _heading("")
        self._chart_part = _part(self._chart_heading, self.chart)
        self._odds_part = _part(_heading("Successes against the odds"), self.odds)
        source = "The app's dice come from the operating system's generator."
        self._dice_part = _part(
            _heading("Does this die hate me?"),
            self.die,
            *self.faces.values(),
            Label(source, "muted", 0.9, wrap=True),
        )
        content = QWidget()
        parts = (self._chart_part, self.scope, self.hint, self._odds_part, self._dice_part)
        content.setLayout(column(*parts, None, gap=10, margin=8))
        self.setLayout(column(scrolling(content)))
        self.scope.currentIndexChanged.connect(self._count)
        self.die.currentIndexChanged.connect(self._choose_die)
        controller.loaded.connect(self._ended.clear)

    def refresh(self) -> None:
        self._timer.start(_PAUSE_MS)

    def showEvent(self, event: QShowEvent) -> None:
        self._count()

    def _count(self) -> None:
        if not self.isVisible():
            return
        campaign, fortune = self.controller.campaign, Fortune()
        ended = range(1, campaign.session_number if self.scope.currentData() else 1)
        for number in ended:
            session = campaign.session(number)
            if number not in self._ended or self._ended[number][0] is not session:
                self._ended[number] = (session, Fortune())
                self._ended[number][1].count(campaign.log_of(number).rows, session.entries)
                self.hint.show_text(f"Counting session {number} of {campaign.session_number}…")
                self.hint.show()
                self._timer.start(0)
                return
        for number in ended:
            fortune.add(self._ended[number][1])
        fortune.count(campaign.log.rows, campaign.entries)
        self._show(fortune)

    def _show(self, fortune: Fortune) -> None:
        campaign, self._fortune = self.controller.campaign, fortune
        record = session_record(campaign, campaign.session_number)
        chart = chart_of(record, cast_of(record))
        self.chart.show_chart(chart)
        self._chart_heading.show_text(f"{chart.label} this session" if chart else "")
        self._chart_part.setVisible(chart is not None)
        self.odds.show_odds(campaign.state, fortune.odds)
        has_odds = any(who in fortune.odds for who in campaign.state.order)
        self._odds_part.setVisible(has_odds)
        sizes = sorted({sides for sides, _ in fortune.faces})
        chosen = self._chosen_die if self._chosen_die in sizes else _most_rolled(fortune)
        self.die.offer(((die_name(sides), sides) for sides in sizes), chosen)
        self._dice_part.setVisible(bool(sizes))
        self.hint.show_text(_NOTHING_YET)
        self.hint.setVisible(not sizes and not has_odds)
        self._show_faces()

    def _choose_die(self) -> None:
        self._chosen_die = self.die.currentData()
        self._show_faces()

    def _show_faces(self) -> None:
        sides = self.die.currentData()
        for source, faces in self.faces.items():
            faces.show_faces(sides, self._fortune.faces.get((sides, source), {}))


def _most_rolled(fortune: Fortune) -> int | None:
    """Weighted by size, so that a sunrise's handful of d3 doesn't outdo the die that matters."""
    weights = {die: die[0] * faces.total() for die, faces in fortune.faces.items()}
    return max(weights, key=weights.__getitem__)[0] if weights else None


def _heading(words: str) -> Label:
    return Label(words, "accent", bold=True, wrap=True)


def _part(*widgets: QWidget) -> QWidget:
    part = QWidget()
    part.setLayout(column(*widgets))
    return part
