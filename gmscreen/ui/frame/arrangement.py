"""This module works out the usual places and sizes of a layout's docks, in a window of any size."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from gmscreen.ui.frame.dock import Dock, DockPlace, Layout
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Panel

Area = Qt.DockWidgetArea
Docks = Sequence[Dock[Panel]]
_LEFT, _LEAST_MIDDLE, _LEAST_RIGHT = 340, 560, 318
_STAGE, _LEAST_LOG, _BARS = 320, 160, 88
# Of the window's width, the left column's and the right's. The log's is of its height.
_SHARES = {Layout.PREP: (0.18, 0.41), Layout.PLAY: (0.245, 0.305), Layout.FIGHT: (0.245, 0.305)}
_LOG_SHARE = 0.48


def arrange(window: QMainWindow, layout: Layout, docks: Docks) -> None:
    """Put each dock in its usual place. Where large text leaves no room, they become tabs."""
    left, bottom, right, tabs = ([d for d in docks if d.places[layout] is p] for p in DockPlace)
    if not right:
        right, tabs = tabs[:1], tabs[1:]
    room, large = window.screen().availableGeometry(), px(100) > 100
    if large and px(_STAGE + _LEAST_LOG + _BARS) > room.height():
        left, bottom = [*left, *bottom], []
    if large and px(_LEFT + _LEAST_MIDDLE + _LEAST_RIGHT) > room.width():
        left, right, tabs = [*left, *right, *tabs], [], []
    if right:
        window.addDockWidget(Area.RightDockWidgetArea, right[0])
    for upper, lower in pairwise(right):
        window.splitDockWidget(upper, lower, Qt.Orientation.Vertical)
    for dock in tabs:
        window.tabifyDockWidget(right[-1], dock)
    for area, group in ((Area.LeftDockWidgetArea, left), (Area.BottomDockWidgetArea, bottom)):
        if group:
            window.addDockWidget(area, group[0])
        for dock in group[1:]:
            window.tabifyDockWidget(group[0], dock)


def raise_fronts(layout: Layout, docks: Docks) -> None:
    """Among tabs, the party, the pages or the fight come to the front."""
    for place in reversed(DockPlace):
        for dock in reversed(docks):
            if dock.places[layout] is place:
                dock.raise_()


def give_usual_sizes(window: QMainWindow, layout: Layout, docks: Docks) -> None:
    left, right, bottom = (
        [dock for dock in docks if window.dockWidgetArea(dock) == area]
        for area in (Area.LeftDockWidgetArea, Area.RightDockWidgetArea, Area.BottomDockWidgetArea)
    )
    left_width, right_width = (round(share * window.width()) for share in _SHARES[layout])
    if layout is not Layout.PREP:
        left_width = max(left_width, px(_LEFT))
        spare = window.width() - left_width - px(_LEAST_MIDDLE)
        right_width = max(px(_LEAST_RIGHT), min(right_width, spare))
    widths = [left_width] * len(left) + [right_width] * len(right)
    window.resizeDocks([*left, *right], widths, Qt.Orientation.Horizontal)
    room = window.height() - px(_BARS)
    log = max(px(_LEAST_LOG), min(round(_LOG_SHARE * window.height()), room - px(_STAGE)))
    stacked = max(1, sum(dock.places[layout] is DockPlace.RIGHT for dock in right))
    heights = [log] * len(bottom) + [room // stacked] * len(right)
    window.resizeDocks([*bottom, *right], heights, Qt.Orientation.Vertical)
