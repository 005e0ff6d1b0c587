"""The log's panel, and the fortune that is drawn from it."""

from functools import partial

from gmscreen.ui.fortune import FortunePanel
from gmscreen.ui.frame import Dock, DockPlace, Frame, Item, Layout, Section
from gmscreen.ui.log import LogPanel

_AT_THE_TABLE = (Layout.PLAY, Layout.FIGHT)


def mount(frame: Frame) -> Dock[LogPanel]:
    layouts, controller = frame.layouts, frame.controller
    beneath, beside = (
        dict.fromkeys(_AT_THE_TABLE, place) for place in (DockPlace.BOTTOM, DockPlace.TAB)
    )
    log = layouts.add(Dock("log", LogPanel.title, partial(LogPanel, controller), beneath))
    make_fortune = partial(FortunePanel, controller)
    layouts.add(Dock("fortune", "Fortune", make_fortune, beside, closed_in=_AT_THE_TABLE))
    search = Item("search", "Search the log", lambda: layouts.reveal(log).focus_search(), "Ctrl+F")
    frame.menus.add(Section.FIND, search)
    return log
