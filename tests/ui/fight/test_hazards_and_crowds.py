"""Pathfinder's hazards and casters, and what must stay clear when much is on show."""

import pytest

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Attack
from gmscreen.play.actions import AddPages
from gmscreen.play.fights.actions import EditFighters, Traits
from gmscreen.ui import theme
from tests.binder.monsters.test_pathfinder import HAZARDS, SLUICE
from tests.table import Table
from tests.ui.binder.test_binder import click_on
from tests.ui.fight.fighting import PARTY, click_in_block, of, panel, rows, select, stat_block
from tests.ui.gm import names, words
from tests.ui.monsters.test_casters_and_remarks import FIREBRAND

CASTER = FIREBRAND.replace("flame fan", "(2 slots) flame fan, soot; **Cantrips (1st)** spark")
BELL = "Each creature makes a DC 16 basic Fortitude save."


def begin(gm, foe):
    pages = (("Traps", HAZARDS + SLUICE), ("Foes", CASTER), ("Bell", BELL))
    gm.open("game:pf2e", *PARTY[:4]).controller.do(AddPages(pages))
    gm.line(f"fight {foe} initiative=20")
    gm.line("next")
    return gm.window.centre


@pytest.mark.parametrize(("typed", "taken"), [("12 slashing", 4), ("6", 0)])
def test_hardness_is_counted_whatever_the_type(gm, typed, taken):
    stage = begin(gm, "eel chute")
    assert "HP notes Broken Threshold 16" in stat_block(gm).foe.text.toPlainText()
    gm.fill("Damage to the selected", f"{typed}\n")
    assert "Not counted" not in words(stage)
    assert of(gm, "hp")["Eel Chute"] == 32 - taken


@pytest.mark.parametrize(
    ("hazard", "xp"),
    [("eel chute", 12), ("drowned hand", 120), ("soft bank", 6), ("flooding sluice", 80)],
)
def test_a_simple_hazard_is_worth_a_fifth_of_a_complex_one(gm, hazard, xp):
    begin(gm, hazard)
    assert [foe.xp for foe in gm.state.foes.values()] == [xp]


def test_a_fight_in_which_nobody_fell_still_asks_about_xp(gm):
    stage = begin(gm, "firebrand")
    gm.click(panel(gm).end)
    assert "Not counted" in words(stage) and not any("XP each" in n for n in names(stage))
    gm.click(stage, "Give XP")
    gm.type("80\n")
    assert "Each gains 80 XP" in gm.log[-1]


def test_a_pathfinder_casters_slots_can_be_ticked(gm):
    begin(gm, "firebrand")
    click_in_block(gm, "●")
    text = " ".join(stat_block(gm).foe.text.toPlainText().split())
    assert "1st (2 slots) ○ ● flame fan, soot Cantrips (1st) spark" in text


def test_a_pages_save_asks_who_while_a_foe_is_selected(gm):
    begin(gm, "firebrand")
    select(gm, "Sable")
    select(gm, "Firebrand")
    gm.line("page bell")
    click_on(gm, "DC 16 basic Fortitude save")
    gm.choose("Roll for the whole party")
    assert len(gm.controller.shown_row().rolls) == 4


def test_a_recovery_check_is_the_first_offer(gm):
    stage = begin(gm, "firebrand")
    for line in ("mark Brand persistent bleed 1d6", "mark Sable persistent fire 1d6"):
        gm.line(line)
    gm.line("damage Korgath 31")
    gm.click(panel(gm).end)
    offers = [name for name in names(stage) if name.startswith(("Brand ", "Sable ", "Korgath "))]
    assert offers[0].startswith("Korgath is dying: Recovery check") and offers[1:]


def test_a_condition_is_listed_once_however_it_was_spelled(gm):
    begin(gm, "firebrand")
    gm.line("mark Brand off-guard")
    gm.click(panel(gm).tray.condition)
    assert sum(name.startswith("Off") for name in names(gm.popup)) == 1


def test_one_who_is_dying_and_wounded_keeps_their_name(gm):
    begin(gm, "firebrand")
    gm.line("set Korgath dying=3 wounded=1")
    select(gm, "Korgath")
    row = rows(gm)["Korgath"]
    assert row.fitted_name().text == "Korgath" and "Dying 3 · Wounded 1" in row.toolTip()


