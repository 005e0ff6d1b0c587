"""This module tracks what follows the clock on the wall: the end of an evening, and timers that run
in real time.

Passing minutes log nothing, so that they never get in the way of Undo. A timer keeps the moment
at which it was last set, and what it has left is worked out from that.
"""

from datetime import datetime, timedelta

from msgspec.structs import replace

from gmscreen.campaign.entries import Noted, SessionJoined
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightEntry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State, Timer

IDLE_HOURS = 6


def evening_is_over(campaign: Campaign, now: datetime) -> bool:
    return _end_of_evening(campaign, now) is not None


def timer_now(timer: Timer, campaign: Campaign, now: datetime) -> tuple[Timer, int]:
    """Return the timer as it stands, and how often real time has made it run out or come round.

    One that was still running when the evening ended has paused there.
    """
    if timer.since is None:
        return timer, 0
    ended = _end_of_evening(campaign, now)
    stop = ended if ended and timer.since <= ended else None
    seconds = max(0, int(((stop or now) - timer.since).total_seconds()))
    later, times = timer.after(seconds)
    if stop or not later.left:
        return replace(later, paused=bool(later.left), since=None), times
    return replace(later, since=timer.since + timedelta(seconds=seconds)), times


def with_timers_now(state: State, campaign: Campaign, now: datetime) -> State:
    timers = tuple(timer_now(timer, campaign, now)[0] for timer in state.timers)
    return replace(state, timers=timers)


def _end_of_evening(campaign: Campaign, now: datetime) -> datetime | None:
    last = next(filter(_is_play, reversed(campaign.entries)), None)
    return last.time if last and now - last.time >= timedelta(hours=IDLE_HOURS) else None


def _is_play(entry: Entry) -> bool:
    at_the_table = entry.mendable or entry.passes_time or isinstance(entry, SessionJoined)
    return at_the_table and not isinstance(entry, Noted)


def has_been_played(campaign: Campaign) -> bool:
    """Say whether the story has begun, with a die, a fight or the passing of time."""
    return campaign.session_number > 1 or any(
        entry.all_rolls()
        or entry.passes_time
        or isinstance(entry, FightEntry)
        or (entry.thrown and not entry.is_edit)
        for entry in campaign.entries
    )
