"""Marking a condition with one more click, or in any words."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gmscreen.campaign.fights.entries import Marked
from gmscreen.campaign.history import Campaign
from gmscreen.commands.fights.wounds import read_condition
from gmscreen.commands.reader import Reader
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.fights.actions import Mark, Unmark
from gmscreen.rules.clock import HOUR, TURN
from gmscreen.ui import theme
from gmscreen.ui.fight.damage import title_label
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, Popup, column, row
from gmscreen.ui.widgets.painted import Segments
from gmscreen.wording.fights.conditions import condition_words
from gmscreen.wording.fights.fighters import names_of

_LENGTHS: dict[str, dict[str, Any]] = {
    "Until removed": {},
    "Turn's start": {"until": "turn start", "whose": ""},
    "1 round": {"rounds": 1},
    "2": {"rounds": 2},
    "3": {"rounds": 3},
    "10 min": {"seconds": TURN},
    "1 hour": {"seconds": HOUR},
    "Until a rest": {"until": "rest"},
}
_COLUMNS = 4


def ask_condition(
    owner: QWidget, controller: Controller, *bearers: str, about: int | None = None
) -> None:
    """`about` is the blow that caused it."""
    state, popup = controller.state, Popup(owner)
    field = LineEdit("Another condition", "Any words: hamstrung for 2 rounds")
    length = Segments({name: name for name in _LENGTHS}, field.setFocus)

    def mark(words: str) -> None:
        controller.attempt(Mark(bearers, words, about=about, **_LENGTHS[length.value()]))

    def mark_typed() -> None:
        reader = Reader(controller.campaign, field.text())
        typed = read_condition(reader, bearers)
        if reader.index < len(reader.tokens):
            raise reader.unexpected()
        if typed == Mark(bearers, typed.words):
            mark(typed.words)
        else:
            controller.attempt(replace(typed, about=about))

    popup.on_enter = partial(popup.finish, mark_typed)
    grid = QGridLayout()
    grid.setSpacing(px(3))
    for place, words in enumerate(
        (*rulebook(state).fights.conditions, *_recent(controller.campaign))
    ):
        choose = partial(popup.finish, partial(mark, words))
        grid.addWidget(_button(words, words, choose, 100), *divmod(place, _COLUMNS))
    marking = row(field, Button("Mark", popup.on_enter, role="primary"))
    body = column(title_label(names_of(state, bearers)), length, grid, marking, gap=7)
    sheets = filter(None, map(state.sheet, bearers))
    for words, condition in {c.words: c for sheet in sheets for c in sheet.conditions}.items():
        remove = partial(popup.finish, partial(controller.attempt, Unmark(bearers, words)))
        text = ("◐ " if condition.secret else "") + condition_words(state, condition)
        label = Label(text, "pip", elide=True)
        label.setMaximumWidth(px(340))
        body.addLayout(row(label, None, _button("Remove", f"Remove {words}", remove, 100)))
    popup.show_body(body, field)


def _button(text: str, name: str, run: partial[None], width: int) -> Button:
    short = theme.metrics().elidedText(text, Qt.TextElideMode.ElideRight, px(width))
    return Button(short, run, "" if short == text else text, "small", name)


def _recent(campaign: Campaign) -> list[str]:
    """The GM's own words from this session, for one more row of buttons."""
    marks = (entry for entry in reversed(campaign.entries) if isinstance(entry, Marked))
    words = dict.fromkeys(entry.condition.words for entry in marks)
    return [own for own in words if own not in rulebook(campaign.state).fights.conditions][
        :_COLUMNS
    ]
