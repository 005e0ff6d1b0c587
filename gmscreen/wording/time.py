"""This module words story time."""

from datetime import datetime

from gmscreen.campaign.entry import Ended
from gmscreen.campaign.fights.state import DEAD
from gmscreen.campaign.state import State, Timer
from gmscreen.rules.clock import DAY, HOUR, MINUTE, minutes, time_of_day
from gmscreen.text import counted

_MONTHS = "January February March April May June July August September October November December"


def span_words(seconds: int, short: bool = False) -> str:
    """Return `1 hour 20 minutes`, or in short `1 h 20 min`. Part of a minute counts as one."""
    days, rest = divmod(minutes(seconds) * MINUTE, DAY)
    spans = (
        (days, "day", "d"),
        (rest // HOUR, "hour", "h"),
        (rest % HOUR // MINUTE, "minute", "min"),
    )
    parts = [f"{n} {brief}" if short else counted(n, unit) for n, unit, brief in spans if n]
    return " ".join(parts) or ("0 min" if short else "no time")


def day_words(state: State) -> str:
    """Return `Day 3, 14:20`, or only the day until the clock is in use."""
    return f"Day {state.day}" + ("" if state.clock is None else f", {time_of_day(state.clock)}")


def left_words(timer: Timer) -> str:
    """Return what a timer has left, in brief: `40 min`, `40 min, paused` or `run out`."""
    left = span_words(timer.left, short=True) if timer.left else "run out"
    return f"{left}, paused" if timer.paused and timer.left else left


def timer_words(timer: Timer) -> str:
    if not timer.left:
        return f"{timer.name}: run out"
    again = f", then every {span_words(timer.length)}" if timer.repeats else ""
    how = ", paused" if timer.paused else ", in real time" if timer.real_time else ""
    return f"{timer.name}: {span_words(timer.left)} left{again}{how}"


def ended_words(state: State, ended: Ended) -> str:
    if ended.bearer is not None and ended.name == DEAD:
        return f"{state.name(ended.bearer)} lives after all."
    if ended.bearer is not None and ended.woke:
        return f"{state.name(ended.bearer)} wakes."
    if ended.bearer is not None:
        now = f"is now {ended.left}" if ended.left else "has ended"
        return f"{state.name(ended.bearer)}: {ended.name} {now}."
    if ended.times > 1:
        return f"Time for {ended.name}, {ended.times:,} times."
    timer = next((timer for timer in state.timers if timer.name == ended.name), None)
    return f"Time for {ended.name}." if timer and timer.repeats else f"{ended.name} has run out."


def date_words(when: datetime) -> str:
    """Return a date in English, whatever the computer's language: `6 March 2026`."""
    return f"{when.day} {_MONTHS.split()[when.month - 1]} {when.year}"
