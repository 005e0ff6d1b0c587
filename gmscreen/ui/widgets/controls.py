"""This module holds buttons, fields and menus, with Qt's traps taken out."""

from collections.abc import Callable, Iterable
from html import escape

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import (
    QAction,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QTextDocumentFragment,
    QWheelEvent,
)
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QPushButton, QSpinBox, QWidget

from gmscreen.text import signed as with_sign
from gmscreen.text import unnumbered


def escaped(text: str) -> str:
    """Return text for a menu, button or tab, where a lone `&` would mark a shortcut."""
    return text.replace("&", "&&")


def qt_length(text: str) -> int:
    """Return the text's length as Qt counts it, with an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def elided(metrics: QFontMetrics, text: str, room: int) -> str:
    """Return as much as fits. A name such as `Goblin 2` keeps the number that tells it apart."""
    words = unnumbered(text)
    if metrics.horizontalAdvance(text) <= room or any(map(str.isdigit, words)):
        words = text
    number = text.removeprefix(words)
    room -= metrics.horizontalAdvance(number)
    cut = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room)
    return cut and cut + number


def set_tip(target: QWidget | QAction, text: str) -> None:
    target.setToolTip(f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else "")
    if isinstance(target, QWidget):
        # Without a description of its own, a screen reader would be given the tooltip's markup.
        target.setAccessibleDescription(text)


def plain_tip(widget: QWidget) -> str:
    return QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()


def add_item(menu: QMenu, text: str, run: Callable[[], object] | None = None) -> QAction:
    """Add an item to a menu. Without `run`, it is greyed."""
    action = menu.addAction(escaped(text))
    # On macOS, an item named "About the Reeve" or "Quit" would move to the application's menu.
    action.setMenuRole(QAction.MenuRole.NoRole)
    action.setEnabled(run is not None)
    if run:
        action.triggered.connect(lambda: run())
    return action


def add_choice(menu: QMenu, text: str, run: Callable[[], object], chosen: bool) -> QAction:
    """Add an item that has a tick while it is `chosen`."""
    action = add_item(menu, text, run)
    action.setCheckable(True)
    action.setChecked(chosen)
    return action


def pop_up(owner: QWidget, fill: Callable[[QMenu], object], at: QPoint | None = None) -> None:
    """Show a menu under `owner`, or at a place on the screen, without blocking."""
    # The window owns it: choosing an item may well delete the control that opened it.
    menu = QMenu(owner.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    forget_pointer(owner)
    menu.popup(owner.mapToGlobal(owner.rect().bottomLeft()) if at is None else at)


def forget_pointer(owner: QWidget) -> None:
    """Unlight what opens a pop-up. Qt doesn't tell it when the pointer leaves by way of that."""
    owner.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    owner.update()


class Button(QPushButton):
    """A click leaves the keyboard where it is. Its `role` may be `primary` or `small`."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        tip: str = "",
        role: str = "",
        name: str = "",
    ) -> None:
        super().__init__(escaped(text))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.setProperty("role", role)
        self.setAccessibleName(name)
        set_tip(self, tip)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def show_text(self, text: str) -> None:
        self.setText(escaped(text))


class LineEdit(QLineEdit):
    """While it is empty, Undo and Redo go to the campaign. Esc clears it, then leaves it."""

    def __init__(self, name: str, placeholder: str = "", text: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.leaves_on_escape = False

    def widen_for_text(self) -> None:
        """Words that are filled in must be read from their start."""
        needed = self.fontMetrics().horizontalAdvance(f"{self.text()[:60]}MMM")
        self.setMinimumWidth(max(self.minimumWidth(), needed))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
            if any(event.matches(key) for key in keys) and not self.text():
                return False
            if event.key() == Qt.Key.Key_Escape and self.leaves_on_escape:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.leaves_on_escape:
            self.clear()
            self.clearFocus()
        else:
            super().keyPressEvent(event)


class SpinBox(QSpinBox):
    def __init__(
        self, name: str, low: int, high: int, value: int = 0, signed: bool = False
    ) -> None:
        self._signed = signed
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(low, high)
        self.setValue(value)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def typed_value(self) -> int:
        """Return the value, counting what has been typed but not yet entered."""
        self.interpretText()
        return self.value()

    def textFromValue(self, value: int) -> str:
        return with_sign(value).replace("−", "-") if self._signed else str(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class ComboBox(QComboBox):
    def __init__(self, name: str, choices: Iterable[tuple[str, object]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(24)
        self._choices: list[tuple[str, object]] = []
        self._just_chosen = QTimer(self, singleShot=True)
        self.offer(choices)

    def offer(self, choices: Iterable[tuple[str, object]], current: object = None) -> None:
        """Offer these pairs of text and data, without a signal. It is cheap if they're the same."""
        choices = list(choices)
        self.blockSignals(True)
        if choices != self._choices:
            self._choices = choices
            self.clear()
            for text, data in choices:
                self.addItem(text, data)
        if current is not None:
            self.choose(current)
        self.blockSignals(False)

    def choose(self, data: object) -> None:
        """Turn to the choice that has this data, or else to the first."""
        self.setCurrentIndex(max(0, self.findData(data)))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + self.fontMetrics().height())
        super().showPopup()

    def hidePopup(self) -> None:
        if self.view().isVisible():
            self._just_chosen.start()
        super().hidePopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Drop the Enter that chose from the list, which Qt would pass on to finish the form."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and self._just_chosen.isActive()):
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
