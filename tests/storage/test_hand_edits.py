"""An edit to the file's state becomes one entry when the file is opened."""

import json

import pytest

from gmscreen.campaign.entries import EditedByHand
from gmscreen.campaign.history import Campaign
from gmscreen.play.cast import cast_of
from gmscreen.players.record import players_record
from gmscreen.report.document import Document
from gmscreen.report.ledger import ledger_of
from gmscreen.storage.campaign_file import Damaged, encode, load
from gmscreen.wording import row_words
from tests.plays import LUCKS, played
from tests.table import Table


def edit(table, change):
    document = json.loads(encode(table.campaign.snapshot()))
    change(document["state"])
    loaded = load(json.dumps(document).encode())
    table.campaign = Campaign(loaded.snapshot)
    return loaded


def reopens(table):
    loaded = load(encode(table.campaign.snapshot()))
    return loaded.snapshot == table.campaign.snapshot() and not loaded.notices


def add_wren(state):
    state["characters"]["wren"] = {"name": "Wren"}
    state["order"].append("wren")


def delete(who):
    def change(state):
        del state["characters"][who]
        state["order"].remove(who)
        state["turns"], state["foes"] = {}, {}

    return change


def set_luck(state):
    state["characters"]["c1"]["numbers"]["dwindling.luck"] = 5


def test_an_edit_is_one_entry_that_undo_takes_back():
    table = Table("dwindling", "add Brand", "Brand save @ 2")
    loaded = edit(table, set_luck)
    assert loaded.changed and "edited by hand" in loaded.notices[0]
    assert isinstance(table.campaign.last_entry(), EditedByHand)
    assert table.sentences()[-1] == "The file was edited. Brand: Luck 10 → 5."
    assert reopens(table)
    assert table("undo", "show Brand")["luck"] == 10
    assert table("undo", "show Brand")["luck"] == 11


def test_the_players_ledger_follows_the_edit():
    table = Table("dwindling", "add Brand", "Brand save @ 20")
    edit(table, set_luck)
    record = players_record(table.campaign, 1)
    luck = ledger_of(record, cast_of(record)).accounts[0].lines[0]
    assert (luck.label, luck.start, luck.other, luck.end) == ("Luck", 11, -6, 5)


def test_a_character_typed_in_plays_and_outlives_a_join_that_is_undone():
    table = Table("dwindling", "add Brand", "Brand save", "session")
    edit(table, add_wren)
    table("Wren save @ 2", "join", "undo")
    assert reopens(table)
    record = players_record(table.campaign, 2)
    assert row_words(record.closing, record.rows[-1]).cost == "Luck 11 → 10"


def test_a_hidden_npc_deleted_by_hand_stays_hidden_and_leaves_no_heir():
    table = Table("dwindling", "add Brand", "add Spy npc", "Spy save @ 2")
    edit(table, delete("c2"))
    table("add Mira")
    assert table.id("Mira") == "c3"
    assert "Spy" not in repr(players_record(table.campaign, 1))
    assert table.sentences()[2].startswith("Spy: Luck save")


def test_an_id_that_was_used_is_refused():
    table = Table("dwindling", "add Brand", "add Spy", "remove Spy")

    def reuse(state):
        state["former"] = {}
        state["characters"]["c2"] = {"name": "Wren"}
        state["order"].append("c2")

    with pytest.raises(Damaged, match="“c2” was Spy's"):
        edit(table, reuse)


@pytest.mark.parametrize("luck", LUCKS)
def test_a_character_deleted_by_hand_breaks_no_report(luck):
    table = played(luck, 1, steps=80)
    edit(table, delete(table.campaign.state.order[0]))
    assert reopens(table)
    for players in (False, True):
        assert list(Document(table.campaign, players=players).reports())
