"""This module offers damage and conditions for the selected fighters, with what they resist."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.saved import GM
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import DoDeed
from gmscreen.play.fights.fighters import is_pc, tie_lost_to
from gmscreen.play.fights.saves import possible_savers
from gmscreen.refusal import Refusal
from gmscreen.text import unnumbered
from gmscreen.ui.fight.conditions import ask_condition
from gmscreen.ui.fight.damage import damage_to
from gmscreen.ui.fight.saves import ask_saves
from gmscreen.ui.party.controls import press
from gmscreen.ui.party.plan import Control, plan_for
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, Popup, column, row, set_tip
from gmscreen.ui.widgets.controls import elided
from gmscreen.wording.amounts import amounts_by_holder
from gmscreen.wording.fights.fighters import defences_of, names_of


class _DamageField(LineEdit):
    """Qt would cut its hint at the end, where the number is that tells like foes apart."""

    _hint = ""

    def show_hint(self, hint: str) -> None:
        self._hint, is_numbered = hint, unnumbered(hint) != hint
        room = self.width() - px(20)
        self.setPlaceholderText(elided(self.fontMetrics(), hint, room) if is_numbered else hint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_hint(self._hint)


class FighterTray(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._ids: tuple[str, ...] = ()
        self._turn: object = None
        self.tie = Button("", self._win_tie, role="small")
        self.damage = _DamageField("Damage to the selected")
        set_tip(self.damage, "Such as 7 or 2d6 fire, then Enter. A + before it heals.")
        self.damage.leaves_on_escape = True
        self.damage.returnPressed.connect(self._deal)
        self.condition = Button("Condition ▾", self._ask_condition)
        self.save = Button("Saves ▾", self._ask_save, "Several fighters make one save")
        self.defences = Label(ink="muted", size=0.88, wrap=True)
        self.defences.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.defences.setMinimumWidth(1)
        self.setLayout(
            column(
                row(self.tie),
                self.defences,
                row(self.damage, self.save, self.condition, gap=4),
                gap=3,
            )
        )

    def show_fighters(self, ids: Sequence[str]) -> None:
        was, self._turn = self._turn, self._controller.fighters.turn
        if was != self._turn or (tuple(ids) != self._ids and not self.damage.hasFocus()):
            self.damage.clear()
        state, self._ids = self._controller.state, tuple(ids)
        # On a PC's turn, the damage that is called out is seldom their own.
        self.damage.show_hint(f"Damage to {names_of(state, ids)}")
        self.defences.show_text(defences_of(state, ids), "muted")
        # It keeps two lines all through the fight, so that only a long list takes the rows' room.
        self.defences.setMinimumHeight(2 * self.defences.fontMetrics().lineSpacing())
        self.defences.setVisible(any(foe.defences for foe in state.foes.values()))
        self.save.setVisible(bool(state.foes))
        self.save.setEnabled(bool(possible_savers(state, None, ids)))
        self._offer_tie()

    def begin_damage(self, digit: str) -> None:
        self.damage.setFocus(Qt.FocusReason.OtherFocusReason)
        self.damage.setText(digit)

    def _deal(self) -> None:
        try:
            self._controller.attempt(
                damage_to(self._controller.state, self._ids, self.damage.text())
            )
        except Refusal as refusal:
            self.defences.show_text(f"✗ {refusal}", "failure")
            self.defences.show()
            self.damage.selectAll()
        else:
            self.damage.clear()
            self.damage.clearFocus()

    def _ask_condition(self) -> None:
        ask_condition(self.condition, self._controller, *self._ids)

    def _ask_save(self) -> None:
        state, ids = self._controller.state, self._ids
        # A PC is selected because it is their turn, and the save is usually against their spell.
        is_caster = ids == (state.turns.current,) and is_pc(state, ids[0])
        popup = Popup(self.save)

        def roll(control: Control) -> None:
            popup.close()
            press(self._controller, control, GM, self.save)

        others = [
            Button(f"Party {control.button.label.lower()}", partial(roll, control))
            for control in self._retreats()
        ]
        ask_saves(popup, self._controller, () if is_caster else ids, others=others)

    def _retreats(self) -> list[Control]:
        """Return the rolls that only the party as one can make."""
        book = rulebook(self._controller.state)
        rolls = ((control, control.button.request) for control in plan_for(book).party)
        return [c for c, request in rolls if request and book.kind(request).alone == "never"]

    def _tie_deed(self) -> tuple[str, DoDeed] | None:
        """Return what this campaign's rules let the loser of a tie do about it."""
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
