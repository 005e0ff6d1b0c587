"""This module puts Print and Export in the File menu and on the toolbar."""

from functools import partial

from gmscreen.ui import printing
from gmscreen.ui.frame import ActionButton, Frame, Item, Section, Slot
from gmscreen.ui.printing.subjects import Subjects


def mount(frame: Frame, others: Subjects) -> None:
    """`others` are what other features can print."""
    preview = partial(printing.open_preview, frame, frame.controller, others)
    tip = "The log, the party's sheet, the rules or the binder, on paper or as a PDF"
    frame.menus.add(
        Section.PRINT,
        Item("print", "Print…", preview, "Ctrl+P", tip),
        Item("export", "Export…", partial(printing.export, frame, frame.controller), "Ctrl+E"),
    )
    frame.toolbar.add(Slot.PRINT, ActionButton(frame.menus.actions["print"], "Print", "print"))
