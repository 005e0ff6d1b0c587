"""A block's dice are offered as what its words say that they are."""

import re

import pytest

from gmscreen.binder.die_names import DICE
from gmscreen.binder.monsters.page import read_monsters
from gmscreen.engine.changed_damage import with_damage
from gmscreen.engine.dice_meanings import meaning_of
from gmscreen.play.actions import AddPages
from tests.ui.fight import test_what_is_counted
from tests.ui.fight.fighting import click_in_block, of, select, stat_block
from tests.ui.fight.test_what_is_counted import uncounted
from tests.ui.gm import names, words

FOES = """\
## Gnat Cloud
AC 12, HP 30, CR 1

***Pack Tactics.*** The cloud has advantage on an attack roll if an ally is near.

***Stings.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 10 (4d4) piercing damage, or 5 (2d4) \
piercing damage if the cloud has half of its hit points or fewer.

***Axe.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 4 (1d6 + 1) slashing damage, or 7 \
(1d12 + 1) slashing damage if used with two hands, plus 2 (1d4) fire damage.

***Drone.*** Each creature makes a DC 12 Wisdom saving throw. It can't drone for 1d8 rounds.

***Feed.*** It regains 1d10 hit points.

## Cur
AC 12, HP 30, CR 1

***Bite.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 4 (1d4 + 2) piercing damage. The target must \
succeed on a DC 11 Strength saving throw or be knocked prone.

## Deacon
AC 12, HP 30, CR 1

***Spellcasting.*** His spellcasting ability is Wisdom (spell save DC 12, +4 to hit with spell \
attacks).

1st level (2 slots): mend, glare, hammer

2nd level (2 slots): hush

## Mend
Duration: Instantaneous

A friend regains hit points equal to 1d8 + your spellcasting ability modifier.

The healing increases by 1d8 for each slot level above 1st.

## Glare
Duration: Concentration, up to 1 minute

Whoever fails a Dexterity saving throw takes 2d10 radiant damage.

The damage increases by 1d10 for each slot level above 1st.

## Hammer
Duration: 1 minute

Make a melee spell attack, for force damage equal to 1d8 + your spellcasting ability modifier.
"""


def begin(gm, foe):
    gm.open("game:5e", "add Brand hp=26 ac=15 str=10 wis=10")
    gm.controller.do(AddPages((("Foes", FOES),)))
    for line in (f"fight {foe} initiative=20", "turns set Brand initiative=1", "next"):
        gm.line(line)
    return gm.window.centre


def block(gm):
    return stat_block(gm).foe.text.toPlainText().replace("\xa0", " ")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("breath (2d6)", "harm"),
        ("takes 2d6 points of damage", "harm"),
        ("1d8 slashing plus Grab", "harm"),
        ("or lose 5 (1d10) hit points", "harm"),
        ("it regains 9 (2d8) hit points", "healing"),
        ("it gains 1d8 temporary Hit Points", "other"),
        ("not again for 1d4 rounds", "other"),
        ("it ages 1d4 × 10 years", "other"),
        ("it calls 3d6 crows", "other"),
        ("it makes 1d4 Cold Touch attacks", "other"),
        ("it is thrown 2d6 feet", "other"),
        ("roll a d6. On a 6", "other"),
        ("its Strength score is reduced by 1d4.", "other"),
        ("(deadly d10, trip)", "other"),
    ],
)
def test_what_dice_are_for(text, meaning):
    assert meaning_of(re.search(DICE, text)) == meaning


@pytest.mark.parametrize(
    ("text", "printed", "own", "expected"),
    [
        ("Damage 1d6+6 cold", "d6+6", "d6+4", "Damage d6+4 cold"),
        ("Damage 1d6+6 cold", "1d6+6", "d6+6", "Damage 1d6+6 cold"),
        ("5 ft. Hit: 5 (1d6 + 2) cold damage.", "d6+2", "2d8", "5 ft. Hit: 2d8 cold damage."),
        ("Damage 1d8 cold plus 1d6 fire", "d8+d6", "d10+d6", "Damage d10 cold plus 1d6 fire"),
        ("Damage 1d8 cold plus 1d6 fire and Grab", "d8+d6", "3d4", "Damage 3d4 cold and Grab"),
        ("Hit: it is stuck.", "", "d4", "(now d4) Hit: it is stuck."),
    ],
)
def test_changed_damage_takes_the_place_of_the_printed(text, printed, own, expected):
    assert with_damage(text, printed, own) == expected


def test_a_block_shows_the_damage_that_its_attack_now_deals(gm):
    begin(gm, "cur bite=+8/1d6+4")
    assert "Hit: d6+4 piercing damage." in block(gm) and "1d4" not in block(gm)