def test_a_groups_totals_have_room_on_their_keys(gm):
    pad = begin(gm, "firebrand").prompt.pad
    gm.line("set Brand table-dice")
    gm.line("party save reflex vs 16")
    assert pad.label(20) == "=20"
    assert pad.cell(20).width() >= theme.metrics(0.88, True).horizontalAdvance("=20") + 4


def test_the_award_opens_inside_the_window(gm):
    gm.open("game:pf2e", *PARTY[:2]).menu("Party", "Give XP or gold")
    session = gm.window.toolbar.session
    assert 0 <= gm.popup.y() - session.mapToGlobal(session.rect().bottomLeft()).y() < 5


def test_the_rest_menu_says_that_a_week_will_pass(gm):
    gm.open("game:argosa", "add Kyra hp=20")
    gm.click(gm.window, "Rest")
    assert "It ends on day 8" in str(gm.items)


@pytest.mark.parametrize(
    ("game", "verb", "rest"),
    [
        ("pf2e", "check", "thievery +5 vs 18 @ 3"),
        ("pf2e", "check", "stealth"),
        ("pf2e", "save", "reflex vs 18"),
        ("5e", "check", "sleight of hand vs 12 adv"),
    ],
)
def test_a_skill_or_a_save_needs_no_word_before_it(game, verb, rest):
    short, full = (Table(f"game:{game}", "add Kyra") for _ in range(2))
    assert short(f"Kyra {rest}") == full(f"Kyra {verb} {rest}")


def test_a_skill_or_an_attribute_that_could_mean_two_things_is_told_its_word():
    table = Table("game:5e", "add Kyra")
    assert table.refusal("Kyra dex vs 12") == "Write “check dex” or “save dex”."
    assert table.refusal("Kyra stealth 5") == "Write “check stealth”."


def test_a_complex_path_makes_no_hazard_complex(gm):
    text = "SAW HAZARD 2\nStealth DC 20\nDescription It takes a complex path.\nDisable DC 18"
    gm.open("game:pf2e", *PARTY[:4]).controller.do(AddPages((("Traps", text),)))
    gm.line("fight saw")
    assert [foe.xp for foe in gm.state.foes.values()] == [12]


@pytest.mark.parametrize(("part", "taken"), [("Gate Hardness 10", 2), ("Chain Hardness 5", 7)])
def test_a_hazard_with_one_pool_of_hit_points_is_offered_each_parts_hardness(gm, part, taken):
    stage = begin(gm, "flooding sluice")
    gm.line("set sluice hp=40")
    gm.fill("Damage to the selected", "12 slashing\n")
    gm.click(stage, f"Flooding Sluice has {part}: make it {taken}")
    assert of(gm, "hp")["Flooding Sluice"] == 40 - taken
    assert not any("make it" in name for name in names(stage))


@pytest.mark.parametrize(("typed", "taken"), [("12 slashing", 2), ("30 poison", 0)])
def test_a_hazards_only_part_counts_with_the_immunities_that_follow_it(typed, taken):
    chain = "**Chain Hardness** 5, **Chain HP** 20"
    table = Table("game:pf2e", "add Kyra")
    table.act(AddPages((("Traps", SLUICE.replace(chain, "**Immunities** object immunities")),)))
    table("fight flooding sluice hp=40", f"damage sluice {typed}")
    assert blows_of(table.campaign.log.rows[-1])[0].taken == taken


def test_another_ac_is_judged_by_degrees_with_the_deadly_die(gm):
    gm.open("game:pf2e", "add Kyra hp=60 ac=19", "fight reaper hp=9")
    scythe = Traits(attacks=(Attack("Scythe", 17, "1d8+4", deadly="d12"),))
    gm.controller.do(EditFighters(tuple(gm.state.foes), scythe))
    gm.line("reaper attack Kyra @ 10 6")
    gm.load_dice(7)
    for ac, taken in ((17, 27), (21, 10), (28, 0)):
        gm.click(gm.window.centre, "Change")
        gm.choose("Another AC")
        gm.type(f"{ac}\n")
        assert of(gm, "hp")["Kyra"] == 60 - taken
