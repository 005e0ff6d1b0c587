"""The toolbar: where the campaign stands, time and undo; then who rolls, and who sees."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QToolBar, QToolButton, QWidget

from gmscreen.model.controller import Controller
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, row

UNDO_WIDTH = 225
_LEFT = ("short", "long", "sunrise", "", "undo", "redo")
_RIGHT = ("", "own", "app", "table", "", "secret", "players", "preview")


class Toolbar(QToolBar):
    """On one line where it fits, else on two. Qt's own layout would hide the last buttons."""

    def __init__(self, controller: Controller) -> None:
        super().__init__("Toolbar")
        self._controller = controller
        self.setObjectName("toolbar")
        self.setMovable(False)
        self._buttons: dict[str, QToolButton] = {}
        self._name = Label(size=1.15, bold=True, elide=True)
        self.session = Label(ink="muted", size=0.92)
        self._left = row(row(self._name, self.session, None, gap=8), gap=3)
        self._right = row(gap=3)
        self._halves = row(self._left, self._right, gap=3)
        self._halves.setStretch(0, 1)
        self._halves.setContentsMargins(px(6), 0, px(3), px(2))
        content = QWidget()
        content.setLayout(self._halves)
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.addWidget(content)
        theme.look.changed.connect(self._fit)

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        for half, names in ((self._left, _LEFT), (self._right, _RIGHT)):
            for name in names:
                if name:
                    self._buttons[name] = _button(actions[name], name)
                    half.addWidget(self._buttons[name])
                else:
                    half.addSpacing(px(9))
        self._buttons["redo"].setAccessibleName("Redo")

    def refresh(self) -> None:
        state, number = self._controller.state, self._controller.campaign.session_number
        self._name.show_text(state.settings.name)
        self.session.show_text(dotted(f"Session {number}", f"Day {state.day}"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        # Of one width, so that naming what it undoes never moves its neighbours.
        self._buttons["undo"].setFixedWidth(px(UNDO_WIDTH))
        least = self._left.minimumSize().width() + self._right.minimumSize().width() + px(70)
        ways = QBoxLayout.Direction
        self._halves.setDirection(ways.LeftToRight if least <= self.width() else ways.TopToBottom)


def _button(action: QAction, role: str) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setProperty("role", role)
    return button
