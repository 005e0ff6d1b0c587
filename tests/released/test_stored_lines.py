"""Lines that a campaign of format 2 has stored keep the meaning that its release gave them.

The campaign has Marko, Wolfgang, Secret and Note, and a wolf that `turns add` brought. Its page was
written in three edits, of which the last was undone.
"""

from pathlib import Path

import pytest

from gmscreen.campaign.history import Campaign
from gmscreen.storage import campaign_file
from tests.table import Table

SAVED = Path(__file__).parent / "format-2" / "stored-lines.json"


@pytest.fixture
def table():
    table = Table("none")
    table.campaign = Campaign(campaign_file.read(SAVED))
    return table


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("Dodge @ 3", "Marko: Luck save"),
        ("Bite @ 3", "Wolfgang: d20"),
        ("Peek @ 3", "Secret. GM: d20"),
        ("Vow", "Note · save the king"),
    ],
)
def test_saved_rolls(table, line, reply):
    assert table(line)["text"].startswith(reply)


def test_timers(table):
    assert [timer.line for timer in table.campaign.state.timers] == [
        '"mark" d6',
        "Wolfgang d4",
        "d6",
    ]


def test_foes_keep_their_names_and_an_initiative_each(table):
    fighters = table("turns end", "Pets", "turns roll @ 4 3 2 1", "turns")["fighters"]
    assert {fighter["name"]: fighter["initiative"] for fighter in fighters} == {
        "Cat and dog": 4,
        "Rat 1": 3,
        "Rat 2": 2,
        "Marko": 1,
    }


def test_only_the_lines_of_a_page_change_and_its_edits_still_undo_and_redo(table):
    first = 'Marks: `"mark" save`, mark save, `mark Marko prone` and `turns add party`'
    second = "`turns add an ogre` stands guard"
    assert table.campaign.notes == f"{first}\n{second}".replace("an ogre", '"an ogre" together=off')
    saved = table.campaign.snapshot()
    table("redo")
    assert table.campaign.notes.endswith("\n`turns add rat x2 together=off`")
    table("undo", "undo")
    assert table.campaign.notes == first
    while table.campaign.entries:
        table("undo")
    while len(table.campaign.undone) > 1:
        table("redo")
    assert table.campaign.snapshot() == saved


def test_the_gm_is_told_once():
    loaded = campaign_file.load(SAVED.read_bytes())
    assert sum("“wolf d20” is now “Wolfgang d20”" in notice for notice in loaded.notices) == 1
    assert not campaign_file.load(campaign_file.encode(loaded.snapshot)).notices
