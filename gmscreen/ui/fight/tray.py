"""What belongs to the selected fighters, in a tray of fixed size."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import DoDeed
from gmscreen.play.fights.fighters import tie_lost_to
from gmscreen.refusal import Refusal
from gmscreen.rules.health import is_down
from gmscreen.ui import theme
from gmscreen.ui.fight.conditions import ask_condition
from gmscreen.ui.fight.damage import typed_damage
from gmscreen.ui.fight.foe_dialog import FoeDialog
from gmscreen.ui.fight.targets import Attacks
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, column, row, set_tip
from gmscreen.ui.widgets.painted import paint_plate
from gmscreen.wording.amounts import amounts_by_holder
from gmscreen.wording.fights.conditions import condition_words
from gmscreen.wording.fights.fighters import names_of

_HEIGHT = 138
_SEVERAL = "Click a foe's hit points to hurt it. Ctrl+click selects several."


class FighterTray(QWidget):
    page_wanted = Signal(str)
    """With its key."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._ids: tuple[str, ...] = ()
        self.name, self.remark = Label(bold=True, elide=True), Label("", "muted", 0.9, elide=True)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._page = Button("", self._turn_to_page, role="flat", name="The foe's page")
        self._edit = Button("Edit", self._edit_foe, "This foe's sheet", "flat", "Edit the foe")
        self.attacks = Attacks(controller)
        self.about = Label(ink="muted", wrap=True)
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tie = Button("", self._win_tie, role="small")
        self.damage = LineEdit("Damage to the selected")
        self.damage.leaves_on_escape = True
        self.damage.returnPressed.connect(self._deal)
        self.condition = Button("Condition ▾", self._ask_condition)
        top = row(self.name, self.remark, self._page, self._edit)
        top.setStretchFactor(self.remark, 1)
        bottom = row(self.damage, self.condition)
        layout = column(top, self.attacks, self.about, row(self.tie), bottom, gap=3)
        layout.setContentsMargins(px(8), px(5), px(8), px(6))
        for part in (self.attacks, self.about):
            layout.setStretchFactor(part, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(300), px(_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hasHeightForWidth(self) -> bool:
        return False

    def show_fighters(self, ids: Sequence[str]) -> None:
        state, self._ids = self._controller.state, tuple(ids)
        foe = None if ids[1:] else state.foes.get(ids[0])
        self.name.show_text(names_of(state, ids))
        # On a PC's turn, the damage that is called out is seldom their own.
        self.damage.setPlaceholderText(f"Damage to {names_of(state, ids)}, or +heal")
        self.remark.show_text(foe.remark if foe else "")
        self._edit.setVisible(foe is not None)
        self._page.setVisible(bool(foe and foe.page))
        if foe and foe.page:
            title = theme.metrics().elidedText(foe.page, Qt.TextElideMode.ElideRight, px(110))
            self._page.show_text(f"{title} ›")
            set_tip(self._page, f"Turn to {foe.page}, where it was prepared")
        standing = [who for who in ids if not is_down(state.numbers(who))]
        can_attack = bool(standing) and all(
            w in state.foes and state.foes[w].attacks for w in standing
        )
        if can_attack:
            self.attacks.show_foes(standing)
        self.attacks.setVisible(can_attack)
        self.about.setVisible(not can_attack)
        self.about.show_text(_about(state, ids))
        self._offer_tie()
        self.setFixedHeight(px(_HEIGHT))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        place = colour_places(self._controller.state).get(self._ids[0]) if self._ids else None
        top = colours.failure if place is None else theme.character_colour(place)
        paint_plate(painter, self.rect().adjusted(0, 0, 0, -px(20)), top, top)
        paint_plate(painter, self.rect().adjusted(0, px(2), 0, 0), colours.card, colours.card)

    def _deal(self) -> None:
        def deal() -> None:
            self._controller.attempt(typed_damage(self._ids, self.damage.text()))

        if self._controller.showing_refusal(deal):
            self.damage.clear()
            self.damage.clearFocus()

    def _ask_condition(self) -> None:
        ask_condition(self.condition, self._controller, *self._ids)

    def _edit_foe(self) -> None:
        FoeDialog(self, self._controller, self._ids[0]).open()

    def _turn_to_page(self) -> None:
        def turn() -> None:
            title = self._controller.state.foes[self._ids[0]].page
            if (page := self._controller.campaign.binder.page_named(title)) is None:
                raise Refusal(f"The binder no longer has a page called {title}.")
            self.page_wanted.emit(page.key)

        self._controller.showing_refusal(turn)

    def _tie_deed(self) -> tuple[str, DoDeed] | None:
        """What this campaign's rules let the loser of a tie do about it."""
        state, who = self._controller.state, self._ids[0]
        if self._ids[1:] or who not in state.characters or tie_lost_to(state.turns, who) is None:
            return None
        deeds = ((rule, deed) for rule in rulebook(state).games for deed in rule.deeds)
        return next(((d.label, DoDeed(r.name, d.name, who)) for r, d in deeds if d.wins_tie), None)

    def _offer_tie(self) -> None:
        controller, offer = self._controller, self._tie_deed()
        self.tie.setVisible(offer is not None)
        if offer is None:
            return
        label, deed = offer
        try:
            entry = controller.engine.try_out(deed)
        except Refusal as refusal:
            cost, tip = "", str(refusal)
        else:
            cost = amounts_by_holder(controller.state, entry.changes).get(deed.who, "free")
            tip = "They lost a tie, and can pay to go first."
        self.tie.show_text(f"{label}: {cost or 'too dear'}")
        self.tie.setEnabled(bool(cost))
        set_tip(self.tie, tip)

    def _win_tie(self) -> None:
        if offer := self._tie_deed():
            self._controller.do(offer[1])


def _about(state: State, ids: Sequence[str]) -> str:
    sheet = state.sheet(ids[0])
    if ids[1:] or sheet is None:
        return "One roll of damage, or one condition, goes to all of them."
    parts = ["Down"] if is_down(sheet.numbers) else []
    parts += (condition_words(state, condition) for condition in sheet.conditions)
    if parts:
        return " · ".join(parts)
    return "It has no attack yet: Edit gives it one." if ids[0] in state.foes else _SEVERAL
