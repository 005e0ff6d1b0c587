"""A game's events over many days: right, and never more work than one action may take."""

import pytest

from gmscreen.engine.game_examples import checked_game
from gmscreen.games.files.faults import Faulty
from tests.games.playing import playing


def forty_numbers(effects=1, amount="1"):
    numbers = "".join(f"numbers.n{n} = {{}}\n" for n in range(40))
    effect = "{ add = { " + ", ".join(f"n{n} = {amount}" for n in range(40)) + " } }"
    return f'title = "Forty"\n{numbers}events.sunrise = [{", ".join([effect] * effects)}]\n'


def test_a_year_of_sunrises_reaches_forty_numbers():
    table = playing(forty_numbers(), "add Ada", "add Bo n3=900", "pass 366 days")
    assert set(table.sheet("Ada", "numbers").values()) == {366}
    assert table.sheet("Bo", "numbers")["n3"] == 999


def test_an_example_that_is_too_much_work_is_stopped_within_its_line():
    amount = '"' + "+".join(["n1"] * 20) + '"'
    example = '[[examples]]\nlines = ["add Ada", "pass 366 days"]'
    with pytest.raises(Faulty, match="too much to work out"):
        checked_game("forty", forty_numbers(12, amount) + example)


def test_an_event_on_the_tables_number_can_read_each_character():
    game = """title = "Doom"
numbers = { doom = { owner = "table" }, curse = { max = 5 } }
events.sunrise = [{ if = "curse > 1", add = { doom = "curse" } }, { add = { doom = 100 } }]
"""
    table = playing(game, "add Ada curse=2", "add Bo curse=1", "add Cy curse=3", "sunrise")
    assert table("show")["numbers"] == {"doom": 105}
