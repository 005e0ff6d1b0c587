from datetime import timedelta

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from gmscreen.commands import parse
from gmscreen.ui.fight.blow_strip import BlowStrip
from gmscreen.ui.fight.blow_view import BlowView
from gmscreen.ui.monsters.targets import _short_name
from tests.ui.fight.fighting import (
    FOES,
    PARTY,
    click_in_block,
    drag,
    of,
    panel,
    rows,
    select,
    stat_block,
)
from tests.ui.gm import names, words


@pytest.fixture
def fight(gm):
    return gm.open("toll", *PARTY[:2], "give Brand red", f"fight {FOES}")


def test_fourteen_fit_without_scrolling_and_the_tray_never_moves(gm):
    gm.open("game:lfg", *PARTY, "fight skorn x8 hp=7 spear=+1/d6 and wolf", "turns roll")
    tray = panel(gm).tray.geometry()
    assert len(rows(gm)) == 14 and panel(gm).area.verticalScrollBar().maximum() == 0
    for name, row in rows(gm).items():
        select(gm, name)
        assert row.visibleRegion().boundingRect() == row.rect() and row.height() >= 28
        assert panel(gm).tray.geometry() == tray and name in panel(gm).tray.damage.placeholderText()


def test_in_a_fight_of_forty_the_turn_stays_in_view(gm):
    gm.open("none", *PARTY, "fight rat x35 hp=2", *["next"] * 38)
    for name in ("Rat 33", "Rat 34", "Rat 35", "Brand"):
        row = rows(gm)[name]
        assert row.shown.has_turn and row.visibleRegion().boundingRect() == row.rect()
        gm.press("Ctrl+Return")


def test_halving_an_earlier_blow_lifts_one_who_fell_to_a_later_one(gm):
    gm.open("game:5e", "add Ada hp=20", "damage Ada 12", "damage Ada 10")
    gm.log_row(-2)
    gm.click(gm.window.centre, "Halve: 6")
    assert gm.sheet("Ada", "hp") == 4 and "Takes 6" in gm.centre
    assert "Down" not in gm.log[-1] and "14 → 4" in gm.log[-1]
    gm.press("Ctrl+Z")
    assert gm.sheet("Ada", "hp") == 0 and "Down" in gm.log[-1]


def test_enter_leads_down_the_initiatives_and_a_pack_is_asked_once(fight):
    fight.click(rows(fight)["Brand"].initiative)
    fight.type("4\n1-2\n")
    assert panel(fight).lineup.field.selectedText() == "1-2"
    fight.type("18\n11\n12\n")
    assert list(rows(fight)) == ["Sable", "Ogre", "Skorn 1", "Skorn 2", "Skorn 3", "Brand"]
    assert list(of(fight, "initiative").values()) == [18, 12, 11, 11, 11, 4]
    assert not panel(fight).lineup.field.isVisible() and not panel(fight).roll.isVisible()
    fight.click(rows(fight)["Ogre"].initiative)
    fight.type("1")
    fight.press("Esc", "Ctrl+Z")
    assert (of(fight, "initiative")["Ogre"], of(fight, "initiative")["Skorn 3"]) == (None, 11)


def test_dragging_alone_orders_a_fight_and_a_pack_follows_its_first(fight):
    drag(fight, "Skorn 1", below="Brand")
    drag(fight, "Skorn 3", below="Ogre")
    drag(fight, "Brand", below="Sable")
    assert list(rows(fight)) == ["Skorn 1", "Skorn 2", "Sable", "Brand", "Ogre", "Skorn 3"]
    fight.click(panel(fight).next)
    assert rows(fight)["Skorn 1"].shown.has_turn and panel(fight).round.text() == "Round 1"


