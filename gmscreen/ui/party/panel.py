"""This module builds the party's rolls, its cards, and the selected character's tray."""

from functools import partial
from math import floor

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gmscreen import commands
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import EditParty, SheetEdit
from gmscreen.rules.health import AC, HP
from gmscreen.rules.rulebook import Rulebook
from gmscreen.ui import theme
from gmscreen.ui.party.card import Card, Columns
from gmscreen.ui.party.controls import ControlButton, needs_character, press
from gmscreen.ui.party.order import NUMBER_KEYS, card_order
from gmscreen.ui.party.pips import LargeNumber
from gmscreen.ui.party.plan import Control, plan_for
from gmscreen.ui.party.skill_picker import SkillsLine
from gmscreen.ui.party.strip import Strip
from gmscreen.ui.party.tray import CharacterTray
from gmscreen.ui.sheets import edit_party
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    Label,
    Panel,
    QuietButton,
    arranged,
    column,
    discard,
    scrolling,
)
from gmscreen.ui.widgets.keys import single_keys
from gmscreen.ui.widgets.questions import ask

_PARTY_BUTTONS, _CARD, _MOST_AIR = 38, 60, 4


class PartyPanel(Panel):
    title = "Party"
    history_wanted = Signal()
    skill_chosen = Signal(str, QWidget)
    """A skill of the selected character's, and its button."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.cards: dict[str, Card] = {}
        self._made_for: tuple[Rulebook, float] | None = None
        self._selected = ""
        self._shown_state: State | None = None
        self._air: int | None = None
        tip = "How the party has fared, from rest to rest"
        self.history = QuietButton("History", self.history_wanted.emit, tip)
        edit = partial(edit_party, self, controller)
        self._edit = QuietButton("Edit", edit, "Add characters, or change their sheets")
        self.tools.addWidget(self.history)
        self.tools.addWidget(self._edit)
        self._top = Strip(26)
        self._for_all: list[ControlButton | LargeNumber] = []
        self._empty = Button("Add the party…", partial(edit, brief=True), role="primary")
        self._retired = Label(ink="muted", size=0.85, wrap=True)
        self._list = column(gap=3)
        content = QWidget()
        content.setLayout(column(self._empty, self._list, self._retired, None, gap=0))
        self._scroll = scrolling(content)
        self.tray = CharacterTray(controller)
        self.skills = SkillsLine(controller)
        self._layout = column(self._top, self._scroll, self.skills, self.tray, gap=4)
        self._layout.setStretchFactor(self._scroll, 1)
        self._layout.setContentsMargins(px(10), 0, px(10), px(2))
        self.setLayout(self._layout)

    def add_character(self) -> None:
        def add(_: int, name: str) -> None:
            campaign = self.controller.campaign
            line = commands.parse(campaign, f"add {name}").action if "=" in name else None
            self.controller.attempt(line or EditParty((SheetEdit(name=name),)))
            self.controller.select(self.controller.state.order[-1])

        ask(
            self._edit if self.isVisible() else self.window(),
            "Add a character",
            "Add",
            add,
            note="Name",
        )

    def press(self, control: Control) -> None:
        """Do what a click on this button would, for the party or the selected character."""
        self.refresh()
        who = GM if control.for_party else self.controller.selected
        if who == GM and needs_character(self.controller, control):
            self.controller.refused.emit("Select a character first, by a click on their card.")
            return
        face = self.cards[who].buttons if who in self.cards else []
        buttons = (b for b in (*face, *self.tray.buttons, *self._for_all) if b.isVisible())
        owners = (b for b in buttons if isinstance(b, ControlButton) and b.control == control)
        press(self.controller, control, who, next(owners, self.window()))

    def refresh(self) -> None:
        state, selected = self.controller.state, self.controller.selected
        book, order = rulebook(state), card_order(state)
        if (book, theme.look.scale) != self._made_for:
            self._make_for(book)
        if order != list(self.cards):
            self._arrange(order)
        lowest = book.lowest_in_luck(state) if book.luck and book.luck.is_called_luck else []
        lowest = [] if lowest == state.party() else lowest
        columns = Columns(*(any(f.key in state.numbers(w) for w in order) for f in (HP, AC)))
        keys = NUMBER_KEYS if single_keys() else ""
        for place, (who, card) in enumerate(self.cards.items()):
            card.refresh(keys[place : place + 1], who in lowest, columns)
            card.set_selected(who == selected)
        self.skills.refresh()
        self.tray.refresh()
        if state is not self._shown_state:
            self._shown_state = state
            self._show_table(state)
            self._give_air()
        if self._selected != selected:
            self._selected = selected
            # A card that was clicked stays under the pointer, even if part of it is out of view.
            if selected in self.cards and not self.cards[selected].underMouse():
                self._scroll.ensureWidgetVisible(self.cards[selected], 0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._give_air()

    def _show_table(self, state: State) -> None:
        for part in self._for_all:
            part.refresh()
        self._empty.setVisible(not self.cards)
        self.tray.setVisible(bool(self.cards) and self.tray.has_something)
        self._top.setVisible(bool(self.cards and self._for_all))
        retired = ", ".join(state.name(who) for who in state.order if who not in self.cards)
        self._retired.show_text(f"Retired: {retired}")
        self._retired.setVisible(bool(retired))

    def _make_for(self, book: Rulebook) -> None:
        controller, plan = self.controller, plan_for(book)
        self._made_for, self._shown_state = (book, theme.look.scale), None
        self._arrange([])
        self._for_all = [LargeNumber(controller, GM, field) for field in plan.table]
        self._for_all += [ControlButton(controller, c, lambda: GM) for c in plan.party]
        self._top.hold(self._for_all)
        old, self.tray = self.tray, CharacterTray(controller)
        self.tray.skill_chosen.connect(self.skill_chosen)
        self.tray.resized.connect(self._give_air)
        self._layout.removeWidget(old)
        self._layout.addWidget(self.tray)
        discard(old)

    def _arrange(self, order: list[str]) -> None:
        make = partial(Card, self.controller)
        self.cards = arranged(self._list, self.cards, order, make)
        self._air = None
        self._give_air()

    def _give_air(self) -> None:
        room = self.height() - self.tray.most_height() - px(_PARTY_BUTTONS)
        room -= 0 if self.skills.isHidden() else self.skills.sizeHint().height()
        badges = (card.conditions_height() for card in self.cards.values())
        room -= sum(height + px(1 + _MOST_AIR) for height in badges if height)
        meter = max((c.meter.height() + px(4) for c in self.cards.values() if c.meter), default=0)
        spare = (room / max(1, len(self.cards)) - meter) / theme.look.scale - _CARD
        air = max(-2, min(floor(spare / (5 if spare > 0 else 3)), _MOST_AIR))
        if air != self._air:
            self._air = air
            self._list.setSpacing(px(3 + air))
            for card in self.cards.values():
                card.set_air(air)
