"""Importing and exporting the party in the window. The work is imported on first use."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QWidget

from gmscreen.model.controller import Controller

if TYPE_CHECKING:
    from gmscreen.storage.party.table import Table

__all__ = ["choose_and_import", "export_party", "import_file", "import_text"]

_KINDS = (
    "Spreadsheets and campaigns (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods *.json)",
    "All files (*)",
)


def choose_and_import(window: QWidget, controller: Controller) -> None:
    from gmscreen.ui.party_files.chooser import choose

    def chosen(path: Path) -> None:
        import_file(window, controller, path)

    choose(window, "Import party", _KINDS, QFileDialog.AcceptMode.AcceptOpen, chosen)


def import_file(window: QWidget, controller: Controller, path: Path) -> None:
    from gmscreen.storage.party.sources import read_file

    _preview(window, controller, path.name, lambda: read_file(path, controller.state))


def import_text(window: QWidget, controller: Controller, text: str) -> None:
    from gmscreen.storage.party.sources import read_text

    _preview(window, controller, "the pasted cells", lambda: read_text(text, controller.state))


def export_party(window: QWidget, controller: Controller) -> None:
    from gmscreen.storage.party import write_party
    from gmscreen.ui.party_files.chooser import choose, showing_refusal

    def write(path: Path) -> None:
        write_party(controller.state, path)
        what = "the party" if controller.state.order else "a template for the party"
        controller.said.emit(f"Wrote {what} to {path}.")

    def chosen(path: Path) -> None:
        showing_refusal(window, "Export party", lambda: write(path))

    controller.finish_typing.emit()
    choose(window, "Export party", ("CSV (*.csv)",), QFileDialog.AcceptMode.AcceptSave, chosen)


def _preview(
    window: QWidget, controller: Controller, source: str, read: Callable[[], list["Table"]]
) -> None:
    from gmscreen.ui.party_files.chooser import showing_refusal
    from gmscreen.ui.party_files.dialog import ImportDialog

    controller.finish_typing.emit()
    showing_refusal(
        window, "Import party", lambda: ImportDialog(window, controller, source, read()).open()
    )
