"""This module builds the options behind any roll's arrow, made from what its kind of roll takes."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QWidget

from gmscreen.campaign.rolls import RollRequest
from gmscreen.dice import notation
from gmscreen.dice.sources import TypedDice
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll, PartyRoll
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling
from gmscreen.rules.attributes import EDGE
from gmscreen.rules.rule_set import Choice
from gmscreen.text import as_number, capitalised, signed
from gmscreen.ui.bar.free_roll import bump_choices
from gmscreen.ui.ladder.skill_choices import skill_choices
from gmscreen.ui.party.aiming import Prospect, is_complete, prospect, recent_targets
from gmscreen.ui.party.buttons import PartyButton
from gmscreen.ui.party.missing import asking_for_numbers
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import ComboBox, Label, LineEdit, Popup, SpinBox, column, escaped, row
from gmscreen.ui.widgets.painted import Segments

_FEW = 3
"""A choice among more values than this becomes a grid of buttons that roll."""
_TARGET_HINT = "Give the target as a number."


class RollOptions(Popup):
    """Set what is out of the ordinary; then Enter, or a click on a button, rolls.

    Without `who`, the party rolls.
    """

    def __init__(
        self, owner: QWidget, controller: Controller, request: RollRequest, who: str | None
    ) -> None:
        super().__init__(owner)
        self._controller, self._ask, self._who = controller, request, who
        self._owner = owner
        self._book = rulebook(controller.state)
        self._kind = kind = self._book.kind(request)
        self._form = QFormLayout()
        self._form.setSpacing(px(5))
        self._title = Label(bold=True, elide=True)
        self._boxes: dict[str, ComboBox] = {}
        self._segments: dict[str, Segments] = {}
        self._counts: dict[str, SpinBox] = {}
        self._ticks: list[tuple[Choice, QCheckBox]] = []
        self._rolling: list[tuple[PartyButton, dict[str, str], int | None]] = []
        """Each button that rolls, with what it chooses and the target that it names."""
        self._target = self._add_target() if "target" in kind.takes else None
        self._modifier = self._add_modifier() if "modifier" in kind.takes else None
        if self._target:
            self._add_recent()
        self._raise = self._add_raise() if "raise" in kind.takes else None
        widest = max(kind.choices, key=lambda choice: len(choice.values()), default=None)
        if widest and len(widest.values()) <= _FEW:
            widest = None
        gridded = next((c for c in kind.choices if c.required), widest)
        for choice in kind.choices:
            if choice is not gridded:
                self._add_choice(choice)
        self._add_own_things()
        self._shares = self._add_shares() if "shares" in kind.takes and who is not None else {}
        self._rollers = self._add_rollers() if who is None else {}
        self.on_enter = partial(self._roll, {}, None)
        buttons = self._grid(gridded) if gridded else row(self._button("Roll", {}))
        self._aim()
        self.show_body(column(self._title, self._form, buttons), self._target or self._modifier)

    def _add_target(self) -> LineEdit:
        text = "" if self._ask.target is None else str(self._ask.target)
        field = LineEdit("Target", "the number to roll against", text)
        field.setMinimumWidth(px(190))
        field.textChanged.connect(self._aim)
        self._form.addRow(Label("Target"), field)
        return field

    def _add_recent(self) -> None:
        if recent := recent_targets(self._controller.campaign, self._who, self._ask):
            buttons = [self._button("", {}, target) for target in recent]
            self._form.addRow(Label("Recent"), row(*buttons, gap=3))

    def _add_modifier(self) -> SpinBox:
        box = SpinBox("Modifier", -99, 99, self._ask.modifier, signed=True)
        box.setKeyboardTracking(True)
        box.valueChanged.connect(self._aim)
        self._form.addRow(Label("Modifier"), row(box, None))
        return box

    def _add_raise(self) -> SpinBox:
        box = SpinBox(
            "Rungs harder", 0, len(self._kind.difficulties()) - 1, self._ask.number("raised")
        )
        box.setKeyboardTracking(True)
        box.valueChanged.connect(self._aim)
        self._form.addRow(Label("Rungs harder"), row(box, None))
        return box

    def _add_choice(self, choice: Choice) -> None:
        values = {value: choice.label(value) for value in choice.values()}
        if choice.most > 1:
            self._add_count(choice)
            return
        if len(values) == 1 and not (choice.default or choice.required):
            tick = QCheckBox(escaped(choice.label(*values)))
            self._ticks.append((choice, tick))
            tick.setChecked(bool(self._ask.choice(choice.name)))
            tick.toggled.connect(self._aim)
            self._form.addRow("", tick)
            return
        if not (choice.default or choice.required):
            values = {"": "Normal" if choice.name == EDGE.name else "None"} | values
        preset = self._ask.choice(choice.name) or choice.default
        if len(values) > _FEW:
            self._add_box(choice.name, [(text, value) for value, text in values.items()], preset)
            return
        first = {preset: values[preset]} if preset in values else {}
        self._segments[choice.name] = Segments(first | values, self._aim)
        self._form.addRow(
            Label("Dice" if choice.name == EDGE.name else choice.title), self._segments[choice.name]
        )

    def _add_count(self, choice: Choice) -> None:
        label = choice.label(choice.name)
        box = self._counts[choice.name] = SpinBox(
            label, 0, choice.most, self._ask.times(choice.name)
        )
        box.setKeyboardTracking(True)
        box.valueChanged.connect(self._aim)
        self._form.addRow(Label(label), row(box, None))

    def _add_box(
        self, name: str, choices: list[tuple[str, str]], preset: str, title: str = ""
    ) -> None:
        self._boxes[name] = box = ComboBox(title or capitalised(name))
        box.offer(choices, preset)
        box.activated.connect(self._aim)
        self._form.addRow(Label(box.accessibleName()), box)

    def _add_own_things(self) -> None:
        """Add lists of the roller's skills, and of the chips that would enlarge the die."""
        state, who = self._controller.state, self._who
        if "skill" in self._kind.takes and self._book.has_skills:
            skills = skill_choices(state, state.party() if who is None else [who])
            self._add_box("skill", skills, self._ask.choice("skill"))
        if who and "bump" in self._kind.takes and self._book.token_uses:
            bumps = bump_choices(state, who, self._first_die(who))
            if len(bumps) > 1:
                self._add_box("bump", bumps, "", "Larger die")

    def _first_die(self, who: str) -> int:
        """Return the sides of the roll's first die, or 0 if it has none to enlarge."""
        needed = {c.name: c.values()[0] for c in self._kind.choices if c.required}
        target = 1 if self._kind.needs_target else None
        request = replace(self._ask, target=target).having(**needed)
        try:
            aim = self._kind.aim(rolling.aim(self._book, self._controller.state, who, request))
        except Refusal:
            return 0
        return notation.parse(aim.pools[0].dice).first_sides or 0 if aim.pools else 0

    def _add_shares(self) -> dict[str, SpinBox]:
        state, luck, shares = self._controller.state, self._book.luck, {}
        for payer in dict.fromkeys((self._who or "", *state.party())):
            name = state.name(payer)
            shares[payer] = box = SpinBox(f"Points bought by {name}", 0, 100)
            box.setKeyboardTracking(True)
            box.valueChanged.connect(self._aim)
            has = f" ({luck.label} {luck.value(state.numbers(payer))})" if luck else ""
            self._form.addRow(Label(f"Bought by {name}{has}"), row(box, None))
        return shares

    def _add_rollers(self) -> dict[str, QCheckBox]:
        state = self._controller.state
        boxes = {who: QCheckBox(escaped(state.name(who))) for who in state.party()}
        for box in boxes.values():
            box.setChecked(True)
            box.toggled.connect(self._aim)
        self._form.addRow(Label("Who"), column(*boxes.values(), gap=2))
        return boxes

    def _grid(self, choice: Choice) -> QGridLayout:
        values = {value: choice.label(value) for value in choice.values()}
        if not (choice.required or choice.default):
            # An attribute that only adds to a roll mustn't read as the number to roll against.
            values = {"": "Plain"} | {
                value: self._adding(value, label) for value, label in values.items()
            }
        grid = QGridLayout()
        grid.setSpacing(px(3))
        across = 4 if max(map(len, values.values())) < 8 else 3
        for index, (value, label) in enumerate(values.items()):
            grid.addWidget(self._button(label, {choice.name: value}), *divmod(index, across))
        return grid

    def _adding(self, attribute: str, label: str) -> str:
        """Return "Dex +2, needs" where an attribute moves the target, and otherwise "+ Dex"."""
        field = self._book.field(f"attribute.{attribute}")
        if field is None or self._who is None or "target" in self._kind.takes:
            return f"+ {label}"
        return f"{label} {signed(field.value(self._controller.state.numbers(self._who)))}, needs"

    def _button(self, label: str, chosen: dict[str, str], target: int | None = None) -> PartyButton:
        button = PartyButton(label, partial(self._roll, chosen, target))
        button.room_for = "chance"
        self._rolling.append((button, chosen, target))
        return button

    def _typed_target(self) -> tuple[int | None, list[str]]:
        text = self._target.text() if self._target else ""
        first, *faces = text.replace(",", " ").replace("@", " ").split() or [""]
        if (first or self._kind.needs_target) and as_number(first) is None:
            raise Refusal(_TARGET_HINT)
        return as_number(first), faces

    def _action(self, chosen: dict[str, str], target: int | None) -> MakeRoll | PartyRoll:
        options = {name: segments.value() for name, segments in self._segments.items()}
        options |= {name: box.currentData() for name, box in self._boxes.items()}
        options |= {c.name: c.values()[0] if tick.isChecked() else "" for c, tick in self._ticks}
        counts = {name: box.value() for name, box in self._counts.items()}
        counts["raised"] = self._raise.value() if self._raise else 0
        request = replace(
            self._ask.having(**options | chosen).having(**counts),
            modifier=self._modifier.value() if self._modifier else 0,
            target=self._typed_target()[0] if target is None else target,
            shares=tuple((who, box.value()) for who, box in self._shares.items() if box.value()),
        )
        if self._who is not None:
            return MakeRoll(request, self._who)
        return PartyRoll(
            request, tuple(w for w, box in self._rollers.items() if not box.isChecked())
        )

    def _prospect(self, chosen: dict[str, str], target: int | None) -> Prospect:
        """Return what a button shows. A field that isn't filled in yet is no fault."""
        try:
            action = self._action(chosen, target)
        except Refusal:
            return Prospect()
        ready = is_complete(self._kind, action.request)
        return prospect(self._controller.state, action) if ready else Prospect()

    def _aim(self) -> None:
        for button, chosen, target in self._rolling:
            button.show_prospect(self._prospect(chosen, target))
        name = "Party" if self._who is None else self._controller.state.name(self._who)
        plain = self._prospect({}, None)
        self._title.show_text(f"{name}: {plain.title or capitalised(self._kind.name)}")
        if plain.refusal and self.isVisible():
            self.show_refusal(Refusal(plain.refusal))
        else:
            self.message.hide()

    def _roll(self, chosen: dict[str, str], target: int | None) -> None:
        def roll() -> None:
            faces = self._typed_target()[1] if target is None else []
            dice = TypedDice(faces) if faces else None
            attempt = partial(self._controller.attempt, self._action(chosen, target), dice)
            asking_for_numbers(self._owner, self._controller, attempt)
            if self._who and self._who != self._controller.selected:
                self._controller.select(self._who)

        self.finish(roll)
