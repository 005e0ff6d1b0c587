"""A foe's light sheet: adding some, or editing one."""

from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import EditFighters, JoinFight, Newcomers
from gmscreen.play.fights.fighters import like_foes
from gmscreen.play.fights.traits import changed_traits, traits_of
from gmscreen.refusal import Refusal
from gmscreen.ui.fight.foe_form import FoeForm
from gmscreen.ui.widgets import Dialog, column


class FoeDialog(Dialog):
    """Without `who` it adds foes, and brings the party if there is no fight yet."""

    def __init__(self, parent: QWidget, controller: Controller, who: str = "") -> None:
        super().__init__(parent, "Edit a foe" if who else "Add foes", "Save" if who else "Add")
        self._controller, self._who = controller, who
        state = controller.state
        given = Newcomers(state.name(who), traits=traits_of(state, who)) if who else None
        self.form = FoeForm(state, given, counted=not who)
        self._at_first = self.form.newcomers()
        kin = len(like_foes(state, who)) if who else 1
        self._for_all = QCheckBox(f"Make these changes to all {kin}")
        self.set_body(column(self.form, *([self._for_all] if kin > 1 else []), gap=8))
        self.form.setFocus()

    def apply(self) -> None:
        controller, foes = self._controller, self.form.newcomers()
        party = () if controller.state.turns.order else tuple(controller.state.party())
        controller.attempt(self._edit(foes) if self._who else JoinFight(party, (foes,)))

    def _edit(self, foe: Newcomers) -> EditFighters:
        changed = changed_traits(self._at_first, foe)
        if not self._for_all.isChecked():
            return EditFighters((self._who,), changed)
        if changed.name is not None:
            raise Refusal("Each foe needs a name of its own: rename them one at a time.")
        return EditFighters(like_foes(self._controller.state, self._who), changed)
