"""The commands that print and export. Each loads what it needs only when it is called."""

from PySide6.QtWidgets import QWidget

from gmscreen.model.controller import Controller


def preview_report(window: QWidget, controller: Controller) -> None:
    from gmscreen.ui.printing.preview import ReportPreview

    controller.finish_typing.emit()
    ReportPreview(window, controller).open()


def print_report(window: QWidget, controller: Controller) -> None:
    """The latest session that has entries, straight to the print dialog."""
    from gmscreen.ui.printing import jobs

    controller.finish_typing.emit()
    jobs.reporting(controller, lambda: jobs.print_out(window, jobs.ReportJob(controller.campaign)))


def save_pdf(window: QWidget, controller: Controller) -> None:
    """The latest session that has entries, straight to the choice of a file."""
    from gmscreen.ui.printing import jobs

    controller.finish_typing.emit()
    jobs.reporting(controller, lambda: jobs.save(window, jobs.ReportJob(controller.campaign)))


def export_log(window: QWidget, controller: Controller) -> None:
    from gmscreen.ui.printing.export_dialog import ExportDialog

    controller.finish_typing.emit()
    ExportDialog(window, controller).open()


def preview_party_sheet(window: QWidget, controller: Controller) -> None:
    from gmscreen.report.paper.handouts import party_printout
    from gmscreen.ui.printing.preview import preview_handout

    controller.finish_typing.emit()
    preview_handout(window, controller, party_printout(controller.state))


def preview_reference_card(window: QWidget, controller: Controller) -> None:
    from gmscreen.report.paper.handouts import reference_printout
    from gmscreen.ui.printing.preview import preview_handout

    controller.finish_typing.emit()
    preview_handout(window, controller, reference_printout(controller.state))
