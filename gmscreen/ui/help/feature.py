"""This module builds the Help menu."""

from functools import partial

from gmscreen.ui.frame import Frame, Item, Section
from gmscreen.ui.help import show_about, show_manual


def mount(frame: Frame) -> None:
    def show_keys() -> None:
        from gmscreen.ui.help.keys import KeysDialog

        KeysDialog(frame, frame.menus.available(), frame.controller.state).open()

    frame.bar.help_wanted.connect(show_keys)
    frame.menus.add(
        Section.HELP,
        Item("manual", "Manual", partial(show_manual, frame), "F1", always=True),
        Item("keys", "Shortcuts and commands", show_keys, "F2", always=True),
        Item("about", "About GM Screen", partial(show_about, frame), always=True),
    )
