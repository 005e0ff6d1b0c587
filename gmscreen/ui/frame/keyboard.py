"""This module decides where a key that types something goes, when the keyboard isn't in a field.

No such key is a Qt shortcut. A shortcut goes by the key, which differs between keyboards and is
fired by AltGr; this goes by what the key types.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QDockWidget,
    QLineEdit,
    QMainWindow,
    QMenuBar,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from gmscreen.engine.prompts import dice_prompt
from gmscreen.model.controller import Controller
from gmscreen.ui.frame.menus import Menus
from gmscreen.ui.stage.prompt import ANSWER_KEYS
from gmscreen.ui.widgets.keys import TAKES_DIGITS, in_latin, latin_shortcut, single_keys, typed_by

_FIELDS = QLineEdit | QAbstractSpinBox | QPlainTextEdit | QTextEdit


class Keyboard(QObject):
    def __init__(
        self,
        window: QMainWindow,
        controller: Controller,
        menus: Menus,
        faces: QLineEdit,
        open_bar: Callable[[str], object],
    ) -> None:
        super().__init__(window)
        self._window, self._controller, self._menus = window, controller, menus
        self._faces, self._open_bar = faces, open_bar
        window.installEventFilter(self)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if shortcut := latin_shortcut(event):
            QApplication.sendEvent(watched, shortcut)
            return True
        # A key that a field turns down comes on to the window, but was still meant for the field.
        focus = QApplication.focusWidget()
        in_field = isinstance(focus, _FIELDS) and not focus.isReadOnly()
        if not self._controller.is_open or isinstance(focus, QMenuBar):
            return False
        if focus is self._faces and in_field:
            return self._at_the_prompt(event)
        return not in_field and self._outside_fields(event)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """Watch the focused widget, since a list would take letters to search itself with."""
        if old and old is not self._window:
            old.removeEventFilter(self)
        if new and (new.window() is self._window or isinstance(new.window(), QDockWidget)):
            new.installEventFilter(self)

    def _at_the_prompt(self, event: QKeyEvent) -> bool:
        typed, so_far = typed_by(event), self._faces.text()
        if typed.isalpha() and self._begins_natural(so_far + typed):
            return False
        if typed.isalpha() and so_far.isalpha():  # It was `next` after all, and not `nat`.
            self._faces.clear()
            self._open_bar(so_far + typed)
            return True
        if so_far or not (typed.isalpha() or typed in ("/", "[", "]")):
            return False
        if self._answers(event):
            return not typed.isascii() and self._to_prompt(event, in_latin(typed))
        return self._to_bar_or_item(event)

    def _begins_natural(self, typed: str) -> bool:
        """Return whether this may become `nat 4`, for a roll that a player calls out."""
        prompt = dice_prompt(self._controller.engine) if "natural".startswith(typed) else None
        return prompt is not None and (prompt.totals is not None or prompt.can_ask_total)

    def _outside_fields(self, event: QKeyEvent) -> bool:
        typed = typed_by(event)
        if Qt.Key.Key_Dead_Grave <= event.key() <= Qt.Key.Key_Dead_Horn and not single_keys():
            self._open_bar("")
            return True
        if not typed.strip():
            return False  # Space presses the button that has the keyboard.
        if self._controller.desk.in_hand and (
            typed.isdecimal()
            or typed in "=+-"
            or self._answers(event)
            or self._begins_natural(typed)
        ):
            return self._to_prompt(event, in_latin(typed))
        focus = QApplication.focusWidget()
        if typed.isdecimal() and focus and focus.property(TAKES_DIGITS):
            return False
        return self._to_bar_or_item(event)

    def _answers(self, event: QKeyEvent) -> bool:
        """Return whether the key answers the prompt. The M that begins Mira doesn't."""
        typed, sheets = typed_by(event), self._controller.state.characters.values()
        is_capital = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if is_capital and not single_keys() and any(c.name.startswith(typed) for c in sheets):
            return False
        return in_latin(typed).upper() in ANSWER_KEYS

    def _to_prompt(self, event: QKeyEvent, text: str) -> bool:
        self._window.activateWindow()
        self._faces.setFocus()
        self._faces.keyPressEvent(QKeyEvent(event.type(), event.key(), event.modifiers(), text))
        return True

    def _to_bar_or_item(self, event: QKeyEvent) -> bool:
        typed = typed_by(event)
        if typed == "/" or not single_keys():
            self._open_bar(typed)
        elif not event.isAutoRepeat():
            key = in_latin(typed)
            shifted = key.isalpha() and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            if item := self._menus.with_short_line(key + key if shifted else key):
                self._menus.actions[item.name].trigger()
        return True
