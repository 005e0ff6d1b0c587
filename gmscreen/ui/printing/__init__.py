"""This package prints and exports. Each of the two loads what it needs only when it is called."""

from PySide6.QtWidgets import QWidget

from gmscreen.model.controller import Controller
from gmscreen.ui.printing.subjects import Subjects


def open_preview(
    window: QWidget, controller: Controller, others: Subjects, first: str = ""
) -> None:
    """Open the preview on the subject named `first`, or else on the log."""
    from gmscreen.ui.printing.preview import PrintPreview, campaign_subjects

    controller.finish_typing.emit()
    PrintPreview(window, controller, {**campaign_subjects(controller), **others}, first).open()


def export(window: QWidget, controller: Controller) -> None:
    from gmscreen.ui.printing.export_dialog import ExportDialog

    controller.finish_typing.emit()
    ExportDialog(window, controller).open()
