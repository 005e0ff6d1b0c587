"""What the players saw is decided as it happens, and only hiding or revealing a row changes it."""

import pytest

from gmscreen.engine.engine import Engine
from gmscreen.games.registry import switched, with_file
from gmscreen.play.actions import ChangeSettings, SetSecret
from gmscreen.players.recap import last_time
from gmscreen.players.record import players_record, view_of
from gmscreen.players.scene import Handout
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.text_formats import as_csv, as_markdown
from tests.table import Table

DOOMED = """
title = "Doomed"

[numbers.doom]
secret = true
start = 73
max = 99

[rolls.omen]
dice = "d100"
target = "doom"
under = true
"""


def their_copy(table):
    sessions = range(1, table.campaign.session_number + 1)
    document = Document(table.campaign, sessions, True, frozenset(ReportPart))
    return as_markdown(document).decode() + as_csv(document).decode()


def their_recap(table):
    return last_time(table.campaign, table.now, players=True).text()


def gms_recap(table):
    return dict(last_time(table.campaign, table.now).sections)


@pytest.fixture
def table():
    return Table("game:lfg", "add Ana hp=20 ac=12", "add Bo hp=20 ac=12")


@pytest.mark.parametrize(
    ("arrival", "showing"),
    [("fight Sly hp=10 hidden", "reveal Sly"), ("add Sly npc", "set Sly shown")],
)
def test_showing_someone_does_not_show_what_they_did_while_hidden(table, arrival, showing):
    table(arrival, "Sly d20+4 vs 12 # poisons the well")
    row = table.campaign.log.rows[-1]
    assert row.is_withheld and "Sly" not in their_copy(table)
    assert "can't see Sly yet" in table.refusal(SetSecret(row.id, False))
    table(showing, "Sly d20 # bows")
    assert "bows" in their_copy(table) and "poisons" not in their_copy(table)
    table.act(SetSecret(row.id, False))
    assert "poisons" in their_copy(table)


def test_hiding_someone_leaves_what_the_players_saw(table):
    table("fight wolf hp=9", "wolf d20 # howls", "hide wolf", "wolf d20 # sneaks", "turns end")
    assert "howls" in their_copy(table) and "sneaks" not in their_copy(table)


def test_a_foe_who_comes_out_of_hiding_joins_their_fight(table):
    table("fight wolf hp=9 and ghoul hp=9 hidden", "reveal ghoul", "damage ghoul 9", "turns end")
    assert "Foes down: Ghoul." in their_copy(table)


def test_each_row_keeps_the_name_that_they_knew(table):
    table('fight werewolf hp=9 alias="Old Nan" bite=+3/1d4', "werewolf attack Ana @ 15 2")
    table("werewolf d20 # sniffs", "mark werewolf prone", "damage werewolf 2")
    assert "Old Nan" in their_copy(table) and "werewolf" not in their_copy(table).lower()
    table("set werewolf alias=none", "werewolf d20 # howls", "turns end")
    rows = their_copy(table).splitlines()
    assert all("Old Nan" in row for row in rows if "sniffs" in row)
    assert all("Werewolf" in row for row in rows if "howls" in row)


def test_a_correction_after_the_fight_gives_no_foe_away(table):
    table('fight ogre hp=9 alias="A shape" club=+3/1d4 and imp hp=4 hidden sting=+3/1d4')
    table("ogre attack Ana @ 15 2", "imp attack Bo @ 15 2", "turns end", "double Ana", "double Bo")
    assert not [word for word in ("ogre", "imp", "sting") if word in their_copy(table).lower()]


def test_a_foe_felled_in_secret_is_not_among_their_fallen(table):
    table("fight ogre hp=10 and wolf hp=3", "secret damage ogre 10", "damage wolf 3", "turns end")
    table("session")
    for told in (their_copy(table), their_recap(table)):
        assert "Foes down: Wolf." in told
    theirs, true = gms_recap(table)["What happened"]
    assert theirs in their_recap(table) and true.startswith("(Secret) In truth: Ogre")


@pytest.mark.parametrize(
    "later", [DOOMED.replace("doom", "fate"), DOOMED.replace("secret = true", ""), None]
)
def test_a_secret_numbers_rolls_stay_secret_whatever_becomes_of_the_game(later):
    table = Table("game:dice", "add Ana")

    def play_under(text):
        settings = with_file(table.campaign.state.settings, "doomed", text)
        table.act(ChangeSettings(switched(settings, "doomed", True)))

    play_under(DOOMED)
    table("Ana omen @ 61", "Ana lose doom 2")
    if later:
        play_under(later)
    else:
        table("rules game=lfg")
    log = as_csv(Document(table.campaign, [1], players=True)).decode()
    assert "Omen" in log and not [n for n in ("61", "73", "Loses") if n in log]


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("game:5e", "Ana check dex vs 17 @ 3"),
        ("game:5e", "party save dex vs 17 @ 3"),
        ("game:pf2e", "Ana check +2 vs 17 @ 3"),
        ("game:dice", "Ana d20 vs 17 @ 3"),
        ("game:dice", "2x d20 vs 17 @ 3 4"),
    ],
)
def test_a_dc_is_hidden_until_the_setting_shows_it(rules, line):
    table = Table(rules, "add Ana", line)
    assert not [told for told in ("17", "%") if told in their_copy(table)]
    table("rules players-see-targets=on")
    assert "17" in their_copy(table)


