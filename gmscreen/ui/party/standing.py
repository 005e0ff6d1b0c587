"""How a character's Luck has gone lately."""

from typing import NamedTuple

from gmscreen.campaign.entries import AdventureBegan, DaysPassed, Rested
from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import rulebook
from gmscreen.text import signed


class LuckLately(NamedTuple):
    change: int = 0
    since: str = ""

    def words(self) -> str:
        return f"{signed(self.change)} {self.since}" if self.change else ""


def luck_lately(campaign: Campaign, who: str) -> LuckLately:
    """Return the change since the last long rest or, where rests don't matter, in this session."""
    book, numbers = rulebook(campaign.state), campaign.state.numbers(who)
    if book.luck is None:
        return LuckLately()
    now, rested = book.luck.value(numbers), book.field(book.luck.rested)
    if rested is None:
        was = campaign.opening().numbers(who).get(book.luck.key, now)
        return LuckLately(now - was, "this session")
    change = now - rested.value(numbers)
    has_rested = change and _has_rested(campaign)
    return LuckLately(change, "since the rest" if has_rested else "this adventure")


def _has_rested(campaign: Campaign) -> bool:
    for entry in campaign.newest_first():
        match entry:
            case Rested(length="long"):
                return True
            case DaysPassed() if entry.long_rests:
                return True
            case AdventureBegan():
                break
    return False
