"""The players' names for foes and their attacks are distinct, and give nothing away."""

import pytest

from gmscreen.campaign.fights.state import Attack
from gmscreen.play.fights.actions import EditFighters, MakeAttack, Traits
from gmscreen.play.fights.naming import unmasking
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
