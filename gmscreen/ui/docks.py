"""The docks: their title bars, their usual places, and which of them the GM has closed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPalette
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from gmscreen.campaign.state import Settings
from gmscreen.model import preferences
from gmscreen.model.controller import Controller
from gmscreen.ui.tab_order import follow_layout
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, Panel, row

Area = Qt.DockWidgetArea
_CLOSED_AT_FIRST = "turns fortune notes"
_LEFT_WIDTH, _RIGHT_WIDTH, _CENTRE_WIDTH, _CENTRE_HEIGHT = 362, 318, 560, 345
_LEAST_LOG, _BARS = 120, 80


class _TitleBar(QWidget):
    """A dock reads its title bar's size hint even for the minimum size."""

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), self.sizeHint().height())


class Dock(QDockWidget):
    """Its panel is made when it is first wanted, so closed docks cost nothing at the start."""

    closed = Signal()

    def __init__(self, name: str, title: str, make: Callable[[], Panel]) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self._make = make
        self._panel: Panel | None = None
        self.used_by: Callable[[Settings], bool] = lambda _: True

    def panel(self) -> Panel:
        if self._panel is None:
            self._panel, bar = self._make(), _TitleBar()
            close = Button(
                "✕", self.close, f"Close {self.windowTitle()}; View brings it back", "flat"
            )
            close.setAccessibleName(f"Close {self.windowTitle()}")
            title = Label(self.windowTitle().upper(), "muted", 0.8, bold=True, elide=True)
            layout = row(title, None, self._panel.tools, close, gap=4)
            layout.setContentsMargins(px(8), px(3), px(3), px(3))
            bar.setLayout(layout)
            bar.setBackgroundRole(QPalette.ColorRole.Window)
            bar.setAutoFillBackground(True)
            self.setTitleBarWidget(bar)
            self.setWidget(self._panel)
        return self._panel

    def parts(self) -> list[QWidget]:
        return [self.titleBarWidget(), self._panel] if self._panel else []

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self.isFloating():
            follow_layout(self.parts())
        return super().focusNextPrevChild(forwards)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()


class Docks:
    def __init__(self, window: QMainWindow, controller: Controller, docks: list[Dock]) -> None:
        self._window, self._controller = window, controller
        self.by_name = {dock.objectName(): dock for dock in docks}
        self._closed = set(preferences.text("closed-docks", _CLOSED_AT_FIRST).split())
        self._showing: set[str] | None = None
        self._needs_sizes = False
        window.setDockNestingEnabled(True)
        window.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        for corner in (Qt.Corner.BottomLeftCorner, Qt.Corner.TopLeftCorner):
            window.setCorner(corner, Area.LeftDockWidgetArea)
        for corner in (Qt.Corner.BottomRightCorner, Qt.Corner.TopRightCorner):
            window.setCorner(corner, Area.RightDockWidgetArea)
        for name, dock in self.by_name.items():
            dock.closed.connect(partial(self._closed.add, name))

    def is_used(self, name: str) -> bool:
        controller = self._controller
        return controller.is_open and self.by_name[name].used_by(controller.state.settings)

    def is_open(self, name: str) -> bool:
        return self.is_used(name) and name not in self._closed

    def set_open(self, name: str, wanted: bool) -> None:
        self._closed.difference_update([name])
        self._closed.update([] if wanted else [name])
        self.follow_rules()
        if wanted:
            self.by_name[name].raise_()

    def follow_rules(self) -> None:
        """Show the docks that the campaign uses and the GM hasn't closed."""
        showing = {name for name in self.by_name if self.is_open(name)}
        if showing == self._showing and all(not self.by_name[n].isHidden() for n in showing):
            return
        self._showing = showing
        for name, dock in self.by_name.items():
            if name in showing:
                dock.panel()
            dock.setVisible(name in showing)
        if showing and self._needs_sizes:
            self._give_usual_sizes()

    def restore(self) -> None:
        """A layout is saved with its text size as its version, and suits no other."""
        self._arrange()
        self._needs_sizes = not self._window.restoreState(preferences.blob("layout"), px(100))
        self.follow_rules()

    def remember(self) -> None:
        if self._controller.is_open:
            preferences.put("layout", self._window.saveState(px(100)))
        preferences.put("closed-docks", " ".join(sorted(self._closed)))

    def reset(self) -> None:
        self._closed.clear()
        self._closed.update(_CLOSED_AT_FIRST.split())
        self.rearrange()

    def rearrange(self) -> None:
        self._arrange()
        self._showing, self._needs_sizes = None, True
        self.follow_rules()

    def _arrange(self) -> None:
        """Where large text leaves no room for three columns, the panels share one as tabs."""
        window, docks = self._window, self.by_name
        for dock in docks.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        window.addDockWidget(Area.LeftDockWidgetArea, docks["party"])
        room, large = window.screen().availableGeometry(), px(100) > 100
        if large and px(_LEFT_WIDTH + _RIGHT_WIDTH + _CENTRE_WIDTH) > room.width():
            tabs = dict.fromkeys(("ladder", "chips", "turns", "fortune", "notes"), "party")
        else:
            window.addDockWidget(Area.RightDockWidgetArea, docks["ladder"])
            window.splitDockWidget(docks["ladder"], docks["chips"], Qt.Orientation.Vertical)
            tabs = {"turns": "chips", "fortune": "ladder", "notes": "ladder"}
        if large and px(_CENTRE_HEIGHT + _LEAST_LOG + _BARS) > room.height():
            tabs = {"log": "party", **tabs}
        else:
            window.addDockWidget(Area.BottomDockWidgetArea, docks["log"])
        for name, beside in tabs.items():
            window.tabifyDockWidget(docks[beside], docks[name])

    def _give_usual_sizes(self) -> None:
        window, docks = self._window, self.by_name
        self._needs_sizes = False
        widths = [px(_RIGHT_WIDTH), px(_RIGHT_WIDTH), px(_LEFT_WIDTH)]
        sides = [docks["ladder"], docks["chips"], docks["party"]]
        window.resizeDocks(sides, widths, Qt.Orientation.Horizontal)
        room = window.height() - px(_BARS)
        heights = {
            "log": max(px(_LEAST_LOG), room - px(_CENTRE_HEIGHT)),
            "ladder": room // 2,
            "chips": room // 2,
        }
        window.resizeDocks(
            [docks[n] for n in heights], list(heights.values()), Qt.Orientation.Vertical
        )
        for name in ("chips", "ladder", "party"):
            docks[name].raise_()