def test_an_attack_with_options_and_what_follows_it(fight):
    select(fight, "Ogre")
    block = stat_block(fight)
    assert {"Attack Brand, 50%", "Attack Sable, 60%"} <= set(names(block))
    click_in_block(fight, "Rock")
    fight.click(block, "Attack options")
    fight.choose("Advantage")
    fight.load_dice(2, 14, 9)
    fight.click(block, "Attack Brand, 58%")
    assert "Hit for 9" in fight.centre and "Attack Brand, 35%" in names(block)
    stage = fight.window.centre
    for button, left in (("Halve: 4", 22), ("Halve", 17), ("Double: 18", 8)):
        fight.click(stage, button)
        assert of(fight, "hp")["Brand"] == left
    fight.load_dice(5)
    fight.click(stage, "Soak")
    fight.choose("Red")
    fight.click(stage, "Add a condition")
    fight.pick(fight.popup, "How long", "For 2 rounds")
    fight.click("Prone")
    assert (of(fight, "hp")["Brand"], of(fight, "conditions")["Brand"]) == (13, ["prone"])
    assert fight.log[-1].startswith("Ogre: Rock, at Brand · Prone for 2 rounds.")


def test_a_blow_is_changed_from_the_stage(fight):
    fight.line("ogre attack Brand @ 2")
    for item, typed, left in (("Other faces", "19 4 4", 18), ("Another amount", "3", 23)):
        fight.click(fight.window.centre, "Change")
        fight.choose(item)
        fight.type(f"{typed}\n")
        assert of(fight, "hp")["Brand"] == left
    fight.click(fight.window.centre, "Change")
    fight.choose("Another target", "Sable")
    assert (of(fight, "hp")["Brand"], of(fight, "hp")["Sable"]) == (26, 11)


def test_an_attack_with_the_tables_dice(fight):
    fight.tool("Table dice")
    select(fight, "Ogre")
    fight.click(stat_block(fight), "Attack Sable")
    fight.type("12\n3\n5\n")
    assert of(fight, "hp")["Sable"] == 6


def test_a_pack_spreads_over_the_party_and_one_blow_is_doubled(fight):
    fight.click(stat_block(fight), "Attack options")
    fight.load_dice(20, 3, 2, 15, 4)
    fight.choose("All attack")
    assert "2 of 3 hit (1 critical), for 7" in fight.centre
    fight.click(fight.window.centre, "Change Skorn 1")
    fight.choose("Double")
    assert (of(fight, "hp")["Brand"], of(fight, "hp")["Sable"]) == (16, 14)


def test_a_missing_number_is_asked_for_where_it_is_needed(gm):
    gm.open("none", "add Brand", "fight rat bite=+0/1")
    gm.click(stat_block(gm), "Attack Brand, set AC")
    gm.type("11\n")
    for name in ("Brand", "Rat"):
        gm.click(rows(gm)[name].hit_points)
        gm.type("9\n")
    assert "Attack Brand, 50%" in names(stat_block(gm))
    assert of(gm, "hp") == of(gm, "max_hp") == {"Brand": 9, "Rat": 9}


def test_damage_and_a_condition_go_to_all_who_are_selected(fight):
    select(fight, "Skorn 1")
    select(fight, "Skorn 3", Qt.KeyboardModifier.ShiftModifier)
    select(fight, "Skorn 2", Qt.KeyboardModifier.ControlModifier)
    fight.load_dice(2, 3)
    fight.click(panel(fight).tray.damage)
    fight.type("2d6\n")
    fight.click(panel(fight).tray.condition)
    fight.type("on fire for 1 minute\n")
    assert [of(fight, "hp")[f"Skorn {n}"] for n in (1, 2, 3)] == [2, 7, 2]
    fight.click(rows(fight)["Skorn 1"].conditions)
    fight.click("Remove On fire")
    assert [of(fight, "conditions")[f"Skorn {n}"] for n in (1, 2, 3)] == [[], [], ["on fire"]]


@pytest.mark.parametrize(("typed", "left"), [("+3", 33), ("-3", 27), ("0", 30), ("lots", 30)])
def test_a_plus_heals_and_a_slip_stays_with_its_reason(fight, typed, left):
    fight.line("damage ogre 10")
    fight.click(rows(fight)["Ogre"].hit_points)
    fight.type(f"{typed}\n")
    assert of(fight, "hp")["Ogre"] == left
    assert (fight.popup is not None and "✗" in words(fight.popup)) == (left == 30)


