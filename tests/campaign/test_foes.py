import pytest

from gmscreen.campaign.fights.state import Attack, Foe
from gmscreen.commands.fights.traits import fight_line
from gmscreen.play.fights.actions import Traits
from gmscreen.play.fights.details import DETAILS
from gmscreen.rules.health import AC
from tests.table import Table

HAG = (
    "hag x2 hp=30 ac=14 jaws=+10/1d10+4/agile breath=2d6 spit=/3 web=+5/0 dex=+2 save.Wisdom=-1 "
    'fort=+9 alias="Old Nan" xp=450 defences="Resists cold." remark="Flees" block="Weir hag"'
)


@pytest.fixture
def table():
    return Table("game:dice", "add Brand hp=26", f"fight {HAG}")


def foes(table):
    return list(table.campaign.state.foes.values())


def test_a_line_gives_a_foe_all_that_a_stat_block_can(table):
    hag = foes(table)[0]
    assert hag.attacks == (
        Attack("Jaws", 10, "d10+4", agile=True),
        Attack("Breath", None, "2d6"),
        Attack("Spit", None, "3"),
        Attack("Web", 5, "0"),
    )
    assert dict(hag.bonuses) == {"dex": 2, "save.wis": -1, "fortitude": 9}
    assert (hag.xp, hag.defences, hag.block) == (450, "Resists cold.", "Weir hag")
    assert table("show hag 1")["xp"] == 450


def test_a_saved_fight_brings_every_field_again(table):
    before, line = foes(table), fight_line(table.campaign.state)
    table("turns end", line)
    assert foes(table) == before


def test_each_field_of_a_foe_is_a_detail_or_has_rules_of_its_own():
    own = {"name", "pack", "numbers", "attacks", "conditions", "hidden", "kind", "hit_dice", "page"}
    assert set(Foe.__struct_fields__) == {*own, "bonuses", "spent", "part_of", *DETAILS}


def test_a_shared_alias_is_numbered_and_none_drops_it(table):
    assert [foe.known_as for foe in foes(table)] == ["Old Nan 1", "Old Nan 2"]
    assert foes(table)[0].known_kind == "Old Nan"
    table("set hag 1 alias=none xp=none dex=none", "set hag 2 alias=Granny")
    assert [foe.known_as for foe in foes(table)] == ["Hag 1", "Granny"]
    assert foes(table)[0].xp is None and "dex" not in dict(foes(table)[0].bonuses)


def test_an_attack_without_a_bonus_is_a_damage_roll_that_needs_no_ac(table):
    reply = table("hag 1 breath Brand @ 3 4")
    assert (reply["success"], reply["total"], reply["damage"]) == (True, None, 7)
    assert table.sheet("Brand", "hp") == 19
    assert table("odds hag 1 breath Brand")["chance"] == "1"


def test_an_attack_may_be_named_like_a_detail_or_a_bonus(table):
    table("fight golem block=+4/1d6 will=+2/1d4")
    assert [attack.name for attack in foes(table)[-1].attacks] == ["Block", "Will"]


def test_traits_go_over_those_of_a_stat_block():
    bite, claw = Attack("Bite", 4, "1d6"), Attack("Claw", 2, "1d4")
    block = Traits(7, ((AC.key, 15),), 2, attacks=(bite, claw), details=(("xp", 50),))
    line = Traits(80, attacks=(Attack("bite", 9, "2d6"),), hidden=True)
    assert line.over(block) == Traits(
        80, block.numbers, 2, attacks=(*line.attacks, claw), details=block.details, hidden=True
    )
