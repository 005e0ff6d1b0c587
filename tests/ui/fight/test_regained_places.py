"""A PC who was moved for falling, and never fell, is offered their old place."""

import pytest

from tests.ui.gm import names

BACK = "Kyra didn't fall after all: Move them back"


def order(gm):
    turns = gm.state.turns
    return [(gm.state.name(who), turns.places[who].initiative) for who in turns.order]


@pytest.fixture
def fallen(gm):
    gm.open("game:pf2e", "add Kyra hp=10 ac=15", "add Bo hp=10 ac=15", "add Cy hp=10")
    gm.line("fight rat hp=5 initiative=19")
    for line in ("turns set Bo initiative=15", "turns set Kyra initiative=12", "next"):
        gm.line(line)
    gm.line("damage Kyra 12")
    return gm


@pytest.mark.parametrize("correction", ["fix damage 6", "strike damage"])
@pytest.mark.parametrize("between", [(), ("next",)])
def test_they_get_their_place_and_their_initiative_back(fallen, correction, between):
    gm, before = fallen, order(fallen)
    gm.click(gm.window.centre, "Kyra has fallen: Move them before this turn")
    assert order(gm)[0] == ("Kyra", 19)
    for line in (*between, correction):
        gm.line(line)
    gm.click(gm.window.centre, BACK)
    assert order(gm) == before
    assert BACK not in names(gm.window.centre)


@pytest.mark.parametrize("lines", [("fix damage 11",), ("strike damage", "damage Kyra 11")])
def test_one_who_fell_in_that_turn_all_the_same_stays(fallen, lines):
    fallen.click(fallen.window.centre, "Kyra has fallen: Move them before this turn")
    for line in lines:
        fallen.line(line)
    assert BACK not in names(fallen.window.centre)


def test_one_who_was_never_moved_is_offered_nothing(fallen):
    fallen.line("fix damage 6")
    assert BACK not in names(fallen.window.centre)


def test_a_heroic_recovery_leaves_the_move_on_offer(fallen):
    fallen.click(fallen.window.centre, "Kyra can spend all their Hero Points: Heroic recovery")
    fallen.click(fallen.window.centre, "Kyra has fallen: Move them before this turn")
    assert order(fallen)[0] == ("Kyra", 19)


def test_neither_a_foe_nor_the_dead_are_offered_the_move(fallen):
    for line in ("next", "damage rat 5", "damage Cy 40"):
        fallen.line(line)
    assert not any("has fallen" in name for name in names(fallen.window.centre))
