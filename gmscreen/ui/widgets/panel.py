"""This module defines the base of every panel."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from gmscreen.model.controller import Controller
from gmscreen.ui import theme
from gmscreen.ui.widgets.layouts import row


class Panel(QWidget):
    """Subclasses update their widgets in place in `refresh`, which waits while they're hidden.

    Whatever is added to `tools`, usually quiet buttons, shows beside the title in its heading.
    """

    title = ""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.tools = row(gap=2)
        self._stale = True
        self.setAccessibleName(self.title)
        self.setBackgroundRole(QPalette.ColorRole.Window)
        self.setAutoFillBackground(True)
        # A click on a panel takes the keyboard out of a field, so that single keys work again.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        controller.refreshed.connect(self._catch_up)
        theme.look.changed.connect(self._catch_up)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def _catch_up(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()


class _Scrolling(QScrollArea):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and isinstance(watched, QWidget):
            bar = self.verticalScrollBar().sizeHint().width()
            self.setMinimumWidth(watched.minimumSizeHint().width() + bar)
        return super().eventFilter(watched, event)


def scrolling(content: QWidget) -> QScrollArea:
    """Return an area that scrolls up and down, and is never narrower than its content."""
    area = _Scrolling()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    area.setMinimumWidth(content.minimumSizeHint().width())
    return area
