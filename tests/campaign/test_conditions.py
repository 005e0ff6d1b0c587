import pytest

from tests.table import Table


@pytest.fixture
def party():
    return Table("game:lfg", "add Ann hp=20", "add Clem hp=20", "add Dee hp=20")


@pytest.fixture
def table(party):
    """Ann has the first turn, before Clem, Dee and two wolves."""
    party("fight wolf x2 hp=20", "turns roll @ 20 15 10 5", "next")
    return party


def borne(table, name):
    return table.sheet(name, "conditions")


def turns_until_it_ends(table, name):
    for turns in range(1, 20):
        table("next")
        if not borne(table, name):
            return turns
    return None


def test_a_minute_is_ten_rounds_and_leaves_an_unused_clock_alone(table):
    table("mark Ann paralyzed for 1 minute", *["next round"] * 9)
    assert borne(table, "Ann") == ["paralyzed"]
    assert "Paralyzed" in table("next round")["text"]
    assert borne(table, "Ann") == [] and table.campaign.state.clock is None


@pytest.mark.parametrize(
    ("rest", "ends", "lasts"),
    [
        ("rest short", "1 hour", "61 minutes"),
        ("rest long", "8 hours", "9 hours"),
        ("pass 2 rests", "16 hours", "17 hours"),
    ],
)
def test_a_rest_counts_against_conditions(party, rest, ends, lasts):
    party(f"mark Ann blessed for {ends}", f"mark Dee cursed for {lasts}", rest)
    assert (borne(party, "Ann"), borne(party, "Dee")) == ([], ["cursed"])
    assert (party.campaign.state.clock, party.campaign.state.day) == (None, 1)


def test_rounds_and_rests_move_a_clock_that_is_in_use(table):
    table("time 9:00", "timer Torch 1 hour", *["next round"] * 10)
    assert (table("time")["time"], table("time")["timers"]) == ("09:01", {"Torch": 59})
    assert table("rest short")["ended"] == ["Torch"]
    assert table("time")["time"] == "10:01"


@pytest.mark.parametrize(
    ("bearer", "length", "turns"),
    [
        ("Dee", "until start of next turn", 2),
        ("Dee", "until the start of her next turn", 2),
        ("Dee", "until end of next turn", 3),
        ("Ann", "until start of next turn", 5),
        ("Ann", "till the end of their next turn", 6),
        ("Dee", "until end of Clem's next turn", 2),
        ("Dee", "until the start of Cl’s next turn", 1),
        ("Dee", "until end of Ann's next turn", 6),
        ("Dee", "until the end of the wolf 2's next turn", 5),
    ],
)
def test_a_condition_ends_with_a_turn(table, bearer, length, turns):
    table(f"mark {bearer} dodging {length}")
    assert borne(table, bearer) == ["dodging"]
    assert turns_until_it_ends(table, bearer) == turns


def test_going_back_restores_what_the_turn_ended(table):
    table("mark Clem dodging until start of next turn", "next", "back")
    assert borne(table, "Clem") == ["dodging"]


@pytest.mark.parametrize(
    "length",
    ["until end of fight", "until the end of the combat", "for the rest of the fight"],
)
def test_a_condition_ends_with_the_fight(table, length):
    table(f"mark Dee raging {length}", "next round")
    assert borne(table, "Dee") == ["raging"]
    assert "Raging" in table("turns end")["text"]
    assert borne(table, "Dee") == []


def test_nothing_waits_for_a_turn_that_will_not_come(table):
    table("mark Dee held until end of wolf 1's next turn", "mark Ann shy until end of next turn")
    table("turns remove wolf 1")
    assert (borne(table, "Dee"), borne(table, "Ann")) == ([], ["shy"])
    table("turns end")
    assert borne(table, "Ann") == []


@pytest.mark.parametrize(
    "words",
    [
        "cursed until the moon sets",
        "wanted for murder",
        "sad for 3 sessions",
        "x until end of Zed's turn",
    ],
)
def test_any_other_length_is_kept_in_the_words_and_the_reply_says_so(table, words):
    assert "lasts until it is removed" in table(f"mark Dee {words}")["text"]
    assert borne(table, "Dee") == [words.lower()]
    assert "removed" not in table("mark Dee prone")["text"]


def test_half_is_refused_unless_a_target_has_saved(table):
    table("party save @ 1 1 1")
    assert "none of them" in table.refusal("damage all wolf 6 half")
    assert "only damage" in table.refusal("heal Ann 6 half")


def test_half_goes_by_each_targets_own_latest_save(table):
    table("party save @ 1 1 20", "Clem save @ 20", "Dee save @ 1", "Dee check @ 20")
    table("damage party and wolf 1 7 half")
    assert [table.sheet(name, "hp") for name in ("Ann", "Clem", "Dee")] == [17, 13, 17]
    assert table("show wolf 1")["hp"] == 13


def test_a_name_and_one_of_the_games_conditions_mark_it():
    table = Table("game:5e", "add Bram hp=9", "fight wolf hp=4")
    table("Bram prone", "wolf is paralyzed for 1 minute", "Bram temp 5", "wolf temp 2")
    assert table.sentences()[-3:-1] == ["Bram: Prone.", "Wolf: Paralyzed for 1 minute."]
    assert [fighter["temp"] for fighter in table("turns")["fighters"]] == [5, 2]
    assert "what Bram does" in table.refusal("Bram stelth")


def test_damage_to_all_of_a_kind_leaves_out_the_fallen_but_healing_does_not():
    table = Table("game:5e", "add Bram", "fight 3 rat hp=9", "damage rat 1 9")
    assert table("damage all rat 2")["damage"] == 4
    assert table("damage rat 1 and rat 2 2")["damage"] == 4
    table("heal all rat 1")
    assert [table(f"show rat {n}")["hp"] for n in (1, 2, 3)] == [1, 6, 8]
