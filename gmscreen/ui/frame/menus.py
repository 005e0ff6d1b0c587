"""This module makes items into Qt actions, and keeps them in step with the campaign."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gmscreen.model.controller import Controller
from gmscreen.text import dotted
from gmscreen.ui.frame.items import Item, Section
from gmscreen.ui.widgets import escaped, set_tip
from gmscreen.ui.widgets.keys import letter_hint, native, short_line

_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


class Menus:
    def __init__(self, window: QMainWindow, controller: Controller) -> None:
        self._window, self._controller = window, controller
        self.items: dict[str, Item] = {}
        self.actions: dict[str, QAction] = {}
        self._names: dict[Section, list[str]] = {section: [] for section in Section}
        titles = dict.fromkeys(section.menu for section in Section)
        self._menus = {title: window.menuBar().addMenu(title) for title in titles}
        self._ends = {section: self._menus[section.menu].addSeparator() for section in Section}
        for menu in self._menus.values():
            menu.aboutToShow.connect(self.refresh)
        controller.refreshed.connect(self.refresh)

    def add(self, section: Section, *items: Item) -> None:
        menu = self._menus[section.menu]
        for item in items:
            action = self._submenu(menu, item, item.submenu) if item.submenu else self._action(item)
            self.items[item.name], self.actions[item.name] = item, action
            self._names[section].append(item.name)
            if item.listed:
                menu.insertAction(self._ends[section], action)
            else:
                self._window.addAction(action)
            self._update(item)

    def replace(self, section: Section, *items: Item) -> None:
        """Put these items in place of all that a section holds."""
        for name in self._names[section]:
            del self.items[name]
            action = self.actions.pop(name)
            action.setVisible(False)
            action.deleteLater()
        self._names[section].clear()
        self.add(section, *items)

    def fill(self, menu: QMenu, *sections: Section) -> None:
        """Give another menu, such as a toolbar button's, the items of these sections."""
        self.refresh()
        for section in sections:
            menu.addActions([self.actions[n] for n in self._names[section] if self.items[n].listed])
            menu.addSeparator()

    def rename(self, name: str, text: str) -> None:
        if self.items[name].text != text:
            self.items[name] = self.items[name]._replace(text=text)
            _label(self.actions[name], self.items[name])

    def relabel(self) -> None:
        """Show or hide the single keys beside the items, as the setting now says."""
        for name, item in self.items.items():
            if item.letter:
                _label(self.actions[name], item)

    def available(self) -> list[Item]:
        return [item for name, item in self.items.items() if self.actions[name].isVisible()]

    def with_short_line(self, line: str) -> Item | None:
        lettered = (item for item in self.available() if item.letter)
        return next((item for item in lettered if short_line(item.letter) == line), None)

    def refresh(self) -> None:
        for item in self.items.values():
            self._update(item)

    def _update(self, item: Item) -> None:
        action = self.actions[item.name]
        if item.checked:
            action.setChecked(item.checked())
        if item.shown:
            action.setVisible(item.shown())
        enabled = item.enabled is None or item.enabled()
        action.setEnabled(enabled and (item.always or self._controller.is_open))

    def _submenu(self, menu: QMenu, item: Item, fill: Callable[[QMenu], object]) -> QAction:
        submenu = QMenu(item.text, menu)
        submenu.aboutToShow.connect(partial(_refill, submenu, fill))
        submenu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
        return submenu.menuAction()

    def _action(self, item: Item) -> QAction:
        action = QAction(self._window)
        action.setMenuRole(_ROLES.get(item.name, QAction.MenuRole.NoRole))
        action.setCheckable(item.checked is not None)
        action.setIconText(escaped(item.text))
        action.setShortcuts([QKeySequence(key) for key in item.key.split("; ") if key])
        action.setAutoRepeat(item.name in ("undo", "redo"))
        _label(action, item)
        action.triggered.connect(lambda: self._run(item))
        return action

    def _run(self, item: Item) -> None:
        if item.run:
            item.run()
        if item.checked:
            self.refresh()


def _key_hints(item: Item) -> list[str]:
    """Return its first shortcut and its single key, as far as it has them."""
    shortcut = native(item.key.partition("; ")[0]) if item.key else ""
    return list(filter(None, (shortcut, letter_hint(item.letter))))


def _label(action: QAction, item: Item) -> None:
    beside = f"\t{letter_hint(item.letter)}" if letter_hint(item.letter) and not item.key else ""
    action.setText(escaped(item.text) + beside)
    set_tip(action, dotted(item.tip or item.text, *_key_hints(item)))


def _refill(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    menu.clear()
    fill(menu)
