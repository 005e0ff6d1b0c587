"""This module asks what goes into a report: which sessions, which parts, and whose copy."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import rulebook
from gmscreen.model import preferences
from gmscreen.players.record import latest_played_session
from gmscreen.report.document import USUAL_PARTS, ReportPart
from gmscreen.text import dotted
from gmscreen.ui.printing.jobs import ReportJob
from gmscreen.ui.widgets import ComboBox, Label, column


class ReportChoices(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        spans = [("One session", "one"), ("A range of sessions", "range"), ("All sessions", "all")]
        self.span = ComboBox("Sessions", spans)
        self.first, self.last = self._sessions("First session"), self._sessions("Session")
        self.first.setCurrentIndex(0)
        self._to = Label("to", "muted")
        remembered = preferences.text("report-parts").split()
        self.parts = {part: _tick_box(part.value) for part in ReportPart}
        for part, box in self.parts.items():
            box.setChecked(part.name in remembered if remembered else part in USUAL_PARTS)
            box.toggled.connect(self._parts_changed)
        self.players = _tick_box("Players' copy")
        # It is remembered, so that no other choice brings the secrets back unnoticed.
        self.players.setChecked(preferences.text("report-copy") == "players")
        self.players.toggled.connect(self._copy_changed)
        for combo in (self.span, self.first, self.last):
            combo.currentIndexChanged.connect(self._changed)
        self._parts_label = Label("Parts", bold=True)
        sessions = column(Label("Sessions", bold=True), self.span, self.first, self._to, self.last)
        parts = column(self._parts_label, *self.parts.values())
        copy = column(
            self.players,
            Label("Tick it to leave out all that they didn't see.", "muted", wrap=True),
        )
        self.setLayout(column(sessions, parts, copy, gap=14))
        self.parts[ReportPart.CHART].setVisible(rulebook(campaign.state).luck is not None)
        self._changed()

    def job(self) -> ReportJob:
        first, last = self.first.currentData(), self.last.currentData()
        sessions = {
            "one": [last],
            "range": range(min(first, last), max(first, last) + 1),
            "all": range(1, self._campaign.session_number + 1),
        }[self.span.currentData()]
        return ReportJob(self._campaign, sessions, self.players.isChecked(), self._ticked())

    def offer_parts(self, offered: bool) -> None:
        for widget in (self._parts_label, *self.parts.values()):
            widget.setEnabled(offered)

    def _sessions(self, name: str) -> ComboBox:
        campaign = self._campaign
        numbers = range(1, campaign.session_number + 1)
        combo = ComboBox(name)
        titles = ((dotted(f"Session {n}", campaign.title(n)), n) for n in numbers)
        combo.offer(titles, latest_played_session(campaign))
        combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        combo.setMinimumContentsLength(18)
        return combo

    def _ticked(self) -> frozenset[ReportPart]:
        return frozenset(part for part, box in self.parts.items() if box.isChecked())

    def _parts_changed(self) -> None:
        preferences.put("report-parts", " ".join(sorted(part.name for part in self._ticked())))
        self._changed()

    def _copy_changed(self, is_players: bool) -> None:
        preferences.put("report-copy", "players" if is_players else "gm")
        self._changed()

    def _changed(self) -> None:
        span = self.span.currentData()
        self.first.setVisible(span == "range")
        self._to.setVisible(span == "range")
        self.last.setVisible(span != "all")
        self.changed.emit()


def _tick_box(words: str) -> QCheckBox:
    box = QCheckBox(words)
    box.setAccessibleName(words)
    return box
