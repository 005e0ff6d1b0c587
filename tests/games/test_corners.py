"""These are the corners of fifth edition's and Pathfinder's conditions that an evening meets."""

import pytest

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.play.actions import Adjust, Strike
from gmscreen.play.fights.offers import reminders
from gmscreen.play.outdated import next_update
from gmscreen.refusal import Refusal
from tests.table import Table


def fight(game, *lines):
    foe = "fight ogre hp=30 club=+6/1d8 initiative=5"
    party = ("add Al hp=20 ac=15", "add Bo hp=20 ac=15")
    return Table(f"game:{game}", *party, foe, "turns set Al initiative=20", *lines)


def borne(table, who="c1"):
    return [one.words for one in table.campaign.state.sheet(who).conditions]


def number(table, name):
    numbers = table.campaign.state.numbers("c1")
    return next((n for key, n in numbers.items() if key.endswith(name)), 0)


@pytest.mark.parametrize(
    "line", ["next round", "mark Al grappled", "mark Al restrained", "rest short"]
)
def test_dodging_ends_with_the_round_or_at_speed_0(line):
    table = fight("5e", "next", "mark Al dodging", "next")
    assert borne(table) == ["Dodging"]
    assert "Dodging has ended" in table(line)["text"] and "Dodging" not in borne(table)


def test_one_who_is_made_stable_starts_their_death_saves_afresh():
    table = fight("5e", "damage Al 20", "Al death-save @ 1", "mark Al stable")
    assert number(table, "failures") == 0
    table.act(Strike(about=table.campaign.entries[-1].id))
    assert (borne(table), number(table, "failures")) == ([], 2)


def test_stepping_dying_down_to_0_leaves_a_wound():
    table = fight("pf2e", "damage Al 20 critical")
    dying = next(key for key in table.campaign.state.numbers("c1") if key.endswith("dying"))
    for expected in ((1, 0), (0, 1)):
        table.act(Adjust("c1", dying, -1))
        assert (number(table, "dying"), number(table, "wounded")) == expected
    table.act(Strike(about=table.campaign.entries[-1].id))
    assert (number(table, "dying"), number(table, "wounded")) == (1, 0)


def test_of_persistent_damage_of_one_type_only_the_higher_stays():
    table = fight("pf2e", "mark Al persistent fire 1d6", "mark Al persistent bleed 1")
    table("mark Al 2d6 persistent fire damage", "mark Al and Bo persistent fire 3")
    assert borne(table) == ["Persistent bleed 1", "Persistent fire damage 2d6"]
    assert borne(table, "c2") == ["Persistent fire 3"]
    with pytest.raises(Refusal, match="Al keeps Persistent fire damage 2d6"):
        table("mark Al persistent fire 1d4")


def test_flat_footed_is_off_guard():
    table = fight("pf2e", "mark Al flat-footed")
    assert "against AC 13" in table("ogre club Al @ 2")["text"]
    table("unmark Al flat-footed")
    assert not borne(table)


@pytest.mark.parametrize("line", ["mark Al blinded", "mark ogre invisible", "hide ogre"])
def test_nobody_dodges_what_they_cannot_see(line):
    assert "Advantage:" in fight("5e", "mark Al dodging", line)("ogre club Al")["text"]


@pytest.mark.parametrize(("damage", "left"), [(20, []), (5, ["Unconscious"])])
def test_healing_wakes_one_who_was_at_0_but_no_sleeper(damage, left):
    assert borne(fight("5e", f"damage Al {damage}", "mark Al unconscious", "heal Al 3")) == left


def test_strikes_before_the_first_turn_have_their_penalty_which_that_turn_clears():
    table = fight("pf2e", "ogre club Al @ 2")
    assert "penalty: −5" in table("ogre club Al @ 2")["text"]
    assert "penalty" not in table("next", "next", "ogre club Al @ 2")["text"]


def test_an_ambush_keeps_its_edge_when_it_is_corrected_or_struck_out():
    table = fight("pf2e", "hide ogre", "ogre club Al @ 2")
    assert "against AC 13" in table("fix attack at Bo")["text"]
    assert "against AC 13" in table("strike attack", "ogre club Al @ 2")["text"]


def test_a_turn_that_is_stepped_back_to_remembers_its_strikes():
    table = fight("pf2e", "next", "next", "ogre club Al @ 2", "next", "ogre club Al @ 2", "back")
    assert "penalty: −5" in table("ogre club Al @ 2")["text"]
    assert "penalty" not in table("next round", "next", "ogre club Al @ 2")["text"]


@pytest.mark.parametrize(("rolled", "due"), [(["Al death-save @ 12"], 0), ([], 1)])
def test_a_turn_that_is_stepped_back_to_has_one_death_save(rolled, due):
    table = fight("5e", "damage Al 20", "next", *rolled, "next", "back")
    assert len(reminders(table.campaign)) == due


@pytest.mark.parametrize(("who", "edge"), [("Al", ""), ("Bo", "adv")])
def test_an_attack_that_passes_to_another_has_the_dice_that_they_are_due(who, edge):
    table = fight("5e", f"mark {who} paralyzed", "ogre club Al")
    first = blows_of(table.campaign.log.rows[-1])[0].swing.dice[0]
    table("fix attack at Bo")
    swing = blows_of(table.campaign.log.rows[-1])[0].swing
    assert (swing.edge, swing.dice[0], len(swing.dice)) == (edge, first, 1 + bool(edge))


def test_an_attack_passes_from_one_whom_it_felled():
    table = fight("5e", "damage Al 19", "ogre club Al @ 15 3")
    assert "Bo: HP 20 → 17" in table("fix attack at Bo")["text"]


@pytest.mark.parametrize(("first", "fixed", "dying"), [(1, 9, 1), (9, 1, 2), (18, 1, 2)])
def test_damage_is_critical_as_its_mended_save_now_says(first, fixed, dying):
    table = Table("game:pf2e", "add Al hp=9 max-hp=30 reflex=+0", f"Al save reflex vs 16 @ {first}")
    table("damage Al 9 half", f"Al fix @ {fixed}")
    table.act(next_update(table.campaign))
    assert (number(table, "dying"), number(table, "wounded")) == (dying, 0)


def test_persistent_damage_waits_for_the_end_of_the_bearers_next_turn():
    table = fight("pf2e", "turns remove Bo", "next", "next", "mark Al persistent fire 1d4")
    assert reminders(table.campaign) == []
    table("next", "next")
    assert [one.offer.hurts for one in reminders(table.campaign)] == [True, False]
