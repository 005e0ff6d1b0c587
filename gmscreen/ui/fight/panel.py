"""This module builds the fight's panel: the order, the tray under it, and stepping
through turns.
"""

from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QMenu

from gmscreen.model.controller import Controller
from gmscreen.play.actions import Action
from gmscreen.play.fights.actions import LeaveFight, RollInitiative, StepTurn
from gmscreen.play.fights.fighters import order_is_chosen
from gmscreen.ui.fight import BACK_KEY, NEXT_KEY
from gmscreen.ui.fight.lineup import Lineup
from gmscreen.ui.fight.menus import fill_add_menu
from gmscreen.ui.fight.tray import FighterTray
from gmscreen.ui.monsters import add_foes
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    Label,
    MenuButton,
    Panel,
    QuietButton,
    column,
    row,
    scrolling,
)
from gmscreen.ui.widgets.keys import native

_HOW_TO_BEGIN = "Add some foes, and the party joins them."
_HOW_TO_CALL = (
    "Click a box and type that initiative, in any order. The first letter of a name jumps to it."
)
_HOW_TO_CHOOSE = "Click Go beside whoever acts next."


class FightPanel(Panel):
    title = "Fight"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.round = Label(bold=True, elide=True)
        self.roll = self._button("Roll initiative", "Roll initiative", RollInitiative())
        self.round.setContentsMargins(0, 0, px(8), 0)
        self.add = MenuButton(
            "Add", self._fill_add_menu, "Foes or characters", name="Add to the fight"
        )
        self.end = QuietButton("End", partial(controller.do, LeaveFight()), name="End the fight")
        self.back = self._button("‹", "Previous turn", StepTurn(backwards=True), BACK_KEY)
        self.next = self._button("Next ›", "Next turn", StepTurn(), NEXT_KEY, "primary")
        for tool in (self.round, self.add, self.end, self.back, self.next):
            self.tools.addWidget(tool)
        self.lineup, self.tray = Lineup(controller), FighterTray(controller)
        self.area = scrolling(self.lineup)
        self.lineup.shows_at.connect(self._bring_into_view)
        self.lineup.damage_begun.connect(self.tray.begin_damage)
        self._hint = Label(_HOW_TO_BEGIN, "muted", wrap=True)
        self._begin = Button("Add foes…", partial(add_foes, self, controller), role="primary")
        self._how = Label(ink="muted", size=0.88, wrap=True)
        # It comes and goes, so among the tools it would move the others.
        initiative = row(self._how, None, self.roll)
        initiative.setStretchFactor(self._how, 100)
        parts = (self._hint, row(self._begin, None), self.area, initiative, self.tray)
        layout = column(*parts, gap=4)
        layout.setContentsMargins(px(8), px(2), px(8), px(6))
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return QSize(px(400), px(400))

    def refresh(self) -> None:
        turns = self.controller.state.turns
        anyone = bool(turns.order)
        self.lineup.refresh()
        if anyone:
            self.tray.show_fighters(self.controller.fighters.selected)
        self.tray.setVisible(anyone)
        for part in (self._hint, self._begin):
            part.setVisible(not anyone)
        for button in (self.end, self.next):
            button.setEnabled(anyone)
        self.back.setEnabled(turns.current is not None)
        is_chosen = order_is_chosen(self.controller.state)
        lacking = not is_chosen and turns.lacks_initiative
        self.roll.setVisible(lacking)
        self._how.show_text(_HOW_TO_CHOOSE if is_chosen else _HOW_TO_CALL)
        self._how.setVisible(anyone and not turns.round and (lacking or is_chosen))
        self.round.show_text(f"Round {turns.round}" if turns.round else "")

    def _button(
        self, text: str, name: str, action: Action, key: str = "", role: str = ""
    ) -> Button:
        tip = f"{name}. Key: {native(key)}" if key else name
        return Button(text, partial(self._do, action), tip, role, name)

    def _do(self, action: Action) -> None:
        """A button takes no focus, so an initiative's box wouldn't close by itself."""
        self.lineup.finish_typing()
        self.controller.do(action)

    def _fill_add_menu(self, menu: QMenu) -> None:
        fill_add_menu(menu, self.add, self.controller)

    def _bring_into_view(self, y: int) -> None:
        # Once new rows have their places.
        QTimer.singleShot(0, self, partial(self.area.ensureVisible, 0, y, 0, px(48)))
