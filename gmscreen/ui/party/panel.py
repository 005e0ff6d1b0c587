"""The party's cards, under the group's rolls."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmscreen import commands
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.model.controller import Controller
from gmscreen.play.actions import EditParty, Sheet
from gmscreen.ui import theme
from gmscreen.ui.party.card import Card
from gmscreen.ui.party.cards import CARDS
from gmscreen.ui.party.cards.base import LuckRolls, PartyRolls
from gmscreen.ui.party.pips import PipLine
from gmscreen.ui.sheets import edit_party
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, Panel, arranged, column, discard, scrolling
from gmscreen.ui.widgets.questions import ask

NUMBER_KEYS = "123456789"


def card_order(state: State) -> list[str]:
    """PCs keep their places, and so their keys, while they are away. NPCs follow them."""
    return sorted(state.in_play(), key=lambda who: state.characters[who].npc)


class PartyPanel(Panel):
    title = "Party luck"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.cards: dict[str, Card] = {}
        self.party_rolls = PartyRolls(controller)
        self._luck = self._selected = ""
        self._shown_state: State | None = None
        self._air: tuple[int, float] | None = None
        self._add = Button("Add", self.add_character, "Add a character or a guest", "small")
        edit = Button("Edit", lambda: edit_party(self, controller), "Edit the party", "small")
        self.tools.addWidget(self._add)
        self.tools.addWidget(edit)
        self._table_pips = PipLine(controller, GM)
        self._empty = Label("Nobody is here yet. Edit enters the whole party.", "muted", wrap=True)
        self._retired = Label(ink="muted", size=0.85, wrap=True)
        self._list = column(gap=3)
        content = QWidget()
        content.setLayout(column(self._empty, self._list, self._retired, None, gap=3))
        self._scroll = scrolling(content)
        self._layout = column(self.party_rolls, self._table_pips, self._scroll, gap=4)
        self._layout.setStretchFactor(self._scroll, 1)
        self._layout.setContentsMargins(5, 0, 5, 2)
        self.setLayout(self._layout)

    def add_character(self) -> None:
        def add(_: int, name: str) -> None:
            campaign = self.controller.campaign
            line = commands.parse(campaign, f"add {name}").action if "=" in name else None
            self.controller.attempt(line or EditParty((Sheet(name=name),)))
            self.controller.select(self.controller.state.order[-1])

        rule = luck_rule(self.controller.state.settings)
        field = next((f for f in rule.fields if not f.optional), None) if rule else None
        example = f", or: Pip {field.words[0]}={field.value({}) + 2}" if field else ""
        ask(
            self._add if self.isVisible() else self.window(),
            "Add a character",
            "Add",
            add,
            note=f"Name{example}",
        )

    def press(self, key: str) -> None:
        """One of the Luck rule's keys, for the party or the selected character."""
        self.refresh()
        if key in self.party_rolls.on_key:
            self.party_rolls.on_key[key]()
        elif card := self.cards.get(self.controller.selected):
            card.rolls.on_key[key]()
        else:
            self.controller.refused.emit("Select a character first: keys 1 to 9.")

    def refresh(self) -> None:
        state = self.controller.state
        order, party = card_order(state), state.party()
        if state.settings.luck != self._luck:
            self._change_rule(state.settings.luck)
        if order != list(self.cards):
            self._arrange(order)
        lowest = lowest_in_luck(state)
        for place, (who, card) in enumerate(self.cards.items()):
            card.refresh(NUMBER_KEYS[place : place + 1], who in lowest and lowest != party)
        if state is not self._shown_state:
            self._shown_state = state
            self._show_table(state)
        if self._selected != self.controller.selected:
            self._selected = self.controller.selected
            if selected := self.cards.get(self._selected):
                self._scroll.ensureWidgetVisible(selected, 0, 0)

    def _show_table(self, state: State) -> None:
        has_rolls = bool(state.party()) and self.party_rolls.layout() is not None
        self.party_rolls.setVisible(has_rolls)
        if has_rolls:
            self.party_rolls.refresh()
        self._table_pips.refresh()
        if (air := (3 if len(state.party()) < 6 else 0, theme.look.scale)) != self._air:
            self._air = air
            self._list.setSpacing(px(3 + air[0]))
            for card in self.cards.values():
                card.set_air(air[0])
        self._empty.setVisible(not self.cards)
        retired = ", ".join(state.name(who) for who in state.order if who not in self.cards)
        self._retired.show_text(f"Retired: {retired}")
        self._retired.setVisible(bool(retired))

    def _change_rule(self, luck: str) -> None:
        self._luck = luck
        self._arrange([])
        rolls = CARDS.get(luck, LuckRolls).party_rolls
        old, self.party_rolls = self.party_rolls, rolls(self.controller)
        self._layout.replaceWidget(old, self.party_rolls)
        discard(old)

    def _arrange(self, order: list[str]) -> None:
        self._air = None
        self.cards = arranged(self._list, self.cards, order, partial(Card, self.controller))
