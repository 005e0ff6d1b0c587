"""This module shows the rows of the turn order: selecting them, dragging them, and typing
initiative down them.
"""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.fights.state import TurnSlot
from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import EditFighters, StepTurn, Traits
from gmscreen.play.fights.attacks import changed_by_conditions
from gmscreen.play.fights.fighters import (
    initiative_bonus,
    initiative_throws,
    order_is_chosen,
    pack_of,
    tallies_of,
)
from gmscreen.text import folded
from gmscreen.ui import theme
from gmscreen.ui.fight.damage import typed_number
from gmscreen.ui.fight.fighter_row import FighterRow, FighterSummary
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import LineEdit, discard

_TALLEST_ROW, _LOWEST_ROW, _GAP = 34, 28, 2


class _Field(LineEdit):
    left = Signal()
    """Unlike `editingFinished`, also when nothing was typed, and not on Enter."""
    letter_typed = Signal(str)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha():
            self.letter_typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.left.emit()


class Lineup(QWidget):
    """Its rows shrink a little before it scrolls."""

    shows_at = Signal(int)
    """A height that should be in view."""
    damage_begun = Signal(str)
    """This digit was typed after a row was chosen."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.rows: dict[str, FighterRow] = {}
        self._turn: tuple[str | None, int] = (None, 0)
        self._gap: int | None = None
        """While a row is dragged, how many rows lie above the place where it would land."""
        self._typing_for = self._letters = ""
        self._held: list[str] = []
        """The rows' order while initiatives are being typed, so that none moves meanwhile."""
        self.field = _Field("Initiative")
        self.field.setParent(self)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.leaves_on_escape = True
        self.field.hide()
        self.field.returnPressed.connect(self._enter)
        self.field.letter_typed.connect(self._jump)
        self.field.textEdited.connect(self._forget_letters)
        self.field.left.connect(self.finish_typing)
        controller.finish_typing.connect(self.finish_typing)
        controller.changed.connect(self._await_no_damage)

    def _await_no_damage(self) -> None:
        for row in self.rows.values():
            row.await_damage(False)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(280), px(_LOWEST_ROW) * len(self.rows) + self._conditions_height())

    def _conditions_height(self) -> int:
        return sum(row.height_below(self.width()) for row in self.rows.values())

    def refresh(self) -> None:
        state, old = self._controller.state, self.rows
        turns = state.turns
        fighters = self._controller.fighters
        has_moved_on, self._turn = self._turn != fighters.turn, fighters.turn
        colours, above, self.rows = colour_places(state), None, {}
        lacking = turns.lacks_initiative
        is_busy = self._typing_for or (lacking and self.underMouse())
        if not is_busy or has_moved_on or {*self._held} != {*turns.order}:
            self._held = []
        is_chosen, throws = order_is_chosen(state), initiative_throws(self._controller.campaign)
        for who in self._held or turns.order:
            foe, place = state.foes.get(who), turns.places[who]
            pack = (foe.pack, place) if foe and foe.pack else None
            shown = FighterSummary(
                foe or state.characters[who],
                TurnSlot(initiative_bonus(state, who), place.initiative),
                throws.get(who),
                colours.get(who, 0),
                who == turns.current,
                who in fighters.selected,
                pack is not None and pack == above,
                who in turns.acted if is_chosen else None,
                tuple(words for _, words in tallies_of(state, who)),
                changed_by_conditions(state, who, "ac"),
                theme.look.scale,
            )
            above, self.rows[who] = pack, old.get(who) or self._new_row(who, shown)
            self.rows[who].show_fighter(shown)
        for who in old.keys() - self.rows.keys():
            discard(old[who])
        if list(old) != list(self.rows):
            self._set_tab_order()
        self.updateGeometry()
        self._place_rows()
        if has_moved_on and fighters.selected:
            self.shows_at.emit(self.rows[fighters.selected[0]].geometry().center().y())

    def _new_row(self, who: str, shown: FighterSummary) -> FighterRow:
        row = FighterRow(self._controller, who, shown)
        row.setParent(self)
        row.show()
        row.chosen.connect(partial(self._choose, who))
        row.initiative_wanted.connect(partial(self._initiative_clicked, who))
        row.digit_typed.connect(self.damage_begun)
        row.dragged.connect(self._drag)
        row.dropped.connect(partial(self._drop, who))
        return row

    def _set_tab_order(self) -> None:
        stops = (
            part
            for row in self.rows.values()
            for part in (row, row.initiative, row.conditions, row.hit_points, row.more)
        )
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()
        self._place_rows()

    def leaveEvent(self, event: QEvent) -> None:
        if self._held:
            self.refresh()

    def _place_rows(self) -> None:
        share, top = (self.height() - self._conditions_height()) // max(1, len(self.rows)), 0
        for row in self.rows.values():
            step = max(px(_LOWEST_ROW), min(px(_TALLEST_ROW), share))
            step += row.height_below(self.width())
            row.setGeometry(0, top, self.width(), step - px(_GAP))
            top += step
        if typed_on := self.rows.get(self._typing_for):
            self.field.setGeometry(0, typed_on.y(), px(44), typed_on.initiative.height() + 4)

    def _choose(self, who: str, held: Qt.KeyboardModifier) -> None:
        order, before, chosen = list(self.rows), self._controller.fighters.selected, [who]
        if held & Qt.KeyboardModifier.ShiftModifier:
            first, last = sorted((order.index(before[0]), order.index(who)))
            chosen = list(dict.fromkeys((before[0], *order[first : last + 1])))
        elif held & Qt.KeyboardModifier.ControlModifier:
            others = [other for other in before if other != who]
            chosen = others if who in before and others else [*others, who]
        self._controller.select_fighters(chosen)
        if who in chosen:
            self.rows[who].await_damage(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._gap is not None and self.rows:
            above = list(self.rows.values())[: self._gap]
            y = above[-1].geometry().bottom() + 1 if above else 0
            QPainter(self).fillRect(0, y, self.width(), px(_GAP), theme.colours().accent)

    def _drag(self, at: QPoint) -> None:
        y = self.mapFromGlobal(at).y()
        self._gap = sum(row.geometry().center().y() < y for row in self.rows.values())
        self.shows_at.emit(y)
        self.update()

    def _drop(self, who: str, at: QPoint) -> None:
        """The first of a pack takes the rest along."""
        self._drag(at)
        gap, self._gap, self._held = self._gap or 0, None, []
        if who in self.rows:
            pack = pack_of(self._controller.state, who)
            moved = pack if pack[0] == who else (who,)
            position = sum(other not in moved for other in list(self.rows)[:gap])
            self._controller.do(EditFighters(moved, position=position))

    def _initiative_clicked(self, who: str) -> None:
        if order_is_chosen(self._controller.state):
            self._controller.do(StepTurn(to=who))
        else:
            self.type_initiative(who)

    def type_initiative(self, who: str) -> None:
        self._held = list(self.rows)
        self._controller.showing_refusal(self._take)
        total = self._controller.state.turns.places[who].initiative
        self._typing_for, self._letters = who, ""
        self.field.setAccessibleName(f"{self._controller.state.name(who)}'s initiative")
        self.field.setText("" if total is None else str(total))
        self._place_rows()
        self.field.show()
        self.field.raise_()
        self.field.selectAll()
        self.field.setFocus(Qt.FocusReason.OtherFocusReason)
        self.shows_at.emit(self.field.geometry().center().y())

    def _enter(self) -> None:
        """Go on to the next who has no initiative. An empty field passes one over."""
        if later := self._after_taking():
            places = self._controller.state.turns.places
            # From a total, it also goes round to those above, who may be called out last.
            below = later if self.field.text().strip() else later[: -1 - self._place_typed()]
            waiting = (w for w in below if places[w].initiative is None and w not in self._pack())
            if who := next(waiting, None):
                self.type_initiative(who)
            else:
                self.finish_typing()

    def _jump(self, letter: str) -> None:
        """Go to the name that these letters begin: first a character's, and one with no total."""
        typed, order = self._letters + folded(letter), self._after_taking()
        state = self._controller.state

        def rank(who: str) -> tuple[bool, bool]:
            return state.turns.places[who].initiative is not None, who in state.foes

        if fitting := [who for who in order if folded(state.name(who)).startswith(typed)]:
            self.type_initiative(min(fitting, key=rank))
            self._letters = typed

    def _forget_letters(self) -> None:
        self._letters = ""

    def _after_taking(self) -> list[str]:
        """Keep what was typed, and return all the rows from the next one round to this one."""
        if self._typing_for not in self.rows or not self._controller.showing_refusal(self._take):
            self.field.selectAll()
            return []
        order, start = list(self.rows), self._place_typed() + 1
        return order[start:] + order[:start]

    def _place_typed(self) -> int:
        return list(self.rows).index(self._typing_for)

    def _pack(self) -> tuple[str, ...]:
        return pack_of(self._controller.state, self._typing_for)

    def _take(self) -> None:
        who, places = self._typing_for, self._controller.state.turns.places
        total = typed_number(self.field) if who in places else None
        if total is not None and total != places[who].initiative:
            self._controller.attempt(EditFighters((who,), Traits(initiative=total)))

    def finish_typing(self) -> None:
        if self._typing_for:
            self._controller.showing_refusal(self._take)
            self._typing_for = ""
            self.field.clearFocus()
            self.field.hide()
            self.refresh()
