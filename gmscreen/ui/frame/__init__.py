"""This package holds the window's frame, which knows no feature.

Each feature has a `mount(frame)` that adds its own.

| To add | Call |
|---|---|
| a docked panel | `frame.layouts.add(Dock(...))` |
| the middle of a layout | `frame.set_middle(Layout.PREP, make)` |
| menu items and their keys | `frame.menus.add(Section.PRINT, Item(...))` |
| a toolbar button | `frame.toolbar.add(Slot.TIME, widget)` |
| what a drop or a paste may be | `frame.intake.add(Taker(...))` |
"""

from gmscreen.ui.frame.dock import Dock, DockPlace, Layout
from gmscreen.ui.frame.intake import Taker
from gmscreen.ui.frame.items import Item, Section
from gmscreen.ui.frame.tool_buttons import ActionButton
from gmscreen.ui.frame.toolbar import Slot
from gmscreen.ui.frame.window import Frame

__all__ = [
    "ActionButton",
    "Dock",
    "DockPlace",
    "Frame",
    "Item",
    "Layout",
    "Section",
    "Slot",
    "Taker",
]
