"""This package brings monsters into the window: choosing foes, and the stat block of
whoever has the turn.
"""

from PySide6.QtWidgets import QWidget

from gmscreen.model.controller import Controller


def add_foes(owner: QWidget, controller: Controller) -> None:
    from gmscreen.ui.monsters.foes_dialog import AddFoesDialog

    AddFoesDialog(owner, controller).open()
