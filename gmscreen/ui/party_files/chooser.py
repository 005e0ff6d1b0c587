"""This module asks for a file to bring in or write out, and says when it won't do."""

from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gmscreen.model import preferences
from gmscreen.refusal import Refusal

_FOLDER = "party-folder"


def choose(
    window: QWidget,
    title: str,
    kinds: Sequence[str],
    chosen: Callable[[Path], None],
    save_as: str = "",
) -> None:
    dialog = QFileDialog(
        window, title, preferences.text(_FOLDER, platformdirs.user_documents_dir())
    )
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(kinds)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences.put(_FOLDER, str(path.parent))
        chosen(path)

    dialog.accepted.connect(accepted)
    dialog.open()


def showing_refusal(window: QWidget, title: str, step: Callable[[], object]) -> None:
    """Show a refusal in a box, since the GM expects a dialog next, and may have to
    mend the file.
    """
    try:
        step()
    except Refusal as refusal:
        box = QMessageBox(window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setIcon(QMessageBox.Icon.Warning)
        box.setWindowTitle(title)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(str(refusal))
        box.open()
