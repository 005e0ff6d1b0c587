import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from gmscreen.ui.log import LogPanel
from gmscreen.ui.log.mending import fill_row_menu
from tests.table import Table
from tests.ui.side_panels import (
    buttons,
    choose,
    click,
    controller_of,
    enter,
    items,
    play,
    popup,
    shown,
)

PARTY = ("add Brand level=5", "add Mira level=4", "add Wren level=2", "session")


@pytest.fixture
def log(qtbot):
    return shown(qtbot, LogPanel(controller_of(Table("dwindling", *PARTY))), 660, 270)


def area(log, place):
    return log.view.visualRect(log.model.index(place))


def click_row(log, place):
    click(log.view.viewport(), area(log, place).center())


def open_menu(log, place):
    click(log.view.viewport(), QPoint(area(log, place).right() - 8, area(log, place).center().y()))


def texts(log, place):
    return [piece.text for piece in log.view.delegate.line(log.model.rows[place], 640).pieces]


def luck(log, who):
    return log.controller.state.characters[who].numbers["dwindling.luck"]


def test_an_empty_log_says_what_it_is_for_until_there_is_a_row(log):
    assert log.empty.isVisible() and "Every roll is written" in log.empty.text()
    play(log.controller, "brand save @ 5")
    assert not log.empty.isVisible()


def test_a_roll_and_its_follow_up_are_one_line(log):
    play(log.controller, "mira save @ 17 # darts", "mira reroll @ 3")
    assert len(log.model.rows) == 1
    wanted = {"Mira", "Luck save · darts", "17, reroll 3 vs 12", "✓ Success"}
    assert wanted <= set(texts(log, 0))
    spoken = log.model.index(0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert "Mira: Luck save · darts. 17, reroll 3, needs 12 or less. Success." in spoken


def test_a_sum_is_shortened_to_its_numbers(log):
    play(log.controller, "set mira skill.archery=2", "give mira red")
    play(log.controller, "mira task difficult archery +1 @ 6", "mira chip red")
    assert log.model.brief_working(log.model.rows[-1]) == "6 + 2 + 1 + 3 = 12 vs 10"


def test_a_group_names_who_failed_and_its_tooltip_keeps_markup_as_text(log):
    play(log.controller, "party save @ 2 20 19 # <b>fire</b>")
    assert {"✗ Mira, Wren", "1 of 3 made it"} <= set(texts(log, 0))
    tip = log.model.index(0).data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;fire" in tip and "Wren: 19, needs 11 or less" in tip


def test_a_click_brings_the_row_to_the_centre_and_delete_strikes_it(log):
    play(log.controller, "brand save @ 5", "mira save @ 6")
    click_row(log, 0)
    assert log.controller.shown_id == log.model.rows[0].id
    QTest.keyClick(log.view, Qt.Key.Key_Delete)
    assert (luck(log, "c1"), luck(log, "c2")) == (13, 11)
    assert "Struck out" in texts(log, 0)
    play(log.controller, "undo")
    assert "✓ Success" in texts(log, 0)


def test_delete_strikes_nothing_once_another_roll_has_been_made(log):
    play(log.controller, "brand save @ 5")
    click_row(log, 0)
    play(log.controller, "mira save @ 6")
    QTest.keyClick(log.view, Qt.Key.Key_Delete)
    assert not any(row.struck for row in log.model.rows)


def test_the_menu_gives_a_roll_away_and_hides_it(log):
    play(log.controller, "brand save @ 5", "mira save @ 6")
    open_menu(log, 0)
    choose("Change who rolled", "Wren")
    assert [luck(log, who) for who in ("c1", "c2", "c3")] == [13, 11, 10]
    open_menu(log, 0)
    choose("Make secret")
    assert "◐ Secret" in texts(log, 0)


def test_the_menu_fixes_a_modifier_and_asks_for_a_face(log):
    play(log.controller, "brand save @ 15")
    open_menu(log, 0)
    choose("Change the modifier")
    enter("+2")
    assert "15 vs 15" in texts(log, 0) and luck(log, "c1") == 12
    open_menu(log, 0)
    choose("Change what the di")
    log.controller.desk.type_faces("19")
    assert "19 vs 15" in texts(log, 0) and luck(log, "c1") == 13


def test_a_group_is_mended_roller_by_roller(log):
    play(log.controller, "party save @ 2 3 4")
    open_menu(log, 0)
    choose("Mira", "Strike out Mira")
    assert [roll.who for roll in log.model.rows[0].rolls] == ["c1", "c3"]
    menu = QMenu()
    fill_row_menu(menu, log, log.controller, log.model.rows[0], "c3")
    assert "Strike out Wren's roll" in items(menu) and "Brand" not in items(menu)


def test_right_click_and_the_menu_key_offer_only_what_applies(log):
    play(log.controller, "rest long")
    at = area(log, 0).center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, log.view.mapToGlobal(at))
    QApplication.sendEvent(log.view.viewport(), event)
    assert items(popup()) == ["Add a note…", "Pin: remind me next session", "Copy"]
    popup().close()
    QTest.keyClick(log.view, Qt.Key.Key_Menu)
    assert items(popup()) == ["Add a note…", "Pin: remind me next session", "Copy"]
    popup().close()


