import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from PySide6.QtGui import QImage

from gmscreen.importing.binder.bringing import bring
from gmscreen.importing.binder.pdf import pdf_page
from gmscreen.importing.binder.pdf.extraction import read_sheets
from gmscreen.refusal import Refusal
from tests.importing.documents import Box, Printed, column, pdf
from tests.importing.files import put, tables_of


@pytest.fixture
def read(tmp_path):
    return lambda *pages: pdf_page(put(tmp_path / "Book.pdf", pdf(*pages)))[0]


LEFT = """The road runs north to the old mill and
then it turns along the river, where a
ferry waits for those who pay a silver"""
RIGHT = """piece to the woman who keeps the rope.
She will not say who crossed last night
unless somebody mends her leaking boat."""


def test_headings_paragraphs_and_lists(read):
    page = """# The Mill

A well-known miller grinds a dou-
ble measure. His name is very well-
known, at 2*3 sacks_a_day.

• Flour
• Rats, which have eaten through all
  of the sacks

1. Eel
   • raw
2. Pie"""
    assert read(column(page)) == (
        "# The Mill\n\n"
        "A well-known miller grinds a double measure. His name is very well-known, at "
        "2\\*3 sacks\\_a\\_day.\n\n"
        "- Flour\n- Rats, which have eaten through all of the sacks\n1. Eel\n    - raw\n2. Pie"
    )


@pytest.mark.parametrize("drawn", ["in order", "right first", "line by line"])
def test_columns_are_read_in_order_however_they_were_drawn(read, drawn):
    left, right = column(LEFT), column(RIGHT, x=320)
    across = [one for pair in zip(left, right, strict=True) for one in pair]
    page = {"in order": left + right, "right first": right + left, "line by line": across}[drawn]
    assert read(page).split() == f"{LEFT} {RIGHT}".split()


def test_lists_side_by_side_become_one(read):
    page = column("1. A cart        3. A crow\n2. A well        4. A tinker")
    assert read(page) == "1. A cart\n2. A well\n3. A crow\n4. A tinker"


def framed(number, text):
    title = Printed(50, 40, "Barrow Road" if number % 2 else "Chapter One")
    return [title, *column(text), Printed(280, 760, f"Page {number + 10} of 40")]


def test_running_lines_go_and_a_list_runs_on_over_them(read):
    texts = "1. A cart", "2. A well", "3. A crow", "4. A tinker"
    assert read(*(framed(n, text) for n, text in enumerate(texts))) == "\n".join(texts)


def test_words_that_happen_to_head_each_page_stay(read):
    pages = (
        column(f"# Room {n}\n\n\n*Armor Class* 12\nIt is dark in here.", y=40) for n in (1, 2, 3)
    )
    text = read(*pages)
    assert (text.count("# Room"), text.count("Armor Class")) == (3, 3)


def row(y, *cells, font=""):
    places = zip((50, 100, 280), cells, strict=False)
    return [
        Printed(x, y + 12 * n, line, font=font)
        for x, cell in places
        for n, line in enumerate(cell.split("\n"))
    ]


def test_a_table_keeps_its_wrapped_cells_and_runs_on_to_the_next_page(tmp_path):
    header = "d6", "Sight", "Cost"
    first = [
        *column("# Road sights"),
        *row(160, *header, font="bold"),
        *row(174, "1-2", "A cart that has lost\nits wheel", "1 gp"),
        *row(200, "3", "A well", "none"),
    ]
    second = [
        *row(130, *header, font="bold"),
        *row(144, "4-6", "A crow", "2 gp"),
        *column("The road goes on from here to the far hills and the sea.", y=160),
    ]
    rows = [
        ("1-2", "A cart that has lost its wheel", "1 gp"),
        ("3", "A well", "none"),
        ("4-6", "A crow", "2 gp"),
    ]
    assert tables_of(put(tmp_path / "Road.pdf", pdf(first, second))) == [
        ("Road sights", "d6", rows)
    ]


