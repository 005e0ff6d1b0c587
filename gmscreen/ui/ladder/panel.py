"""This module builds the task ladder.

The GM chooses who, a skill and an attribute, and clicks a rung to roll.
"""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from gmscreen.campaign.colours import colour_places
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.saved import GM
from gmscreen.engine.dice_desk import Update
from gmscreen.games.ladder import (
    ATTRIBUTES,
    CLARITY,
    DIE,
    NAME,
    RUNGS,
    VIGOR,
    chance_with_effort,
    raised,
)
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll
from gmscreen.rules import odds, rolling
from gmscreen.text import counted, signed
from gmscreen.ui.bar.free_roll import bump_choices
from gmscreen.ui.ladder.rung import EFFORT_WIDTH, RungButton
from gmscreen.ui.ladder.skill_choices import skill_choices
from gmscreen.ui.party.pips import Pips
from gmscreen.ui.party.plan import plan_for
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    ComboBox,
    Label,
    MenuButton,
    Panel,
    Popup,
    SpinBox,
    Steady,
    add_choice,
    add_item,
    column,
    row,
    scrolling,
)

_USUAL_MODIFIERS = range(5, -6, -1)


class LadderPanel(Panel):
    title, rule = "Task ladder", NAME

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._who, self._selected, self._last_rung = GM, GM, "difficult"
        self._modifier, self._rungs_harder, self._stays_harder, self._chip = 0, 0, False, ""
        self._shown: tuple[object, ...] = ()
        self._has_chosen_attribute = False
        self.roller = MenuButton("", self._fill_rollers, "Who rolls", name="Who rolls the task")
        self.tools.addWidget(Steady(self.roller))
        self._skill, self._attribute = ComboBox("Skill"), ComboBox("Attribute")
        choices = row(gap=4)
        for box, share in ((self._skill, 3), (self._attribute, 2)):
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(4)
            choices.addWidget(box, share)
        self._skill.activated.connect(self._recall_attribute)
        self._attribute.activated.connect(self._attribute_chosen)
        self.rungs = {rung: RungButton(rung, partial(self.roll, rung)) for rung in reversed(RUNGS)}
        self._modifiers = MenuButton(
            "", self._fill_modifiers, "Added to the next task", name="Modifier"
        )
        tip = "Hard circumstances, such as a gale, raise the Task"
        self.harder = MenuButton("", self._fill_rungs, tip, name="Harder")
        self._die = MenuButton(
            "", self._fill_dice, "Spend a chip on a larger die", name="Larger die"
        )
        self._pools = [Pips(controller, GM, field) for field in (CLARITY, VIGOR)]
        for button in (self._modifiers, self.harder, self._die):
            button.least_width = 24
        extras = row(self._modifiers, self.harder, self._die, None, *self._pools, gap=0)
        rungs = column(*self.rungs.values(), gap=0)
        layout = column(choices, _legend(), rungs, extras, None, gap=3)
        layout.setContentsMargins(px(10), 0, px(10), px(4))
        content = QWidget()
        content.setLayout(layout)
        self.setLayout(column(scrolling(content)))
        controller.changed.connect(self._heard)
        controller.loaded.connect(self._start_afresh)
        self._start_afresh()  # The panel may be built after its campaign was opened.

    def focus_rungs(self) -> None:
        self.rungs[self._last_rung].setFocus()

    def choose_skill(self, name: str) -> None:
        """Turn to a skill of the selected character's. A click on a rung, or Enter, rolls it."""
        self.refresh()
        self._skill.choose(name)
        self._recall_attribute()
        self.focus_rungs()

    def prepare_bump(self, who: str, colour: str) -> None:
        self.controller.select(who)
        self.refresh()
        self._choose_chip(colour)

    def roll(self, rung: str | None = None) -> None:
        self.refresh()
        self._last_rung = rung or self._last_rung
        if self.controller.do(MakeRoll(self._request(self._last_rung), self._who)):
            self._modifier, self._chip, self._has_chosen_attribute = 0, "", False
            self._rungs_harder = self._rungs_harder if self._stays_harder else 0
        self.refresh()

    def refresh(self) -> None:
        state = self.controller.state
        book, selected = rulebook(state), self.controller.selected
        if not book.uses(NAME):
            return
        if selected != self._selected or not (self._who == GM or state.sheet(self._who)):
            self._selected = selected
            self._turn_to(selected)
        else:
            self._offer_choices(self._skill.currentData(), self._attribute.currentData())
        self._show_extras()
        shown = (self._who, state.sheet(self._who), book, self._request(self._last_rung))
        if shown == self._shown:
            return
        self._shown = shown
        for rung, button in self.rungs.items():
            request = self._request(rung)
            now = odds.chance(book, rolling.aim(book, state, self._who, request)) or Fraction(0)
            with_effort = chance_with_effort(book, state, self._who, request)
            button.is_raised = self._rungs_harder > 0
            button.update()
            task = raised(rung, self._rungs_harder)
            button.show_odds(task, now, with_effort, rung == self._last_rung)

    def _request(self, rung: str) -> RollRequest:
        return RollRequest(NAME, "task", modifier=self._modifier).having(
            difficulty=rung,
            raised=self._rungs_harder,
            skill=self._skill.currentData(),
            attribute=self._attribute.currentData(),
            bump=self._chip,
        )

    # Who rolls, and with what.

    def _fill_rollers(self, menu: QMenu) -> None:
        state = self.controller.state
        listed = [
            w for w in state.order if w == self._who or state.characters[w].status == "present"
        ]
        for who in (*listed, *state.foes, GM):
            add_choice(menu, self._name(who), partial(self._choose_roller, who), who == self._who)

    def _name(self, who: str) -> str:
        return "Someone else" if who == GM else self.controller.state.name(who)

    def _choose_roller(self, who: str) -> None:
        """Select the roller. A foe has no card, so choosing one leaves nobody selected."""
        self.controller.select(who if who in self.controller.state.characters else GM)
        self._selected = self.controller.selected
        self._turn_to(who)
        self.refresh()

    def _turn_to(self, who: str) -> None:
        """Drop the last roller's choices. Hard circumstances are the same for all, and stay."""
        self._who, self._modifier, self._chip = who, 0, ""
        latest = self.controller.campaign.log.latest_roll(who)
        roll = latest.roll_of(who) if latest else None
        if roll and roll.request.rule == NAME:
            self._offer_choices(roll.request.choice("skill"), roll.request.choice("attribute"))
        else:
            self._offer_choices("", "")

    def _offer_choices(self, skill: str | None, attribute: str | None) -> None:
        character = self.controller.state.characters.get(self._who)
        self._skill.offer(skill_choices(self.controller.state, [self._who]), skill or "")
        attributes = [
            (f"{name.title()} {signed(field.value(character.numbers))}", name)
            for name, field in ATTRIBUTES.items()
            if character
        ]
        self._attribute.offer([("No attribute", ""), *attributes], attribute or "")
        self._attribute.setEnabled(character is not None)

    def _attribute_chosen(self) -> None:
        self._has_chosen_attribute = True
        self.refresh()

    def _recall_attribute(self) -> None:
        """A skill brings its last attribute, unless the GM has just chosen one for this task."""
        character = self.controller.state.characters.get(self._who)
        skill = character and character.skill(self._skill.currentData())
        if skill and not (self._has_chosen_attribute and self._attribute.currentData()):
            self._attribute.choose(skill.attribute)
        elif not self._skill.currentData():
            self._attribute.choose("")
        self.refresh()

    # What is out of the ordinary.

    def _show_extras(self) -> None:
        state, who = self.controller.state, self._who
        book = rulebook(state)
        self.roller.keep_room_for(*map(self._name, (who, *state.party())))
        self.roller.show_text(self._name(who))
        self.roller.show_dot(colour_places(state).get(who))
        chips = [word for _, word in bump_choices(state, who, DIE) if word]
        self._chip = self._chip if self._chip in chips else ""
        self._die.setVisible(bool(chips))
        rungs = counted(self._rungs_harder, "rung")
        stays = ", from now on" if self._stays_harder and self._rungs_harder else ""
        sides = book.token(self._chip).enlarge(DIE) if self._chip else DIE
        for button, text, is_set in (
            (self._modifiers, f"Modifier {signed(self._modifier)}", self._modifier),
            (
                self.harder,
                f"{rungs} harder{stays}" if self._rungs_harder else "Harder",
                self._rungs_harder,
            ),
            (self._die, f"d{sides}", self._chip),
        ):
            button.ink = "accent" if is_set else "text"
            button.show_text(text)
        for pool in self._pools:
            pool.turn_to(GM if pool.field in plan_for(book).pips else who)

    def _fill_modifiers(self, menu: QMenu) -> None:
        for number in _USUAL_MODIFIERS:
            choose = partial(self._choose_modifier, number)
            add_choice(menu, signed(number), choose, number == self._modifier)
        add_item(menu, "Another number…", self._ask_modifier)

    def _ask_modifier(self) -> None:
        popup, box = Popup(self._modifiers), SpinBox("Task modifier", -30, 30, self._modifier, True)
        popup.on_enter = partial(popup.finish, lambda: self._choose_modifier(box.typed_value()))
        popup.show_body(
            row(Label("Modifier"), box, Button("Set", popup.on_enter, role="primary")), box
        )

    def _choose_modifier(self, number: int) -> None:
        self._modifier = number
        self.refresh()

    def _fill_rungs(self, menu: QMenu) -> None:
        for rungs in range(len(RUNGS)):
            text = f"{counted(rungs, 'rung')} harder" if rungs else "No harder than usual"
            choose = partial(self._make_harder, rungs, self._stays_harder)
            add_choice(menu, text, choose, rungs == self._rungs_harder)
        menu.addSeparator()
        switch = partial(self._make_harder, self._rungs_harder, not self._stays_harder)
        add_choice(menu, "For every task from now on", switch, self._stays_harder)

    def _make_harder(self, rungs: int, stays: bool) -> None:
        self._rungs_harder, self._stays_harder = rungs, stays
        gale = RollRequest(NAME, "task").having(raised=rungs)
        self.controller.engine.keep(gale if stays else None)
        self.refresh()

    def _fill_dice(self, menu: QMenu) -> None:
        for text, chip in bump_choices(self.controller.state, self._who, DIE):
            add_choice(menu, text, partial(self._choose_chip, chip), chip == self._chip)

    def _choose_chip(self, chip: str) -> None:
        self._chip = chip
        self.refresh()

    def _start_afresh(self) -> None:
        self._rungs_harder, self._stays_harder, self._selected = 0, False, ""
        rolls = (
            roll for each in reversed(self.controller.campaign.log.rows) for roll in each.rolls
        )
        tasks = (roll.request for roll in rolls if roll.request.rule == NAME)
        self._last_rung = next((task.choice("difficulty") for task in tasks), "difficult")

    def _heard(self, update: Update) -> None:
        """Mark the rung of a task that was typed in the bar, too."""
        for roll in update.entry.all_rolls():
            if roll.request.rule == NAME:
                self._last_rung = roll.request.choice("difficulty")


def _legend() -> QWidget:
    effort, legend = Label("With effort", "muted", 0.85), QWidget()
    effort.setMinimumWidth(px(EFFORT_WIDTH))
    effort.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    hint = Label("Click a rung to roll", "muted", 0.85)
    legend.setLayout(row(hint, None, Label("Chance", "muted", 0.85), effort, gap=0))
    legend.setContentsMargins(px(6), px(2), px(6), 0)
    return legend
