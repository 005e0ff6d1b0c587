"""This module edits a page's Markdown.

It writes to the campaign on a pause, and follows its undo.
"""

import re
from time import monotonic

from PySide6.QtCore import QEvent, QMimeData, QRegularExpression, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QTextCursor

from gmscreen.binder.die_names import DICE
from gmscreen.binder.limits import MAX_PAGE
from gmscreen.binder.pages import BinderPage
from gmscreen.model.binder import OpenBinder
from gmscreen.refusal import Refusal
from gmscreen.ui.binder.bringing import pasted_markdown
from gmscreen.ui.widgets.code_editor import CodeEditor, Syntax

MARKDOWN: Syntax = (
    (re.compile(r"^\s*(?:[-*>]|[0-9][-–0-9,+]*[.)])(?=\s)|\||(?<=\|)[-: ]{3,}(?=\|)"), "muted"),
    (re.compile(DICE), "accent"),
    (re.compile(r"\[\[[^\[\]]*\]\]"), "success"),
    (re.compile(r"`[^`]+`"), "pip"),
    (re.compile(r"^#{1,6} .*"), "accent"),
)
_BLANK = QRegularExpression(r"(?<=[0-9]\. |\| )…(?= \||$)")
_ONLY_A_BLANK = re.compile(r"[-0-9]+\. …")
_DRAFT_MS = 350
_PAUSE_MS = 1000
_LONGEST_SECONDS = 10
"""For typing that never pauses."""
_UNDO_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class PageEditor(CodeEditor):
    trouble = Signal(str)
    """Why what is typed can't be kept; empty once it can."""
    given_files = Signal(object)
    """With the data of a drop or a paste that holds files or a picture."""

    def __init__(self, binder: OpenBinder) -> None:
        super().__init__("The page's text", MARKDOWN)
        self._binder, self._controller = binder, binder.controller
        self._page: BinderPage | None = None
        self._unsaved = self._following = False
        self._due = 0.0
        self.pause, self.draft = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        self.pause.timeout.connect(self.save)
        self.draft.timeout.connect(self._show_draft)
        self.setPlaceholderText("Write or paste. A numbered list becomes a table that rolls.")
        # There is one undo, the campaign's, and it lasts through a restart.
        self.setUndoRedoEnabled(False)
        self.textChanged.connect(self._typed)
        self.cursorPositionChanged.connect(self._moved)
        self._controller.finish_typing.connect(self.save)
        self._controller.loaded.connect(self._start_afresh)

    def save(self) -> None:
        self.pause.stop()
        if not (self._unsaved and self._page):
            return
        self._unsaved = False  # Writing refreshes the window, which may ask for a save again.
        cursor, key = self.textCursor(), self._page.key
        from_end = self.document().characterCount() - cursor.position()
        try:
            self._binder.write(self._page, self.text())
        except Refusal as refusal:
            self._unsaved = True
            self.trouble.emit(f"Not saved. {refusal}")
        else:
            self._settle()
            self.catch_up()
            if self._page.key != key:  # The page was full, and its end has become a new one.
                cursor = self.textCursor()
                cursor.setPosition(max(0, self.document().characterCount() - from_end))
                self.setTextCursor(cursor)

    def catch_up(self) -> None:
        page, was = self._binder.page(), self._page
        if self._unsaved or page is was or not self._binder.is_own(page):
            return
        self._page, self._following = page, True
        if was and was.key == page.key:
            if page.text != self.text():
                self.replace_text(page.text)
                self.draft.start(0)
        else:
            self.setPlainText(page.text)
            self.go_to_line(self._binder.bookmarks.line(page.key))
        self._following = False

    def begin_writing(self) -> None:
        self.catch_up()
        if self.document().blockCount() <= 3:
            self.moveCursor(QTextCursor.MoveOperation.End)
        elif line := self._binder.bookmarks.line(self._binder.page().key):
            self.go_to_line(line)
        self.setFocus()

    def go_to_line(self, line: int) -> None:
        if (block := self.document().findBlockByNumber(line)).isValid():
            self._following = True
            self.setTextCursor(QTextCursor(block))
            self._following = False
            self.verticalScrollBar().setValue(block.firstLineNumber())

    def insert_block(self, text: str, selected: str) -> None:
        """Insert text on lines of its own, with the words that are to be typed over selected."""
        cursor = self.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        self.setTextCursor(cursor)
        gap = "\n\n" if cursor.block().text() else "\n" if cursor.block().previous().text() else ""
        self.insertPlainText(f"{gap}{text}\n")
        if selected:
            self.find(selected, self.document().FindFlag.FindBackward)
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and any(map(event.matches, _UNDO_KEYS)):
            return False
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and self._goes_on(event):
            return self._select_blank(self.textCursor().selectionEnd()) or super().event(event)
        return super().event(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        cursor = self.textCursor()
        if not cursor.hasSelection() and _ONLY_A_BLANK.fullmatch(cursor.block().text()):
            self._select_blank(cursor.block().position())

    def _goes_on(self, event: QKeyEvent) -> bool:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        return event.key() == Qt.Key.Key_Tab or (is_enter and self.textCursor().atBlockEnd())

    def _select_blank(self, start: int) -> bool:
        """Select the next … of the table that is being filled in, if it has one."""
        block, blank = self.document().findBlock(start), self.document().find(_BLANK, start)
        while block.text() and block != blank.block():
            block = block.next()
        if blank.isNull() or block != blank.block():
            return False
        self.setTextCursor(blank)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._unsaved:
            # Not at once: the keyboard may be leaving in the middle of another action.
            self.pause.start(0)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls() or source.hasImage()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """What couldn't be saved is kept out, or it would hold up all that is typed after it."""
        has_files = any(url.isLocalFile() for url in source.urls())
        if has_files or (source.hasImage() and not source.hasText()):
            self.given_files.emit(source)
            return
        try:
            pasted = pasted_markdown(source)
        except Refusal as refusal:
            self.trouble.emit(str(refusal))
            return
        if len(self.text()) - len(self.textCursor().selectedText()) + len(pasted) > MAX_PAGE:
            self.trouble.emit(f"Not pasted: a page holds {MAX_PAGE:,} characters.")
        else:
            self.paste_text(pasted)

    def _typed(self) -> None:
        if self._following:
            return
        if not self._unsaved:
            self._unsaved, self._due = True, monotonic() + _LONGEST_SECONDS
            self._controller.typing.emit(True)
        self.pause.start(_PAUSE_MS if monotonic() < self._due else 0)
        self.draft.start(_DRAFT_MS)

    def _moved(self) -> None:
        if not self._following:
            self.draft.start(_DRAFT_MS)

    def _show_draft(self) -> None:
        if self._page and self._page.key == self._binder.page().key:
            self._binder.show_draft(self.text(), self.textCursor().blockNumber())

    def _start_afresh(self) -> None:
        self._page = None
        self._settle()

    def _settle(self) -> None:
        self.pause.stop()
        self._unsaved = False
        self._controller.typing.emit(False)
        self.trouble.emit("")
