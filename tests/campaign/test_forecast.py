"""What lies ahead, against icepool's own reckoning of the same rules."""

from fractions import Fraction
from math import prod

import pytest
from icepool import Die, d6, d20

from gmscreen.games.registry import switched, with_file
from gmscreen.play.actions import ChangeSettings
from gmscreen.play.luck.forecast import forecast
from gmscreen.wording.luck import rests_words
from tests.table import Table

FAILED = -1
DRAINING = """
title = "Draining"

[numbers.luck]
max = 12
start = 12

[rolls.luck]
dice = "d12"
target = "luck"
under = true
on_result = [{ if = "success", add = { luck = "-min(face, 3)" } }]
"""


def unbeaten(luck, save):
    """Return the chances of one, two and three saves running. `save` maps a Luck to the next."""
    state, chances = Die([luck]), []
    for _ in range(3):
        state = state.map(lambda luck: FAILED if luck == FAILED else save(luck))
        chances.append(1 - state.probability(FAILED))
    return tuple(chances)


def outlook(table, name):
    return forecast(table.campaign.state).outlooks[table.id(name)]


@pytest.mark.parametrize(
    ("level", "luck", "floor"), [(1, 11, 1), (5, 4, 3), (12, 6, 6), (20, 20, 10)]
)
def test_dwindling_luck(level, luck, floor):
    def save(luck):
        return d20.map(lambda face: max(floor, luck - 1) if face <= luck else FAILED)

    table = Table("game:lfg", f"add Ana level={level} luck={luck}")
    assert outlook(table, "Ana").chances == unbeaten(luck, save)


@pytest.mark.parametrize("luck", [2, 7, 12])
def test_a_game_files_luck(luck):
    def save(luck):
        return (2 @ d6).map(lambda total: luck - 1 if total <= min(luck, 11) else FAILED)

    assert outlook(Table("game:troika", f"add Ash luck={luck}"), "Ash").chances == unbeaten(
        luck, save
    )


def test_luck_that_wears_down_by_what_the_die_shows():
    def save(luck):
        return Die(range(1, 13)).map(lambda face: luck - min(face, 3) if face <= luck else FAILED)

    table = Table("game:dice")
    settings = with_file(table.campaign.state.settings, "draining", DRAINING)
    table.act(ChangeSettings(switched(settings, "draining", True)))
    table("add Ana", "Ana lose luck 4")
    assert outlook(table, "Ana") == (unbeaten(8, save), (None, None))


def test_the_party_is_all_who_are_present_and_waits_for_the_slowest():
    table = Table("game:lfg", "add Ana luck=10", "add Bo luck=8", "add Cy luck=1 away")
    ahead = forecast(table.campaign.state)
    assert ahead.party.chances[0] == Fraction(10, 20) * Fraction(8, 20)
    assert ahead.party.chances[2] == prod(Fraction(n, 20) for n in (10, 9, 8, 8, 7, 6))
    assert rests_words(ahead.party.rests) == "3 long rests"


@pytest.mark.parametrize(
    ("game", "lines", "words"),
    [
        ("lfg", (), "Full"),
        ("lfg", ("Ana lose luck 5", "rules long-rest=2"), "3 long rests"),
        ("lfg", ("Ana lose luck 5", "rules long-rest=0"), "Rests don't refill it"),
        ("troika", ("Ana lose luck 5",), "1 to 3 long rests"),
    ],
)
def test_the_rests_that_would_refill_it(game, lines, words):
    assert rests_words(outlook(Table(f"game:{game}", "add Ana", *lines), "Ana").rests) == words


@pytest.mark.parametrize("game", ["percentile", "toll", "destiny", "5e", "fate", "dice"])
def test_luck_that_rolls_do_not_wear_down_has_no_forecast(game):
    assert forecast(Table(f"game:{game}", "add Ana").campaign.state) is None
