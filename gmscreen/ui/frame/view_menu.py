"""This module builds the layouts' switch, the list of panels, and the look."""

from functools import partial

from PySide6.QtWidgets import QMenu

from gmscreen.model import preferences
from gmscreen.ui import theme
from gmscreen.ui.frame import Dock, Frame, Item, Layout, Section, Slot
from gmscreen.ui.frame.tool_buttons import SegmentButton
from gmscreen.ui.widgets import MenuButton, Panel, add_choice

_LAYOUTS = {
    Layout.PREP: ("F6", "first", "Write the binder's pages, and try them"),
    Layout.PLAY: ("F7", "middle", "The party, the latest roll and the binder"),
    Layout.FIGHT: ("F8", "last", "The party, the latest roll and the order of the fight"),
}


def mount(frame: Frame) -> None:
    layouts, menus = frame.layouts, frame.menus

    def is_current(layout: Layout) -> bool:
        return layouts.current is layout

    for layout, (key, segment, tip) in _LAYOUTS.items():
        name, show = f"layout-{layout.value}", partial(layouts.show, layout)
        item = Item(name, layout.value, show, key, tip, partial(is_current, layout))
        menus.add(Section.LAYOUTS, item)
        frame.toolbar.add(Slot.LAYOUTS, SegmentButton(menus.actions[name], segment))
    menus.add(Section.LAYOUTS, Item("reset", "Reset the layout", layouts.reset))
    menus.add(
        Section.LOOK,
        Item("theme", "Theme", submenu=partial(_fill, "theme", theme.THEMES), always=True),
        Item(
            "size", "Text size", submenu=partial(_fill, "text-size", theme.TEXT_SIZES), always=True
        ),
    )
    layouts.added.connect(partial(_list_dock, frame))

    def fill_panels(menu: QMenu) -> None:
        menus.fill(menu, Section.PANELS)
        menu.addAction(menus.actions["reset"])

    panels = MenuButton("Panels", fill_panels, "Open or close this layout's panels")
    frame.status.add(panels)
    frame.controller.refreshed.connect(lambda: panels.setVisible(frame.controller.is_open))


def _list_dock(frame: Frame, dock: Dock[Panel]) -> None:
    layouts = frame.layouts

    def toggle() -> None:
        if dock.switch_on and not dock.used():
            dock.switch_on()
            if dock.used():
                layouts.reveal(dock)
        elif layouts.is_open(dock) and dock.is_in_view():
            layouts.set_open(dock, False)
        else:
            layouts.reveal(dock).setFocus()

    item = Item(
        f"dock-{dock.name}",
        dock.windowTitle(),
        toggle,
        f"Ctrl+Shift+F{len(layouts.docks)}",
        checked=partial(layouts.is_open, dock),
        shown=lambda: layouts.is_offered(dock) or dock.switch_on is not None,
    )
    frame.menus.add(Section.PANELS, item)
    dock.windowTitleChanged.connect(partial(frame.menus.rename, item.name))


def _fill(key: theme.Preference, choices: dict[str, str], menu: QMenu) -> None:
    for value, text in choices.items():
        chosen = preferences.choice(key, tuple(choices)) == value
        add_choice(menu, text, partial(theme.choose, key, value), chosen)
