"""As a new GM has it: typing goes to the bar, and nothing happens before Enter."""

from random import Random
from string import ascii_letters, digits, punctuation

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gmscreen.ui.widgets.questions import ask
from tests.ui.gm import settle

PARTY = ("add Brand level=5", "add Korgath", "add Jon", "give Brand gold", "Brand save @ 20")
PRINTABLE = ascii_letters + digits + punctuation + "   ąłßéñкыё€"
KEYS = Qt.KeyboardModifier
ALT_GR = {"X11": KEYS.GroupSwitchModifier, "Windows": KEYS.ControlModifier | KEYS.AltModifier}


@pytest.fixture
def gm(gm):
    gm.single_keys = False
    return gm


def strike(gm, text, key=Qt.Key.Key_unknown, held=KEYS.NoModifier):
    """QTest has no keys beyond Latin-1."""
    for letter in text or [""]:
        event = QKeyEvent(QEvent.Type.KeyPress, key, held, letter)
        QApplication.sendEvent(gm.focus or gm.window, event)
    settle()


def standing(gm):
    controller = gm.controller
    return (
        controller.campaign.snapshot(),
        controller.engine.secret,
        controller.selected,
        gm.dice.thrown,
    )


def test_a_line_typed_with_no_slash_is_that_line(gm):
    before = standing(gm.open("dwindling", *PARTY))
    gm.type("Korgath save con")
    assert standing(gm) == before and "Korgath" in gm.message
    gm.type("\n")
    assert gm.log[-1].startswith("Korgath: Luck (Con) save") and gm.dice.thrown == 1
    gm.type("/Jon save @ 3\n/r d6 @ 4\n")
    assert (gm.roll(-2).who, gm.roll().total) == (gm.id("Jon"), 4)


def test_no_run_of_printable_keys_changes_a_campaign(gm):
    rng, window = Random(1), gm.open("dwindling", *PARTY).window
    places = (window.centre, window.party, window.ladder, window.log.view, window.chips)
    before = standing(gm)
    for layout in ("F7", "F8", "F6"):
        gm.press(layout)
        for first in ascii_letters[:26] + digits + "F[]/ąк":
            rng.choice(places).setFocus()
            strike(gm, first + "".join(rng.choices(PRINTABLE, k=3)))
            assert gm.focus is window.bar.field and gm.front is window, first
            gm.press("Esc")
    assert standing(gm) == before


def test_short_lines_say_what_they_will_do_and_do_it(gm):
    gm.open("dwindling", *PARTY).load_dice(20, 1)
    gm.type("2r")
    assert gm.message == "↵ Korgath · Luck save" and gm.dice.thrown == 0
    gm.type("\n")
    assert (gm.roll().who, gm.roll().success) == (gm.id("Korgath"), False)
    gm.type("j")  # Jon is in the party, but a name alone is no line.
    assert "Reroll" in gm.message
    gm.type("\n")
    assert gm.roll().success
    gm.type("3\nS\n")
    assert gm.controller.selected == gm.id("Jon") and gm.controller.engine.secret
    gm.type("ff\n")
    assert "Strike out" in gm.items


@pytest.mark.parametrize(("line", "cause"), [("7r", "number 7"), ("12", "dice"), ("1z", "z")])
def test_a_short_line_that_fits_nobody_rolls_for_nobody(gm, line, cause):
    before = standing(gm.open("dwindling", *PARTY))
    gm.type(f"{line}\n")
    assert cause in gm.message and standing(gm) == before and gm.focus.text() == line


def test_a_saved_roll_keeps_its_one_letter_name(gm):
    gm.open("dwindling", *PARTY).click("Other rolls")
    gm.choose("Save a roll")
    gm.type("N")
    gm.fill("Number of dice", "3\n")
    gm.type("n\n")
    assert len(gm.roll().dice) == 3 and gm.popup is None


def test_a_prompt_takes_its_keys_at_once_wherever_the_keyboard_is(gm):
    gm.open("dwindling", *PARTY).press("Ctrl+3")
    gm.type("2r\n7\n3r\nf")
    assert (gm.roll(-2).total, gm.roll().who, gm.roll().success) == (7, gm.id("Jon"), False)
    gm.type("1r\n")
    gm.window.party.setFocus()
    gm.type("12\n2r\n")
    assert gm.roll().total == 12
    gm.type("d6 @ 2")
    assert gm.focus is gm.window.bar.field and gm.focus.text() == "d6 @ 2"


