"""This module holds pop-ups that ask for an amount or a few words."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, Popup, SpinBox, column, row


def ask(
    owner: QWidget,
    title: str,
    verb: str,
    run: Callable[[int, str], object],
    amount: tuple[str, int] | None = None,
    note: str = "What for (optional)",
    saves_on_leaving: bool = False,
    text: str = "",
) -> None:
    """Ask for a note and any `amount` (its name and its most), and give both to `run`."""
    popup = Popup(owner)
    popup.saves_on_leaving = saves_on_leaving
    name, most = amount or ("Amount", 1)
    number, words = SpinBox(name, 1, max(1, most), 1), LineEdit(note, note)
    words.setText(text)
    words.selectAll()
    words.setMinimumWidth(px(220))
    words.widen_for_text()
    popup.on_enter = lambda: popup.finish(lambda: run(number.typed_value(), words.text()))
    fields = (Label(name), number) if amount else ()
    go = Button(verb, popup.on_enter, role="primary")
    body = column(Label(title, bold=True), row(*fields, words, go))
    popup.show_body(body, number if amount else words)