def test_numbers_that_were_drawn_apart_from_their_rows_join_them(read):
    page = [*column("1\n2\n3"), *column("A cart\nA well\nA crow", x=80)]
    assert read(page).endswith("| 1 | A cart |\n| 2 | A well |\n| 3 | A crow |")


def test_a_wide_space_in_two_lines_of_prose_makes_no_table(read):
    page = column(
        "The miller is at home.  He sleeps by the\nfire with his two dogs  and a long knife."
    )
    assert "|" not in read(page)


def test_a_stat_blocks_lines_survive(read):
    block = """# Reed Imp

*Armor Class* 13 (woven reeds and river mud)
*Hit Points* 9 (2d6 + 2)
*STR      DEX      CON*
8 (-1)   16 (+3)  12 (+1)
*Senses* darkvision 60 ft., passive
Perception 11
*Sting.* Melee Weapon Attack: +5 to hit, one
target. Hit: 5 (1d4 +
3) piercing damage."""
    assert [line for line in read(column(block)).split("\n") if line] == [
        "# Reed Imp",
        "**Armor Class** 13 (woven reeds and river mud)",
        "**Hit Points** 9 (2d6 + 2)",
        "| STR | DEX | CON |",
        "|---|---|---|",
        "| 8 (-1) | 16 (+3) | 12 (+1) |",
        "**Senses** darkvision 60 ft., passive Perception 11",
        "**Sting.** Melee Weapon Attack: +5 to hit, one target. Hit: 5 (1d4 + 3) piercing damage.",
    ]


def locked(password):
    writer = PdfWriter(io.BytesIO(pdf(column("The vault is empty."))))
    writer.encrypt(password, "the publisher's", algorithm="RC4-128")
    return writer.write(io.BytesIO())[1].getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf([], []), "a scan"),
        (pdf(*[[Printed(50, 770, "Bought by a reader")]] * 3), "a scan"),
        (locked("sesame"), "locked with a password"),
        (b"%PDF-1.4 and no more", "damaged"),
    ],
    ids=range(4),
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(Refusal, match=cause):
        pdf_page(put(tmp_path / "Book.pdf", data))


def test_a_file_that_opens_without_a_password_is_read(tmp_path):
    assert pdf_page(put(tmp_path / "Book.pdf", locked("")))[0] == "The vault is empty."


def test_the_gm_is_told_of_scanned_pages_and_sees_the_progress(tmp_path):
    shares = []
    path = put(tmp_path / "Book.pdf", pdf(column(LEFT), [], []))
    (left_out,) = bring([path], lambda name, share: shares.append(share)).left_out
    assert "2 of its 3 pages are scans" in left_out
    assert shares == sorted(shares)
    assert len(set(shares)) > 2


PIECES = st.tuples(
    st.sampled_from((50, 62, 110, 200, 320, 400)),
    st.integers(0, 14),
    st.sampled_from(("W", "W W W W W", "W.", "7", "3.", "•", "• W", "2. W", "W    W", "W-")),
    st.sampled_from((10, 10, 10, 16)),
    st.sampled_from(("", "", "bold")),
)


@settings(max_examples=60)
@given(pages=st.lists(st.lists(PIECES, max_size=25, unique_by=lambda p: p[:2]), max_size=2))
def test_no_word_is_lost_however_a_page_is_laid_out(tmp_path_factory, pages):
    names = (f"w{n}x" for n in range(1000))
    printed = [
        [
            Printed(x, 130 + 12 * y, re.sub("W", lambda _: next(names), text), *style)
            for x, y, text, *style in page
        ]
        for page in [[(50, 0, "W")], *pages]
    ]
    path = put(tmp_path_factory.getbasetemp() / "Tangle.pdf", pdf(*printed))
    # Not the words as drawn, since PDFium reads a letter that is printed over its like only once.
    lines = (line.text for sheet in read_sheets(path) for line in sheet.lines)
    wanted = re.findall(r"w\d+x", " ".join(lines))
    assert sorted(re.findall(r"w\d+x", pdf_page(path)[0])) == sorted(wanted)