@pytest.mark.parametrize(("share", "left"), [("Half", 23), ("None", 26)])
def test_a_trap_follows_the_partys_save(gm, share, left):
    gm.open("dwindling", *PARTY[:2]).line("party save @ 1 20")
    gm.click(gm.window.centre, "Damage to all")
    gm.click(share)
    gm.type("7\n")
    assert (gm.sheet("Brand", "hp"), gm.sheet("Sable", "hp")) == (left, 7)


def test_foes_who_join_while_secret_is_on_arrive_hidden(fight):
    fight.tool("Secret")
    fight.line("fight ghost hp=9")
    hidden = [foe.name for foe in fight.state.foes.values() if foe.hidden]
    assert hidden == ["Ghost"]


def test_like_foes_are_edited_together_hidden_and_saved_to_a_page(fight):
    fight.line("damage skorn 2 3")
    fight.click(stat_block(fight), "More")
    fight.choose("Edit")
    assert "Maximum hit points" in words(fight.dialog)
    fight.fill("AC", "tough\n")
    assert "whole number" in words(fight.dialog)
    fight.fill("AC", "14")
    fight.click("Another attack")
    fight.type("bow\t2\td8")
    fight.click("Make these changes")
    fight.click("Save")
    assert (of(fight, "ac")["Skorn 2"], of(fight, "hp")["Skorn 2"]) == (14, 4)
    fight.click(rows(fight)["Ogre"].more)
    fight.choose("Keep secret from")
    assert "secret" in rows(fight)["Ogre"].accessibleName()
    fight.click(panel(fight).add)
    fight.choose("Save to a page")
    fight.type("The Barrow\n")
    assert fight.controller.campaign.pages[-1].text == (
        "`fight skorn x3 hp=7 ac=14 Spear=+1/d6 Bow=+2/d8 and "
        "ogre hp=40 ac=12 Club=+4/2d8 Rock=+1/d10 hidden`\n"
    )


def test_a_foe_rolls_in_its_own_name(fight):
    fight.click(rows(fight)["Ogre"].more)
    fight.choose("Roll dice")
    fight.type("2d6 morale\n")
    fight.click(rows(fight)["Ogre"].more)
    fight.choose("Task", "Heroic")
    assert fight.log[-2].startswith("Ogre: 2d6 · morale") and fight.log[-1].startswith(
        "Ogre: Heroic"
    )


def test_the_stat_block_leads_back_to_the_page_that_prepared_a_foe(gm):
    gm.open("none", *PARTY[:1], "notes `fight ogre hp=9`")
    (page,) = gm.controller.campaign.pages
    gm.controller.do(replace(parse(gm.controller.campaign, "fight ogre").action, page=page.title))
    gm.click(stat_block(gm), "More")
    gm.choose("Turn to")
    assert gm.dock("binder").isVisible()


def test_the_loser_of_a_tie_is_offered_the_slot(fight):
    for who in ("ogre", "Sable"):
        fight.line(f"turns set {who} initiative=9")
    select(fight, "Sable")
    fight.click(panel(fight).tray, "Initiative slot: Luck 70 → 65")
    assert list(rows(fight))[:2] == ["Sable", "Ogre"] and not panel(fight).tray.tie.isVisible()


def test_a_natural_twenty_offers_its_dice_again_once(gm):
    gm.open("none", "add Brand hp=26 ac=15", "fight rat bite=+0/2d1+2", "rat attack Brand @ 20 1 1")
    strip = gm.window.findChild(BlowStrip)
    assert strip.critical.text() == "Critical: +2d1"
    gm.click(strip.critical)
    assert of(gm, "hp")["Brand"] == 20 and not strip.critical.isVisible()


def test_damage_to_several_says_on_each_line_what_is_left(gm):
    gm.open("none", *PARTY[:2], "damage party 4")
    lines = gm.window.findChild(BlowView).lines.values()
    assert [line.cost.text() for line in lines] == ["HP 26 → 22", "HP 14 → 10"]


