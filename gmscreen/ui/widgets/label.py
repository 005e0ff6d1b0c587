"""This module holds a plain-text label in one of the theme's inks."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from gmscreen.ui import theme
from gmscreen.ui.widgets.controls import elided, set_tip


class Label(QLabel):
    """With `elide` it gives way to its neighbours, and its tooltip holds the whole text."""

    def __init__(
        self,
        text: str = "",
        ink: theme.Ink = "text",
        size: float = 1.0,
        bold: bool = False,
        wrap: bool = False,
        elide: bool = False,
        serif: bool = False,
    ) -> None:
        super().__init__()
        self._ink, self._size, self._bold, self._elide = ink, size, bold, elide
        self._serif = serif
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        if elide:
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._dress()
        theme.look.changed.connect(self._dress)
        self.show_text(text)

    def show_text(self, text: str, ink: theme.Ink | None = None) -> None:
        """Show the text, which is cheap when nothing has changed."""
        if ink and ink != self._ink:
            self._ink = ink
            self.update()
        if text != self.text():
            self.setText(text)
            if self._elide:
                set_tip(self, text)

    def set_size(self, size: float) -> None:
        if size != self._size:
            self._size = size
            self._dress()

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), theme.px(24)), hint.height()) if self._elide else hint

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, text, area = QPainter(self), self.text(), self.contentsRect()
        flags = int(self.alignment()) | (Qt.TextFlag.TextWordWrap if self.wordWrap() else 0)
        if self._elide:
            text = elided(QFontMetrics(self.font()), text, area.width() + 1)
        painter.setPen(theme.colours().ink(self._ink))
        painter.drawText(area, flags, text)

    def _dress(self) -> None:
        self.setFont(theme.font(self._size, self._bold, self._serif))
