"""Making the menu table into Qt actions, and keeping them in step with the campaign."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gmscreen.model.controller import Controller
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.menu_table import Item, MenuItems
from gmscreen.ui.theme import px
from gmscreen.ui.toolbar import UNDO_WIDTH
from gmscreen.ui.widgets import escaped, set_tip


class Menus:
    def __init__(
        self, window: QMainWindow, controller: Controller, table: dict[str, MenuItems]
    ) -> None:
        self._window, self._controller = window, controller
        self._items = {item.name: item for items in table.values() for item in items if item}
        self.actions: dict[str, QAction] = {}
        self._rules: object = None
        for title, items in table.items():
            menu = window.menuBar().addMenu(title)
            menu.aboutToShow.connect(self.refresh)
            for item in items:
                if item is None:
                    menu.addSeparator()
                else:
                    self.actions[item.name] = self._action(menu, item)
        self.refresh()

    def refresh(self) -> None:
        controller = self._controller
        rules = (controller.is_open, controller.state.settings, controller.campaign.session_number)
        for name, item in self._items.items():
            if item.checked:
                self.actions[name].setChecked(item.checked())
            if rules != self._rules:
                self.actions[name].setVisible(item.shown is None or item.shown())
                self.actions[name].setEnabled(item.always or controller.is_open)
        self._rules = rules
        self._name_step("undo", "↶", controller.undo_text())
        self._name_step("redo", "↷", controller.redo_text())

    def _name_step(self, name: str, arrow: str, what: str | None) -> None:
        action, item = self.actions[name], self._items[name]
        text = f"{item.text} {what or ''}".strip()
        if action.text() != escaped(text) or arrow not in action.iconText():
            action.setText(escaped(text))
            short = theme.metrics().elidedText(
                text, Qt.TextElideMode.ElideRight, px(UNDO_WIDTH - 38)
            )
            action.setIconText(f"{arrow} {escaped(short)}" if name == "undo" else arrow)
            set_tip(action, _tip(text, action))
        action.setEnabled(what is not None)

    def _action(self, menu: QMenu, item: Item) -> QAction:
        if item.submenu:
            submenu = menu.addMenu(item.text)
            submenu.aboutToShow.connect(partial(_refill, submenu, item.submenu))
            return submenu.menuAction()
        action = QAction(item.text, menu)
        (menu if item.listed else self._window).addAction(action)
        action.setData(item.text.rstrip("…"))
        action.setCheckable(item.checked is not None)
        action.setShortcuts([QKeySequence(key) for key in item.key.split("; ") if key])
        action.setAutoRepeat(item.name in ("undo", "redo"))
        set_tip(action, _tip(item.tip or item.text, action))
        action.triggered.connect(lambda: self._run(item))
        return action

    def _run(self, item: Item) -> None:
        if item.run:
            item.run()
        if item.checked:
            self.refresh()


def _tip(text: str, action: QAction) -> str:
    return dotted(text, action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))


def _refill(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    menu.clear()
    fill(menu)
