import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMainWindow, QMessageBox

from gmscreen.model.controller import Controller
from gmscreen.ui import party_files
from gmscreen.ui.party_files.dialog import ImportDialog
from tests.importing.grids.books import xlsx
from tests.table import Table


@pytest.fixture
def host(qtbot):
    host = QMainWindow()
    qtbot.addWidget(host)
    host.show()
    host.table = Table("dwindling", "add Mira level=3 luck=9")
    host.controller = Controller(clock=lambda: host.table.now)
    host.controller.load(host.table.campaign)
    return host


def paste(host, text):
    party_files.import_text(host, host.controller, text)
    return host.findChild(ImportDialog)


def names(host):
    return [host.controller.state.name(who) for who in host.controller.state.order]


def shown(dialog, row):
    return [dialog.preview.item(row, c).text() for c in range(dialog.preview.columnCount())]


def pick_file(qtbot, host, path):
    chooser = next(c for c in host.findChildren(QFileDialog) if c.isVisible())
    field = chooser.findChild(QLineEdit)
    field.setText(str(path))
    qtbot.keyClick(field, Qt.Key.Key_Return)


def test_the_preview_shows_the_result_and_the_import_is_one_undo(qtbot, host):
    dialog = paste(host, "PC\tLvl\tLuck\tDex\tClass\nTom\t5\t\t16\tMonk\n<b>Ann\t1\t7\t9\t\n")
    assert shown(dialog, 1) == ["Tom", "5", "13/13", "16 → +2", "Monk"]
    assert "Columns not used: Class." in dialog.notes.text()
    assert names(host) == ["Mira"]
    qtbot.keyClick(dialog.ok, Qt.Key.Key_Return)
    assert names(host) == ["Mira", "Tom", "<b>Ann"]
    host.controller.undo()
    assert names(host) == ["Mira"]


def test_a_wrong_value_is_marked_until_its_column_is_corrected(qtbot, host):
    dialog = paste(host, "Name,Luck,Fortune\nTom,50,8\n")
    assert "Row 2, column B (Luck)" in dialog.message.text()
    assert shown(dialog, 1)[1] == "✗ 50"
    assert not dialog.ok.isEnabled()
    qtbot.keyClicks(dialog.preview.boxes[2], "Luck")
    assert dialog.preview.boxes[1].currentText() == "Not used"
    qtbot.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)
    assert host.table.sheet("Tom") == 8


@pytest.mark.parametrize(
    ("key", "lucks"),
    [
        ("U", {"Mira": 5, "Tom": 6}),
        ("L", {"Mira": 9, "Tom": 6}),
        ("A", {"Mira": 9, "Mira 2": 5, "Tom": 6}),
    ],
)
def test_it_asks_about_a_name_that_is_already_there(qtbot, host, key, lucks):
    dialog = paste(host, "Name,Level,Luck\nMira,,5\nTom,,6\n")
    qtbot.keyClicks(dialog.choices[2], key)
    qtbot.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)
    assert {name: host.table.sheet(name) for name in names(host)} == lucks
    assert host.table.sheet("Mira", "level") == 3


def test_cells_copied_without_headings_lose_no_row(qtbot, host):
    dialog = paste(host, "Ann\nTom\t4\nBea\t2\n")
    assert not dialog.has_headings.isChecked()
    assert "Choose Name" in dialog.message.text()
    qtbot.keyClicks(dialog.preview.boxes[0], "Name")
    qtbot.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)
    assert names(host) == ["Mira", "Ann", "Tom", "Bea"]


def test_headings_in_another_language_can_be_declared(qtbot, host):
    dialog = paste(host, "Nom;Niveau\nTom;4\n")
    qtbot.mouseClick(dialog.has_headings, Qt.MouseButton.LeftButton, pos=QPoint(6, 10))
    qtbot.keyClicks(dialog.preview.boxes[0], "Name")
    qtbot.keyClicks(dialog.preview.boxes[1], "Level")
    qtbot.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)
    assert names(host) == ["Mira", "Tom"]
    assert host.table.sheet("Tom", "level") == 4


def test_another_sheet_of_a_chosen_workbook(qtbot, host, tmp_path):
    path = tmp_path / "party.xlsx"
    path.write_bytes(xlsx({"PCs": [["Name"], ["Tom"]], "Folk": [["Name"], ["Innkeeper"]]}))
    party_files.choose_and_import(host, host.controller)
    pick_file(qtbot, host, path)
    dialog = host.findChild(ImportDialog)
    assert shown(dialog, 1) == ["Tom"]
    qtbot.keyClick(dialog.sheet, Qt.Key.Key_Down)
    qtbot.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)
    assert names(host) == ["Mira", "Innkeeper"]


def test_a_file_that_cannot_be_read_says_why(host, tmp_path):
    party_files.import_file(host, host.controller, tmp_path / "gone.csv")
    assert "can't be read" in host.findChild(QMessageBox).text()
    assert host.findChild(ImportDialog) is None


def test_export_adds_the_ending_and_says_where(qtbot, host, tmp_path):
    party_files.export_party(host, host.controller)
    with qtbot.waitSignal(host.controller.said) as said:
        pick_file(qtbot, host, tmp_path / "ours")
    assert "ours.csv" in said.args[0]
    assert "\nMira,3,9," in (tmp_path / "ours.csv").read_text(encoding="utf-8-sig")


def test_attributes_that_could_be_either_are_asked_about(qtbot, host):
    dialog = paste(host, "Name,Str,Dex\nAda,3,5\n")
    assert dialog.attributes.isVisible()
    assert not dialog.ok.isEnabled()
    qtbot.keyClick(dialog.attributes, Qt.Key.Key_Down)
    assert shown(dialog, 1) == ["Ada", "3 → −3", "5 → −2"]
    assert dialog.ok.isEnabled()
