import pytest

from gmscreen.play.actions import AddPages
from gmscreen.players.record import view_of
from gmscreen.ui import theme
from tests.binder.monsters import blocks
from tests.binder.monsters.test_lines import SMALL_FRY
from tests.binder.monsters.test_pathfinder import HAZARDS
from tests.ui.fight.fighting import PARTY, click_in_block, of, panel, select, stat_block
from tests.ui.gm import names, words
from tests.ui.looks import clipped

PAGES = (("Hags", blocks.MARKDOWN_2014), ("Small fry", SMALL_FRY), ("Fen", blocks.PATHFINDER))


def begin(gm, foes, game="game:5e"):
    gm.open(game, *PARTY[:2]).controller.do(AddPages(PAGES))
    gm.line(f"fight {foes} initiative=20")
    gm.line("next")
    return stat_block(gm).foe


def test_on_its_turn_an_attack_is_one_click_and_another_is_two(gm):
    sheet = begin(gm, "weir hag")
    assert sheet.name.text() == "Weir Hag"
    assert {"Attack Brand, 55%", "Attack Sable, 65%"} <= set(names(sheet))
    assert panel(gm).tray.defences.text() == "Resists cold. Immune to poison."
    gm.load_dice(10, 2, 2, 10, 1, 1)
    gm.click(sheet, "Attack Brand")
    click_in_block(gm, "Claw +5")
    gm.click(sheet, "Attack Sable")
    assert (of(gm, "hp")["Brand"], of(gm, "hp")["Sable"]) == (26 - 7, 14 - 5)


def test_a_dc_calls_the_save_and_the_dice_then_deal_by_it(gm):
    begin(gm, "weir hag")
    gm.load_dice(13, 12, 4, 4, 3)
    click_in_block(gm, "DC 13 Strength saving throw")
    assert gm.items[0] == "Brand\t40%"
    gm.choose("The whole party")
    click_in_block(gm, "3d6")
    gm.choose("Deal it to Brand and Sable: half")
    assert (of(gm, "hp")["Brand"], of(gm, "hp")["Sable"]) == (26 - 5, 14 - 11)


@pytest.mark.parametrize(
    ("control", "face", "total"), [("Con +4", 10, 14), ("Stealth +3", 10, 13), ("3d6", 2, 6)]
)
def test_saves_skills_and_dice_roll_for_the_foe(gm, control, face, total):
    begin(gm, "weir hag")
    gm.load_dice(*[face] * 3)
    click_in_block(gm, control)
    assert (gm.state.name(gm.roll().who), gm.roll().total) == ("Weir Hag", total)


def test_an_attribute_rolls_a_check(gm):
    sheet = begin(gm, "weir hag")
    gm.load_dice(10)
    gm.click(sheet, "Int check")
    assert gm.roll().total == 9


@pytest.mark.parametrize(("face", "is_back"), [(4, False), (5, True)])
def test_a_recharge_is_rolled_in_secret(gm, face, is_back):
    begin(gm, "weir hag")
    gm.load_dice(face)
    click_in_block(gm, "Recharge 5-6")
    assert gm.roll().success is is_back
    assert not any(row.rolls for row in view_of(gm.controller.campaign, 1).log.rows)


def test_a_second_attack_is_offered_at_the_games_penalty(gm):
    sheet = begin(gm, "fen stalker", "game:pf2e")
    gm.load_dice(2)
    gm.click(sheet, "Attack Brand, 80%")
    assert "Attack Brand, 55%" in names(sheet)
    click_in_block(gm, "Claw +10")
    assert "Attack Brand, 60%" in names(sheet)


def test_a_character_has_their_card_there(gm):
    sheet = begin(gm, "weir hag")
    select(gm, "Sable")
    assert sheet.isHidden() and gm.controller.selected == gm.id("Sable")
    assert "Sable" in words(stat_block(gm).character)
    assert not gm.dock("party").is_in_view()


def test_what_was_not_read_is_marked_until_it_is_filled_in(gm):
    sheet = begin(gm, "eel devil")
    gm.click(sheet, "⚠ Not read: AC")
    gm.fill("AC", "12\n")
    assert sheet.unread.isHidden() and of(gm, "ac")["Devil, Eel"] == 12


