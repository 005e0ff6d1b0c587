"""Skills and saves that a game declares, with the sheet's bonus or else their attribute's."""

import pytest

from gmscreen.commands import parse
from gmscreen.games.files.faults import Faulty
from gmscreen.games.files.reading import read_game
from gmscreen.games.registry import rulebook
from gmscreen.rules.named_rolls import find_named_roll
from tests.table import Table


@pytest.fixture
def table():
    return Table("game:5e", "add Lyra wis=+1", "set Lyra cha=+2 persuasion=+6 save.dex=+5")


def passive(table, skill="perception"):
    state = table.campaign.state
    return find_named_roll(rulebook(state), skill).passive.value(state.numbers("c1"))


@pytest.mark.parametrize(
    ("line", "total", "title"),
    [
        ("check persuasion vs 15", 15, "Persuasion check"),
        ("check deception", 11, "Deception check"),
        ("check cha", 11, "Cha check"),
        ("save dex", 14, "Dex save"),
        ("check dex", 9, "Dex check"),
        ("save charisma +1", 12, "Cha save"),
        ("check animal-handling", 10, "Animal Handling check"),
        ("check sleight of hand +1", 10, "Sleight of Hand check"),
    ],
)
def test_it_has_its_own_bonus_or_else_its_attributes(table, line, total, title):
    said = table(f"Lyra {line} @ 9")
    assert said["total"] == total and title in said["text"]


def test_it_follows_its_attribute_again_once_it_is_taken_off(table):
    table("set Lyra persuasion=none cha=+3")
    assert table("Lyra check persuasion @ 9")["total"] == 12


def test_a_skill_can_be_set_as_the_ladders_are(table):
    assert table("set Lyra skill.stealth=+7", "Lyra check stealth @ 9")["total"] == 16


def test_the_ladder_keeps_its_perception_beside_pathfinders():
    table = Table("game:pf2e", "rules ladder=on", "add Kyra perception=3")
    table("set Kyra pf2e.skill.perception=9", "Kyra task simple @ 1")
    assert table("Kyra effort perception")["total"] == 4
    assert table("Kyra check perception @ 1")["total"] == 10
    table("set Kyra wisdom=2 pf2e.wisdom=+4")
    assert table("Kyra check nature @ 1")["total"] == 5


def test_a_fix_can_name_another_skill(table):
    table("Lyra check deception vs 15 @ 9")
    assert table.result("Lyra fix persuasion") == (True, 15, None)


def test_passive_is_ten_plus_the_bonus(table):
    assert passive(table) == 11
    table("set Lyra perception=+5")
    assert passive(table) == 15


def test_a_passive_score_alone_tells_the_bonus(table):
    table("set Lyra passive.perception=16")
    assert table("Lyra check perception @ 9")["total"] == 15
    table("set Lyra perception=+7")
    assert passive(table) == 17


def test_a_passive_score_that_differs_moves_with_its_skill(table):
    table("set Lyra perception=+4 passive.perception=19", "set Lyra perception=+5")
    assert (passive(table), table("Lyra check perception @ 9")["total"]) == (20, 14)


def test_pathfinder_has_three_saves_and_perception():
    table = Table("game:pf2e", "add Kyra fort=+8 reflex=+5 save.will=+11 perception=+7")
    assert table.result("Kyra save reflex vs 20 @ 15") == (True, 20, "success")
    assert table.result("Kyra save will vs 20 @ 19") == (True, 30, "critical success")
    assert table.result("Kyra save fortitude vs 20 @ 2") == (False, 10, "critical failure")
    assert rulebook(table.campaign.state).initiative.value(table.campaign.state.numbers("c1")) == 7


def test_in_pathfinder_a_bonus_that_the_sheet_lacks_is_its_attributes():
    table = Table("game:pf2e", "add Kyra str=+1 dex=+2 con=+3 int=-1 wis=+4 cha=+5 thievery=+9")
    bonuses = {
        1: "athletics",
        2: "acrobatics stealth reflex",
        3: "fortitude",
        -1: "arcana crafting occultism society",
        4: "medicine nature religion survival perception will",
        5: "deception diplomacy intimidation performance",
        9: "thievery",
    }
    for bonus, words in bonuses.items():
        for word in words.split():
            roll = "save" if word in ("fortitude", "reflex", "will") else "check"
            assert table(f"Kyra {roll} {word} @ 10")["total"] == 10 + bonus, word


def test_a_roll_is_found_by_any_of_its_names(table):
    book = rulebook(table.campaign.state)
    found = [find_named_roll(book, *name) for name in (["Sleight of Hand"], ["DEX"], ["Dex", True])]
    assert [(each.request.kind, each.request.choice("attribute")) for each in found] == [
        ("check", "sleight_of_hand"),
        ("check", "dexterity"),
        ("save", "dexterity"),
    ]
    assert find_named_roll(book, "Stealth", is_save=True) is None


def test_the_tray_has_no_attack_row(table):
    (game,) = rulebook(table.campaign.state).games
    assert [heading for heading, _ in game.card.tray if heading] == ["Check", "Save"]
    assert "Attack" not in [button.label for _, row in game.card.tray for button in row]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ('rolls.r.asks = ["skill"]', "has no .skills."),
        ("skills.sneak = {}", 'No roll has "skill"'),
        ('rolls.r.asks = ["save"]\nsaves.dodge.attribute = "dex"', "no attribute of this game"),
        ('rolls.s = { like = "q", dice = "d6" }', "no roll above this one"),
    ],
)
def test_mistakes_are_named(more, cause):
    with pytest.raises(Faulty, match=cause):
        read_game(f'title = "T"\nrolls.r.dice = "d20"\n{more}')


@pytest.mark.parametrize(
    ("short", "whole"),
    [
        ("party fortitude vs 14", "party save fortitude vs 14"),
        ("secret party stealth dc 15 except Kyra", "secret party check stealth dc 15 except Kyra"),
    ],
)
def test_the_party_rolls_a_skill_or_a_save_by_its_name_alone(short, whole):
    campaign = Table("game:pf2e", "add Kyra", "add Brand").campaign
    assert parse(campaign, short).action == parse(campaign, whole).action
