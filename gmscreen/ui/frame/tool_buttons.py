"""The toolbar's buttons: one that stands for a menu item, and one that opens a menu."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPaintEvent
from PySide6.QtWidgets import (
    QMenu,
    QSizePolicy,
    QStyle,
    QStyleOptionToolButton,
    QStylePainter,
    QToolButton,
)

from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, escaped, plain_tip, pop_up


class ActionButton(QToolButton):
    """`text` stands in for the item's own. With `width`, its size never follows its text."""

    def __init__(self, action: QAction, text: str = "", role: str = "", width: int = 0) -> None:
        super().__init__()
        self._width = width
        if text:
            action.setIconText(escaped(text))
        self.setDefaultAction(action)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.MinimumExpanding if width else policy.Fixed, policy.Preferred)
        if width:
            self._bound()
            theme.look.changed.connect(self._bound)
        self.setProperty("role", role)
        action.changed.connect(self._follow)
        self._follow()

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        return QSize(px(self._width) or hint.width(), hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionToolButton()
        self.initStyleOption(option)
        if self._width:
            way, flags = Qt.TextElideMode.ElideRight, Qt.TextFlag.TextShowMnemonic
            option.text = self.fontMetrics().elidedText(
                self.text(), way, self.width() - px(12), flags
            )
        QStylePainter(self).drawComplexControl(QStyle.ComplexControl.CC_ToolButton, option)

    def _bound(self) -> None:
        self.setMaximumWidth(px(self._width * 1.6))

    def _follow(self) -> None:
        self.setAccessibleDescription(plain_tip(self))


class MenuButton(Button):
    """`fill` is called each time that it opens."""

    def __init__(
        self, text: str, fill: Callable[[QMenu], object], tip: str = "", role: str = ""
    ) -> None:
        super().__init__(f"{text} ▾", lambda: pop_up(self, fill), tip, role, text)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
