"""This module shows offers under a result on the stage: the fight that a table names, a target for
a stat block's dice, and XP when a fight ends.
"""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.fights.entries import FightEnded
from gmscreen.campaign.rows import Row
from gmscreen.model.controller import Controller
from gmscreen.play.fights.blocks import fight_in_result
from gmscreen.play.fights.experience import award_for, latest_ending
from gmscreen.play.fights.further_damage import amount_to_deal
from gmscreen.text import listed
from gmscreen.ui.counters import AwardPopup
from gmscreen.ui.fight.damage import ask_damage
from gmscreen.ui.widgets import (
    Button,
    FlowLayout,
    Label,
    MenuButton,
    QuietButton,
    add_item,
    column,
    row,
)
from gmscreen.wording.fights.monsters import foes_words


class TableFightOffer(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._row: Row
        self.fight = Button("", self._begin, "The party joins them", "primary")
        self.setLayout(FlowLayout(self.fight))

    def show_row(self, shown: Row) -> None:
        self._row = shown
        if fight := fight_in_result(self._controller.campaign, shown):
            self.fight.show_text(f"⚔ Fight: {foes_words(fight.newcomers)}")

    def _begin(self) -> None:
        if fight := fight_in_result(self._controller.campaign, self._row):
            self._controller.do(fight)


class TargetOffer(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._row: Row
        self.deal = MenuButton("Deal", self._fill, "As damage, or as healing", "heart")
        self.setLayout(row(self.deal, None))

    def show_row(self, shown: Row) -> None:
        self._row = shown
        self.deal.show_text(f"Choose who takes {amount_to_deal(shown)}")

    def _fill(self, menu: QMenu) -> None:
        state, amount = self._controller.state, amount_to_deal(self._row)
        ask = partial(ask_damage, self.deal, self._controller, secret=self._row.secret)
        for who in dict.fromkeys((*state.party(), *state.turns.order)):
            add_item(menu, state.name(who), partial(ask, who, amount=amount))


class XpOffer(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._row: Row
        self.give = Button("", self._give, "An equal share for each PC who is here", "primary")
        self.other = QuietButton("Another amount…", self._ask)
        self.uncounted = Label(ink="amber", wrap=True)
        self.setLayout(column(row(self.give, self.other, None), self.uncounted))

    def refresh(self) -> bool:
        """Offer the XP of the fight's end that is shown, or else what the last fight still owes."""
        campaign, shown = self._controller.campaign, self._controller.shown_row()
        entry = shown.entry if shown and not shown.struck else None
        ending = shown if isinstance(entry, FightEnded) else latest_ending(campaign)
        if not (ending and (award := award_for(campaign, ending))):
            return False
        self._row = ending
        total, each = award.total, f"{award.action.amount:,}"
        self.give.show_text(f"Share {total:,} XP: {each} each" if total else f"Give {each} XP each")
        self.give.setVisible(award.action.amount > 0)
        self.other.show_text("Another amount…" if award.action.amount else "Give XP…")
        names = entry.uncounted if isinstance(entry, FightEnded) else ()
        left = (f"{n} ({award.worth[n]:,} XP)" if n in award.worth else n for n in names)
        self.uncounted.show_text(f"Not counted (not down, or no XP given): {listed(left)}")
        self.uncounted.setVisible(bool(names))
        return True

    def _ask(self) -> None:
        if award := award_for(self._controller.campaign, self._row):
            shares = award.total is not None and award.for_all > 0
            AwardPopup(self.other, self._controller, award.for_all, shares)

    def _give(self) -> None:
        if award := award_for(self._controller.campaign, self._row):
            self._controller.do(award.action)
