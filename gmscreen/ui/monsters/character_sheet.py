"""This module builds a character's card and rolls, for when it is their turn."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.fights.own_attacks import can_attack
from gmscreen.ui import theme
from gmscreen.ui.fight.own_attack import AttackPopup
from gmscreen.ui.party.card import Card, Columns
from gmscreen.ui.party.skill_picker import SkillsLine
from gmscreen.ui.party.tray import CharacterTray
from gmscreen.ui.widgets import Button, arranged, column


class CharacterSheet(QWidget):
    skill_chosen = Signal(str, QWidget)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._cards: dict[tuple[str, object], Card] = {}
        self._trays: dict[object, CharacterTray] = {}
        self._card_place, self._tray_place = column(), column()
        self._skills = SkillsLine(controller)
        self.attack = Button("Attack…", self._ask_attack, "Roll against a foe's AC")
        parts = (self._card_place, self.attack, self._tray_place, self._skills)
        self.setLayout(column(*parts, None, gap=8))

    def show_character(self, who: str) -> None:
        """A card or a tray is made for one rulebook and text size, and kept for later turns."""
        state = self._controller.state
        made_for = rulebook(state), theme.look.scale
        card = who, made_for
        kept = [key for key in self._cards if key[0] in state.characters and key[1] == made_for]
        keys = dict.fromkeys((*kept, card))
        self._cards = arranged(self._card_place, self._cards, keys, self._new_card)
        for key, one in self._cards.items():
            one.setVisible(key == card)
        self._trays = arranged(self._tray_place, self._trays, [made_for], self._new_tray)
        self._cards[card].refresh("", False, Columns())
        self._trays[made_for].refresh()
        self._skills.refresh()
        self.attack.setVisible(can_attack(state, who))

    def _ask_attack(self) -> None:
        AttackPopup(self.attack, self._controller, self._controller.selected)

    def _new_card(self, key: tuple[str, object]) -> Card:
        return Card(self._controller, key[0], with_conditions=False)  # The turn order has them.

    def _new_tray(self, made_for: object) -> CharacterTray:
        tray = CharacterTray(self._controller, under_card=True)
        tray.skill_chosen.connect(self.skill_chosen)
        return tray
