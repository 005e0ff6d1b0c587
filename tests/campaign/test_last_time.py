from datetime import timedelta

import pytest

from gmscreen.campaign.history import Campaign
from gmscreen.play import actions as a
from gmscreen.players.recap import before_session, last_time
from gmscreen.storage.campaign_file import decode, encode
from tests.table import Table

FERRYMAN = "The ferryman is owed 12 silver"


@pytest.fixture
def table():
    return Table("game:lfg", "add Brand hp=26", "add Mira")


def sections(table, players=False):
    return dict(last_time(table.campaign, table.now, players).sections)


def test_a_pin_stays_through_sessions_and_a_restart_until_it_is_done_with(table):
    table(f"pin {FERRYMAN}", "pin The ferry leaks", "session", "d6", "session")
    table.campaign = Campaign(decode(encode(table.campaign.snapshot())))
    assert table("pins")["pins"] == [FERRYMAN, "The ferry leaks"]
    assert "could be" in table.refusal("unpin ferry")
    assert "No pin" in table.refusal("unpin dragon")
    assert table("unpin FERRYMAN", "pins")["pins"] == ["The ferry leaks"]
    assert table("undo", "pins")["pins"] == [FERRYMAN, "The ferry leaks"]


def test_a_pins_aside_is_recalled_for_the_gm_alone(table):
    table("Brand d6 @ 2 # the ford", "Brand aside the ferryman is a spy", "Brand pin", "session")
    (told,) = sections(table, players=True)["Pinned"]
    assert sections(table)["Pinned"] == [told, "(Secret) the ferryman is a spy"]


def test_any_row_can_be_pinned_and_a_struck_one_is_gone(table):
    table("Brand save @ 20 # the curse", "Brand pin")
    assert table("pins")["pins"] == ["Brand: Luck save · the curse · Failure"]
    assert "already pinned" in table.refusal("Brand pin")
    assert table("Brand strike", "pins")["pins"] == []


def test_last_time_tells_the_story_and_how_things_stand(table):
    table("rename The Marsh", "note They cross the causeway", f"pin {FERRYMAN}", "Mira save @ 1")
    table("set Brand hp=9", "time 14:20", "timer Torch 1 hour", "timer Spell 5 minutes")
    table("pass 40 minutes", "session")
    recap = last_time(table.campaign, table.now)
    assert recap.heading == "Session 1 · The Marsh · Day 1, 15:00"
    assert dict(recap.sections) == {
        "What happened": ["They cross the causeway"],
        "Pinned": [FERRYMAN],
        "The party": ["Brand: 9 of 26 hit points", "Mira: Luck 10 of 11"],
        "Still running": ["(Secret) Torch: 20 minutes left"],
    }
    assert FERRYMAN in table("recap")["text"]
    assert before_session(table.campaign, 2) == recap
    assert before_session(table.campaign, 1) is None


def test_a_retreat_is_part_of_the_story(table):
    table("party save @ 1 1", "party retreat @ 1 1", "session")
    assert sections(table)["What happened"] == ["Party: Retreat · The party escapes, 2 of 2"]


def test_next_week_it_is_of_the_session_that_is_still_the_latest(table):
    table("note The first", "session", "note The second", "d6")
    assert sections(table)["What happened"] == ["The first"]
    table.now += timedelta(days=7)
    assert sections(table)["What happened"] == ["The second"]


def test_the_players_version_keeps_every_secret(table):
    table("add Spy npc", "secret pin The duke did it", "secret note A hidden door", "Spy d20")
    table("Spy pin", "Brand d20", "Brand aside he is cursed", "Brand pin", "set Brand hp=9")
    table("timer Ambush 1 hour", f"pin {FERRYMAN}", "session")
    assert "(Secret) The duke did it" in sections(table)["Pinned"]
    seen = repr(sections(table, players=True))
    assert FERRYMAN in seen
    assert not [word for word in ("duke", "door", "Spy", "cursed", "Ambush", "26") if word in seen]
    table.act(a.SetSecret(table.campaign.state.pins[0], False))
    assert "The duke did it" in sections(table, players=True)["Pinned"]


def test_a_gms_words_stay_text_on_the_page(table):
    table("note 1. <b>Run</b> `rest long` [[Trap]]", "session")
    page = last_time(table.campaign, table.now).markdown()
    assert r"- 1\. \<b\>Run\</b\> \`rest long\` \[\[Trap\]\]" in page


def test_what_the_hidden_did_is_marked_for_the_gm_who_reads_it_out(table):
    table("add Spy npc", "Spy save @ 1 # poisons the well", "Spy pin")
    table("fight shade hp=3 hidden", "turns end", "fight wolf hp=3", "turns end", "session")
    assert sections(table)["What happened"] == ["(Secret) Fight: Shade.", "Fight: Wolf."]
    assert sections(table)["Pinned"][0].startswith("(Secret) Spy")


def test_noted_rolls_and_advancements_are_told_and_secret_ones_only_to_the_gm():
    table = Table("dwindling", "add Ana green=1", "add Bo", "Ana save @ 20")
    table("party save @ 1 20 # The bridge snaps", "secret Bo save @ 20 # Cursed")
    table("Ana advance green # Climb")
    table.now += timedelta(days=7)
    gms, theirs = (
        dict(last_time(table.campaign, table.now, players).sections)["What happened"]
        for players in (False, True)
    )
    assert theirs == [
        "Party: Luck save · The bridge snaps · 1 of 2 made it",
        "Ana: Advancement, Green chip · Climb",
    ]
    assert [line for line in gms if line not in theirs] == [
        "(Secret) Bo: Luck save · Cursed · Failure"
    ]


@pytest.mark.parametrize(
    ("shown", "told"),
    [
        ("on", "Ana: 5 of 9 hit points, (Secret) Luck 10 of 11"),
        ("off", "(Secret) Ana: 5 of 9 hit points, Luck 10 of 11"),
    ],
)
def test_hidden_hit_points_are_marked_beside_another_secret(shown, told):
    table = Table("dwindling", "add Ana hp=9", f"rules players-see-hp={shown}", "damage Ana 4")
    table("secret Ana save @ 1", "session")
    assert sections(table)["The party"] == [told]
