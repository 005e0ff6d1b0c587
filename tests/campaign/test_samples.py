import pytest

from gmscreen.campaign.entries import FollowedUp, Noted, Rested, Rolled, SunRose
from gmscreen.campaign.history import Campaign
from gmscreen.play.ways_out import ways_out
from gmscreen.storage.campaign_file import read
from tools.make_samples import SAMPLES, samples


def opened(luck):
    return Campaign(read(SAMPLES / f"{luck}.json"))


def test_the_files_are_what_the_scripts_make():
    on_disk = {path: path.read_bytes().replace(b"\r\n", b"\n") for path in SAMPLES.glob("*.json")}
    assert on_disk == samples(), "Run tools/make_samples.py."


@pytest.mark.parametrize(
    ("luck", "ladder", "chips"),
    [("percentile", True, False), ("dwindling", True, True), ("toll", False, True)],
)
def test_each_is_a_played_evening(luck, ladder, chips):
    campaign = opened(luck)
    settings, rows = campaign.state.settings, campaign.log.rows
    assert settings.rules == (luck, *["ladder"] * ladder, *["chips"] * chips)
    assert 35 <= len(rows) <= 50
    assert {Rolled, FollowedUp, Noted, Rested, SunRose} <= set(map(type, campaign.entries))
    assert any(row.secret for row in rows)
    times = [entry.time for entry in campaign.entries]
    assert times == sorted(times)


def test_the_salt_road_ends_on_a_failure_with_its_ways_out():
    campaign = opened("dwindling")
    row = campaign.log.rows[-1]
    ways = ways_out(campaign, row, row.rolls[0].who)
    assert [(way.label, way.cost, way.result) for way in ways] == [
        ("Perception +3", "1 of 2 Clarity", "makes 11: success"),
        ("Red +3", "last one", "makes 11: success"),
        ("Blue +5", "last one", "makes 13: Heroic"),
        ("White +1", "last one", "makes 9: not enough"),
    ]