@pytest.mark.parametrize(
    ("grey", "boxed", "written"),
    [
        (0.9, "Soot streaks the walls.", "> Soot streaks the walls."),
        (1, "Soot streaks the walls.", "Soot streaks the walls."),
        (0.9, "*Tactics.* The orcs flee.", "**Tactics.** The orcs flee."),
    ],
)
def test_plain_sentences_on_a_tinted_box_are_for_reading_aloud(read, grey, boxed, written):
    page = [Box(45, 185, 300, 22, grey), *column(f"{LEFT}.\n\n\n\n{boxed}")]
    assert read([*page, *column("A rat hides here.", y=240)]).split("\n\n")[1:] == [
        written,
        "A rat hides here.",
    ]


def test_a_page_with_a_map_is_kept_as_a_picture_and_its_numbers_leave_the_text(tmp_path):
    walls = [Box(300 + 6 * n, 400, 1, 300, 0) for n in range(40)]
    numbers = [Printed(320 + 30 * n, 420 + 50 * n, str(n + 1)) for n in range(5)]
    book = pdf([*walls, *column(LEFT), *numbers], column("# Cellar\n\nIt is damp."))
    text, pictures, _ = pdf_page(put(tmp_path / "Mill.pdf", book))
    ((name, data),) = pictures.items()
    assert text.split("\n\n")[1:] == [f"![]({name})", "# Cellar", "It is damp."]
    picture = QImage.fromData(data)
    assert picture.height() in (1399, 1400) and picture.pixelColor(9, 9).lightness() > 99
    assert min(picture.pixelColor(x, 700).lightness() for x in range(30, 45)) < 99


ROOMS = [Box(60, 200, 100, 70), Box(160, 225, 70, 22), Box(230, 200, 110, 160)]
KEYS = [Printed(100, 240, "A1", 14), Printed(185, 240, "A2", 14), Printed(270, 280, "A3", 14)]
WALLS = [Box(60 + 30 * n, 200, 1, 120, 0) for n in range(8)] + [Box(60, 200, 210, 1, 0)]


def test_a_small_map_is_kept_and_its_keys_are_no_headings(tmp_path):
    page = [*column(LEFT + "."), *ROOMS, *KEYS, *column("# A1. Camp\n\nIt smokes.", y=400)]
    after = column("It is warm.\n\n\n# A2. Hall\n\nIt is cold.")
    text, pictures, _ = pdf_page(put(tmp_path / "Bell.pdf", pdf(page, after, column(RIGHT))))
    ((name, data),) = pictures.items()
    wanted = [f"![]({name})", "# A1. Camp", "It smokes.", "It is warm.", "# A2. Hall"]
    assert text.split("\n\n")[1:6] == wanted
    # It is cut to the rooms, 280 by 160, so that the players can be shown it.
    picture = QImage.fromData(data)
    assert picture.width() / picture.height() == pytest.approx(296 / 176, rel=0.03)


@pytest.mark.parametrize(
    ("drawn", "times", "kept"),
    [
        (WALLS, 1, 1),
        (WALLS, 3, 0),
        ([Box(60, 200, 210, 120)], 1, 0),
        ([*WALLS, *column("1    2    3\n2    3    4\n3    4    5", 65, 220)], 1, 0),
    ],
    ids=["a plan", "an ornament", "an empty box", "a ruled table"],
)
def test_a_drawing_with_no_keys_is_kept_too(tmp_path, drawn, times, kept):
    pages = [[*column(LEFT), *(drawn if n < times else [])] for n in range(4)]
    assert len(pdf_page(put(tmp_path / "Plan.pdf", pdf(*pages)))[1]) == kept


