"""This module builds the print preview: the pages, what goes on them, and Print and Save as PDF."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from gmscreen.model.controller import Controller
from gmscreen.refusal import Refusal
from gmscreen.report.paper.handouts import party_printout, reference_printout
from gmscreen.report.paper.output import paper_of
from gmscreen.report.paper.pages import PrintedPage, Printout
from gmscreen.report.progress import Cancelled
from gmscreen.text import counted
from gmscreen.ui.printing import jobs
from gmscreen.ui.printing.choices import ReportChoices
from gmscreen.ui.printing.page_view import PaperView, ZoomChoice
from gmscreen.ui.printing.papers import PaperChoice, chosen_paper
from gmscreen.ui.printing.subjects import Subject, Subjects
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    ComboBox,
    Label,
    column,
    discard,
    resize_within_screen,
    row,
    scrolling,
)

MOST_PAGES_SHOWN = 60
_PAUSE_MS = 200


def handout(printout: Printout, copy: str = jobs.GMS_COPY) -> Subject:
    return Subject(lambda: jobs.HandoutJob(printout, copy))


def campaign_subjects(controller: Controller) -> Subjects:
    def log(span: str) -> Subject:
        choices = ReportChoices(controller.campaign)
        choices.span.choose(span)
        return Subject(choices.job, choices, choices.changed)

    def party_sheet() -> jobs.HandoutJob:
        return jobs.HandoutJob(party_printout(controller.campaign), "")

    book = {"The campaign as a book": partial(log, "all")}
    return {
        "The log": partial(log, "one"),
        **(book if controller.campaign.session_number > 1 else {}),
        "The party's sheet": lambda: Subject(party_sheet),
        "A card of the rules": lambda: handout(reference_printout(controller.state), ""),
    }


class PrintPreview(QDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, subjects: Subjects, first: str
    ) -> None:
        super().__init__(parent.window())
        self._controller, self._subjects = controller, subjects
        self.choices: QWidget | None = None
        self.setWindowTitle("Print preview")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view, self.message = PaperView(), Label(ink="muted", wrap=True)
        self.print = Button("Print…", lambda: self._send(jobs.print_out), role="primary")
        self.print.setDefault(True)
        self.save = Button("Save as PDF…", lambda: self._send(jobs.save))
        body = row(self.view, gap=12)
        body.setStretchFactor(self.view, 1)
        self.what = ComboBox("What to print", [(name, name) for name in subjects])
        self.what.choose(first)
        self.what.currentIndexChanged.connect(self._turn_to_subject)
        side, self._side = QWidget(), column(Label("What to print", bold=True), self.what, margin=2)
        side.setLayout(column(self._side, None))
        body.insertWidget(0, scrolling(side))
        self.zoom, self.paper = ZoomChoice(self.view), PaperChoice()
        self.paper.currentIndexChanged.connect(self.lay_out)
        foot = row(
            self.zoom, self.paper, self.message, self.print, self.save, Button("Close", self.reject)
        )
        foot.setStretchFactor(self.message, 1)
        self.setLayout(column(body, foot, gap=8, margin=12))
        resize_within_screen(self, QSize(px(1080), px(900)))
        self.view.setFocus()
        self._turn_to_subject()
        # Phones and real-time timers play on behind the preview.
        self._later = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._later.timeout.connect(self._catch_up)
        controller.changed.connect(self._catch_up_soon)

    def _catch_up_soon(self) -> None:
        self._later.start()

    def _catch_up(self) -> None:
        """Wait while a dialog stands in front, since it may be in the middle of these pages."""
        if QApplication.activeModalWidget() in (self, None):
            self.lay_out()
        else:
            self._catch_up_soon()

    def _turn_to_subject(self) -> None:
        if self.choices:
            discard(self.choices)
        self._job, self.choices, changed = self._subjects[self.what.currentData()]()
        if self.choices and changed:
            self._side.addWidget(self.choices)
            changed.connect(self.lay_out)
        self.lay_out()

    def lay_out(self) -> None:
        size = chosen_paper()
        shown: list[PrintedPage] = []
        with suppress(Cancelled), jobs.showing_progress(self, "Laying out…") as progress:
            pages = self._job().printout(progress).pages(paper_of(size))
            shown += islice(pages, MOST_PAGES_SHOWN + 1)
        self.view.show_pages(shown[:MOST_PAGES_SHOWN])
        count = counted(len(shown), "page")
        if len(shown) > MOST_PAGES_SHOWN:
            count = f"The first {MOST_PAGES_SHOWN} pages are shown, and all will print"
        whose = self._job().whose()
        if whose == jobs.GMS_COPY:
            self.message.show_text(f"{count}. This is the {whose}, with any secrets.", "amber")
        else:
            self.message.show_text(f"{count}." + (whose and f" This is the {whose}."), "muted")

    def _send(self, step: Callable[[QWidget, jobs.Job], str]) -> None:
        """Print or save. The preview stays open, since the players' copy often follows the GM's."""
        try:
            if done := step(self, self._job()):
                self.message.show_text(f"✓ {done}", "success")
                self._controller.said.emit(done)
        except Refusal as refusal:
            self.message.show_text(f"✗ {refusal}", "failure")
