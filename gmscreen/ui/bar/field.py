"""This module builds the command bar's field: completion, history, and a mark under the place that
is wrong.
"""

from PySide6 import QtGui
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)

from gmscreen import commands
from gmscreen.model import preferences
from gmscreen.model.controller import Controller
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_LINE, folded
from gmscreen.ui import theme
from gmscreen.ui.widgets import LineEdit
from gmscreen.ui.widgets.controls import qt_length
from gmscreen.ui.widgets.painted import Run, paint_runs

_HISTORY = 200
_HINT, _SHORT_HINT = "Type a roll, or a search", "Type a roll"


class CommandField(LineEdit):
    """Tab takes the completion or the suggestion; Up and Down walk through earlier lines."""

    def __init__(self, controller: Controller) -> None:
        super().__init__("Command bar")
        self._controller = controller
        self.leaves_on_escape = True
        self.setClearButtonEnabled(True)
        self.setMaxLength(MAX_LINE + 1)
        self._history: list[str] = []
        self._recalled = 0
        self._draft = ""
        self._start = 0
        self.options: list[str] = []
        self._cycle: int | None = None
        self._fault: Refusal | None = None
        self._jumped = False
        self.textChanged.connect(self._find_options)
        self.textEdited.connect(self._restore_slash)
        controller.finish_typing.connect(self._put_line_by)
        controller.loaded.connect(lambda: self.setText(preferences.text(self._line_key())))

    def _line_key(self) -> str:
        return f"half-typed/{self._controller.campaign.id}"

    def _put_line_by(self) -> None:
        """Keep a half-typed line until this campaign is next opened."""
        if self.text():
            preferences.put(self._line_key(), self.text())
        elif preferences.text(self._line_key()):
            preferences.forget(self._line_key())

    def jump_in(self, typed: str = "") -> None:
        """Take the keyboard, and type the key that was pressed elsewhere."""
        self.window().activateWindow()
        self.setFocus()
        self.end(False)
        if typed == "/":
            self._jumped = not self.text()
        elif typed:
            self.insert(typed)
        else:
            self.selectAll()

    def _restore_slash(self, text: str) -> None:
        """Put back the slash of `/r 2d6`. Any other only says that a line begins."""
        if self._jumped and text.lower() == "r ":
            self.setText(f"/{text}")
        self._jumped &= text.lower() == "r"

    def remember(self, line: str) -> None:
        self._history = [*(old for old in self._history[-_HISTORY:] if old != line), line]
        self._recalled = len(self._history)

    def mark(self, fault: Refusal | None) -> None:
        if fault is None and self._fault is None:
            return
        self._fault = fault
        marks = []
        if fault and fault.span and fault.span[0] < fault.span[1]:
            style = QtGui.QTextCharFormat()
            style.setForeground(theme.colours().failure)
            style.setUnderlineColor(theme.colours().failure)
            style.setUnderlineStyle(style.UnderlineStyle.WaveUnderline)
            start, end = (qt_length(self.text()[:offset]) for offset in fault.span)
            kind = QInputMethodEvent.AttributeType.TextFormat
            marks = [
                QInputMethodEvent.Attribute(kind, start - self.cursorPosition(), end - start, style)
            ]
        # A line edit has no formats of its own, but it shows an input method's.
        if not self.hasSelectedText():
            QCoreApplication.sendEvent(self, QInputMethodEvent("", marks))

    def event(self, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Tab and self.text() and self._complete():
                return True
            self._cycle = None
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and _pastes_more_than_a_line(event):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "/" and not self.text():
            self._jumped = True
            return
        if event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
            return
        if self._recalled == len(self._history):
            self._draft = self.text()
        step = -1 if event.key() == Qt.Key.Key_Up else 1
        self._recalled = max(0, min(self._recalled + step, len(self._history)))
        self.setText([*self._history, self._draft][self._recalled])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        fits = Run(_HINT).width() + theme.px(14) <= self.width()
        self.setPlaceholderText(_HINT if fits else _SHORT_HINT)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        typed = self.text()[self._start :]
        at_end = self.hasFocus() and self.cursorPosition() == qt_length(self.text())
        if typed and at_end and self.options and folded(self.options[0]).startswith(folded(typed)):
            area = self.rect().adjusted(self.cursorRect().center().x() + 1, 0, -4, 0)
            paint_runs(QPainter(self), area, [Run(self.options[0][len(typed) :], "muted")])

    def _find_options(self, text: str) -> None:
        if self._cycle is None:
            self._start, self.options = (
                commands.completions(self._controller.campaign, text) if text else (0, [])
            )

    def _complete(self) -> bool:
        text, fault = self.text(), self._fault
        if self._cycle is None and fault and fault.span and fault.suggestion is not None:
            self.setText(text[: fault.span[0]] + fault.suggestion + text[fault.span[1] :])
            return True
        if not self.options:
            return False
        option = self.options[0 if self._cycle is None else (self._cycle + 1) % len(self.options)]
        only = len(self.options) == 1
        self._cycle = None if only else self.options.index(option)
        gap = " " if only and not option.endswith("=") else ""
        self.setText(text[: self._start] + option + gap)
        return True


def _pastes_more_than_a_line(event: QKeyEvent) -> bool:
    """Return whether the key would paste cells, a page or a file, which the window takes."""
    if not event.matches(QKeySequence.StandardKey.Paste):
        return False
    data = QGuiApplication.clipboard().mimeData()
    return data is not None and (data.hasUrls() or "\n" in data.text().strip())
