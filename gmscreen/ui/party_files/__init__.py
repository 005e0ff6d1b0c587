"""Importing and exporting the party in the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gmscreen.model.controller import Controller
from gmscreen.storage.party import write_party
from gmscreen.storage.party.sources import read_file, read_text
from gmscreen.storage.party.table import Table
from gmscreen.ui.party_files.chooser import choose, showing_refusal
from gmscreen.ui.party_files.dialog import ImportDialog

__all__ = ["choose_and_import", "export_party", "import_file", "import_text"]

_KINDS = (
    "Spreadsheets and campaigns (*.csv *.tsv *.txt *.md *.xlsx *.xlsm *.xls *.ods *.json)",
    "All files (*)",
)


def choose_and_import(window: QWidget, controller: Controller) -> None:
    def chosen(path: Path) -> None:
        import_file(window, controller, path)

    choose(window, "Import party", _KINDS, QFileDialog.AcceptMode.AcceptOpen, chosen)


def import_file(window: QWidget, controller: Controller, path: Path) -> None:
    _preview(window, controller, path.name, lambda code: read_file(path, controller.state, code))


def import_text(window: QWidget, controller: Controller, text: str) -> None:
    _preview(window, controller, "the pasted cells", lambda _: read_text(text, controller.state))


def export_party(window: QWidget, controller: Controller) -> None:
    def write(path: Path) -> None:
        write_party(controller.state, path)
        what = "the party" if controller.state.order else "a template for the party"
        controller.said.emit(f"Wrote {what} to {path}.")

    def chosen(path: Path) -> None:
        showing_refusal(window, "Export party", lambda: write(path))

    controller.finish_typing.emit()
    choose(window, "Export party", ("CSV (*.csv)",), QFileDialog.AcceptMode.AcceptSave, chosen)


def _preview(
    window: QWidget, controller: Controller, source: str, read: Callable[[str], list[Table]]
) -> None:
    controller.finish_typing.emit()
    showing_refusal(
        window, "Import party", lambda: ImportDialog(window, controller, source, read).open()
    )
