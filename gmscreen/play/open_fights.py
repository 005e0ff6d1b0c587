"""What the players may see of a fight's entries."""

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fight_entries import Soaked
from gmscreen.campaign.state import State
from gmscreen.play.open_state import Screen


def open_fight_entry(screen: Screen, state: State, entry: Entry) -> Entry | None:
    stamp = (entry.id, entry.time)
    match entry:
        case Soaked() if entry.who not in screen.hidden:
            return Soaked(*stamp, key=entry.key, damage=entry.damage)
    return None
