"""This module puts a rule set's declared button to work: it rolls, does a deed, or
spends a number.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.saved import GM
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import DoDeed, MakeRoll, PartyRoll
from gmscreen.play.fights.fighters import tie_lost_to
from gmscreen.rules.rule_set import Deed
from gmscreen.ui.party.aiming import Prospect, has_options, is_complete, prospect
from gmscreen.ui.party.buttons import PartyButton, Shape
from gmscreen.ui.party.missing import asking_for_numbers
from gmscreen.ui.party.number_menu import ask_to_spend
from gmscreen.ui.party.options import RollOptions
from gmscreen.ui.party.plan import Control
from gmscreen.ui.widgets import add_item, pop_up


def press(controller: Controller, control: Control, who: str, owner: QWidget) -> None:
    """Do what a button does. Anything that it has to ask appears beside `owner`."""
    book, button = rulebook(controller.state), control.button
    if button.request and is_complete(book.kind(button.request), button.request):
        if not control.for_party:
            controller.selected = who  # Not `select`: the roll refreshes the panels once for both.
        roll = partial(controller.attempt, _roll(control, button.request, who))
        controller.showing_refusal(partial(asking_for_numbers, owner, controller, roll))
    elif button.request:
        request = controller.engine.with_kept(button.request)
        RollOptions(owner, controller, request, None if control.for_party else who)
    elif field := book.field(button.spends):
        ask_to_spend(owner, controller, GM if field.for_table else who, field)
    elif (deed := _deed(controller, control)) and deed.choices:
        pop_up(
            owner, partial(_fill_choices, controller, DoDeed(control.rule, deed.name, who), deed)
        )
    else:
        controller.do(DoDeed(control.rule, button.deed, who))


def needs_character(controller: Controller, control: Control) -> bool:
    book, button = rulebook(controller.state), control.button
    if control.for_party:
        return False
    if field := book.field(button.spends):
        return not field.for_table
    verb = book.kind(button.request) if button.request else _deed(controller, control)
    return verb is None or verb.alone != "anyone"


def _roll(control: Control, request: RollRequest, who: str) -> MakeRoll | PartyRoll:
    return PartyRoll(request) if control.for_party else MakeRoll(request, who)


def _deed(controller: Controller, control: Control) -> Deed | None:
    deeds = rulebook(controller.state).rule(control.rule).deeds
    return next((deed for deed in deeds if control.button.deed in deed.words), None)


def _fill_choices(controller: Controller, action: DoDeed, deed: Deed, menu: QMenu) -> None:
    for choice in deed.choices:
        chosen = DoDeed(action.rule, action.deed, action.who, choice)
        add_item(menu, choice.title(), partial(controller.do, chosen))


class ControlButton(PartyButton):
    def __init__(
        self,
        controller: Controller,
        control: Control,
        who: Callable[[], str],
        shape: Shape = "line",
    ) -> None:
        self._controller, self.control, self._who = controller, control, who
        button = control.button
        kind = rulebook(controller.state).kind(button.request) if button.request else None
        self._rolls = options = False
        if kind and button.request:
            self._rolls = is_complete(kind, button.request)
            options = self._rolls and has_options(kind, button.request, control.for_party)
        super().__init__(
            button.label if self._rolls or button.deed else f"{button.label}…",
            lambda: press(controller, control, who(), self),
            self._show_options if options else None,
            button.key,
            shape,
            button.tip,
        )
        self.room_for = "number" if self._rolls else "label"

    def refresh(self) -> None:
        controller, control, who = self._controller, self.control, self._who()
        can_act = who != GM or not needs_character(controller, control)
        if control.button.request and controller.state.is_dead(who):
            can_act = False
        shown = Prospect()
        if can_act and self._rolls and control.button.request:
            shown = prospect(controller.state, _roll(control, control.button.request, who))
        elif can_act and (deed := _deed(controller, control)) and deed.wins_tie:
            turns = controller.state.turns
            can_act = not turns.order or tie_lost_to(turns, who) is not None
        if (luck := rulebook(controller.state).luck) and not control.for_party:
            self.shown_elsewhere = str(luck.value(controller.state.numbers(who)))
        self.setEnabled(can_act)
        self.show_prospect(shown)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # Even a button without an arrow may be wanted for only some of the party.
        self._show_options(self)

    def _show_options(self, owner: QWidget) -> None:
        if request := self.control.button.request:
            who = None if self.control.for_party else self._who()
            RollOptions(owner, self._controller, self._controller.engine.with_kept(request), who)