def test_notes_by_double_click_and_on_their_own(log):
    play(log.controller, "brand save @ 5")
    QTest.mouseDClick(log.view.viewport(), Qt.MouseButton.LeftButton, pos=area(log, 0).center())
    enter("the dart trap")
    click(log.note_button)
    enter("They bribe the ferryman")
    assert [row.note for row in log.model.rows] == ["the dart trap", "They bribe the ferryman"]


def test_it_follows_new_rows_unless_scrolled_back(log):
    bar = log.view.verticalScrollBar()
    play(log.controller, *["d6"] * 30)
    assert bar.value() == bar.maximum() > 0
    bar.setValue(3)
    play(log.controller, "d6")
    assert bar.value() == 3
    click(buttons(log)["↓ Newest"])
    play(log.controller, "d6")
    assert bar.value() == bar.maximum() and not buttons(log)


def test_selected_rows_copy_as_text(log):
    play(log.controller, "d6 @ 1", "secret d8 @ 2", "d10 @ 3")
    click_row(log, 2)
    QTest.keyClick(log.view, Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClick(log.view, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    first, second = QApplication.clipboard().text().splitlines()
    assert "Secret. GM: d8" in first and "GM: d10" in second


def test_sessions_are_opened_renamed_and_joined(log):
    play(log.controller, "brand save @ 5", "session The ford", "mira save @ 6")
    click(log.session_button)
    assert items(popup())[0] == "Session 3 · The ford · 6 Mar 2026"
    choose("Session 2")
    open_menu(log, 0)
    assert items(popup()) == ["Add a note…", "Pin: remind me next session", "Make secret", "Copy"]
    choose("Make secret")
    assert "◐ Secret" in texts(log, 0)
    click(log.session_button)
    choose("Rename")
    enter("Salt")
    assert log.notice.text() == "Session 2 · Salt"
    click(buttons(log)["Back to the latest"])
    click(log.session_button)
    choose("Join")
    assert log.session_button.text() == "Session 2" and len(log.model.rows) == 2


def test_filters_and_search_by_mouse_and_keys(log, qtbot):
    play(
        log.controller,
        "mira save @ 20 # darts",
        "session",
        "party save @ 20 1 1",
        "mira oracle @ 20",
    )
    click(log.filter_button)
    choose("Character", "Mira")
    click(log.filter_button)
    choose("Outcome", "Failures")
    assert [log.model.words(row).what for row in log.model.rows] == ["Oracle"]
    assert log.notice.text() == "Mira · Failures"
    log.focus_search()
    QTest.keyClicks(log.search, "SAVE dar")
    qtbot.waitUntil(lambda: not log.model.still_searching)
    assert [log.model.when(row)[:2] for row in log.model.rows] == ["S2"]
    QTest.keyClick(log.search, Qt.Key.Key_Escape)
    assert [log.model.words(row).what for row in log.model.rows] == ["Oracle"]


def test_rows_stay_in_line_when_a_longer_name_joins(log):
    def title_starts(place):
        pieces = log.view.delegate.line(log.model.rows[place], 1000).pieces
        return next(piece.left for piece in pieces if piece.text == "Luck save")

    play(log.controller, "Brand save")
    before = title_starts(-1)
    play(log.controller, "add Sister Idelmarian of Ys")
    play(log.controller, "Brand save")
    assert title_starts(-3) == title_starts(-1) > before


def test_a_roll_whose_title_wraps_still_shows_its_total(gm):
    note = "across the hall and through the smoke, at the rope that holds the great bell"
    gm.open("game:luck", "add Kestrel", f"Kestrel task heroic @ 9 # {note}")
    log = gm.window.log
    lines = (log.view.delegate.line(log.model.rows[-1], width) for width in range(560, 760, 20))
    assert all(any("9 vs 13" in piece.text for piece in line.pieces) for line in lines)
