import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.campaign.state import Counter
from gmscreen.importing.party import import_party
from gmscreen.importing.party.cells import read_amount
from gmscreen.importing.party.columns import guess
from gmscreen.importing.party.headings import Vocabulary
from gmscreen.importing.party.plan import make_plan
from gmscreen.importing.party.sources import read_text
from gmscreen.play.actions import SetCounter
from gmscreen.refusal import Refusal
from tests.importing.grids.books import ods, xlsx, zipped
from tests.table import Table

CLEAN = "Name,Level,Luck,Dex\nZoë O’Neil,3,9,2\nBjörn,1,11,-1\n"
TYPED = ('add "Zoë O’Neil" level=3 luck=9 dex=2', "add Björn level=1 luck=11 dex=-1")
GRID = [["Name", "Level", "Luck", "Dex"], ["Zoë O’Neil", 3.0, "9/12", 2], ["Björn", 1, 11, -1]]
SAME = {
    "clean": CLEAN,
    **{f"separator {s!r}": CLEAN.replace(",", s) for s in (";", "\t", "|", ", ", " ; ")},
    **{f"line end {s!r}": CLEAN.replace("\n", s) for s in ("\r\n", "\r", "\n\n", "\n,,,\n")},
    **{code: CLEAN.encode(code) for code in ("utf-8-sig", "utf-16", "cp1252")},
    "sep line": "sep=~\r\n" + CLEAN.replace(",", "~"),
    "sep line after a mark": ("sep=;\n" + CLEAN.replace(",", ";")).encode("utf-8-sig"),
    "title": "The Salt Road, year 2\nCharacters\n\n" + CLEAN.replace(",", ";"),
    "margin": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "aliases": " DEXTERITY ,current_luck,Lvl.,PC\n+2,9/12,3.0,Zoë O’Neil\n−1,11 / 11,01,Björn",
    "decimal comma": "Name;Level;Luck;Dex\nZoë O’Neil;3,0;9,00;2\nBjörn;1;11;-1\n",
    "player": "Player,Character,Level,Luck,Dex\nA,Zoë O’Neil,3,9,2\nB,Björn,,-,-1\n",
    "current": "Name,Level,Luck,Current Luck,Dex\nZoë O’Neil,3,12,9,2\nBjörn,1,11,11,-1\n",
    "foot": CLEAN + "Name,Level,Luck,Dex\nTotal,4,20,1\n# as of March\n",
    "markdown": "```md\n|Name|Level|Luck|Dex|\n|:--|--:|---|---|\n| Zoë O’Neil | 3 | 9 | 2 |\n"
    "|Björn|1|11|-1|\n```\n",
    "xlsx": xlsx({"Loot": [["Item", "Gold"], ["Rope", 2]], "Party": [["Our heroes"], [], *GRID]}),
    "ods": ods({"Party": GRID}),
}


def sheets(table):
    state = table.campaign.state
    return [state.characters[who] for who in state.order]


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_gives_the_party_that_was_meant(bring, form):
    assert sheets(bring(SAME[form])) == sheets(Table("dwindling", *TYPED))


@pytest.mark.parametrize(
    ("name", "code"), [("阂哄疚粪", "utf-8"), ("Ægir’s Þræll", "cp1252"), ("Žofia", "cp1252")]
)
def test_an_unusual_name_doesnt_change_how_the_text_is_read(bring, name, code):
    table = bring(f"Name,Luck\n{name},9\nBjörn,8\n".encode(code))
    assert [sheet.name for sheet in sheets(table)] == [name, "Björn"]


def test_the_import_is_one_undo_and_says_what_it_did(bring):
    table = bring("Name,Class,Str,Dex,Player\nMira,Thief,4,17,A\nTom,Monk,12,9,B\n")
    assert table.said == [
        "Added 2 characters: Mira and Tom.",
        "Read Str and Dex as attribute scores, which give the modifiers.",
        "Columns not used: Class, Player.",
    ]
    assert sheets(table)[0].numbers["attribute.strength"] == -3
    table("undo")
    assert sheets(table) == []


def test_every_score_gives_the_games_modifier(bring):
    table = bring("Name,Con\n" + "".join(f"PC {n},{n}\n" for n in range(1, 21)))
    found = [sheet.numbers["attribute.constitution"] for sheet in sheets(table)]
    assert found == [-3, -3, -3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4]


