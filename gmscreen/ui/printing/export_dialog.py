"""This module lets the GM choose what to export, and in which format."""

from PySide6.QtWidgets import QWidget

from gmscreen.model import preferences
from gmscreen.model.controller import Controller
from gmscreen.ui.party_files import export_party
from gmscreen.ui.printing import jobs
from gmscreen.ui.printing.choices import ReportChoices
from gmscreen.ui.widgets import ComboBox, Dialog, Label, column

_PARTY = "party"
_USES = {
    ".html": "One file that opens in any browser.",
    ".md": "For pasting into a wiki or Obsidian.",
    ".csv": "The log alone, a line for each row.",
    ".pdf": "The pages as they print.",
    _PARTY: "A spreadsheet of the characters, secrets and all, for another campaign.",
}


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Export", "Export…")
        self._controller, self._done = controller, False
        self.format = ComboBox("Format")
        formats = [(f"The log: {jobs.FORMATS[e]} ({e})", e) for e in _USES if e != _PARTY]
        formats.append(("The party (.csv)", _PARTY))
        self.format.offer(formats, preferences.choice("export-format", tuple(_USES)))
        self.format.currentIndexChanged.connect(self._format_changed)
        self._use = Label(ink="muted", wrap=True)
        self.choices = ReportChoices(controller.campaign)
        self._format_changed()
        formats_part = column(Label("What to export", bold=True), self.format, self._use)
        self.set_body(column(formats_part, self.choices, None, gap=14), 360, 440)

    def apply(self) -> None:
        ending, job = self.format.currentData(), self.choices.job()
        if ending == _PARTY:
            self._done = True
            export_party(self.parentWidget() or self, self._controller)
        elif written := jobs.save(self, job, ending):
            self._done = True
            preferences.put("export-format", ending)
            self._controller.said.emit(written)

    def done(self, result: int) -> None:
        # Backing out of the choice of a file keeps the choices made here.
        if self._done or result != Dialog.DialogCode.Accepted:
            super().done(result)

    def _format_changed(self) -> None:
        ending = self.format.currentData()
        self._use.show_text(_USES[ending])
        self.choices.setVisible(ending != _PARTY)
        self.choices.offer_parts(ending != ".csv")
