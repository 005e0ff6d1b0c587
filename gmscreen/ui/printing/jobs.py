"""This module sends a printout to a printer or a file, with progress to show and a
way to cancel.
"""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QProgressDialog, QWidget

from gmscreen.campaign.history import Campaign
from gmscreen.model import preferences
from gmscreen.refusal import Refusal
from gmscreen.report.document import USUAL_PARTS, Document, ReportPart
from gmscreen.report.export import write_document, write_file
from gmscreen.report.paper.output import as_pdf, paint_pages
from gmscreen.report.paper.pages import Printout
from gmscreen.report.paper.report_pages import report_printout
from gmscreen.report.progress import Cancelled, Progress
from gmscreen.ui.printing.papers import chosen_paper

FORMATS = {".pdf": "PDF", ".html": "Web page", ".md": "Markdown", ".csv": "Spreadsheet"}
GMS_COPY = "GM's copy"
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]')
_STEPS = 1000
_CUPS_OPTIONS = 0xFE00
"""Qt's print engine keeps what it passes on to CUPS under this key."""
_WINDOWS_ASKS = "FILE:"
"""Windows gives this name when it will itself ask where to save the printer's output."""
_PATIENCE_MS = 500


class Job(Protocol):
    def name(self) -> str: ...

    def whose(self) -> str:
        """Say whose copy it is, unless it is the same for everyone."""

    def printout(self, progress: Progress) -> Printout: ...

    def write(self, out: Path, progress: Progress) -> None: ...


class ReportJob(NamedTuple):
    campaign: Campaign
    sessions: Sequence[int] | None = None
    players: bool = False
    parts: frozenset[ReportPart] = USUAL_PARTS

    def name(self) -> str:
        return Document(*self).title

    def whose(self) -> str:
        return "players' copy" if self.players else GMS_COPY

    def printout(self, progress: Progress) -> Printout:
        return report_printout(Document(*self, progress))

    def write(self, out: Path, progress: Progress) -> None:
        if out.suffix.lower() == ".pdf":
            write_file(out, as_pdf(self.printout(progress), chosen_paper()))
        else:
            write_document(Document(*self, progress), out)


class HandoutJob(NamedTuple):
    handout: Printout
    copy: str = GMS_COPY

    def whose(self) -> str:
        return self.copy

    def name(self) -> str:
        return self.handout.title.replace(" · ", ", ")

    def printout(self, progress: Progress) -> Printout:
        return self.handout

    def write(self, out: Path, progress: Progress) -> None:
        write_file(out, as_pdf(self.handout, chosen_paper()))


def save(parent: QWidget, job: Job, ending: str = ".pdf") -> str:
    """Ask for a file and write it. Return what to tell the GM, or nothing if they cancelled."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(preferences.text("export-folder", documents)), Path(documents))
    suggested = next(filter(Path.is_dir, folders), Path.home()) / (_file_name(job) + ending)
    chosen, _ = QFileDialog.getSaveFileName(
        parent, f"Save as {FORMATS[ending]}", str(suggested), f"{FORMATS[ending]} (*{ending})"
    )
    if not chosen:
        return ""
    out = Path(chosen)
    if out.suffix.lower() not in (FORMATS if isinstance(job, ReportJob) else [ending]):
        out = Path(chosen + ending)
        # The file dialog asked about replacing only the name as it was typed.
        if os.path.lexists(out):
            raise Refusal(
                f"“{out.name}” already exists. To replace it, choose it by its full name."
            )
    with suppress(Cancelled), showing_progress(parent, "Saving…") as progress:
        job.write(out, progress)
        preferences.put("export-folder", str(out.parent))
        return f"Saved {out}."
    return ""


def print_out(parent: QWidget, job: Job) -> str:
    """Ask for a printer and print. Return what to tell the GM, or nothing if they cancelled."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrintEngine, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    if sys.platform == "win32" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
        # Windows' dialog would not open, and would not say why.
        raise Refusal("No printer is installed. Add one, or save a PDF instead.")
    printer.setPageSize(chosen_paper())
    printer.setDocName(_file_name(job))
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, dialog.maxPage())  # Windows and macOS would otherwise count pages from 0.
    answer = dialog.exec()
    dialog.deleteLater()
    if answer != QDialog.DialogCode.Accepted:
        return ""
    with suppress(Cancelled), showing_progress(parent, "Printing…") as progress:
        reverse = printer.pageOrder() == QPrinter.PageOrder.LastPageFirst
        if (out := printer.outputFileName()) not in ("", _WINDOWS_ASKS):
            # Qt would print to a bad path in silence, and leave half a file if cancelled.
            write_file(Path(out), as_pdf(job.printout(progress), printer, reverse))
            return f"Saved {out}."
        if reverse:
            # Only the CUPS dialog offers it. CUPS picks odd, even or listed pages from what it is
            # sent, so it must do the reversing too.
            engine, key = printer.printEngine(), QPrintEngine.PrintEnginePropertyKey(_CUPS_OPTIONS)
            engine.setProperty(key, [*(engine.property(key) or ()), "outputorder", "reverse"])
        printer.setFullPage(True)
        paint_pages(job.printout(progress), printer, give_up=printer.abort)
        if printer.printerState() == QPrinter.PrinterState.Error:
            raise Refusal("The printer reported a fault. Check it, or save a PDF instead.")
        return f"Sent to {printer.printerName()}."
    return ""


def _file_name(job: Job) -> str:
    """Return a name of 200 bytes at most, which leaves room for an ending."""
    name = _NOT_IN_FILE_NAMES.sub("", job.name()) + (job.whose() and f" ({job.whose()})")
    return name.encode()[-200:].decode(errors="ignore").strip(". ")


@contextmanager
def showing_progress(parent: QWidget, words: str) -> Iterator[Progress]:
    """Events are let in only while the dialog blocks the window, so the campaign holds still."""
    dialog = QProgressDialog(words, "Cancel", 0, _STEPS, parent)
    dialog.setWindowTitle(words)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setMinimumDuration(_PATIENCE_MS)

    def show(share: float) -> None:
        dialog.setValue(int(share * (_STEPS - 1)))
        if dialog.wasCanceled():
            raise Cancelled

    try:
        yield Progress(show)
    finally:
        dialog.reset()
        dialog.deleteLater()
