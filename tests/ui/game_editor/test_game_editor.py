from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtWidgets import QFileDialog, QLineEdit

from gmscreen.games.registry import shipped_text
from gmscreen.model import preferences
from tests.ui.gm import find, settle


def editor_of(gm, game, *lines):
    gm.open(f"game:{game}", *lines)
    gm.menu("Edit", "Game editor")
    return gm.dialog


def retype(gm, qtbot, old, new):
    editor = gm.dialog
    gm.click(editor.source.editor.viewport())
    gm.press("Ctrl+Home")
    assert editor.source.editor.find(old)
    with qtbot.waitSignal(editor._pause.timeout):
        gm.type(new)
    settle()


def test_a_new_game_is_tried_and_used_and_one_undo_takes_it_back(gm):
    editor = editor_of(gm, "lfg", "add Mira level=3")
    assert "vs\u00a07:\u00a058%" in editor.trial.odds.text()
    gm.fill("Try a line", "Ada dare vs 9 @ 1 2\n")
    assert "Nerve 2 → 3" in editor.trial.reply.text()
    assert gm.dialog is editor
    gm.click(editor.alone)
    gm.click("Use in this campaign")
    assert gm.state.settings.rules == ("nerve",)
    gm.load_dice(3, 4)
    gm.click(gm.card("Mira"), "Dare")
    assert gm.roll().total == 7
    gm.press("Ctrl+Z")
    gm.press("Ctrl+Z")
    assert (gm.state.settings.rules, gm.sheet("Mira", "level")) == (("dwindling",), 3)


def test_a_mistake_shows_at_its_line_and_the_draft_is_kept(gm, qtbot):
    editor = editor_of(gm, "dice")
    retype(gm, qtbot, "adjust", "adjsut")
    assert editor.source.mistakes.item(0).text().startswith("✗ Line 15: “adjsut”")
    assert [mark.cursor.blockNumber() for mark in editor.source.editor.extraSelections()] == [14]
    gm.click("Use in this campaign")
    assert "Line 15" in editor.message.text()
    gm.click("Cancel")
    assert gm.state.settings.games == {}
    gm.menu("Edit", "Game editor")
    assert "adjsut" in gm.dialog.source.editor.text()
    retype(gm, qtbot, "adjsut", "adjust")
    gm.click("Use in this campaign")
    gm.menu("Edit", "Game editor")
    assert gm.dialog.start.currentText() == "This campaign's Nerve"


def test_the_campaigns_own_game_keeps_its_numbers_under_a_new_title(gm, qtbot):
    editor_of(gm, "fate", "add Zird fate=7")
    retype(gm, qtbot, '"Fate"', '"Our Fate"')
    gm.click("Use in this campaign")
    assert gm.state.settings.rules == ("fate",)
    assert "Our Fate" in gm.state.settings.games["fate"]
    assert gm.sheet("Zird", "numbers")["fate"] == 7


def test_a_dropped_game_that_clashes_takes_the_others_place_and_is_exported(gm, qtbot, tmp_path):
    gm.open("game:lfg")
    path, dropped = tmp_path / "shared.toml", QMimeData()
    path.write_text(shipped_text("5e").replace("Fifth", "<b>Sixth"), "utf-8")
    dropped.setUrls([QUrl.fromLocalFile(path)])
    gm.window.intake.take(dropped)
    settle()
    editor = gm.dialog
    assert editor.alone.isChecked()
    qtbot.mouseClick(find(editor, "Export…"), Qt.MouseButton.LeftButton)
    field = editor.findChild(QFileDialog).findChild(QLineEdit)
    field.setText(str(tmp_path / "out"))
    qtbot.keyClick(field, Qt.Key.Key_Return)
    settle()
    assert (tmp_path / "out.toml").read_bytes() == path.read_bytes().replace(b"\r", b"")
    gm.click(editor, "Use in this campaign")
    assert gm.state.settings.rules == ("b-sixth-edition",)


def test_the_draft_is_kept_when_the_app_is_told_to_end(gm):
    gm.click(editor_of(gm, "dice").source.editor.viewport())
    gm.type("# half")
    gm.controller.finish_typing.emit()
    assert "# half" in preferences.text("game-draft")
