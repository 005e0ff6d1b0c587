"""This module offers a sample campaign to try each game with.

Each has an evening already played.
"""

from datetime import datetime
from importlib.resources import files

from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.storage import campaign_file


def sample(game: str, ending: datetime | None = None) -> Campaign:
    """Return a game's sample. With `ending`, its evening ends just then and is still in play."""
    played = files("gmscreen.resources") / "samples" / f"{game}.json"
    snapshot = campaign_file.decode(played.read_bytes())
    if ending:
        (evening,) = snapshot.sessions
        last = evening.entries[-1].time
        entries = tuple(replace(e, time=ending - (last - e.time)) for e in evening.entries)
        evening = replace(evening, started=ending - (last - evening.started), entries=entries)
        snapshot = replace(snapshot, sessions=(evening,))
    return Campaign(snapshot)
