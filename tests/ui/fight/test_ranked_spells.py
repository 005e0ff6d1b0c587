"""A Pathfinder caster pays for each spell as the heading of its list says."""

import pytest

from gmscreen.binder.monsters.page import read_monsters
from gmscreen.play.actions import AddPages
from tests.ui.fight.fighting import click_in_block, select, stat_block
from tests.ui.fight.test_casting import cast, foe

TOP = "## Toad Creature 3\n**AC** 17; **HP** 30\n\n"
TOAD = f"""{TOP}\
**Reek** [two-actions] (aura) 10 feet, DC 14
**Primal Prepared Spells** DC 20, attack +9; **2nd** *drench (×2), mend;*
**1st** *mend, slick;* **Cantrips (2nd)** *spark*
**Occult Spontaneous Spells** DC 20; **3rd** (1 slot) *howl;* **1st** (1 slot) *hum*
**Divine Innate Spells** DC 18; **Rank 4** *blink, gleam* (at will); **Constant**
**(3rd)** *float*
**Toad Domain Spells** 2 Focus Points, DC 20; **2nd** *croak*
"""


@pytest.fixture
def toad(gm):
    gm.open("game:pf2e", "add Kyra hp=26 ac=15").controller.do(AddPages((("Foes", TOAD),)))
    gm.line("fight toad")
    select(gm, "Toad")
    return gm


@pytest.mark.parametrize(
    ("spell", "cost", "times"),
    [
        ("drench", "rank 2 slot", 2),
        ("slick", "rank 1 slot", 1),
        ("blink", "rank 4 daily use", 1),
        ("croak", "Focus Point", 2),
    ],
)
def test_a_spell_runs_out_and_takes_no_others_slot(toad, spell, cost, times):
    click_in_block(toad, spell)
    for _ in range(times):
        text = stat_block(toad).foe.text.toPlainText()
        assert "or cast at" not in text and f"no {cost} left" not in text
        click_in_block(toad, "Cast")
    click_in_block(toad, "Cast")
    assert len(foe(toad).spent) == times


@pytest.mark.parametrize("spell", ["spark", "gleam", "float"])
def test_some_spells_cost_nothing(toad, spell):
    cast(toad, spell)
    assert not foe(toad).spent and f"Casts {spell.title()}" in toad.log[-1]


@pytest.mark.parametrize(("spell", "higher"), [("mend", 2), ("hum", 3)])
def test_a_higher_rank_is_offered_where_the_spell_has_one(toad, spell, higher):
    click_in_block(toad, spell)
    text = " ".join(stat_block(toad).foe.text.toPlainText().split())
    assert f"spend a rank 1 slot; or cast at {higher} The binder" in text


def test_an_auras_bare_dc_is_a_button_and_its_cost_is_a_sign(toad):
    text = stat_block(toad).foe.text
    assert "Reek. ◆◆ (aura)" in text.toPlainText()
    assert [one.spell for one in text.controls if one.text == "DC 14"] == ["Reek"]


@pytest.mark.parametrize(
    "words",
    [
        "**Arcane Prepared Spells** DC 20<br>**2nd** (2 slots) sear, sear<br>**1st** slick, light",
        "**Prepared Daubs** DC 20, attack +9<br>**2nd** sear (×2)<br>**1st** slick, light",
        "Arcane Prepared Spells DC 20; 2nd sear (x2);\n1st slick,\nlight",
        "**Arcane Prepared Spells** DC 20; **Rank**\n**2** *sear* (×2); **1st rank** slick, light",
    ],
)
def test_each_way_of_printing_a_list_reads_the_same(words):
    ((passage,),) = (one.passages for one in read_monsters("Toad", TOP + words))
    lists = passage.with_spell_lists()[1:]
    read = [(one.level, spell.name, spell.uses) for one in lists for spell in one.spells]
    assert read == [(2, "sear", 2), (1, "slick", 1), (1, "light", 0)]


def test_a_hazards_stealth_dc_calls_for_a_secret_perception_check(gm):
    pike = "## Pike Hazard 1\n**Stealth** DC 18\n\n**Disable** DC 15 Thievery\n"
    pike += "**Melee** pike +9, **Damage** 1d6 piercing"
    gm.open("game:pf2e", "add Kyra hp=26 perception=+2").controller.do(AddPages((("Foes", pike),)))
    gm.line("fight pike")
    select(gm, "Pike")
    click_in_block(gm, "Stealth DC 18")
    gm.choose("Kyra")
    row = gm.controller.shown_row()
    assert row.secret and row.rolls[0].target == 18 and "Perception" in row.rolls[0].title
