import pytest

from tests.ui.gm import find, names, words

HOPE = ("add Brand", "add Mira", "counter Hope max=6 start=2", "set Mira max-hope=4")


def hopes(gm):
    return [name for name in names(gm.window.party) if name.startswith("Hope")]


@pytest.mark.parametrize(
    ("path", "typed", "after"),
    [
        (["Set to"], "5\n", ["Hope: 5 of 6", "Hope: 2 of 4"]),
        (["Refill to 6"], "", ["Hope: 6 of 6, full", "Hope: 2 of 4"]),
        (["Refill everyone"], "", ["Hope: 6 of 6, full", "Hope: 4 of 4, full"]),
        (["Pass 1 to", "Mira"], "", ["Hope: 1 of 6", "Hope: 3 of 4"]),
        (["Max Hope"], "3\n", ["Hope: 2 of 3", "Hope: 2 of 4"]),
        (["Spend…"], "2\n", ["Hope: 0 of 6, run out", "Hope: 2 of 4"]),
    ],
)
def test_each_change_to_a_counter_is_one_step_and_one_undo(gm, path, typed, after):
    before = gm.open("game:dice", *HOPE).state
    gm.click(gm.card("Brand"), "Hope")
    gm.choose(*path)
    gm.type(typed)
    assert hopes(gm) == after
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_a_counter_says_when_it_reaches_its_end(gm):
    gm.open("game:dice", *HOPE, "Mira spend hope", "counter Doom table max=1")
    gm.click(gm.card("Mira"), "Hope")
    gm.choose("Spend 1")
    assert "Mira's Hope has run out" in words(gm.window.statusBar())
    gm.click(gm.window.party, "Doom: 0 of 1")
    gm.choose("Add 1")
    assert "Doom is full" in words(gm.window.statusBar())
    assert find(gm.window.party, "Doom: 1 of 1, full")
