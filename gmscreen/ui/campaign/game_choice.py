"""This module asks “What do you play?” for a new campaign: one game, and whatever is
played beside it.
"""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.campaign.state import Settings, State
from gmscreen.games.registry import BUILT_IN, GAMES, rulebook, switched, with_game
from gmscreen.refusal import Refusal
from gmscreen.ui.campaign.game_tiles import GameTile, Tiles
from gmscreen.ui.widgets import FlowLayout, Label, column, escaped, set_tip


class GameChoice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.settings = self._alone = Settings("")
        self.tiles = {
            name: GameTile(game, partial(self.choose, name), brief=True)
            for name, game in GAMES.items()
        }
        self._summary = Label(ink="muted", wrap=True)
        known = rulebook(State(self.settings)).known
        self.add_ons = {name: QCheckBox(escaped(known[name].title)) for name in BUILT_IN}
        for name, box in self.add_ons.items():
            set_tip(box, known[name].about.summary)
            box.clicked.connect(partial(self._switch, name))
        self._beside = beside = QWidget()
        beside.setLayout(FlowLayout(Label("Also use:", "muted"), *self.add_ons.values(), gap=14))
        tiles = Tiles(list(self.tiles.values()), gap=4)
        self.setLayout(column(Label("What do you play?", bold=True), tiles, self._summary, beside))
        self.choose(next(iter(GAMES)))

    def choose(self, game: str) -> None:
        self.tiles[game].setChecked(True)
        self._summary.show_text(GAMES[game].summary)
        self.settings = self._alone = with_game(Settings(""), game)
        for name, box in self.add_ons.items():
            box.setVisible(_goes_beside(self._alone, name))
        self._beside.setVisible(not all(box.isHidden() for box in self.add_ons.values()))
        self._show()

    def _switch(self, name: str) -> None:
        self.settings = switched(self.settings, name, name not in self.settings.rules)
        self._show()

    def _show(self) -> None:
        for name, box in self.add_ons.items():
            box.setChecked(name in self.settings.rules)
        self.changed.emit()


def _goes_beside(settings: Settings, name: str) -> bool:
    both = switched(settings, name, True)
    try:
        rulebook(State(both)).require_no_clash()
    except Refusal:
        return False
    return len(both.rules) > len(settings.rules)
