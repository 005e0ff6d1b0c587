"""Pop-ups for a span of time and for a timer."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from gmscreen import commands
from gmscreen.campaign.state import Timer
from gmscreen.commands.clock_lines import span_or_time, typed_span
from gmscreen.model.controller import Controller
from gmscreen.play.actions import SetTimer
from gmscreen.refusal import Refusal
from gmscreen.ui.bar.roll_builder import RollBuilder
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
        self._line = RollBuilder(controller, old.line if old else "", nothing="Nothing")
        self._line.what.activated.connect(self.fit)
        self._real = QCheckBox("Runs in real time")
        self._real.setChecked(old is not None and old.real_time)
        self._repeats, self._shown = QCheckBox("Repeats"), QCheckBox("The players see it")
        self._repeats.setChecked(old is not None and old.repeats)
        self._shown.setChecked(old is not None and old.shown)
        form = QFormLayout()
        for label, field in (("Name", self._name), ("Lasts", self._span)):
            form.addRow(Label(label), field)
        self.on_enter = lambda: self.finish(self._set)
        start = Button("Change" if old else "Start", self.on_enter, role="primary")
        ticks = row(self._repeats, self._real, self._shown, None)
        offer = Label("When it runs out, offer", "muted")
        body = column(Label("Timer", bold=True), form, ticks, offer, self._line, row(None, start))
        self.show_body(body, self._span if old else self._name)

    def _set(self) -> None:
        campaign, line = self._controller.campaign, self._line.line()
        length = typed_span(campaign, self._span.text())
        if line:
            try:
                commands.parse(campaign, line)
            except Refusal as refusal:
                raise Refusal(f"That line can't be offered: {refusal}") from None
        old = self._old
        timer = replace(
            old if old and old.length == length else Timer(self._name.text(), length, length),
            repeats=self._repeats.isChecked(),
            line=line,
            shown=self._shown.isChecked(),
            real_time=self._real.isChecked(),
        )
        self._controller.attempt(SetTimer(timer))