@pytest.mark.parametrize(
    ("rules", "line", "target"),
    [
        ("dwindling", "Ana save @ 3", "needs 11 or less"),
        ("none", "Ana task heroic @ 3", "needs 13"),
        ("toll", "Ana test 55 @ 3", "needs 55 or less"),
    ],
)
def test_a_target_that_the_game_says_aloud_stays(rules, line, target):
    assert target in their_copy(Table(rules, "add Ana", line))


def test_the_recap_marks_a_hidden_timer_and_luck_lost_in_secret(table):
    table("timer Doom 1 hour", "timer Torch 1 hour shown", "secret Ana save @ 1", "Bo save @ 1")
    table("session")
    recap = gms_recap(table)
    assert recap["The party"] == ["Ana: (Secret) Luck 10 of 11", "Bo: Luck 10 of 11"]
    assert [line.startswith("(Secret)") for line in recap["Still running"]] == [True, False]
    assert not [word for word in ("Ana", "Doom", "Secret") if word in their_recap(table)]


def test_hiding_and_revealing_a_fights_start_leaves_its_hidden_foe_unnamed(table):
    table("fight wolf hp=3 and ghoul hp=9 hidden")
    start = table.campaign.log.rows[-1].id
    table("turns end")
    table.act(SetSecret(start, True))
    table.act(SetSecret(start, False))
    assert "Wolf" in their_copy(table) and "Ghoul" not in their_copy(table)
    table.act(SetSecret(start, False))
    assert "Ghoul" in their_copy(table)


def test_a_secret_blow_neither_ends_nor_adds_a_condition_for_them():
    table = Table("game:5e", "add Ana hp=9", "add Bo hp=9", "mark Ana concentrating")
    before = players_record(table.campaign, 1)
    table("secret damage Ana 9", "secret damage Bo 20")
    assert (table.sheet("Ana", "conditions"), table.sheet("Bo", "conditions")) == ([], ["dead"])
    assert players_record(table.campaign, 1) == before
    table("mark Ana prone")
    conditions = players_record(table.campaign, 1).closing.characters[table.id("Ana")].conditions
    assert [condition.words for condition in conditions] == ["Concentrating", "Prone"]


@pytest.mark.parametrize(("between", "is_named"), [("turns roll", False), ("hag d20", True)])
def test_a_foe_disguised_before_anything_happens_arrives_in_disguise(table, between, is_named):
    table("fight wolf hp=3", "fight hag hp=9", between, 'set hag alias="Old Nan"', "damage hag 1")
    assert "Old Nan" in their_copy(table) and ("Hag" in their_copy(table)) == is_named


@pytest.mark.parametrize(("marking", "is_told"), [("mark", True), ("secret mark", False)])
def test_the_players_copy_tells_what_a_roll_did_to_a_condition_that_they_knew_of(marking, is_told):
    table = Table("game:5e", "add Ana hp=30", f"{marking} Ana concentrating", "damage Ana 4")
    table("Ana save con vs 10 @ 2")
    assert "no longer concentrating" in table.sentences()[-1]
    assert ("no longer concentrating" in their_copy(table)) == is_told


def test_last_time_remembers_who_is_wounded():
    table = Table("game:pf2e", "add Ana hp=9 wounded=1", "Ana check vs 10")
    assert "Ana: Wounded 1" in their_recap(table)


@pytest.mark.parametrize("open_saves", [0, 1, 3])
@pytest.mark.parametrize("secret_saves", [1, 2])
@pytest.mark.parametrize("rest", ["rest long", "adventure"])
def test_a_rest_after_a_secret_loss_doesnt_give_it_away(open_saves, secret_saves, rest):
    def played(face):
        secrets = [f"secret Ana save @ {face}"] * secret_saves
        return Table("dwindling", "add Ana", *["Ana save @ 1"] * open_saves, *secrets, rest)

    quiet, costly = played(20), played(1)
    assert their_copy(costly) == their_copy(quiet)
    assert view_of(costly.campaign, 1).state == view_of(quiet.campaign, 1).state


