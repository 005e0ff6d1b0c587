"""One character's card. Away characters and NPCs are one line until they are selected."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.model.controller import Controller
from gmscreen.play.actions import Adjust, EditParty, Sheet
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.party.cards import CARDS
from gmscreen.ui.party.cards.base import LuckRolls
from gmscreen.ui.party.heading import Heading, Standing
from gmscreen.ui.party.pips import PipLine
from gmscreen.ui.sheets import edit_party, edit_sheet
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, add_item, column, pop_up, row
from gmscreen.ui.widgets.painted import paint_plate


class Card(QWidget):
    def __init__(self, controller: Controller, who: str) -> None:
        super().__init__()
        self.controller, self.who = controller, who
        self._shown: tuple[object, ...] = ()
        self._selected = False
        self.heading = Heading(partial(controller.select, who))
        self._corrections = [
            Button(sign, partial(self._correct, amount), f"Correct Luck by {sign}1", "flat", name)
            for sign, amount, name in (("−", -1, "Luck minus 1"), ("+", 1, "Luck plus 1"))
        ]
        self._here = Button("Here", partial(self._edit, status="present"), role="small")
        more = Button(
            "⋯", lambda: pop_up(more, self._fill_menu), "Away, dice, sheet", "flat", "More"
        )
        self._parked = Button("", partial(controller.select, who), "Take it up again", "primary")
        self._pips = PipLine(controller, who)
        self.rolls = CARDS.get(controller.state.settings.luck, LuckRolls)(controller, who)
        top = row(self.heading, self._here, *self._corrections, more, gap=1)
        self._layout = column(top, self._pips, self.rolls, self._parked)
        self.setLayout(self._layout)

    def set_air(self, air: int) -> None:
        """A small party leaves room for looser cards."""
        self._layout.setSpacing(px(1 + air))
        self._layout.setContentsMargins(px(5), px(2 + air), px(4), px(3 + air))

    def refresh(self, key: str, lowest: bool) -> None:
        controller, state, who = self.controller, self.controller.state, self.who
        character, selected = state.characters[who], controller.selected == who
        parked = len(controller.desk.parked(who))
        latest = controller.campaign.log.latest_roll(who)
        around = (state.settings, state.counters, theme.look.scale, controller.campaign.opening())
        shown = (character, key, lowest, selected, parked, latest, around)
        if shown == self._shown:
            return
        self._shown = shown
        if selected != self._selected:
            self._selected = selected
            self.update()
        present = character.status == "present"
        whole = selected or (present and not character.npc)
        words = dotted("NPC" * character.npc, character.status * (not present))
        words = words or dotted(self.rolls.standing(state), "own dice" * character.own_dice)
        standing = Standing(character.name, key, lowest, words)
        if field := luck_field(state.settings):
            standing = standing._replace(
                luck=field.value(character.numbers),
                full=field.full(character.numbers) if field.full else None,
                floor=field.limits(character.numbers, state.settings.house)[0],
                meter=whole,
            )
        self.heading.show_standing(standing)
        self.setAccessibleName(character.name)
        for button in self._corrections:
            button.setVisible(whole and field is not None)
        self._here.setVisible(character.status == "away")
        self._pips.refresh(whole)
        self.rolls.setVisible(whole and field is not None)
        self.rolls.refresh(selected)
        self._parked.show_text("A roll is waiting" if parked < 2 else f"{parked} rolls are waiting")
        self._parked.setVisible(parked > 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        quiet_edge = colours.line if theme.look.name == "contrast" else colours.card
        paint_plate(
            painter, self.rect(), colours.card, colours.accent if self._selected else quiet_edge
        )

    def mouseReleaseEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.controller.select(self.who)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self._fill_menu, event.globalPos())

    def _correct(self, amount: int) -> None:
        if field := luck_field(self.controller.state.settings):
            self.controller.do(Adjust(self.who, field.key, amount))

    def _edit(self, **values: Any) -> None:
        self.controller.do(EditParty((Sheet(self.who, **values),)))

    def _fill_menu(self, menu: QMenu) -> None:
        controller, state = self.controller, self.controller.state
        character, place = state.characters[self.who], state.order.index(self.who)
        present = character.status == "present"
        status = "away" if present else "present"
        add_item(menu, "Away" if present else "Here", partial(self._edit, status=status))
        switches = {"own_dice": "Rolls their own dice"}
        switches |= {"shown": "Shown to the players"} if character.npc else {}
        for name, text in switches.items():
            item = add_item(menu, text, partial(self._edit, **{name: not getattr(character, name)}))
            item.setCheckable(True)
            item.setChecked(getattr(character, name))
        menu.addSeparator()
        add_item(menu, "Edit the party…", partial(edit_party, self, controller))
        add_item(menu, "Skills and more…", partial(edit_sheet, self, controller, self.who))
        for text, to in (("Move up", place - 1), ("Move down", place + 1)):
            if 0 <= to < len(state.order):
                add_item(menu, text, partial(self._edit, position=to))
        menu.addSeparator()
        if character.status != "retired":
            add_item(menu, "Retire, and keep the sheet", partial(self._edit, status="retired"))
        add_item(menu, "Remove", partial(controller.do, EditParty(remove=(self.who,))))
