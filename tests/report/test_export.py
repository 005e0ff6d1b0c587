import csv
import io
import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader
from PySide6.QtCore import QLocale

from gmscreen.play import actions as a
from gmscreen.refusal import Refusal
from gmscreen.report.document import Document
from gmscreen.report.export import export, write_document
from gmscreen.report.paper.handouts import party_printout, reference_printout
from gmscreen.report.paper.output import as_pdf
from gmscreen.report.progress import Cancelled, Progress
from tests.report import evenings
from tests.table import Table

pytestmark = pytest.mark.usefixtures("qapp")
ENDINGS = (".pdf", ".html", ".md", ".csv")
AWKWARD = (
    "<script>alert(1)</script> &amp; <b>",
    "a | b \\| c",
    "*stars* _lines_ `code` ~~gone~~ [link](x) ![[embed]] \\",
    "=SUM(A1)",
    "{{ 7*7 }} Zoë",
    "李小龍",
    "שרה",
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def exported(tmp_path):
    def run(table, ending, sessions=None, players=False):
        out = tmp_path / f"log{ending}"
        export(table.campaign, out, sessions, players)
        return out.read_bytes()

    return run


def pdf_pages(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content), strict=True).pages]


def as_read(content, ending):
    """The text that a reader of this format sees."""
    if ending == ".pdf":
        return " ".join(" ".join(pdf_pages(content)).split())
    text = content.decode()
    if ending == ".md":
        text = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    return text if ending == ".csv" else Page(text).text


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_format_has_every_row_once_and_in_order(exported, ending):
    text = as_read(exported(evenings.long_evening(80), ending), ending)
    assert re.findall(r"<(\d+)>", text) == [str(n) for n in range(80)]
    assert "Sunrise, day 3" in text


@pytest.mark.parametrize("ending", [".html", ".md"])
@pytest.mark.parametrize("words", AWKWARD)
def test_names_notes_and_titles_stay_text(exported, ending, words):
    table = Table("dwindling", "add Brand", "Brand save", "sunrise")
    table.act(a.Note(table.campaign.log.rows[1].id, note=f"{words} noted"))
    table.act(a.EditParty((a.SheetEdit(table.id("Brand"), f"{words} named"),)))
    table.act(a.RenameSession(1, f"{words} titled"))
    content = exported(table, ending)
    for use in ("noted", "named", "titled"):
        assert f"{words} {use}" in as_read(content, ending)
    html = content.decode() if ending == ".html" else MarkdownIt().render(content.decode())
    assert not Page(html).tags & {"script", "b", "em", "code", "a", "img", "link"}


def test_csv_is_one_table_without_formulas(exported):
    table = Table("dwindling", 'add "=Brand"', '"=Brand" save @ 5 # @home, "李"', "note -1+2")
    content = exported(table, ".csv")
    assert content.startswith(b"\xef\xbb\xbf")
    _, roll, note = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert list(roll.values()) == [
        *("1", "2026-03-06", "19:31", "1", "'=Brand", "Luck save", '\'@home, "李"'),
        *("5, needs 11 or less", "Success", "Luck 11 → 10", "", "", "", ""),
    ]
    assert note["Note"] == "'-1+2"


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_players_copy_is_the_same_before_and_after_secrets(exported, ending):
    table = Table("toll", "add Wren", "Wren luck @ 3", "sunrise")
    before = exported(table, ending, players=True)
    table("secret Wren test 55 @ 58 # poison", "Wren nudge 3", "add Ghoul npc", "Ghoul luck")
    assert exported(table, ending, players=True) == before
    assert "poison" in as_read(exported(table, ending), ending)


def test_no_row_is_split_and_every_page_has_its_headings_and_number(exported):
    notes = ("a door", "words and more words " * 30, "the widest: " + "W" * 3900)
    pages = pdf_pages(exported(evenings.long_evening(24, notes=notes), ".pdf"))
    assert len(pages) > 3
    for number, page in enumerate(pages, 1):
        words = "".join(page.split())
        assert re.findall(r"<(\d+)>", words) == re.findall(r"</(\d+)>", words)
        assert f"Page{number}of{len(pages)}" in words
        assert number == 1 or "TimeWhoWhatDiceOutcomeChanges" in words


def test_sessions_are_the_latest_played_or_those_chosen(exported):
    table = Table("none", "note first", "session", "note second", "session")
    assert re.findall("first|second", exported(table, ".md").decode()) == ["second"]
    assert re.findall("first|second", exported(table, ".md", [1, 2]).decode()) == [
        "first",
        "second",
    ]
    assert "Nothing has been logged" in as_read(exported(table, ".pdf", [3]), ".pdf")


@pytest.mark.parametrize(("locale", "size"), [("en_US", [612, 792]), ("en_GB", [595, 842])])
def test_paper_follows_the_locale(exported, locale, size):
    QLocale.setDefault(QLocale(locale))
    try:
        content = exported(Table("none"), ".pdf")
    finally:
        QLocale.setDefault(QLocale.system())
    assert PdfReader(io.BytesIO(content)).pages[0].mediabox[2:] == size


def test_two_pdfs_made_without_a_display_are_identical_and_undated(tmp_path):
    script = (
        "import sys, pathlib; from tests.report.evenings import long_evening;"
        "from gmscreen.report.export import export;"
        "export(long_evening(5).campaign, pathlib.Path(sys.argv[1]), None, False);"
        "assert 'PySide6.QtWidgets' not in sys.modules"
    )
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    outs = [tmp_path / "one.pdf", tmp_path / "two.PDF"]
    for out in outs:
        root = Path(__file__).parents[2]
        subprocess.run([sys.executable, "-c", script, out], env=bare, cwd=root, check=True)
    assert outs[0].read_bytes() == outs[1].read_bytes()
    assert b"Date" not in outs[0].read_bytes()


@pytest.mark.parametrize(
    ("name", "cause"), [("log.docx", ".pdf, .html, .md or .csv"), ("no/log.md", "can't be written")]
)
def test_a_bad_name_is_refused(tmp_path, name, cause):
    with pytest.raises(Refusal, match=cause):
        export(Table("none").campaign, tmp_path / name, None, False)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    out = tmp_path / "log.html"
    out.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="the disk is full"):
        export(Table("none").campaign, out, None, False)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("log.html", "old")]


@pytest.mark.parametrize("ending", ENDINGS)
def test_progress_only_rises_and_cancelling_writes_nothing(tmp_path, ending):
    shares = []

    def listen(share):
        shares.append(share)
        if share >= 0.5:
            raise Cancelled

    campaign = Table("none", "d6", "session", "d6").campaign
    with pytest.raises(Cancelled):
        write_document(
            Document(campaign, [1, 2], progress=Progress(listen)), tmp_path / f"a{ending}"
        )
    assert shares == sorted(shares)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("rule", evenings.LUCK_RULES)
def test_the_party_sheet_and_the_reference_card_take_a_page_each(rule):
    campaign = evenings.party(rule, [f"Hero {n}" for n in "ABCDEFGHIJKL"]).campaign
    (sheet,) = pdf_pages(as_pdf(party_printout(campaign)))
    (card,) = pdf_pages(as_pdf(reference_printout(campaign.state)))
    assert "Hero L" in " ".join(sheet.split())
    assert "Bennies" in card
