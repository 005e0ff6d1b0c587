"""Printing and exporting, in the File menu and on the toolbar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gmscreen.model.controller import Controller
from gmscreen.ui import printing
from gmscreen.ui.frame import ActionButton, Frame, Item, Section, Slot


def mount(frame: Frame) -> None:
    def here(command: Callable[[QWidget, Controller], None]) -> Callable[[], None]:
        return partial(command, frame, frame.controller)

    tip = "Preview and print the session's log"
    frame.menus.add(
        Section.PRINT,
        Item("preview", "Print log", here(printing.preview_report), "Ctrl+P", tip),
        Item("print", "Print without preview…", here(printing.print_report), "Ctrl+Shift+P"),
        Item("pdf", "Save as PDF…", here(printing.save_pdf)),
        Item("export", "Export the log…", here(printing.export_log), "Ctrl+E"),
        Item("party-sheet", "Print the party sheet…", here(printing.preview_party_sheet)),
        Item("reference", "Print the reference card…", here(printing.preview_reference_card)),
    )
    button = ActionButton(frame.menus.actions["preview"], "Print", "print", "Print log")
    frame.toolbar.add(Slot.PRINT, button)
