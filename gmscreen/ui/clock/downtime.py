"""This module holds pop-ups for downtime and for sessions."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import NewSession, PassTime
from gmscreen.play.checks import MAX_DAYS
from gmscreen.ui.widgets import Button, Label, Popup, SpinBox, column
from gmscreen.ui.widgets.questions import ask


class PassTimePopup(Popup):
    def __init__(self, owner: QWidget, controller: Controller) -> None:
        super().__init__(owner)
        days, rests = SpinBox("Days", 0, MAX_DAYS, 1), SpinBox("Long rests", 0, MAX_DAYS, 1)
        # A long rest a night is the usual thing; the second box can still be changed after.
        days.setKeyboardTracking(True)
        days.valueChanged.connect(rests.setValue)
        book = rulebook(controller.state)
        dealt = next((f"{field.token.noun}s" for field in book.tokens if field.token), "draws")
        last_only = QCheckBox(f"Deal only the last morning's {dealt}")
        last_only.setChecked(True)
        form = QFormLayout()
        form.addRow(Label("Days"), days)
        form.addRow(Label("Long rests"), rests)
        if book.heeds("dealing"):
            form.addRow(last_only)

        def pass_time() -> None:
            controller.attempt(
                PassTime(days.typed_value(), rests.typed_value(), last_only.isChecked())
            )

        self.on_enter = lambda: self.finish(pass_time)
        go = Button("Pass time", self.on_enter, role="primary")
        self.show_body(column(Label("Pass time", bold=True), form, go), days)


def new_session(owner: QWidget, controller: Controller) -> None:
    def start(_: int, title: str) -> None:
        controller.attempt(NewSession(title))

    title = f"Session {controller.campaign.session_number + 1}"
    ask(owner, title, "Start", start, note="Its title (optional)")
