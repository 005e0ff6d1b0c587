"""The turn order's panel: who joins, rolling initiative, and stepping through turns."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMenu

from gmscreen.commands.fight_traits import read_newcomers
from gmscreen.commands.reader import Reader
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Action
from gmscreen.play.fight_actions import JoinFight, LeaveFight, RollInitiative, StepTurn
from gmscreen.refusal import Refusal
from gmscreen.ui.theme import px
from gmscreen.ui.turns.fighter_list import FighterList
from gmscreen.ui.turns.fighters import lineup
from gmscreen.ui.widgets import (
    Button,
    Label,
    LineEdit,
    Panel,
    add_item,
    column,
    pop_up,
    row,
    scrolling,
)

_HOW_TO_BEGIN = (
    "Click Party, then type the foes and press Enter: “goblin x4”, or with hit points "
    "and an initiative bonus, “ogre hp=30 +1”."
)


class TurnsPanel(Panel):
    title = "Turn order"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._turn: tuple[str | None, int] = (None, 0)
        self.roll_button = self._button("Roll", RollInitiative(), "Roll initiative")
        self.end_button = self._button("End", LeaveFight(), "End the fight")
        self.tools.addWidget(self.roll_button)
        self.tools.addWidget(self.end_button)

        self.newcomers = LineEdit("Add to the turn order", "Add: goblin x4 hp=7")
        self.newcomers.leaves_on_escape = True
        self.newcomers.returnPressed.connect(self._add_typed)
        self.party_button = Button("Party", self._add_party, "Add everyone present", "small")
        self.others_button = Button(
            "▾",
            lambda: pop_up(self.others_button, self._fill_characters),
            "Add one character",
            "small",
            "Add one character",
        )
        self.message = Label(ink="failure", wrap=True)
        self.message.hide()
        self.newcomers.textChanged.connect(self.message.hide)
        self.hint = Label(_HOW_TO_BEGIN, "muted", wrap=True)

        self.fighters = FighterList(controller, self.others_button)
        self._area = scrolling(self.fighters)
        self.fighters.dragged_to.connect(lambda y: self._area.ensureVisible(0, y, 0, px(16)))
        self.back_button = self._button("◀", StepTurn(backwards=True), "Previous turn")
        self.next_button = Button("", partial(controller.do, StepTurn()), "Next turn", "primary")
        self.round = Label(bold=True, elide=True)
        layout = column(
            row(self.newcomers, self.party_button, self.others_button, gap=3),
            self.message,
            self.hint,
            self._area,
            row(self.round, None, self.back_button, self.next_button),
        )
        layout.setContentsMargins(px(6), px(2), px(6), px(6))
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return QSize(px(320), px(280))

    def refresh(self) -> None:
        turns = self.controller.state.turns
        anyone = bool(turns.order)
        self.fighters.refresh()
        self.hint.setVisible(not anyone)
        for button in (self.roll_button, self.end_button, self.next_button, self.back_button):
            button.setEnabled(anyone)
        self.party_button.setEnabled(bool(self._missing_party()))
        all_rolled = anyone and all(f.initiative is not None for f in lineup(self.controller.state))
        self.roll_button.show_text("Roll again" if all_rolled else "Roll")
        self.next_button.show_text("Next ▶" if turns.current else "Begin ▶")
        self.round.show_text(f"Round {turns.round}" if turns.round else "")
        if self._turn != (turns.current, turns.round):
            self._turn = (turns.current, turns.round)
            self._bring_into_view(turns.current)

    def focus_newcomers(self) -> None:
        self.newcomers.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _button(self, text: str, action: Action, name: str) -> Button:
        return Button(text, partial(self.controller.do, action), name, "small", name)

    def _bring_into_view(self, who: str | None) -> None:
        def scroll() -> None:
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            if fighter_row := self.fighters.rows.get(who or ""):
                self._area.ensureWidgetVisible(fighter_row, 0, px(30))

        QTimer.singleShot(0, self, scroll)  # Once new rows have their places.

    def _missing_party(self) -> tuple[str, ...]:
        return tuple(who for who in self.controller.state.party() if who not in self.fighters.rows)

    def _add_party(self) -> None:
        self.controller.do(JoinFight(self._missing_party()))
        self.focus_newcomers()

    def _add_typed(self) -> None:
        reader = Reader(self.controller.campaign, self.newcomers.text())
        if not reader.tokens:
            self.newcomers.clearFocus()
            return
        try:
            action = read_newcomers(reader)
            if reader.index < len(reader.tokens):
                raise reader.unexpected()
            self.controller.attempt(action)
        except Refusal as refusal:
            self.message.show_text(f"✗ {refusal}")
            self.message.show()
        else:
            self.newcomers.clear()
            self._bring_into_view(self.controller.state.turns.order[-1])

    def _fill_characters(self, menu: QMenu) -> None:
        state = self.controller.state
        others = [who for who in state.in_play() if who not in self.fighters.rows]
        for who in others:
            add_item(menu, state.name(who), partial(self.controller.do, JoinFight((who,))))
        if not others:
            add_item(menu, "No other character to add")
