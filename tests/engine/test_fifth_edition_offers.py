"""Fifth edition's smaller rules are counted or offered, so that none needs paper."""

import pytest

from gmscreen.campaign.entry import Cause
from gmscreen.engine.abilities import consequence_of
from gmscreen.engine.block_controls import Cast
from gmscreen.engine.block_reminders import BlockReminders
from gmscreen.engine.casting import cast_button
from gmscreen.engine.engine import Engine
from gmscreen.play.actions import AddPages, Fix, MakeRoll
from gmscreen.play.fights.actions import Attack, CastSpell, MakeAttack
from gmscreen.players.calls import latest_row
from gmscreen.players.party import seats_of
from gmscreen.players.record import view_of
from gmscreen.wording import row_words
from tests.engine.test_drains import SIP, health, leech_fight, offers
from tests.table import Table

WITCH = """\
## Witch
**Armor Class** 12
**Hit Points** 9

**Spellcasting.** She is a 3rd-level spellcaster (spell save DC 12, +4 to hit with spell attacks).

1st level (2 slots): glimmer, spark
2nd level (2 slots): glimmer

**Reflex.** When struck, she casts glimmer without concentration.
"""
GLIMMER = """\
# Glimmer
*1st-level evocation*

**Casting Time:** 1 action

**Duration:** Concentration, up to 1 minute

A creature glows if it fails a Dexterity saving throw.
"""
SPARK = """\
# Spark
*1st-level evocation*

**Casting Time:** 1 action

**Duration:** Instantaneous

Make a ranged spell attack. On a hit, the target takes 1d8 fire damage.

The damage increases by 1d8 for each slot level above 1st.
"""


def dying():
    return Table("game:5e", "add Anka hp=20", "damage Anka 20")


def stable():
    table = dying()
    table("Anka death-save @ 2", *["Anka death-save @ 12"] * 3)
    return table


def witch_fight():
    table = Table("game:5e", "add Anka hp=40 ac=10")
    table.act(AddPages((("Foes", WITCH), ("Glimmer", GLIMMER), ("Spark", SPARK))))
    table("fight witch initiative=9", "turns set Anka initiative=5", "next")
    return table, next(iter(table.campaign.state.foes))


@pytest.mark.parametrize(
    ("roll", "success"), [("+1 @ 9", True), ("+9 @ 1", False), ("-11 @ 20", True), ("@ 9", False)]
)
def test_a_death_save_takes_a_bonus_but_1_and_20_go_by_the_die(roll, success):
    assert dying()(f"Anka death-save {roll}")["success"] is success


def test_a_late_bonus_or_bless_takes_back_a_death():
    table = dying()
    table("Anka death-save @ 1", "Anka death-save @ 8")
    assert health(table) == (0, 20, "Dead")
    table("Anka bless @ 2")
    assert health(table) == (0, 20)
    table("undo")
    table.act(Fix(table.id("Anka"), table.campaign.log.rows[-1].id, modifier=2))
    assert health(table) == (0, 20)


def test_the_third_success_reads_stable():
    table = stable()
    view = view_of(table.campaign, 1)
    words = row_words(view.known, latest_row(view, {}))
    assert (words.outcome, words.cost) == ("Stable", "")


def test_a_stable_character_wakes_after_the_hours_rolled():
    table = stable()
    table.act(offers(table)["Roll 1d4 hours until 1 HP"], 2)
    table("pass 110 minutes")
    assert health(table) == (0, 20, "Stable") and not offers(table)
    table("pass 10 minutes")
    assert health(table) == (1, 20)
    view = view_of(table.campaign, 1)
    assert "Anka wakes." in table.sentences()[-1]
    assert [end.woke for end in view.entries[-1].ended] == [True]


@pytest.mark.parametrize("meanwhile", ["rest short @ 1", "rest short @ 4", "heal Anka 3"])
def test_a_waiting_roll_of_the_hours_is_dropped_once_they_are_settled(meanwhile):
    table = stable()
    engine = Engine(table.campaign, table.dice, lambda: table.now, table_dice=True)
    engine.desk.set_mode("table")
    engine.submit(offers(table)["Roll 1d4 hours until 1 HP"])
    assert engine.desk.calls
    engine.run_line(meanwhile)
    assert not engine.desk.calls


def test_the_players_are_told_of_a_packs_critical_hits():
    table = Table("game:5e", "add Anka hp=90 ac=10", "fight 3 rat hp=5 bite=+0/1")
    table("all rat attack Anka @ 20 15 2")
    view = view_of(table.campaign, 1)
    assert row_words(view.state, view.log.rows[-1]).outcome == "2 of 3 hit (1 critical)"


