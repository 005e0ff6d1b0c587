import sys
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QFileDialog, QProgressDialog, QPushButton, QWidget

from gmscreen.model.controller import Controller
from gmscreen.report.document import ReportPart
from gmscreen.ui import printing
from gmscreen.ui.printing import jobs
from tests.table import Table

OPENING_PAGES = 2
"""A short book has a title page, and one for its contents, the party and the sessions."""


def open_preview(window, controller):
    printing.open_preview(window, controller, {})


class Desk:
    """A bare window on three played sessions, and a file dialog that answers by itself."""

    def __init__(self, qtbot, monkeypatch, folder):
        self.qtbot, self.folder, self.window = qtbot, folder, QWidget()
        qtbot.addWidget(self.window)
        table = Table("dwindling", "add Brand", "note first", "session", "note second")
        table("session A/B: C", "Brand save -3 @ 5 # third", "secret note poison")
        self.controller, self.heard, self.answer = Controller(), [], None
        self.controller.load(table.campaign)
        self.controller.said.connect(self.heard.append)
        self.controller.refused.connect(self.heard.append)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._choose)

    def _choose(self, parent, title, suggested, kinds):
        name = Path(suggested).name if self.answer is None else self.answer
        return str(self.folder / name) if name else "", kinds

    def run(self, command):
        command(self.window, self.controller)
        own = Qt.FindChildOption.FindDirectChildrenOnly
        return self.window.findChildren(QDialog, options=own)[-1]

    def click(self, button):
        self.qtbot.mouseClick(
            button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2)
        )

    def send(self, button):
        """Click Save or Print in a new preview, and return what it then says."""
        preview = self.run(open_preview)
        self.click(getattr(preview, button))
        said = preview.message.text()

        preview.close()
        return said

    def pdf(self):
        (path,) = self.folder.iterdir()
        return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.fixture
def desk(qtbot, monkeypatch, tmp_path):
    return Desk(qtbot, monkeypatch, tmp_path)


@pytest.fixture
def print_dialog(qapp):
    if sys.platform == "win32" and not QPrinterInfo.availablePrinterNames():
        pytest.skip("Windows has no print dialog without a printer")


def test_the_preview_zooms_by_its_list_and_by_keys(desk, qtbot):
    preview = desk.run(open_preview)
    view = preview.view
    preview.resize(1000, 600)
    qtbot.waitUntil(preview.isActiveWindow)
    assert view.sheet(0).height() > view.viewport().height()
    qtbot.keyClick(preview.zoom, Qt.Key.Key_Down)
    assert view.sheet(0).bottom() <= view.viewport().height()
    qtbot.keyClick(preview.zoom, Qt.Key.Key_End)
    largest = view.sheet(0).width()
    assert view.horizontalScrollBar().maximum() >= largest - view.viewport().width() > 0
    qtbot.keyClick(view, Qt.Key.Key_Minus, Qt.KeyboardModifier.ControlModifier)
    assert preview.zoom.currentText() == "200%"
    assert view.sheet(0).width() == pytest.approx(largest * 2 / 3)


def test_the_chosen_paper_is_shown_saved_and_remembered(desk, qtbot):
    preview = desk.run(open_preview)
    qtbot.keyClicks(preview.paper, "Legal")
    assert preview.view.pages[0].paper.size.toTuple() == (6120, 10080)

    preview.close()
    desk.send("save")
    assert PdfReader(next(desk.folder.iterdir())).pages[0].mediabox[2:] == [612, 1008]


def test_the_preview_follows_the_choices_and_saves_what_it_shows(desk, qtbot):
    preview = desk.run(open_preview)
    choices = preview.choices
    assert len(preview.view.pages) == 1
    qtbot.keyClick(choices.span, Qt.Key.Key_Down)
    qtbot.keyClick(choices.first, Qt.Key.Key_Down)
    assert len(preview.view.pages) == OPENING_PAGES + 2
    desk.click(choices.players)
    desk.click(choices.parts[ReportPart.LEDGER])
    desk.click(choices.parts[ReportPart.MOMENTS])
    desk.click(preview.save)
    second, third = desk.pdf()[OPENING_PAGES:]
    assert "second" in second
    assert all(words in third for words in ("third", "Players' copy", "Longest odds beaten"))
    assert not any(words in third for words in ("poison", "Luck ledger"))
    assert "sessions 2–3 (players' copy).pdf" in preview.message.text()
    qtbot.keyClick(choices.span, Qt.Key.Key_Down)
    assert len(preview.view.pages) == OPENING_PAGES + 3


def test_the_players_copy_stays_chosen_and_each_copy_says_whose_it_is(desk, qtbot):
    preview = desk.run(open_preview)
    assert "GM's copy, with any secrets" in preview.message.text()
    desk.click(preview.save)
    assert "(GM's copy).pdf" in preview.message.text()
    desk.click(preview.choices.players)
    qtbot.keyClick(preview.what, Qt.Key.Key_Down)
    assert "This is the players' copy" in preview.message.text()
    desk.click(preview.save)
    (book,) = desk.folder.glob("*(players' copy).pdf")
    assert "poison" not in "".join(page.extract_text() for page in PdfReader(book).pages)
    preview.reject()
    assert desk.run(printing.export).choices.job().players


