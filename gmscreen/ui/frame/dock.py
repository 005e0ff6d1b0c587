"""This module defines a docked panel: its usual place in each layout."""

from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QPalette
from PySide6.QtWidgets import QDockWidget, QWidget

from gmscreen.ui.frame.heading import DockHeading
from gmscreen.ui.frame.scroll_when_cramped import ScrollWhenCramped
from gmscreen.ui.frame.tab_order import follow_layout
from gmscreen.ui.widgets import Panel, column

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
        self.switch_on: Callable[[], object] | None = None
        """Makes `used` hold. With it, the Panels menu lists the dock even while it is unused."""
        self._make = make
        self._panel: Made | None = None
        self.heading: DockHeading | None = None
        self.foot = column()
        """Under the panel. The bar stands here while this is the lowest dock in the middle."""

    def panel(self) -> Made:
        if self._panel is None:
            self._panel = self._make()
            self.heading = DockHeading(self, self._panel.tools)
            self.setTitleBarWidget(self.heading)
            body, layout = QWidget(), column(self.foot, gap=0)
            layout.insertWidget(0, ScrollWhenCramped(self._panel), 1)
            body.setLayout(layout)
            body.setBackgroundRole(QPalette.ColorRole.Window)
            body.setAutoFillBackground(True)
            self.setWidget(body)
        return self._panel

    def parts(self) -> list[QWidget]:
        return [self.heading, self.widget()] if self.heading else []

    def is_in_view(self) -> bool:
        """Return whether it can be seen. Qt calls a dock behind another's tab visible."""
        return not self.isHidden() and (self.isFloating() or self.geometry().right() >= 0)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self.isFloating():
            follow_layout(self.parts())
        return super().focusNextPrevChild(forwards)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
