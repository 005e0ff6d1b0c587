"""This module offers the game's skills and saves: a pop-up that calls for any of them, and the
passive scores.
"""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll, PartyRoll
from gmscreen.rules.attributes import ADVANTAGE, DISADVANTAGE, EDGE
from gmscreen.rules.fields import Field
from gmscreen.rules.named_rolls import is_senseless, named_rolls, passive_scores
from gmscreen.rules.rule_set import NamedRoll
from gmscreen.text import signed
from gmscreen.ui.bar.dice_choice import target_box
from gmscreen.ui.party.aiming import Prospect, prospect
from gmscreen.ui.party.buttons import PartyButton
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    ComboBox,
    Label,
    MenuButton,
    Popup,
    SpinBox,
    add_choice,
    column,
    row,
)
from gmscreen.ui.widgets.painted import Segments

_PARTY = "(party)"
_ACROSS = 3
_BUTTON_WIDTH = 176


class _Call(NamedTuple):
    group: str
    label: str
    request: RollRequest
    bonus: Field | None = None


class SkillPicker(Popup):
    """Set who rolls and any target; then one click calls the roll. Without `who`, all roll."""

    def __init__(self, owner: QWidget, controller: Controller, who: str | None = None) -> None:
        super().__init__(owner)
        self._controller, state = controller, controller.state
        self._book = book = rulebook(state)
        everyone = [(state.name(each), each) for each in state.in_play()]
        self._who = ComboBox("Who rolls")
        self._who.offer([("The party", _PARTY), *everyone], who or _PARTY)
        self._who.activated.connect(self._aim)
        self._target, self._modifier = target_box(), SpinBox("Modifier", -99, 99, signed=True)
        self._modifier.setKeyboardTracking(True)
        for box in (self._target, self._modifier):
            box.valueChanged.connect(self._aim)
        edges = {"": "Normal", ADVANTAGE: "Advantage", DISADVANTAGE: "Disadvantage"}
        self._edge = Segments(edges, self._aim)
        named = sorted(named_rolls(book), key=lambda n: n.label if n.group == "Skills" else "")
        calls = [_Call(n.group, n.bonus.label, n.request, n.bonus) for n in named]
        calls.sort(key=lambda call: call.group, reverse=True)
        others = (button for game in book.games for button in game.card.in_picker)
        calls += [_Call("With the modifier alone", b.label, b.request) for b in others if b.request]
        self._buttons = [
            (call, PartyButton(call.label, partial(self._roll, call))) for call in calls
        ]
        numbers = (Label("Target"), self._target, Label("Modifier"), self._modifier)
        body = column(row(self._who, None, *numbers), self._edge)
        for group, buttons in groupby(self._buttons, key=lambda pair: pair[0].group):
            body.addWidget(Label(group, "muted", 0.85))
            body.addLayout(_grid([button for _, button in buttons]))
        self._aim()
        if not any(map(self._takes_edge, calls)):
            self._edge.hide()
        self.on_enter = lambda: None  # No roll is the usual one.
        self.show_body(body, self._target)

    def _takes_edge(self, call: _Call) -> bool:
        return self._book.kind(call.request).choice(EDGE.name) is not None

    def _action(self, call: _Call) -> MakeRoll | PartyRoll:
        who, target = self._who.currentData(), self._target.value() or None
        request = replace(call.request, target=target, modifier=self._modifier.value())
        request = request.having(edge=self._edge.value() if self._takes_edge(call) else "")
        return PartyRoll(request) if who == _PARTY else MakeRoll(request, who)

    def _aim(self) -> None:
        """Show on each button one character's bonus, and the chance once there is a target."""
        state, who = self._controller.state, self._who.currentData()
        for call, button in self._buttons:
            aimed = prospect(state, self._action(call)) if self._target.value() else Prospect()
            bonus = ""
            if call.bonus and who != _PARTY:
                bonus = prospect(state, MakeRoll(call.request, who)).number or signed(0)
            button.show_prospect(aimed._replace(number=bonus))

    def _roll(self, call: _Call) -> None:
        self.finish(partial(self._controller.attempt, self._action(call)))


def _grid(buttons: list[PartyButton]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(px(3))
    for place, button in enumerate(buttons):
        button.setMinimumWidth(px(_BUTTON_WIDTH))
        grid.addWidget(button, *divmod(place, _ACROSS))
    return grid


class SkillsLine(QWidget):
    """These are the buttons that open the picker, and one skill's passive scores, the
    highest first.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._passive = ""
        """The label of the skill whose passive scores the GM chose to see."""
        self._shown: tuple[State, str] | None = None
        tip = "Call for a skill or a save, from the selected character or the party"
        self._open = Button("Skill or save…", self.pick, tip, "small")
        self._which = MenuButton("", self._fill_passives, "Show another", name="Passive scores")
        self._scores = Label(size=0.92, wrap=True)
        self._scores.setIndent(px(7))
        self.setLayout(column(row(self._which, None, self._open), self._scores, gap=1))

    def pick(self) -> None:
        who = self._controller.selected
        owner = self._open if self.isVisible() else self.window()
        SkillPicker(
            owner, self._controller, who if who in self._controller.state.characters else None
        )

    def refresh(self) -> None:
        state = self._controller.state
        if self._shown is not None and self._shown == (state, self._passive):
            return
        self._shown, passives = (state, self._passive), self._passives()
        self.setVisible(bool(state.order and named_rolls(rulebook(state))))
        named = next((each for each in passives if each.label == self._passive), None)
        named = named or next(iter(passives), None)
        self._which.setVisible(named is not None)
        self._scores.setVisible(named is not None)
        if named:
            self._which.show_text(named.passive.label if named.passive else "")
            scores = passive_scores(rulebook(state), state, named)
            each = (
                f"{state.name(who)}\u00a0{n}" + "\u00a0(down)" * is_senseless(state, who)
                for who, n in scores
            )
            self._scores.show_text(" · ".join(each))

    def _passives(self) -> list[NamedRoll]:
        return [named for named in named_rolls(rulebook(self._controller.state)) if named.passive]

    def _fill_passives(self, menu: QMenu) -> None:
        for named in self._passives():
            is_shown = bool(named.passive and named.passive.label == self._which.text())
            add_choice(menu, named.label, partial(self._show_passive, named.label), is_shown)

    def _show_passive(self, label: str) -> None:
        self._passive = label
        self.refresh()
