"""The docks, what fits a small laptop, and names that look like markup."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.ui.gm import LAPTOP, find, names, settle, showing, unescaped, words
from tests.ui.looks import SEVEN, clipped, scrolled

RULES = ["percentile", "dwindling", "toll"]
MARKUP = "<b>R&D</b>"


def open_docks(gm):
    return {name for name, dock in gm.window.layouts.docks.items() if dock.isVisible()}


def places(gm):
    return {name: gm.dock(name).geometry() for name in open_docks(gm)}


def float_dock(gm, name):
    bar = gm.dock(name).titleBarWidget()
    QTest.mouseDClick(bar, Qt.MouseButton.LeftButton, pos=bar.rect().topLeft())
    settle()
    assert gm.dock(name).isFloating()


def test_docks_close_and_come_back_up_to_date(gm):
    gm.open("dwindling", "add Brand")
    assert open_docks(gm) == {"party", "ladder", "chips", "log", "notes"}
    for title in ("Party luck", "Chip tray"):
        gm.click(f"Close {title}")
    gm.load_dice(1, 2, 2, 2)
    gm.press("R", "Ctrl+D")
    assert open_docks(gm) == {"ladder", "log", "notes"}
    for title in ("Party luck", "Chip tray"):
        gm.menu("View", title)
    assert find(gm.card("Brand"), "Save 10") and find(gm.window, "Brand: 3 Red chips")


def test_the_layout_is_remembered_and_can_be_reset(gm):
    usual = places(gm.open("dwindling", "add Brand"))
    gm.click("Close Roll log")
    gm.menu("View", "Turn order")
    gm.window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, gm.dock("party"))
    float_dock(gm, "ladder")
    gm.restart()
    assert open_docks(gm) == {"party", "ladder", "chips", "turns", "notes"}
    assert gm.dock("ladder").isFloating()
    assert gm.window.dockWidgetArea(gm.dock("party")) == Qt.DockWidgetArea.RightDockWidgetArea
    gm.menu("View", "Reset the layout")
    assert places(gm) == usual


def test_a_floating_dock_rolls_and_hears_the_keys(gm):
    gm.open("dwindling", "add Brand", "add Mira")
    float_dock(gm, "party")
    gm.dock("party").activateWindow()
    gm.click(gm.card("Brand"), "Save")
    gm.press("2", "R")
    assert [line.partition(".")[0] for line in gm.log[-2:]] == [
        "Brand: Luck save",
        "Mira: Luck save",
    ]
    gm.press("Ctrl+3")
    gm.click(gm.card("Brand"), "Save")
    gm.type("17\n")
    assert gm.roll().total == 17


@pytest.mark.parametrize("luck", RULES)
def test_seven_characters_fit_a_laptop(gm, luck):
    tests = [f"{name} test {n}" for name in SEVEN for n in (35, 55, 100) if luck == "toll"]
    gm.open(luck, *(f"add {name} level=12 quality=lucky" for name in SEVEN), *tests)
    faults = []
    for keys in (["Ctrl+D"], ["1", "R"], ["7", "D"], ["P", "Esc"], ["Ctrl+3", "R"], ["P"]):
        gm.press(*keys)
        faults += [f"After {keys}: {fault}" for fault in clipped(gm.window) + scrolled(gm.window)]
        assert gm.window.size().toTuple() == LAPTOP
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("luck", RULES)
def test_twelve_with_long_names_stay_usable(gm, luck):
    party = [f"{letter}delheid Wolkenstein of the Nine Marshes" for letter in "ABCDEFGHIJKL"]
    gm.open(luck, *(f'add "{name}"' for name in party), "sunrise")
    centre = gm.window.centre.width()
    gm.click(gm.card(party[-1]).heading)
    gm.press("R")
    assert gm.roll().who == gm.id(party[-1]) and not clipped(gm.window)
    gm.press("Ctrl+Down", "Ctrl+Up", "P", "Esc")
    card = gm.card(party[-1])
    assert card.visibleRegion().boundingRect() == card.rect() and not clipped(gm.window)
    assert gm.window.size().toTuple() == LAPTOP and gm.window.centre.width() == centre > 500


def test_markup_and_ampersands_in_names_stay_text(gm):
    gm.open("dwindling", "add Mira").click(gm.dock("party"), "Add")
    gm.type(f"{MARKUP}\n")
    gm.press("Ctrl+,")
    gm.fill("Campaign name", f"{MARKUP} [*]\n")
    gm.press("Ctrl+D", "R")
    assert gm.window.windowHandle().title().startswith(f"{MARKUP} [*]")
    assert MARKUP in gm.centre and MARKUP in words(gm.window.statusBar())
    assert f"Undo {MARKUP}'s roll" in unescaped(gm.window.menus.actions["undo"].text())
    assert f"↶ Undo {MARKUP}'s roll" in names(gm.window.toolbar)
    for widget in showing(gm.window):
        if "R&" in widget.toolTip():
            assert MARKUP in QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()
        if isinstance(widget, QLabel) and MARKUP in widget.text():
            assert widget.textFormat() == Qt.TextFormat.PlainText
    gm.click(gm.dock("chips"), "Give")
    assert MARKUP in gm.items
    gm.press("Esc")
    gm.arrow(gm.window.party, "Party save")
    assert MARKUP in names(gm.popup)
    gm.press("Esc", "1", "R", "Shift+F")
    gm.choose("Give to")
    assert gm.items == [MARKUP]