def test_the_preview_is_black_on_white(desk):
    view = desk.run(open_preview).view
    picture = view.viewport().grab().toImage()
    greys = [picture.pixelColor(view.width() // 2, y).lightness() for y in range(20, 300)]
    assert greys.count(255) > 200
    # One column may only graze the letters, so the ink is sought across the page's middle.
    across = range(view.width() // 3, view.width() * 2 // 3)
    assert min(picture.pixelColor(x, y).lightness() for x in across for y in range(40, 300)) < 40


def test_a_failed_save_says_why_in_the_preview(desk):
    preview, desk.answer = desk.run(open_preview), "missing/log.pdf"
    desk.click(preview.save)
    assert "can't be written" in preview.message.text()


def test_save_pdf_adds_the_ending_but_replaces_nothing_unasked(desk):
    desk.answer = "Friday v1.2"
    assert desk.send("save").endswith("Friday v1.2.pdf.")
    assert "poison" in desk.pdf()[0]
    assert "already exists" in desk.send("save")


def test_export_keeps_its_choices_until_a_file_is_written(desk, qtbot):
    dialog, desk.answer = desk.run(printing.export), ""
    qtbot.keyClick(dialog.format, Qt.Key.Key_Down)
    qtbot.keyClick(dialog.choices.span, Qt.Key.Key_End)
    desk.click(dialog.ok)
    assert dialog.isVisible()
    desk.answer = None
    desk.click(dialog.ok)
    assert not dialog.isVisible()
    assert "first" in (desk.folder / "The Salt Road, sessions 1–3 (GM's copy).md").read_text(
        "utf-8"
    )


def test_a_long_export_can_be_cancelled(desk, monkeypatch):
    set_value = QProgressDialog.setValue

    def cancel_midway(dialog, value):
        set_value(dialog, value)
        if value > 500:
            dialog.findChild(QPushButton).click()

    monkeypatch.setattr(QProgressDialog, "setValue", cancel_midway)
    assert jobs.save(desk.window, jobs.ReportJob(desk.controller.campaign, [1, 2, 3])) == ""
    assert not list(desk.folder.iterdir())


def test_printing_takes_the_dialogs_paper_and_pages(desk, print_dialog, monkeypatch):
    def choose(dialog):
        dialog.printer().setOutputFileName(str(desk.folder / "printed.pdf"))
        dialog.printer().setPageSize(QPageSize(QPageSize.PageSizeId.Legal))
        dialog.printer().setFromTo(OPENING_PAGES + 2, OPENING_PAGES + 2)
        return QDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", choose)
    jobs.print_out(desk.window, jobs.ReportJob(desk.controller.campaign, [1, 2, 3]))
    (page,) = desk.pdf()
    assert "second" in page
    assert PdfReader(desk.folder / "printed.pdf").pages[0].mediabox[2:] == [612, 1008]
    assert desk.send("print") == "✗ None of those pages is in this printout."


@pytest.mark.parametrize(
    ("subject", "words"), [("The party's sheet", "Brand"), ("A card of the rules", "house rules")]
)
def test_handouts(desk, subject, words):
    preview = desk.run(open_preview)
    preview.what.setCurrentText(subject)
    desk.click(preview.save)
    (page,) = desk.pdf()
    assert words in page


@pytest.mark.parametrize("subject", ["The log", "The party's sheet"])
def test_the_preview_follows_what_is_played_behind_it(desk, qtbot, subject):
    preview = desk.run(open_preview)
    preview.what.setCurrentText(subject)
    stale = preview.view.pages
    desk.controller.engine.run_line("add Oskar")
    qtbot.waitUntil(lambda: preview.view.pages is not stale)
    desk.click(preview.save)
    assert "Oskar" in " ".join(desk.pdf())


def test_a_printer_of_any_resolution_gets_the_pages(desk, print_dialog, monkeypatch):
    """A printer that writes a file, but doesn't say so, stands in for one with paper."""

    def choose(dialog):
        dialog.printer().setOutputFileName(str(desk.folder / "spooled.pdf"))
        dialog.printer().setResolution(300)
        return QDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", choose)
    monkeypatch.setattr(QPrinter, "outputFileName", lambda printer: "")
    desk.send("print")
    (page,) = desk.pdf()
    assert "third" in page
    assert desk.heard[0].startswith("Sent to")


def test_reverse_is_heeded_in_a_file(desk, print_dialog, monkeypatch):
    def choose(dialog):
        assert (dialog.minPage(), dialog.maxPage()) == (1, 2**31 - 1)
        dialog.printer().setOutputFileName(str(desk.folder / "printed.pdf"))
        dialog.printer().setFromTo(OPENING_PAGES + 2, OPENING_PAGES + 3)
        dialog.printer().setPageOrder(QPrinter.PageOrder.LastPageFirst)
        return QDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", choose)
    jobs.print_out(desk.window, jobs.ReportJob(desk.controller.campaign, [1, 2, 3]))
    last, first = desk.pdf()
    assert "third" in last and "second" in first


def test_the_book_is_offered_by_that_name(desk):
    preview = desk.run(open_preview)
    preview.what.setCurrentText("The campaign as a book")
    desk.click(preview.save)
    assert "Contents" in desk.pdf()[1]
