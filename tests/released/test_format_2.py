"""What the second release saved, as `tools/record_format_2.py` recorded it."""

import json
from pathlib import Path

import pytest

from gmscreen.campaign.history import Campaign
from gmscreen.play.records import session_record
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.text_formats import as_markdown
from gmscreen.storage import campaign_file
from tests.table import Table

RECORDED = Path(__file__).parent / "format-2"
UNDONE_AT_A_TIME = 20
GAMES = [path.name.removesuffix("-contents.json") for path in sorted(RECORDED.glob("*-contents*"))]

pytestmark = pytest.mark.parametrize("game", GAMES)


def opened(game):
    table = Table("none")
    table.campaign = Campaign(campaign_file.read(RECORDED / f"{game}.json"))
    return table, json.loads((RECORDED / f"{game}-contents.json").read_text("utf-8"))


def numbers(shown):
    """What `show` gives under any rules."""
    sheet_keys = ("name", "npc", "status", "luck", "hp", "max_hp", "ac", "conditions", "counters")
    party = [[sheet[key] for key in sheet_keys] for sheet in shown["party"]]
    return party, [shown[key] for key in ("day", "time", "timers", "counters")]


def test_it_opens_with_the_same_pages_and_rows(game):
    table, contents = opened(game)
    assert [[page.title, page.text] for page in table.campaign.pages] == contents["pages"]
    for number, session in enumerate(contents["sessions"], 1):
        record = session_record(table.campaign, number)
        assert record.title == session["title"]
        assert [
            [row.id, row.struck, row.secret, row.note, [roll.total for roll in row.rolls]]
            for row in record.rows
        ] == session["rows"]


def test_it_undoes_through_the_same_numbers_and_redoes_them(game):
    table, contents = opened(game)
    campaign, saved = table.campaign, table.campaign.snapshot()
    for shown in contents["undone"]:
        assert numbers(table("show")) == numbers(shown)
        for _ in range(UNDONE_AT_A_TIME):
            if campaign.entries:
                table("undo")
    assert not campaign.entries
    while len(campaign.undone) > len(saved.redo):
        table("redo")
    assert campaign.snapshot() == saved
    table("redo", "redo")
    assert not campaign.undone


def test_it_saves_and_opens_again_with_nothing_more_to_say(game):
    snapshot = opened(game)[0].campaign.snapshot()
    loaded = campaign_file.load(campaign_file.encode(snapshot))
    assert (loaded.snapshot, loaded.notices) == (snapshot, ())


def test_it_prints_and_keeps_its_secrets(game):
    campaign = opened(game)[0].campaign
    whole, theirs = (
        as_markdown(Document(campaign, [1, 2, 3], players, frozenset(ReportPart))).decode()
        for players in (False, True)
    )
    assert all(word in whole for word in ("hush", "Lurker", "the lock", "he speaks"))
    assert "the lock" in theirs and "he speaks" in theirs
    assert "hush" not in theirs and "lurker" not in theirs.lower()


def test_its_saved_roll_and_its_page_still_roll(game):
    table = opened(game)[0]
    assert table("Arrow @ 9")["total"] == 13
    assert table("table Omens @ 1")["result"] == "Rain"


def test_its_rounds_and_rests_take_their_games_time_and_it_says_so(game):
    loaded = campaign_file.load((RECORDED / f"{game}.json").read_bytes())
    house = loaded.snapshot.state.settings.house
    minutes = house["clock.short-rest-minutes"], house["clock.long-rest-minutes"]
    assert minutes == ((5, 7 * 24 * 60) if game == "argosa" else (60, 480))
    assert any("Minutes in a long rest" in notice for notice in loaded.notices)
