"""This module shows the party in one grid that Tab walks through, with only the
columns that its rules use.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QWidget

from gmscreen.campaign.state import State
from gmscreen.dice.sources import Dice
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import EditParty
from gmscreen.play.handlers.party import SheetRefusal
from gmscreen.refusal import Refusal
from gmscreen.ui.sheets import grid_row
from gmscreen.ui.sheets.grid_row import CharacterRow
from gmscreen.ui.sheets.numbers import GAP, column_width, first_fields, sheet_fields
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    Label,
    add_item,
    column,
    discard,
    pop_up,
    resize_within_screen,
    row,
)

HINT = (
    "Tab walks along a row, and Enter goes to the next name. An empty cell takes its usual value."
)


class PartyGrid(QScrollArea):
    def __init__(self, state: State, dice: Dice, brief: bool = False) -> None:
        super().__init__()
        self.brief = brief
        """A brief grid shows only the names and the few numbers that the game needs."""
        self._state, self._dice = state, dice
        self._removed: list[str] = []
        self.rows: list[CharacterRow] = []
        self._header, self._list = QWidget(), column(gap=3)
        self._layout = column(self._header, self._list, None, gap=2)
        content = QWidget()
        content.setLayout(self._layout)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setWidget(content)
        self.setMinimumHeight(px(150))
        for who in (*state.order, None):
            self._add_row(who)
        self.use_rules(state)

    def natural_width(self) -> int:
        """Return the width that it needs at the normal text size."""
        return round(self.rows[0].sizeHint().width() / px(100) * 100) + 50

    def use_rules(self, state: State) -> None:
        self._state = state
        fields = (first_fields if self.brief else sheet_fields)(rulebook(state))
        titles = [("Name", grid_row.name_width(len(fields)))]
        for field in fields:
            title = field.label if field.levels else field.label.replace(" ", "\n")
            titles.append((title, column_width(field)))
        titles += [] if self.brief else [("NPC", px(grid_row.NPC_WIDTH))]
        labels = [Label(text, "muted", 0.85) for text, _ in titles]
        for label, (_, width) in zip(labels, titles, strict=True):
            label.setFixedWidth(width)
            label.setAlignment(Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft)
        old, self._header = self._header, QWidget()
        self._header.setLayout(row(*labels, None, gap=GAP))
        self._layout.removeWidget(old)
        self._layout.insertWidget(0, self._header)
        discard(old)
        for line in self.rows:
            line.use_rules(state, self.brief)
        self._arrange()

    def every_number_button(self) -> Button:
        """Return a button for its dialog that ends the brief view, and widens the dialog."""

        def show_all() -> None:
            button.hide()
            self.brief = False
            self.use_rules(self._state)
            wide = QSize(px(self.natural_width()), 0)
            resize_within_screen(self.window(), self.window().size().expandedTo(wide))

        button = Button("Show every number", show_all)
        return button

    def new_rows(self) -> list[CharacterRow]:
        return [line for line in self.rows if line.who is None and not line.is_blank()]

    def submit(self, perform: Callable[[EditParty], object]) -> None:
        """A refusal names the character, and puts the cursor in the cell at fault."""
        lines = [line for line in self.rows if not line.is_blank()]
        sheets = tuple(line.sheet(position) for position, line in enumerate(lines))
        try:
            perform(EditParty(sheets, tuple(self._removed)))
        except SheetRefusal as refusal:
            line = lines[refusal.index]
            cell = line.numbers.cell(refusal.key) or line.name
            cell.setFocus()
            cell.selectAll()
            name = line.name.text().strip() or f"Row {self.rows.index(line) + 1}"
            raise Refusal(f"{name}: {refusal}") from None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        line = watched.parent()
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if is_enter and isinstance(line, CharacterRow) and line is not self.rows[-1]:
                following = self.rows[self.rows.index(line) + 1]
                following.name.setFocus()
                self.ensureWidgetVisible(following.name)
                return True
        return super().eventFilter(watched, event)

    def _add_row(self, who: str | None) -> None:
        line = CharacterRow(self._state, who, self._dice, self.brief)
        line.name.textEdited.connect(self._keep_a_blank_row)
        line.more.clicked.connect(lambda: pop_up(line.more, partial(self._fill_menu, line)))
        self.rows.append(line)

    def _keep_a_blank_row(self) -> None:
        if not self.rows[-1].is_blank():
            self._add_row(None)
            self._arrange()

    def _arrange(self) -> None:
        for line in self.rows:
            self._list.removeWidget(line)
            self._list.addWidget(line)
            for cell in line.entry_cells():
                cell.installEventFilter(self)
        for first, second in pairwise(stop for line in self.rows for stop in line.tab_stops()):
            self.setTabOrder(first, second)

    def _fill_menu(self, line: CharacterRow, menu: QMenu) -> None:
        place, last = self.rows.index(line), len(self.rows) - 1
        for text, to in (("Move up", place - 1), ("Move down", place + 1)):
            movable = 0 <= to < last and place < last
            add_item(menu, text, partial(self._move, line, to) if movable else None)
        add_item(menu, "Remove", partial(self._remove, line) if place < last else None)

    def _move(self, line: CharacterRow, to: int) -> None:
        self.rows.remove(line)
        self.rows.insert(to, line)
        self._arrange()

    def _remove(self, line: CharacterRow) -> None:
        self.rows.remove(line)
        self._removed += [line.who] if line.who else []
        discard(line)
