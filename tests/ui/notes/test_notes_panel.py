import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen.play.actions import WriteNotes
from gmscreen.storage.campaign_file import read
from gmscreen.ui.notes import NotesPanel, editor
from tests.table import Table
from tests.ui.side_panels import buttons, click, controller_of, play, shown


@pytest.fixture
def notes(qtbot):
    panel = shown(qtbot, NotesPanel(controller_of(Table("toll", "add Mira"))), 320, 300)
    QShortcut(QKeySequence.StandardKey.Undo, panel, panel.controller.undo)
    panel.editor.setFocus()
    return panel


def test_a_pause_saves_without_moving_the_cursor_or_adding_a_row(notes, qtbot, monkeypatch):
    monkeypatch.setattr(editor, "_PAUSE_MS", 10)
    campaign = notes.controller.campaign
    rows = len(campaign.log.rows)
    QTest.keyClicks(notes.editor, "They owe")
    QTest.keyClick(notes.editor, Qt.Key.Key_Home)
    qtbot.waitUntil(lambda: campaign.notes == "They owe")
    QTest.keyClicks(notes.editor, "Now ")
    play(notes.controller, "d6")
    notes.controller.finish_typing.emit()
    assert campaign.notes == "Now They owe" and len(campaign.log.rows) == rows + 1


def test_undo_takes_back_the_typing_and_leaves_the_cursor_there(notes):
    notes.controller.do(WriteNotes("🎲\u00a0one\ntwo"))
    notes.editor.moveCursor(QTextCursor.MoveOperation.Start)
    notes.editor.moveCursor(QTextCursor.MoveOperation.EndOfLine)
    QTest.keyClicks(notes.editor, " more")
    QTest.keyClick(notes.editor, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert notes.editor.text() == "🎲\u00a0one\ntwo"
    play(notes.controller, "redo")
    assert notes.editor.text() == "🎲\u00a0one more\ntwo"
    play(notes.controller, "undo")
    QTest.keyClicks(notes.editor, "!")
    assert notes.editor.text() == "🎲\u00a0one!\ntwo"


def test_another_campaign_brings_its_own_notes(notes):
    QTest.keyClicks(notes.editor, "The first")
    other = Table("none", "notes The second").campaign
    notes.controller.load(other)
    notes.controller.finish_typing.emit()
    assert notes.editor.text() == other.notes and other.notes.strip() == "The second"


def test_a_paste_never_blocks_saving(notes):
    QApplication.clipboard().setText("<b>a\x07b</b>\r\nc")
    notes.editor.paste()
    QApplication.clipboard().setText("x" * MAX_CAMPAIGN_NOTES)
    notes.editor.paste()
    assert notes.message.isVisible() and "Not pasted" in notes.message.text()
    notes.controller.finish_typing.emit()
    assert notes.controller.campaign.notes == "<b>ab</b>\nc"


def test_the_reference_follows_the_rules_and_keeps_names_as_text(notes):
    click(buttons(notes.host)["Reference"])
    assert "Valence: 1." in notes.card.toPlainText()
    play(notes.controller, "counter <i>Hope</i>")
    assert "<i>Hope</i>, for each character" in notes.card.toPlainText()


def test_the_window_does_not_say_saved_while_typing_is_not(gm, qtbot):
    gm.open("none").menu("View", "Notes")
    status = gm.window.files.status
    qtbot.waitUntil(lambda: status.text() == "✓ Saved")
    gm.click(gm.dock("notes").findChild(editor.NotesEditor))
    gm.type("x")
    assert status.text() == "Saving…"
    gm.press("Esc")
    qtbot.waitUntil(lambda: status.text() == "✓ Saved")
    assert read(gm.window.files.path).notes == "x"


def test_typing_that_never_pauses_is_saved_all_the_same(notes, qtbot, monkeypatch):
    monkeypatch.setattr(editor, "_PAUSE_MS", 600_000)
    monkeypatch.setattr(editor, "_LONGEST_SECONDS", 0)
    QTest.keyClicks(notes.editor, "on and on")
    qtbot.waitUntil(lambda: notes.controller.campaign.notes == "on and on")
