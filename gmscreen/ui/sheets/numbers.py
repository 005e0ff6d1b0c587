"""This module shows a sheet's numbers as cells to type in.

An empty cell means the value that it shows faintly.
"""

from collections.abc import Iterable
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.saved import Numbers
from gmscreen.dice.sources import Dice
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import MAX_COUNT, Field
from gmscreen.rules.health import AC, INITIATIVE, MAX_HP, TEMP
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import as_number, signed
from gmscreen.ui import theme
from gmscreen.ui.sheets.scores import ScoresPopup
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, ComboBox, LineEdit, set_tip

GAP, _PARTS_WIDTH = 3, 70
_SCORE = "score"
_MOST_PLAIN_MODIFIER = 5
"""A larger number without a sign is a score."""

Changes = list[tuple[str, int | None]]


def changed(numbers: Numbers, changes: Iterable[tuple[str, int | None]]) -> dict[str, int]:
    return {key: n for key, n in {**numbers, **dict(changes)}.items() if n is not None}


def is_yes_or_no(field: Field) -> bool:
    """Return whether the field is a tick box among the details, as being a halfling is."""
    return field.flag or ((field.low, field.high) == (0, 1) and not field.resource)


def sheet_fields(book: Rulebook) -> list[Field]:
    """Return the grid's columns. Of a number that runs down in play, only its maximum is here.

    An attribute's score shares its modifier's cell.
    """
    scores = {field.score for field in book.fields}
    return [
        field
        for field in book.settable
        if field in book.fields
        and not (
            field.token
            or field.group
            or field.tallied
            or is_yes_or_no(field)
            or field.key in scores
            or field is TEMP
            or field.default == MAX_COUNT  # XP and gold have no maximum to speak of.
        )
        and (not field.resource or field is book.luck or not field.full)
    ]


def first_fields(book: Rulebook) -> list[Field]:
    """Return the few numbers without which the game can't be played as it is meant to be."""
    fields, maximums = sheet_fields(book), {field.maximum for field in book.fields}
    maximums -= {book.luck.maximum} if book.luck else set()  # Luck starts at its own.
    needed = [
        field
        for field in fields
        if field.levels or field.sets or not (field.optional or field.full or field.key in maximums)
    ]
    from_a_file = not all(map(book.is_built_in, book.games))
    return needed + [f for f in fields if f in (MAX_HP, AC) and (from_a_file or not needed)]


def column_width(field: Field) -> int:
    if field.levels:
        widths = (theme.metrics().horizontalAdvance(text) for text, _ in _levels(field))
        return max(widths) + px(34)
    return _cell_width(field) + (px(_PARTS_WIDTH) + px(GAP) if field.parts else 0)


def _cell_width(field: Field) -> int:
    longest = max(theme.metrics(0.85).horizontalAdvance(word) for word in field.label.split())
    return max(px(38), longest + px(6))


def _levels(field: Field) -> list[tuple[str, int]]:
    return [(f"{label} ({signed(n)})" if n else label, n) for n, _, label in field.levels]


