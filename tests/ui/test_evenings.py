"""From the first start, through an evening's play and a restart, to the printed log."""

import unicodedata

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QCheckBox, QFileDialog

from tests.ui.gm import find, names, showing, words


@pytest.fixture
def printed(gm, monkeypatch, tmp_path):
    def save_pdf():
        path = tmp_path / "log.pdf"
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))
        gm.save_as_pdf()
        text = " ".join(page.extract_text() for page in PdfReader(path).pages)
        return " ".join(unicodedata.normalize("NFKC", text).split())

    return save_pdf


def begin(gm, game, party, *add_ons):
    gm.start().click("Luck, ladder and chips")
    gm.type("The Salt Road")
    gm.click(game)
    for box in showing(gm.dialog, QCheckBox):
        if box.text() in add_ons:
            gm.click(box)
    gm.click("Name")
    gm.type(party)
    gm.click("Start playing")
    assert gm.dialog is None, words(gm.dialog)


def come_back(gm):
    """Nothing is lost, and the last step can still be undone and redone."""
    state, log, thrown = gm.state, gm.log, gm.dice.thrown
    gm.restart(minutes=20)
    assert (gm.state, gm.log) == (state, log)
    gm.press("Ctrl+Z")
    assert gm.state != state
    gm.restart()
    gm.tool("Redo")
    assert (gm.state, gm.log, gm.dice.thrown) == (state, log, thrown)


def missing(text, *phrases):
    return [phrase for phrase in phrases if phrase not in text]


def test_the_first_roll_is_one_click_and_a_few_keys_from_the_first_start(gm, home):
    gm.start()
    with gm.taking(clicks=1, keys=14):
        gm.click("Luck, ladder and chips")
        assert not missing(names(gm.dialog), "Percentile Luck", "Low Fantasy Gaming")
        gm.type("Salt\nMalach\n\nr")
    assert gm.centre.startswith("Malach") and "needs 11" in gm.centre
    assert gm.window.windowTitle().startswith("Salt")
    assert gm.window.files.path.is_relative_to(home) and gm.window.files.path.is_file()


@pytest.mark.parametrize("rule", ["Percentile Luck", "Low Fantasy Gaming", "Luck and Toll"])
def test_a_sample_has_a_played_session_and_rolls_at_once(gm, rule):
    gm.start().click(f"Try a sample of {rule}")
    assert rule in words(gm.window.statusBar()) and len(gm.log) > 10
    before = gm.controller.campaign.entries[-1].id
    gm.press("1", "R")
    latest = gm.controller.campaign.entries[-1]
    assert latest.all_rolls() and latest.id > before


def test_an_evening_of_percentile_luck(gm, printed):
    begin(gm, "Percentile Luck", "Malach\t9\nIlse\t15")
    shown = names(gm.card("Malach"))
    assert not missing(shown, "Regular 45, 45%", "Hard 22, 22%", "Extreme 9, 9%")
    gm.load_dice(8, 30, 23)
    gm.click(gm.card("Malach"), "Regular")
    assert "★ Extreme success" in gm.centre
    gm.click(gm.window.centre, "Note")
    gm.type("a silver dagger\n")
    gm.click(gm.card("Ilse"), "Extreme")
    assert "Only hard" in gm.centre and gm.roll().reached == "hard"
    gm.arrow(gm.window.party, "Group Luck")
    gm.click("Hard")
    assert (gm.roll().who, gm.roll().success) == (gm.id("Malach"), False)
    gm.click(gm.card("Ilse").heading)
    gm.click(gm.window.party.tray, "Likely")
    assert gm.roll().success and gm.dice.thrown == 3
    gm.click(gm.dock("log"), "Note")
    gm.type("They owe the ferryman\n")
    gm.option(gm.card("Ilse"), "Luck: 15", "Add 1")
    assert (gm.sheet("Malach"), gm.sheet("Ilse")) == (9, 16) and "15 → 16" in gm.log[-1]
    come_back(gm)
    assert not missing(
        printed(), "The Salt Road", "Page 1", "a silver dagger", "8, needs 45", "30, needs 15",
        "23, needs 22", "They owe the ferryman", "15 → 16",
    )  # fmt: skip


