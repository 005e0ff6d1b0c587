"""What the window shows of conditions, deaths and late rerolls."""

from gmscreen.play.actions import AddPages
from tests.engine.test_pathfinder_at_the_table import BOOK
from tests.ui.fight.fighting import of, rows
from tests.ui.gm import find, name_of, names, words
from tests.ui.test_stage import in_the_log


def test_a_cards_ac_counts_conditions(gm):
    gm.open("game:pf2e", "add Kyra hp=20 ac=16", "mark Kyra sickened 1")
    assert "AC 15" in words(gm.card("Kyra"))


def test_a_reroll_after_the_damage_offers_the_update_at_once(gm):
    gm.open("game:pf2e", "add Kyra hp=8", "Kyra save reflex vs 16 @ 11", "damage Kyra 8 half")
    gm.line("Kyra reroll @ 20")
    assert in_the_log(gm, -1).update_mark and in_the_log(gm, -2).update_mark
    gm.click(gm.window.centre, "Update the results")
    assert gm.sheet("Kyra", "hp") == 8
    assert not in_the_log(gm, -1).update_mark and not in_the_log(gm, -2).update_mark


def test_the_result_says_dead_until_heroic_recovery(gm):
    gm.open("game:pf2e", "add Kyra hp=8", "damage Kyra 8 crit", "damage Kyra 3 crit")
    assert "Takes 3, dead" in words(gm.window.centre)
    gm.click(gm.window.centre, "Kyra can spend all their Hero Points")
    assert "dead" not in str(words(gm.window.centre))


def test_persistent_damage_asks_how_much(gm):
    gm.open("game:pf2e", "add Kyra hp=20", "fight")
    gm.press("F8")
    gm.click(rows(gm)["Kyra"].conditions)
    gm.click("Persistent")
    gm.type("fire 1d4\n")
    assert of(gm, "conditions")["Kyra"] == ["persistent fire 1d4"]


def test_the_picker_counts_conditions_and_says_which_saves_fail(gm):
    gm.open("game:5e", "add Bram hp=9 dex=+2 wis=+3", "mark Bram exhaustion 1", "damage Bram 9")
    gm.click("Skill or save")
    gm.pick(gm.popup, "Who rolls", "Bram")
    assert "fails" in name_of(find(gm.popup, "Dex save"))
    assert "+1" in name_of(find(gm.popup, "Wis save"))


def test_the_rest_menu_says_what_a_night_changes_and_that_the_day_stays(gm):
    gm.open("game:pf2e", "add Kyra hp=20", "mark Kyra drained 2")
    gm.click(gm.window, "Rest")
    assert "Drained 2 falls to Drained 1 for Kyra" in str(gm.items)
    assert "It stays day 1 until Sunrise" in str(gm.items)


def test_heroic_recovery_replaces_the_result_of_someone_else(gm):
    gm.open("game:pf2e", "add Kyra hp=10 hero=1", "add Ezren hp=10")
    gm.line("damage Kyra 10")
    gm.line("Ezren flat vs 15 @ 7")
    gm.line("Kyra heroic-recovery")
    assert "Heroic recovery" in gm.centre and "Flat check" not in gm.centre


def test_the_picker_steps_dying_down_to_a_wound(gm):
    gm.open("game:pf2e", "add Kyra hp=20", "fight", "damage Kyra 20")
    gm.press("F8")
    gm.click(rows(gm)["Kyra"].conditions)
    gm.click("Make it Dying 0")
    assert "Dying 1 → 0, Wounded 0 → 1" in gm.log[-1]


def test_a_conditions_button_never_lowers_its_value(gm):
    gm.open("game:pf2e", "add Kyra hp=20", "fight", "mark Kyra frightened 2")
    gm.press("F8")
    gm.click(rows(gm)["Kyra"].conditions)
    gm.click("Frightened")
    assert of(gm, "conditions")["Kyra"] == ["frightened 2"]


def test_stopped_is_offered_only_for_a_hazard(gm):
    gm.open("game:pf2e", "add Kyra hp=20").controller.do(AddPages((("Fen", BOOK),)))
    gm.line('fight "mill wheel" initiative=20')
    gm.press("F8")
    gm.click(rows(gm)["Kyra"].conditions)
    assert "Stopped" not in names(gm.popup)
    gm.press("Esc")
    gm.click(rows(gm)["Mill Wheel"].conditions)
    gm.click(gm.popup, "Stopped")
    (wheel,) = gm.controller.state.foes.values()
    assert [condition.is_stopped for condition in wheel.conditions] == [True]