class _Cell(LineEdit):
    """A click selects the whole number, so that a 5 typed over a 4 doesn't make 45."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.hasSelectedText():
            self.selectAll()


class SheetNumbers:
    """What was typed under other rules is kept, should they be chosen again."""

    def __init__(self, numbers: Numbers, dice: Dice) -> None:
        self._numbers, self._dice = numbers, dice
        self.fields: list[Field] = []
        self._initiative: Field | None = None
        self._without_default: set[str] = set()
        self._details: Changes = []
        self.widgets: dict[str, list[QWidget]] = {}
        self._cells: dict[str, LineEdit] = {}
        self._boxes: dict[str, ComboBox] = {}

    def use_rules(self, book: Rulebook, brief: bool = False) -> None:
        self.fields = first_fields(book) if brief else sheet_fields(book)
        self._initiative = book.initiative
        self._without_default = {f.key for f in self.fields if not book.has_one_default(f)}
        for field in self.fields:
            if field.key not in self.widgets:
                self.widgets[field.key] = self._make(field)
            if cell := self._cells.get(field.key):
                cell.setFixedWidth(_cell_width(field))
                set_tip(cell, self._tip(field))
        self._show_defaults()

    def _tip(self, field: Field) -> str:
        if field is INITIATIVE and self._initiative:
            usual = self._initiative.label
            return f"Leave it empty to use {usual}. A bonus here replaces {usual}."
        return "A modifier, such as 2 or −1, or a score, such as 14" if field.from_score else ""

    def cell(self, key: str) -> LineEdit | None:
        fields = (field for field in self.fields if key in (field.key, field.score))
        return next((self._cells.get(field.key) for field in fields), None)

    def is_blank(self) -> bool:
        return not any(cell.text() for field in self.fields if (cell := self.cell(field.key)))

    def changes(self) -> Changes:
        """A refusal leaves the cursor in the cell at fault."""
        changes: Changes = []
        for field in self.fields:
            try:
                changes += self._changes_to(field)
            except Refusal:
                self._cells[field.key].setFocus()
                raise
        return changes

    def legible_changes(self) -> Changes:
        """Return the changes without those of the cells that can't be read."""
        changes: Changes = []
        for field in self.fields:
            with suppress(Refusal):
                changes += self._changes_to(field)
        return changes

    def _changes_to(self, field: Field) -> Changes:
        if field.levels:
            value = self._boxes[field.key].currentData()
            return [(field.key, value)] if value != field.value(self._numbers) else []
        text = self._cells[field.key].text().strip()
        if text == self._text_of(field):
            return []
        if field.from_score:
            return self._attribute(field, text)
        return [(field.key, _sum(field, text))]

    def _attribute(self, field: Field, text: str) -> Changes:
        digits = text.lower().removeprefix(_SCORE).strip()
        number, is_named = _sum(field, digits), digits != text.lower()
        if not number or not (is_named or _is_plain_score(field, digits)):
            forgotten: Changes = [(field.score, None)] if field.score in self._numbers else []
            return [*forgotten, (field.key, number)]
        if field.score:
            return [(field.score, number)]
        if (modifier := field.from_score and field.from_score(number)) is None:
            raise Refusal(f"{number} can't be a score of {field.label}.")
        return [(field.key, modifier)]

    def _make(self, field: Field) -> list[QWidget]:
        if field.levels:
            self._boxes[field.key] = box = ComboBox(field.label)
            box.setFixedWidth(column_width(field))
            box.offer(_levels(field), field.value(self._numbers))
            return [box]
        self._cells[field.key] = cell = _Cell(field.label, text=self._text_of(field))
        cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
        cell.textChanged.connect(lambda: self._show_defaults())
        return [cell, self._scores_button(field.parts, cell)] if field.parts else [cell]

    def _scores_button(self, parts: tuple[int, int, int], cell: LineEdit) -> Button:
        def use(total: int) -> None:
            cell.setText(str(total))

        button = Button("Scores…", tip="Enter or roll the scores", role="small", name="Scores")
        button.clicked.connect(lambda: ScoresPopup(button, parts, self._dice, use))
        button.setFixedWidth(px(_PARTS_WIDTH))
        return button

    def _text_of(self, field: Field) -> str:
        """A value that is full stays empty, so that it is seen to follow its maximum."""
        if field.score in self._numbers:
            score = str(self._numbers[field.score])
            return score if _is_plain_score(field, score) else f"{_SCORE} {score}"
        value = self._numbers.get(field.key)
        if value is None or (field.full and value == field.full(self._numbers)):
            return ""
        return signed(value) if field.signed else str(value)

    def follow_details(self, numbers: Changes) -> None:
        """Take the numbers that were given apart from these cells, for the defaults' sake."""
        self._details = numbers
        self._show_defaults()

    def _show_defaults(self) -> None:
        numbers: dict[str, int] = {}
        for field in self.fields:
            if (cell := self._cells.get(field.key)) is None:
                continue
            has_none = field.optional and field.default is None and not field.signed
            has_none |= field.key in self._without_default
            default = (signed if field.signed else str)(field.value(numbers))
            cell.setPlaceholderText("" if field.sets or has_none else default)
            typed = as_number(cell.text().strip())
            if (
                typed is not None
                and field.from_score
                and _is_plain_score(field, cell.text().strip())
            ):
                typed = field.from_score(typed)
            if typed is not None and (field.key not in numbers or cell.isModified()):
                numbers[field.key] = typed
            if field.sets:
                self._work_out(field, typed, numbers)
        if self._initiative and (cell := self._cells.get(INITIATIVE.key)):
            cell.setPlaceholderText(signed(self._initiative.value(self._without_cells() | numbers)))

    def _without_cells(self) -> dict[str, int]:
        """Return the sheet's numbers that have no cell here, such as Pathfinder's Perception."""
        numbers = changed(self._numbers, self._details)
        return {key: number for key, number in numbers.items() if key not in self._cells}

    def _work_out(self, field: Field, typed: int | None, numbers: dict[str, int]) -> None:
        """A total that is emptied, or typed back as it was, leaves the other number as it was."""
        assert field.sets
        key, value = field.sets(field.low if typed is None else typed)
        changed = typed is not None and typed != self._numbers.get(field.key)
        if changed:
            numbers[key] = value
        other = next((other for other in self.fields if other.key == key), None)
        if other and key in self._cells and not self._cells[key].isModified():
            self._cells[key].setText(str(value) if changed else self._text_of(other))


def _is_plain_score(field: Field, text: str) -> bool:
    return text.isdecimal() and (as_number(text) or 0) > min(field.high, _MOST_PLAIN_MODIFIER)


def _sum(field: Field, text: str) -> int | None:
    """Read one number, or add up all the parts of a total."""
    scores = [as_number(part) for part in text.replace(",", " ").split()]
    if None in scores or len(scores) not in (0, 1, field.parts[0] if field.parts else 1):
        raise Refusal(f"{field.label} is a whole number, not “{text}”.")
    return sum(filter(None, scores)) if scores else None
