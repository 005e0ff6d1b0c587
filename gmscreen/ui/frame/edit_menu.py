"""Undo and Redo, which name their step; the way to the bar; and pasting."""

from PySide6.QtWidgets import QApplication

from gmscreen.text import dotted
from gmscreen.ui.frame import ActionButton, Frame, Item, Section, Slot
from gmscreen.ui.widgets import escaped
from gmscreen.ui.widgets.keys import set_single_keys, single_keys

_UNDO_WIDTH = 130


def mount(frame: Frame) -> None:
    controller, menus = frame.controller, frame.menus

    def can_undo() -> bool:
        return bool(controller.campaign.entries) or controller.desk.can_take_back()

    def paste() -> None:
        frame.intake.take(QApplication.clipboard().mimeData())

    menus.add(
        Section.UNDO,
        Item("undo", "Undo", controller.undo, "Ctrl+Z", enabled=can_undo),
        Item(
            "redo",
            "Redo",
            controller.redo,
            "Ctrl+Shift+Z; Ctrl+Y",
            enabled=lambda: bool(controller.campaign.undone),
        ),
    )
    menus.add(
        Section.FIND,
        Item("paste", "Paste a party or a page", paste, "Ctrl+V"),
        Item("bar", "Type a line", frame.middle.open_bar, "Ctrl+K"),
    )
    _mount_single_keys(frame)
    undo, redo = menus.actions["undo"], ActionButton(menus.actions["redo"], "↷")
    redo.setAccessibleName("Redo")
    frame.toolbar.add(Slot.UNDO, ActionButton(undo, width=_UNDO_WIDTH), redo)

    def name_the_steps() -> None:
        step = f"Undo {controller.engine.undo_text() or ''}".strip()
        menus.rename("undo", step)
        undo.setIconText(f"↶ {escaped(step)}")
        menus.rename("redo", f"Redo {controller.engine.redo_text() or ''}".strip())

    controller.refreshed.connect(name_the_steps)


def _mount_single_keys(frame: Frame) -> None:
    menus, on = frame.menus, single_keys()

    def switch() -> None:
        nonlocal on
        on = not on
        set_single_keys(on)
        menus.relabel()
        frame.controller.refresh()

    def hint() -> str:
        """Only keys that this campaign has."""
        roll = menus.with_short_line("r") or menus.with_short_line("d")
        if on:
            return dotted("1–9 select", f"{roll.letter} rolls" if roll else "", "/ types a line")
        short = f"1{roll.letter.lower()} rolls for the first character" if roll else ""
        return dotted("Nothing happens before Enter", short)

    tip = "A letter acts at once, with no Enter, and / begins a line"
    item = Item("single-keys", "Single keys act at once", switch, tip=tip, checked=lambda: on)
    menus.add(Section.SETTINGS, item)
    frame.bar.hint = hint
