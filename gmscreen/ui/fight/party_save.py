"""This module asks which of the characters make a save, which save, and against what."""

from collections.abc import Container
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.rolls import RollRequest
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll, PartyRoll
from gmscreen.play.fights.saves import named_saves
from gmscreen.refusal import Refusal
from gmscreen.text import dotted
from gmscreen.ui.fight.damage import title_label, typed_number
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, LineEdit, Popup, column, escaped, row
from gmscreen.ui.widgets.painted import Segments


def ask_party_save(
    owner: QWidget,
    controller: Controller,
    ticked: Container[str] = (),
    dc: int | None = None,
    request: RollRequest | None = None,
    cause: Cause | None = None,
    aside: str = "",
) -> None:
    """Without a `request`, the GM also chooses among the game's saves."""
    state, popup = controller.state, Popup(owner)
    saves = {"": request} if request else named_saves(rulebook(state))
    target = LineEdit("DC", text="" if dc is None else str(dc))
    target.setMaximumWidth(px(56))
    save = Segments({label: label for label in saves}, target.setFocus)
    ticks = {who: QCheckBox(escaped(state.name(who))) for who in state.party()}
    for who, tick in ticks.items():
        tick.setChecked(who in ticked)

    def roll() -> None:
        rollers = [who for who, tick in ticks.items() if tick.isChecked()]
        if not rollers:
            raise Refusal("Tick those who make the save.")
        if (number := typed_number(target)) is None:
            raise Refusal("Give the DC that they must reach.")
        asked = replace(saves[save.value()], target=number)
        others = tuple(who for who in ticks if who not in rollers)
        one, several = MakeRoll(asked, rollers[0]), PartyRoll(asked, others)
        controller.attempt(replace(several if rollers[1:] else one, cause=cause, aside=aside))

    popup.on_enter = partial(popup.finish, roll)
    done = Button("Roll", popup.on_enter, role="primary", name="Roll their saves")
    last = row(Label("DC"), target, None, done, gap=8)
    title = f"{state.name(cause.foe)}: {cause.name}" if cause else "Who makes the save?"
    body = column(title_label(dotted(title, aside)), *ticks.values(), save, last, gap=7)
    if request:
        save.hide()
    popup.show_body(body, target)
