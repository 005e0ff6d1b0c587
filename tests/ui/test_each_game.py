"""The window shows this campaign's game, and no other's."""

import re

import pytest
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QComboBox, QLineEdit

from gmscreen.games.registry import GAMES, rulebook
from tests.ui.gm import name_of, names, showing, words

PARTY = ("add Brand", "add Mira")
OWN_WORDS = {
    "ladder": ("ladder", "rung", "Clarity", "Vigor", "Guile", "effort"),
    "chips": ("chips?", "soak", "bump", "Endeavour"),
    "toll": ("Toll", "Favor"),
    "dwindling": ("dwindling", "Oracle", "Retreat", "Exploit"),
    "percentile": ("percentile", "Group Luck"),
}


def all_text(window):
    texts = [words(window)]
    for widget in showing(window):
        texts += [name_of(widget), QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()]
        if isinstance(widget, QLineEdit):
            texts.append(widget.placeholderText())
        if isinstance(widget, QComboBox):
            texts += map(widget.itemText, range(widget.count()))
    return texts


def everything_offered(gm):
    """Each layout with all its panels, every menu, and what a GM opens on most evenings."""
    layouts = gm.window.layouts
    for key in ("F6", "F8", "F7"):
        gm.press(key)
        for dock in filter(layouts.is_offered, layouts.docks.values()):
            layouts.reveal(dock)
            yield from all_text(gm.window)
    yield from (f"{item.text} {item.tip}".strip() for item in gm.window.menus.available())
    for button in ("Other rolls", "Filter", "More"):
        gm.click(button)
        yield from gm.items
        gm.press("Esc")
    gm.click("Other rolls")
    gm.choose("A roll with")
    yield from all_text(gm.popup)
    gm.press("Esc")
    for key in ("F2", "Ctrl+G", "Ctrl+T", "Ctrl+Shift+A"):
        gm.press(key)
        yield from all_text(gm.front)
        gm.press("Esc")
    gm.line("Brand d20 vs 15 @ 3")
    yield from all_text(gm.window)


@pytest.mark.parametrize("game", GAMES)
def test_no_word_of_a_rule_that_is_off_appears(gm, game):
    book = rulebook(gm.open(f"game:{game}", *PARTY).state)
    foreign = [word for rule, own in OWN_WORDS.items() if not book.uses(rule) for word in own]
    if not any("luck" in field.label.lower() for field in book.fields):
        foreign.append("luck")
    pattern = re.compile(rf"\b({'|'.join(foreign)})\b", re.IGNORECASE)
    lines = {line for text in everything_offered(gm) for line in text.split(" | ")}
    lines -= {"Task ladder", "Chip tray"}  # The Panels menu lists these, to switch them on.
    assert sorted(filter(pattern.search, lines)) == []


def test_the_search_for_words_finds_those_of_rules_that_are_on(gm):
    seen = " ".join(everything_offered(gm.open("toll", *PARTY))).lower()
    assert all(word in seen for word in ("ladder", "vigor", "chip", "favor"))


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_sample_with_its_own_rules_alone(gm, game):
    gm.start().click(f"Try a sample of {GAMES[game].title}")
    assert gm.state.settings.rules == GAMES[game].rules and len(gm.window.party.cards) >= 4


def test_a_tile_starts_its_game_with_add_ons_off_until_they_are_ticked(gm):
    gm.start().click("Tales of Argosa")
    assert "Chips" in names(gm.dialog) and "Dwindling Luck" not in names(gm.dialog)
    gm.type("The Marsh\nBrand\n\n")
    assert gm.state.settings.rules == ("dwindling",)
    assert GAMES["argosa"].house.items() <= gm.state.settings.house.items()
    assert "Tales of Argosa" in words(gm.window.status)
    gm.press("Ctrl+N")
    gm.click("Destiny Dice")
    gm.click(gm.dialog.game.add_ons["percentile"])
    gm.click("Start playing")
    assert gm.state.settings.rules == ("percentile", "ladder")


def test_a_new_adventure_is_offered_only_while_it_does_something(gm):
    def offered():
        gm.tool("Rest")
        items = gm.items
        gm.press("Esc")
        return "New adventure" in items

    gm.open("game:dice", *PARTY)
    assert not offered()
    gm.line("counter Doom table max=6 adventure=+1")
    assert offered()


def test_a_house_rule_that_is_dice_is_checked(gm):
    gm.open("game:dice", *PARTY).press("Ctrl+,")
    gm.fill("Initiative dice", "banana\n")
    assert "banana" in gm.dialog.message.text()
    gm.fill("Initiative dice", "2d6\n")
    assert gm.dialog is None and gm.state.settings.house["health.initiative-dice"] == "2d6"
