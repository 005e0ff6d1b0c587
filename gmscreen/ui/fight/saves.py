"""This module asks who makes a save, which save, and against what."""

from collections.abc import Collection, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.fights.entries import Edge
from gmscreen.campaign.rolls import RollRequest
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.fights.saves import (
    foe_saves,
    named_saves,
    possible_savers,
    saves_take_edge,
    saving,
)
from gmscreen.refusal import Refusal
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.fight.damage import title_label, typed_number
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, Popup, column, escaped, row
from gmscreen.ui.widgets.painted import Segments

WITH_FOES = "Several of them, or foes too…"
_EDGES: dict[str, Edge] = {"One die": "", "Advantage": "adv", "Disadvantage": "dis"}
_ROWS = 8


def ask_saves(
    popup: Popup,
    controller: Controller,
    ticked: Collection[str] = (),
    dc: int | None = None,
    request: RollRequest | None = None,
    cause: Cause | None = None,
    aside: str = "",
    secret: bool = False,
    others: Sequence[QWidget] = (),
) -> None:
    """Without a `request`, the GM also chooses among the game's saves. `others` are buttons."""
    state, book = controller.state, rulebook(controller.state)
    target = LineEdit("DC", text="" if dc is None else str(dc))
    target.setMaximumWidth(px(56))
    labels = {name: name.removesuffix(" save") for name in named_saves(book)} or foe_saves(book)
    save = Segments(labels, target.setFocus)
    edge = Segments({name: name for name in _EDGES}, target.setFocus)
    savers = possible_savers(state, request, ticked)
    ticks = {who: QCheckBox(escaped(state.name(who))) for who in savers}
    for who, tick in ticks.items():
        tick.setChecked(who in ticked)

    def roll() -> None:
        rollers = [who for who, tick in ticks.items() if tick.isChecked()]
        if not rollers:
            raise Refusal("Tick those who make the save.")
        if (number := typed_number(target)) is None:
            raise Refusal("Give the DC that they must reach.")
        action = saving(state, rollers, request or save.value(), number, _EDGES[edge.value()])
        controller.attempt(replace(action, cause=cause, aside=aside, secret=secret))

    sides = {
        "The party": [tick for who, tick in ticks.items() if who not in state.foes],
        "All foes": [tick for who, tick in ticks.items() if who in state.foes],
    }
    popup.on_enter = partial(popup.finish, roll)
    done = Button("Roll", popup.on_enter, role="primary", name="Roll their saves")
    who_saves = row(*(_side(name, own) for name, own in sides.items() if own), None, gap=16)
    last = row(Label("DC"), target, None, done, gap=8)
    title = f"{state.name(cause.foe)}: {cause.name}" if cause and cause.foe else ""
    heading = title_label(dotted(title or "Who makes the save?", aside))
    body = column(row(heading, None, *others), who_saves, save, edge, last, gap=7)
    if request:
        save.hide()
    if not saves_take_edge(book):
        edge.hide()
    popup.show_body(body, target)


def _side(name: str, ticks: Sequence[QCheckBox]) -> QWidget:
    """Return the ticks in columns, under one that ticks them all."""
    side, everyone = QWidget(), QCheckBox(name)
    everyone.setFont(theme.font(bold=True))
    grid = QGridLayout(side)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(px(5))
    grid.addWidget(everyone, 0, 0)
    grid.setRowStretch(_ROWS + 1, 1)

    def tick_all(on: bool) -> None:
        for tick in ticks:
            tick.setChecked(on)

    def follow() -> None:
        everyone.setChecked(all(tick.isChecked() for tick in ticks))

    for place, tick in enumerate(ticks):
        grid.addWidget(tick, 1 + place % _ROWS, place // _ROWS)
        tick.clicked.connect(follow)
    everyone.clicked.connect(tick_all)
    follow()
    return side
