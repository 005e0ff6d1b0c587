"""This module shows the game as it would play: a real card in a campaign of its own, a line to try,
and the odds.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmscreen.engine.engine import run_line
from gmscreen.engine.game_examples import trial_campaign
from gmscreen.engine.game_odds import sample_odds
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.refusal import Refusal
from gmscreen.ui.party.panel import PartyPanel
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, LineEdit, column, row

_WHO = "Ada"


class Trial(QWidget):
    def __init__(self, real: Controller) -> None:
        super().__init__()
        self.controller = Controller(real.dice, real.clock)
        self.controller.setParent(self)
        self._name = ""
        self.title = Label(bold=True, size=1.15, elide=True)
        self.party = PartyPanel(self.controller)
        self.party.history.hide()
        self.party.setMinimumHeight(px(230))
        self.line = LineEdit("Try a line")
        self.reply = Label(wrap=True)
        self.odds = Label(ink="muted", size=0.92, wrap=True)
        hint = Label("Nothing done here reaches your campaign.", "muted", 0.92, wrap=True)
        top = row(self.title, None, self.party.tools)
        body = column(top, hint, self.party, self.line, self.reply, self.odds)
        body.setStretch(2, 1)
        self.setLayout(body)
        self.setFixedWidth(px(380))
        self.controller.said.connect(self._say)
        self.controller.refused.connect(lambda cause: self.reply.show_text(f"✗ {cause}", "failure"))
        self.controller.refreshed.connect(self._show_odds)

    def play(self, name: str, text: str) -> None:
        campaign, self._name = trial_campaign(name, text), name
        rule = rulebook(campaign.state).rule(name)
        run_line(campaign, f"add {_WHO}", self.controller.dice, self.controller.clock())
        self.controller.load(campaign)
        self.title.show_text(rule.title)
        example = next(iter(rule.about.examples), "show NAME").replace("NAME", _WHO)
        self.line.setPlaceholderText(f"Try a line: {example}")
        self._say("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter here runs the line, and must not close the dialog."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._name and self.line.text().strip():
            self.controller.showing_refusal(self._run_line)

    def _run_line(self) -> None:
        self._say(self.controller.engine.run_line(self.line.text()).text)
        self.line.clear()

    def _say(self, text: str) -> None:
        self.reply.show_text(text, "text")

    def _show_odds(self) -> None:
        try:
            lines = sample_odds(self.controller.state, self._name)
        except Refusal as refusal:
            lines = [str(refusal)]
        self.odds.show_text("\n".join(lines))
