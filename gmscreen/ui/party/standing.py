"""How a character's Luck has gone lately, in a few words."""

from gmscreen.campaign.entries import AdventureBegan, DaysPassed, Rested
from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import rulebook
from gmscreen.text import signed


def luck_lately(campaign: Campaign, who: str) -> str:
    """Empty if it hasn't moved."""
    book, numbers = rulebook(campaign.state), campaign.state.numbers(who)
    if book.luck is None or who not in campaign.state.characters:
        return ""
    now = book.luck.value(numbers)
    rested = book.field(book.luck.rested) if book.luck else None
    if rested and rested.value(numbers) == now:
        return ""
    if rested:
        was = rested.value(numbers)
        since = "since the long rest" if _has_rested(campaign) else "this adventure"
    else:
        was, since = campaign.opening().numbers(who).get(book.luck.key, now), "this session"
    return f"{book.luck.label} {signed(now - was)} {since}" if now != was else ""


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
