"""The selected character's other rolls, in a tray whose size and places are the same for all."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.saved import GM
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import Adjust, MakeRoll
from gmscreen.rules.fields import Field
from gmscreen.text import signed
from gmscreen.ui import theme
from gmscreen.ui.party.aiming import RECENT_TARGETS, Prospect, prospect, recent_targets
from gmscreen.ui.party.buttons import CardButton, Shape, SignButton
from gmscreen.ui.party.controls import ControlButton
from gmscreen.ui.party.plan import MOST_IN_LINE, Control, TrayRow, plan_for
from gmscreen.ui.party.skills import Skills
from gmscreen.ui.party.standing import luck_lately
from gmscreen.ui.party.strip import Strip
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, column, row
from gmscreen.ui.widgets.painted import paint_plate

_LINE_HEIGHTS: dict[Shape, int] = {"line": 24, "stacked": 28, "number": 22}


def _heading(text: str) -> Label:
    return Label(text.replace(" ", "\n", 1), "muted", 0.76, elide=" " not in text)


class CharacterTray(QWidget):
    """It is made for one rulebook and text size, and updates in place from then on."""

    skill_chosen = Signal(str, QWidget)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._colour = controller, -1
        self._shown: tuple[object, ...] = ()
        book = rulebook(controller.state)
        plan = plan_for(book)
        self.setAccessibleName("The selected character")
        self._name = Label(bold=True, elide=True)
        self._lately = Label(ink="muted", size=0.85, elide=True)
        self.buttons: list[ControlButton] = []
        self._headings: list[QWidget] = []
        self._tools: list[QWidget] = []
        if book.luck:
            self._tools.append(Label(book.luck.label, "muted", 0.85))
            self._tools += [self._correction(book.luck, n) for n in (-1, 1)]
        self._lately.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        title = row(self._name, self._lately, row(*self._tools, gap=0), gap=6)
        title.setStretchFactor(self._lately, 1)
        self._layout = column(title, gap=3)
        self._layout.setContentsMargins(px(7), px(5), px(6), px(5))
        self.setLayout(self._layout)
        above: list[str] = []
        for line in plan.tray:
            labels = [control.button.label for control in line.controls]
            many: Shape = "number" if labels == above else "stacked"
            self._add_controls(line, many if len(labels) > MOST_IN_LINE else "line")
            above = labels
        asks = (c.button.request for c in plan.controls() if c.button.request and not c.for_party)
        self._targeted = next(
            (request for request in asks if book.kind(request).needs_target), None
        )
        self._targets: list[int] = []
        self._again = self._add_recent(self._targeted) if self._targeted else []
        lines = 1 if len(plan.tray) > 1 else 3 - len(plan.tray)
        self._skills = (
            Skills(controller, lines, self.skill_chosen.emit) if book.has_skills else None
        )
        if self._skills:
            self._layout.addWidget(self._skills)
        widest = max((label.sizeHint().width() for label in self._headings), default=0)
        for label in self._headings:
            label.setFixedWidth(min(widest, px(136)))

    def refresh(self) -> None:
        controller, state, who = self._controller, self._controller.state, self._controller.selected
        latest = controller.campaign.log.latest_roll(who) if self._again else None
        opening = controller.campaign.opening().numbers(who)
        colour = colour_places(state).get(who, -1)
        shown = (who, colour, state.characters.get(who), state.table, state.turns, latest, opening)
        if shown == self._shown:
            return
        self._shown = shown
        if colour != self._colour:
            self._colour = colour
            self.update()
        self._name.show_text("Someone else" if who == GM else state.name(who))
        self._lately.show_text(luck_lately(controller.campaign, who))
        for tool in self._tools:
            tool.setEnabled(who != GM)
        for button in self.buttons:
            button.refresh()
        if self._targeted:
            self._show_recent(self._targeted)
        if self._skills:
            self._skills.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        paint_plate(painter, self.rect(), colours.card, colours.card)
        edge = colours.line if self._colour < 0 else colours.character(self._colour)
        painter.fillRect(QRectF(px(3), 0, self.width() - px(6), px(2)), edge)

    def _correction(self, luck: Field, amount: int) -> SignButton:
        def correct() -> None:
            self._controller.do(Adjust(self._controller.selected, luck.key, amount))

        name = f"{luck.label} {'plus' if amount > 0 else 'minus'} 1"
        tip = f"Correct {luck.label} by {signed(amount)}"
        return SignButton(signed(amount)[0], correct, name, tip)

    def _add_row(self, heading: QWidget | None, buttons: list[CardButton], shape: Shape) -> None:
        strip = Strip(_LINE_HEIGHTS[shape], even=shape != "line")
        strip.hold(buttons)
        line = row(gap=3)
        if heading:
            self._headings.append(heading)
            line.addWidget(heading)
        line.addWidget(strip, 1)
        self._layout.addLayout(line)

    def _add_controls(self, line: TrayRow, shape: Shape) -> None:
        lead = self._button(line.lead, "line") if line.lead else None
        buttons = [self._button(control, shape) for control in line.controls]
        self._add_row(lead or (_heading(line.heading) if line.heading else None), buttons, shape)

    def _button(self, control: Control, shape: Shape) -> CardButton:
        controller = self._controller
        button = ControlButton(controller, control, lambda: controller.selected, shape)
        button.room_for = "label"
        # Bare numbers under another row's labels are another roll, and look it.
        button.number_ink = "accent" if shape == "number" else "text"
        self.buttons.append(button)
        return button

    def _add_recent(self, request: RollRequest) -> list[CardButton]:
        buttons = [
            CardButton("", partial(self._roll_again, request, n)) for n in range(RECENT_TARGETS)
        ]
        self._add_row(_heading(f"{request.kind.title()} again"), buttons, "line")
        return buttons

    def _again_at(self, request: RollRequest, place: int) -> MakeRoll:
        return MakeRoll(replace(request, target=self._targets[place]), self._controller.selected)

    def _roll_again(self, request: RollRequest, place: int) -> None:
        self._controller.do(self._again_at(request, place))

    def _show_recent(self, request: RollRequest) -> None:
        controller = self._controller
        self._targets = recent_targets(controller.campaign, controller.selected, request)
        for place, button in enumerate(self._again):
            button.setEnabled(place < len(self._targets))
            if button.isEnabled():
                button.show_prospect(prospect(controller.state, self._again_at(request, place)))
            else:
                button.show_prospect(Prospect(refusal="A place for a recent target"))
