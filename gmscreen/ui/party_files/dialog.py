"""This module previews an import.

The GM corrects the columns and settles names that clash, and then one action imports it.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from gmscreen.importing.party.columns import guess
from gmscreen.importing.party.headings import NAME, Vocabulary
from gmscreen.importing.party.people import ImportedPerson, people
from gmscreen.importing.party.plan import Choice, ImportPlan, make_plan
from gmscreen.importing.party.scores import ScoresOrModifiers
from gmscreen.importing.party.table import CellRefusal, PartyTable, shortened
from gmscreen.model.controller import Controller
from gmscreen.refusal import Refusal
from gmscreen.text import counted
from gmscreen.ui.party_files.chooser import showing_refusal
from gmscreen.ui.party_files.preview import ImportPreview
from gmscreen.ui.widgets import ComboBox, Dialog, Label, column, row

_CHOICES: tuple[tuple[str, Choice], ...] = (
    ("Update their sheet", "update"),
    ("Leave as they are", "skip"),
    ("Add as another character", "both"),
)
_ASK = "The attributes could be low scores or high modifiers: choose which, above."
_ATTRIBUTES = (
    ("Scores or modifiers?", None),
    ("They are scores", True),
    ("They are modifiers", False),
)


def preview(
    window: QWidget, controller: Controller, source: str, read: Callable[[], list[PartyTable]]
) -> None:
    controller.finish_typing.emit()
    showing_refusal(
        window, "Import party", lambda: ImportDialog(window, controller, source, read()).open()
    )


class ImportDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        controller: Controller,
        source: str,
        tables: list[PartyTable],
    ) -> None:
        super().__init__(window, "Import party", "Import")
        self._controller, self._tables = controller, tables
        self._vocabulary = Vocabulary(controller.state)
        self._clashes: list[ImportedPerson] = []
        self.choices: dict[int, ComboBox] = {}
        self.sheet = ComboBox("Sheet", ((t.choice, n) for n, t in enumerate(tables)))
        self.attributes = ComboBox("What the attributes are", _ATTRIBUTES)
        self.has_headings = QCheckBox("The first row holds headings")
        self.preview = ImportPreview(self._vocabulary, self._try)
        self.summary = Label(bold=True, wrap=True)
        self.notes = Label(ink="muted", wrap=True)
        self._question = Label("Already in the campaign:", bold=True)
        self._questions = QFormLayout()
        self._questions.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
        hint = Label(f"From {source}. The box above a column says what it is read as.", wrap=True)
        choices = row(self.has_headings, self.sheet, self.attributes, gap=10)
        choices.addStretch()
        outcome = (self.summary, self.notes, self._question, self._questions)
        body = column(hint, choices, self.preview, *outcome)
        body.setStretch(2, 1)
        self.set_body(body, width=1280, height=430)
        self.sheet.setVisible(len(tables) > 1)
        self.attributes.hide()
        self._show_sheet()
        self.attributes.currentIndexChanged.connect(self._try)
        self.sheet.currentIndexChanged.connect(self._show_sheet)
        self.has_headings.clicked.connect(self._show_table)
        self.ok.setFocus()

    def apply(self) -> None:
        self._controller.attempt(self._plan().action)

    def _show_sheet(self) -> None:
        """Cells copied without their headings are characters from the first row on."""
        header = self._tables[self.sheet.currentIndex()].header
        self.has_headings.setChecked(any(map(self._vocabulary.match, header.cells)))
        self._show_table()

    def _show_table(self) -> None:
        table = self._tables[self.sheet.currentIndex()]
        self._table = table if self.has_headings.isChecked() else table.without_headings()
        self.preview.show_table(self._table, guess(self._table, self._vocabulary))
        self._try()

    def _plan(self) -> ImportPlan:
        choices = {number: box.currentData() for number, box in self.choices.items()}
        campaign, meanings = self._controller.campaign, self.preview.meanings()
        return make_plan(campaign, self._table, meanings, choices, self.attributes.currentData())

    def _try(self) -> None:
        plan, problem, everyone = None, None, []
        meanings = self.preview.meanings()
        try:
            try:
                if NAME not in meanings:
                    raise Refusal("Choose Name in the box above the characters' names.")
                everyone = people(self._table, meanings, self._controller.state)[0]
            finally:
                self._ask_about([person for person in everyone if person.known])
            plan = self._plan()
        except Refusal as refusal:
            problem = refusal
        if isinstance(problem, ScoresOrModifiers):
            self.attributes.show()
        self._show_outcome(plan, problem)

    def _show_outcome(self, plan: ImportPlan | None, problem: Refusal | None) -> None:
        said = _ASK if isinstance(problem, ScoresOrModifiers) else problem
        self.message.show_text(f"✗ {said}" if problem else "")
        self.message.setVisible(problem is not None)
        self.preview.show_outcome(plan, problem if isinstance(problem, CellRefusal) else None)
        self.summary.show_text(_summary(plan) if plan else "")
        self.notes.show_text("\n".join(plan.notes) if plan else "")
        for label in (self.summary, self.notes):
            label.setVisible(bool(label.text()))
        self.ok.setEnabled(bool(plan and plan.results))

    def _ask_about(self, clashes: list[ImportedPerson]) -> None:
        self._question.setVisible(bool(clashes))
        if clashes == self._clashes:
            return
        self._clashes, self.choices = clashes, {}
        while self._questions.rowCount():
            self._questions.removeRow(0)
        for person in clashes:
            box = ComboBox(f"What to do with {person.name}", _CHOICES)
            box.currentIndexChanged.connect(self._try)
            self.choices[person.row.number] = box
            self._questions.addRow(Label(shortened(person.name)), box)


def _summary(plan: ImportPlan) -> str:
    updated = sum(sheet.who is not None for sheet in plan.action.sheets)
    counts = {"add": len(plan.results) - updated, "update": updated}
    parts = [f"{verb} {counted(count, 'character')}" for verb, count in counts.items() if count]
    return f"This will {' and '.join(parts)}." if parts else "This leaves nothing to import."
