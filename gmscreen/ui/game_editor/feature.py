"""This module adds the ways into the game editor: the menu, and a file dropped on the window."""

from collections.abc import Sequence
from pathlib import Path

from gmscreen.ui.frame import Frame, Item, Section, Taker


def mount(frame: Frame) -> None:
    def edit(paths: Sequence[Path] = ()) -> None:
        from gmscreen.ui.game_editor.dialog import GameEditor

        editor = frame.findChild(GameEditor) or GameEditor(frame, frame.controller)
        if paths:
            editor.open_file(paths[0])
        editor.open()

    tip = "Write your own rules, or change a game's"
    frame.menus.add(Section.SETTINGS, Item("game-editor", "Game editor…", lambda: edit(), tip=tip))
    frame.intake.add(Taker("Open it as a game", lambda path: path.suffix.lower() == ".toml", edit))
