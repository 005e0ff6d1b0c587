"""This module mounts History in the window, and the stage's view of a rest."""

from functools import partial

from gmscreen.campaign.entries import Rested
from gmscreen.ui.frame import Dock, Frame, Item, Section
from gmscreen.ui.history.rest_view import RestView
from gmscreen.ui.log import LogPanel


def mount(frame: Frame, log: Dock[LogPanel]) -> None:
    controller = frame.controller

    def open_row(row_id: int) -> None:
        frame.layouts.reveal(log).show_row(row_id)

    def open_history() -> None:
        from gmscreen.ui.history.window import HistoryWindow

        window = frame.findChild(HistoryWindow) or HistoryWindow(frame, controller, open_row)
        window.show()
        window.activateWindow()

    tip = "What the party has gained and spent, and how the dice have fallen"
    frame.menus.add(Section.PARTY, Item("history", "History", open_history, "Ctrl+H", tip))
    frame.centre.add_view(lambda row: isinstance(row.entry, Rested), partial(RestView, controller))
