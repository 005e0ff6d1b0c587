"""This module implements story time: how the day is counted, and the house rules for
what takes time.
"""

from gmscreen.campaign.state import House
from gmscreen.rules.fields import HouseRule
from gmscreen.rules.rule_set import RuleSet

MINUTE, HOUR, DAY = 60, 3_600, 86_400
SUNRISE = 6 * HOUR
TURN = 10 * MINUTE
"""A dungeon turn is ten minutes."""
ROUND = HouseRule(
    "clock.round-seconds",
    "Seconds in a round",
    "Conditions and timers count them down.",
    6,
    high=HOUR,
)
RESTS = {
    length: HouseRule(
        f"clock.{length}-rest-minutes",
        f"Minutes in a {length} rest",
        "The clock moves on too, if it is in use.",
        usual,
        high=7 * 24 * 60,
    )
    for length, usual in (("short", 60), ("long", 8 * 60))
}
TRAVEL = HouseRule(
    "clock.travel-minutes", "Minutes in a leg of travel", "A watch, or a hex.", 240, 1, 24 * 60
)
CLOCK = RuleSet("clock", "The clock", house_rules=(ROUND, *RESTS.values(), TRAVEL))


def time_of_day(clock: int | None) -> str:
    """Return the time, as in `14:20`, that is so many seconds after sunrise."""
    hours, seconds = divmod(((clock or 0) + SUNRISE) % DAY, HOUR)
    return f"{hours:02}:{seconds // MINUTE:02}"


def minutes(seconds: int) -> int:
    """Return the minutes, rounded up so that only what has run out is at 0."""
    return -(-seconds // MINUTE)


def rest_seconds(length: str, house: House) -> int:
    return RESTS[length].of(house) * MINUTE
