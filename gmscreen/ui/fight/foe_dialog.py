"""A foe's light sheet: adding some, or editing one."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from gmscreen.campaign.fights.state import Attack, Foe
from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import EditFighters, JoinFight, Newcomers, Traits
from gmscreen.play.fights.checks import MAX_ATTACKS, number_or_dice
from gmscreen.play.fights.fighters import like_foes
from gmscreen.refusal import Refusal
from gmscreen.rules.health import AC, MAX_HP, hit_points
from gmscreen.text import capitalised
from gmscreen.ui.fight.damage import typed_number
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Dialog, Label, LineEdit, column, row
from gmscreen.ui.widgets.layouts import Item


class _AttackFields(NamedTuple):
    name: LineEdit
    bonus: LineEdit
    damage: LineEdit

    def attack(self) -> Attack | None:
        name, damage = " ".join(self.name.text().split()), self.damage.text().strip()
        if not any(field.text().strip() for field in self):
            return None
        if not damage:
            raise Refusal(f"{name or 'The attack'} needs its damage, such as 1d6+1.")
        tidy = str(number_or_dice(damage, "An attack's damage"))
        return Attack(capitalised(name or "Attack"), typed_number(self.bonus) or 0, tidy)


class FoeDialog(Dialog):
    """Without `who` it adds foes, and brings the party if there is no fight yet."""

    def __init__(self, parent: QWidget, controller: Controller, who: str = "") -> None:
        super().__init__(parent, "Edit a foe" if who else "Add foes", "Save" if who else "Add")
        self._controller, self._who = controller, who
        state = controller.state
        foe = state.foes.get(who, Foe(""))
        bonus = state.turns.places[who].bonus if who else 0
        most = str((hit_points(foe.numbers) or ("", ""))[1])
        self._name = LineEdit("Name", "", foe.name)
        self._count = LineEdit("How many", "1")
        self._points = LineEdit("Max HP" if who else "Hit points", "A number, or dice", most)
        self._ac = LineEdit("AC", "", str(foe.numbers.get(AC.key, "")))
        self._bonus = LineEdit("Initiative bonus", "+0", f"{bonus:+}" if bonus else "")
        self._remark = LineEdit("Remark", "Morale, tactics or loot", foe.remark)
        self._hidden = QCheckBox("Hidden from the players")
        self._hidden.setChecked(foe.hidden)
        self._together = QCheckBox("Like foes share one initiative")
        self._together.setChecked(bool(foe.pack) or not who)
        kin = len(like_foes(state, who)) if who else 1
        self._for_all = QCheckBox(f"Make these changes to all {kin}")
        self._attacks: list[_AttackFields] = []
        self._grid = QGridLayout()
        self._more = Button("Another attack", self._add_attack, role="small")
        for place, (title, stretch) in enumerate((("Attack", 3), ("To hit", 1), ("Damage", 2))):
            self._grid.addWidget(Label(title, "muted"), 0, place)
            self._grid.setColumnStretch(place, stretch)
        naming = row(_titled(self._name), *([] if who else [_titled(self._count)]), gap=8)
        naming.setStretch(0, 4)
        numbers = row(*map(_titled, (self._points, self._ac, self._bonus)), gap=8)
        ticks = (self._hidden, self._together, *([self._for_all] if kin > 1 else []))
        self._count.setMaximumWidth(px(80))
        for attack in (*foe.attacks, None, None)[: max(2, len(foe.attacks))]:
            self._add_attack(attack)
        more = row(self._more, None)
        self.set_body(
            column(naming, numbers, self._grid, more, _titled(self._remark), *ticks, None, gap=8)
        )
        self._at_first = self._traits()
        self._name.setFocus()

    def apply(self) -> None:
        controller, traits = self._controller, self._traits()
        if self._who:
            controller.attempt(self._edit(traits))
            return
        count, party = typed_number(self._count), controller.state.party()
        foes = Newcomers(
            self._name.text(), 1 if count is None else count, replace(traits, name=None)
        )
        controller.attempt(JoinFight(() if controller.state.turns.order else tuple(party), (foes,)))

    def _traits(self) -> Traits:
        typed = self._points.text().strip()
        points = number_or_dice(typed, "A number of hit points") if typed else None
        numbers = [(AC.key, typed_number(self._ac))]
        if self._who and not isinstance(points, str):
            numbers, points = [*numbers, (MAX_HP.key, points)], None
        return Traits(
            points,
            tuple(numbers),
            bonus=typed_number(self._bonus) or 0,
            name=self._name.text(),
            attacks=tuple(filter(None, (fields.attack() for fields in self._attacks))),
            remark=self._remark.text(),
            hidden=self._hidden.isChecked(),
            together=self._together.isChecked(),
        )

    def _edit(self, traits: Traits) -> EditFighters:
        """Only what was changed, so that like foes keep their own hit points."""
        was = self._at_first
        same = {
            name: None
            for name in traits.__struct_fields__
            if getattr(traits, name) == getattr(was, name)
        }
        numbers = tuple(number for number in traits.numbers if number not in was.numbers)
        changed = replace(replace(traits, **same), numbers=numbers)
        if not self._for_all.isChecked():
            return EditFighters((self._who,), changed)
        if changed.name is not None:
            raise Refusal("Each foe needs a name of its own: rename them one at a time.")
        return EditFighters(like_foes(self._controller.state, self._who), changed)

    def _add_attack(self, attack: Attack | None = None) -> None:
        number = len(self._attacks) + 1
        texts = (attack.name, f"{attack.bonus:+}", attack.damage) if attack else ("", "", "")
        hints = ("Such as Spear", "+0", "Such as 1d6+1") if number == 1 else ("", "", "")
        names = (f"Attack {number}", f"The bonus of attack {number}", f"Damage {number}")
        fields = _AttackFields(*map(LineEdit, names, hints, texts))
        for place, field in enumerate(fields):
            self._grid.addWidget(field, number, place)
        if self.isVisible():
            stops = (self._attacks[-1].damage, *fields)
            for first, second in zip(stops, fields, strict=False):
                self.setTabOrder(first, second)
            self.resize(self.width(), self.height() + fields.name.sizeHint().height() + px(8))
            fields.name.setFocus()
        self._attacks.append(fields)
        self._more.setEnabled(number < MAX_ATTACKS)


def _titled(field: LineEdit) -> Item:
    return column(Label(field.accessibleName(), "muted"), field, gap=2)
