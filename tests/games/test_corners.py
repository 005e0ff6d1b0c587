"""These are the corners of fifth edition's and Pathfinder's conditions that an evening meets."""

import pytest

from gmscreen.play.actions import Adjust, Strike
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
