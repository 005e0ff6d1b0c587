"""Percentile Luck's card: a button for each tier."""

from functools import partial
from typing import ClassVar

from gmscreen.campaign.rolls import Ask
from gmscreen.model.controller import Controller
from gmscreen.play.actions import PartyRoll
from gmscreen.ui.party.cards.base import LuckRolls, PartyRolls
from gmscreen.ui.widgets import Label, column, row
from gmscreen.ui.widgets.painted import RollButton

_TIER_KEYS = dict(zip(TIERS, "RHX", strict=True))


def _ask(tier: str) -> Ask:
    return Ask(Percentile.name, "luck", tier=tier)


def _show_tiers(buttons: dict[str, RollButton], controller: Controller, who: str) -> None:
    for tier, button in buttons.items():
        if tier == LIKELY:
            button.show_roll("Likely")
        else:
            button.aim(tier.title(), controller.state, who, _ask(tier))


class GroupLuck(PartyRolls):
    keys: ClassVar = {"P": "Group Luck"}

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.on_key = {"P": self.roll}
        self._roller = Label(ink="muted", size=0.85, elide=True)
        self._buttons = {tier: RollButton(partial(self.roll, tier)) for tier in (*TIERS, LIKELY)}
        self.setLayout(column(self._roller, row(*self._buttons.values(), gap=3), gap=1))

    def refresh(self) -> None:
        state = self.controller.state
        roller = lowest_in_luck(state)[0]
        self._roller.show_text(f"Group Luck: {state.name(roller)} rolls for all")
        _show_tiers(self._buttons, self.controller, roller)

    def roll(self, tier: str = TIERS[0]) -> None:
        self.controller.do(PartyRoll(_ask(tier)))


class PercentileRolls(LuckRolls):
    keys: ClassVar = {key: f"{tier.title()} Luck" for tier, key in _TIER_KEYS.items()}
    party_rolls = GroupLuck

    def __init__(self, controller: Controller, who: str) -> None:
        super().__init__(controller, who)
        self._buttons = {
            tier: RollButton(partial(self.roll, _ask(tier)), key=_TIER_KEYS.get(tier, ""))
            for tier in (*TIERS, LIKELY)
        }
        self.on_key = {key: self._buttons[tier].click for tier, key in _TIER_KEYS.items()}
        self.setLayout(row(*self._buttons.values(), gap=3))

    def refresh(self, tall: bool) -> None:
        _show_tiers(self._buttons, self.controller, self.who)
