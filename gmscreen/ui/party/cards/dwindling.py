"""Dwindling Luck's card: save, check and oracle, and the party's save and retreat."""

from functools import partial
from typing import ClassVar

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from gmscreen.campaign.rolls import Ask
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.dwindling import ATTRIBUTES, LEVEL, PURPOSES
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll, PartyRoll
from gmscreen.play.handlers.rolls import aimed_rolls
from gmscreen.rules import rolling
from gmscreen.rules.attributes import ADVANTAGE, DISADVANTAGE
from gmscreen.rules.odds import percent
from gmscreen.text import signed
from gmscreen.ui.party.cards.base import LuckRolls, PartyRolls
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, Popup, SpinBox, column, escaped, row
from gmscreen.ui.widgets.painted import RollButton, Segments

_KIND_KEYS = {"save": "R", "check": "C", "oracle": "O"}


def _ask(kind: str, attribute: str = "") -> Ask:
    return Ask(Dwindling.name, kind, attribute=attribute)


def _in_fours(buttons: list[RollButton]) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(px(3))
    for index, button in enumerate(buttons):
        grid.addWidget(button, *divmod(index, 4))
    return grid


def _show_party_roll(button: RollButton, label: str, state: State, action: PartyRoll) -> None:
    anyone = set(state.party()) - set(action.leave_out)
    rolls = aimed_rolls(state, action) if anyone else []
    chances = sorted(rolling.chance(roll, state.settings.house) or 0 for roll in rolls)
    spread = "–".join(dict.fromkeys(percent(str(chances[end])) for end in (0, -1) if chances))
    together = rolling.party_chance(rolls, state.settings.house)
    button.show_roll(label, chance=percent(together) or spread.replace("%–", "–"))


class _Options(Popup):
    """Set the modifier and advantage; then a click on Luck or an attribute rolls."""

    def __init__(self, controller: Controller, kind: str, who: str, owner: QWidget) -> None:
        super().__init__(owner)
        self._controller, self._kind, self._who = controller, kind, who
        state = controller.state
        self._modifier = SpinBox("Modifier", -20, 20, signed=True)
        self._modifier.setKeyboardTracking(True)
        self._modifier.valueChanged.connect(self._aim)
        edges = {"": "Normal", ADVANTAGE: "Advantage", DISADVANTAGE: "Disadvantage"}
        self._edge = Segments(edges, self._aim)
        self._purpose = Segments({"": "Other", **PURPOSES}, self._aim)
        self._rollers = {w: QCheckBox(escaped(state.name(w))) for w in state.party() if who == GM}
        self._buttons = {name: RollButton(partial(self._roll, name)) for name in ("", *ATTRIBUTES)}
        self.on_enter = partial(self._roll, "")
        title = Label(f"{'Party' if who == GM else state.name(who)}: {kind}", bold=True, elide=True)
        body = column(title, row(Label("Modifier"), self._modifier, self._edge))
        if kind == "check":
            body.addLayout(row(Label("For"), self._purpose))
        body.addLayout(_in_fours(list(self._buttons.values())))
        for box in self._rollers.values():
            box.setChecked(True)
            box.toggled.connect(self._aim)
            body.addWidget(box)
        self._aim()
        self.show_body(body, self._modifier)

    def _action(self, attribute: str) -> MakeRoll | PartyRoll:
        ask = Ask(
            Dwindling.name,
            self._kind,
            attribute=attribute,
            purpose=self._purpose.value(),
            modifier=self._modifier.value(),
            edge=self._edge.value(),
        )
        left_out = tuple(who for who, box in self._rollers.items() if not box.isChecked())
        return PartyRoll(ask, left_out) if self._who == GM else MakeRoll(ask, self._who)

    def _aim(self) -> None:
        state = self._controller.state
        for attribute, button in self._buttons.items():
            label = ATTRIBUTES[attribute].label if attribute else "Luck"
            action = self._action(attribute)
            if isinstance(action, PartyRoll):
                _show_party_roll(button, label, state, action)
            else:
                button.aim(label, state, self._who, action.ask)

    def _roll(self, attribute: str) -> None:
        self.close()
        self._controller.do(self._action(attribute))


class PartySaveAndRetreat(PartyRolls):
    keys: ClassVar = {"P": "Party save", "Shift+P": "Party Retreat"}

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.on_key = {"P": self.roll, "Shift+P": partial(self.roll, "retreat")}
        self._buttons = {
            kind: RollButton(partial(self.roll, kind), partial(_Options, controller, kind, GM))
            for kind in ("save", "retreat")
        }
        self.setLayout(row(*self._buttons.values(), gap=3))

    def refresh(self) -> None:
        for kind, label in (("save", "Party save"), ("retreat", "Retreat")):
            _show_party_roll(
                self._buttons[kind], label, self.controller.state, PartyRoll(_ask(kind))
            )

    def roll(self, kind: str = "save") -> None:
        self.controller.do(PartyRoll(_ask(kind)))


class DwindlingRolls(LuckRolls):
    keys: ClassVar = {"R": "Luck save", "C": "Luck check", "O": "Oracle"}
    party_rolls = PartySaveAndRetreat

    def __init__(self, controller: Controller, who: str) -> None:
        super().__init__(controller, who)
        self._kinds = {
            kind: RollButton(
                partial(self.roll, _ask(kind)), partial(_Options, controller, kind, who), key
            )
            for kind, key in _KIND_KEYS.items()
        }
        self.on_key = {key: self._kinds[kind].click for kind, key in _KIND_KEYS.items()}
        self._saves = {
            name: RollButton(partial(self.roll, _ask("save", name))) for name in ATTRIBUTES
        }
        self._attributes = QWidget()
        self._attributes.setLayout(_in_fours(list(self._saves.values())))
        self.setLayout(column(row(*self._kinds.values(), gap=3), self._attributes, gap=3))

    def refresh(self, tall: bool) -> None:
        state = self.controller.state
        for kind, button in self._kinds.items():
            button.aim(kind.title(), state, self.who, _ask(kind))
        for name, button in self._saves.items() if tall else ():
            button.aim(ATTRIBUTES[name].label, state, self.who, _ask("save", name))
        self._attributes.setVisible(tall)

    def standing(self, state: State) -> str:
        numbers = state.numbers(self.who)
        moved = LUCK.value(numbers) - RESTED.value(numbers)
        if not moved:
            return f"level {LEVEL.value(numbers)}"
        rested = rested_this_adventure(self.controller.campaign.newest_first())
        return f"{signed(moved)} {'since the long rest' if rested else 'this adventure'}"
