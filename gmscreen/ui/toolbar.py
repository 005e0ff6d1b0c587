"""The toolbar: where the campaign stands, time, undo, and who rolls."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolBar, QWidget

from gmscreen.campaign.text import dotted
from gmscreen.model.controller import Controller
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, row

_LEFT = ("short", "long", "sunrise", "", "undo", "redo")
_RIGHT = ("own", "app", "table", "", "secret", "players", "preview")


class Toolbar(QToolBar):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Toolbar")
        self._controller = controller
        self.setObjectName("toolbar")
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self._name = Label(size=1.15, bold=True, elide=True)
        self.session = Label(ink="muted", size=0.92)
        self._where = QWidget()
        layout = row(self._name, self.session, None, gap=8)
        layout.setContentsMargins(px(6), 0, px(6), 0)
        self._where.setLayout(layout)
        self.addWidget(self._where)
        theme.look.changed.connect(self._fit)

    def take_actions(self, actions: Mapping[str, QAction]) -> None:
        for names in (_LEFT, _RIGHT):
            for name in names:
                if name:
                    self._add_button(actions[name], name)
                else:
                    self._add_gap(QSizePolicy.Policy.Fixed)
            if names is _LEFT:
                self._add_gap(QSizePolicy.Policy.Expanding)

    def refresh(self) -> None:
        state = self._controller.state
        self._name.show_text(state.settings.name)
        number = self._controller.campaign.session_number
        self.session.show_text(dotted(f"Session {number}", f"Day {state.day}"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """The campaign's name gives way before any button does."""
        # Of one width, so that naming what it undoes never moves its neighbours.
        self._undo.setFixedWidth(px(178))
        widgets = (self.widgetForAction(action) for action in self.actions()[1:])
        widths = (
            max(w.sizeHint().width() * (w is not self._undo), w.minimumWidth())
            for w in widgets
            if w
        )
        room = self.width() - sum(width + px(2) for width in widths) - px(16)
        self._name.setVisible(room > px(190))
        self._where.setFixedWidth(max(px(140), min(room, px(340))))

    def _add_button(self, action: QAction, name: str) -> None:
        self.addAction(action)
        button = self.widgetForAction(action)
        assert button is not None
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setProperty("role", name)
        if name == "undo":
            self._undo = button
        elif name == "redo":
            button.setAccessibleName("Redo")

    def _add_gap(self, policy: QSizePolicy.Policy) -> None:
        gap = QWidget()
        gap.setMinimumWidth(px(4))
        gap.setSizePolicy(policy, QSizePolicy.Policy.Fixed)
        self.addWidget(gap)
