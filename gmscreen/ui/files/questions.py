"""This module holds the few questions about files that must be answered before
anything else happens.
"""

from pathlib import Path
from typing import Literal

from PySide6 import QtWidgets
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

_FILTER = "Campaigns (*.json);;All files (*)"


def which_file(window: QWidget, folder: Path) -> Path | None:
    dialog = QtWidgets.QFileDialog(window, "Open a campaign", str(folder), _FILTER)
    dialog.setFileMode(dialog.FileMode.ExistingFile)
    return _chosen(dialog)


def where_to_save(window: QWidget, title: str, suggestion: Path) -> Path | None:
    dialog = QtWidgets.QFileDialog(window, title, str(suggestion.parent), _FILTER)
    dialog.setAcceptMode(dialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("json")
    dialog.selectFile(suggestion.name)
    return _chosen(dialog)


def leave_unsaved(window: QWidget, text: str) -> Literal["elsewhere", "leave", "stay"]:
    box = QtWidgets.QMessageBox(
        QtWidgets.QMessageBox.Icon.Warning, "Not saved", text, parent=window
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    elsewhere = box.addButton("Save elsewhere…", box.ButtonRole.AcceptRole)
    leave = box.addButton("Close without saving", box.ButtonRole.DestructiveRole)
    box.setEscapeButton(box.addButton("Keep it open", box.ButtonRole.RejectRole))
    box.setDefaultButton(elsewhere)
    box.exec()
    box.deleteLater()
    clicked = box.clickedButton()
    return "elsewhere" if clicked is elsewhere else "leave" if clicked is leave else "stay"


def _chosen(dialog: "QtWidgets.QFileDialog") -> Path | None:
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None
