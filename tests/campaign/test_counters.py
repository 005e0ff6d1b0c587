import pytest

from gmscreen.play.handlers.setup import COUNTER_PRESETS
from tests.table import Table


@pytest.fixture
def table():
    return Table("none", "add Arne")


@pytest.mark.parametrize("preset", COUNTER_PRESETS, ids=lambda preset: preset.name)
def test_a_preset_is_added_by_its_name(table, preset):
    assert table(f"counter {preset.name.lower()}")["text"] == f"Added the counter {preset.name}."
    assert list(table.campaign.state.counters.values()) == [preset]
    table(f"Arne gain {preset.name}")
    holder = table("show" if preset.for_table else "show Arne")
    assert holder["counters"] == {preset.name: preset.start + 1}


@pytest.mark.parametrize(
    ("line", "value"),
    [("rest short", 3), ("rest long", 6), ("sunrise", -1), ("adventure", 4), ("session", -1)],
)
def test_what_events_do(table, line, value):
    table("counter Grit min=-1 max=6 start=4 short=+1 long=fill sunrise=-9")
    table("counter grit adventure=reset session=empty", "set Arne grit=2", line)
    assert table.sheet("Arne", "counters") == {"Grit": value}


def test_the_range_holds(table):
    table("counter Grit min=1 max=3 start=2")
    assert table.refusal("Arne spend grit 2") == "Arne has 2 Grit, which can't go below 1."
    assert "from 1 to 3" in table.refusal("Arne gain grit 2")
    table("Arne gain grit", "counter Grit max=2")
    assert table.sheet("Arne", "counters") == {"Grit": 2}


def test_the_log_outlives_a_counter_and_its_start(table):
    table("counter Hope", "add Mira", "Mira spend hope", "counter Hope start=5")
    table("counter remove Hope")
    assert table.sentences()[-1] == "Mira: Spends 1 Hope. Hope 2 → 1."
    assert table("undo", "show Mira")["counters"] == {"Hope": 1}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("counter Clarity", "already names a number"),
        ("counter Grit max=0", "highest value runs from 1"),
        ("counter Grit start=11", "starting value runs from 0 to 10"),
        ("counter Hope table", "can't move between"),
        ("counter remove Grit", "a counter's name"),
    ],
)
def test_refusals(table, line, cause):
    table("counter Hope")
    assert cause in table.refusal(line)


@pytest.fixture
def party():
    return Table("game:5e", "add Ann", "add Bo", "add Cy away", "add Guide npc")


def held(table, name):
    return [sheet["counters"].get(name) for sheet in table("show")["party"]]


def test_each_present_pc_gains_in_one_step_that_also_adds_the_counter(party):
    said = party("party gain xp 50")["text"]
    assert "Each gains 50 XP" in said and "Bo: XP 0 → 50" in said
    party("party gain 9999949 xp except Bo")
    assert held(party, "XP") == [9_999_999, 50, 0, 0]
    party("undo", "undo")
    assert not party.campaign.state.counters


def test_gold_can_be_lost_by_all_or_moved_in_any_amount(party):
    party("party gain gold 2000", "move Ann gold 1500 to Bo")
    assert "Ann has only 500 Gold" in party.refusal("party lose gold 600")
    party("party lose gold 500")
    assert held(party, "Gold") == [0, 3000, 0, 0]
    assert "Gold 3000" in party("show Bo")["text"] and "9999999" not in party("show Bo")["text"]


def test_a_gain_for_the_party_stops_at_each_maximum(party):
    party("Ann gain inspiration", "party gain inspiration")
    assert party.sheet("Bo", "numbers")["inspiration"] == 1
    assert "Nobody has room" in party.refusal("party gain inspiration")
    party("counter Grit")
    assert "1 to 10" in party.refusal("party gain grit 50")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["Ann lose luck", "Bo lose luck", "Cy lose luck"], "Party: Each gains 1 Luck. "),
        (["Ann lose luck", "Cy lose luck"], "Ann and Cy: Each gains 1 Luck. "),
        (["Bo lose luck"], "Bo: Gains 1 Luck. "),
    ],
)
def test_a_gain_for_the_party_names_only_those_who_had_room(lines, told):
    table = Table("dwindling", "add Ann", "add Bo", "add Cy", *lines)
    assert table("party gain luck")["text"].startswith(told)
    table("party lose luck", "Ann lose luck")
    assert table("party gain luck 2")["text"].startswith("Party: Each gains up to 2 Luck. ")