def test_a_foe_without_a_block_has_its_attacks_and_can_be_kept(gm):
    sheet = begin(gm, "skorn hp=7 ac=11 spear=+1/d6")
    assert [control.text for control in sheet.text.controls] == ["Spear +1"]
    gm.click(sheet, "More")
    gm.choose("Keep as a monster")
    assert [control.text for control in sheet.text.controls] == ["Spear +1"]
    gm.click(sheet, "More")
    gm.choose("Turn to Skorn")
    assert gm.window.binder.page().title == "Skorn"


@pytest.mark.parametrize("size", ["100", "200"])
def test_nothing_of_it_is_clipped(gm, size):
    theme.choose("text-size", size)
    begin(gm, "weir hag")
    gm.raise_dock("stat-block")
    assert stat_block(gm).isVisible() and not list(clipped(gm.window))


WITCH = """\
## Marsh Witch
AC 12 (15 with bark skin), HP 40

***Spellcasting.*** She casts as a druid (spell save DC 14, +6 to hit with spell attacks).

Cantrips (at will): spark, mend

1st level (2 slots): scald, shield

***Slip Away (2/Day).*** She is gone.
"""
SPELLS = """\
## Shield
Wood or metal.

## Scald
**Range:** 30 feet

Each creature makes a Dexterity saving throw. It takes 2d6 fire damage, or half on a success.

## Spark
**Range:** 60 feet

Make a ranged spell attack. It deals 1d10 fire damage.
"""


def test_a_hazard_strikes_and_its_other_dice_can_follow_the_hit(gm):
    text = HAZARDS.replace("2d6+6 piercing", "2d6+6 piercing plus 1d4 evil and 1d8 bleed")
    gm.open("game:pf2e", *PARTY[:2]).controller.do(AddPages((("Traps", text),)))
    gm.line("fight eel chute and drowned hand initiative=20")
    select(gm, "Eel Chute")
    assert panel(gm).tray.defences.text() == "Hardness 8."
    gm.load_dice(2, 1, 1, 3)
    gm.click(stat_block(gm).foe, "Attack Brand")
    click_in_block(gm, "1d4")
    gm.choose("Add it to that damage")
    assert of(gm, "hp")["Brand"] == 26 - 8 - 3
    click_in_block(gm, "1d8")
    assert gm.items[0].startswith("Mark Brand: ") and "ersistent bleed" in gm.items[0]


def begin_with_witches(gm):
    gm.open("game:5e", *PARTY[:2]).controller.do(AddPages((("Witch", WITCH), ("Magic", SPELLS))))
    gm.line("fight marsh witch x2 initiative=20")
    gm.line("next")
    return stat_block(gm).foe


def test_a_spell_is_cast_from_the_block_with_the_casters_numbers(gm):
    sheet = begin_with_witches(gm)
    assert "AC 12 ( AC 15 with bark skin)" in " ".join(sheet.vitals.toPlainText().split())
    assert [one.text for one in sheet.text.controls if one.text != "●"] == [
        "DC 14",
        "+6 to hit",
        "spark",
        "mend",
        "scald",
        "shield",
    ]
    gm.load_dice(14, 13, 4, 4, 10)
    click_in_block(gm, "scald")
    click_in_block(gm, "DC 14 Dexterity saving throw")
    gm.choose("The whole party")
    click_in_block(gm, "2d6")
    gm.choose("Deal it to Brand and Sable: half")
    assert (of(gm, "hp")["Brand"], of(gm, "hp")["Sable"]) == (26 - 4, 14 - 8)
    click_in_block(gm, "spark")
    assert "Each creature" not in sheet.text.toPlainText()
    click_in_block(gm, "ranged spell attack +6")
    gm.choose("Brand")
    gm.load_dice(7)
    click_in_block(gm, "1d10")
    gm.choose("Deal it as that hit's damage")
    assert of(gm, "hp")["Brand"] == 26 - 4 - 7


