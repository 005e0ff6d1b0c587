"""The campaign's notes: written to the campaign on a pause, and following its undo."""

import re
from time import monotonic

from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from gmscreen.model.controller import Controller
from gmscreen.play.actions import WriteNotes
from gmscreen.refusal import Refusal
from gmscreen.text import edited_part

_PAUSE_MS = 1000
_LONGEST_SECONDS = 10
"""For typing that never pauses."""
_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f]")


class NotesEditor(QPlainTextEdit):
    trouble = Signal(str)
    """Why what is typed can't be kept; empty once it can."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._saved = ""
        self._unsaved = False
        self._due = 0.0
        self.pause = QTimer(self, singleShot=True)
        self.pause.timeout.connect(self.save)
        self.setAccessibleName("The campaign's notes")
        self.setPlaceholderText("Names, debts, what the oracle said. Only you see these.")
        self.setTabChangesFocus(True)
        # There is one undo, the campaign's, and it lasts through a restart.
        self.setUndoRedoEnabled(False)
        self.textChanged.connect(self._typed)
        controller.finish_typing.connect(self.save)
        controller.loaded.connect(self._start_afresh)

    def text(self) -> str:
        """`toPlainText` would turn no-break spaces into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n")

    def save(self) -> None:
        self.pause.stop()
        if not self._unsaved:
            return
        try:
            self._controller.attempt(WriteNotes(self.text()))
        except Refusal as refusal:
            self.trouble.emit(f"Not saved. {refusal}")
        else:
            self._settle_on(self._controller.campaign.notes)

    def catch_up(self) -> None:
        """Only the part that differs is replaced, so the cursor and the view stay put."""
        notes = self._controller.campaign.notes
        if self._unsaved or notes == self._saved:
            return
        old, was_empty = self.text(), self.document().isEmpty()
        start, removed, inserted = edited_part(old, notes)
        cursor = QTextCursor(self.document())
        cursor.setPosition(_qt_length(old[:start]))
        cursor.setPosition(_qt_length(old[:start] + removed), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(inserted)
        if was_empty and not self.hasFocus():
            self.moveCursor(QTextCursor.MoveOperation.Start)
        self._settle_on(notes)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if any(event.matches(key) for key in _UNDO_KEYS):
                return False
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._unsaved:
            # Not at once: the keyboard may be leaving in the middle of another action.
            self.pause.start(0)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """What couldn't be saved is kept out, or it would hold up all that is typed after it."""
        pasted = _CONTROLS.sub("", source.text())
        kept = len(self.text()) - len(self.textCursor().selectedText())
        if kept + len(pasted) > MAX_CAMPAIGN_NOTES:
            self.trouble.emit(f"Not pasted: the notes hold {MAX_CAMPAIGN_NOTES:,} characters.")
        else:
            self.insertPlainText(pasted)
            self.ensureCursorVisible()

    def _typed(self) -> None:
        if not self._unsaved:
            self._unsaved, self._due = True, monotonic() + _LONGEST_SECONDS
            self._controller.typing.emit(True)
        self.pause.start(_PAUSE_MS if monotonic() < self._due else 0)

    def _start_afresh(self) -> None:
        self.clear()
        self._settle_on("")

    def _settle_on(self, notes: str) -> None:
        self.pause.stop()
        self._saved, self._unsaved = notes, False
        self._controller.typing.emit(False)
        self.trouble.emit("")


def _qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
