"""The players' names for foes and their attacks are distinct, and give nothing away."""

import pytest

from gmscreen.campaign.fights.state import Attack
from gmscreen.play.fights.actions import EditFighters, MakeAttack, Traits
from gmscreen.play.fights.naming import unmasking
from gmscreen.players.recap import last_time
from gmscreen.players.record import view_of
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.text_formats import as_markdown
from tests.table import Table


@pytest.fixture
def table():
    return Table("game:5e", "add Ana hp=20 ac=10")


def known(table):
    return sorted(foe.name for foe in view_of(table.campaign, 1).state.foes.values())


def their_copy(table):
    return as_markdown(Document(table.campaign, players=True, parts=frozenset(ReportPart))).decode()


@pytest.mark.parametrize(
    "lines",
    [
        ["fight wolf x2 and werewolf x2 alias=Wolf"],
        ['fight werewolf x2 alias="wolf" and wolf x2'],
        ["fight wolf x2 and werewolf x2", "set werewolf 1 alias=Wolf", "set werewolf 2 alias=wolf"],
        ["fight wolf x3 and hag", 'set hag alias="Wolf 1"'],
        ["fight wolf x2 hidden", "fight wolf x4"],
        ['fight hag hidden alias="Wolf" and wolf x2 hidden and wolf x2 and imp x2 alias=Wolf'],
        ["fight hag hidden alias=Wolf", "fight wolf x3", "reveal hag"],
        ["fight wolf x3", "set wolf 1 alias=Dog", "fight hag alias=Wolf", "set wolf 1 alias=none"],
    ],
)
def test_four_wolves_are_numbered_alike_whatever_they_are(table, lines):
    table(*lines)
    assert known(table) == ["Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]
    foes = table.campaign.state.foes.values()
    assert len({foe.name for foe in foes}) == len({foe.known_as for foe in foes}) == len(foes)


def test_a_foe_is_not_renamed_to_anothers_alias(table):
    table('fight hag alias="Nan" and imp')
    assert "already know someone" in table.refusal("set imp name=Nan")


def test_unmasking_one_does_not_tell_of_the_other(table):
    table("fight wolf x2 and werewolf x2 alias=Wolf", "wolf 1 d20")
    first, second = (who for who, foe in table.campaign.state.foes.items() if foe.alias)
    table.act(unmasking(table.campaign.state, second))
    assert known(table) == ["Werewolf", "Wolf 1", "Wolf 2", "Wolf 3"]
    table.act(unmasking(table.campaign.state, first))
    table("mark werewolf 1 prone")
    assert "Prone (Werewolf 1)" in their_copy(table)


@pytest.mark.parametrize(
    ("name", "is_spell", "seen"),
    [("Inflict wounds", True, "Spell, at Ana"), ("Bite (Hybrid Form Only)", False, "Bite, at Ana")],
)
def test_an_attacks_name_tells_of_no_spell_or_other_shape(table, name, is_spell, seen):
    table("fight hag hp=9")
    (hag,) = table.campaign.state.foes
    attack = Attack(name, 3, "1")
    table.act(EditFighters((hag,), Traits(attacks=(attack,))))
    spell = attack if is_spell else None
    table.act(MakeAttack((hag,), table.campaign.state.party(), spell=spell))
    table("turns end")
    assert seen in their_copy(table) and name not in their_copy(table)


def test_an_unmasking_and_a_flight_have_rows_and_are_remembered(table):
    table("fight imp hidden and wolf x2 hp=3 and werewolf x2 hp=3 alias=Wolf", "damage wolf 1 3")
    first = next(who for who, foe in table.campaign.state.foes.items() if foe.alias)
    table.act(unmasking(table.campaign.state, first))
    table("turns remove wolf 1", "turns remove werewolf 2", "turns remove imp", "turns end")
    assert table.sentences()[-4:-1] == [
        "Wolf 3: Is unmasked as Werewolf 1.",
        "Werewolf 2: Leaves the fight.",
        "Imp: Leaves the fight.",
    ]
    copy = their_copy(table)
    assert "| Wolf 3 | Is unmasked as Werewolf |" in copy and "| Wolf 4 | Leaves the" in copy
    assert "Imp" not in copy and "Werewolf 2" not in copy
    assert last_time(table.campaign, table.now, players=True).sections[0][1] == [
        "Fight: Wolf ×3, Werewolf. Wolf 3 was unmasked as Werewolf. "
        "Foes down: Wolf (1 of 3). Left the fight: Wolf (1 of 3)."
    ]


@pytest.mark.parametrize("slip", ["set hag alias=none", "turns remove hag", "turns remove Ana"])
def test_setting_a_fight_up_leaves_no_such_rows(table, slip):
    table("fight rat and hag alias=Nan", slip)
    assert table.sentences()[-1].startswith("Fight: ")


@pytest.mark.parametrize("slip", ["set hag alias=none", "turns remove hag"])
def test_a_newcomers_alias_that_is_taken_back_at_once_never_reaches_them(table, slip):
    table("fight rat", "rat d20", "fight hag alias=Nan", slip)
    assert "Nan" not in their_copy(table) and "Leaves" not in their_copy(table)
