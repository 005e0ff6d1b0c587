"""This package lets the GM enter and edit the party. The dialogs load on first use."""

from PySide6.QtWidgets import QWidget

from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import EditParty


def edit_party(owner: QWidget, controller: Controller, brief: bool = False) -> None:
    from gmscreen.ui.sheets.party_dialog import PartyDialog

    PartyDialog(owner, controller, brief).open()


def edit_sheet(owner: QWidget, controller: Controller, who: str) -> None:
    from gmscreen.ui.sheets.details import DetailsDialog
    from gmscreen.ui.sheets.numbers import SheetNumbers

    state = controller.state
    DetailsDialog(
        owner,
        rulebook(state),
        who,
        state.characters[who],
        lambda sheet: controller.attempt(EditParty((sheet,))),
        SheetNumbers(state.numbers(who), controller.dice),
    ).open()
