"""Files that are dropped on the window, while the GM plays on."""

from threading import Event

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from gmscreen.importing.binder.bringing import bring
from gmscreen.ui.binder import adding, bringing
from gmscreen.ui.binder.adding import AddingDialog, LeftOutDialog
from tests.importing.documents import column, pdf
from tests.importing.files import put
from tests.table import Table
from tests.ui.gm import settle, words


def titles(gm):
    return [page.title for page in gm.controller.campaign.pages]


class SlowBook:
    """A real PDF, whose reading stays half done until it is let go."""

    def __init__(self, path):
        self.path = put(path, pdf(column("The wheel turns.")))
        self.let_go, self.ended = Event(), Event()

    def bring(self, paths, watch):
        try:
            while not self.let_go.wait(0.01):
                watch(self.path.name, 0.5)
            return bring(paths, watch)
        finally:
            self.ended.set()


@pytest.fixture
def book(gm, tmp_path, monkeypatch):
    gm.open("game:lfg", "add Mira level=2")
    book = SlowBook(tmp_path / "R&D Mill.pdf")
    monkeypatch.setattr(adding, "bring", book.bring)
    bringing.add_files(gm.window, gm.window.binder, [book.path])
    settle()
    yield book
    book.let_go.set()


def test_play_goes_on_while_a_book_is_read(gm, book, qtbot):
    dialog = gm.window.findChild(AddingDialog)
    qtbot.waitUntil(lambda: dialog.bar.value() == 50)
    assert "Reading R&D Mill.pdf" in words(dialog)
    assert not QApplication.activeModalWidget()
    gm.controller.run(gm.controller.engine.read("Mira d20"))
    book.let_go.set()
    qtbot.waitUntil(lambda: titles(gm) == ["R&D Mill"], timeout=30_000)
    assert gm.window.binder.page().text == "The wheel turns."
    qtbot.waitUntil(lambda: not gm.window.findChild(AddingDialog))


@pytest.mark.parametrize("way", ["cancel", "another campaign", "quit"])
def test_the_reading_can_be_stopped_and_adds_nothing(gm, book, way):
    if way == "cancel":
        gm.click(gm.window.findChild(AddingDialog).cancel)
    elif way == "another campaign":
        gm.window.files.create(Table("game:lfg").campaign)
    else:
        gm.quit()
    assert book.ended.wait(10)
    settle()
    assert titles(gm) == []


def test_a_folder_lists_what_it_left_out(gm, tmp_path, qtbot):
    gm.open("game:lfg")
    put(tmp_path / "prep/Inn.md", "Warm.")
    put(tmp_path / "prep/Old.doc", "x")
    bringing.add_files(gm.window, gm.window.binder, [tmp_path / "prep"])
    qtbot.waitUntil(lambda: titles(gm) == ["Inn"])
    dialog = gm.window.findChild(LeftOutDialog)
    assert dialog.listing.toPlainText().startswith("Old.doc wasn't added. Open it in its own")
    gm.click(dialog, "OK")
    qtbot.waitUntil(lambda: not gm.window.findChild(LeftOutDialog))


def test_a_pasted_secret_stays_secret(qapp):
    data = QMimeData()
    data.setText("Tom. He lies.")
    data.setHtml('<p>Tom.</p><section class="secret"><p>He lies.</p></section>')
    assert bringing.pasted_markdown(data) == "Tom.\n\n> [!secret]\n> He lies."
