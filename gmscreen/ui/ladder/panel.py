"""The task ladder: choose who, a skill and an attribute, and click a rung to roll."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSizePolicy, QWidget

from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.saved import GM
from gmscreen.engine.dice_desk import Update
from gmscreen.games.ladder import (
    ATTRIBUTES,
    DIE,
    NAME,
    RUNGS,
    SKILL_RANKS,
    chance_with_effort,
    raised,
)
from gmscreen.games.registry import rulebook
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll
from gmscreen.rules import odds, rolling
from gmscreen.rules.odds import percent
from gmscreen.text import counted, signed
from gmscreen.ui import theme
from gmscreen.ui.bar.free_roll import bump_choices
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import ComboBox, Label, Panel, SpinBox, column, row, scrolling, set_tip
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs, runs_width

_CHANCE_WIDTH = 46


class RungButton(PaintedButton):
    def __init__(self, rung: str, on_click: Callable[[], object]) -> None:
        super().__init__(on_click)
        self._rung, self.is_raised = rung, False
        self._shown: tuple[str, Fraction, Fraction | None, bool] = (rung, Fraction(0), None, False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_odds(self, task: str, now: Fraction, with_effort: Fraction | None, last: bool) -> None:
        """`task` is the rung that this one is raised to."""
        if (task, now, with_effort, last) != self._shown:
            self._shown = (task, now, with_effort, last)
            effort = "" if with_effort is None else f", with effort {percent(with_effort)}"
            self.describe(f"{self._name(task)} {RUNGS[task]}, {percent(now)}{effort}")

    def _name(self, task: str) -> str:
        return " → ".join(rung.title() for rung in dict.fromkeys((self._rung, task)))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(230), px(20))

    def sizeHint(self) -> QSize:
        return QSize(px(280), px(32))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, height = QPainter(self), theme.colours(), self.height()
        task, now, with_effort, last = self._shown
        self.paint_plate(painter, flat=True, edge=colours.line if last else None)
        ink: theme.Ink = "text" if now or with_effort else "muted"
        effort = Run(percent(with_effort) if with_effort else "–", "muted", 0.92)
        columns = (
            (self.width() - px(_CHANCE_WIDTH), Run(percent(now) if now else "–", ink, 0.92)),
            (self.width() - px(4), effort),
        )
        for right, run in columns:
            paint_runs(painter, QRect(right - run.width(), 0, run.width(), height), [run])
        name = [Run(self._name(task), ink), Run(str(RUNGS[task]), ink, bold=True)]
        end = self.width() - px(2 * _CHANCE_WIDTH)
        if runs_width(name) > end - px(6):
            name[0] = name[0]._replace(size=0.85)
        paint_runs(painter, QRect(px(6), 0, end, height), name)
        start = px(214 if self.is_raised else 124)
        if end - start < px(24):
            return
        bar = QRectF(start, height / 2 - px(3), end - start - px(4), px(6))
        faint = QColor(colours.accent)
        faint.setAlpha(110)
        for share, colour in ((1, colours.line), (with_effort or 0, faint), (now, colours.accent)):
            painter.fillRect(bar.adjusted(0, 0, bar.width() * (float(share) - 1), 0), colour)


class LadderPanel(Panel):
    title, rule = "Task ladder", NAME

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._who, self._selected, self._last_rung = GM, GM, "difficult"
        self._shown: tuple[object, ...] = ()
        self._roller = ComboBox("Who rolls the task")
        self._skill, self._attribute = ComboBox("Skill"), ComboBox("Attribute")
        self._modifier = SpinBox("Task modifier", -30, 30, signed=True)
        self._modifier.setKeyboardTracking(True)
        ranks = (
            (f"Raise {counted(n, 'rank')}" if n else "Not raised", n) for n in range(len(RUNGS))
        )
        self._raise, self._bump = ComboBox("Raise the Task", ranks), ComboBox("Bump the die")
        self._keep_raise = QCheckBox("Keep")
        self._keep_raise.setAccessibleName("Keep the raise")
        self._keep_raise.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self._keep_raise, "Keep the raise for every task, as a gale stays for every archer")
        for box in (self._roller, self._skill, self._attribute, self._raise, self._bump):
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(9 if box is self._roller else 4)
        self.tools.addWidget(self._roller)
        self._roller.activated.connect(self._choose_roller)
        self._skill.activated.connect(self._recall_attribute)
        for box in (self._attribute, self._raise, self._bump):
            box.activated.connect(self.refresh)
        self._modifier.valueChanged.connect(self.refresh)
        self._raise.activated.connect(self._keep)
        self._keep_raise.clicked.connect(self._keep)
        self.rungs = {rung: RungButton(rung, partial(self.roll, rung)) for rung in reversed(RUNGS)}
        legend = row(
            Label("Click a rung to roll", "muted", 0.8),
            None,
            Label("now · with effort", "muted", 0.8),
        )
        choices, extras = row(self._skill, self._attribute, gap=3), row(gap=3)
        extras.addWidget(self._modifier)
        extras.addWidget(self._raise, 1)
        extras.addWidget(self._keep_raise)
        choices.addWidget(self._bump)
        layout = column(choices, legend, column(*self.rungs.values(), gap=0), extras, None, gap=3)
        layout.setContentsMargins(6, 0, 6, 5)
        content = QWidget()
        content.setLayout(layout)
        self.setLayout(column(scrolling(content)))
        controller.changed.connect(self._heard)
        controller.loaded.connect(self._drop_raise)

    def focus_rungs(self) -> None:
        self.rungs[self._last_rung].setFocus()

    def choose_skill(self, name: str) -> None:
        """The selected character's. A click on a rung, or Enter, then rolls it."""
        self.refresh()
        self._skill.setCurrentIndex(max(0, self._skill.findData(name)))
        self._recall_attribute()
        self.focus_rungs()

    def prepare_bump(self, who: str, colour: str) -> None:
        self.controller.select(who)
        self.refresh()
        self._bump.setCurrentIndex(self._bump.findData(colour))
        self.refresh()

    def roll(self, rung: str | None = None) -> None:
        self.refresh()
        self._last_rung = rung or self._last_rung
        if self.controller.do(MakeRoll(self._ask(self._last_rung), self._who)):
            self._clear_extras()
            if not self._keep_raise.isChecked():
                self._raise.setCurrentIndex(0)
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
        shown = (self._who, state.sheet(self._who), book, self._ask(self._last_rung))
        if shown == self._shown:
            return
        self._shown = shown
        for rung, button in self.rungs.items():
            request = self._ask(rung)
            now = odds.chance(book, rolling.aim(book, state, self._who, request)) or Fraction(0)
            with_effort = chance_with_effort(book, state, self._who, request)
            task = raised(rung, request.number("raised"))
            button.is_raised = request.number("raised") > 0
            button.update()
            button.show_odds(task, now, with_effort, rung == self._last_rung)

    def _choose_roller(self) -> None:
        """A foe has no card, so choosing one leaves nobody selected."""
        who = self._roller.currentData()
        self.controller.select(who if who in self.controller.state.characters else GM)
        self._selected = self.controller.selected
        self._turn_to(who)
        self.refresh()

    def _turn_to(self, who: str) -> None:
        """A raise is the circumstances', and stays. The rest was the last roller's."""
        self._who = who
        self._clear_extras()
        self._offer_choices(*self._last_task())

    def _last_task(self) -> tuple[str, str]:
        """The skill and attribute of their latest roll, if that was a task."""
        latest = self.controller.campaign.log.latest_roll(self._who)
        request = latest.rolls[0].request if latest else None
        is_task = request is not None and request.rule == NAME
        return (
            (request.choice("skill"), request.choice("attribute"))
            if request and is_task
            else ("", "")
        )

    def _offer_choices(self, skill: str | None, attribute: str | None) -> None:
        state, who = self.controller.state, self._who
        listed = [w for w in state.order if w == who or state.characters[w].status == "present"]
        self._roller.offer(
            [*((state.name(w), w) for w in (*listed, *state.foes)), ("Someone else", GM)], who
        )
        character = state.characters.get(who)
        skills = [(f"{s.name} +{s.rank}", s.name) for s in character.skills] if character else []
        self._skill.offer([(f"{SKILL_RANKS[0].label} +0", ""), *skills], skill or "")
        attributes = [
            (f"{name.title()} {signed(field.value(character.numbers))}", name)
            for name, field in (ATTRIBUTES.items() if character else ())
            if character
        ]
        self._attribute.offer([("No attribute", ""), *attributes], attribute or "")
        self._bump.offer(bump_choices(state, who, DIE), self._bump.currentData() or "")
        self._bump.setVisible(bool(rulebook(state).token_uses))
        self._bump.setEnabled(self._bump.count() > 1)
        self._skill.setEnabled(character is not None)
        self._attribute.setEnabled(character is not None)

    def _ask(self, rung: str) -> RollRequest:
        return RollRequest(NAME, "task", modifier=self._modifier.value()).having(
            difficulty=rung,
            raised=self._raise.currentData(),
            skill=self._skill.currentData(),
            attribute=self._attribute.currentData(),
            bump=self._bump.currentData(),
        )

    def _recall_attribute(self) -> None:
        skill = self.controller.state.characters[self._who].skill(self._skill.currentData())
        self._attribute.setCurrentIndex(self._attribute.findData(skill.attribute if skill else ""))
        self.refresh()

    def _keep(self) -> None:
        gale = RollRequest(NAME, "task").having(raised=self._raise.currentData())
        self.controller.engine.keep(gale if self._keep_raise.isChecked() else None)

    def _drop_raise(self) -> None:
        self._keep_raise.setChecked(False)
        self._raise.setCurrentIndex(0)

    def _clear_extras(self) -> None:
        self._modifier.blockSignals(True)
        self._modifier.setValue(0)
        self._modifier.blockSignals(False)
        self._bump.setCurrentIndex(0)

    def _heard(self, update: Update) -> None:
        """A task typed in the bar is the last one too."""
        for roll in update.entry.all_rolls():
            if roll.request.rule == NAME:
                self._last_rung = roll.request.choice("difficulty")
