"""This module works out how long the bearer of a slow affliction has waited for their next save."""

import re
from itertools import islice

from gmscreen.campaign.entries import ClockMoved, DaysPassed, Rested, SunRose
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import Marked
from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import rulebook
from gmscreen.rules.clock import DAY, HOUR, MINUTE, rest_seconds
from gmscreen.rules.fights import OFFER
from gmscreen.text import counted

_ENTRIES_SEARCHED = 2_000
_UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}


def timing_of_save(campaign: Campaign, who: str, stage: str, wait: str) -> tuple[str, bool]:
    """Return words for when the save at the end of a stage is due, and whether it is too early."""
    waited = _seconds_at_stage(campaign, who, stage)
    length = re.fullmatch(rf"([0-9]+) ({'|'.join(_UNITS)})s?", wait)
    if waited is None or not length:
        so_far = _in_words(waited or 0)
        return f"after {wait}" + (so_far and f" ({so_far} so far)"), "round" not in wait
    left = int(length[1]) * _UNITS[length[2]] - waited
    if left <= 0:
        return f"due now, after {wait}", False
    return f"not due for {_in_words(max(left, MINUTE))}", True


def _seconds_at_stage(campaign: Campaign, who: str, stage: str) -> int | None:
    """Return the time since they reached this stage or last saved against it, if that is known."""
    seconds = 0
    for entry, row in islice(campaign.with_rows(every_session=True), _ENTRIES_SEARCHED):
        marked = entry.condition.words if isinstance(entry, Marked) and who in entry.bearers else ""
        roll = row.roll_of(who) if row else None
        if marked == stage or (roll and roll.request.choice(OFFER) == f":{stage}"):
            return seconds
        seconds += _seconds_in(campaign, entry)
    return None


def _seconds_in(campaign: Campaign, entry: Entry) -> int:
    house = rulebook(campaign.state).house
    match entry:
        case ClockMoved():
            return entry.seconds
        case Rested():
            return rest_seconds(entry.length, house)
        case DaysPassed() if entry.days:
            return entry.days * DAY + entry.seconds
        case DaysPassed():
            return max(entry.seconds, entry.long_rests * rest_seconds("long", house))
        case SunRose():
            return DAY - next((c.before or 0 for c in entry.changes if c.path == "clock"), 0)
    return 0


def _in_words(seconds: int) -> str:
    if seconds >= 2 * DAY:
        return counted(seconds // DAY, "day")
    if seconds >= HOUR:
        return counted(seconds // HOUR, "hour")
    return counted(seconds // MINUTE, "minute") if seconds >= MINUTE else ""
