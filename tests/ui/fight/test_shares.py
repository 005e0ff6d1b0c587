"""Halving and doubling keep what saves gave, and whoever is down is treated as such."""

import pytest

from gmscreen.play.actions import AddPages
from tests.table import Table
from tests.ui.fight.fighting import PARTY, of
from tests.ui.gm import names

SAVES = ("Brand save con vs 12 @ 2", "Sable save con vs 12 @ 19")
BLAST = "damage Brand and Sable 6 half"
CUR = """## Cur
AC 12, HP 30

***Bite.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 4 (1d4 + 2) piercing damage. The target must \
succeed on a DC 11 Strength saving throw or be knocked prone.
"""


def test_different_shares_are_changed_one_at_a_time_and_come_back(gm):
    gm.open("game:5e", *PARTY[:2], "fight rat hp=2", *SAVES, BLAST)
    assert not {"Halve", "Double"} & set(names(gm.window.centre))
    for left in (2, 11):
        gm.click(gm.window.centre, "Change Sable")
        gm.choose("Double")
        assert (of(gm, "hp")["Brand"], of(gm, "hp")["Sable"]) == (20, left)


def test_taking_double_off_gives_back_the_half_of_a_save(gm):
    gm.open("game:5e", *PARTY[:2], *SAVES, "damage Sable 6 half")
    for button, left in (("Double", 2), ("Double", 11), ("Halve", 8), ("Halve", 11)):
        gm.click(gm.window.centre, button)
        assert gm.sheet("Sable", "hp") == left


def test_a_typed_halve_must_name_whose_where_the_shares_differ():
    table = Table("game:5e", *PARTY[:2], *SAVES, BLAST)
    assert "different shares" in table.refusal("halve")
    assert "different shares" in table.refusal("double")
    table("halve Brand")
    assert (table.sheet("Brand", "hp"), table.sheet("Sable", "hp")) == (23, 11)


@pytest.mark.parametrize(("fate", "saves"), [("knocked prone", 0), ("grappled", 1)])
def test_a_pack_asks_no_save_against_tripping_of_someone_it_has_felled(gm, fate, saves):
    gm.open("game:5e", "add Brand hp=5 ac=15 str=10")
    gm.controller.do(AddPages((("Curs", CUR.replace("knocked prone", fate)),)))
    gm.line("fight cur x2")
    gm.line("all cur bite Brand @ 19 1 19 1")
    assert gm.sheet("Brand", "hp") == 0
    due = [name for name in names(gm.window.centre) if "Str save" in name]
    assert len(due) == saves and not any("2 due" in name for name in due)


def test_a_card_says_that_they_are_down(gm):
    gm.open("game:5e", PARTY[1], "damage Sable 14")
    assert "down" in gm.card("Sable").heading.accessibleName()
    gm.line("heal Sable 1")
    assert "down" not in gm.card("Sable").heading.accessibleName()
