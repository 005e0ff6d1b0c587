"""One character's row of the party grid. An empty cell means the value that it shows faintly."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.campaign.state import Character, Skill, State
from gmscreen.dice.sources import Dice
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Sheet
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import Field
from gmscreen.rules.health import TEMP
from gmscreen.text import as_number, signed
from gmscreen.ui import theme
from gmscreen.ui.sheets.details import DetailsDialog
from gmscreen.ui.sheets.scores import ScoresPopup
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, ComboBox, LineEdit, row

NAME_WIDTH, NPC_WIDTH, LEVEL_WIDTH, PARTS_WIDTH, GAP = 180, 32, 180, 26, 3


def grid_fields(state: State) -> list[Field]:
    """Rerolls, Clarity and the like are corrected on the card: the grid has their maximums."""
    book = rulebook(state)
    return [
        field
        for field in book.settable
        if field in book.fields
        and not (field.token or field.levels or field is TEMP)
        and (not field.resource or field is book.luck or not field.full)
    ]


def level_fields(state: State) -> list[Field]:
    return [field for field in rulebook(state).fields if field.levels and not field.flag]


def cell_width(field: Field) -> int:
    longest = max(theme.metrics(0.85).horizontalAdvance(word) for word in field.label.split())
    return max(px(36), longest + px(6))


class GridRow(QWidget):
    def __init__(self, state: State, who: str | None, dice: Dice) -> None:
        super().__init__()
        self.who, self._dice, self._state = who, dice, state
        self._character = state.characters[who] if who else Character("")
        self._details = Sheet(who)
        self.name = LineEdit("Name", "Add a name", self._character.name)
        self.name.setFixedWidth(px(NAME_WIDTH))
        self.name.setCursorPosition(0)
        self.name.editingFinished.connect(lambda: self.name.setCursorPosition(0))
        self._npc = QCheckBox()
        self._npc.setAccessibleName("NPC")
        self._npc.setFixedWidth(px(NPC_WIDTH))
        self._npc.setChecked(self._character.npc)
        self._levels: dict[Field, ComboBox] = {}
        self.skills = Button("Skills…", self._edit_details, role="small")
        self.more = Button("⋯", tip="Party order, and removing", role="small", name="More")
        self.cells: dict[str, LineEdit] = {}
        self._fields: list[Field] = []
        self._numbers = row(gap=GAP)
        self._inner: list[QWidget] = []
        parts = (self.name, self._numbers, self._npc, self.skills, self.more)
        self.setLayout(row(*parts, None, gap=GAP))
        self.use_rules(state)

    def use_rules(self, state: State) -> None:
        """What was typed under other rules is kept, should they be chosen again."""
        self._state, self._fields = state, grid_fields(state)
        for widget in self._inner:
            self._numbers.removeWidget(widget)
            widget.hide()
        self._inner = []
        for field in self._fields:
            if field.key not in self.cells:
                self.cells[field.key] = self._cell(field)
            self._inner.append(self.cells[field.key])
            if field.parts:
                self._inner.append(self._scores_button(field.parts, self.cells[field.key]))
        for field in level_fields(state):
            if field not in self._levels:
                self._levels[field] = self._level_box(field)
            self._inner.append(self._levels[field])
        for widget in self._inner:
            self._numbers.addWidget(widget)
            widget.show()
        self.skills.show_text("Skills…" if rulebook(state).has_skills else "More…")
        self._show_defaults()

    def tab_stops(self) -> list[QWidget]:
        return [self.name, *self._inner, self._npc, self.skills, self.more]

    def entry_cells(self) -> list[QWidget]:
        """Where Enter goes on to the next name."""
        return [self.name, *self.cells.values(), *self._levels.values(), self._npc]

    def is_blank(self) -> bool:
        typed = self.name.text().strip() or any(self.cells[f.key].text() for f in self._fields)
        return self.who is None and not typed

    def sheet(self, position: int) -> Sheet:
        numbers = tuple(
            (field.key, self._typed(field))
            for field in self._fields
            if self.cells[field.key].text().strip() != self._text_of(field)
        )
        levels = tuple(
            (field.key, value)
            for field in level_fields(self._state)
            if (value := self._levels[field].currentData()) != field.value(self._character.numbers)
        )
        return replace(
            self._details,
            name=self.name.text(),
            npc=self._npc.isChecked(),
            numbers=(*self._details.numbers, *numbers, *levels),
            position=position,
        )

    def _cell(self, field: Field) -> LineEdit:
        cell = LineEdit(field.label, text=self._text_of(field))
        cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
        cell.setFixedWidth(cell_width(field))
        cell.textChanged.connect(self._show_defaults)
        return cell

    def _level_box(self, field: Field) -> ComboBox:
        box = ComboBox(field.label)
        box.setFixedWidth(px(LEVEL_WIDTH))
        levels = (
            (f"{label} ({signed(value)})" if value else label, value)
            for value, _, label in field.levels
        )
        box.offer(levels, field.value(self._character.numbers))
        return box

    def _scores_button(self, parts: tuple[int, int, int], cell: LineEdit) -> Button:
        def use(total: int) -> None:
            cell.setText(str(total))

        button = Button("…", tip="Enter or roll the scores", role="small", name="Scores")
        button.clicked.connect(lambda: ScoresPopup(button, parts, self._dice, use))
        button.setFixedWidth(px(PARTS_WIDTH))
        return button

    def _text_of(self, field: Field) -> str:
        """A value that is full stays empty, so that it is seen to follow its maximum."""
        numbers = self._character.numbers
        value = numbers.get(field.key)
        if value is None or (field.full and value == field.full(numbers)):
            return ""
        return signed(value) if field.signed else str(value)

    def _typed(self, field: Field) -> int | None:
        text = self.cells[field.key].text().strip()
        scores = [as_number(part) for part in text.replace(",", " ").split()]
        allowed = (0, 1, field.parts[0] if field.parts else 1)
        if None in scores or len(scores) not in allowed:
            self.cells[field.key].setFocus()
            raise Refusal(f"{self.name.text()}: {field.label} is a whole number, not “{text}”.")
        return sum(filter(None, scores)) if scores else None

    def _show_defaults(self) -> None:
        numbers: dict[str, int] = {}
        for field in self._fields:
            cell = self.cells.get(field.key)
            if cell is None:
                continue
            default = field.value(numbers)
            cell.setPlaceholderText(
                "" if field.sets else (signed if field.signed else str)(default)
            )
            typed = as_number(cell.text().strip())
            if typed is not None and (field.key not in numbers or cell.isModified()):
                numbers[field.key] = typed
            if field.sets:
                self._work_out(field, typed, numbers)

    def _work_out(self, field: Field, typed: int | None, numbers: dict[str, int]) -> None:
        """A total that is emptied, or typed back as it was, leaves the other number as it was."""
        assert field.sets
        key, value = field.sets(field.low if typed is None else typed)
        changed = typed is not None and typed != self._character.numbers.get(field.key)
        if changed:
            numbers[key] = value
        other = next((other for other in self._fields if other.key == key), None)
        if other and key in self.cells and not self.cells[key].isModified():
            self.cells[key].setText(str(value) if changed else self._text_of(other))

    def _edit_details(self) -> None:
        details, sheet = self._details, self._character
        if details != Sheet(self.who):
            sheet = replace(
                sheet,
                status=details.status or sheet.status,
                shown=bool(details.shown),
                numbers=sheet.numbers | {k: n for k, n in details.numbers if n is not None},
                own_dice=bool(details.own_dice),
                skills=tuple(
                    Skill(name, rank) for name, rank in details.skills if rank is not None
                ),
            )
        sheet = replace(sheet, name=self.name.text(), npc=self._npc.isChecked())
        DetailsDialog(self, rulebook(self._state), self.who, sheet, self._keep_details).open()

    def _keep_details(self, details: Sheet) -> None:
        numbers = dict(self._details.numbers) | dict(details.numbers)
        removed = tuple(skill for skill in self._details.skills if skill[1] is None)
        self._details = replace(
            details, numbers=tuple(numbers.items()), skills=removed + details.skills
        )
