"""A docked panel: its title bar, and its usual place in each layout."""

from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QMouseEvent, QPalette, Qt
from PySide6.QtWidgets import QDockWidget, QSizePolicy, QWidget

from gmscreen.ui.frame.scroll_when_cramped import ScrollWhenCramped
from gmscreen.ui.frame.tab_order import follow_layout
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, Panel, row

Made = TypeVar("Made", bound=Panel, covariant=True)


class Layout(Enum):
    PREP = "Prep"
    PLAY = "Play"
    FIGHT = "Fight"


class DockPlace(Enum):
    LEFT = auto()
    BOTTOM = auto()
    RIGHT = auto()
    """These share the right column, one above another."""
    TAB = auto()
    """A tab beside the foot of the right column, or the column itself where it has nothing else."""


class _TitleBar(QWidget):
    def minimumSizeHint(self) -> QSize:
        """A dock reads its title bar's size hint even for the minimum size."""
        return QSize(super().minimumSizeHint().width(), self.sizeHint().height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.setAccepted(self._asks_to_move())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.ignore()  # The dock goes back to its place.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        dragged = self._asks_to_move() and event.buttons() == Qt.MouseButton.LeftButton
        event.setAccepted(dragged and self.window().windowHandle().startSystemMove())

    def _asks_to_move(self) -> bool:
        """Under Wayland a window can't place itself, and has to ask to be moved."""
        floats = isinstance(self.window(), QDockWidget)
        return floats and QGuiApplication.platformName() == "wayland"


class Dock(QDockWidget, Generic[Made]):
    """It shows in the layouts that `places` names, while `used` holds, unless the GM closes it.

    In the layouts of `closed_in` it is closed at first. Its panel is made when it is first wanted.
    """

    closed = Signal()

    def __init__(
        self,
        name: str,
        title: str,
        make: Callable[[], Made],
        places: Mapping[Layout, DockPlace],
        closed_in: Collection[Layout] = (),
        used: Callable[[], bool] = lambda: True,
    ) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self.name, self.places, self.closed_in, self.used = name, places, closed_in, used
        self._make = make
        self._panel: Made | None = None

    def panel(self) -> Made:
        if self._panel is None:
            self._panel = self._make()
            self.setTitleBarWidget(self._title_bar(self._panel))
            self.setWidget(ScrollWhenCramped(self._panel))
        return self._panel

    def parts(self) -> list[QWidget]:
        return [self.titleBarWidget(), self._panel] if self._panel else []

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self.isFloating():
            follow_layout(self.parts())
        return super().focusNextPrevChild(forwards)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _title_bar(self, panel: Panel) -> QWidget:
        name = f"Close {self.windowTitle()}"
        close = Button("✕", self.close, f"{name}. Panels, below, brings it back", "flat", name)
        title = Label(self.windowTitle().upper(), "muted", 0.8, bold=True, elide=True)
        # The title gives way before any button does.
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = row(title, panel.tools, close, gap=4)
        layout.setStretchFactor(title, 1)
        layout.setContentsMargins(px(8), px(3), px(3), px(3))
        bar = _TitleBar()
        bar.setLayout(layout)
        bar.setBackgroundRole(QPalette.ColorRole.Window)
        bar.setAutoFillBackground(True)
        return bar
