"""A campaign to try a game with. Each has an evening already played."""

from importlib.resources import files

from gmscreen.campaign.history import Campaign
from gmscreen.storage import campaign_file


def sample(game: str) -> Campaign:
    played = files("gmscreen.resources") / "samples" / f"{game}.json"
    return Campaign(campaign_file.decode(played.read_bytes()))
