import pytest

from gmscreen.campaign.rolls import RollRequest
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Note, PartyRoll, SetSecret
from gmscreen.play.records import session_record
from gmscreen.players.record import latest_played_session, players_record, view_of
from gmscreen.wording import row_words
from tests.report import evenings
from tests.table import Table


@pytest.fixture
def table():
    return Table("dwindling", "add Brand", "add Mira")


def seen(table, number=1):
    return players_record(table.campaign, number)


def told(table, number=1):
    record = seen(table, number)
    return [row_words(record.closing, row).sentence() for row in record.rows if not row.struck]


def luck(table, name, number=1):
    state = seen(table, number).closing
    return rulebook(state).luck.value(state.numbers(table.id(name)))


def last_row(table):
    return table.campaign.log.rows[-1].id


def test_the_gms_record_has_everything(table):
    table("add Ghoul npc", "secret Brand save @ 1", "Ghoul save @ 1")
    record = session_record(table.campaign, 1)
    assert [row.secret for row in record.rows] == [False, False, False, True, False]
    assert record.closing == table.campaign.state


@pytest.mark.parametrize("rule", evenings.LUCK_RULES)
@pytest.mark.parametrize("seed", range(5))
def test_secrets_and_hidden_npcs_change_nothing_in_the_record(rule, seed):
    table = evenings.party(rule, seed=seed)
    for line in evenings.random_lines(evenings.plays(rule), 15, seed):
        evenings.attempt(table, line)
    before = seen(table)
    table("add Ghoul npc", "give Ghoul red", "Ghoul roll d20", "Ghoul chip red", "set Ghoul luck=9")
    for line in evenings.random_lines(evenings.plays(rule), 25, seed + 1):
        if evenings.attempt(table, f"secret {line}"):
            for roll in table.campaign.log.rows[-1].rolls[:1]:
                name = table.campaign.state.name(roll.who)
                for later in (*evenings.FOLLOW_UPS, "{0} note hush", "{0} fix +1"):
                    evenings.attempt(table, later.format(name))
        assert seen(table) == before
    assert sum(row.secret for row in table.campaign.log.rows) > 10
    table("remove Ghoul")
    assert seen(table) == before


def test_a_number_keeps_its_open_value_until_an_open_roll_uses_it(table):
    table("secret Brand save @ 1", "Mira save @ 1", "Brand roll d6")
    assert (luck(table, "Brand"), table.sheet("Brand")) == (11, 10)
    table("Brand save @ 20")
    assert luck(table, "Brand") == 10


def test_a_roll_fixed_as_another_uses_their_number(table):
    table("secret Brand save @ 1", "Mira save @ 20", "Mira fix as Brand")
    assert luck(table, "Brand") == 10


def test_a_secret_stays_out_of_its_session_and_the_number_catches_up_in_the_next(table):
    table("secret Brand save @ 1", "session")
    assert (luck(table, "Brand"), luck(table, "Brand", 2)) == (11, 10)
    assert told(table) == ["Brand: Joins the party.", "Mira: Joins the party."]


def test_hiding_afterwards_and_revealing_in_a_later_session(table):
    before = seen(table)
    table("Brand save @ 15 # the dart", "Brand reroll @ 2")
    row, whole = last_row(table), told(table)
    table.act(SetSecret(row, True))
    assert seen(table) == before
    table("session")
    table.act(SetSecret(row, False))
    assert told(table) == whole
    assert told(table, 2) == []


def test_revealing_a_roll_reveals_the_secret_note_on_it(table):
    table("secret Brand save @ 15")
    table.act(Note(last_row(table), note="a mimic", secret=True))
    table.act(SetSecret(last_row(table), False))
    assert "a mimic" in told(table)[-1]


def test_a_secret_roller_who_joins_an_open_group_stays_secret(table):
    table("party save except Mira @ 20")
    before = seen(table)
    joining = PartyRoll(
        RollRequest("dwindling", "save"), (table.id("Brand"),), about=last_row(table), secret=True
    )
    table.act(joining, 20)
    table("Mira reroll @ 1")
    assert seen(table) == before


def test_a_later_sessions_note_on_a_secret_reaches_no_view(table):
    table("secret Brand save @ 15")
    row = last_row(table)
    table("session")
    table.act(Note(row, note="poisoned"))
    campaign = table.campaign
    view = view_of(campaign, campaign.session_number)
    assert "poisoned" not in repr((view.entries, seen(table, 1), seen(table, 2)))


def test_a_hidden_npc_is_nowhere_even_when_dealing_with_the_party(table):
    table("add Ghoul npc", "give Ghoul 2 red", "move Ghoul red to Brand", "Ghoul save @ 1")
    table("rest long", "move Brand red to Ghoul", "turns add Ghoul")
    assert told(table)[2:] == [
        "Brand: Is given 1 Red chip. Red 0 → 1.",
        "Long rest.",
        "Brand: Gives up 1 Red chip. Red 1 → 0.",
    ]
    assert "Ghoul" not in repr(seen(table))


def test_a_pc_who_becomes_a_hidden_npc_stays_in_the_rolls_that_they_saw(table):
    table("party save @ 20 20", "Mira reroll @ 1")
    before = told(table)
    table("set Mira npc", "Mira save @ 3")
    assert told(table) == before


def test_showing_an_npc_shows_neither_their_earlier_rolls_nor_their_earlier_name(table):
    table("add Lich npc", "Lich save @ 20", "set Lich name=Stranger", "set Stranger shown")
    assert told(table)[2:] == ["Stranger: Joins as an NPC."]
    assert "Lich" not in repr(seen(table))
    table("Stranger reveal")
    assert told(table)[2].startswith("Stranger: Luck save")


def test_a_secret_neither_dates_a_session_nor_makes_it_the_latest_played(table):
    table("Brand save", "session")
    started = table.now
    table("secret Brand save")
    assert seen(table, 2).date == started
    assert latest_played_session(table.campaign, players=True) == 1
    assert latest_played_session(table.campaign) == 2


@pytest.mark.parametrize("rule", evenings.LUCK_RULES)
def test_a_view_fed_entry_by_entry_equals_a_new_one(rule):
    table = evenings.party(rule)
    campaign = table.campaign
    view = view_of(campaign, campaign.session_number)
    secrets = [f"secret {line}" for line in evenings.plays(rule)]
    lines = (*evenings.plays(rule), *secrets, *evenings.FOLLOW_UPS * 4, *evenings.TIME)
    for line in evenings.random_lines(lines, 120, 3):
        if evenings.attempt(table, line):
            view.add(campaign.entries[-1])
    assert (view.state, tuple(view.log.rows)) == (seen(table).closing, seen(table).rows)
