"""This module builds the options behind the arrow of a table's Roll button."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from gmscreen.binder.index import Found
from gmscreen.play.actions import RollTable
from gmscreen.play.handlers.binder import MOST_MODIFIER
from gmscreen.ui.widgets import Button, ComboBox, Label, Popup, SpinBox, column, row


def ask_table_options(popup: Popup, found: Found, roll: Callable[[RollTable], object]) -> None:
    table, action = found.table, RollTable(found.page.key, found.table.name)
    modifier = SpinBox("Modifier", -MOST_MODIFIER, MOST_MODIFIER, signed=True)
    names = [(name, name) for name in table.columns if name]
    columns = ComboBox("Column", [("Every column", ""), *names])
    fresh = QCheckBox("A row that hasn't come up yet")
    fresh.setChecked(table.draws_fresh)
    fresh.setEnabled(not table.draws_fresh)

    def go() -> None:
        chosen = {"column": columns.currentData(), "fresh": fresh.isChecked()}
        popup.finish(lambda: roll(replace(action, modifier=modifier.typed_value(), **chosen)))

    popup.on_enter = go
    body = column(Label(table.name, bold=True), row(Label(f"Roll {table.dice}"), modifier, None))
    if len(table.columns) > 1:
        body.addWidget(columns)
    body.addLayout(row(fresh, Button("Roll", go, role="primary"), gap=10))
    popup.show_body(body, modifier)
