"""This module offers damage or a condition under a save, and damage under the dice after one."""

from PySide6.QtWidgets import QWidget

from gmscreen.campaign.rows import Row
from gmscreen.engine.abilities import Consequence, consequence_of
from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import Unmark
from gmscreen.play.fights.damage_types import DAMAGE_TYPES
from gmscreen.play.fights.further_damage import save_before
from gmscreen.play.fights.magic import uncounted_in_saves
from gmscreen.play.fights.saves import as_repeated, can_be_hurt
from gmscreen.play.fights.turned_saves import needless_condition
from gmscreen.text import dotted
from gmscreen.ui.fight.conditions import ask_condition
from gmscreen.ui.fight.damage import ask_damage
from gmscreen.ui.stage.loose_ends import OnceButton
from gmscreen.ui.widgets import (
    Label,
    QuietButton,
    column,
    row,
)
from gmscreen.wording.fights.fighters import names_of


class TurnedSaveLine(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._removal: Unmark
        self._text = Label(ink="amber", elide=True)
        self._remove = OnceButton("", lambda: controller.do(self._removal), role="small")
        self.setLayout(row(self._text, self._remove, None, gap=10))

    def show_row(self, shown: Row) -> None:
        if removal := needless_condition(self._controller.campaign, shown):
            self._removal, names = removal, names_of(self._controller.state, removal.bearers)
            self._text.show_text(f"⚠ {names} made it after all.")
            self._remove.show_text(f"Remove {removal.words}")


class SaveStrip(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._row: Row
        self._amount, self._follows, self._secret = "", Consequence(), False
        self.damage = QuietButton("", self._ask, "Halved for those who made it", "heart")
        self.condition = QuietButton("", self._mark, "For those who failed")
        self.uncounted = Label(ink="amber", size=0.92, wrap=True)
        buttons = row(self.damage, self.condition, None)
        self.setLayout(column(self.uncounted, buttons, gap=2))

    def show_row(self, shown: Row) -> None:
        state, save = self._controller.state, save_before(self._controller.campaign, shown)
        self._row, self._amount = save or shown, str(shown.rolls[0].total) if save else ""
        self._secret = shown.secret or self._row.secret
        self._follows = consequence_of(self._controller.campaign, self._row)
        uncounted = uncounted_in_saves(self._controller.campaign, shown)
        self.uncounted.show_text(f"Not counted: {dotted(*uncounted)}")
        self.uncounted.setVisible(bool(uncounted))
        self.condition.show_text(f"{self._follows.condition or 'Add a condition'}…")
        self.condition.setVisible(not save and bool(self._failed()))
        if save:
            dice, _, kind = self._follows.damage.partition(" ")
            if kind in DAMAGE_TYPES and dice == shown.rolls[0].title:
                self._amount += f" {kind}"  # They are the very dice that the save's words name.
            names = names_of(state, can_be_hurt(state, save))
            self.damage.show_text(f"Deal {self._amount} to {names}…")
        else:
            self.damage.show_text("Damage to all…" if shown.rolls[1:] else "Deal damage…")

    def _failed(self) -> list[str]:
        savers = can_be_hurt(self._controller.state, self._row)
        return [roll.who for roll in self._row.rolls if not roll.success and roll.who in savers]

    def _mark(self) -> None:
        failed = self._failed()
        roll = next(roll for roll in self._row.rolls if roll.who in failed)
        save = as_repeated(self._controller.state, roll)
        ask_condition(
            self.condition,
            self._controller,
            *failed,
            follows=self._follows,
            save=save,
            secret=self._secret,
        )

    def _ask(self) -> None:
        targets = can_be_hurt(self._controller.state, self._row)
        amount, saved = self._amount or self._follows.damage, self._follows.saved
        ask_damage(
            self.damage,
            self._controller,
            *targets,
            save=self._row,
            amount=amount,
            saved=saved,
            secret=self._secret,
        )
