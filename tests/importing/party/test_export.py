import csv
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.campaign.state import Counter
from gmscreen.games.registry import LUCK_RULES, NO_LUCK, rulebook
from gmscreen.importing.party import import_party, write_party
from gmscreen.play.actions import EditParty, SetCounter, SheetEdit
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from tests.table import Table

SHEETS = {
    "percentile": "luck=17 level=4 rerolls=2",
    "dwindling": "level=5 luck=7 pool=8 rerolls=2 dex=-2 str=4 score.con=15",
    "toll": "total=250 base=45 luck=52",
    NO_LUCK: "",
}


def party(table):
    """Everything on the sheets that can be set, with what is left unset."""
    state = table.campaign.state
    fields = rulebook(state).settable
    return [
        (
            msgspec.structs.replace(sheet, numbers={}),
            [sheet.numbers.get(f.key) if f.optional else f.value(sheet.numbers) for f in fields],
        )
        for sheet in map(state.characters.get, state.order)
    ]


def there_and_back(make_table, path, *actions):
    source, target = make_table(), make_table()
    for action in actions:
        source(action) if isinstance(action, str) else source.act(action)
    write_party(source.campaign.state, path)
    said = import_party(target.campaign, path, target.now)
    assert not any(line.startswith(("Columns not used", "Skipped")) for line in said)
    assert party(target) == party(source)


@pytest.mark.parametrize("rule", [*LUCK_RULES, NO_LUCK])
def test_a_party_imports_back_the_same(rule, tmp_path):
    def table():
        made = Table(rule)
        for name in ("Hope", "Status", "Character", "=★", "Base Luck", "AC"):
            made.act(SetCounter(Counter(name, start=2)))
        return made

    there_and_back(
        table,
        tmp_path / "party.csv",
        f"add Mira {SHEETS[rule]} max-vigor=5 vigor=0 guile=3 red=2 hope=0 quality=very-lucky",
        "set Mira skill.Climbing=adept skill.Lore=0 table-dice",
        "set Mira max-hp=26 hp=20 temp=2 armour-class=15 max-hope=4",
        "add Total level=3",
        "set Total rerolls=1",
        "add Innkeeper npc shown draws away",
        "retire Mira",
    )


TEXT = st.text("=+-@'\",;:(|#é a1", min_size=1, max_size=8).filter(str.strip)


@given(name=TEXT | st.sampled_from(["Name", "None", "007", "sep=;"]), skill=TEXT)
def test_any_name_stays_text_and_comes_back(name, skill, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "names.csv"
    sheet = SheetEdit(name=name, skills=((skill, 2), ("Lore", 1)))
    there_and_back(lambda: Table("toll"), path, EditParty((sheet,)))
    _, row = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert not any(cell.startswith(tuple("=+-@")) for cell in row)


def test_an_empty_party_is_the_template(tmp_path):
    table = Table("percentile", "rules ladder=off chips=off")
    write_party(table.campaign.state, tmp_path / "party.csv")
    assert (
        tmp_path / "party.csv"
    ).read_bytes() == b"\xef\xbb\xbfName,Luck,Max HP,HP,AC,Init,Status,NPC\r\n"


def test_a_place_that_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(Refusal, match="can't be written"):
        write_party(Table("toll").campaign.state, tmp_path / "gone" / "party.csv")


@pytest.mark.parametrize("rule", LUCK_RULES)
@pytest.mark.parametrize("sample", LUCK_RULES)
def test_another_campaigns_party_comes_with_what_holds_here(sample, rule):
    path = (
        Path(__file__).parents[3]
        / "resources"
        / "samples"
        / f"{sample.replace('dwindling', 'lfg')}.json"
    )
    theirs, table = campaign_file.read(path).state, Table(rule)
    said = import_party(table.campaign, path, table.now)
    ours, luck = table.campaign.state, rulebook(table.campaign.state).luck
    assert [*map(ours.name, ours.order)] == [*map(theirs.name, theirs.order)]
    assert [luck.value(ours.numbers(who)) for who in ours.order] == [
        luck.value(theirs.numbers(who)) for who in theirs.order
    ]
    assert any("isn't carried over" in line for line in said) == (sample != rule)
