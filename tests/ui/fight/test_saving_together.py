"""PCs and foes make one save, and take one roll of damage."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from gmscreen.play.actions import AddPages
from gmscreen.play.fights.fighters import initiative_bonus
from gmscreen.ui.fight.menus import fill_fighter_menu
from tests.ui.binder.test_binder import click_on
from tests.ui.fight.fighting import PARTY, click_in_block, of, panel, rows, select
from tests.ui.gm import names

BELL = "When it tolls, each creature takes 2d6 sonic damage (DC 16 basic Fortitude save)."
MAGE = """## Mage
AC 12, HP 40

**Blast.** Each creature makes a DC 15 Dexterity saving throw, taking 2d6 fire damage, or half.
"""


def bell(gm):
    gm.open("game:pf2e", *PARTY[:2]).controller.do(AddPages((("Bell", BELL),)))
    gm.line("fight wolf x2 hp=20 fortitude=+6")
    gm.line("page bell")


def toll(gm, *ticks):
    click_on(gm, "DC 16 basic Fortitude save")
    gm.choose("Several of them, or foes too")
    for name in (*ticks, "Roll their saves"):
        gm.click(name)


def test_a_pages_save_and_its_damage_reach_both_sides(gm):
    bell(gm)
    select(gm, "Brand")
    gm.load_dice(16, 10, 9, 3, 4)
    toll(gm, "Brand", "All foes")
    assert "Brand and foes" in gm.log[-1] and "2 of 3 made it" in gm.log[-1]
    gm.click(gm.window.centre, "Damage to all")
    gm.type("\n")
    assert of(gm, "hp") == {"Brand": 23, "Sable": 14, "Wolf 1": 17, "Wolf 2": 13}


def test_the_pages_own_dice_are_dealt_with_their_type(gm):
    bell(gm)
    gm.line('set "Wolf 2" defences="Resists sonic 5."')
    gm.load_dice(10, 9, 3, 4)
    toll(gm, "All foes")
    click_on(gm, "2d6")
    gm.click(gm.window.centre, "Deal 7 sonic to")
    gm.type("\n")
    assert (of(gm, "hp")["Wolf 1"], of(gm, "hp")["Wolf 2"]) == (17, 18)


@pytest.mark.parametrize(("mode", "faces"), [("players", "16"), ("table", "16 10 9")])
def test_real_dice_join_the_same_row(gm, mode, faces):
    bell(gm)
    gm.controller.desk.set_mode(mode)
    gm.controller.desk.ask_for_totals(False)
    gm.load_dice(*((10, 9) if mode == "players" else ()))
    toll(gm, "Brand", "All foes")
    for face in faces.split():
        gm.type(f"{face}\n")
    made = {gm.state.name(roll.who): roll.success for roll in gm.controller.shown_row().rolls}
    assert made == {"Brand": True, "Wolf 1": True, "Wolf 2": False}
    assert gm.controller.desk.in_hand is None and "Brand and foes" in gm.log[-1]


def test_the_saves_button_takes_the_selected_of_both_sides(gm):
    bell(gm)
    select(gm, "Wolf 2")
    select(gm, "Sable", Qt.KeyboardModifier.ControlModifier)
    gm.click(panel(gm).tray.save)
    gm.click("Fortitude")
    gm.load_dice(10, 10)
    gm.fill("DC", "16\n")
    rolls = gm.controller.shown_row().rolls
    assert [(gm.state.name(r.who), r.total) for r in rolls] == [("Sable", 10), ("Wolf 2", 16)]


def test_a_blocks_save_can_catch_an_ally_and_the_caster(gm):
    gm.open("game:5e", *PARTY[:2], "add Guide npc hp=9").controller.do(AddPages((("Foes", MAGE),)))
    for line in ("fight mage", "turns add Guide"):
        gm.line(line)
    select(gm, "Mage")
    click_in_block(gm, "DC 15")
    gm.choose("Several of them, or foes too")
    gm.load_dice(20, 2, 2, 3, 3)
    for name in ("Sable", "Guide", "Mage", "Roll their saves"):
        gm.click(name)
    click_in_block(gm, "2d6")
    gm.choose("Deal it to")
    assert of(gm, "hp") == {"Brand": 26, "Sable": 11, "Guide": 3, "Mage": 34}


def test_where_characters_save_by_luck_only_foes_are_listed(gm):
    gm.open("game:lfg", *PARTY[:2], "fight wolf x2 hp=9")
    gm.click(panel(gm).tray.save)
    assert "Wolf 2" in names(gm.popup) and "Brand" not in names(gm.popup)


def test_a_waiting_save_is_headed_by_those_who_roll_it(gm):
    bell(gm)
    gm.controller.desk.set_mode("table")
    toll(gm, "All foes")
    assert "Wolf ×2" in gm.window.centre.title_line.heading.accessibleName()


@pytest.mark.parametrize(("game", "offered"), [("pf2e", True), ("5e", False)])
def test_secret_foes_can_roll_stealth_for_initiative_together(gm, game, offered):
    gm.open(f"game:{game}", PARTY[0], "fight wolf x2 hp=20 stealth=+7 hidden")
    wolves, menu = list(gm.state.foes), QMenu(gm.window)
    fill_fighter_menu(menu, gm.window, gm.controller, wolves[0])
    items = [item for item in menu.actions() if item.text() == "Stealth +7 for initiative"]
    assert bool(items) == offered
    for item in items:
        item.trigger()
    assert [initiative_bonus(gm.state, who) for who in wolves] == [7 * offered] * 2


def test_a_foes_initiative_shows_its_bonus_and_then_tells_its_die(gm):
    gm.open("game:pf2e", PARTY[0], "fight wolf hp=20 +7")
    cell = rows(gm)["Wolf"].initiative
    assert cell.run.text == "+7"
    gm.line("turns roll @ 12 12")
    assert cell.run.text == "19" and "Rolled 12 · Bonus +7" in cell.toolTip()
    gm.line("turns set wolf initiative=3")
    assert "Rolled" not in cell.toolTip()
