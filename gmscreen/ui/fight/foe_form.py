"""This module builds the form for one kind of foe, which the dialogs that add, edit and prepare
foes all hold.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from gmscreen.campaign.fights.state import Attack
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.actions import Newcomers, Traits
from gmscreen.play.fights.checks import MAX_ATTACKS, number_or_dice
from gmscreen.play.fights.defence_words import read_defences
from gmscreen.play.fights.details import DETAILS, save_words
from gmscreen.refusal import Refusal
from gmscreen.rules.health import AC
from gmscreen.text import capitalised, listed
from gmscreen.ui.fight.damage import typed_number
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, column, row
from gmscreen.ui.widgets.layouts import Item


class _AttackFields(NamedTuple):
    name: LineEdit
    bonus: LineEdit
    damage: LineEdit
    agile: QCheckBox
    deadly: LineEdit

    def attack(self) -> Attack | None:
        name, damage = " ".join(self.name.text().split()), self.damage.text().strip()
        if not (name or damage or self.bonus.text().strip()):
            return None
        if not damage:
            raise Refusal(f"{name or 'The attack'} needs its damage, such as 1d6+1.")
        tidy, bonus = str(number_or_dice(damage, "An attack's damage")), typed_number(self.bonus)
        agile, deadly = self.agile.isChecked(), self.deadly.text().strip().lower()
        return Attack(capitalised(name or "Attack"), bonus, tidy, agile, deadly)


class FoeForm(QWidget):
    """It opens with `given`, and keeps whatever of that it has no field for."""

    def __init__(self, state: State, given: Newcomers | None = None, counted: bool = True) -> None:
        super().__init__()
        self._given = given = given or Newcomers()
        traits, book = given.traits, rulebook(state)
        self._offers_agile = bool(book.fights.attack.agile_penalties)
        self._offers_deadly = book.fights.attack.critical == "double"
        self.name = LineEdit("Name", "", given.kind)
        self._count = LineEdit("How many", "1", _text(None if given.count == 1 else given.count))
        points = "Hit points" if counted else "Maximum hit points"
        self._points = LineEdit(points, "A number, or dice", _text(traits.hit_points))
        self._ac = LineEdit("AC", "", _text(dict(traits.numbers).get(AC.key)))
        self._bonus = LineEdit("Initiative bonus", "", _signed(traits.bonus or None))
        self._saves = {
            word: LineEdit(f"{label} save", "", _signed(dict(traits.bonuses).get(word)))
            for word, label in save_words(book).items()
        }
        self._details = {
            field: LineEdit(detail.label, detail.hint, _text(dict(traits.details).get(field)))
            for field, detail in DETAILS.items()
            if detail.in_form
        }
        self._unread = Label(ink="amber", size=0.92, wrap=True)
        self._details["defences"].textChanged.connect(self._show_unread)
        self._hidden = QCheckBox("Secret from the players")
        self._hidden.setChecked(bool(traits.hidden))
        self._together = QCheckBox("Like foes share one initiative")
        self._together.setChecked(traits.together is not False)
        self._attacks: list[_AttackFields] = []
        self._grid = QGridLayout()
        self._more = Button("Another attack", self._add_attack, role="small")
        self._lay_out(counted)
        self._show_unread(self._details["defences"].text())
        attacks = traits.attacks or ()
        for attack in (*attacks, None, None)[: max(2, len(attacks))]:
            self._add_attack(attack)
        self.setFocusProxy(self._points if counted and given.kind else self.name)

    def _lay_out(self, counted: bool) -> None:
        for place, (title, stretch) in enumerate((("Attack", 3), ("To hit", 1), ("Damage", 2))):
            self._grid.addWidget(Label(title, "muted"), 0, place)
            self._grid.setColumnStretch(place, stretch)
        if self._offers_deadly:
            self._grid.addWidget(Label("Deadly", "muted"), 0, _AttackFields._fields.index("deadly"))
        self._count.setMaximumWidth(px(80))
        naming = row(_titled(self.name), *([_titled(self._count)] if counted else []), gap=8)
        naming.setStretch(0, 4)
        details = QGridLayout()
        for place, field in enumerate(self._details.values()):
            details.addLayout(column(_titled(field)), *divmod(place, 2))
        self.setLayout(
            column(
                naming,
                row(*map(_titled, (self._points, self._ac, self._bonus)), gap=8),
                self._grid,
                row(self._more, None),
                row(*map(_titled, self._saves.values()), gap=8),
                details,
                self._unread,
                row(self._hidden, self._together, None, gap=16),
                None,
                gap=8,
            )
        )

    def begin_with(self, unread: Sequence[str]) -> None:
        """Put the keyboard in the first field that a stat block has left to be filled in."""
        fields = {"AC": self._ac, "hit points": self._points}
        empty = next((one.name for one in self._attacks if not one.name.text()), self._more)
        self.setFocusProxy(fields.get(unread[0], empty) if unread else self.name)

    def _show_unread(self, defences: str) -> None:
        unread = listed(f"“{words}”" for words in read_defences(defences).unread)
        self._unread.show_text(f"Not understood, so left to you: {unread}")
        self._unread.setVisible(bool(unread))

    def newcomers(self) -> Newcomers:
        """Return the foes as they are now filled in. A field that can't be read is refused."""
        count, points = self._count.text().strip(), self._points.text().strip()
        details = (
            (name, typed_number(field) if DETAILS[name].is_number else field.text() or None)
            for name, field in self._details.items()
        )
        traits = Traits(
            numbers=((AC.key, typed_number(self._ac)),),
            bonuses=tuple((word, typed_number(field)) for word, field in self._saves.items()),
            details=tuple(details),
            hidden=self._hidden.isChecked(),
            together=self._together.isChecked(),
        )
        traits = replace(
            traits.over(self._given.traits),
            hit_points=number_or_dice(points, "A number of hit points") if points else None,
            bonus=typed_number(self._bonus),
            attacks=tuple(filter(None, (fields.attack() for fields in self._attacks))),
        )
        number = number_or_dice(count or "1", "How many")
        # A line tells a count from a name by the digit before its dice.
        number = f"1{number}" if str(number).startswith("d") else number
        return Newcomers(self.name.text(), number, traits)

    def _add_attack(self, attack: Attack | None = None) -> None:
        number = len(self._attacks) + 1
        texts = (attack.name, _signed(attack.bonus), attack.damage) if attack else ("", "", "")
        hints = ("Such as Spear", "No roll", "Such as 1d6+1") if number == 1 else ("", "", "")
        names = (f"Attack {number}", f"The bonus of attack {number}", f"Damage {number}")
        name, bonus, damage = map(LineEdit, names, hints, texts)
        deadly = LineEdit(f"Deadly dice {number}", "", attack.deadly if attack else "")
        deadly.setMaximumWidth(px(76))
        fields = _AttackFields(name, bonus, damage, QCheckBox("Agile"), deadly)
        for place, field in enumerate(fields):
            self._grid.addWidget(field, number, place)
        fields.agile.setChecked(bool(attack and attack.agile))
        fields.agile.setVisible(self._offers_agile)
        fields.deadly.setVisible(self._offers_deadly)
        stops = (self._attacks[-1].deadly if self._attacks else self._bonus, *fields)
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)
        if self.isVisible():
            name.setFocus()
        self._attacks.append(fields)
        self._more.setEnabled(number < MAX_ATTACKS)


def _text(value: str | int | None) -> str:
    return "" if value is None else str(value)


def _signed(bonus: int | None) -> str:
    return "" if bonus is None else f"{bonus:+}"


def _titled(field: LineEdit) -> Item:
    return column(Label(field.accessibleName(), "muted"), field, gap=2)
