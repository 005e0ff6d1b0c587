"""Where players roll their own dice over a target, the prompt asks for their total."""

import pytest

from tests.ui.looks import clipped


@pytest.fixture
def asked(gm):
    gm.open("game:5e", "add Kael str=+4 table-dice")
    gm.type("/Kael attack str vs 13\n")
    return gm


def test_a_total_is_clicked(asked):
    assert "total of d20 + 4 needs 13" in asked.centre.replace("  ", " ")
    assert asked.window.centre.prompt.pad.label(6) == "=6"
    assert min(asked.window.centre.prompt.pad.tints) == 13 and clipped(asked.window.centre) == []
    asked.click_face(24)
    assert (asked.roll().total, asked.roll().reached) == (24, None)


def test_a_natural_is_clicked_before_its_total(asked):
    asked.click(asked.window.centre, "Natural 20")
    assert "Now click or type the total" in asked.centre
    asked.click_face(26)
    assert (asked.roll().total, asked.roll().reached) == (26, "critical")


def test_the_least_total_is_offered_as_a_natural_1(gm):
    gm.open("dwindling", "add Mira table-dice").type("/Mira d20+5 vs 5\n")
    pad = gm.window.centre.prompt.pad
    assert (pad.label(6), min(pad.tints)) == ("nat 1", 7)
    gm.click_face(6)
    assert (gm.roll().total, gm.roll().outcome) == (6, "Critical failure")


def test_a_natural_is_typed_after_its_total(asked):
    asked.type("26 nat 20\n")
    assert (asked.roll().total, asked.roll().reached) == (26, "critical")


def test_the_prompt_can_be_told_to_ask_for_the_dice_from_now_on(asked):
    asked.click(asked.window.centre, "Ask for the dice")
    asked.click_face(9)
    assert asked.roll().total == 13
    asked.type("/Kael attack str vs 13\n20\n")
    assert (asked.roll().total, asked.roll().reached) == (24, "critical")


def test_a_face_is_taken_back_by_a_click(asked):
    asked.click(asked.window.centre, "Ask for the dice")
    asked.press("Esc")
    asked.type("/Kael attack str vs 13 adv\n")
    asked.click_face(19)
    asked.click(asked.window.centre, "Take one back")
    asked.click_face(2)
    asked.click_face(3)
    assert asked.roll().total == 7


def test_after_a_click_on_a_bonus_the_equals_sign_goes_to_the_prompt(gm):
    gm.single_keys = False
    gm.open("game:5e", "add Kael str=+4 table-dice")
    gm.click(gm.window.party.tray, "Str check")
    gm.window.party.tray.buttons[0].setFocus()
    gm.type("=24\n")
    assert gm.roll().total == 24


def test_a_bumped_die_is_asked_for_by_its_face(gm):
    gm.open("none", "add Mira table-dice blue=1").type("/Mira d20 vs 15 bump blue\n")
    gm.click_face(23)
    assert "bump to d24" in gm.log[-1]


def test_the_pad_stays_still_between_two_dice(gm):
    gm.open("dwindling", *(f"add {name}" for name in ("Ana", "Bo", "Cy", "Di", "Ed")))
    gm.tool("Table dice")
    gm.type("/party save dis\n")
    pad = gm.window.centre.prompt.pad
    place = pad.mapToGlobal(pad.cell(7).center())
    gm.click_face(7)
    assert pad.mapToGlobal(pad.cell(7).center()) == place


@pytest.mark.parametrize("single_keys", [False, True])
def test_the_die_alone_is_typed_as_the_prompt_advises(gm, single_keys):
    gm.single_keys = single_keys
    gm.open("game:5e", "add Kael str=+7 table-dice").type("/Kael attack str vs 13\n")
    gm.type("4\n")
    assert "type nat 4" in gm.message
    gm.type("nat 4\n")
    assert gm.roll().total == 11


def test_a_line_that_only_begins_like_nat_goes_on_in_the_bar(gm):
    gm.single_keys = False
    gm.open("game:5e", "add Kael table-dice").type("/Kael attack str vs 13\n")
    gm.type("note the door creaks\n")
    assert "the door creaks" in gm.log[-1]


def test_a_die_that_is_corrected_is_asked_for_as_a_die(gm):
    gm.open("game:5e", "add Dex dex=+4", "Dex save dex vs 12 @ 1")
    gm.option(gm.window.centre, "Correct", "Change what the die showed")
    gm.type("9\n")
    assert gm.roll().total == 13


def test_initiative_is_no_longer_asked_for_once_the_gm_goes_on_without_it(gm):
    gm.open("game:5e", "add Dex table-dice", "fight wolf hp=9").type("/turns roll\n")
    assert gm.controller.desk.calls
    gm.click("Next")
    assert gm.controller.desk.calls == []


def test_the_bars_shortcut_selects_a_line_that_was_refused(gm):
    gm.open("game:5e", "add Dex").type("/damage nobody 3\n")
    gm.click(gm.card("Dex").heading)
    gm.press("Ctrl+K")
    gm.type("d6")
    assert gm.window.bar.field.text() == "d6"


def test_a_natural_is_taken_when_the_die_is_asked_for(asked):
    asked.click(asked.window.centre, "Ask for the dice")
    asked.type("nat 1\n")
    assert asked.roll().reached != "critical" and asked.controller.desk.in_hand is None
