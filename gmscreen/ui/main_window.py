"""This module builds the main window: the frame, with every feature mounted on it."""

from gmscreen.model.controller import Controller
from gmscreen.ui.binder import feature as binder
from gmscreen.ui.binder.page_commands import printable
from gmscreen.ui.campaign import feature as campaign
from gmscreen.ui.chips.panel import ChipTray
from gmscreen.ui.clock import feature as clock
from gmscreen.ui.clock import rests
from gmscreen.ui.fight import feature as fight
from gmscreen.ui.frame import Frame, edit_menu, view_menu
from gmscreen.ui.game_editor import feature as games
from gmscreen.ui.help import feature as help
from gmscreen.ui.history import feature as history
from gmscreen.ui.ladder.panel import LadderPanel
from gmscreen.ui.log import LogPanel
from gmscreen.ui.log import feature as log
from gmscreen.ui.monsters import feature as monsters
from gmscreen.ui.party import feature as party
from gmscreen.ui.party.panel import PartyPanel
from gmscreen.ui.phones import feature as phones
from gmscreen.ui.players import feature as players
from gmscreen.ui.printing import feature as printing
from gmscreen.ui.stage import feature as stage


class MainWindow(Frame):
    def __init__(self, controller: Controller | None = None) -> None:
        super().__init__(controller or Controller())
        # Where features share a menu's section or a column, this is their order.
        view_menu.mount(self)
        campaign.mount(self)
        edit_menu.mount(self)
        games.mount(self)
        monsters.mount(self, lambda: self.party)
        self._party, self._ladder, self._chips = party.mount(self)
        stage.mount(self)
        clock.mount(self)
        rests.mount(self)
        fight.mount(self)
        self._log = log.mount(self)
        history.mount(self, self._log)
        self.binder = binder.mount(self, self._log)
        self.players = players.mount(self)
        self.phones = phones.mount(self, self.players)
        printing.mount(self, printable(self.binder))
        help.mount(self)
        self.controller.refresh()

    @property
    def party(self) -> PartyPanel:
        return self._party.panel()

    @property
    def ladder(self) -> LadderPanel:
        return self._ladder.panel()

    @property
    def chips(self) -> ChipTray:
        return self._chips.panel()

    @property
    def log(self) -> LogPanel:
        return self._log.panel()
