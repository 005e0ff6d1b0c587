import pytest

from gmscreen.importing.binder.word import word_page
from gmscreen.refusal import Refusal
from tests.importing.documents import PICTURE, docx, grid, paragraph
from tests.importing.files import put, tables_of
from tests.importing.grids.books import xlsx


@pytest.fixture
def read(tmp_path):
    return lambda *blocks: word_page(put(tmp_path / "Mill.docx", docx(*blocks)))


def test_headings_passages_and_pictures(read):
    text, pictures = read(
        paragraph("The Mill", "Heading 1"),
        paragraph("The wheel turns, though the race is dry.", "Boxed Text"),
        paragraph("Cellar", size=16),
        PICTURE,
    )
    ((name, data),) = pictures.items()
    assert data == b"a map"
    assert text == (
        f"# The Mill\n\n> The wheel turns, though the race is dry.\n\n# Cellar\n\n![](<{name}>)"
    )


def test_a_list_has_the_numbers_that_word_shows(read):
    text, _ = read(
        paragraph("Eel", numbered=1),
        paragraph("Or, in winter:"),
        paragraph("Pie", numbered=1),
        paragraph("Ale", numbered=2),
        paragraph("Gin", numbered=2),
    )
    assert text == "1. Eel\n\nOr, in winter:\n\n2. Pie\n1. Ale\n2. Gin"


def test_a_table_whose_rows_word_numbers(tmp_path):
    rows = ((paragraph("", numbered=1), paragraph(dish)) for dish in ("Eel", "Pie"))
    path = put(tmp_path / "Food.docx", docx(grid(map(paragraph, ("d2", "Dish")), *rows)))
    assert tables_of(path) == [("Food", "d2", [("1", "Eel"), ("2", "Pie")])]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0 and so on", "password"),
        (b"plain words", "damaged"),
        (docx("<w:p>"), "damaged"),
        (xlsx({"A": [["x"]]}), "isn't a Word file"),
    ],
    ids=range(4),
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(Refusal, match=cause):
        word_page(put(tmp_path / "Mill.docx", data))
