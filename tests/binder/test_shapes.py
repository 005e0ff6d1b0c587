"""Each shape of table, and every total of each against its row."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.binder.blocks import Listing, Paragraph, PlainTable
from gmscreen.binder.index import WHOLE_NAME
from gmscreen.binder.numbers import spelled
from gmscreen.binder.reading import read_page
from gmscreen.binder.spans import CodeSpan, DiceSpan, Link, Picture, one_line
from gmscreen.wording.binder import added_words
from tests.binder.shelf import binder_of

D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


def spread(*rows):
    return {total: words for low, high, words in rows for total in range(low, high + 1)}


WEATHER = spread((1, 1, "Fog"), (2, 2, "Rain"), (3, 5, "Wind"), (6, 6, "Sun"))
FOUR = dict(enumerate(["Fog", "Rain", "Wind", "Sun"], 1))
MOOD = spread((2, 5, "Cold"), (6, 9, "Wary"), (10, 12, "Warm"))
LOOT = spread((1, 10, "Tin"), (11, 95, "Salt"), (96, 100, "Amber"))
DEVICES = {
    1: "A hollow cane that holds 2 darts and 10 feet of cord",
    2: "A one-eyed mask with 3 spare lenses",
    3: "Chalk",
    4: "A bell that rings at dusk",
}
SHAPES = {
    "list": ("1. Fog\n2. Rain\n3. Wind\n4. Sun", "d4", FOUR),
    "all ones": ("1. Fog\n1. Rain\n1. Wind\n1. Sun", "d4", FOUR),
    "list with a range": ("1. Fog\n2. Rain\n3-5. Wind\n6. Sun", "d6", WEATHER),
    "brackets": ("Look up.\n1) Fog\n2) Rain\n3–5) Wind\n6) Sun", "d6", WEATHER),
    "colons": ("1: Fog\n2: Rain\n3 - 5: Wind\n6: Sun", "d6", WEATHER),
    "bold": ("**1.** Fog\n**2**. Rain\n**3-5.** Wind\n**6.** Sun", "d6", WEATHER),
    "bold and bare": ("**1** Fog\n**2** Rain\n**3-5** Wind\n**6** Sun", "d6", WEATHER),
    "spaced out": ("1. Fog\n\n2. Rain\n\n3,4,5. Wind\n\n6. Sun", "d6", WEATHER),
    "dashes": ("1 - Fog\n2 - Rain\n3-5 - Wind\n6 - Sun", "d6", WEATHER),
    "windows": ("1.\tFog\r\n2.\tRain\r\n3-5.\tWind\r\n6.\tSun\r\n", "d6", WEATHER),
    "quoted": ("> [!tip] Sky\n> 1. Fog\n> 2. Rain\n> 3-5. Wind\n> 6. Sun", "d6", WEATHER),
    "numbered bullets": ("- 1: Fog\n- **2** Rain\n- 3-5: Wind\n- 6 Sun", "d6", WEATHER),
    "bullets under a die": ("## Sky (d4)\n- Fog\n- Rain\n- Wind\n- Sun", "d4", FOUR),
    "bullets that share a die": (
        "## d4 Sky\n- Fog\n- Sun",
        "d4",
        spread((1, 2, "Fog"), (3, 4, "Sun")),
    ),
    "bullets that miss their die": ("## d6 Sky\n- Fog\n- Rain\n- Wind\n- Sun", "d4", FOUR),
    "header": ("|2d6|Mood|\n|-|-|\n|2-5|Cold|\n|6-9|Wary|\n|10+|Warm|", "2d6", MOOD),
    "open ends": ("|Roll|Mood|\n|-|-|\n|5 or less|Cold|\n|6–9|Wary|\n|10+|Warm|", "2d6", MOOD),
    "signs": ("|Roll|Mood|\n|-|-|\n|5-|Cold|\n|6 to 9|Wary|\n|>9|Warm|", "2d6", MOOD),
    "implied 2d6": ("|#|Mood|\n|-|-|\n|2-5|Cold|\n|6-9|Wary|\n|10-12|Warm|", "2d6", MOOD),
    "implied 3d6": ("3-10. Low\n11-18. High", "3d6", spread((3, 10, "Low"), (11, 18, "High"))),
    "from and to": ("|Min|Max|Mood|\n|-|-|-|\n|2|5|Cold|\n|6|9|Wary|\n|10|12|Warm|", "2d6", MOOD),
    "broken in two": (
        "|d4|X|\n|-|-|\n|1|Fog|\n|2|Rain|\n\n|d4|X|\n|-|-|\n|3|Wind|\n|4|Sun|",
        "d4",
        FOUR,
    ),
    "numbers lost": ("Skies\nd4 Sky\nFog\nRain\nWind\nSun", "d4", FOUR),
    "numbers lost under a heading": ("# Sky (d4)\nFog\nRain\nWind\nSun\n\nSo.", "d4", FOUR),
    "no header": ("|2-5|Cold|\n|-|-|\n|6-9|Wary|\n|10-12|Warm|", "2d6", MOOD),
    "die last": ("|Mood|2d6|\n|-|-|\n|Cold|2-5|\n|Wary|6-9|\n|Warm|10+|", "2d6", MOOD),
    "empty header": (
        "| | |\n|-|-|\n|**1d%**|**Loot**|\n|**01–10**|Tin|\n|11–95|Salt|\n|96–00|Amber|",
        "d100",
        LOOT,
    ),
    "dice roller": (
        "|dice: 1d100|Loot|\n|-|-|\n|01-10|Tin|\n|11-95|Salt|\n|96-100|Amber|\n^loot",
        "d100",
        LOOT,
    ),
    "from 00": (
        "00-09. Tin\n10-99. Salt",
        "d100",
        spread((1, 9, "Tin"), (10, 99, "Salt"), (100, 100, "Tin")),
    ),
    "0 is ten": ("1-9. Tin\n0. Salt", "d10", spread((1, 9, "Tin"), (10, 10, "Salt"))),
    "d66": ("\n".join(f"{n} Row{n}" for n in D66), "d66", {n: f"Row{n}" for n in D66}),
    "d66 in ranges": (
        "|1d66|X|\n|-|-|\n|11-36|Low|\n|41-66|High|",
        "d66",
        {n: "Low" if n < 40 else "High" for n in D66},
    ),
    "66 rows": (
        "\n".join(f"{n}. Row{n}" for n in range(1, 67)),
        "1d66",
        {n: f"Row{n}" for n in range(1, 67)},
    ),
    "folded": ("|d4|Sky|d4|Sky|\n|-|-|-|-|\n|1|Fog|3|Wind|\n|2|Rain|4|Sun|", "d4", FOUR),
    "folded across": ("||||||\n|-|-|-|-|-|\n|1|Fog||2|Rain|\n|3|Wind||4|Sun|", "d4", FOUR),
    "folded unevenly": (
        "|d6|Sky|d6|Sky|\n|-|-|-|-|\n|1|Fog|6|Sun|\n|2|Rain|||\n|3-5|Wind|",
        "d6",
        WEATHER,
    ),
    "html": (
        "<table>\n<tr><th colspan=2>Sky</th></tr><tr><th>d6<th>Sky\n<tr><td>1<td>Fog\n\n"
        "<tr><td><b>2</b></td><td><p>Rain</p></td></tr><tr><td>3&ndash;5<td>Wind<tr><td>6<td>Sun"
        "</table>",
        "d6",
        WEATHER,
    ),
    "html list": ("<ol><li>Fog<li>Rain</li>\n<li>Wind<li>Sun</ol>", "d4", FOUR),
    "tabs": ("d6\tSky\n1\tFog\n2\tRain\n3–5\tWind\n6\tSun", "d6", WEATHER),
    "a cell to a line": ("Sky\nd6\nResult\n1\nFog\n2\nRain\n3–5\nWind\n6\nSun", "d6", WEATHER),
    "a cell to a paragraph": (
        "d4\n\nSky\n\n1\n\nFog\n\n2\n\nRain\n\n3\n\nWind\n\n4\n\nSun",
        "d4",
        FOUR,
    ),
    "pdf": (
        "Gadgets\nd4 Device\n1 A hollow cane that holds\n2 darts and\n10 feet of cord\n2 A one-\n"
        "eyed mask with\n3 spare lenses\n3 Chalk\n4 A bell that rings\nat dusk\n\nMore prose.",
        "d4",
        DEVICES,
    ),
    "pdf run together": (
        "Gadgets\nd4 Device\n1 A hollow cane that holds 2 darts and 10 feet of cord 2 A one-eyed\n"
        "mask with 3 spare lenses 3 Chalk 4\nA bell that rings at dusk",
        "d4",
        DEVICES,
    ),
}


def only_table(text):
    (table,) = read_page("Page", text).random_tables
    return table


@pytest.mark.parametrize("shape", SHAPES)
def test_every_total_brings_up_its_row(shape):
    text, dice, expected = SHAPES[shape]
    table = only_table(text)
    assert table.dice == dice
    found = {
        total: "+".join(one_line(table.rows[row].cells[0]) for row in rows)
        for total, rows in table.rows_by_total.items()
    }
    assert found == expected


def test_gaps_and_overlaps_are_found():
    table = only_table("## Sky (d8)\n1-2. Fog\n2. Rain\n5-6. Wind")
    assert (spelled(table.gaps), spelled(table.overlaps)) == ("3–4, 7–8", "2")


def test_each_row_has_its_chance():
    table = only_table(SHAPES["header"][0])
    assert [table.chance(row) for row in range(3)] == [Fraction(n, 36) for n in (10, 20, 6)]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("- rope\n- lamp", Listing),
        ("- 3 torches\n- 10 rations", Listing),
        ("1. Only one", Listing),
        ("|Year|Event|\n|-|-|\n|1066|War|\n|1067|Peace|", PlainTable),
        ("|Cost|Item|\n|-|-|\n|1|Nail|\n|50|Lamp|\n|200|Horse|", PlainTable),
        ("2 guards stand here.\n3 more sleep.", Paragraph),
        ("It fell in the year\n1066. Nobody came.", Paragraph),
    ],
)
def test_what_only_looks_numbered_is_left_alone(text, kind):
    document = read_page("Page", text)
    assert [type(block) for block in document.blocks] == [kind]
    assert not document.random_tables


def names(text):
    return [(table.name, table.dice) for table in read_page("Page", text).random_tables]


def test_tables_are_named_by_heading_then_caption():
    assert names("1. a\n2. b\n## Rumours (1d2)\nAsk.\n1. a\n2. b") == [
        ("Page", "d2"),
        ("Rumours", "d2"),
    ]
    assert names("# Inn\n**Food**\n1. a\n2. b\n\n**Drink**\n1. a\n2. b\n3. c") == [
        ("Food", "d2"),
        ("Drink", "d3"),
    ]
    assert names("# A\n1. a\n2. b\n# A\n1. a\n2. b") == [("A", "d2"), ("A (2)", "d2")]
    assert names("`dice: [[^a]]`\n\n1. a\n2. b\n^easy-ones\n\n1. a\n2. b\n^hard") == [
        ("easy ones", "d2"),
        ("hard", "d2"),
    ]
    assert names("<h3>Beasts (rare, d2)</h3>\n\n- a\n- b") == [("Beasts (rare)", "d2")]


def test_tables_pasted_one_after_another_keep_their_titles():
    text = "Gadgets\nd2 Device\n1 Cane\n2 Long\nrope\nOdd Hats\nd3 Hat\n1 Cap\n2 Fez\n3 Hood"
    assert names(text) == [("Gadgets", "d2"), ("Odd Hats", "d3")]
    assert one_line(read_page("", text).tables[0].rows[1].cells[0]) == "Long rope"


def test_tables_side_by_side_and_numbers_for_each_place():
    assert names("|d2|Name|d3|Job|\n|-|-|-|-|\n|1|Al|1|Cook|\n|2|Bo|2|Page|\n|||3|Spy|") == [
        ("Name", "d2"),
        ("Job", "d3"),
    ]
    text = "|Wood|Hill|Beast|\n|-|-|-|\n|1-4|1|Boar|\n|—|2-5|Goat|\n|5-6|6-8|Owl|"
    assert names(text) == [("Wood", "d6"), ("Hill", "d8")]
    text = "|d6|Salt|Wool|\n|-|-|-|\n|Spring|1-4|5-6|\n|Autumn|1|2-6|"
    assert names(text) == [("Spring", "d6"), ("Autumn", "d6")]
    assert one_line(read_page("", text).tables[1].rows[1].cells[0]) == "Wool"


def spans_of(text):
    return [span for span in read_page("", text).blocks[0].spans if span.text.strip()]


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("2d6", "2d6"),
        ("1d4 + 1", "1d4+1"),
        ("3d6 × 1,000", "3d6*1000"),
        ("d20+5 vs 15", "d20+5 vs 15"),
        ("[[1d6]]", "1d6"),
        ("[[/r 2d4 # rats]]{some}", "2d4"),
        ("`dice: 1d4|noform`", "1d4"),
        ("`1d%`", "1d100"),
    ],
)
def test_dice_in_the_text(text, notation):
    (roll,) = spans_of(text)
    assert isinstance(roll, DiceSpan)
    assert roll.notation == notation


def test_links_lines_and_pictures():
    assert spans_of("[[Inn#Cellar|down]] `party save` ![[map.png|200]] `dice: [[A/B.md#^id]]`") == [
        Link("down", "Inn", "Cellar"),
        CodeSpan("party save"),
        Link("B", "A/B", "^id", rolls=True),
    ]
    assert read_page("", "![[map.png|200]]").blocks[0].spans == (Picture("", "map.png"),)
    cell = only_table("|d2|X|\n|-|-|\n|1|[[Inn|here]]|\n|2|b|").rows[0].cells
    assert cell == ((Link("here", "Inn"),),)


def test_front_matter_comments_and_code_hold_no_tables():
    text = "---\ntags:\n  - a\n---\n%%\n1. a\n2. b\n%%\n```\n1. a\n2. b\n```\n<name> r2d2"
    document = read_page("", text)
    assert not document.tables
    assert (one_line(document.blocks[-1].spans), document.blocks[-1].line) == ("<name> r2d2", 12)


PIECES = ["1", "2", "0", "00", "-", ". ", " ", "\n", "\n\n", "|", "|-|-|", "d6", "d0", "# ", "- "]
PIECES += [
    "a",
    "B",
    "[[",
    "]]",
    "`",
    "\t",
    "<table>",
    "<tr>",
    "<td>",
    "+",
    "**",
    "> ",
    "^x",
    "<ol>",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_can_be_read(text):
    for table in read_page("Page", text).tables:
        assert table.row_count
        assert all(len(row.cells) == len(table.columns) for row in table.rows)
        assert not set(table.gaps) & set(table.overlaps)


NAMED = [
    "Ada\nBo\nCy",
    "<h3>Beasts (d2)</h3>\n\n- a\n- b\n^wild-ones\n\n1. a\n2. b",
    "# Inn\n**Food**\n1. a\n2. b\n\nDrink (d3)\n- a\n- b\n- c",
    "# A\n1. a\n2. b\n# A\n1. a\n2. b",
    "Old Hats\n===\nWorn once.\n\n- Fez\n- Cap\n\n^hats\n## [[Inn|The cellar]] (1d2)\n- a\n- b",
    "|d6|Salt|Wool|\n|-|-|-|\n|Spring|1-4|5-6|\n|Autumn|1|2-6|",
    "|d2|Name|d3|Job|\n|-|-|-|-|\n|1|Al|1|Cook|\n|2|Bo|2|Page|\n|||3|Spy|",
    "<table><caption>Odd <i>smells</i></caption><tr><td>1<td>a<tr><td>2<td>b</table>",
    "## Kit\n|Item|Cost|\n|-|-|\n|Rope|a penny|",
]


@pytest.mark.parametrize("text", [*NAMED, *(text for text, _, _ in SHAPES.values())])
def test_skimming_misses_no_name(text):
    binder = binder_of(Page=text)
    for table in binder.pages[0].document.tables:
        for name in (table.name, *table.other_names):
            assert binder.table_named(name, WHOLE_NAME), name


@pytest.mark.parametrize(
    ("die", "labels", "chances"),
    [
        ("d20", ("Nat 1", "2-19", "Natural 20"), ("1/20", "9/10", "1/20")),
        ("4dF", ("-4 to -1", "0", "1-4"), ("31/81", "19/81", "31/81")),
    ],
)
def test_natural_faces_and_fate_dice(die, labels, chances):
    text = f"| {die} | Mood |\n|-|-|\n" + "".join(f"| {label} | x |\n" for label in labels)
    (table,) = read_page("Mood", text).tables
    assert [table.chance(place) for place in range(3)] == list(map(Fraction, chances))


def test_a_die_that_the_rows_do_not_fit_is_told():
    pages = binder_of(Mood="| d20 | Mood |\n|-|-|\n| low | a |\n| mid | b |\n| top | c |").pages
    assert added_words(pages).endswith("No numbers for a d20 were read, so each row is as likely.")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 - 2 rats\n2 - 1 cube\n3-4 - Nothing", {"1": "2 rats", "2": "1 cube", "3–4": "Nothing"}),
        ("1 - 2 rats\n2 - 3 bats\n3 - 4 cats", {"1": "2 rats", "2": "3 bats", "3": "4 cats"}),
        ("1 - 2 Rats\n3 - 4 Bats", {"1–2": "Rats", "3–4": "Bats"}),
    ],
)
def test_a_spaced_dash_is_a_range_only_where_the_next_row_says_so(text, rows):
    (table,) = read_page("Page", f"Roll 1d4 for the vermin:\n{text}").tables
    assert {spelled(row.numbers): one_line(row.cells[0]) for row in table.rows} == rows
    assert "Vermin" in (table.name, *table.other_names)


@pytest.mark.parametrize(
    "text",
    [
        "|d6|Sky|\n|-|-|\n|1|Fog|\n|2|Rain|\n|3-5|Wind|\n|6\\*|Sun|",
        "|Sky|Roll|\n|-|-|\n|Fog|1|\n|Rain|2|\n|Wind|3-5|\n|Sun|6|",
        "|Sky|Min roll|Max roll|\n|-|-|-|\n|Fog|1|1|\n|Rain|2|2|\n|Wind|3|5|\n|Sun|6|6|",
        "Roll 1d4 times on this table:\n1. Fog\n2. Rain\n3-5. Wind\n6. Sun",
        "1. Fog\n2. Rain\n\nIn the hills, too:\n\n3-5. Wind\n6. Sun",
        "d6 Sky\n1 Fog\n2 Rain\nd6 Sky\n3-5 Wind\n6 Sun",
        "<table><tr><td>1<td>Fog<tr><td>2<td>Rain<tr><td>3<td rowspan=2>Wind<tr><td>4-5"
        "<tr><td>6<td>Sun</table>",
    ],
)
def test_untidy_tables_give_every_face_its_row(text):
    (table,) = read_page("Sky", text).random_tables
    rows = table.rows_by_total.items()
    assert {total: one_line(table.rows[at].cells[0]) for total, (at,) in rows} == WEATHER


def test_a_list_of_ones_counts_up_from_its_dice():
    (table,) = read_page("Page", "## Mood (2d6)\n" + "1. x\n" * 11).tables
    assert (table.ends, table.gaps) == ((2, 12), ())


def test_a_times_sign_is_no_emphasis():
    (paragraph,) = read_page("Debts", "Owes 2*3*4 gold").blocks
    assert one_line(paragraph.spans) == "Owes 2*3*4 gold"


def test_a_column_headed_by_the_die_has_the_numbers_wherever_it_is():
    (table,) = read_page("P", "|How many|Who|d6|\n|-|-|-|\n|1|Ogre|1-2|\n|2|Imps|3-6|").tables
    assert (table.dice, table.columns) == ("d6", ("How many", "Who"))
