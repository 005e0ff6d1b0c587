"""One place in the turn order."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play import gate
from gmscreen.play.actions import DoDeed
from gmscreen.play.fight_actions import EditFighters, LeaveFight, Traits
from gmscreen.play.fighters import is_absent, tie_lost_to
from gmscreen.refusal import Refusal
from gmscreen.rules.rule_set import Deed
from gmscreen.text import as_number, signed
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.turns.fighters import Fighter, lineup
from gmscreen.ui.turns.popups import ask_bonus, ask_damage, ask_hit_points, soaking_chips
from gmscreen.ui.widgets import Button, Label, LineEdit, add_item, column, pop_up, row, set_tip
from gmscreen.wording.amounts import amounts_by_holder


class FighterRow(QWidget):
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)
    """Both give the pointer's place on the screen."""
    entered = Signal()
    """Enter was pressed in the initiative field, and its number was taken."""

    def __init__(self, controller: Controller, fighter: Fighter) -> None:
        super().__init__()
        self._controller, self.fighter = controller, fighter
        self._shown: object = None
        self._has_turn = self._dragging = False
        self._pressed_at: QPoint | None = None
        self.marker = Label(ink="muted")
        self.name = Label(elide=True)
        self.initiative = LineEdit("Initiative")
        self.initiative.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.initiative.leaves_on_escape = True
        self.initiative.returnPressed.connect(self._enter)
        self.initiative.editingFinished.connect(self.take_initiative)
        self.damage = Button("", lambda: ask_damage(self.damage, controller, self.fighter))
        self.damage.setProperty("role", "small")
        self.more = Button("⋯", lambda: pop_up(self.more, self._fill_menu), role="flat")
        self.tie = Button("", self._win_tie, role="small")
        line = row(self.marker, self.initiative, self.name, None, self.damage, self.more)
        self.setLayout(column(line, self.tie, gap=3, margin=3))
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        for button in (self.damage, self.more, self.tie):
            button.setCursor(Qt.CursorShape.ArrowCursor)

    def show_fighter(self, fighter: Fighter) -> None:
        state = self._controller.state
        name, soaks = state.name(fighter.id), bool(soaking_chips(state, fighter))
        self.fighter, self._has_turn = fighter, fighter.id == state.turns.current
        offer, absent = self._tie_offer(), is_absent(state, fighter.id)
        name += " (away)" * absent
        shown = (fighter, name, soaks, self._has_turn, offer, theme.look.scale)
        if shown == self._shown:
            return
        self._shown, points = shown, fighter.hit_points
        self.setAccessibleName(name + ", whose turn it is" * self._has_turn)
        self.marker.show_text(*(("▶", "accent") if self._has_turn else ("⠿", "muted")))
        self.marker.setFixedWidth(px(14))
        self.name.show_text(name, "muted" if points == 0 or absent else "text")
        self._show_initiative()
        self.initiative.setFixedWidth(px(44))
        self.initiative.setAccessibleName(f"{name}'s initiative")
        set_tip(self.initiative, f"Initiative: type it, or roll d20 {signed(fighter.bonus)}")
        unkept = "Soak" if soaks else "+ hp"
        self.damage.show_text(unkept if points is None else f"{points} hp" if points else "✗ Down")
        self.damage.setMinimumWidth(px(58))
        self.damage.setAccessibleName(f"{name}'s damage and hit points: {self.damage.text()}")
        self.more.setAccessibleName(f"More for {name}")
        self.tie.setVisible(offer is not None)
        if offer:
            self.tie.show_text(offer[0])
            self.tie.setEnabled(not offer[1])
            self.tie.setAccessibleName(f"{name}: {offer[0]}")
            set_tip(self.tie, offer[1] or f"{name} lost a tie, and can pay to go first.")
        self.update()

    def take_initiative(self) -> bool:
        """An emptied field keeps the number that it had."""
        typed, was_edited = self.initiative.text().strip(), self.initiative.isModified()
        self.initiative.setModified(False)

        def take() -> None:
            if (number := as_number(typed)) is None:
                raise Refusal(f"Initiative is a whole number, not “{typed}”.")
            if number != self.fighter.initiative:
                self._controller.attempt(
                    EditFighters((self.fighter.id,), Traits(initiative=number))
                )

        taken = not (was_edited and typed) or self._controller.showing_refusal(take)
        self._show_initiative()
        return taken

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._has_turn or self._dragging:
            painter, colours = QPainter(self), theme.colours()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(colours.card)
            painter.setPen(colours.muted if self._dragging else colours.accent)
            plate = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(plate, px(5), px(5))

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
        was_dragging, self._dragging, self._pressed_at = self._dragging, False, None
        if was_dragging:
            self.update()
            self.dropped.emit(event.globalPosition().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self._fill_menu, event.globalPos())

    def _enter(self) -> None:
        if self.take_initiative():
            self.entered.emit()

    def _show_initiative(self) -> None:
        fighter = self.fighter
        self.initiative.setPlaceholderText(signed(fighter.bonus) if fighter.bonus else "–")
        if not self.initiative.isModified():
            self.initiative.setText("" if fighter.initiative is None else str(fighter.initiative))

    def _tie_offer(self) -> tuple[str, str] | None:
        """The button's text, and the reason if it can't be paid for."""
        controller, who = self._controller, self.fighter.id
        state = controller.state
        deed = _tie_deed(state) if who in state.characters else None
        if deed is None or tie_lost_to(state.turns, who) is None:
            return None
        label, action = deed[1].label, DoDeed(deed[0], deed[1].name, who)
        try:
            entry = gate.decide(controller.campaign, action, controller.dice, controller.clock())
        except Refusal as refusal:
            return f"{label}: can't pay", str(refusal)
        return f"{label}: {amounts_by_holder(state, entry.changes).get(who, 'free')}", ""

    def _win_tie(self) -> None:
        if deed := _tie_deed(self._controller.state):
            self._controller.do(DoDeed(deed[0], deed[1].name, self.fighter.id))

    def _fill_menu(self, menu: QMenu) -> None:
        controller, fighter = self._controller, self.fighter
        fighters = lineup(controller.state)
        place = fighters.index(fighter)
        add_item(menu, "Hit points…", partial(ask_hit_points, self.damage, controller, fighter))
        add_item(menu, "Initiative bonus…", partial(ask_bonus, self.damage, controller, fighter))
        for text, to in (("Move up", place - 1), ("Move down", place + 1)):
            if 0 <= to < len(fighters):
                add_item(
                    menu, text, partial(controller.do, EditFighters((fighter.id,), position=to))
                )
        menu.addSeparator()
        add_item(menu, "Take out of the order", partial(controller.do, LeaveFight((fighter.id,))))


def _tie_deed(state: State) -> tuple[str, Deed] | None:
    rules = rulebook(state).games
    return next(((r.name, deed) for r in rules for deed in r.deeds if deed.wins_tie), None)
