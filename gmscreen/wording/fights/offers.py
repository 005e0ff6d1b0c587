"""What the GM is reminded of, in words."""

from gmscreen.campaign.state import State
from gmscreen.play.fights.offers import Reminder


def reminder_words(state: State, reminder: Reminder) -> tuple[str, str]:
    """Return why it is offered, and what: `Mira is concentrating`, and `Con save, DC 12`."""
    offer = reminder.offer
    target = offer.request.target if offer.request else None
    return (
        f"{state.name(reminder.who)} {offer.reason}".rstrip(),
        offer.label + ("" if target is None else f", DC {target}"),
    )