def test_the_tray_says_whom_its_damage_is_for(fight):
    select(fight, "Brand")
    assert panel(fight).tray.damage.placeholderText() == "Damage to Brand"


@pytest.mark.parametrize(
    "name, short",
    [("Sel the Grey", "Sel"), ("Brother Odo", "Odo"), ("Old Tom", "Old"), ("Tom Ash", "Ash")],
)
def test_a_target_goes_by_the_name_that_is_said_aloud(name, short):
    assert _short_name(name, ["Tom"]) == short


def test_a_foes_menu_disguises_and_unmasks_it(fight):
    fight.line("fight hag hp=9")
    fight.click(rows(fight)["Hag"].more)
    fight.choose("Disguise")
    fight.type("Old Nan\n")
    assert "Old Nan" in [foe.known_as for foe in fight.controller.state.foes.values()]
    fight.click(rows(fight)["Hag"].more)
    fight.choose("Unmask")
    assert not any(foe.alias for foe in fight.controller.state.foes.values())


def test_digits_after_a_click_on_a_foe_are_its_damage_until_something_else_happens(gm):
    gm.single_keys = False
    gm.open("game:5e", "add Al hp=20", "fight 2 wolf hp=30", "turns roll", "next")
    gm.type("6\n")  # This is refused, and stays in the bar.
    select(gm, "Wolf 2")
    gm.type("13\n")
    assert (of(gm, "hp")["Wolf 1"], of(gm, "hp")["Wolf 2"]) == (30, 17)
    select(gm, "Wolf 1")
    gm.click(panel(gm).next)
    gm.type("2d6\n")
    assert gm.controller.campaign.log.rows[-1].rolls and of(gm, "hp")["Wolf 1"] == 30
    gm.line("rules gm-table-dice=on")
    gm.type("/wolf 2 save dex vs 10\n")
    select(gm, "Wolf 1")
    gm.type("12\n")
    assert gm.controller.campaign.log.rows[-1].rolls[0].total == 12
    assert of(gm, "hp")["Wolf 1"] == 30


def test_digits_after_a_click_on_a_pc_are_their_damage_too(gm):
    gm.single_keys = False
    gm.open("game:5e", "add Al hp=20", "fight wolf hp=30", "turns roll", "next")
    select(gm, "Al")
    gm.type("6 force\n")
    assert of(gm, "hp") == {"Al": 14, "Wolf": 30}


def test_the_party_retreats_from_the_saves_button_if_their_game_has_that(gm):
    gm.open("game:luck", "add Al hp=20", "add Bo hp=9", "fight wolf hp=30").press("F8")
    gm.load_dice(2, 3)
    with gm.taking(clicks=2):
        gm.click(panel(gm).tray.save)
        gm.click("Party retreat")
    assert gm.popup is None and "The party escapes" in gm.centre


def test_a_card_brings_back_no_roll_from_before_a_fight_or_long_ago(gm):
    gm.open("game:pf2e", "add Al hp=20", "add Bo hp=9", "Al check stealth vs 15 @ 2")
    for line in ("fight wolf hp=30", "turns end", "Bo check thievery vs 15 @ 2"):
        gm.line(line)
    gm.click(gm.card("Al").heading)
    assert "Thievery" in gm.centre
    gm.line("Al check arcana vs 15 @ 2")
    gm.click(gm.card("Bo").heading)
    assert "Thievery" in gm.centre
    gm.now += timedelta(minutes=20)
    gm.click(gm.card("Al").heading)
    assert "Thievery" in gm.centre


def test_another_target_lists_the_attackers_enemies_first(gm):
    gm.open("game:5e", "add Bo hp=20 ac=10", "add Cy hp=20 ac=10")
    gm.line("fight wolf x2 hp=9 bite=+4/3 initiative=30")
    gm.line("wolf 1 attack Bo @ 15")
    gm.option(gm.window.centre, "Change", "Another target")
    assert gm.items == ["Cy", "Wolf 2"]
