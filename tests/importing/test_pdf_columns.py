"""Each column is read to its foot, in whatever order a program draws the page."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.binder.monsters.page import read_monsters
from gmscreen.importing.binder.pdf import pdf_page
from tests.importing.documents import Printed, column, pdf
from tests.importing.files import put

NAMES = "Adder", "Boar", "Crab", "Drake", "Eel", "Fox", "Gull", "Hare", "Imp"
FILLER = "It waits in the tall reeds."


def creature(number, x, y, length):
    """Return its name, its level at the far right, and its fields."""
    fields = f"*Armor Class* {10 + number}\n*Hit Points* {20 + number}" + f"\n{FILLER}" * length
    level = Printed(x + 105, y, f"CREATURE {number}", 6 * 2, "bold")
    return [Printed(x, y, NAMES[number], 12, "bold")], [level], column(fields, x, y + 26)


def bestiary(lengths, top=130, first=0):
    """`lengths` are, for each column, how many lines of prose each of its creatures has."""
    creatures = []
    for place, of_column in enumerate(lengths):
        y = top
        for length in of_column:
            creatures.append(creature(first + len(creatures), 10 + 200 * place, y, length))
            y += 72 + 12 * length
    return creatures


def whole(creatures):
    return [one for parts in creatures for part in parts for one in part]


def only(creatures, *kinds):
    return [one for parts in creatures for kind in kinds for one in parts[kind]]


DRAWINGS = {
    "in order": whole,
    "levels first": lambda all_: only(all_, 1) + only(all_, 0, 2),
    "headings last": lambda all_: only(all_, 2) + only(all_, 0, 1),
    "every other last": lambda all_: whole(all_[::2]) + whole(all_[1::2]),
    "backwards": lambda all_: whole(all_[::-1]),
}


def found(folder, page):
    text = pdf_page(put(folder / "Beasts.pdf", pdf(page)))[0]
    levels = re.findall(r"^#+ (\w+) · CREATURE (\d)$", text, re.MULTILINE)
    assert levels == [(name, str(number)) for number, name in enumerate(NAMES[: len(levels)])]
    return [(one.name, one.ac, one.hp) for one in read_monsters("Beasts", text)], len(levels)


def wanted(count):
    return [(name, 10 + n, 20 + n) for n, name in enumerate(NAMES[:count])], count


@pytest.mark.parametrize("drawn", DRAWINGS)
@settings(max_examples=15)
@given(st.lists(st.lists(st.integers(2, 4), min_size=3, max_size=3), min_size=2, max_size=3))
def test_each_creature_keeps_its_name_and_numbers(tmp_path_factory, drawn, lengths):
    creatures = bestiary(lengths)
    page = [Printed(10, 90, "Beasts of the Marsh and Fen", 24), *DRAWINGS[drawn](creatures)]
    assert found(tmp_path_factory.getbasetemp(), page) == wanted(len(creatures))


@pytest.mark.parametrize("title", ["Fen", "Beasts of the Far Fen"])
@pytest.mark.parametrize("drawn", ["in order", "levels first", "headings last", "every other last"])
def test_a_heading_over_the_page_begins_new_columns(tmp_path, title, drawn):
    heading = [], [], [Printed(10, 370, title, 24)]
    creatures = [*bestiary([[2, 5], [5, 2]]), heading, *bestiary([[2, 5], [5, 2]], 410, 4)]
    assert found(tmp_path, DRAWINGS[drawn](creatures)) == wanted(8)


def words(folder, page):
    return re.findall(r"w\d+", pdf_page(put(folder / "Book.pdf", pdf(page)))[0])


def prose(number, x, y, width=5):
    return column("\n".join([f"w{number}" + " reed" * width] * 3), x, y)


def test_a_centred_title_comes_before_both_columns(tmp_path):
    left = [Printed(100, 130, "w1", 15), *prose(2, 50, 160, 7)]
    right = [Printed(400, 130, "w3", 15), *prose(4, 320, 160, 7)]
    page = [Printed(240, 90, "w0 Beasts", 24), *left, *right]
    assert list(dict.fromkeys(words(tmp_path, page))) == ["w0", "w1", "w2", "w3", "w4"]


def test_columns_that_flow_around_a_box_are_not_cut_at_it(tmp_path):
    places = (50, 130), (50, 300), (320, 130), (320, 300), (200, 210)
    page = [one for number, (x, y) in enumerate(places) for one in prose(number, x, y)]
    assert [w for w in dict.fromkeys(words(tmp_path, page)) if w != "w4"] == [
        "w0",
        "w1",
        "w2",
        "w3",
    ]


def test_a_note_in_the_margin_stays_by_its_paragraph(tmp_path):
    page = prose(0, 50, 130, 10) + prose(1, 450, 142, 2) + prose(2, 50, 180, 10)
    assert list(dict.fromkeys(words(tmp_path, page))) == ["w0", "w1", "w2"]


def test_the_title_of_a_wide_table_follows_both_columns(tmp_path):
    page = [*prose(1, 320, 130), *prose(0, 50, 130), Printed(50, 200, "w2"), *prose(3, 50, 230, 16)]
    assert list(dict.fromkeys(words(tmp_path, page))) == ["w0", "w1", "w2", "w3"]
