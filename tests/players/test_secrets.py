"""The players get what is let through, and nothing else."""

from typing import get_args

import pytest

from gmscreen.campaign.entries import AnyEntry
from gmscreen.campaign.entry import Entry, Quiet
from gmscreen.players.record import players_record
from gmscreen.wording import row_words
from tests.table import Table


@pytest.fixture
def table():
    return Table("dwindling", "add Ana", "add Bo", "add Spy npc")


def seen(table):
    return players_record(table.campaign, 1)


def told(table):
    record = seen(table)
    return [row_words(record.closing, row).sentence() for row in record.rows if not row.struck][2:]


def test_gm_reveals_and_hides_the_gms_roll_and_the_bare_words_the_latest_row(table):
    table("secret d20 @ 7", "secret note The duke did it", "gm reveal")
    assert told(table) == ["GM: d20. 7."]
    table("note They rest", "gm hide")
    assert told(table) == ["Note · They rest."]
    table("reveal")
    assert told(table) == ["Note · The duke did it.", "Note · They rest."]


def test_a_roll_fixed_as_a_hidden_npcs_leaves_the_players_copy(table):
    table("party save @ 20 4", "Bo fix as Spy # it was the spy")
    assert told(table) == ["Ana: Luck save. 20, needs 11 or less. Failure."]
    assert table.id("Spy") not in repr(seen(table).entries) and "spy" not in repr(seen(table))


def test_a_hidden_npcs_roll_fixed_as_a_pcs_joins_it(table):
    table("Spy save @ 4", "Spy fix as Bo")
    assert told(table) == ["Bo: Luck save. 4, needs 11 or less. Success. Luck 11 → 10."]
    table("Bo fix as Spy", "Spy fix as Ana")
    assert [line[:14] for line in told(table)] == ["Ana: Luck save"]


def test_an_aside_is_the_gms_alone(table):
    table("Ana save @ 20 # the lock", "Ana aside he is the spy", "d6 @ 2", "gm aside a trap")
    assert [line.rpartition("Aside: ")[2] for line in table.sentences()[-2:]] == [
        "he is the spy.",
        "a trap.",
    ]
    assert "the lock" in told(table)[0]
    assert "spy" not in repr(seen(table)) and "trap" not in repr(seen(table))


def test_hit_points_and_ac_are_held_back_until_the_gm_shows_the_partys(table):
    table("set Ana hp=77 ac=66", "set Spy shown hp=88")
    assert not [n for n in ("77", "66", "88") if n in repr(seen(table))]
    table("rules players-see-hp=on")
    assert [n for n in ("77", "66", "88") if n in repr(seen(table))] == ["77"]


def test_the_binder_and_the_gms_own_tools_never_reach_them(table):
    table("notes The reeve lies", "remember Ambush = d20", "timer Doom 1 hour", "pin A debt")
    record = repr(seen(table))
    assert not [word for word in ("reeve", "Ambush", "Doom") if word in record]


def test_every_kind_of_entry_can_be_saved():
    def kinds(base):
        for kind in base.__subclasses__():
            yield from (kind, *kinds(kind))

    assert {kind for kind in kinds(Entry) if not kind.__subclasses__()} - {Quiet} <= set(
        get_args(AnyEntry)
    )


def test_a_fight_that_they_never_saw_begin_does_not_end_for_them(table):
    table("fight ogre", "turns end", "turns add ghost hidden=on", "turns add party", "turns end")
    assert told(table).count("The fight ends.") == 1


def test_a_foes_flat_check_is_named_without_its_numbers():
    table = Table("game:pf2e", "fight imp hp=30", "imp flat vs 15 @ 7")
    record = seen(table)
    said = row_words(record.closing, record.rows[-1]).sentence()
    assert "Flat check" in said and "15" not in said and "7" not in said