def test_an_evening_of_dwindling_luck(gm, printed):
    begin(gm, "Low Fantasy Gaming", "Brand\t5\nMira", "Chips")
    brand, tray = gm.card("Brand"), gm.window.party.tray
    gm.load_dice(13, 16, 4, 2, 12, 19)
    gm.click(brand, "Save 13")
    gm.click(tray, "Check 12")
    gm.click("Reroll: 60%")
    gm.click(tray, "Oracle 11")
    assert (gm.sheet("Brand"), gm.sheet("Brand", "rerolls")) == (11, 4)
    assert "−2 this adventure" in words(brand)
    assert len([line for line in gm.log if "Luck check" in line]) == 1
    gm.click("Retreat")
    assert "✗" in gm.window.centre.verdict.text()
    assert gm.sheet("Brand") == 11
    gm.tool("Long rest")
    assert "Luck\xa011\xa0→\xa012" in gm.centre and gm.sheet("Brand", "rerolls") == 5
    gm.load_dice(1, 2, 3, 2, 2, 2)
    gm.tool("Sunrise")
    assert gm.sheet("Mira", "chips") == {"red": 3}
    assert "Day 2" in find(gm.window.toolbar, "Clock").text()
    assert "Brand: drew White, Red and Blue (rolled 1, 2, 3)" in gm.log[-1]
    gm.menu("Session", "New adventure")
    assert "Luck 12 → 13" in gm.centre
    assert "Undo the new adventure".lower() in map(str.lower, names(gm.window.toolbar))
    come_back(gm)
    assert not missing(
        printed(), "The Salt Road", "Page 1", "13, needs 13", "Luck 13 → 12", "Retreat",
        "Long rest", "Sunrise", "New adventure",
    )  # fmt: skip


def test_an_evening_of_luck_and_toll(gm, printed):
    begin(gm, "Luck and Toll", "Wren\t250\nOde")
    wren = gm.card("Wren")
    assert (gm.sheet("Wren"), gm.sheet("Ode")) == (40, 70)
    gm.load_dice(40, 58, 53)
    gm.click(wren, "Luck roll 40")
    assert "Toll: 1" in names(gm.window.party)
    gm.click(wren, "Test…")
    gm.type("55\n")
    gm.press("N")
    gm.type("the lock\n")
    gm.click("Nudge 3 makes 55: success")
    assert gm.roll().success and gm.sheet("Wren") == 38
    gm.click(gm.window.party.tray, "Go first")
    gm.click(gm.window.party.tray, "Favor")
    gm.type("50\t1\t2")
    gm.click("Roll 53")
    assert gm.roll().success and (gm.sheet("Wren"), gm.sheet("Ode")) == (32, 68)
    gm.click("Spend Toll")
    gm.type("2\tthe rope frays\n")
    assert gm.table("toll") == 0
    come_back(gm)
    assert not missing(
        printed(), "The Salt Road", "Page 1", "40, needs 40", "the lock", "58 − 3 Nudge", "Favor",
        "the rope frays",
    )  # fmt: skip


def test_an_earlier_session_can_be_opened(gm):
    gm.open("none", "note The ferry", "session The Abbey", "note The crypt")
    gm.click(gm.dock("log"), "Session")
    gm.choose("Session 1")
    assert "The ferry" in gm.log[-1]
    gm.click("Back to the latest")
    assert "The crypt" in gm.log[-1]


def test_recent_brings_back_another_campaign(gm):
    gm.open("none", "note The ferry").menu("File", "Try a sample", "Percentile")
    assert len(gm.log) > 10
    gm.menu("File", "Open recent", "The Salt Road  (")
    assert len(gm.log) == 1 and "The ferry" in gm.log[0]
