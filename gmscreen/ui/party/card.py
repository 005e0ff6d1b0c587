"""One character's card. Its size and its controls' places don't depend on who is selected."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import EditParty, SheetEdit
from gmscreen.ui import theme
from gmscreen.ui.fight.conditions import ask_condition
from gmscreen.ui.fight.damage import ask_damage
from gmscreen.ui.party.buttons import SignButton
from gmscreen.ui.party.card_menu import fill_card_menu
from gmscreen.ui.party.controls import ControlButton
from gmscreen.ui.party.heading import CardHeading, CardSummary, Meter
from gmscreen.ui.party.health import Armour, HitPoints
from gmscreen.ui.party.pips import Chips, HeldNumber, LargeNumber, Pips
from gmscreen.ui.party.plan import plan_for
from gmscreen.ui.party.strip import Strip, least_width
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, column, discard, pop_up, row
from gmscreen.ui.widgets.painted import paint_plate
from gmscreen.wording.fights.conditions import condition_badge

_CHIP, _LONE_CHIP = 18, 26
_USUAL_LINE = 298
"""The width of a card's second line in the usual column, beside a scroll bar."""


class Columns(NamedTuple):
    """What anyone in the party has set, so that all the cards line up."""

    hit_points: bool = False
    armour: bool = False


class Card(QWidget):
    """It is made for one rulebook and text size, and updates in place from then on."""

    def __init__(self, controller: Controller, who: str) -> None:
        super().__init__()
        self.controller, self.who = controller, who
        book = rulebook(controller.state)
        plan = plan_for(book)
        self._shown: tuple[object, ...] = ()
        self._selected, self._columns = False, Columns()
        self.heading = CardHeading(
            partial(controller.select, who), partial(ask_condition, self, controller, who)
        )
        self.luck = LargeNumber(controller, who, plan.large) if plan.large else None
        self.meter = Meter(self.luck) if self.luck and self.luck.field.full else None
        self.buttons = [ControlButton(controller, c, lambda: who) for c in plan.face]
        self._pips = [Pips(controller, who, field) for field in plan.pips]
        size = _CHIP if plan.face or plan.large else _LONE_CHIP
        self._chips = [Chips(controller, who, field, size) for field in book.tokens]
        self._hit_points: HitPoints | None = None
        self._armour: Armour | None = None
        here = EditParty((SheetEdit(who, status="present"),))
        self._here = Button("Here", partial(controller.do, here), role="small")
        self._fill_menu = partial(fill_card_menu, self, controller, who)
        more = SignButton("⋯", lambda: pop_up(more, self._fill_menu), "More", "Sheet, dice, away")
        self._strip = Strip()
        self._strip.hold([*self.buttons, *self._pips])
        luck, meter = ([part] if part else [] for part in (self.luck, self.meter))
        self._top = row(self.heading, *self._chips, self._here, *luck, more, gap=1)
        self._top.addStrut(px(size + 2) if book.tokens else 0)
        self._layout = column(self._top, *meter, self._strip)
        self.setLayout(self._layout)
        self.set_air(0)

    def set_air(self, air: int) -> None:
        """A small party, or a tall screen, leaves room for looser cards."""
        self._layout.setSpacing(px(max(0, air) if self.meter else air + 3))
        self._layout.setContentsMargins(px(7), px(3 + air), px(6), px(4 + air))

    def set_selected(self, selected: bool) -> None:
        if selected != self._selected:
            self._selected = selected
            self.update()

    def refresh(self, key: str, lowest: bool, columns: Columns) -> None:
        state, who = self.controller.state, self.who
        character, waiting = state.characters[who], len(self.controller.desk.parked(who))
        colour = colour_places(state)[who]
        shown = (character, state.table, key, colour, lowest, columns, waiting)
        if shown == self._shown:
            return
        self._shown = shown
        if columns != self._columns:
            self._give_columns(columns)
        present = character.status == "present"
        tags: list[tuple[bool, str, theme.Ink]] = [
            (waiting > 0, "roll waiting" if waiting == 1 else f"{waiting} rolls waiting", "accent"),
            (not present, character.status, "muted"),
            (character.npc, "NPC", "muted"),
            (lowest, "lowest", "amber"),
            (character.own_dice, "own dice", "muted"),
        ]
        conditions = tuple(
            ("◐ " if c.secret else "") + condition_badge(c) for c in character.conditions
        )
        told = tuple((tag, ink) for applies, tag, ink in tags if applies)
        self.heading.show_standing(
            CardSummary(character.name, key, colour, present, conditions, told)
        )
        self.setAccessibleName(character.name)
        parts: list[HeldNumber | ControlButton | None]
        parts = [self.luck, *self._pips, *self._chips, *self.buttons]
        for part in filter(None, parts):
            part.refresh()
        if self._hit_points:
            self._hit_points.show_numbers(character.numbers)
        if self._armour:
            self._armour.show_numbers(character.numbers)
        for chips in self._chips:
            chips.setVisible(present and chips.value > 0)
        self._here.setVisible(not present)
        self._strip.setVisible(present and bool(self._strip.controls))
        if self.meter:
            self.meter.setVisible(present)
            self.meter.update()

    def _give_columns(self, columns: Columns) -> None:
        self._columns = columns
        if self._armour:
            discard(self._armour)
        self._hit_points = HitPoints(self._ask_wound) if columns.hit_points else None
        self._armour = Armour() if columns.armour else None
        line: list[QWidget] = [*self.buttons, *self._pips]
        line += [self._hit_points] if self._hit_points else []
        # Rather than make a third line, it stands beside the name.
        if self._armour and least_width([*line, self._armour]) > px(_USUAL_LINE):
            self._top.insertWidget(1, self._armour)
        elif self._armour:
            line.append(self._armour)
        self._strip.hold(line)

    def _ask_wound(self) -> None:
        ask_damage(self._hit_points or self, self.controller, self.who)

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
