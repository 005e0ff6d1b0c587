from io import BytesIO

from pypdf import PdfReader

from gmscreen.binder.index import Found
from gmscreen.play.actions import AddPages
from gmscreen.report.paper.output import as_pdf
from gmscreen.ui.binder.printout import inserts_printout, page_printout
from tests.binder.shelf import binder_of


def sheets(printout):
    return [
        " ".join(page.extract_text().split()) for page in PdfReader(BytesIO(as_pdf(printout))).pages
    ]


def test_each_row_of_a_long_table_is_printed_once_and_whole(qapp):
    rows = (f"{n}. start{n}x {'and so on ' * 14}end{n}x" for n in range(1, 101))
    (page,) = binder_of(Loot="\n".join(rows)).pages
    printed = sheets(page_printout(page, lambda *_: None))
    assert len(printed) > 2
    for n in range(1, 101):
        (sheet,) = [sheet for sheet in printed if f"start{n}x" in sheet]
        assert f"end{n}x" in sheet


def test_inserts_keep_each_table_on_one_sheet(qapp):
    text = "".join(
        f"## T{t}x\n" + "".join(f"{n}. r{t}x{n}x\n" for n in range(1, 13)) for t in range(9)
    )
    (page,) = binder_of(All=text).pages
    tables = [Found(page, table) for table in page.document.tables]
    printed = sheets(inserts_printout("Inserts", tables, lambda *_: None))
    assert len(printed) in (2, 3)  # By the system's paper and font.
    for t in range(9):
        (sheet,) = [sheet for sheet in printed if f"r{t}x1x" in sheet]
        assert f"r{t}x12x" in sheet


def test_the_open_pages_tables_are_ticked_at_first(gm):
    gm.open("none").controller.do(AddPages((("A", "1. a\n2. b"), ("B", "1. c\n2. d"))))
    gm.tool("Print")
    gm.pick(gm.dialog, "What to print", "Tables as inserts")
    assert [found.table.name for found in gm.dialog.choices.chosen()] == ["A"]
    gm.click("Close")


def test_a_rows_numbers_are_printed_on_one_line(qapp):
    (page,) = binder_of(Sky="|d20|Sky|\n|-|-|\n|1-12|Fog|\n|13-20|Rain|").pages
    (sheet,) = sheets(page_printout(page, lambda *_: None))
    assert "1-12" in sheet
    assert "13-20" in sheet
