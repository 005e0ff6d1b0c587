"""This module asks whom a character attacks, and offers the damage under a hit."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QFormLayout, QGridLayout, QWidget

from gmscreen.campaign.fights.entries import Edge
from gmscreen.campaign.rows import Row
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll
from gmscreen.play.fights.own_attacks import Weapon, attack_on, hit_in, last_weapon, open_targets
from gmscreen.refusal import Refusal
from gmscreen.rules.health import MAX_BONUS
from gmscreen.ui.bar.free_roll import bump_choices
from gmscreen.ui.fight.damage import ask_damage, title_label
from gmscreen.ui.party.aiming import Prospect, prospect
from gmscreen.ui.party.buttons import PartyButton
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import ComboBox, Label, LineEdit, Popup, QuietButton, SpinBox, column, row
from gmscreen.ui.widgets.painted import Segments

_EDGES = {"": "Normal", "adv": "Advantage", "dis": "Disadvantage"}
_MOST_IN_TWO_COLUMNS = 16


class AttackPopup(Popup):
    """Each foe is a button with its AC and the chance to hit, and a click on it rolls."""

    def __init__(self, owner: QWidget, controller: Controller, who: str) -> None:
        super().__init__(owner)
        self._controller, self._who = controller, who
        state, weapon = controller.state, last_weapon(controller.campaign, who)
        self._bonus = SpinBox("Attack bonus", -MAX_BONUS, MAX_BONUS, weapon.bonus, signed=True)
        self._modifier = SpinBox("This time", -MAX_BONUS, MAX_BONUS, 0, signed=True)
        self._damage = LineEdit("Damage", "1d8+2", weapon.damage)
        self._edge, self._bump = Segments(_EDGES, self._aim), ComboBox("Larger die")
        self._bump.offer(bump_choices(state, who, 20), "")
        self._bump.activated.connect(self._aim)
        for box in (self._bonus, self._modifier):
            box.setKeyboardTracking(True)
            box.valueChanged.connect(self._aim)
        form = QFormLayout()
        form.setSpacing(px(5))
        form.addRow(
            Label("Attack bonus"), row(self._bonus, None, Label("This time"), self._modifier)
        )
        form.addRow(Label("Damage"), self._damage)
        form.addRow(Label("Dice"), self._edge)
        # Its line stays without a chip, so that the foes are in the same place for everyone.
        self._bump.setEnabled(self._bump.count() > 1)
        if rulebook(state).token_uses:
            form.addRow(Label("Larger die"), self._bump)
        self._buttons = {
            foe: PartyButton(state.name(foe), partial(self._roll, foe))
            for foe in open_targets(state)
        }
        grid, across = QGridLayout(), 2 if len(self._buttons) <= _MOST_IN_TWO_COLUMNS else 4
        grid.setSpacing(px(3))
        for place, button in enumerate(self._buttons.values()):
            button.keeps_number = True
            button.setMinimumWidth(px(215))
            grid.addWidget(button, *divmod(place, across))
        self._aim()
        title = title_label(f"{state.name(who)} attacks", controller.engine.secret)
        self.show_body(column(title, form, grid), self._bonus)

    def _action(self, foe: str, damage: str = "") -> MakeRoll:
        weapon, edge = Weapon(self._bonus.value(), damage), cast(Edge, self._edge.value())
        options = (self._modifier.value(), edge, self._bump.currentData())
        return attack_on(self._controller.state, self._who, foe, weapon, *options)

    def _aim(self) -> None:
        for foe, button in self._buttons.items():
            try:
                shown = prospect(self._controller.state, self._action(foe))
            except Refusal as refusal:
                shown = Prospect(refusal=str(refusal))
            button.show_prospect(shown._replace(number=shown.number and f"AC {shown.number}"))

    def _roll(self, foe: str) -> None:
        self.finish(lambda: self._controller.attempt(self._action(foe, self._damage.text())))


class HitStrip(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._row: Row
        self.damage = QuietButton("", self._ask, "A number, or dice", "heart")
        self.setLayout(row(self.damage, None))

    def show_row(self, shown: Row) -> None:
        self._row = shown
        if hit := hit_in(self._controller.campaign, shown):
            name = self._controller.state.name(hit.foe)
            self.damage.show_text(f"Deal {hit.damage or 'damage'} to {name}…")

    def _ask(self) -> None:
        if hit := hit_in(self._controller.campaign, self._row):
            ask = partial(ask_damage, self.damage, self._controller, hit.foe, amount=hit.damage)
            ask(secret=self._row.is_withheld, hit=self._row.id)
