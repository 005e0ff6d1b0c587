import json

import pytest

from gmscreen.cli import main
from gmscreen.importing.binder.binding import bind
from gmscreen.importing.binder.bringing import bring
from gmscreen.importing.binder.converters import MAX_TAGS
from gmscreen.importing.binder.linked import LinkedFolder
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from tests.importing.documents import column, pdf
from tests.importing.files import put, tables_of, text_of
from tests.table import Table


def table(name, *texts, **more):
    results = [{"type": 0, "text": text, "range": [n, n]} for n, text in enumerate(texts, 1)]
    return {"name": name, "formula": f"1d{len(texts)}", "results": results, **more}


def pack(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


WINDS = ("Winds", "d2", [("1", "Gale"), ("2", "Calm")])
YAML = """name: Winds
formula: 1d2
results:
  - &first {type: text, range: [1, 1], description: Gale}
  - {<<: *first, range: [2, 2], description: Calm}
"""


def test_a_db_pack_gives_each_table_as_it_was_last_saved(tmp_path):
    data = pack(
        table("Winds", "Old", "Older", _id="a"),
        table("Gone", "x", "y", _id="b"),
        table("Tides", "Ebb", "Flood", _id="c"),
        table("Winds", "Gale", "Calm", _id="a"),
        {"$$deleted": True, "_id": "b"},
    )
    tides = ("Tides", "d2", [("1", "Ebb"), ("2", "Flood")])
    assert tables_of(put(tmp_path / "sea.db", data)) == [WINDS, tides]


def test_a_yaml_pack_is_read_when_copied_or_linked(tmp_path):
    assert tables_of(put(tmp_path / "sea.yml", YAML)) == [WINDS]
    put(tmp_path / "settings.yml", "theme: dark")
    (page,) = LinkedFolder(tmp_path).pages
    assert "Gale" in page.text


def test_a_pack_gives_what_it_can_and_says_what_it_cannot(tmp_path):
    odd = table("Odd", "x", formula="max(1d4, 2)")
    data = pack(table("Winds", "Gale", "Calm"), odd, {"name": "Rope", "type": "item"})
    path = put(tmp_path / "sea.db", data)
    assert tables_of(path) == [WINDS]
    (left_out,) = bring([path]).left_out
    assert "“Odd” is rolled with max(1d4, 2)" in left_out
    assert "1 record of another kind" in left_out


def test_a_journal_keeps_its_pages_in_order_and_its_secrets(tmp_path):
    secret = '<p>Tom.</p><section class="secret"><p>He lies.</p></section>'
    pages = [
        {"name": "Cellar", "sort": 2, "text": {"content": secret}},
        {"name": "Door", "sort": 1, "text": {"content": "<p>@UUID[Item.x]{A key} fits.</p>"}},
        {"name": "Map", "type": "image", "text": {"format": 1}},
    ]
    path = put(tmp_path / "inn.json", json.dumps({"name": "Inn", "pages": pages}))
    assert text_of(path) == (
        "# Inn\n\n## Door\n\nA key fits.\n\n## Cellar\n\nTom.\n\n> [!secret]\n> He lies."
    )


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.yml", BOMB, "aliases"),
        ("a.yml", "a: &a [*a]", "aliases"),
        ("a.yml", "a: [b\nc: d", "damaged at line 2"),
        ("a.yml", "a: !!python/object/apply:os.getpid []", "damaged"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.csv", "1," * 2000 + "\n1,a" * 2000, "cells at most"),
        ("000005.ldb", b"\0", "Export Data"),
        ("a.html", "<p>x" * (MAX_TAGS + 1), "tags at most"),
        ("a.html", "<p>x" * 2_600_000, "10 MB at most"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, data, cause):
    with pytest.raises(Refusal, match=cause):
        bring([put(tmp_path / name, data)])


def test_a_level_db_folder_is_refused_with_what_to_do(tmp_path):
    for name in ("CURRENT", "MANIFEST-000002", "000003.log"):
        put(tmp_path / "tables" / name, b"\0")
    with pytest.raises(Refusal, match=r"LevelDB.*Export Data"):
        bring([tmp_path / "tables"])


@pytest.fixture
def campaign(tmp_path):
    path = tmp_path / "game.json"
    assert main(["new", str(path), "--game", "dice"]) == 0
    return path


def test_a_folder_adds_what_it_can_and_names_the_rest(campaign, tmp_path, capsys):
    prep = tmp_path / "prep"
    put(prep / "Mill.pdf", pdf(column("The wheel turns.")))
    put(prep / "tables/winds.json", json.dumps(table("Winds", "Gale", "Calm")))
    bad = {
        "cut.json": '{"name',
        "empty.md": "",
        "old.doc": "x",
        "scan.pdf": pdf([]),
        "song.mp3": "x",
    }
    for name, data in bad.items():
        put(prep / name, data)
    assert main(["bind", str(campaign), str(prep)]) == 0
    assert [page.title for page in campaign_file.read(campaign).pages] == ["Mill", "winds"]
    assert [line.split()[1] for line in capsys.readouterr().err.splitlines()] == list(bad)


def test_linking_names_the_books_that_it_passes_over(campaign, tmp_path, capsys):
    put(tmp_path / "vault/Mill.pdf", pdf(column("The wheel turns.")))
    assert main(["bind", str(campaign), str(tmp_path / "vault"), "--link"]) == 0
    assert "Mill.pdf is left out" in capsys.readouterr().err


def test_a_sheets_die_may_stand_in_any_column_under_notes(tmp_path):
    text = (
        "Odds,5-6,,\nLevel,Foe,d%,Habit\n2,Newt,1-60,Bites\n1,Heron,61-90,Waits\n2,Pike,91-00,Hides"
    )
    ((_, dice, rows),) = tables_of(put(tmp_path / "Fen.csv", text))
    assert (dice, rows[1]) == ("d100", ("61-90", "1", "Heron", "Waits"))
    assert "Odds 5-6" in text_of(tmp_path / "Fen.csv")


def test_a_sheet_of_ranges_without_a_header_loses_no_row(tmp_path):
    found = tables_of(put(tmp_path / "Fen.csv", "Newt,01-20,—\nPike,21-00,01-70\nGull,—,71-00"))
    assert [table[1:] for table in found] == [
        ("d100", [("1-20", "Newt"), ("21-100", "Pike")]),
        ("d100", [("1-70", "Pike"), ("71-100", "Gull")]),
    ]


def test_pictures_that_are_not_found_are_told_and_not_counted(tmp_path):
    path = tmp_path / "Arc.md"
    path.write_text("![](ravine.jpg) ![[mill.png]] ![](ravine.jpg)", "utf-8")
    table = Table("dwindling")
    report = bind(table.campaign, tmp_path / "c.gmscreen", [path], False, table.now)
    assert report.done == [
        "Added Arc to the binder, with no random table.",
        "2 pictures are missing.",
    ]
