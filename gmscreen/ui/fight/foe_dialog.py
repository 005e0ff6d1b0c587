"""This module lets the GM edit a foe's light sheet."""

from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import EditFighters, Newcomers
from gmscreen.play.fights.blocks import block_of, still_unread
from gmscreen.play.fights.fighters import like_foes
from gmscreen.play.fights.traits import changed_traits, traits_of
from gmscreen.refusal import Refusal
from gmscreen.ui.fight.foe_form import FoeForm
from gmscreen.ui.widgets import Dialog, column


class FoeDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, who: str) -> None:
        super().__init__(parent, "Edit a foe", "Save")
        self._controller, self._who = controller, who
        state = controller.state
        given = Newcomers(state.name(who), traits=traits_of(state, who))
        self.form = FoeForm(state, given, counted=False)
        self._at_first = self.form.newcomers()
        kin = len(like_foes(state, who))
        self._for_all = QCheckBox(f"Make these changes to all {kin}")
        self.set_body(column(self.form, *([self._for_all] if kin > 1 else []), gap=8))
        found = block_of(controller.campaign, foe := state.foes[who])
        self.form.begin_with(still_unread(foe, found.monster) if found else ())
        self.form.setFocus()

    def apply(self) -> None:
        self._controller.attempt(self._edit(self.form.newcomers()))

    def _edit(self, foe: Newcomers) -> EditFighters:
        changed = changed_traits(self._at_first, foe)
        if not self._for_all.isChecked():
            return EditFighters((self._who,), changed)
        if changed.name is not None:
            raise Refusal("Each foe needs a name of its own: rename them one at a time.")
        return EditFighters(like_foes(self._controller.state, self._who), changed)
