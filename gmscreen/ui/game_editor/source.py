"""This module shows a game file's text, with its mistakes marked in it and listed below."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextCursor, QTextFormat
from PySide6.QtWidgets import QListWidget, QTextEdit, QWidget

from gmscreen.games.files.faults import Fault
from gmscreen.ui import theme
from gmscreen.ui.widgets import Label, column
from gmscreen.ui.widgets.code_editor import CodeEditor, Syntax

_TOML: Syntax = (
    (re.compile(r'(?<!")"[^"]+"(?!")'), "success"),
    (re.compile(r"^\s*\[.*\]\s*$"), "accent"),
    (re.compile(r'#[^"]*$'), "muted"),
)
_FAULT_TINT = 70


class Source(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._faults: Sequence[Fault] = ()
        self.editor = CodeEditor("Game file", _TOML)
        self.verdict = Label(wrap=True)
        self.mistakes = QListWidget()
        self.mistakes.setAccessibleName("Mistakes")
        self.mistakes.setWordWrap(True)
        self.mistakes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.mistakes.setFixedHeight(theme.px(84))
        self.mistakes.itemClicked.connect(self._go_to_mistake)
        self.mistakes.itemActivated.connect(self._go_to_mistake)
        body = column(self.editor, self.verdict, self.mistakes)
        body.setStretch(0, 1)
        self.setLayout(body)

    def show_faults(self, faults: Sequence[Fault], all_well: str) -> None:
        self._faults = faults
        self.mistakes.clear()
        self.mistakes.addItems([f"✗ {fault}" for fault in faults])
        self.mistakes.setVisible(bool(faults))
        self.verdict.show_text(f"✓ {all_well}", "success")
        self.verdict.setVisible(not faults)
        self.editor.setExtraSelections([self._marked(line) for line in {f.line for f in faults}])

    def _cursor_at(self, line: int) -> QTextCursor:
        document = self.editor.document()
        return QTextCursor(document.findBlockByNumber(min(line, document.blockCount()) - 1))

    def _marked(self, line: int) -> QTextEdit.ExtraSelection:
        mark, tint = QTextEdit.ExtraSelection(), QColor(theme.colours().failure)
        tint.setAlpha(_FAULT_TINT)
        mark.cursor = self._cursor_at(line)
        mark.format.setBackground(tint)
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        return mark

    def _go_to_mistake(self) -> None:
        self.editor.setTextCursor(self._cursor_at(self._faults[self.mistakes.currentRow()].line))
        self.editor.centerCursor()
        self.editor.setFocus()
