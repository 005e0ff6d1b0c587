"""Looking things up, the outline, and a book's own words, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QListWidget

from gmscreen.campaign.saved import GM
from gmscreen.play.actions import AddPages
from gmscreen.ui.binder.targets import CalledRoll
from tests.ui.binder.test_binder import click_on, editor_of, view_of
from tests.ui.binder.test_long_pages import ROOMS, top_words
from tests.ui.gm import settle

SPELLS = f"Learn hold person early.\n\n{ROOMS}## Hold Person\nOne foe.\n\n{ROOMS}Or hold person."


@pytest.fixture
def book(gm):
    gm.open("game:5e", "add Mira", "add Odo")
    door = "A **DC 14** Wisdom (Perception) check finds it. The priest casts hold person."
    gm.controller.do(AddPages((("Door", door), ("Spells", SPELLS))))
    settle()
    return gm


def marked_line(view):
    return view._marks[view._mark].block().text()


def test_words_in_the_bar_open_their_place_and_enter_goes_on_to_the_next(book):
    book.line("fight ogre hp=9")
    book.press("Ctrl+K")
    book.type("hold person")
    assert book.message == "↵ Looks up Hold Person · Spells: One foe."
    book.press("Return")
    settle()
    view = view_of(book)
    assert top_words(view) == marked_line(view) == "Hold Person"
    assert book.dock("fight").is_in_view()
    book.press("Return")
    assert marked_line(view) == "Or hold person."
    book.click(book.dock("binder"), "Next")
    assert view.page.title == "Door"
    book.press("Esc")
    assert not view.extraSelections()


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("the drowned mill", "Looks up The Drowned Mill"),
        ("befuddle", "Looks up Befuddle"),
        ("table befuddle", "Rolls d2 on Befuddle"),
        ("omens", "Rolls d2 on Omens"),
        ("smells", "Rolls d2 on Smells"),
    ],
)
def test_a_chapter_or_a_spell_is_looked_up_though_it_holds_a_table(book, typed, told):
    prose, rows = "One foe.\n\nOne minute.\n\nNo save.\n\n", "|d2|Effect|\n|-|-|\n|1|a|\n|2|b|\n\n"
    text = f"## Befuddle\n{prose}{rows}## Omens (d2)\n{prose}{rows}## Smells\nSniff.\n\n{rows}"
    book.controller.do(AddPages((("The Drowned Mill", text),)))
    book.press("Ctrl+K")
    book.type(typed)
    assert book.message.startswith(f"↵ {told}")


@pytest.mark.parametrize("typed", ["D4b. Flooded", "d4b", "D4b flooded", "D6. Loft"])
def test_a_rooms_key_that_looks_like_dice_is_looked_up(book, typed):
    text = "## D4b. Flooded Cellar\nWet.\n\n## D6. Loft of Owls\nDry.\n"
    book.controller.do(AddPages((("The Mill", text),)))
    book.press("Ctrl+K")
    book.type(typed)
    assert book.message.startswith("↵ Looks up D")


@pytest.mark.parametrize(("typed", "room"), [("A5", "A5. THE OVEN"), ("a1", "A1: Gate")])
def test_a_rooms_key_alone_opens_its_room(book, typed, room):
    rooms = ("A10. Yard", "A1: Gate", "A5. THE OVEN")
    text = "".join(f"## {heading}\nSee A5.\n\n{ROOMS}" for heading in rooms)
    book.controller.do(AddPages((("The Mill", text),)))
    book.press("Ctrl+K")
    book.type(f"{typed}\n")
    settle()
    assert marked_line(view_of(book)) == room


@pytest.mark.parametrize("typed", ["B1", "B2", "ya"])
def test_two_letters_that_are_no_rooms_key_are_refused(book, typed):
    book.controller.do(AddPages((("The Mill", "## B10. Yard\nSee B2.\n"),)))
    book.press("Ctrl+K")
    book.type(f"{typed}\n")
    assert book.message.startswith("✗")


def test_a_slip_in_a_command_is_still_refused(book):
    book.press("Ctrl+K")
    book.type("Mira check priest\n")
    assert book.message.startswith("✗")


def test_the_outline_goes_to_a_heading(book):
    book.line("page spells")
    book.click(book.dock("binder"), "Outline")
    listing = book.popup.findChild(QListWidget)
    (item, _) = listing.findItems("Room 7", Qt.MatchFlag.MatchExactly)
    book.click(listing.viewport(), at=listing.visualItemRect(item).center())
    assert top_words(view_of(book)) == "Room 7"


def test_the_outline_still_opens_after_a_page_is_edited_in_prep(book, qtbot):
    book.controller.do(AddPages((("Keep", ROOMS.replace("Dust.", "Dust lies here. " * 20)),)))
    book.line("page keep")
    book.window.binder.edit_wanted.emit()
    settle()
    book.type("More. ")
    qtbot.waitUntil(lambda: book.window.binder.page().text.startswith("More."))
    settle()
    book.click(book.dock("as-it-plays"), "Outline")
    assert book.popup.findChild(QListWidget).findItems("Room 7", Qt.MatchFlag.MatchExactly)


def test_a_books_words_roll_for_the_selected_character_or_the_party(book):
    book.controller.select(book.id("Odo"))
    book.line("page door")
    click_on(book, "DC 14 Wisdom (Perception) check")
    roll, view = book.roll(), view_of(book)
    assert (roll.who, roll.title, roll.target) == (book.id("Odo"), "Perception check", 14)
    spot = (
        next(a for _, t, a, _ in view.targets_in_view() if type(t) is CalledRoll).center().toPoint()
    )
    menu = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, view.mapToGlobal(spot))
    QApplication.sendEvent(view.viewport(), menu)
    book.choose("Roll for the whole party")
    assert len(book.controller.shown_row().rolls) == 2


def test_in_prep_a_search_moves_the_editor_and_goes_on(book):
    book.press("F6")
    book.fill("Find in the binder", "hold person\n")
    settle()
    assert editor_of(book).textCursor().block().text() == "## Hold Person"
    book.press("F3")
    assert marked_line(view_of(book, "as-it-plays")) == "Or hold person."


def test_words_that_begin_as_several_tables_do_are_still_looked_up(book):
    tables = "".join(f"## The {name} (d2)\n1. Ash\n2. Bone\n" for name in ("Well", "Weir"))
    book.controller.do(AddPages((("Tables", tables),)))
    book.press("Ctrl+K")
    book.type("the priest")
    assert book.message.startswith("↵ Looks up Door")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("**Ranged** spear +14, **Damage** 2d6+6 piercing", "spear +14"),
        ("**Melee** [one-action] stone fist +14 (agile), **Damage** 2d6", "stone fist +14"),
        ("A dart flies out, with +14 to hit.", "+14 to hit"),
    ],
)
def test_a_traps_strike_is_rolled_from_the_page_without_a_fight(book, text, words):
    book.controller.do(AddPages((("Trap", text),)))
    book.line("page trap")
    book.load_dice(5)
    click_on(book, words)
    book.choose("Only roll it")
    assert (book.roll().who, book.roll().total) == (GM, 19)


def test_a_basic_saves_aside_does_not_promise_only_half(gm):
    gm.open("game:pf2e", "add Kyra")
    bell = "Each creature takes 2d6 sonic damage (DC 16 basic Fortitude save)."
    gm.controller.do(AddPages((("Bell", bell),)))
    gm.line("page bell")
    click_on(gm, CalledRoll)
    assert gm.controller.shown_row().aside == "2d6 sonic damage, basic save"
