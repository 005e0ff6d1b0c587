"""A campaign to try a game with."""

from importlib.resources import files

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import Settings
from gmscreen.dice.sources import Dice
from gmscreen.games.registry import GAMES, with_game
from gmscreen.play import gate
from gmscreen.play.actions import EditParty, Sheet
from gmscreen.storage import campaign_file

_PARTY = ("Arne", "Brand", "Mira", "Wren")


def sample(game: str) -> Campaign:
    """One with an evening already played, where the game has that; or else a fresh party."""
    played = files("gmscreen.resources") / "samples" / f"{game}.json"
    if played.is_file():
        return Campaign(campaign_file.decode(played.read_bytes()))
    now = gate.local_time()
    campaign = gate.new_campaign(with_game(Settings(f"Trying {GAMES[game].title}"), game), now)
    gate.perform(campaign, EditParty(tuple(Sheet(name=name) for name in _PARTY)), Dice(), now)
    return campaign
