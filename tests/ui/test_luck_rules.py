"""The nine luck rules of `tests/games/luck_rules` can be played in the window, by mouse."""

import pytest

from tests.games.playing import playing
from tests.games.test_luck_rules import FILES
from tests.ui.gm import settle
from tests.ui.looks import clipped


def seated(gm, name, *lines):
    table = playing(FILES[name], *lines)
    gm.now = table.now
    gm.start().window.files.create(table.campaign)
    settle()
    return gm


def follow_up(gm, label):
    ways = gm.window.centre.ways
    if any(way.startswith(label) for way in gm.ways):
        gm.click(ways, label)
    else:
        gm.click(ways, "Other options")
        gm.choose(next(item for item in gm.items if label in item))


def roll_with(gm, button, **numbers):
    gm.arrow(gm.card("Ada"), button)
    for name, number in numbers.items():
        gm.fill(name, str(number))
    gm.press("Enter")


@pytest.mark.parametrize(
    ("name", "sheet", "button", "target", "faces", "label", "outcome"),
    [
        ("burning-luck", "luck-die=5", "Check", 15, (3, 5, 4, 2, 1), "Gamble 4", "Success"),
        ("burning-luck", "luck=0", "Check", 15, (11,), "Share 2", "Success"),
        ("pushed-percentile", "", "Test", 55, (90, 11), "Push", "Extreme"),
        ("two-d12", "", "Action", 12, (6, 3, 3), "Assist", "Success with Hope"),
        ("luck-token", "luck=1", "Check", 12, (4, 15), "Token", "Success"),
        ("success-levels", "", "Test", 45, (27,), "One more level", "Success, +3 success levels"),
    ],
)
def test_a_roll_against_a_target_is_followed_up(
    gm, name, sheet, button, target, faces, label, outcome
):
    ally = "add Pip halfling=1" if name == "burning-luck" else "add Pip"
    seated(gm, name, f"add Ada {sheet}", ally).load_dice(*faces)
    roll_with(gm, button, Target=target)
    follow_up(gm, label)
    assert outcome in gm.centre and clipped(gm.window) == []


def test_a_wild_die_is_rerolled_for_a_raise(gm):
    seated(gm, "wild-die", "add Ada").load_dice(2, 3, 2, 6, 3)
    gm.click(gm.window.party.tray, "Agility")
    follow_up(gm, "Benny")
    assert "Success, 1 raise" in gm.centre and clipped(gm.window) == []


def test_damage_is_rerolled_from_its_row(gm):
    seated(gm, "luck-token", "add Ada luck=1", "fight orc hp=20").load_dice(1, 1, 6, 5)
    gm.line("damage orc 2d6")
    gm.click(gm.window.centre, "Reroll")
    gm.choose("Ada: Token")
    assert gm.sheet("orc", "hp") == 9


def test_two_experiences_are_bought(gm):
    seated(gm, "two-d12", "add Ada").load_dice(3, 5)
    roll_with(gm, "Action", Experience=2)
    assert (gm.roll().total, gm.sheet("Ada", "numbers")["hope"]) == (12, 0)


def test_a_bonus_die_is_asked_for_at_the_table(gm):
    seated(gm, "pushed-percentile", "add Ada table-dice")
    roll_with(gm, "Test", **{"Target": 55, "Bonus die": 1})
    pad = gm.window.centre.prompt.pad
    gm.click(pad, at=pad.cell(100).center())
    assert "tens die" in gm.centre
    gm.click(pad, at=pad.cell(40).center())
    assert (gm.roll().total, gm.roll().success) == (40, True)


def test_a_pool_is_asked_for_face_by_face_and_two_sixes_are_a_critical(gm):
    seated(gm, "pool-with-criticals", "add Ada prowl=2 table-dice")
    gm.click(gm.card("Ada"), "Action")
    gm.click(gm.popup, "Prowl")
    gm.type("6\n6\n")
    assert "Critical" in gm.centre


def test_luck_turns_a_miss_into_the_top_band(gm):
    seated(gm, "three-bands", "add Ada").load_dice(1, 2)
    gm.click(gm.card("Ada"), "Move")
    follow_up(gm, "Luck")
    assert "Strong hit" in gm.centre


def test_luck_is_tested_and_restored(gm):
    seated(gm, "testing-luck", "add Ada luck=9").load_dice(4, 5)
    gm.click(gm.card("Ada"), "Test")
    assert "Lucky" in gm.centre and gm.sheet("Ada") == 8
    gm.click(gm.window.party.tray, "Potion")
    assert gm.sheet("Ada") == 10
