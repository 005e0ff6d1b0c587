"""This module tracks which of Prep, Play and Fight is showing, and how the GM has left each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMainWindow, QTabBar

from gmscreen.model import preferences
from gmscreen.model.controller import Controller
from gmscreen.ui import theme
from gmscreen.ui.frame import arrangement
from gmscreen.ui.frame.arrangement import Area
from gmscreen.ui.frame.dock import Dock, DockPlace, Layout, Made
from gmscreen.ui.widgets import Panel

_OWN_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly


class Layouts(QObject):
    """A layout follows the window's size until the GM rearranges it, and then stays as left."""

    changed = Signal()
    added = Signal(object)
    rearranged = Signal()
    """A dock has been opened, closed, moved or brought to the front."""

    def __init__(self, window: QMainWindow, controller: Controller) -> None:
        super().__init__(window)
        self._window, self._controller = window, controller
        self.current = Layout.PLAY
        self.docks: dict[str, Dock[Panel]] = {}
        self._switched = set(preferences.text("switched-docks").split())
        """The docks that the GM has closed, or opened, against their usual way in a layout."""
        self._arranged_for = ""
        self._own_way = self._arranging = False
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        for corner in (Qt.Corner.BottomLeftCorner, Qt.Corner.TopLeftCorner):
            window.setCorner(corner, Area.LeftDockWidgetArea)
        for corner in (Qt.Corner.BottomRightCorner, Qt.Corner.TopRightCorner):
            window.setCorner(corner, Area.RightDockWidgetArea)
        window.installEventFilter(self)
        controller.loaded.connect(partial(self.show, Layout.PLAY))
        controller.refreshed.connect(self._follow)
        theme.look.changed.connect(self._follow)

    def add(self, dock: Dock[Made]) -> Dock[Made]:
        self.docks[dock.name] = dock
        dock.setParent(self._window)
        dock.hide()
        dock.closed.connect(partial(self._note_open, dock, False))
        dock.topLevelChanged.connect(self._note_rearranged)
        dock.dockLocationChanged.connect(self._note_rearranged)
        dock.visibilityChanged.connect(self._follow_docks)
        dock.windowTitleChanged.connect(self._follow_docks)
        self.added.emit(dock)
        return dock

    def show(self, layout: Layout) -> None:
        if layout is not self.current:
            self._controller.finish_typing.emit()
            self.current = layout
            self.changed.emit()
        self._follow()

    def bring_up(self, layout: Layout, wanted: Callable[[], bool]) -> None:
        """Go to `layout` when `wanted` comes true, and back when it no longer is."""
        came_from: Layout | None = None

        def follow() -> None:
            nonlocal came_from
            if came_from is None and wanted():
                came_from = Layout.PLAY if self.current is layout else self.current
                self.show(layout)
            elif came_from and not wanted():
                back, came_from = came_from, None
                self.show(back if self.current is layout else self.current)

        def forget() -> None:
            nonlocal came_from
            came_from = None

        self._controller.loaded.connect(forget)
        self._controller.refreshed.connect(follow)

    def is_offered(self, dock: Dock[Panel]) -> bool:
        return self._controller.is_open and self.current in dock.places and dock.used()

    def is_open(self, dock: Dock[Panel]) -> bool:
        usually = self.current not in dock.closed_in
        return self.is_offered(dock) and usually != (self._switch(dock) in self._switched)

    def reveal(self, dock: Dock[Made]) -> Made:
        """Bring a dock into view, in another layout if it has no place in this one."""
        if self.current not in dock.places:
            self.show(next(iter(dock.places)))
        self.set_open(dock, True)
        dock.raise_()
        dock.activateWindow()
        return dock.panel()

    def set_open(self, dock: Dock[Panel], wanted: bool) -> None:
        self._note_open(dock, wanted)
        self._show_open()
        self._follow_docks()
        self._give_sizes()

    def remember(self) -> None:
        if self._own_way:
            preferences.put(self._arranged_for, self._window.saveState())

    def reset(self) -> None:
        for dock in self.docks.values():
            self._note_open(dock, self.current not in dock.closed_in)
        preferences.forget(self._arranged_for)
        self._arranged_for, self._own_way = "", False
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._give_sizes()
        elif event.type() == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            self._own_way |= self._window.isSeparator(event.position().toPoint())
        return False

    def _switch(self, dock: Dock[Panel]) -> str:
        return f"{self.current.value}-{dock.name}"

    def _note_open(self, dock: Dock[Panel], is_open: bool) -> None:
        self._switched.discard(self._switch(dock))
        if is_open == (self.current in dock.closed_in):
            self._switched.add(self._switch(dock))
        preferences.put("switched-docks", " ".join(sorted(self._switched)))

    def _note_rearranged(self) -> None:
        self._own_way |= not self._arranging
        self._follow_docks()

    def _follow_docks(self) -> None:
        if self._arranging:
            return
        for unseen in self._window.findChildren(QTabBar, options=_OWN_CHILDREN):
            unseen.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        shown = [dock for dock in self.docks.values() if not dock.isHidden()]
        for dock in shown:
            if dock.heading:
                group = (dock, *self._window.tabifiedDockWidgets(dock))
                dock.heading.show_group([other for other in shown if other in group])
        self.rearranged.emit()

    def lowest_in_the_middle(self) -> Dock[Panel] | None:
        """Return the dock that is in view at the foot of the middle column, if one is."""
        bottom = (
            dock
            for dock in self._open()
            if self._window.dockWidgetArea(dock) == Area.BottomDockWidgetArea
            if dock.is_in_view() and not dock.isFloating()
        )
        return max(bottom, key=lambda dock: (dock.geometry().bottom(), dock.width()), default=None)

    def _offered(self) -> list[Dock[Panel]]:
        return [dock for dock in self.docks.values() if self.is_offered(dock)]

    def _open(self) -> list[Dock[Panel]]:
        return [dock for dock in self.docks.values() if self.is_open(dock)]

    def _follow(self) -> None:
        """Arrange the docks anew if the layout, its panels or the text size have changed."""
        offered = self._offered()
        key = "-".join(("layouts/" + self.current.value, *(d.name for d in offered)))
        key += f"-{theme.px(100)}"
        if key == self._arranged_for:
            return
        self.remember()
        self._arranged_for, self._arranging = key, True
        for dock in self.docks.values():
            if dock.isFloating():
                dock.setFloating(False)
            if not self._can_stay(dock):
                self._window.removeDockWidget(dock)
        arrangement.arrange(self._window, self.current, offered)
        self._own_way = self._window.restoreState(preferences.blob(key))
        self._show_open()
        if not self._own_way:
            arrangement.raise_fronts(self.current, self._open())
        self._arranging = False
        self._follow_docks()
        self._give_sizes()

    def _can_stay(self, dock: Dock[Panel]) -> bool:
        """Return whether a dock can keep its place, which is much quicker than moving it."""
        alone = dock.places.get(self.current) in (DockPlace.LEFT, DockPlace.BOTTOM)
        return alone and self.is_offered(dock) and not self._window.tabifiedDockWidgets(dock)

    def _show_open(self) -> None:
        for dock in self.docks.values():
            if self.is_open(dock):
                dock.panel()
            dock.setVisible(self.is_open(dock))

    def _give_sizes(self) -> None:
        if not self._own_way and (docks := self._open()):
            arrangement.give_usual_sizes(self._window, self.current, docks)
