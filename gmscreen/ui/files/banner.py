"""This module builds the strip at the top of the window that says what is wrong, while play goes on
below it.
"""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from gmscreen.refusal import Refusal
from gmscreen.ui import theme
from gmscreen.ui.widgets import Button, FlowLayout, Label, column

Choices = Mapping[str, Callable[[], object]]


class Notice(QWidget):
    def __init__(self, name: str, after_change: Callable[[], None]) -> None:
        super().__init__()
        self._after_change = after_change
        self._ink: theme.Ink = "failure"
        self.setAccessibleName(name)
        self.label = Label(wrap=True)
        # A long path must not widen the window.
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.buttons: dict[str, Button] = {}
        self._choices: Choices = {}
        self._row = FlowLayout()
        self.setLayout(column(self.label, self._row, margin=7))
        self.hide()

    def say(self, text: str, choices: Choices, ink: theme.Ink = "failure") -> None:
        self._ink, self._choices = ink, choices
        self.label.show_text(text)
        if list(choices) != list(self.buttons):
            for button in self.buttons.values():
                button.hide()
                button.deleteLater()
            self.buttons = {label: self._button(label) for label in choices}
        self.show()
        self.update()
        self._after_change()

    def clear(self) -> None:
        if not self.isHidden():
            self.hide()
            self._after_change()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, edge = QPainter(self), theme.colours(), theme.px(2)
        painter.fillRect(self.rect(), colours.ink(self._ink))
        painter.fillRect(self.rect().adjusted(edge, edge, -edge, -edge), colours.card)

    def _button(self, label: str) -> Button:
        button = Button(label, lambda: self._choices[label]())
        self._row.addWidget(button)
        return button


class Banner(QScrollArea):
    """`saving` stays for as long as saves fail. `news` is for all else, and can be dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.saving = Notice("Saving problem", self._fit)
        self.news = Notice("Notice", self._fit)
        self._notices = QWidget()
        self._notices.setLayout(column(self.saving, self.news, gap=2))
        self.setAccessibleName("Notices")
        self.setWidget(self._notices)
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme.look.changed.connect(self._fit)
        self.hide()

    def tell(self, text: str, choices: Choices | None = None, ink: theme.Ink = "failure") -> None:
        self.news.say(text, {**(choices or {}), "Dismiss": self.news.clear}, ink)

    def telling(self, step: Callable[[], object]) -> None:
        try:
            step()
        except Refusal as refusal:
            self.tell(f"✗ {refusal}")

    def sizeHint(self) -> QSize:
        """With very large text it scrolls, and leaves room to play."""
        wanted = self._notices.heightForWidth(self.width())
        return QSize(0, min(wanted, self.window().height() * 2 // 5))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def _fit(self) -> None:
        self.setHidden(self.saving.isHidden() and self.news.isHidden())
        # A moment later, when new buttons have taken their places.
        QTimer.singleShot(0, self, self.updateGeometry)
