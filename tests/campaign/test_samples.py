import pytest

from gmscreen.campaign.entries import Noted, Rested, Rolled, SunRose
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.pages import NOTES
from gmscreen.games.registry import GAMES
from gmscreen.play.ways_out import ways_out
from gmscreen.storage.campaign_file import read
from tools.make_samples import SAMPLES, samples


def opened(game):
    return Campaign(read(SAMPLES / f"{game}.json"))


def test_the_files_are_what_the_scripts_make():
    on_disk = {path: path.read_bytes().replace(b"\r\n", b"\n") for path in SAMPLES.glob("*.json")}
    assert on_disk == samples(), "Run tools/make_samples.py."


@pytest.mark.parametrize("game", ["lfg", "destiny", "percentile", "toll", "5e"])
def test_each_is_a_played_evening_of_its_game_alone_with_a_binder(game):
    campaign = opened(game)
    assert campaign.state.settings.rules == GAMES[game].rules
    assert {Rolled, Noted, Rested, SunRose} <= set(map(type, campaign.entries))
    assert any(row.secret for row in campaign.log.rows)
    assert campaign.pages[0].id != NOTES
    times = [entry.time for entry in campaign.entries]
    assert times == sorted(times)


def test_the_salt_road_ends_on_a_failure_with_its_way_out():
    campaign = opened("lfg")
    row = campaign.log.rows[-1]
    ways = ways_out(campaign, row, row.rolls[0].who)
    assert [(way.label, way.cost, way.result) for way in ways] == [
        ("Reroll", "for 1 reroll", "60%")
    ]
