"""This module handles rests, sunrises, adventures, and time that passes."""

from typing import assert_never

from gmscreen.campaign.entries import AdventureBegan, ClockMoved, DaysPassed, Rested, SunRose
from gmscreen.campaign.entry import Entry
from gmscreen.play.actions import NewAdventure, PassTime, Rest, Sunrise, TimeAction
from gmscreen.play.checks import MAX_DAYS
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.waking import wake_within
from gmscreen.play.handlers.events import count_down, dawn, happen, let_time_pass, move_clock
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.clock import DAY, rest_seconds


def handle(draft: CampaignDraft, action: TimeAction) -> Entry:
    match action:
        case Rest():
            return rest(draft, action)
        case NewAdventure():
            return new_adventure(draft, action)
        case Sunrise():
            return sunrise(draft, action)
        case PassTime():
            return pass_time(draft, action)
    assert_never(action)


def rest(draft: CampaignDraft, action: Rest) -> Entry:
    happen(draft, action.length)
    let_time_pass(draft, rest_seconds(action.length, draft.book.house))
    return Rested(*draft.stamp, length=action.length)


def new_adventure(draft: CampaignDraft, action: NewAdventure) -> Entry:
    happen(draft, "adventure")
    return AdventureBegan(*draft.stamp)


def sunrise(draft: CampaignDraft, action: Sunrise) -> Entry:
    clock = draft.state.clock
    move_clock(draft, DAY - (clock or 0))
    draft.change(clock=None if clock is None else 0)
    return SunRose(*draft.stamp, day=draft.state.day)


def pass_time(draft: CampaignDraft, action: PassTime) -> Entry:
    days = require_between("The number of days", action.days, 0, MAX_DAYS)
    rests = require_between("The number of long rests", action.long_rests, 0, MAX_DAYS)
    if not 0 <= action.seconds <= MAX_DAYS * DAY:
        raise Refusal(f"The clock moves only forward, and by {MAX_DAYS} days at most.")
    if not days and not rests and not action.seconds:
        raise Refusal("No time passes without some minutes, a day or a long rest.")
    for night in range(1, max(days, rests) + 1):
        if night <= rests:
            happen(draft, "long")
        if night < rests:  # One who wakes in this night has the good of the next.
            wake_within(draft, DAY)
        if night <= days:
            dawn(draft, deals=night == days or not action.last_morning_only)
    count_down(draft, days * DAY)
    sunrises = move_clock(draft, action.seconds) if action.seconds else 0
    if not days:  # Days that are named already hold their rests.
        resting = rests * rest_seconds("long", draft.book.house)
        if resting > MAX_DAYS * DAY:
            raise Refusal(f"So many long rests would take over {MAX_DAYS} days.")
        let_time_pass(draft, max(0, resting - action.seconds))
    if days or rests:
        return DaysPassed(*draft.stamp, days=days, long_rests=rests, seconds=action.seconds)
    return ClockMoved(*draft.stamp, seconds=action.seconds, sunrises=sunrises)