def dying_in_a_fight():
    table = Table("game:5e", "add Anka hp=20", "add Bo hp=20", "fight rat hp=5 initiative=5")
    table("turns set Anka initiative=20", "turns set Bo initiative=10")
    return table


def test_a_death_save_that_was_passed_by_is_offered_for_one_more_turn():
    table = dying_in_a_fight()
    table("damage Anka 20", "next", "next")
    table.act(offers(table)["Death save"], 12)
    assert not offers(table)
    table("undo", "next")
    assert not offers(table)


@pytest.mark.parametrize(
    "lines", [("damage Anka 20", "next", "Anka death-save @ 12"), ("next", "damage Anka 20")]
)
def test_no_death_save_is_owed_by_one_who_rolled_or_fell_in_their_turn(lines):
    table = dying_in_a_fight()
    table(*lines, "next")
    assert not offers(table)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["rest long"], (1, 20)),
        (["rest long", "rest long"], (20, 20)),
        (["rest short @ 1"], (1, 20)),
        (["rest short @ 3", "pass 1 hour"], (0, 20, "Stable")),
        (["rest short @ 3", "pass 2 hours"], (1, 20)),
    ],
)
def test_time_settles_the_hours_if_nobody_has(lines, left):
    table = stable()
    table(*lines)
    assert health(table) == left and not offers(table)


def test_own_words_under_a_failed_save_lapse_with_the_spell():
    table, witch = witch_fight()
    table.act(CastSpell(witch, "Glimmer", needs_concentration=True))
    request = Engine(table.campaign).read("Anka save dex vs 12").action.request
    table.act(MakeRoll(request, table.id("Anka"), cause=Cause("Glimmer", witch)), 2)
    assert consequence_of(table.campaign, table.campaign.log.rows[-1]).lasts == "1 minute"
    table("mark Anka outlined", "next", "mark Anka raging", "damage witch 9")
    assert list(offers(table)) == ["Remove Outlined"]


def test_a_spells_damage_stays_due_with_the_dice_of_its_slot():
    table, witch = witch_fight()
    table.act(CastSpell(witch, "Spark", slot=2))
    table.act(MakeAttack((witch,), (table.id("Anka"),), spell=Attack("Spark", 4, "0")), 15)
    table("next")
    table.act(offers(table)["Deal 2d8 fire"], 3, 4)
    assert health(table) == (33, 40) and not offers(table)


def test_a_trait_lets_a_spell_be_cast_without_concentration():
    table, witch = witch_fight()
    block = BlockReminders(Engine(table.campaign))._block(witch)
    *_, last = cast_button(table.campaign, witch, block, "glimmer")
    assert isinstance(last, Cast) and last.text == "without concentration"


def test_a_typed_grapple_is_offered_for_removal_when_the_grappler_falls():
    table = leech_fight()
    table(SIP, "Anka is grappled", "next", "damage leech 30", "next")
    assert "Remove Grappled" in offers(table)


def test_damage_of_two_types_is_told_type_by_type():
    table = leech_fight()
    table(SIP)
    assert "4 piercing (d4+2: 2) + 7 necrotic (2d4: 3, 4)" in table.sentences()[-1]


def test_inspiration_stays_on_the_cards_beside_another_luck():
    table = Table("game:5e", "add Anka inspiration=1", "rules luck percentile")
    view = view_of(table.campaign, 1)
    assert seats_of(view, view.state, {"luck"})[0].counters == (("Inspiration", "1"),)


def test_the_players_screen_moves_on_with_damage_and_turns():
    table = leech_fight()
    table("Anka save con vs 10 @ 12", "damage leech 3", "next")
    assert not latest_row(view_of(table.campaign, 1), {}, as_headline=True).rolls
    table("next")
    assert latest_row(view_of(table.campaign, 1), {}, as_headline=True) is None


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("check stealth vs 13 @ 13 14 2 3", "2 of 4 made it: as a group, a success"),
        ("check stealth vs 13 @ 13 1 2 3", "1 of 4 made it: as a group, a failure"),
        ("save dex vs 13 @ 13 14 2 3", "2 of 4 made it"),
    ],
)
def test_half_of_a_group_carries_a_check(line, ending):
    table = Table("game:5e", *(f"add {name}" for name in ("Anka", "Bo", "Cy", "Di")))
    table(f"party {line}")
    assert row_words(table.campaign.state, table.campaign.log.rows[-1]).outcome == ending