@pytest.mark.parametrize(
    ("rule", "text", "line"),
    [
        ("toll", "Name,Luck\nMira,55/60", "base=60 luck=55"),
        ("toll", "Name,Luck,Current Luck\nMira,60,55", "base=60 luck=55"),
        ("toll", "Name,Max Luck,Luck\nMira,60,55", "base=60 luck=55"),
        ("toll", "Name,Total,Luck\nMira,250,30", "total=250 base=40 luck=30"),
        ("none", "Name,Vigor,Red chips\nMira,2/5,3", "max-vigor=5 vigor=2 red=3"),
        ("none", "Name,Type,Status,Quality\nMira,NPC,Absent,Bad Luck", "npc away quality=bad"),
        ("none", "Name,PC\nMira,no", "npc"),
        ("none", 'Name,Skills\nMira,"Lore +2, Climb (Adept)"', "skill.Lore=2 skill.Climb=3"),
        ("none", "Name,Skill: Lore\nMira,journeyman", "skill.Lore=2"),
        ("none", "Name,Status,Skills,Level\nMira,Poisoned,Arcana,25", ""),
        ("percentile", "Name,Luck (1-30)\nMira,9/12", "luck=9"),
        ("percentile", "Name,Luck,Str,Dex,Wis\nMira,9,16,14,10", "luck=9 score.dex=14"),
        ("dwindling", "Name,Dex\nMira,16 (+3)", "score.dex=16"),
        ("dwindling", "Name,Dex,Dex mod\nMira,15,3", "score.dex=15 dex=3"),
        ("none", "Name,Draws chips,NPC\nMira,yes,yes", "npc draws"),
        ("none", "Name,HP,AC\nMira,95/107,5 (Chain)", "max-hp=107 hp=95 ac=5"),
        ("none", "Name,Health,armor_class,Temp HP\nMira,26,15,3", "hp=26 ac=15 temp=3"),
        ("none", "Name,Hit Points,Current HP\nMira,26,20", "max-hp=26 hp=20"),
        ("none", "Name,Max Health,Armor\nMira,26,Leather", "max-hp=26"),
        ("none", "Name,HP,Health\nMira,26,3", "hp=26"),
        ("none", "Name,HP,AC\nMira,4d8+8,12", "ac=12"),
        ("none", "Name,HP\nMira,30/26", ""),
        ("none", "Name,HP,Max HP\nMira,30,26", ""),
    ],
)
def test_a_row_is_the_line_that_says_the_same(bring, rule, text, line):
    assert sheets(bring(text, rule)) == sheets(Table(rule, f"add Mira {line}"))


def test_a_counter_wins_over_hit_points_and_takes_its_maximum(bring):
    table = Table("none")
    table.act(SetCounter(Counter("HP")))
    (sheet,) = sheets(bring("Name,HP,Hit points\nMira,3/5,20", table))
    assert [sheet.numbers[k] for k in ("counter.1", "counter.1.max", "health.hp")] == [3, 5, 20]


def test_what_is_passed_over_is_said(bring):
    assert "out of 12, not 14" in bring("Name,Level,Luck\nMira,3,9/14").said[1]
    assert bring("Name,Level\nMira,3", "toll").said[1].endswith("but kept: Level.")
    assert bring("Name,Luck\nMira,n/a\nTom,9").said[1] == "No Luck is given for Mira."
    assert bring(SAME["xlsx"]).said[1] == "Read the sheet “Party”, not “Loot”."
    assert bring(SAME["foot"]).said[1] == "Skipped row 5: “Total 4 20 1”."


