from random import Random

import pytest
from PySide6.QtCore import QCoreApplication

from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.model.log_model import LogModel
from gmscreen.model.log_search import Filter, tags_of, text_of
from gmscreen.model.players_parts import chosen_parts
from gmscreen.play.fights.actions import MendBlows
from tests.plays import LUCKS, played
from tests.table import Table
from tests.ui.side_panels import controller_of, play, play_at_random


def searched(model, text):
    model.search(text)
    while model.still_searching:
        QCoreApplication.processEvents()
    return [row.note for row in model.rows]


@pytest.fixture
def model(qapp):
    table = Table("dwindling", "add Zoë skill.archery=2", "add Mira", "session")
    table("zoë task difficult archery @ 1 # one", "mira save dex @ 20 # two", "mira reroll @ 1")
    table("session", "secret d6 @ 3 # three", "give mira red # four", "rest long # five")
    return LogModel(controller_of(table))


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("zoe task", []),
        ("ZOE difficult", ["one"]),
        ("arch", ["one"]),
        ("short by", ["one"]),
        ("success mira (dex)", ["two"]),
        ("reroll save", ["two"]),
        ("secret", ["three"]),
        ("red chip", ["four"]),
        ("long rest", ["five"]),
        (".*", []),
    ],
)
def test_search_matches_what_the_gm_sees(model, text, notes):
    assert searched(model, text) == notes


def test_nothing_is_indexed_until_it_is_asked_for(model):
    QCoreApplication.processEvents()
    assert model.search_index.find(["one"], frozenset()) == []


def test_search_follows_a_change_of_name(model):
    assert searched(model, "mira save") == ["two"]
    play(model._controller, "set mira name=Wren")
    assert searched(model, "mira  save") == []
    assert searched(model, "wren save") == ["two"]
    assert model.words(model.rows[0]).who == "Wren"


@pytest.mark.parametrize("luck", LUCKS)
def test_what_is_kept_up_in_place_equals_what_is_worked_out_afresh(qapp, luck):
    table, rng = played(luck, 3, 60), Random(luck)
    controller = controller_of(table)
    whole, filtered, found = (LogModel(controller) for _ in range(3))
    filtered.set_filter(Filter("c2", "roll", True))
    found.search("r a")
    feed = PlayersFeed(controller.engine)
    controller.changed.connect(feed.hear)
    for _ in play_at_random(controller, table, rng, 100):
        campaign, state = controller.campaign, controller.state
        assert whole.rows == campaign.log.rows
        wanted = filtered.filter.tags()
        assert filtered.rows == [row for row in campaign.log.rows if wanted <= tags_of(row)]
        searched(found, "a")
        searched(found, "r a")
        numbers = range(1, campaign.session_number + 1)
        everything = [(n, row) for n in numbers for row in campaign.log_of(n).rows]
        assert [(found.session_of(row.id), row) for row in found.rows] == [
            (n, row) for n, row in everything if {"r", "a"} <= set(text_of(state, row))
        ]
        parts = chosen_parts() | {"pools"}
        assert feed.scene(parts) == PlayersFeed(controller.engine).scene(parts)


def test_damage_that_is_moved_to_a_foe_loses_the_pcs_colour(qapp):
    table = Table("game:5e", "add Wren hp=20", "fight mage hp=40", "damage Wren 5")
    (mage,), log = table.campaign.state.foes, table.campaign.log
    assert LogModel(controller_of(table)).colour_of(log.rows[-1]) is not None
    table.act(MendBlows(log.rows[-1].id, (0,), target=mage))
    assert LogModel(controller_of(table)).colour_of(table.campaign.log.rows[-1]) is None
