"""Driving one panel in a bare window, as a GM would."""

from contextlib import suppress

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from gmscreen.commands import parse
from gmscreen.model.controller import Controller
from gmscreen.refusal import Refusal
from gmscreen.ui import theme
from gmscreen.ui.widgets import column
from tests.plays import random_move


def controller_of(table):
    theme.apply()
    controller = Controller(table.dice, lambda: table.now)
    controller.load(table.campaign)
    return controller


def play(controller, *lines):
    for line in lines:
        command = parse(controller.campaign, line)
        if command.query:
            getattr(controller, command.query)()
        else:
            controller.attempt(command.action, command.typed_dice())
    QApplication.processEvents()


def play_at_random(controller, table, rng, steps):
    """Yields after each move, whether or not it was refused."""
    for _ in range(steps):
        move = random_move(table, rng)
        with suppress(Refusal):
            if isinstance(move, str):
                play(controller, move)
            else:
                controller.attempt(move, table.dice)
        yield


def shown(qtbot, panel, width, height):
    window = panel.host = QWidget()
    window.setLayout(column(panel.tools, panel))
    window.resize(width, height)
    qtbot.addWidget(window)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    # A menu ignores a click at the place where an earlier test left the pointer.
    QTest.mouseMove(window.windowHandle(), QPoint(1, 1))
    return panel


def click(widget, *place):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, *place)
    QApplication.processEvents()


def buttons(parent):
    return {b.text(): b for b in parent.findChildren(QAbstractButton) if b.isVisible()}


def popup():
    return QApplication.activePopupWidget()


def items(menu):
    return [action.text() for action in menu.actions() if action.text()]


def choose(*path):
    """Clicks through the open menu, by the beginnings of its items."""
    for text in path:
        menu = popup()
        action = next(a for a in menu.actions() if a.text().startswith(text))
        click(menu, menu.actionGeometry(action).center())
        if popup() is menu:
            QTest.keyClick(menu, Qt.Key.Key_Right)


def enter(text, widget=None):
    widget = widget or popup().focusWidget()
    QTest.keyClicks(widget, text)
    QTest.keyClick(widget, Qt.Key.Key_Return)
    QApplication.processEvents()