REFUSED = [
    ("Title\n\nName,Luck\nMira,9\nTom,50", "Row 5, column B (Luck): Luck runs from 1 to 30"),
    ("Name,Luck\nMira,9\nMIRA,8", "Row 3, column A (Name): MIRA is there twice"),
    ("Name,Luck\nMira,9\nold tom,8", "Row 3, column A (Name): There is already a character"),
    ("Class,Luck\nThief,9", "There is no name column: row 1 has “Class, Luck”"),
    ("Name,Luck\n,9", "Row 2, column A (Name): This row has values, but no name"),
    ("Name,Luck\nMira,9.5", "column B (Luck): Expected a whole number, not “9.5”"),
    ("Name,Luck\nMira,1.000", "Expected a whole number"),
    ("Name,Luck\nMira,12-Sep", "is a date"),
    ("Name,Luck,Luck\nMira,9,8", "column C (Luck): That disagrees with column B (Luck)"),
    ("Name,Name\nMira,Tom", "each give a name"),
    ("Name,Guile\nMira,9", "column B (Guile): "),
    ("Name,Dex\nMira,16\nTom,-1", "Row 3, column B (Dex): The attributes are read as scores"),
    ("Name,Skills\nMira,Lore 2; Climb", "“Climb” needs a rank"),
    ("Name,Skills\nMira,Lore 7", "column B (Skills): The rank of Lore runs from 0 to 4"),
    ("Name,Quality\nMira,Luky", "A Luck quality is"),
    ('Name,Luck\n"Mira,9\nTom,8\n', "Row 2: a quotation mark is opened and never closed"),
    ("Name,Luck\n", "no characters under the headings"),
    ("", "nothing to import"),
    ("Name\n" + "".join(f"PC {n}\n" for n in range(200)), "200 characters at most, not 201"),
    ("Name\n" + "x\n" * 1000, "1,000 filled rows at most"),
    ("Name" + ",x" * 256, "256 columns at most"),
    ("x" * 1_000_001, "1 MB at most"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\r", "neither a spreadsheet nor text"),
    (SAME["xlsx"][:300], "damaged"),
    (zipped({"word/document.xml": "<a/>"}), "no spreadsheet"),
    (xlsx({"Party": GRID}, stray="XFD1048576"), "into a new workbook"),
    (xlsx({"Party": GRID}, stray="ZZ4000"), "reaches to row 4,000 and column 702"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[m for _, m in REFUSED])
def test_a_refusal_names_its_cause_and_imports_nothing(bring, content, message):
    table = Table("percentile", "add Old Tom")
    before = table.campaign.snapshot()
    with pytest.raises(Refusal) as refusal:
        bring(content, table)
    assert message in str(refusal.value)
    assert table.campaign.snapshot() == before


def test_a_missing_file_is_refused(tmp_path):
    table = Table("none")
    with pytest.raises(Refusal, match="can't be read"):
        import_party(table.campaign, tmp_path / "gone.csv", table.now)


@given(st.text('Name,;"\n\t 19/+-Luck=\0é', max_size=60))
def test_any_text_gives_a_party_or_a_refusal_of_one_line(text):
    campaign = Table("toll").campaign
    try:
        table = read_text(f"Name,Luck,Skills\n{text}", campaign.state)[0]
        plan = make_plan(campaign, table, guess(table, Vocabulary(campaign.state)))
    except Refusal as refusal:
        assert "\n" not in str(refusal)
    else:
        assert all(sheet.name for sheet in plan.results.values())


@pytest.mark.parametrize("odd", ["dead", "?", "26 + 5 temp", "30", "-3", "2024-09-12"])
def test_one_odd_cell_costs_only_itself_and_nobody_arrives_unhurt(bring, odd):
    table = bring(f"Name,HP,Max HP,AC\nMira,9,26,16\nTom,{odd},26,leather\n", "game:5e")
    assert sheets(table) == sheets(Table("game:5e", "add Mira max-hp=26 hp=9 ac=16", "add Tom"))
    assert any(odd in note and "Tom gets no HP" in note for note in table.said)
    assert any("Tom gets no AC" in note for note in table.said)


@pytest.mark.parametrize(
    ("rule", "text", "line"),
    [
        (
            "game:5e",
            "Name,Dex,Stealth,Dex Save,Passive Perception,Initiative\nMira,16,+7,5,15,+4",
            "dex=+3 stealth=7 save.dex=5 perception=5 init=4",
        ),
        (
            "game:5e",
            "Name,Stealth (Dex),Wisdom Saving Throw,Passive Wisdom (Perception),Skill: Arcana\n"
            "Mira,-1,6,12,8",
            "stealth=-1 save.wis=6 perception=2 arcana=8",
        ),
        (
            "game:5e",
            'Name,Skills,Saves\nMira,"Sleight of Hand +6, History −1, Lute +3","Con +5; Wis: 2"',
            "sleight-of-hand=6 history=-1 save.con=5 save.wis=2",
        ),
        (
            "game:pf2e",
            "Name,Fort,Ref,Will Save,Perception\nMira,8,5,11,7",
            "fortitude=8 reflex=5 will=11 perception=7",
        ),
    ],
)
def test_skills_and_saves_come_with_their_bonuses(bring, rule, text, line):
    assert sheets(bring(text, rule)) == sheets(Table(rule, f"add Mira {line}"))


def test_a_blank_beside_a_maximum_is_told(bring):
    assert "No HP is given for Mira." in bring("Name,HP,Max HP\nMira,,26\nTom,3,9", "game:5e").said


@pytest.mark.parametrize(
    ("cell", "number"), [("6,500", 6500), ("6.500", 6500), ("12 000", 12000), ("1,000,000", 10**6)]
)
def test_thousands_are_read_where_they_could_be_nothing_else(cell, number):
    assert read_amount(cell).number == number


@pytest.mark.parametrize(
    ("game", "heading", "cell", "key", "number"),
    [
        ("pf2e", "Will", "+10", "pf2e.save.will", 10),
        ("pf2e", "Will bonus", "26", "pf2e.save.will", 26),
        ("pf2e", "Lvl", "4", "pf2e.level", 4),
        ("pf2e", "Perc", "+8", "pf2e.skill.perception", 8),
        ("lfg", "Will", "+2", "attribute.willpower", 2),
        ("5e", "Inspiration", "Yes", "5e.inspiration", 1),
        ("fate", "FP", "2", "fate.fate", 2),
        ("troika", "Stamina", "19", "health.hp", 19),
        ("chips", "Gold", "2", "chips.gold", 2),
    ],
)
def test_a_heading_means_what_it_does_in_this_game(bring, game, heading, cell, key, number):
    state = bring(f"Name,{heading}\nAda,{cell}\n", f"game:{game}").campaign.state
    assert state.numbers(state.order[0])[key] == number


@pytest.mark.parametrize(
    ("game", "heading", "cell"),
    [("fate", "Will", "+5"), ("5e", "Gold", "250"), ("troika", "Armour", "2")],
)
def test_another_games_meaning_of_a_heading_is_not_used(bring, game, heading, cell):
    table = bring(f"Name,{heading}\nAda,{cell}\n", f"game:{game}")
    assert table.said[1:] == [f"Columns not used: {heading}."]
