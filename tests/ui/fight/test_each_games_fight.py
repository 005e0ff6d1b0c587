"""What a game adds to a fight, by mouse."""

import pytest
from PySide6.QtCore import QPoint

from gmscreen.ui.widgets.controls import plain_tip
from tests.ui.fight.fighting import of, panel, rows, select
from tests.ui.gm import find


def fight(gm, game, *lines):
    gm.open(f"game:{game}", "add Brand hp=12 ac=15", "add Mira hp=30 ac=12", *lines)
    gm.press("F8")
    return gm


def test_a_wound_offers_the_concentration_save_beside_the_result(gm):
    fight(gm, "5e", "fight ogre hp=40", "mark Mira concentrating")
    assert "half the damage" in plain_tip(rows(gm)["Mira"].conditions)
    gm.click(rows(gm)["Mira"].hit_points)
    gm.type("25\n")
    gm.load_dice(3)
    with gm.taking(clicks=1):
        gm.click(gm.window.centre, "Mira is concentrating: Con save, DC 12")
    assert of(gm, "conditions")["Mira"] == []
    assert "Mira is no longer concentrating." in gm.log[-1]


def test_a_dying_pcs_turn_offers_the_death_save_and_the_row_counts_it(gm):
    fight(gm, "5e", "fight ogre hp=40", "turns roll @ 20 10 5", "damage Brand 12")
    gm.click(panel(gm).next)
    gm.load_dice(14)
    gm.click(gm.window.centre, "Brand is dying: Death save")
    assert "Death successes 0 → 1" in gm.log[-1]
    assert "✓" in rows(gm)["Brand"].accessibleName()
    gm.click(rows(gm)["Brand"].hit_points)
    gm.click("From a critical hit")
    gm.fill("Damage", "3")
    gm.click("Deal the damage")
    assert "✗✗" in rows(gm)["Brand"].accessibleName()


def test_a_short_rest_asks_what_each_healed(gm):
    gm.open("game:5e", "add Brand hp=12", "damage Brand 7", "rest short")
    gm.click(gm.window.centre, "Brand may spend Hit Point Dice")
    gm.type("5\n")
    assert gm.sheet("Brand", "hp") == 10


@pytest.mark.parametrize(
    ("game", "bonus", "save"),
    [("5e", "dex", "Dex"), ("pf2e", "reflex", "Reflex"), ("lfg", "dex", "Dex")],
)
def test_foes_save_and_take_one_roll_of_damage(gm, game, bonus, save):
    fight(gm, game, f"fight wolf x3 hp=20 {bonus}=+2")
    select(gm, "Wolf 2")
    gm.click(panel(gm).tray.save)
    gm.click(save)
    gm.click("All foes")
    gm.fill("DC", "14")
    gm.load_dice(6, 12, 11)
    gm.click("Roll their saves")
    gm.click(gm.window.centre, "Damage to all")
    gm.type("9\n")
    assert [of(gm, "hp")[f"Wolf {n}"] for n in (1, 2, 3)] == [11, 16, 11]


def test_a_hit_is_made_a_miss(gm):
    fight(gm, "5e", "fight ogre club=+6/2d8", "ogre club Brand @ 15 8 8")
    gm.click(gm.window.centre, "Make it a miss")
    assert of(gm, "hp")["Brand"] == 12


def test_the_gm_clicks_who_goes_next(gm):
    fight(gm, "troika", "fight rat")
    assert not panel(gm).roll.isVisible()
    gm.click(panel(gm), "Give Rat the turn")
    gm.click(panel(gm), "Give Brand the turn")
    ticks = {name: row.initiative.run.text for name, row in rows(gm).items()}
    assert ticks == {"Brand": "✓", "Mira": "Go", "Rat": "✓"}
    assert gm.state.name(gm.state.turns.current) == "Brand"


def test_initiative_is_typed_as_it_is_called_out_and_no_row_moves_meanwhile(gm):
    fight(gm, "5e", "add Wren", "add Arne", "fight brute")
    gm.click(rows(gm)["Wren"].initiative)
    gm.type("18b7arne21bru3m")
    assert list(rows(gm)) == ["Brand", "Mira", "Wren", "Arne", "Brute"]
    gm.type("9\n")
    assert list(rows(gm)) == ["Arne", "Wren", "Mira", "Brand", "Brute"]
    assert list(of(gm, "initiative").values()) == [21, 18, 9, 7, 3]


def test_a_condition_can_last_until_the_end_of_the_casters_next_turn(gm):
    fight(gm, "5e", "fight ogre", "turns roll @ 20 10 5", "next")
    gm.click(rows(gm)["Ogre"].conditions)
    gm.pick(gm.popup, "How long", "Until the end of Brand's next turn")
    gm.click("Stunned")
    gm.line("next round")
    assert of(gm, "conditions")["Ogre"] == ["stunned"]
    gm.click(panel(gm).next)
    assert of(gm, "conditions")["Ogre"] == []


def test_a_will_test_after_a_rest_asks_for_a_missing_score_and_its_button_stays_put(gm):
    gm.open("game:argosa", "add Brand hp=12", "damage Brand 8", "rest short")
    offer = find(gm.window.centre, "Brand has rested")
    place = offer.mapTo(gm.window, QPoint())
    gm.load_dice(19, 3)
    gm.click(offer)
    gm.type("12\n")
    assert (gm.roll().target, offer.mapTo(gm.window, QPoint())) == (12, place)
    gm.click(offer)
    gm.click(gm.window.centre, "Brand can recover: 4 hit points")
    assert gm.sheet("Brand", "hp") == 8


def test_the_table_is_asked_for_a_criticals_second_dice_and_for_the_offered_save(gm):
    fight(gm, "5e", "fight ogre club=+6/2d4+4", "mark Mira concentrating")
    gm.controller.desk.set_mode("table")
    gm.controller.run(gm.controller.engine.read("ogre club Mira"))
    gm.type("20\n1\n2\n3\n4\n")
    assert of(gm, "hp")["Mira"] == 16
    gm.click(gm.window.centre, "Mira is concentrating")
    gm.type("4\n")
    assert of(gm, "conditions")["Mira"] == []
