"""An attack in a page's own words is aimed and resolved as a foe's is."""

import pytest

from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.play.actions import AddPages
from gmscreen.play.fights.experience import was_awarded
from gmscreen.rules.health import HP
from gmscreen.wording import row_words
from tests.binder.monsters.test_pathfinder import HAZARDS
from tests.ui.binder.test_binder import click_on
from tests.ui.gm import names, words

SPEAR = "**Ranged** spear +14, **Damage** 2d6+6 piercing"
DART = "The idol spits a dart: +5 to hit, 5 (1d10) piercing damage. Its venom deals 2d4 later."


def trap(gm, game, text, *lines):
    gm.open(f"game:{game}", "add Kyra hp=40 ac=18", *lines)
    gm.controller.do(AddPages((("Trap", text),)))
    gm.line("page trap")


def strike(gm, link, *faces, at=("Kyra",)):
    gm.load_dice(*faces)
    click_on(gm, link)
    gm.choose(*at)


def left(gm):
    return gm.state.numbers(gm.id("Kyra"))[HP.key]


@pytest.mark.parametrize(
    ("faces", "outcome", "hp"),
    [((3,), "Miss", 40), ((5, 2, 3), "Hit for 11", 29), ((14, 2, 3), "Critical hit for 22", 18)],
)
def test_a_strike_has_its_degrees_and_its_name(gm, faces, outcome, hp):
    trap(gm, "pf2e", SPEAR)
    strike(gm, "spear +14", *faces)
    assert "Spear, at Kyra" in gm.log[-1] and outcome in gm.log[-1] and left(gm) == hp


def test_more_dice_join_the_hit_and_the_players_learn_none_of_the_page(gm):
    trap(gm, "5e", DART)
    strike(gm, "+5 to hit", 15, 6)
    assert gm.controller.shown_row().aside == "The idol spits a dart: +5 to hit"
    strike(gm, "2d4", 1, 2, at=("Add it to the 6 already dealt",))
    assert left(gm) == 31
    view = PlayersFeed(gm.controller.engine).view()
    told = row_words(view.state, view.log.rows[-1]).sentence()
    assert told.startswith("A hazard: Attack, at Kyra") and "idol" not in told and "AC" not in told


def test_each_strike_takes_only_its_own_damage(gm):
    trap(gm, "5e", "A net falls, with +3 to hit. A blade swings, with +7 to hit for 2d8 damage.")
    strike(gm, "+3 to hit", 20)
    assert left(gm) == 40
    strike(gm, "2d8", 1, 2, 3, 4, at=("Deal it as that hit's damage",))
    assert left(gm) == 30


def test_in_a_fight_it_can_strike_a_foe_with_its_deadly_die(gm):
    text = "**Melee** scythe +9 (deadly d12), **Damage** 1d6 slashing"
    trap(gm, "pf2e", text, "fight wolf hp=30 ac=12")
    gm.line("page trap")
    strike(gm, "scythe +9", 19, 4, 7, at=("Another target", "Wolf"))
    assert [foe.numbers[HP.key] for foe in gm.state.foes.values()] == [15]
    assert "Not counted" not in words(gm.window.centre)


def test_the_table_can_roll_its_dice(gm):
    trap(gm, "pf2e", SPEAR)
    gm.controller.desk.set_mode("table")
    gm.controller.desk.ask_for_totals(False)
    strike(gm, "spear +14")
    for face in (5, 2, 3):
        gm.type(f"{face}\n")
    assert left(gm) == 29


def test_a_check_rolled_for_one_says_how_to_roll_it_for_all(gm):
    trap(gm, "pf2e", "A DC 15 Perception check finds it.", "add Ezren")
    click_on(gm, "DC 15 Perception check")
    assert "Right-click a check to roll for the party" in words(gm.window)


def test_a_thing_with_hardness_is_never_bloodied(gm):
    gm.open("game:pf2e", "add Kyra", 'fight trap hp=30 defences="Hardness 1."', "fight rat hp=30")
    gm.line("damage trap 20")
    gm.line("damage rat 20")
    view = PlayersFeed(gm.controller.engine).view()
    assert [view.shape(who) for who in gm.state.foes] == ["", "bloodied"]


@pytest.mark.parametrize(
    ("game", "text", "link", "taken"),
    [
        ("pf2e", "**Melee** nip +6, **Damage** 1d4–1 piercing", "nip +6", 2),
        ("pf2e", "Melee brand +6, Damage 1d4 piercing plus 1 fire  \nSpells DC 9", "brand +6", 4),
        ("5e", "Staff: +2 to hit (+4 to hit with thorns). Hit: 1d6 damage.", "+4 to hit", 0),
    ],
)
def test_a_strike_deals_what_the_page_prints_for_it(gm, game, text, link, taken):
    trap(gm, game, text)
    strike(gm, link, 15, 3)
    assert left(gm) == 40 - taken


def test_only_the_gm_is_told_which_hazard_struck(gm):
    trap(gm, "pf2e", HAZARDS.replace("\n", "  \n"))
    strike(gm, "eel +14", 5, 2, 3)
    assert gm.controller.shown_row().aside == "Eel Chute"
    assert "Chute" not in repr(PlayersFeed(gm.controller.engine).view().log.rows)


@pytest.mark.parametrize(("others", "each"), [("ABC", 12), ("AB", 16)])
def test_a_pages_hazard_gives_its_xp_without_a_fight(gm, others, each):
    trap(gm, "pf2e", HAZARDS, *(f"add Pal{letter}" for letter in others))
    gm.click(gm.window, "XP for a hazard")
    gm.choose(f"Eel Chute: {each} XP each")
    assert f"Each gains {each} XP" in gm.log[-1]
    assert "Chute" not in repr(PlayersFeed(gm.controller.engine).view().log.rows)


def test_a_page_without_a_hazard_offers_no_xp(gm):
    trap(gm, "pf2e", HAZARDS.replace("HAZARD", "CREATURE") + "No hazard is here.")
    assert "XP for a hazard" not in names(gm.window)


@pytest.mark.parametrize(("dice", "is_damage"), [("1d4", False), ("2d8", True)])
def test_only_damage_is_offered_to_those_who_saved(gm, dice, is_damage):
    trap(gm, "5e", "The vent deals 2d8 fire damage, and then rests for 1d4 rounds.")
    gm.line("set Kyra dex=10")
    gm.line("Kyra save dex vs 12")
    click_on(gm, dice)
    assert gm.roll().title in dice
    assert any(name.startswith("Deal") for name in names(gm.window.centre)) == is_damage


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_a_hazards_xp_says_that_it_was_given(gm, in_a_fight):
    trap(gm, "pf2e", HAZARDS, *(f"add Pal{letter}" for letter in "ABC"))
    if in_a_fight:
        for line in ("fight eel chute", "damage eel chute 99", "fight end"):
            gm.line(line)
        gm.click(gm.window, "Give 12 XP each")
    else:
        gm.click(gm.window, "XP for a hazard")
        gm.choose("Eel Chute: 12 XP each")
    assert was_awarded(gm.controller.campaign, "Eel Chute")
    assert not was_awarded(gm.controller.campaign, "Soft Bank")
    if not in_a_fight:
        gm.click(gm.window, "XP for a hazard")
        gm.choose("Eel Chute: 12 XP each (already given)")