def test_shortcuts_work_while_the_bar_has_the_keyboard(gm):
    gm.open("dwindling", *PARTY, "turns add Brand", "turns add Jon", "turns roll").type("d6\n")
    assert gm.focus is gm.window.bar.field
    gm.press("Ctrl+Return")
    first = gm.state.turns.current
    gm.press("Ctrl+Return")
    assert gm.state.turns.current != first
    gm.press("Ctrl+Shift+Return", "Ctrl+D")
    assert gm.state.turns.current == first and gm.table("day") == 2
    gm.press("Ctrl+Z")
    assert gm.table("day") == 1


def test_a_russian_keyboard_has_the_same_keys(gm):
    gm.open("dwindling", *PARTY).press("Ctrl+3")
    strike(gm, "2к")
    gm.type("\n")
    strike(gm, "ь")
    assert (gm.roll().who, gm.roll().success) == (gm.id("Korgath"), True)
    strike(gm, "", ord("Я"), KEYS.ControlModifier)
    assert gm.roll().who == gm.id("Brand")
    gm.menu("Edit", "One-key")
    gm.window.centre.setFocus()
    strike(gm, "ы")
    assert gm.controller.engine.secret


def test_a_french_keyboard_chooses_who_rolls_without_shift(gm):
    strike(gm.open("none"), "", Qt.Key.Key_QuoteDbl, KEYS.ControlModifier)
    assert gm.controller.desk.mode == "table"


@pytest.mark.parametrize("system", ALT_GR)
def test_alt_gr_types_and_fires_nothing(gm, system):
    before = standing(gm.open("dwindling", *PARTY))
    strike(gm, "ś", Qt.Key.Key_S, ALT_GR[system])
    strike(gm, "ć", Qt.Key.Key_C, ALT_GR[system])
    assert gm.focus.text() == "ść" and standing(gm) == before
    typing = [key for a in gm.window.menus.actions.values() for key in a.shortcuts()]
    assert [key for key in typing if len(key.toString().removeprefix("Shift+")) == 1] == []


def test_single_keys_are_a_setting_that_is_remembered(gm):
    gm.open("dwindling", *PARTY).menu("Roll")
    assert "Luck save" in gm.items
    gm.press("Esc", "Esc")
    gm.menu("Edit", "One-key")
    gm.restart()
    gm.type("2r")
    assert gm.roll().who == gm.id("Korgath")
    gm.menu("Roll")
    assert "Luck save\tR" in gm.items


def test_a_pop_up_keeps_its_words_after_a_click_elsewhere_but_not_after_esc(gm):
    gm.open("none").press("Ctrl+Shift+N")
    gm.type("The ford")
    gm.popup.close()
    gm.press("Ctrl+Shift+N")
    assert gm.focus.text() == "The ford" and gm.controller.campaign.session_number == 1
    gm.press("Esc", "Ctrl+Shift+N")
    assert gm.focus.text() == ""


def test_a_pop_up_that_saves_on_leaving_does_so_once(gm):
    gm.open("none")
    saved = []
    for leave in (
        lambda: gm.popup.close(),
        gm.controller.finish_typing.emit,
        lambda: gm.type("\n"),
    ):
        ask(gm.window.bar, "Title", "Save", lambda _, t: saved.append(t), saves_on_leaving=True)
        gm.type("word")
        leave()
        settle()
        assert gm.popup is None
    assert saved == ["word"] * 3


def test_the_party_of_a_new_campaign_is_still_there_after_esc(gm):
    gm.start().press("Ctrl+N")
    gm.type("The Marsh\nBrand\nMira")
    gm.press("Esc")
    assert gm.dialog is None
    gm.press("Ctrl+N")
    gm.click("Start playing")
    assert [gm.state.name(who) for who in gm.state.order] == ["Brand", "Mira"]
    gm.press("Ctrl+N")
    assert gm.focus.text() == "My campaign"


def test_a_name_typed_at_a_prompt_is_no_answer(gm):
    gm.single_keys = False
    gm.open("dwindling", "add Wren", "add Mira").press("Ctrl+3")
    gm.type("1r\nMira save")
    assert gm.focus.text() == "Mira save" and not gm.controller.campaign.log.rows[-1].rolls