@pytest.mark.parametrize(("d20", "faces", "left"), [(15, 4, 24), (20, 8, 22)])
def test_dice_after_an_or_replace_those_of_the_hit(gm, d20, faces, left):
    begin(gm, "gnat cloud")
    gm.line(f"gnat cloud stings Brand @ {d20}" + " 4" * faces)
    assert "2d4 piercing instead if the cloud has half of its hit points or fewer" in uncounted(gm)
    click_in_block(gm, "2d4")
    gm.load_dice(*[1] * 6)
    gm.choose("Deal it instead of 4d4")
    assert of(gm, "hp")["Brand"] == left and uncounted(gm) == "Pack Tactics"
    assert "Unconscious" not in of(gm, "conditions")["Brand"]


def test_a_second_grip_keeps_the_damage_that_comes_with_either(gm):
    begin(gm, "gnat cloud")
    gm.line("gnat cloud axe Brand @ 15 1 1")
    click_in_block(gm, "1d12")
    gm.load_dice(10, 3)
    gm.choose("Deal it instead of 1d6+1")
    assert of(gm, "hp")["Brand"] == 12 and uncounted(gm) == "Pack Tactics"


def test_pack_tactics_is_one_click_after_a_miss(gm):
    stage = begin(gm, "gnat cloud")
    gm.line("gnat cloud stings Brand @ 2")
    gm.load_dice(15, 1, 1, 1, 1, 1)
    gm.click(stage, "Count Pack Tactics")
    assert "Advantage: 2, 15" in words(stage) and of(gm, "hp")["Brand"] < 26
    assert "Count Pack Tactics" not in names(stage)


def test_pack_tactics_counts_for_each_of_a_pack(gm):
    stage = begin(gm, "2 gnat cloud")
    gm.line("all gnat cloud stings Brand @ 2 3")
    gm.load_dice(15, 1, 1, 1, 1, 4)
    gm.click(stage, "Count Pack Tactics")
    assert "1 of 2 hit" in words(stage) and of(gm, "hp")["Brand"] == 22


def test_rounds_after_a_save_are_not_offered_as_its_damage(gm):
    stage = begin(gm, "gnat cloud")
    click_in_block(gm, "DC 12")
    gm.choose("The whole party")
    click_in_block(gm, "1d8")
    assert not any(name.startswith(("Deal", "Choose who")) for name in names(stage))


def test_healing_dice_heal(gm):
    begin(gm, "gnat cloud")
    gm.line("damage gnat cloud 10")
    click_in_block(gm, "1d10")
    gm.load_dice(3)
    gm.choose("Heal Gnat Cloud")
    assert of(gm, "hp")["Gnat Cloud"] == 23


@pytest.mark.parametrize(
    ("spell", "shown"), [("mend", "2d8+3"), ("glare", "3d10"), ("hammer", "1d8+3")]
)
def test_a_spell_shows_the_dice_that_it_was_cast_with(gm, spell, shown):
    begin(gm, "deacon wis=+3")
    click_in_block(gm, spell)
    part = stat_block(gm).foe.text
    gm.controller.do(next(one for one in part.controls if one.text == "2").action)
    if spell == "glare":
        gm.line("next round")
    assert shown in block(gm)


def test_a_bite_taken_standing_is_not_failed_for_a_later_fall(gm):
    stage = begin(gm, "cur")
    gm.line("damage Brand 18")
    for _ in range(2):
        gm.line("cur bite Brand @ 15 3")
    select(gm, "Cur")
    assert not any("Str save" in name for name in names(stage))


def test_a_blow_at_one_who_is_down_is_told_briefly(gm):
    stage = begin(gm, "gnat cloud")
    for line in ("damage Brand 26", "mark Brand restrained"):
        gm.line(line)
    gm.load_dice(15, 15, *[1] * 8)
    gm.click(stat_block(gm), "Attack Brand")
    assert words(stage).count(": advantage") == 1 and "(4d4: 1, 1, 1, 1)" in words(stage)


@pytest.mark.parametrize(("attack", "is_cast"), [("Staff", False), ("Oak charm", True)])
def test_an_attack_that_is_named_for_a_spell_counts_as_cast(gm, attack, is_cast):
    test_what_is_counted.begin(gm, "hermit")
    click_in_block(gm, attack)
    gm.click(stat_block(gm), "Attack Brand")
    assert gm.controller.shown_row().entry.blows[0].swing.cast == is_cast


def test_a_block_ends_at_an_underlined_heading():
    text = "## Cur\nAC 12, HP 9, CR 1\n\n***Wary.*** It listens.\n\nBeasts (D)\n------\n\nMore.\n"
    (cur,) = read_monsters("Beasts", text)
    assert [one.text for one in cur.passages] == ["It listens."]
