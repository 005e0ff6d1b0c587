"""A new campaign: its name, its rules and its party, on one page."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.games.registry import LUCK_RULES
from gmscreen.model.controller import Controller
from gmscreen.play import gate
from gmscreen.play.actions import EditParty
from gmscreen.ui.dialogs.rule_choice import RuleChoice
from gmscreen.ui.sheets.grid import HINT, PartyGrid
from gmscreen.ui.widgets import Dialog, Label, column


class NewCampaignDialog(Dialog):
    def __init__(
        self, owner: QWidget, controller: Controller, create: Callable[[Campaign], object]
    ) -> None:
        super().__init__(owner, "New campaign", "Start playing")
        # It is only hidden by Esc, so that the party is still there at the next try.
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self.accepted.connect(self.deleteLater)
        self._controller, self._create = controller, create
        state = Campaign.new("My campaign", next(iter(LUCK_RULES)), controller.clock()).state
        self.rules, self.grid = RuleChoice(state.settings), PartyGrid(state, controller.dice)
        self.rules.changed.connect(lambda: self.grid.use_rules(State(self.rules.settings())))
        heading = column(
            Label("The party", bold=True), Label(HINT, "muted", 0.92, wrap=True), gap=2
        )
        body = column(self.rules, heading, gap=12)
        body.addWidget(self.grid, 1)
        self.set_body(body, 1230, 500)
        self.rules.name.setFocus()
        self.rules.name.selectAll()
        self.setTabOrder(self.rules.chips, self.grid.rows[0].name)
        self.grid.use_rules(state)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.rules.name.hasFocus():
            self.grid.rows[0].name.setFocus()
        else:
            super().keyPressEvent(event)

    def apply(self) -> None:
        chosen, now = self.rules.settings(), self._controller.clock()
        campaign = Campaign.new(chosen.name, chosen.luck, now, chosen.ladder, chosen.chips)

        def add_party(party: EditParty) -> None:
            if party.sheets:
                gate.perform(campaign, party, self._controller.dice, now)

        self.grid.submit(add_party)
        self._create(campaign)