def test_a_handout_is_in_their_copy_even_with_secret_on_but_not_in_last_time(table):
    engine = Engine(table.campaign, table.dice, lambda: table.now)
    engine.set_secret(True)
    engine.show_handout(Handout(text="The bell\x07 tolls.\n\nNobody answers. " + "Echo. " * 999))
    table("party gain 50 xp")
    assert "The bell tolls. Nobody answers." in their_copy(table)
    assert "bell" not in their_recap(table) and "50 XP" in their_recap(table)


def test_a_new_level_doesnt_give_a_secret_loss_away():
    quiet = Table("dwindling", "add Ana", "secret Ana save @ 20", "session", "set Ana level=3")
    costly = Table("dwindling", "add Ana", "secret Ana save @ 1", "set Ana level=3")
    assert players_record(costly.campaign, 1).closing.numbers("c1")["dwindling.luck"] == 12
    assert their_recap(costly).count("Luck") == their_recap(quiet).count("Luck") == 0


def test_damage_that_a_chip_soaked_away_isnt_told_as_a_wound():
    table = Table("dwindling", "add Oda hp=20 red=1", "damage Oda 2", "Oda soak red @ 5")
    assert "Takes no damage" in their_copy(table)


@pytest.mark.parametrize("slip", ["hide hag", "turns remove hag", 'set hag alias="Old Nan"'])
@pytest.mark.parametrize(
    "opening",
    [
        ("fight wolf hp=3 and hag hp=9",),
        ("fight wolf hp=3 and hag hp=9", "turns roll", "set wolf hp=5", "set Ana ac=14"),
        ("fight wolf hp=3 and hag hp=9", "mark hag invisible", "turns roll", "next", "next"),
        ("fight hag hp=9", "secret hag d20", "fight wolf hp=3"),
        ("fight wolf hp=3", "Ana d20", "fight hag hp=9"),
        ("fight wolf hp=3", "turns roll", "next", "fight hag hp=9", "fight rat hp=1"),
        ("fight wolf hp=3 and hag hp=9 hidden", "wolf d20", "reveal hag"),
    ],
)
def test_a_foe_withdrawn_before_any_open_play_is_never_named(table, opening, slip):
    table(*opening, slip, "damage wolf 9", "turns end", "session")
    for told in (their_copy(table), their_recap(table)):
        assert "Wolf" in told and "Hag" not in told


def test_a_foe_hidden_at_once_joins_when_it_is_shown_and_undo_puts_it_back(table):
    table("fight wolf hp=3 and hag hp=9 # the hag waits", "hide hag")
    assert "hag" not in their_copy(table).lower()
    table("wolf d20", "reveal hag")
    assert "Joining the fight: Hag" in their_copy(table)
    table("undo", "undo", "undo")
    assert "Fight: Wolf, Hag" in their_copy(table)


def test_a_foe_hidden_after_open_play_stays_in_the_fights_heading(table):
    table("fight wolf hp=3 and hag hp=9", "Ana d20", "hide hag", "turns end")
    assert "Fight: Wolf, Hag" in their_copy(table)


def test_a_fights_summary_names_a_foe_as_each_of_its_rows_does(table):
    table("fight hag hp=9", "hag d20", 'set hag alias="Old Nan"', "mark hag prone", "turns end")
    assert "Fight: Hag" in their_copy(table) and "Prone (Old Nan)" in their_copy(table)


def test_revealing_an_earlier_roll_leaves_a_foes_arrival_in_disguise(table):
    table("fight hag hp=9", "secret hag d20 # sniffs", 'set hag alias="Old Nan"')
    table.act(SetSecret(table.campaign.log.rows[-1].id, False))
    assert "sniffs" in their_copy(table) and "Hag" not in their_copy(table)


def test_a_foe_who_turns_invisible_in_mid_fight_was_seen_to(table):
    table("fight hag hp=9", "hag d20", "mark hag invisible", "hide hag")
    assert "Invisible (Hag)" in their_copy(table)


def test_the_word_hidden_is_not_taken_for_the_end_of_an_alias(table):
    assert "in quotes" in table.refusal("fight hag hp=9 alias=Nan hidden")
    table("fight hag hp=9 alias=The Hidden One")
    assert "Fight: The Hidden One" in their_copy(table)


def test_reinforcements_with_the_same_alias_are_numbered_on(table):
    table("fight wolf x2 hp=3 alias=Dog", "fight wolf hp=3 alias=Dog")
    assert [foe.alias for foe in table.campaign.state.foes.values()] == ["Dog 1", "Dog 2", "Dog 3"]


def test_the_arrival_of_secret_foes_is_marked_secret_in_the_gms_log():
    table = Table("game:5e", "add Ana hp=9", "fight rat hp=2", "next", "turns add imp hp=4 hidden")
    table("turns add bat hp=2")
    assert [row.is_withheld for row in table.campaign.log.rows[-2:]] == [True, False]
