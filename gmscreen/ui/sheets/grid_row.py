"""This module builds one character's row of the party grid."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.campaign.state import Character, Skill, State
from gmscreen.dice.sources import Dice
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import SheetEdit
from gmscreen.refusal import Refusal
from gmscreen.ui.sheets.details import DetailsDialog
from gmscreen.ui.sheets.numbers import GAP, Changes, SheetNumbers, changed
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, LineEdit, row

NPC_WIDTH = 32


def name_width(columns: int) -> int:
    """Names give up some room when so many columns would not fit a laptop's screen."""
    return px(180 if columns <= 20 else 134)


class CharacterRow(QWidget):
    def __init__(self, state: State, who: str | None, dice: Dice, brief: bool) -> None:
        super().__init__()
        self.who, self._book = who, rulebook(state)
        self._character = state.characters[who] if who else Character("")
        self._details = SheetEdit(who)
        self.name = LineEdit("Name", "Add a name", self._character.name)
        self.name.setCursorPosition(0)
        self.name.editingFinished.connect(lambda: self.name.setCursorPosition(0))
        self.numbers = SheetNumbers(self._character.numbers, dice)
        self._npc = QCheckBox()
        self._npc.setAccessibleName("NPC")
        self._npc.setFixedWidth(px(NPC_WIDTH))
        self._npc.setChecked(self._character.npc)
        self.skills = Button("Skills…", self._edit_details, role="small")
        self.more = Button("⋯", tip="Party order, and removing", role="small", name="More")
        self._cells = row(gap=GAP)
        self._inner: list[QWidget] = []
        self.setLayout(
            row(self.name, self._cells, self._npc, self.skills, self.more, None, gap=GAP)
        )
        self.use_rules(state, brief)

    def use_rules(self, state: State, brief: bool) -> None:
        self._book = rulebook(state)
        self.numbers.use_rules(self._book, brief)
        self.name.setFixedWidth(name_width(len(self.numbers.fields)))
        for extra in (self._npc, self.skills):
            extra.setVisible(not brief)
        for widget in self._inner:
            self._cells.removeWidget(widget)
            widget.hide()
        self._inner = [w for field in self.numbers.fields for w in self.numbers.widgets[field.key]]
        for widget in self._inner:
            self._cells.addWidget(widget)
            widget.show()
        self.skills.show_text("Skills…" if self._book.has_skills else "Details…")

    def tab_stops(self) -> list[QWidget]:
        return [self.name, *self._inner, self._npc, self.skills, self.more]

    def entry_cells(self) -> list[QWidget]:
        """Return the cells from which Enter goes on to the next name."""
        return [self.name, *(w for w in self._inner if not isinstance(w, Button)), self._npc]

    def is_blank(self) -> bool:
        return self.who is None and not self.name.text().strip() and self.numbers.is_blank()

    def sheet(self, position: int) -> SheetEdit:
        try:
            return replace(self._with(self.numbers.changes()), position=position)
        except Refusal as refusal:
            raise Refusal(f"{self.name.text()}: {refusal}") from None

    def legible_sheet(self) -> SheetEdit:
        """Return the sheet without the cells that can't be read."""
        return self._with(self.numbers.legible_changes())

    def _with(self, changes: Changes) -> SheetEdit:
        numbers = (*self._details.numbers, *changes)
        name, npc = self.name.text(), self._npc.isChecked()
        return replace(self._details, name=name, npc=npc, numbers=numbers)

    def _edit_details(self) -> None:
        details, sheet = self._details, self._character
        if details != SheetEdit(self.who):
            sheet = replace(
                sheet,
                status=details.status or sheet.status,
                shown=bool(details.shown),
                own_dice=bool(details.own_dice),
                skills=tuple(Skill(name, n) for name, n in details.skills if n is not None),
            )
        numbers = changed(sheet.numbers, self.legible_sheet().numbers)
        sheet = replace(sheet, name=self.name.text(), npc=self._npc.isChecked(), numbers=numbers)
        DetailsDialog(self, self._book, self.who, sheet, self._keep_details).open()

    def _keep_details(self, details: SheetEdit) -> None:
        numbers = tuple((dict(self._details.numbers) | dict(details.numbers)).items())
        removed = tuple(skill for skill in self._details.skills if skill[1] is None)
        self._details = replace(details, numbers=numbers, skills=removed + details.skills)
        self.numbers.follow_details(list(numbers))
