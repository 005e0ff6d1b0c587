"""A whole name with something that it can do goes first, then a command, then a name cut short."""

import pytest

from tests.table import Table


def roller(table, line):
    return table(line)["text"].removeprefix("Secret. ").partition(":")[0]


@pytest.mark.parametrize("joining", ["fight", "turns add"])
def test_a_foes_whole_name_goes_before_a_characters_that_is_cut_short(joining):
    table = Table("dwindling", "add Wolfgang hp=20", f"{joining} wolf hp=9")
    assert [roller(table, f"{name} d20") for name in ("wolf", "wolfg", "wo")] == [
        "Wolf",
        "Wolfgang",
        "Wolfgang",
    ]
    table("set wolf hp=8", "damage wolf 3", "damage wolfg 1")
    assert [table.sheet(name, "hp") for name in ("wolf", "wolfgang")] == [5, 19]
    table("remove wolf")
    assert table.sheet("wolf", "name") == "Wolfgang"


def test_a_whole_name_gives_way_where_it_cannot_do_the_thing():
    table = Table("dwindling", "add Wolfgang", "fight wolf", "add Al", "fight alp club=+1/1d4")
    assert roller(table, "wolf spend reroll") == "Wolfgang"
    table("set Al ac=10")
    assert "Alp" in table("al club Al @ 1")["text"]


@pytest.mark.parametrize(
    "name", ["Mark", "Rest", "Note", "Time", "Pin", "Show", "Undo", "Odds", "Secret", "Task", "Fix"]
)
def test_a_whole_name_goes_before_any_command(name):
    table = Table("dwindling", f"add {name}")
    for line in (f"{name} save", f"{name} d20", f"{name} Stealth: d20", f"/secret {name} save"):
        assert roller(table, line) == name
    assert table(f"/odds {name} save")["text"].startswith(f"{name}: ")


def test_a_command_keeps_what_the_name_cannot_do():
    table = Table("dwindling", "add Mark", "add Time", "add Pin", "add Travel")
    table("mark Mark prone", "time 14:20", "pin 12 silver are owed", "travel 1")
    assert table.sheet("Mark", "conditions") == ["prone"]
    assert (table("show")["time"], table("pins")["pins"]) == ("18:20", ["12 silver are owed"])


def test_a_command_goes_before_a_name_that_is_cut_short():
    table = Table("dwindling", "add Marko", "remember Fight club = d6")
    assert 'write "Marko" in quotes' in table.refusal("mark save")
    assert [roller(table, f"{name} save") for name in ("mar", '"mark"', "marko")] == ["Marko"] * 3
    table("fight")
    assert [fighter["name"] for fighter in table("turns")["fighters"]] == ["Marko"]


@pytest.mark.parametrize("name", ["Fight", "Next round", "Pass 10 minutes", "Heal", "Sunrise"])
def test_a_saved_rolls_whole_name_goes_before_any_command(name):
    assert Table("dwindling", f"remember {name} = d6")(f"{name} @ 2")["total"] == 2


def test_a_slash_forces_the_command():
    table = Table("dwindling", "add Note", "remember Undo = d6", "/note save the king")
    assert table.campaign.log.rows[-1].note == "save the king"
    assert table("/undo")["text"] == "Undid the note."


def test_the_longest_name_wins():
    table = Table("dwindling", "add Orc", "fight ogre", "fight ogre", "fight orc x2")
    assert [roller(table, f"{name} d20") for name in ("ogre", "ogre 2", "orc", "orc 2")] == [
        "Ogre",
        "Ogre 2",
        "Orc",
        "Orc 2",
    ]


def test_a_rule_that_is_off_reserves_no_word():
    table = Table("game:5e", "add Taskmaster", "remember Drawn sword = d8")
    assert roller(table, "task d20") == "Taskmaster"
    assert table("draw @ 5")["total"] == 5
    assert "no “retreat”" in table.refusal("retreat")


@pytest.mark.parametrize("foes", ["goblin x2 hp=7 and an ogre hidden", "2 rats, wolf ac 12"])
def test_turns_add_brings_foes_as_fight_does(foes):
    added, fought = (Table("none", f"{line} {foes}").campaign for line in ("turns add", "fight"))
    assert added.state == fought.state and len(added.state.foes) == 3
