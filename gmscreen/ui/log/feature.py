"""This module mounts the log in the window."""

from functools import partial

from gmscreen.ui.frame import Dock, DockPlace, Frame, Item, Layout, Section
from gmscreen.ui.log import LogPanel

_AT_THE_TABLE = (Layout.PLAY, Layout.FIGHT)


def mount(frame: Frame) -> Dock[LogPanel]:
    layouts, controller = frame.layouts, frame.controller
    beneath = dict.fromkeys(_AT_THE_TABLE, DockPlace.BOTTOM)
    log = layouts.add(Dock("log", LogPanel.title, partial(LogPanel, controller), beneath))
    search = Item("search", "Search the log", lambda: layouts.reveal(log).focus_search(), "Ctrl+F")
    frame.menus.add(Section.FIND, search)
    return log