@pytest.mark.parametrize(
    ("page", "wanted"),
    [
        (
            [
                Printed(50, 130, "Medium humanoid (any race), any alignment", font="italic"),
                *column("*Armor Class* 12 (leather armor)", y=142),
            ],
            "alignment*\n**Armor Class** 12",
        ),
        (
            column("*Swell (Recharges after a Short or a*\n*Long Rest).* It doubles in size."),
            "**Swell (Recharges after a Short or a Long Rest).** It doubles",
        ),
        (
            column("*Long Spear (In Its Human Form Only).*\nMelee Weapon Attack: +5 to hit"),
            "Only).** Melee",
        ),
        (
            column("It bites at +5 to hit, one target. Hit:")
            + column("7 (2d6) piercing damage.", 320, 110),
            "Hit: 7 (2d6)",
        ),
        (
            column("Skills    Arcana    +2,    History    +6,\nStealth   +5"),
            "Skills Arcana +2, History +6, Stealth +5",
        ),
        (
            [
                *column("*Str* +3, Dex -2, Con +2, Int -5,\n*Wis* +0, and then at the last,"),
                *column("*Cha* -2", x=242, y=142),
                *column("*Slow* It has no reactions.", y=154),
            ],
            "**Cha** -2\n**Slow**",
        ),
        (
            [
                *row(130, "STR", "DEX", "CON", font="bold"),
                *row(144, "30\n(+10)", "8 (-1)", "9 (-1)"),
            ],
            "| 30 (+10) | 8 (-1) | 9 (-1) |",
        ),
    ],
    ids=["kind", "long name", "whole line", "next column", "justified", "last", "score"],
)
def test_a_stat_block_survives_a_narrow_column(read, page, wanted):
    assert wanted in read(page)


def test_a_list_of_names_keeps_a_line_for_each(read):
    names = "Calm Emotions\nLocate Animals or Plants\nLocate Object\nKnock"
    assert read(column(names)) == names


def test_rows_stay_apart_beside_a_number_that_is_centred_on_them(tmp_path):
    rows = ["d2    d3    Move", "      1     Ash", "1     2     Bone", "      3     Coal"]
    rows += ["      1     Dust", "2     2     Elm", "      3     Fern"]
    ((_, dice, found),) = tables_of(put(tmp_path / "Moves.pdf", pdf(column("\n".join(rows)))))
    assert (dice, found[0], found[3]) == ("d2*10+d3", ("11", "Ash"), ("21", "Dust"))


def test_a_row_whose_cells_are_evenly_spaced_stays_in_its_table(tmp_path):
    rows = [
        "d6  Find    d6  Find",
        "1  ash      4  elm",
        "2  bellows  5  fern",
        "3  ox       6  yew",
    ]
    ((_, dice, found),) = tables_of(put(tmp_path / "Finds.pdf", pdf(column("\n".join(rows)))))
    assert (dice, [find for _, find in found]) == (
        "d6",
        ["ash", "bellows", "ox", "elm", "fern", "yew"],
    )


@pytest.mark.parametrize("rise", [1, 3])
def test_a_fraction_is_not_joined_to_the_whole_number_before_it(read, rise):
    fraction = [Printed(104, 130 - rise, "1", 6), Printed(107.6, 130, "/2 stone.")]
    assert read([Printed(50, 130, "It is ×24"), *fraction]) == "It is ×24 1/2 stone."


@pytest.mark.parametrize(("corners", "pages", "kept"), [(60, 1, 1), (4, 1, 0), (60, 3, 0)])
def test_a_one_page_dungeon_keeps_its_drawing(tmp_path, corners, pages, kept):
    wall = "300 100 m " + "".join(f"{300 + n} {100 + n % 2 * 90} l " for n in range(corners)) + "S"
    book = pdf(*[[wall, *column(LEFT)]] * pages)
    assert len(pdf_page(put(tmp_path / "Cave.pdf", book))[1]) == kept


