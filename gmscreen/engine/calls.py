"""This module defines rolls that have been called for, and wait for faces from the table.

They aren't saved.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice.sources import Answer, FaceNeeded
from gmscreen.engine.needs import Need
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Action, DoDeed, Fix, FollowUp, PartyRoll, PassTime, Rest, Sunrise
from gmscreen.rules.clock import DAY, rest_seconds

Mode = Literal["own", "players", "app", "table"]
"""The toolbar chooses who rolls. `own` leaves it to each character's sheet."""


def is_at_table(campaign: Campaign, mode: Mode, action: Action, who: str) -> bool:
    state = campaign.state
    if is_dealing(state, action):
        return state.settings.sunrise_own_dice
    if isinstance(action, Fix) or mode == "table":
        return True
    # A secret's dice are the GM's, since to ask the player would give it away.
    character = None if _is_secret(campaign, action) else state.characters.get(who)
    if mode == "players":
        return character is not None and not character.npc
    return mode == "own" and (character.own_dice if character else state.settings.gm_own_dice)


def _is_secret(campaign: Campaign, action: Action) -> bool:
    if isinstance(action, FollowUp):
        row = campaign.log.row(action.about) or campaign.log.latest_roll(action.who)
        return row is not None and row.secret
    return action.secret


def is_dealing(state: State, action: Action) -> bool:
    """Say whether an action deals a morning's tokens, for whose dice there is one setting."""
    if isinstance(action, DoDeed):
        rule = rulebook(state).known.get(action.rule)
        return rule is not None and "dealing" in rule.events
    if isinstance(action, Rest):
        book = rulebook(state)
        ends = (state.clock or 0) + rest_seconds(action.length, book.house)
        return ends >= DAY and any("dealing" in rule.events for rule in book.games)
    return isinstance(action, Sunrise | PassTime)


@dataclass(eq=False)
class Call:
    """A call runs its action again with each new answer, until it has all its dice."""

    action: Action
    needed: FaceNeeded
    answers: list[Answer]
    by_app: set[str] = field(default_factory=set)
    """These rollers have left their dice to the app."""
    early: defaultdict[str, list[Answer]] = field(default_factory=lambda: defaultdict(list))
    """These answers came from phones before their rollers were asked, as for initiative."""
    given: list[tuple[str, Answer]] = field(default_factory=list)
    """The table gave these of the `answers`, each with its roller."""
    is_stale: bool = False
    """The turn order has changed under a call for initiative, so `answers` may no longer fit."""
    needs: dict[object, Need] = field(default_factory=dict)
    by_phone: set[str] = field(default_factory=set)
    begun_by: str = GM
    entries_before: int = 0

    def waiting(self, campaign: Campaign) -> list[str]:
        return [self.needed.who]

    def answers_of(self, who: str) -> list[Answer]:
        return self.answers

    def action_for(self, campaign: Campaign, rollers: list[str]) -> Action:
        return self.action


@dataclass(eq=False)
class GroupCall:
    """Each answer to a party's roll is logged as it comes, so it can be followed up at once."""

    action: PartyRoll
    members: list[str]
    row_id: int | None = None
    began_with_app_rolls: bool = False
    modifiers: dict[str, int] = field(default_factory=dict)
    answers: defaultdict[str, list[Answer]] = field(default_factory=lambda: defaultdict(list))
    needs: dict[object, Need] = field(default_factory=dict)
    by_phone: set[str] = field(default_factory=set)
    entries_before: int = 0

    def answers_of(self, who: str) -> list[Answer]:
        return self.answers[who]

    def waiting(self, campaign: Campaign) -> list[str]:
        """Return who has yet to roll.

        It is read from the log, so an undone answer is asked again.
        """
        row = campaign.log.row(self.row_id)
        if row and row.struck:
            return []
        entries = row.entries if row else ()
        done = {roll.who for entry in entries for roll in entry.all_rolls()}
        here = (*campaign.state.party(), *filter(campaign.state.sheet, self.action.others))
        return [who for who in self.members if who not in done and who in here]

    def action_for(self, campaign: Campaign, rollers: list[str]) -> PartyRoll:
        return replace(
            self.action,
            leave_out=tuple(who for who in campaign.state.party() if who not in rollers),
            others=tuple(who for who in self.action.others if who in rollers),
            modifiers=tuple(self.modifiers.items()),
            about=self.row_id,
        )
