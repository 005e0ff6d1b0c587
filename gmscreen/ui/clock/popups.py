"""Pop-ups for a span of time and for a timer."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from gmscreen import commands
from gmscreen.campaign.state import Timer
from gmscreen.commands.clock_lines import span_or_time, typed_span
from gmscreen.model.controller import Controller
from gmscreen.play.actions import SetTimer
from gmscreen.refusal import Refusal
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, Popup, column, row
from gmscreen.ui.widgets.questions import ask
from gmscreen.wording.time import span_words


def ask_time(owner: QWidget, controller: Controller) -> None:
    def move(_: int, text: str) -> None:
        controller.attempt(span_or_time(controller.campaign, text))

    ask(owner, "Pass time", "Pass", move, note="40 minutes, or 14:20")


class TimerPopup(Popup):
    def __init__(self, owner: QWidget, controller: Controller, old: Timer | None = None) -> None:
        super().__init__(owner)
        self._controller, self._old = controller, old
        self._name = LineEdit("Timer's name", "Torch, Bless, Wanderers", old.name if old else "")
        self._name.setReadOnly(old is not None)
        self._name.setMinimumWidth(px(220))
        self._span = LineEdit("Lasts", "1 hour", span_words(old.length) if old else "")
        self._line = LineEdit("Offers", "table Road, or d6 (optional)", old.line if old else "")
        self._repeats, self._shown = QCheckBox("Repeats"), QCheckBox("The players see it")
        self._repeats.setChecked(old is not None and old.repeats)
        self._shown.setChecked(old is not None and old.shown)
        form = QFormLayout()
        for label, field in (("Name", self._name), ("Lasts", self._span), ("Offers", self._line)):
            form.addRow(Label(label), field)
        self.on_enter = lambda: self.finish(self._set)
        start = Button("Change" if old else "Start", self.on_enter, role="primary")
        body = column(Label("Timer", bold=True), form, row(self._repeats, self._shown, None, start))
        self.show_body(body, self._span if old else self._name)

    def _set(self) -> None:
        campaign, line = self._controller.campaign, self._line.text().strip()
        length = typed_span(campaign, self._span.text())
        if line:
            try:
                commands.parse(campaign, line)
            except Refusal as refusal:
                raise Refusal(f"That line can't be offered: {refusal}") from None
        left = self._old.left if self._old and self._old.length == length else length
        repeats, shown = self._repeats.isChecked(), self._shown.isChecked()
        timer = Timer(self._name.text(), length, left, repeats, line, shown)
        self._controller.attempt(SetTimer(timer))
