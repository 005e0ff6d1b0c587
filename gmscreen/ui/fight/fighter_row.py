"""This module builds one place in the turn order."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QEnterEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.campaign.fights.state import DEAD, Foe, TurnSlot, bears
from gmscreen.campaign.rolls import Thrown
from gmscreen.campaign.state import Character
from gmscreen.model.controller import Controller
from gmscreen.rules.health import AC, is_down
from gmscreen.text import dotted, unnumbered, written
from gmscreen.ui import theme
from gmscreen.ui.fight.cells import ConditionsCell, HitPointsCell, InitiativeCell, TextCell
from gmscreen.ui.fight.conditions import ask_condition
from gmscreen.ui.fight.damage import ask_damage
from gmscreen.ui.fight.menus import fill_fighter_menu
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import pop_up, set_tip
from gmscreen.ui.widgets.keys import TAKES_DIGITS, typed_by
from gmscreen.ui.widgets.painted import Run, paint_plate, paint_runs

_INITIATIVE, _MARK, _AC, _HIT_POINTS, _MORE = 30, 19, 42, 72, 20


class FighterSummary(NamedTuple):
    sheet: Character | Foe
    place: TurnSlot
    throw: Thrown | None
    """Its initiative came of these dice."""
    colour: int
    """A character's place among the theme's colours."""
    has_turn: bool
    is_selected: bool
    shares_initiative: bool
    """It is of one pack with the row above."""
    has_acted: bool | None
    """None unless the GM chooses the order."""
    tallies: tuple[str, ...]
    """The game counts these, such as death saves, among the conditions."""
    ac_change: int
    """Their conditions add this to their AC."""
    scale: float
    """The text size is here so that a row is laid out again when it changes."""


class FighterRow(QWidget):
    chosen = Signal(Qt.KeyboardModifier)
    initiative_wanted = Signal()
    digit_typed = Signal(str)
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)
    """Both give the pointer's place on the screen."""

    def __init__(self, controller: Controller, who: str, shown: FighterSummary) -> None:
        super().__init__()
        self._controller, self.who, self.shown = controller, who, shown
        self._pressed_at: QPoint | None = None
        self._dragging = False
        self.initiative = InitiativeCell(self.initiative_wanted.emit)
        self.conditions = ConditionsCell(lambda: ask_condition(self.conditions, controller, who))
        self.hit_points = HitPointsCell(lambda: ask_damage(self.hit_points, controller, who))
        self.more = TextCell(self._show_menu)
        for cell in (self.initiative, self.conditions, self.hit_points, self.more):
            cell.setParent(self)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._describe()

    def show_fighter(self, shown: FighterSummary) -> None:
        if shown != self.shown:
            self.shown = shown
            if not shown.is_selected:
                self.await_damage(False)
            self._describe()

    def _describe(self) -> None:
        shown, sheet = self.shown, self.shown.sheet
        if shown.has_acted is None:
            self.initiative.show_place(sheet, shown.place, shown.throw, shown.shares_initiative)
        else:
            self.initiative.show_choice(sheet.name, shown.has_acted)
        self.conditions.show_conditions(self._controller.state, self.who)
        self.hit_points.show_sheet(sheet)
        self.more.describe(f"More for {sheet.name}")
        turn = "has the turn" if shown.has_turn else ""
        standing = dotted(self._sign().text, *shown.tallies)
        self.setAccessibleName(dotted(sheet.name, standing, self._armour().text, turn))
        foe = sheet if isinstance(sheet, Foe) else Foe("")
        alias = foe.alias and f"The players know it as {foe.alias}"
        set_tip(self, dotted(sheet.name, standing, alias, foe.remark))
        self._place_cells()
        self._offer_tools(self.underMouse())

    def _offer_tools(self, is_pointed_at: bool) -> None:
        """The plus and the dots show only on a row that is selected or under the pointer."""
        self.conditions.shows_plus = is_wanted = is_pointed_at or self.shown.is_selected
        self.more.run = Run("⋯" if is_wanted else "", "muted")
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._offer_tools(True)

    def leaveEvent(self, event: QEvent) -> None:
        self._offer_tools(False)

    def _name(self) -> Run:
        sheet = self.shown.sheet
        is_out = self._is_fallen_foe() or (
            isinstance(sheet, Character) and sheet.status != "present"
        )
        ink: theme.Ink = "muted" if is_out else "secret" if sheet.hidden else "text"
        return Run(sheet.name, ink, bold=isinstance(sheet, Character))

    def _mark(self) -> str:
        shown = self.shown
        side = "◆" if isinstance(shown.sheet, Foe) else "●"
        return "◐" if shown.sheet.hidden else "▶" if shown.has_turn else side

    def _sign(self) -> Run:
        """Return what stands in small type after the name."""
        sheet = self.shown.sheet
        if isinstance(sheet, Character) and sheet.status != "present":
            return Run(sheet.status, "muted", 0.8)
        is_disguised = isinstance(sheet, Foe) and sheet.alias not in ("", unnumbered(sheet.name))
        return Run("secret" if sheet.hidden else "◐" * is_disguised, "secret", 0.8)

    def _sign_width(self, width: int) -> int:
        """Return its room. The word “secret” never cuts a name, since the mark says it too."""
        sign = self._sign()
        wanted = sign.width() + px(5) if sign.text else 0
        plus = 0 if self.conditions.badges else self.conditions.wanted_width()
        is_tight = self._name().width() + wanted + plus > self._room_beside_numbers(width)
        return 0 if is_tight and self.shown.sheet.hidden else wanted

    def _armour(self) -> Run:
        sheet, change = self.shown.sheet, self.shown.ac_change
        is_out = self._is_fallen_foe() or bears(sheet.conditions, DEAD)
        ac = None if is_out else sheet.numbers.get(AC.key)
        words = "" if ac is None else f"AC {written(ac + change)}"
        return Run(words, "amber" if change else "muted", 0.85, bold=bool(change))

    def _is_fallen_foe(self) -> bool:
        return isinstance(self.shown.sheet, Foe) and is_down(self.shown.sheet.numbers)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_cells()

    def _room_beside_numbers(self, width: int) -> int:
        numbers = px(_MORE + _HIT_POINTS + 2) + (px(_AC) if self._armour().text else 0)
        return width - px(_INITIATIVE + _MARK) - numbers

    def _room_below(self, width: int) -> int:
        return width - px(_INITIATIVE + _MARK + 8)

    def height_below(self, width: int) -> int:
        """Return the height of the conditions, if they must go under the name to be read."""
        if not self.conditions.badges:
            return 0
        name = self._name().width() + self._sign_width(width) + px(6)
        fits = name + self.conditions.wanted_width() <= self._room_beside_numbers(width)
        return 0 if fits else self.conditions.height_for(self._room_below(width))

    def _place_cells(self) -> None:
        below = self.height_below(self.width())
        height, right = self.height() - below - 4, self.width() - px(2)
        self.initiative.setGeometry(px(2), 2, px(_INITIATIVE), height)
        self.more.setGeometry(right - px(_MORE), 2, px(_MORE), height)
        self.hit_points.setGeometry(right - px(_MORE + _HIT_POINTS), 2, px(_HIT_POINTS), height)
        left, wanted = px(_INITIATIVE + _MARK), self.conditions.wanted_width()
        if below:
            width = min(wanted, self._room_below(self.width()))
            self.conditions.setGeometry(left, height + 1, width, below)
            return
        if self.conditions.badges:
            left += self._name().width() + self._sign_width(self.width()) + px(6)
        else:  # The plus keeps clear of a click that selects.
            left += self._room_beside_numbers(self.width()) - wanted
        self.conditions.setGeometry(left, 2, wanted, height)

    def fitted_name(self) -> Run:
        """Return as much of the name as fits, always with the number that tells like foes apart."""
        name, width = self._name(), self.width()
        room = self._room_beside_numbers(width) - self._sign_width(width)
        if not self.conditions.badges and self.conditions.shows_plus:
            room -= self.conditions.width()
        if name.width() <= room:
            return name
        kind = unnumbered(name.text)
        number = name._replace(text=name.text.removeprefix(kind))
        cut = name.metrics().elidedText(kind, Qt.TextElideMode.ElideRight, room - number.width())
        return name._replace(text=cut + number.text)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, shown = QPainter(self), self.shown
        self._paint_ground(painter)
        is_foe, left = isinstance(shown.sheet, Foe), px(_INITIATIVE + _MARK)
        height, name = self.hit_points.height() + 4, self.fitted_name()
        own = theme.colours().failure if is_foe else theme.character_colour(shown.colour)
        painter.setPen(theme.colours().secret if shown.sheet.hidden else own)
        painter.setFont(theme.font(0.8))
        marks = QRect(px(_INITIATIVE + 2), 0, px(_MARK - 2), height)
        painter.drawText(marks, Qt.AlignmentFlag.AlignCenter, self._mark())
        paint_runs(painter, QRect(left, 0, name.width(), height), [name])
        if room := self._sign_width(self.width()):
            paint_runs(painter, QRect(left + name.width() + px(5), 0, room, height), [self._sign()])
        if self._is_fallen_foe():
            painter.setPen(theme.colours().muted)
            painter.drawLine(left, height // 2, left + name.width(), height // 2)
        armour = self._armour()
        start = self.hit_points.x() - armour.width() - px(3)
        paint_runs(painter, QRect(start, 0, armour.width(), height), [armour])

    def _paint_ground(self, painter: QPainter) -> None:
        shown, colours = self.shown, theme.colours()
        ground = edge = colours.panel
        if shown.is_selected or self._dragging:
            ground, edge = colours.raised, colours.muted
        edge = colours.accent if shown.has_turn else edge
        paint_plate(painter, self.rect(), ground, colours.text if self.hasFocus() else edge)
        if shown.has_turn:
            tint = QColor(colours.accent)
            tint.setAlpha(22)
            paint_plate(painter, self.rect(), tint, QColor(Qt.GlobalColor.transparent))

    def await_damage(self, is_awaited: bool) -> None:
        """Take the keyboard for a digit that begins the damage, or give it back."""
        if is_awaited:
            self.setFocus(Qt.FocusReason.OtherFocusReason)
        elif self.property(TAKES_DIGITS):
            self.clearFocus()
        self.setProperty(TAKES_DIGITS, is_awaited)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return) and not event.isAutoRepeat():
            self.chosen.emit(event.modifiers())
        elif self.property(TAKES_DIGITS) and typed_by(event).isdecimal():
            self.digit_typed.emit(typed_by(event))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
            self._dragging |= moved >= QApplication.startDragDistance()
        if self._dragging:
            self.update()
            self.dragged.emit(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_pressed, was_dragging = self._pressed_at is not None, self._dragging
        self._pressed_at, self._dragging = None, False
        if was_dragging:
            self.update()
            self.dropped.emit(event.globalPosition().toPoint())
        elif was_pressed:
            self.chosen.emit(event.modifiers())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._show_menu(event.globalPos())

    def _show_menu(self, at: QPoint | None = None) -> None:
        pop_up(self.more, lambda m: fill_fighter_menu(m, self.more, self._controller, self.who), at)