@pytest.mark.parametrize("drawn", ["cell by cell", "line by line"])
def test_a_range_that_wraps_in_its_column_is_one_number(tmp_path, drawn):
    page = [
        *row(130, "d100", "Sight", font="bold"),
        *row(144, "01–\n40", "A cart that has lost\nits wheel"),
        *row(170, "41–90", "A well"),
        *row(184, "91–\n100", "A crow"),
    ]
    page = sorted(page, key=lambda one: one.y) if drawn == "line by line" else page
    ((_, _, rows),) = tables_of(put(tmp_path / "Road.pdf", pdf(page)))
    assert rows == [
        ("1-40", "A cart that has lost its wheel"),
        ("41-90", "A well"),
        ("91-100", "A crow"),
    ]


ABOVE, BELOW, BAR = Box(50, 186, 300, 1, 0), Box(50, 208, 300, 1, 0), Box(42, 190, 2, 14, 0)


@pytest.mark.parametrize(
    ("rules", "ink", "font", "is_told"),
    [
        ((ABOVE, BELOW), "0.4 0.2 0 rg", "", True),
        ((ABOVE, BELOW), "0 g", "italic", True),
        ((BAR,), "0 g", "italic", True),
        ((ABOVE, BELOW), "0 g", "", False),
        ((ABOVE,), "0.4 0.2 0 rg", "", False),
        ((), "0.4 0.2 0 rg", "italic", False),
    ],
)
def test_ruled_off_sentences_in_a_type_of_their_own_are_for_reading_aloud(
    read, rules, ink, font, is_told
):
    told = [ink, Printed(50, 200, "Soot streaks the walls.", font=font), "0 g"]
    text = read([*rules, *column(f"{LEFT}."), *told, *column("A rat hides here.", y=240)])
    assert [line[0] == ">" for line in text.split("\n\n")] == [False, is_told, False]


def test_a_book_that_breaks_no_words_keeps_the_hyphen_at_a_lines_end(read):
    page = f"{LEFT}.\n\n" * 8 + "The rope is held by a pale and slack-\njawed boy."
    assert read(column(page)).endswith("slack-jawed boy.")


def test_a_book_that_breaks_words_keeps_the_hyphen_of_a_plain_compound(read):
    page = "The rope is held by a pale and gray-\nhaired woman, who is wait-\ning."
    assert read(column(page)).endswith("gray-haired woman, who is waiting.")


def test_a_tag_at_the_far_side_of_a_heading_is_parted_from_its_name(read):
    heading = [Printed(50, 110, "A2. Mill", 15, "bold"), Printed(240, 110, "Low 2", 15, "bold")]
    assert read([*heading, *column(LEFT)]).startswith("# A2. Mill · Low 2\n")


def test_a_wide_line_above_breaks_no_justified_paragraph(read):
    lines = [
        f"{name} went down to the mill and then met" for name in ("Al", "Bo", "Cy", "Di", "Ed")
    ]
    subtitle = column("An adventure for four characters who have never seen a mill.", y=100)
    assert read([*subtitle, *column("\n".join(lines))]).endswith(" ".join(lines))


def test_a_die_that_fills_its_column_still_heads_its_table(read):
    header = [Printed(50, 118, "d4", font="bold"), Printed(66, 118, "Rumour", font="bold")]
    rows = [
        one
        for n, words in enumerate(("Eels", "Rats", "Owls", "Bats"))
        for one in (Printed(52, 130 + 12 * n, str(n + 1)), Printed(66, 130 + 12 * n, words))
    ]
    assert read([*header, *rows]).startswith("| d4 | Rumour |\n|---|---|\n| 1 | Eels |")


@pytest.mark.parametrize(("stated", "title"), [("The Mill", "The Mill"), ("Untitled-3", "PZ01")])
def test_a_book_goes_by_its_title_if_its_properties_and_first_heading_agree(
    tmp_path, stated, title
):
    writer = PdfWriter(clone_from=io.BytesIO(pdf(column(f"# The Mill\n\n{LEFT}"))))
    writer.add_metadata({"/Title": stated})
    writer.write(path := tmp_path / "PZ01.pdf")
    assert [name for name, _ in bring([path]).pages] == [title]
