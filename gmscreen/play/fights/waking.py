"""This module gives a stable character their hit point back as the hours pass."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.campaign.entry import Ended
from gmscreen.campaign.fights.state import Condition, is_called
from gmscreen.campaign.state import State
from gmscreen.dice.notation import parse
from gmscreen.dice.sources import ExtremeDice, thrown
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Action
from gmscreen.play.fights.actions import Mark
from gmscreen.rules.clock import HOUR
from gmscreen.rules.draft import Draft
from gmscreen.rules.health import HP, is_down


def sleepers(state: State) -> Iterator[tuple[str, Condition, str]]:
    """Yield each character who will wake, with their condition and the dice for its hours."""
    if not (waking := rulebook(state).fights.waking):
        return
    for who in state.in_play():
        if is_down(state.numbers(who)) and not state.is_dead(who):
            borne = state.characters[who].conditions
            yield from (
                (who, c, waking.hours) for c in borne if is_called(c.words, waking.condition)
            )


def is_timing_nobody(state: State, action: Action) -> bool:
    """Say whether it rolls the hours of someone who has since woken, or has had them rolled."""
    if not (isinstance(action, Mark) and action.hours):
        return False
    return not any(who in action.bearers and c.seconds is None for who, c, _ in sleepers(state))


def wake_within(draft: Draft, seconds: int) -> list[Ended]:
    """Wake whoever's time runs out in this span. The hours are rolled only once they matter."""
    endings = []
    for who, condition, hours in sleepers(draft.state):
        left = condition.seconds
        if left is None and seconds >= HOUR:
            longest = thrown(ExtremeDice(max), who, parse(hours))[1]
            left = HOUR * (longest if seconds >= longest * HOUR else draft.roll(who, hours))
            draft.move_condition(who, replace(condition, seconds=left), 1)
        if left is not None and left <= seconds:
            draft.put(who, HP, 1)
            endings.append(Ended(condition.words, who))
    return endings
