import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.importing.grids import GridRow, decode, guarded, read_bytes, read_text, unguarded
from gmscreen.refusal import Refusal
from tests.importing.grids.books import ods, xlsx


def cells(grid):
    return [list(row.cells) for row in grid.rows]


@pytest.mark.parametrize("separator", ";\t|")
def test_commas_in_the_text_are_not_taken_for_the_separator(separator):
    rows = [["1", "Rope, frayed"], ["2-5", "A key, bent"], ["6", "Ink, red"]]
    (grid,) = read_text("\n".join(map(separator.join, rows)))
    assert cells(grid) == rows


def test_rows_keep_their_numbers():
    (grid,) = read_text('Title\n\n,d6,"A; b",\n')
    assert grid.rows == (GridRow(1, ("Title",)), GridRow(3, ("", "d6", "A; b")))


def test_markdown_tables_come_as_a_reader_sees_them():
    first, second = read_text(
        "# Ours\n\nSome words.\n\n| A | B |\n|--|--|\n| **Ada** | [Bo](bo.md) |\n"
        "| [[People/Cy\\|Cy]] | `a` \\| b<br>c &amp; d |\n\n**Theirs**\n\n"
        "A | B\n-|-\n[[Di]] | *x*\n"
    )
    assert cells(first) == [["A", "B"], ["Ada", "Bo"], ["Cy", "a | b\nc & d"]]
    assert (first.heading, second.heading) == ("Ours", "Theirs")
    assert second.rows[-1] == GridRow(14, ("Di", "x"))


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_workbook_gives_each_filled_sheet_as_it_is_shown(book):
    (grid,) = read_bytes(book({"Party": [["Luck", 55.00000000000001, 2.5]]}))
    assert (grid.sheet, cells(grid)) == ("Party", [["Luck", "55", "2.5"]])


def test_a_time_too_large_to_read_is_refused():
    with pytest.raises(Refusal, match=r"too large to read|damaged"):
        read_bytes(xlsx({"Party": [["Name"], [1e20]]}, number_format=46))


@pytest.mark.parametrize("start", ["", "# ", "Name\n"])
@pytest.mark.parametrize("name", ["Žofia ★", "Иван 🐉", "阂哄疚粪", "Ægir’s Þræll"])
@pytest.mark.parametrize("code", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_anything_else(start, name, code):
    assert decode((start + name).encode(code)) == (start + name, True)


def test_other_text_is_read_as_windows_writes_it():
    assert decode("Ægir’s café".encode("cp1252")) == ("Ægir’s café", False)


@given(st.text("=+-@'\";,\t\n a", max_size=8))
def test_guarded_text_starts_no_formula_under_any_separator(text):
    assert unguarded(guarded(text)) == text
    file = io.StringIO()
    csv.writer(file).writerow(["first", guarded(text), "last"])
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(file.getvalue(), newline=""), delimiter=separator):
            assert not any(cell.startswith(tuple("=+-@")) for cell in row)
