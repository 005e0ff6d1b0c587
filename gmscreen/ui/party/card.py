"""This module builds one character's card.

Its size and its controls' places don't depend on who is selected.
"""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import EditParty, SheetEdit
from gmscreen.play.fights.attacks import changed_by_conditions
from gmscreen.rules.health import is_down, numbers_now
from gmscreen.text import signed
from gmscreen.ui import theme
from gmscreen.ui.fight.cells import ConditionsCell
from gmscreen.ui.fight.conditions import ask_condition
from gmscreen.ui.fight.damage import ask_damage
from gmscreen.ui.party.card_menu import fill_card_menu
from gmscreen.ui.party.controls import ControlButton
from gmscreen.ui.party.heading import CardHeading, CardSummary
from gmscreen.ui.party.health import Armour, HitPoints
from gmscreen.ui.party.meter import WORDS_SIZE, Meter, room_for_words
from gmscreen.ui.party.pips import LargeNumber, small_number
from gmscreen.ui.party.plan import plan_for
from gmscreen.ui.party.strip import Strip
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, MenuButton, column, pop_up, row
from gmscreen.ui.widgets.painted import paint_plate


class Columns(NamedTuple):
    """This holds what anyone in the party has set, so that all the cards line up."""

    hit_points: bool = False
    armour: bool = False


class Card(QWidget):
    """It is made for one rulebook and text size, and updates in place from then on."""

    def __init__(self, controller: Controller, who: str, with_conditions: bool = True) -> None:
        super().__init__()
        self.controller, self.who = controller, who
        plan = plan_for(rulebook(controller.state))
        self._shown: tuple[object, ...] = ()
        self._selected = False
        self.heading = CardHeading(partial(controller.select, who))
        self._with_conditions = with_conditions
        self.conditions = ConditionsCell(partial(ask_condition, self, controller, who))
        self.luck = LargeNumber(controller, who, plan.large) if plan.large else None
        # The words for the bar stand beside a lone button, or else at the end of the bar.
        has_room = len(plan.face) == 1 and len(plan.pips) <= 1
        self.meter = Meter(self.luck, not has_room) if self.luck and self.luck.field.full else None
        self.buttons = [ControlButton(controller, c, lambda: who) for c in plan.face]
        self._pips = [small_number(controller, who, field) for field in plan.pips]
        self.lately = Label(ink="muted", size=WORDS_SIZE, elide=True)
        self._hit_points, self._armour = HitPoints(self._ask_wound), Armour()
        here = EditParty((SheetEdit(who, status="present"),))
        self._here = Button("Here", partial(controller.do, here), role="small")
        self._fill_menu = partial(fill_card_menu, self, controller, who)
        more = MenuButton("", self._fill_menu, "Damage, conditions and the sheet", "more", "More")
        more.ink = "muted"
        luck = [self.luck] if self.luck else []
        top = row(self.heading, self._armour, self._hit_points, self._here, *luck, more, gap=3)
        self._body = QWidget()
        self._lay_out_body(with_words=has_room and self.meter is not None)
        # The conditions come last, so that a new one doesn't push the card's buttons down.
        self._layout = column(top, self._body, self.conditions)
        self.setLayout(self._layout)
        self.set_air(0)

    def _lay_out_body(self, with_words: bool) -> None:
        strip, self._lines = Strip(26), column(*filter(None, [self.meter]))
        self.lately.setFixedWidth(room_for_words())
        self.lately.setContentsMargins(px(5), 0, 0, 0)
        strip.hold([*self.buttons, *([self.lately] if with_words else []), *self._pips])
        self._lines.addWidget(strip)
        self._body.setLayout(self._lines)
        self._body.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_air(self, air: int) -> None:
        """Loosen or tighten the card. A small party, or a tall screen, leaves room for more air."""
        self._layout.setSpacing(px(1 + max(0, air)))
        self._lines.setSpacing(px(4 + air))
        self._layout.setContentsMargins(px(10), px(2 + air), px(8), px(4 + air))

    def set_selected(self, selected: bool) -> None:
        if selected != self._selected:
            self._selected = selected
            self.update()

    def refresh(self, key: str, lowest: bool, columns: Columns) -> None:
        state, who = self.controller.state, self.who
        character, waiting = state.characters[who], len(self.controller.desk.parked(who))
        colour = colour_places(state)[who]
        change, since = self.controller.engine.luck.lately(who) if self.meter else (0, "")
        lately = f"{signed(change)} {since}" if change else ""
        shown = (character, state.table, key, colour, lowest, columns, waiting, lately)
        if shown == self._shown:
            return
        self._shown = shown
        present = character.status == "present"
        tags: list[tuple[bool, str, theme.Ink]] = [
            (not present, character.status, "muted"),
            (is_down(state.numbers(who)) and not state.is_dead(who), "down", "failure"),
            (lowest and self.luck is None, "lowest", "accent"),
            (character.npc, "NPC", "muted"),
            (character.npc and not character.shown, "secret", "muted"),
            (character.own_dice, "own dice", "muted"),
        ]
        told = tuple((tag, ink) for applies, tag, ink in tags if applies)
        self.heading.show_standing(CardSummary(character.name, key, colour, present, told, waiting))
        if self._with_conditions:
            self.conditions.show_conditions(state, who)
        self._fit_conditions()
        if self.luck:
            self.luck.show_lowest(lowest)
        self.setAccessibleName(character.name)
        for button in self.buttons:
            button.refresh()
        for number in (*self._pips, *([self.luck] if self.luck else [])):
            number.refresh()
        if self.meter:
            self.lately.show_text("It can't go lower" if self._is_at_floor() else lately)
            self.meter.show_lately(max(0, -change), self.lately.text())
        self._show_health(columns if present else Columns())
        self._here.setVisible(not present)
        self._body.setVisible(present)

    def conditions_height(self) -> int:
        margins = self._layout.contentsMargins()
        return self.conditions.height_for(self.width() - margins.left() - margins.right())

    def _fit_conditions(self) -> None:
        self.conditions.setFixedHeight(self.conditions_height())
        self.conditions.setMaximumWidth(self.conditions.wanted_width())
        self.conditions.setVisible(bool(self.conditions.badges))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_conditions()

    def _is_at_floor(self) -> bool:
        if self.luck is None or self.meter is None:
            return False
        field, numbers = self.luck.field, self.controller.state.numbers(self.who)
        return 0 < field.limits(numbers)[0] >= field.value(numbers)

    def _show_health(self, columns: Columns) -> None:
        numbers = self.controller.state.numbers(self.who)
        self._hit_points.show_numbers(numbers_now(self.controller.state.sheet(self.who)))
        self._hit_points.setVisible(columns.hit_points)
        change = changed_by_conditions(self.controller.state, self.who, "ac")
        is_dead = self.controller.state.is_dead(self.who)
        self._armour.show_numbers({} if is_dead else numbers, change)
        self._armour.setVisible(columns.armour and self.luck is None)

    def _ask_wound(self) -> None:
        ask_damage(self._hit_points, self.controller, self.who)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        quiet_edge = colours.line if theme.look.name == "contrast" else colours.card
        edge = colours.accent if self._selected else quiet_edge
        paint_plate(painter, self.rect(), colours.card, edge)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.controller.select(self.who)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self._fill_menu, event.globalPos())
