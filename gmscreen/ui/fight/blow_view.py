"""This module shows an attack, damage or healing on the stage."""

import re
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.campaign.fights.entries import Blow, Healed
from gmscreen.campaign.fights.rows import blows_of, moves_in
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.model.controller import Controller
from gmscreen.ui.fight.blow_strip import fill_blow_menu
from gmscreen.ui.stage.pictures import FittedText
from gmscreen.ui.stage.roll_view import RollView
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, QuietButton, arranged, column, pop_up, row, scrolling
from gmscreen.ui.widgets.painted import Run
from gmscreen.wording import row_words
from gmscreen.wording.amounts import amount_lines
from gmscreen.wording.fights.blows import (
    attacker_name,
    blow_changes,
    blow_outcome,
    blow_title,
    blow_working,
    outright_deaths,
    working_parts,
)
from gmscreen.wording.fights.conditions import fate_of, marking_news
from gmscreen.wording.rows import knowing_foes

_MOST_BESIDE_WORKING = 36
"""A name and an outcome of more letters than this leave the dice no room between them."""


class OneBlow(RollView):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.controller = controller

    def show_blow(self, shown: Row) -> None:
        (blow,), words = blows_of(shown), row_words(self.controller.state, shown)
        outcome = blow_outcome(blow, isinstance(shown.entry, Healed))
        is_wound = blow.landed and not isinstance(shown.entry, Healed)
        down = f", {fate}" if (fate := fate_of(shown, 0)) else ""
        state = self.controller.state
        news = " ".join((*outright_deaths(state, shown), *marking_news(state, moves_in(shown))))
        if blow.swing and blow.swing.causes:
            words = replace(words, working="\n".join(working_parts(blow)))
        self.show_row(shown, replace(words, outcome=outcome + down, remark=news))
        self.outcome.show_runs(Run(outcome + down, "failure" if is_wound else "text"))


class _BlowLine(QWidget):
    def __init__(self, controller: Controller, place: int) -> None:
        super().__init__()
        self.title, self.outcome = Label(bold=True, elide=True), Label(bold=True)
        self.cost = Label(ink="accent", bold=True)
        self.working = Label(ink="muted", size=0.88, wrap=True)
        self.more = QuietButton("", partial(self._show_menu, controller, place), icon="more")
        self._top = row(self.title, self.working, None, self.outcome, self.cost, self.more, gap=8)
        self._whole = column(self._top, gap=0)
        self.setLayout(self._whole)

    @property
    def is_crowded(self) -> bool:
        return len(self.title.text() + self.outcome.text()) > _MOST_BESIDE_WORKING

    def place_working(self, beneath: bool) -> None:
        self._top.removeWidget(self.working)
        self._whole.removeWidget(self.working)
        self._top.setStretch(1, int(beneath))
        if beneath:
            self._whole.addWidget(self.working)
        else:
            self._top.insertWidget(1, self.working, 1)

    def show_blow(self, state: State, blow: Blow, heals: bool, fate: str, alone: bool) -> None:
        """Where one target is `alone`, the heading has named them."""
        title = blow_title(state, blow)
        self.title.show_text(attacker_name(state, blow.swing) if alone and blow.swing else title)
        # A line may break between the parts of the working, but not among a throw's faces.
        self.working.show_text(re.sub(r"(?<=[0-9][,:]) (?=[0-9])", "\xa0", blow_working(blow)))
        outcome = blow_outcome(blow, heals) + (fate and f", {fate}")
        self.outcome.show_text(outcome, "failure" if blow.taken and not heals else "muted")
        self.more.setAccessibleName(f"Change {title}")

    def _show_menu(self, controller: Controller, place: int) -> None:
        if shown := controller.shown_row():
            pop_up(self.more, lambda m: fill_blow_menu(m, self.more, controller, shown, (place,)))


class BlowView(QWidget):
    """One blow is shown large; several have a line each."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.one, self.verdict = OneBlow(controller), FittedText(2.0)
        self.cost = Label(ink="accent", bold=True, elide=True)
        self.lines: dict[int, _BlowLine] = {}
        self._list, content = column(gap=8), QWidget()
        content.setLayout(column(self._list, None, gap=0))
        self._area = scrolling(content)
        # It takes what room is left. Asking for more would make the stage scroll around it too.
        self._area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._area.setMinimumHeight(px(46))
        self.setLayout(column(self.one, self.verdict, self.cost, self._area, gap=3))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(240), px(90))

    def show_row(self, shown: Row) -> None:
        blows, heals = blows_of(shown), isinstance(shown.entry, Healed)
        self.one.setVisible(not blows[1:])
        for part in (self.verdict, self.cost, self._area):
            part.setVisible(bool(blows[1:]))
        if not blows[1:]:
            self.one.show_blow(shown)
            return
        state = knowing_foes(self._controller.state, shown.entries)
        words = row_words(state, shown)
        self.verdict.show_runs(Run(words.outcome, bold=True, serif=True))
        # Where each has a line, that says what they have left.
        targets = len({blow.target for blow in blows})
        each = targets == len(blows)
        self.cost.setVisible(not each)
        self.cost.show_text(words.cost)
        make = partial(_BlowLine, self._controller)
        self.lines = arranged(self._list, self.lines, range(len(blows)), make)
        for (place, line), blow in zip(self.lines.items(), blows, strict=True):
            line.show_blow(state, blow, heals, fate_of(shown, place), targets == 1)
            own = [c for c in blow_changes(shown) if blow.target in c.path.split("/")]
            line.cost.show_text("; ".join(amount_lines(state, own, blow.target)) if each else "")
        is_crowded = any(line.is_crowded for line in self.lines.values())
        for line in self.lines.values():
            line.place_working(beneath=is_crowded)
