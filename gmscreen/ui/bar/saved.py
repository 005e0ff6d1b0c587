"""This module builds the campaign's saved rolls, as buttons."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gmscreen import commands
from gmscreen.campaign.state import State
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Action, MakeRoll, PartyRoll, SaveRoll
from gmscreen.refusal import Refusal
from gmscreen.rules.odds import percent
from gmscreen.ui.bar.roll_builder import RollBuilder
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    FlowLayout,
    Label,
    LineEdit,
    Popup,
    add_item,
    arranged,
    column,
    pop_up,
    row,
)
from gmscreen.ui.widgets.painted import RollButton


class SaveRollPopup(Popup):
    """This makes a saved roll, or changes the one called `name`."""

    def __init__(self, owner: QWidget, controller: Controller, line: str, name: str = "") -> None:
        super().__init__(owner)
        self._controller = controller
        self._name = LineEdit("Name", "Its name, such as Goblin arrow", name)
        self._name.setMinimumWidth(px(300))
        self._builder = RollBuilder(controller, line.partition("@")[0].strip())
        self._builder.what.activated.connect(self.fit)
        self.on_enter = partial(self.finish, self._save)
        title = Label("Save a roll as a button", bold=True)
        keep = Button("Save", self.on_enter, role="primary")
        self.show_body(column(title, self._name, self._builder, row(None, keep)), self._name)

    def _save(self) -> None:
        campaign, name, line = self._controller.campaign, self._name.text(), self._builder.line()
        self._controller.attempt(commands.checked_saved_roll(campaign, name, line))


class SavedRolls(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._state: State | None = None
        self._kept = controller.engine.kept
        self.buttons: dict[str, RollButton] = {}
        self._flow = FlowLayout(gap=4)
        self.setLayout(self._flow)

    def refresh(self) -> None:
        state = self._controller.state
        if state is not self._state or self._controller.engine.kept != self._kept:
            self._state, self._kept = state, self._controller.engine.kept
            saved = {roll.name: roll for roll in state.saved_rolls}
            self.buttons = arranged(self._flow, self.buttons, saved, self._button)
            for name, button in self.buttons.items():
                button.show_roll(name, chance=self._chance(name))
            self.setVisible(bool(saved))

    def _button(self, name: str) -> RollButton:
        controller = self._controller

        def roll() -> None:
            controller.attempt(self._action(name))

        def fill(menu: QMenu) -> None:
            line = next(roll.line for roll in controller.state.saved_rolls if roll.name == name)
            add_item(menu, "Change…", partial(SaveRollPopup, button, controller, line, name))
            add_item(menu, "Remove", partial(controller.do, SaveRoll(name, None)))

        button = RollButton(partial(controller.showing_refusal, roll), lambda b: pop_up(b, fill))
        return button

    def _action(self, name: str) -> Action:
        return self._controller.engine.as_kept(
            commands.saved_roll_action(self._controller.campaign, name)
        )

    def _chance(self, name: str) -> str:
        try:
            action = self._action(name)
            if isinstance(action, MakeRoll | PartyRoll):
                return percent(commands.aim_words(self._controller.state, action, quick=True)[1])
        except Refusal:
            pass  # A line that no longer works says why when it is clicked.
        return ""
