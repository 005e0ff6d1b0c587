"""Several sessions print as a book."""

import io
import re
from datetime import timedelta

import pytest
from pypdf import PdfReader

from gmscreen.report.document import Document
from gmscreen.report.paper.output import as_pdf
from gmscreen.report.paper.report_pages import report_printout
from gmscreen.report.text_formats import as_html, as_markdown
from tests.table import Table

pytestmark = pytest.mark.usefixtures("qapp")
SESSIONS = ("Session 1", "Session 2 · The <Ferry>", "Session 3 · The Weir")


@pytest.fixture
def table():
    table = Table("game:lfg", "add Ana level=3", "add Bo", "add Spy npc", "Ana save @ 1")
    table("session The <Ferry>", *["Bo d20"] * 70, "fight wolf x2 hp=3", "turns end", "rest long")
    table("session The Weir", "Bo save @ 1", "secret Bo save @ 1", "fight ghoul hidden")
    return table


def test_the_contents_and_the_bookmarks_lead_to_the_right_pages(table):
    document = Document(table.campaign, [1, 2, 3])
    pdf = as_pdf(report_printout(document))
    reader = PdfReader(io.BytesIO(pdf), strict=True)
    pages = [" ".join(page.extract_text().split()) for page in reader.pages]
    assert "The Salt Road" in pages[0] and "Sessions 1 to 3" in pages[0]
    marks = {mark.title: reader.get_destination_page_number(mark) for mark in reader.outline}
    opening = ("Contents", "The party", "Luck over the campaign")
    assert tuple(marks) == (*opening, *SESSIONS)
    assert marks[SESSIONS[2]] - marks[SESSIONS[1]] > 1
    told = {line.heading: f" ?{line.date} ?{line.summary}" for line in document.book().sessions}
    for title, page in list(marks.items())[1:]:
        assert re.search(rf"{re.escape(title)}{told.get(title, '')} ?{page + 1}\b", pages[1])
        assert title in pages[page] and f"Page {page + 1} of {len(pages)}" in pages[page]
    assert as_pdf(report_printout(Document(table.campaign, [1, 2, 3]))) == pdf


def test_each_session_has_a_line(table):
    book = Document(table.campaign, [1, 2, 3]).book()
    assert [line.summary for line in book.sessions] == [
        "1 roll · 1 Luck spent",
        "70 rolls · 1 long rest · Fight: Wolf ×2",
        "2 rolls · 2 Luck spent · Fight: Ghoul",
    ]
    assert [name for name, _ in book.party] == ["Ana", "Bo"]
    assert Document(table.campaign, [2, 3]).book().luck_heading == "Luck over these sessions"
    assert Document(table.campaign, [3]).book() is None


def test_the_players_book_is_made_from_their_own_rows(table):
    document = Document(table.campaign, [1, 2, 3], players=True)
    book = document.book()
    assert book.sessions[2].summary == "1 roll · 1 Luck spent"
    assert book.ledger.tables()[1] == ("Bo", [["Luck", "11", "·", "−1", "10"]])
    for written in (as_html(document).decode(), as_markdown(document).decode()):
        assert "Contents" in written and "<Ferry>" not in written
        assert "Ghoul" not in written and "Spy" not in written


def test_the_book_counts_each_rest_of_downtime_and_says_who_has_retired():
    table = Table("dwindling", "add Ana", "add Bo", "rest long", "pass 3 days 3 rests last")
    table("session", "Ana save", "retire Bo")
    book = Document(table.campaign, [1, 2]).book()
    assert book.sessions[0].summary == "4 long rests"
    assert dict(book.party)["Bo"].startswith("Retired")


def test_only_the_gms_book_lists_a_secret_condition(table):
    table("secret mark Ana cursed", "mark Ana prone")
    gms, theirs = (dict(Document(table.campaign, [2, 3], p).book().party) for p in (False, True))
    assert "(Secret) Cursed · Prone" in gms["Ana"]
    assert theirs["Ana"] == gms["Ana"].replace("(Secret) Cursed · ", "")


def test_one_who_is_marked_away_a_week_later_is_away_from_the_new_session(table):
    table.now += timedelta(days=7)
    table("away Ana", "Bo save")
    last, new = Document(table.campaign, [3, 4]).reports()
    assert "Is away" not in repr(last.log) and "Away: Ana" in new.company
    assert new.log[0].words.sentence() == "Ana: Is away."
    assert (
        next(Document(table.campaign, [1], True).reports()).log[0].words.what == "Joins the party"
    )