ADEPT = """\
## Adept
AC 12, HP 40

***Spellcasting.*** She casts as a druid (spell save DC 14, +6 to hit with spell attacks).

1st level (2 slots): dart, ember edge

***Spite.*** Once a turn she deals an extra 1d8 damage.

***Knife.*** Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 2 (1d4) piercing damage.
"""
ADEPTS_SPELLS = """\
## Dart
**Range:** 30 feet

A dart deals 1d6 force damage.

## Ember Edge
**Range:** Self

Your weapon attacks deal an extra 1d10 fire damage.
"""


@pytest.mark.parametrize(
    ("steps", "dice", "joins"),
    [
        ((), "1d8", True),
        (("next",), "1d8", False),
        (("dart",), "1d6", False),
        (("dart", "Cast"), "1d6", False),
        (("dart", "Cast"), "1d8", False),
        (("ember edge",), "1d10", True),
    ],
)
def test_dice_join_a_hit_only_while_they_can_be_part_of_it(gm, steps, dice, joins):
    pages = ("Adept", ADEPT), ("Magic", ADEPTS_SPELLS)
    gm.open("game:5e", *PARTY[:2]).controller.do(AddPages(pages))
    gm.line("fight adept initiative=20")
    gm.line("next")
    gm.line("adept knife Brand @ 15 2")
    for step in steps:
        if step == "next":
            gm.click(panel(gm).next)
            select(gm, "Adept")
        else:
            controls = stat_block(gm).foe.text.controls
            click_in_block(gm, next(one.text for one in controls if one.text.startswith(step)))
    gm.load_dice(3)
    click_in_block(gm, dice)
    if joins:
        gm.choose("Add it to that damage")
    else:
        assert gm.roll().total == 3
    assert of(gm, "hp")["Brand"] == 26 - 2 - 3 * joins


def test_a_targets_conditions_count_until_they_are_waived(gm):
    sheet = begin(gm, "weir hag")
    gm.line("damage Sable 14")
    assert {"Attack Brand, 55%", "Attack Sable, 88% adv, who is down"} <= set(names(sheet))
    gm.click(sheet, "Attack options")
    gm.choose("Count their conditions")
    assert "Attack Sable, 65%, who is down" in names(sheet)


def test_each_foe_ticks_off_its_own_slots_and_daily_uses(gm):
    sheet = begin_with_witches(gm)

    def marks():
        return "".join(one.text for one in sheet.text.controls if one.text in "●○")

    for _ in range(3):
        click_in_block(gm, "●")
    assert marks() == "○○○●"
    click_in_block(gm, "○")
    select(gm, "Marsh Witch 2")
    assert marks() == "●●●●"
    select(gm, "Marsh Witch 1")
    assert marks() == "●○○●"
    gm.line("undo")
    assert marks() == "○○○●"


def test_the_next_foes_block_comes_back_after_a_look_up(gm):
    begin_with_witches(gm)
    gm.line("find scald")
    assert not gm.dock("stat-block").is_in_view()
    gm.controller.run_page_line("next", "")
    assert gm.dock("stat-block").is_in_view()


def test_an_unfolded_spell_is_scrolled_into_view(gm):
    long = SPELLS.replace("Each creature", "It steams. " * 400 + "Each creature")
    gm.open("game:5e", *PARTY[:2]).controller.do(AddPages((("Witch", WITCH), ("Magic", long))))
    gm.line("fight marsh witch")
    click_in_block(gm, "scald")
    assert stat_block(gm).foe.text.verticalScrollBar().value() > 0


def test_a_long_block_keeps_its_name_attacks_and_targets_in_view(gm):
    long = blocks.MARKDOWN_2014.replace("### Actions", "She hums. " * 400 + "\n\n### Actions")
    gm.open("game:5e", *PARTY[:2]).controller.do(AddPages((("Hags", long),)))
    gm.line("fight weir hag")
    sheet = stat_block(gm).foe
    assert all(
        part.visibleRegion().boundingRect() == part.rect() for part in (sheet.name, sheet.targets)
    )
    bite = next(one for one in sheet.text.controls if one.text == "Bite +5")
    assert sheet.text.viewport().rect().contains(sheet.text.place_of(bite))
