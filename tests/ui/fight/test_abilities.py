"""What a foe's own words say is at hand when it is wanted."""

import pytest

from gmscreen.engine.foe_choices import used_foes
from gmscreen.play.actions import AddPages
from tests.ui.fight.fighting import PARTY, click_in_block, of, panel, stat_block
from tests.ui.gm import find, names, words

FOES = f"""\
## Moss Troll
AC 12, HP 30

**Damage Resistances** acid, cold, fire, lightning, thunder; bludgeoning, piercing, and slashing \
from nonmagical attacks that aren't made with silvered weapons

**Damage Immunities** necrotic, poison

***Regrowth.*** It regains 10 hit points at the start of its turn. {"It smells of moss. " * 60}

***Multiattack.*** It attacks twice. {"It roars as it does. " * 8}

***Bite.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 3 (1d6) piercing damage. The target must \
succeed on a DC 10 Strength saving throw or be knocked prone. {"It chews. " * 160}

***Paw.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 3 (1d6) slashing damage.

## Pale Count
AC 12, HP 30

***Regrowth.*** It regains 10 hit points at the start of its turn if it has at least 1 hit point.

***Stubborn.*** If damage reduces it to 0 hit points, it may drop to 1 hit point instead.

## Hedge Priest
AC 12, HP 30, CR 1

***Spellcasting.*** It casts with Wisdom (spell save DC 12).

1st level (2 slots): stillness, cinders, sparks
"""
SPELLS = """\
## Stillness
Casting Time: 1 action

Duration: Concentration, up to 1 minute

The target must succeed on a Wisdom saving throw or be paralyzed.

## Cinders
Casting Time: 1 action

Each makes a Dexterity saving throw, and takes 2d6 fire damage, or half as much on a success.

It deals 1d6 more damage from a higher slot.

## Sparks
Casting Time: 1 action

Each must succeed on a Dexterity saving throw or take 2d6 fire damage.
"""


def begin(gm, foe):
    gm.open("game:5e", *PARTY[:2]).controller.do(AddPages((("Foes", FOES), ("Spells", SPELLS))))
    gm.line(f"fight {foe} initiative=20")
    gm.line("next")
    return gm.window.centre


def cast(gm, spell, *faces):
    click_in_block(gm, spell)
    click_in_block(gm, "DC 12 " + ("Wis" if spell == "stillness" else "Dex"))
    gm.load_dice(*faces)
    gm.choose("The whole party")


def test_multiattack_and_all_the_resistances_are_in_view(gm):
    begin(gm, "moss troll")
    text, defences = stat_block(gm).foe.text, panel(gm).tray.defences
    assert 0 <= text.cursorRect(text.document().find("Multiattack")).top() < 30
    lines = defences.fontMetrics().boundingRect(defences.rect(), 0x1000, defences.text())
    assert defences.height() >= lines.height() > 2 * defences.fontMetrics().lineSpacing()


@pytest.mark.parametrize(("spell", "left"), [("cinders", 10), ("sparks", 14)])
def test_a_spells_save_leads_to_its_own_damage(gm, spell, left):
    stage = begin(gm, "hedge priest")
    cast(gm, spell, 2, 19, 4, 4)
    gm.click(stage, "Damage to all")
    gm.type("\n")
    assert (of(gm, "hp")["Brand"], of(gm, "hp")["Sable"]) == (18, left)


def test_a_failed_save_offers_the_condition_that_the_bite_names(gm):
    stage = begin(gm, "moss troll")
    gm.line("moss troll bite Brand @ 19 1")
    gm.load_dice(2)
    gm.click(stage, "Brand was hit")
    gm.click(stage, "Prone…")
    gm.type("\n")
    assert of(gm, "conditions")["Brand"] == ["prone"]


@pytest.mark.parametrize("end", ["damage hedge priest 30", "unmark hedge priest concentrating"])
def test_a_spells_condition_is_recalled_when_its_caster_lets_go(gm, end):
    stage = begin(gm, "hedge priest")
    gm.line("mark hedge priest concentrating")
    cast(gm, "stillness", 2, 19)
    gm.click(stage, "Paralyzed…")
    gm.type("\n")
    gm.line("mark Brand prone")
    assert not any("Remove" in name for name in names(stage))
    gm.line(end)
    gm.click(stage, "Brand is no longer under Stillness: Remove Paralyzed")
    assert of(gm, "conditions")["Brand"] == ["prone"]
    assert not any("Remove" in name for name in names(stage))


def fallen(gm, foe):
    """Return the stage once the foe is at 0, and its turn would have come again."""
    stage = begin(gm, foe)
    for line in ("next", f"damage {foe} 30", "next"):
        gm.line(line)
    assert not any("Regrowth" in name for name in names(stage))
    gm.click(panel(gm).next)
    return stage


def test_a_foe_at_0_that_may_regenerate_gets_its_turn(gm):
    stage = fallen(gm, "Moss Troll")
    gm.click(stage, "Moss Troll is at 0, but has Regrowth: Heal 10")
    assert gm.state.turns.current in gm.state.foes and of(gm, "hp")["Moss Troll"] == 10
    assert not any("Regrowth: Heal" in name or "Dead" in name for name in names(stage))


def test_it_is_passed_over_once_it_is_marked_dead(gm):
    gm.click(fallen(gm, "Moss Troll"), "Moss Troll dies if it can't heal: Mark Dead")
    for _ in gm.state.turns.order:
        gm.click(panel(gm).next)
        assert gm.state.turns.current not in gm.state.foes


def test_a_foe_that_needs_a_hit_point_to_regenerate_is_passed_over(gm):
    stage = fallen(gm, "Pale Count")
    assert gm.state.turns.current not in gm.state.foes
    assert not any("Regrowth" in name for name in names(stage))


def test_a_trait_that_survives_0_is_offered_when_the_foe_falls(gm):
    stage = begin(gm, "pale count")
    gm.line("damage pale count 29")
    assert not any("Stubborn" in name for name in names(stage))
    gm.line("damage pale count 9")
    gm.click(stage, "Pale Count has Stubborn")
    assert of(gm, "hp")["Pale Count"] == 1


def test_before_initiative_the_stage_and_the_button_say_what_comes_next(gm):
    gm.open("game:5e", *PARTY[:2], "fight wolf hp=4")
    assert "Type each player's initiative" in words(gm.window.centre)
    assert find(panel(gm).window(), "Roll initiative").text() == "Roll initiative"
    gm.click(panel(gm).roll)
    assert "initiative" not in words(gm.window.centre)


def test_a_foe_used_before_is_worth_its_xp_at_todays_level(gm):
    block = "## Reed Adder\nCreature 2\n\n**AC** 16; **Fort** +5\n**HP** 19\n"
    gm.open("game:pf2e", "add Ana level=1").controller.do(AddPages((("Foes", block),)))
    for line in ("fight reed adder", "fight end"):
        gm.line(line)
    assert used_foes(gm.controller.campaign)[0].xp == 60
    gm.line("set Ana level=2")
    assert used_foes(gm.controller.campaign)[0].xp == 40
