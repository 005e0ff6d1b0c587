"""Whether a die is rolled at the table or by the app."""

from typing import Literal

from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Action, DoDeed, Fix, PassTime, Sunrise

Mode = Literal["own", "players", "app", "table"]
"""The toolbar's choice; `own` leaves it to each character's sheet."""


def is_at_table(state: State, mode: Mode, action: Action, who: str) -> bool:
    if _is_dealing(state, action):
        return state.settings.sunrise_own_dice
    if isinstance(action, Fix) or mode == "table":
        return True
    character = state.characters.get(who)
    if mode == "players":
        return character is not None and not character.npc
    return mode == "own" and (character.own_dice if character else state.settings.gm_own_dice)


def _is_dealing(state: State, action: Action) -> bool:
    """Whether its dice are a morning's, which one setting gives to the table or the app."""
    if isinstance(action, DoDeed):
        rule = rulebook(state).known.get(action.rule)
        return rule is not None and "dealing" in rule.events
    return isinstance(action, Sunrise | PassTime)
