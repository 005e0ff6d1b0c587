"""This module builds a search of the monsters, with a count beside each."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from gmscreen.binder.limits import MAX_PAGE
from gmscreen.binder.naming import simplified
from gmscreen.campaign.history import Campaign
from gmscreen.engine.foe_choices import FoeChoice, choices_for, split_block, split_count, used_foes
from gmscreen.play.fights.blocks import bestiary_of
from gmscreen.play.fights.checks import MAX_FIGHTERS
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, LineEdit, column

NAME, SUMMARY, WHERE, FEWER, COUNT, MORE = range(6)
_WIDTHS = {SUMMARY: 190, WHERE: 120, FEWER: 28, COUNT: 44, MORE: 28}
_TEXT, _ALIGNMENT = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.TextAlignmentRole.value
_FONT, _INK = Qt.ItemDataRole.FontRole.value, Qt.ItemDataRole.ForegroundRole.value
_LOOK_AGAIN_MS = 200
_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_MAY_BE_A_BLOCK = re.compile(r"\S\s*\n\s*\S|.{90}|(?i:\bh[pd]\b)")
_NONE_YET = "No monsters yet. Paste a stat block here or on any page, or drop a file of them."
_Index = QModelIndex | QPersistentModelIndex
Chosen = tuple[FoeChoice, int | str]


class _Choices(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[FoeChoice] = []
        self.counts: dict[tuple[str, str], Chosen] = {}

    def show_rows(self, rows: list[FoeChoice], counts: Sequence[Chosen]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()
        self.show_counts(counts)

    def show_counts(self, counts: Sequence[Chosen]) -> None:
        self.counts = {choice.key: (choice, count) for choice, count in counts}
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, MORE))

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return MORE + 1

    def data(self, index: _Index, role: int = _TEXT) -> Any:
        """Qt asks for many roles of every cell at each key, so the others are turned away first."""
        if role not in (_TEXT, _ALIGNMENT, _FONT, _INK):
            return None
        place = index.column()
        if role == _TEXT:
            choice = self.rows[index.row()]
            count = self.counts.get(choice.key, (choice, ""))[1]
            fewer = "−" if count else ""
            return (choice.title, choice.summary, choice.where, fewer, str(count), "+")[place]
        if role == _FONT:
            return theme.font(0.92 if NAME < place < FEWER else 1.0, bold=place >= FEWER)
        if role == _INK:
            return theme.colours().muted if NAME < place < FEWER else None
        return Qt.AlignmentFlag.AlignCenter if place >= FEWER else None


class MonsterPicker(QWidget):
    """Typing counts the best fit, as in `4 gob`. A comma keeps it, and begins the next kind."""

    changed = Signal()
    pasted = Signal(str)
    """With what may be a stat block, which has been taken out of the field."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign, self._used = campaign, used_foes(campaign)
        self._kept: dict[tuple[str, str], Chosen] = {}
        self._offered: list[FoeChoice] = []
        self._last_typed = ""
        self._is_steered = False
        """The GM has moved about in these rows, so they must stay as they are."""
        self._is_clicked = False
        """A count was clicked since the last key, so the typed words only filter the list."""
        self.search = LineEdit("Search the monsters", "A name, such as 4 goblins, or a stat block")
        self.search.setMaxLength(MAX_PAGE + 1)  # Too long a paste is refused, and not cut short.
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._typed)
        self.hint = Label(ink="muted", wrap=True)
        self._model, self.table = _Choices(self), QTableView()
        self._set_up_table()
        self._reading = QTimer(self, singleShot=True, interval=_LOOK_AGAIN_MS)
        self._reading.timeout.connect(self.follow_reading)
        self.setLayout(column(self.search, self.hint, self.table, gap=6))
        self.setFocusProxy(self.search)
        self.follow_reading()

    def _set_up_table(self) -> None:
        table = self.table
        table.setModel(self._model)
        table.setAccessibleName("Monsters")
        table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(px(28))
        header = table.horizontalHeader()
        header.hide()
        header.setMinimumSectionSize(px(20))
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for place, width in _WIDTHS.items():
            header.resizeSection(place, px(width))
        table.pressed.connect(self._clicked)
        table.doubleClicked.connect(self._clicked)

    def current(self) -> FoeChoice | None:
        index = self.table.currentIndex()
        return self._model.rows[index.row()] if index.isValid() else None

    def chosen(self) -> list[Chosen]:
        chosen, current = dict(self._kept), self.current()
        name, count = split_count(self.search.text())
        if current and name and count and not self._is_clicked:
            chosen[current.key] = current, count
        return list(chosen.values())

    def offer(self, choices: list[FoeChoice], count: int | str = 1) -> None:
        """Put them at the top of the list. One that comes alone is chosen."""
        used = {choice.key: choice for choice in self._used}
        choices = [used.get(choice.key, choice) for choice in choices]  # It keeps its alias.
        self._offered = choices + self._offered
        if len(choices) == 1:
            self._kept[choices[0].key] = choices[0], count
        self.search.clear()
        self._show_rows()

    def follow_reading(self) -> None:
        """Show the first monsters of a large bestiary as they are read, and then all of them."""
        is_read = bestiary_of(self._campaign).is_ready()
        if not is_read:
            self._reading.start()
        if not self._is_steered and (is_read or not self._model.rows):
            self._show_rows()

    def finish_reading(self) -> None:
        """Make sure that the best fit so far is the best there is."""
        if self._reading.isActive() and self.search.text():
            bestiary_of(self._campaign).everything()
            self.follow_reading()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in _MOVING_KEYS:
            QApplication.sendEvent(self.table, event)
            self._is_steered = True
            self._show_counts()
            return True
        if is_press and isinstance(event, QKeyEvent) and event.text() == ",":
            self.finish_reading()  # A comma keeps the best fit, which may not be read yet.
        return False

    def _typed(self, text: str) -> None:
        before = self._last_typed
        if len(text) > len(before) + 1 and _MAY_BE_A_BLOCK.search(text):
            self.search.setText(before)
            self.pasted.emit(text.removeprefix(before))
        elif text == f"{before}," and (current := self.current()) and not _goes_on(current, text):
            self._kept = dict(self._model.counts)
            self.search.clear()
        else:
            self._last_typed, self._is_clicked = text, False
            if split_count(text)[0] == split_count(before)[0]:
                self._show_counts()
            else:
                self._show_rows()

    def _show_rows(self) -> None:
        name = split_count(self.search.text())[0]
        first = [] if name else [*(choice for choice, _ in self._kept.values()), *self._offered]
        rows = first + choices_for(self._campaign, self._offered + self._used, name)
        self._model.show_rows(list({choice.key: choice for choice in rows}.values()), ())
        self._is_steered = False
        # An orc is no sorcerer, so a fit within a word is listed but not chosen.
        fits = name and rows and f" {simplified(name)[:3]}" in f" {simplified(rows[0].name)}"
        if fits or (len(self._offered) == 1 and not name and rows[0] is self._offered[0]):
            self.table.selectRow(0)
        if not bestiary_of(self._campaign).is_read:
            self.hint.show_text("Still reading the monsters…")
        elif split_block(self.search.text()):
            self.hint.show_text("Press Enter to read this as a stat block.")
        else:
            self.hint.show_text(
                "" if rows else f"No monster is called “{name}”." if name else _NONE_YET
            )
        self.hint.setVisible(not rows)
        self._show_counts()

    def _show_counts(self) -> None:
        self._model.show_counts(self.chosen())
        self.changed.emit()

    def _clicked(self, index: QModelIndex) -> None:
        """A click on a name chooses one of it. The signs add one more, or take one away."""
        choice, place = self._model.rows[index.row()], index.column()
        was = self._model.counts.get(choice.key, (choice, 0))[1]
        count = was or split_count(self.search.text())[1]
        if place in (FEWER, MORE):
            step = 1 if place == MORE else -1
            count = min(MAX_FIGHTERS, (was if isinstance(was, int) else 0) + step)
        self._is_clicked = self._is_steered = True
        self._kept[choice.key] = choice, count
        if isinstance(count, int) and count < 1:
            del self._kept[choice.key]
        self._show_counts()


def _goes_on(choice: FoeChoice, typed: str) -> bool:
    """Say whether the typed comma is part of this name, as in `Devil, Barbed`."""
    return choice.name.casefold().startswith(split_count(typed)[0].casefold())
