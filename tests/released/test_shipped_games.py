"""A campaign's copy of a shipped game file follows the release, unless the GM has edited it."""

import json
from pathlib import Path

from gmscreen.campaign.history import Campaign
from gmscreen.games.registry import shipped_text
from gmscreen.storage import campaign_file
from tests.table import Table

RECORDED = Path(__file__).parent / "format-2"


def test_an_unedited_file_is_updated_and_the_gm_is_told():
    loaded = campaign_file.load((RECORDED / "5e.json").read_bytes())
    assert loaded.snapshot.state.settings.games["5e"] == shipped_text("5e")
    assert any("Fifth edition has been updated" in notice for notice in loaded.notices)
    table = Table("none")
    table.campaign = Campaign(loaded.snapshot)
    assert table("add Lyra stealth=+6", "Lyra check stealth @ 9")["total"] == 15


def test_an_edited_file_stays():
    text = (RECORDED / "5e.json").read_text("utf-8").replace("A halfling may", "A gnome may")
    loaded = campaign_file.load(text.encode())
    assert "A gnome may" in loaded.snapshot.state.settings.games["5e"]
    assert any("stays as you wrote it" in notice for notice in loaded.notices)


def test_a_file_stays_where_its_new_words_are_another_games():
    saved = json.loads((RECORDED / "pf2e.json").read_text("utf-8"))
    settings = saved["state"]["settings"]
    settings["games"]["mine"] = 'title = "Mine"\nrolls.save.dice = "d6"'
    settings["rules"].append("mine")
    loaded = campaign_file.load(json.dumps(saved).encode())
    assert loaded.snapshot.state.settings.games == settings["games"]
    assert any("both use the word “save”" in notice for notice in loaded.notices)
