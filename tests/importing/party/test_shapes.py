"""Party files that are more than one clean table."""

import pytest

from gmscreen.refusal import Refusal
from tests.importing.grids.books import xlsx
from tests.importing.party.test_import import sheets
from tests.table import Table

ADA_AND_BRAM = ("add Ada level=3 luck=12", "add Bram level=4 luck=9")
CSV = "Name,Level,Luck\nAda,3,12\nBram,4,9\n"
MARKDOWN = "| Name | Level | Luck |\n|--|--|--|\n| **Ada** | 3 | 12 |\n| [Bram](b.md) | 4 | 9 |\n"
ITEMS = "| Item | Qty |\n|--|--|\n| Rope | 2 |\n"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Ada,Bram\nLevel,3,4\nLuck,12,9",
        "Our party\n;Ada;Bram\nClass;Monk;Thief\nLevel;3;4\nLuck;12;9",
        "| Stat | Ada | Bram |\n|-|-|-|\n| **Level** | 3 | 4 |\n| Luck | 12 | 9 |",
        MARKDOWN,
        MARKDOWN.replace("|--|--|--|\n", ""),
        f"# Party\n\nWe met in an inn.\n\n{MARKDOWN}\n{ITEMS}",
        f"{ITEMS}\n{MARKDOWN}",
        f"{MARKDOWN}\n## Monsters\n\n| Name | Level |\n|-|-|\n| Ogre | 5 |",
        CSV + "\nItem,Qty\nRope,2",
        CSV + "Item,Qty\nRope,2",
        CSV + "\nThe wagon\nName,Weight\nRope,2",
        CSV + "\nCargo,Weight\nRope,2",
        "Name,Level,Luck\nAda,3,12\n\nSecond group\nLuck,Name,Lvl\n9,Bram,4",
        CSV.replace("Name", "Party Member Name"),
        "Name,Level,Luck\nAda,3E+00,12.000000000000002\nBram,3.9999999999999996,9.00E+00",
    ],
)
def test_the_party_alone_is_found(bring, text):
    assert sheets(bring(text)) == sheets(Table("dwindling", *ADA_AND_BRAM))


@pytest.mark.parametrize(
    "text",
    [
        CSV + "NPCs\nCy,2,5",
        CSV + "\nNPCs,,\nName,Level,Luck\nCy,2,5",
        CSV + "\nNPC,Luck,Role,Level\nCy,5,Smith,2",
        f"## PCs\n{MARKDOWN}\n## NPCs\n| Luck | Name | Lvl |\n|-|-|-|\n| 5 | Cy | 2 |",
        f"{MARKDOWN}\n## NPCs\n### At court\n| Luck | Name | Lvl |\n|-|-|-|\n| 5 | Cy | 2 |",
        f"{MARKDOWN}\n## Allies and NPCs\n| Luck | Name | Lvl |\n|-|-|-|\n| 5 | Cy | 2 |",
        f"## NPCs\n## The party\n{MARKDOWN}\n## Rivals\n|Luck|Name|Lvl|\n|-|-|-|\n|5|Cy|2|",
        CSV + "NPCs in town,,\nCy,2,5",
        CSV + "Villains,,\nCy,2,5",
    ],
)
def test_those_under_a_subheading_of_npcs_are_hidden_npcs(bring, text):
    table = bring(text)
    assert sheets(table) == sheets(Table("dwindling", *ADA_AND_BRAM, "add Cy npc level=2 luck=5"))
    assert not sheets(table)[2].shown


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Name,Str,Dex\nAda,+3,+4", ["add Ada str=3 dex=4"]),
        ("Name,Str,Dex\nAda,+3,15", ["add Ada str=3 score.dex=15"]),
        ("Name,Str,Dex\nAda,4,6", ["add Ada score.str=4 score.dex=6"]),
        ("Name,Dex\nBo,14 (+1)\nCy,4 (-3)", ["add Bo score.dex=14", "add Cy score.dex=4"]),
        ("Name,Dex\nCy,4 (-3)", ["add Cy score.dex=4"]),
        ("Name,Dex\nBo,+1 (14)", ["add Bo score.dex=14"]),
        ("Name,Dex Score\nCy,4", ["add Cy score.dex=4"]),
        ("Name,Dex Score,Dex\nBo,14,1", ["add Bo score.dex=14"]),
    ],
)
def test_scores_and_modifiers_are_told_apart(bring, text, lines):
    assert sheets(bring(text)) == sheets(Table("dwindling", *lines))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Str,Dex\nAda,+3,+5", r"Row 2, column C \(Dex\): .*can't be \+?5"),
        ("Name,Str,Dex\nAda,3,2\nBo,1,5", r"Row 3, column C \(Dex\): 5 could be a low score"),
        ("Name,Ada,Bram\nLevel,3,4\n\nLuck,12,x", r"Column C, row 4 \(Luck\): Expected"),
        ("Name,Luck\nAda,9\nBo,high", r"Row 3, column B \(Luck\): Expected"),
        ('{"name": "Ada", "type": "character", "system": {}}', "isn't a party file. That is a"),
        ('[\n {"name": "Ada"}]', "isn't a party file"),
    ],
)
def test_what_is_wrong_or_unclear_is_refused_with_its_place(bring, text, message):
    with pytest.raises(Refusal, match=message):
        bring(text)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Type,Best at\nAda,PC,Strength\n\nBram,PC,Luck",
        "Allies of the Crown\nName,Class\nAda,Monk\n\nBram,Thief",
        "PCs & NPCs\nName\nAda\nBram",
        "Players and NPCs\nName\nAda\nBram",
    ],
)
def test_words_that_only_look_like_headings_change_nothing(bring, text):
    assert sheets(bring(text)) == sheets(Table("dwindling", "add Ada", "add Bram"))


def test_what_was_decided_is_said(bring):
    assert bring(CSV + "\nItem,Qty\nRope,2").said[1] == "Skipped the table “Item, Qty”, from row 6."
    assert "from each column" in bring("Name,Ada\nLevel,3").said[1]
    assert "Windows-1252" in bring("Name\nŁukasz".encode("cp1250")).said[1]
    assert bring("Name,Dex\nAda,16 (+3)").said[2].endswith("than the file has for Ada.")


def test_monsters_are_not_the_party(bring):
    party, foes = [["Name", "HP"], ["Ada", 20]], [["Name", "HP", "AC"], ["Goblin", 7, 15]]
    for content in (
        xlsx({"Monsters": foes, "Party": party}),
        "Name,HP\nAda,20\n\nName,HP,CR\nImp,7,1",
    ):
        assert sheets(bring(content)) == sheets(Table("dwindling", "add Ada hp=20"))


def test_a_signed_cell_beside_a_score_with_its_modifier_is_a_modifier(bring):
    expected = Table("dwindling", "add Zed dex=2", "add Yan score.dex=14")
    assert sheets(bring("Name,Dex\nZed,+2\nYan,14 (+1)")) == sheets(expected)


def test_a_number_in_brackets_after_hit_points_is_told(bring):
    assert "before the bracket" in bring("Name,HP\nAda,12 (20)").said[1]
