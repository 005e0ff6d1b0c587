"""Help's list of keys and command lines, made from the menus' own table."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QWidget

from gmscreen.campaign.state import State
from gmscreen.commands.help import ENDINGS, help_groups
from gmscreen.ui.frame import Item
from gmscreen.ui.frame.menus import key_hints
from gmscreen.ui.stage.prompt import ANSWER_KEYS
from gmscreen.ui.widgets import Dialog, Label, column, row
from gmscreen.ui.widgets.keys import letter_hint


class KeysDialog(Dialog):
    def __init__(self, owner: QWidget, items: Iterable[Item], state: State) -> None:
        super().__init__(owner, "Keys and lines", "Close")
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).hide()
        self.keys = [(f"{letter_hint('1')} to {letter_hint('9')}", "Select a character")]
        self.keys += [
            (" or ".join(key_hints(item)), item.text.rstrip("…"))
            for item in items
            if key_hints(item) and not item.letter.isdecimal()
        ]
        self.keys += [(key, f"At a prompt: {text}") for key, (text, _) in ANSWER_KEYS.items()]
        self.keys += [("Tab", "In the bar: complete"), ("Up", "In the bar: earlier lines")]
        name = state.name(state.order[0]) if state.order else "Mira"
        lines = [
            (topic, "\n".join(examples).replace("NAME", name))
            for topic, examples in help_groups(state).items()
        ]
        keys = column(Label("Keys", bold=True), _table(self.keys), None)
        typed = column(Label("Lines", bold=True), Label(ENDINGS, wrap=True), _table(lines), None)
        body = row(keys, typed, gap=24)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        self.set_body(body, 1060, 600)

    def apply(self) -> None:
        """It only shows."""


def _table(pairs: list[tuple[str, str]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(3)
    for line, (left, right) in enumerate(pairs):
        grid.addWidget(Label(left, "accent"), line, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(Label(right, wrap=True), line, 1)
    grid.setColumnStretch(1, 1)
    return grid
