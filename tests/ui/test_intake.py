"""A file that is dropped, or text that is pasted, reaches the feature that can use it."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from gmscreen.storage.campaign_file import encode
from gmscreen.ui.campaign import new_campaign
from gmscreen.ui.campaign.samples import sample
from tests.ui.gm import settle


def drop(gm, path, content):
    path.write_bytes(content)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    plain = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *plain))
    settle()


def test_a_page_goes_straight_to_the_binder(gm, tmp_path):
    drop(gm.open("none"), tmp_path / "The Marsh.md", b"Reeds, for 1d4 miles.")
    assert gm.front is gm.window and gm.window.binder.page().title == "The Marsh"


def test_a_file_that_could_be_two_things_is_asked_about(gm, tmp_path):
    drop(gm.open("dwindling"), tmp_path / "party.csv", b"Name,Level\nIlse,3\n")
    assert gm.items == ["Import a party from it", "Add it to the binder"]
    gm.choose("Import a party")
    gm.click(gm.dialog.ok)
    assert gm.sheet("Ilse", "level") == 3


def test_a_campaign_dropped_on_the_welcome_opens(gm, tmp_path):
    drop(gm.start(), tmp_path / "old.json", encode(sample("fate").snapshot()))
    assert gm.state.settings.name == "The Night Ferry"


def test_a_line_is_pasted_into_the_bar_but_cells_are_for_the_window(gm):
    gm.open("dwindling").press("Ctrl+K")
    QApplication.clipboard().setText("2d6+3\n")
    gm.press("Ctrl+V")
    assert gm.focus.text().strip() == "2d6+3"
    QApplication.clipboard().setText("Name\tLevel\nIlse\t3\n")
    gm.press("Ctrl+V")
    assert "Import a party from it" in gm.items


def test_a_new_campaign_offers_to_import_its_party(gm, monkeypatch):
    asked = []
    monkeypatch.setattr(new_campaign, "choose_and_import", lambda _, c: asked.append(c.is_open))
    gm.start().click("Fate")
    gm.fill("Campaign name", " ")
    gm.click("Import a party")
    assert asked == [] and gm.dialog.message.text()
    gm.fill("Campaign name", "The Marsh")
    gm.click("Import a party")
    assert asked == [True] and gm.state.settings.rules == ("fate",)


def test_a_pasted_list_goes_straight_to_the_binder(gm):
    gm.open("dwindling").press("Ctrl+K")
    QApplication.clipboard().setText("## Road\n1. Curlews\n2. A pedlar, lost")
    gm.press("Ctrl+V")
    assert gm.window.binder.page().title == "Road"
