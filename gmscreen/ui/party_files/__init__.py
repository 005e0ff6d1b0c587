"""This package imports and exports the party in the window. The work is imported on first use."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from gmscreen.model.controller import Controller
from gmscreen.ui.party_files.chooser import choose, showing_refusal

__all__ = ["choose_and_import", "export_party", "import_file", "import_text"]

_KINDS = (
    "Spreadsheets and campaigns (*.csv *.tsv *.txt *.md *.xlsx *.xlsm *.xls *.ods *.json)",
    "All files (*)",
)


def choose_and_import(window: QWidget, controller: Controller) -> None:
    def chosen(path: Path) -> None:
        import_file(window, controller, path)

    choose(window, "Import party", _KINDS, chosen)


def import_file(window: QWidget, controller: Controller, path: Path) -> None:
    from gmscreen.importing.party.sources import read_file
    from gmscreen.ui.party_files.dialog import preview

    preview(window, controller, path.name, lambda: read_file(path, controller.state))


def import_text(window: QWidget, controller: Controller, text: str) -> None:
    from gmscreen.importing.party.sources import read_text
    from gmscreen.ui.party_files.dialog import preview

    preview(window, controller, "the pasted cells", lambda: read_text(text, controller.state))


def export_party(window: QWidget, controller: Controller) -> None:
    from gmscreen.importing.party import write_party

    def write(path: Path) -> None:
        write_party(controller.state, path)
        what = "the party" if controller.state.order else "a template for the party"
        controller.said.emit(f"Wrote {what} to {path}.")

    def chosen(path: Path) -> None:
        showing_refusal(window, "Export party", lambda: write(path))

    controller.finish_typing.emit()
    choose(window, "Export party", ("CSV (*.csv)",), chosen, save_as="party.csv")
