import json
import re

import msgspec
import pytest

from gmscreen.cli import main
from gmscreen.engine.foe_choices import choices_for, split_count, used_foes
from gmscreen.engine.keeping_monsters import keeping
from gmscreen.importing.binder.shared_monsters import choose_shared_folder, shared_folder
from gmscreen.play.actions import AddPages, EditPage
from gmscreen.play.fights.blocks import bestiary_of
from gmscreen.play.fights.traits import traits_of
from gmscreen.players.record import view_of
from gmscreen.refusal import Refusal
from tests.binder.monsters import blocks
from tests.table import Table

SMALL_FRY = """\
## Mud Wolf
AC 13, HP 11, ATK 1 bite +4 (2d4+2), XP 50

## Mud Wolf Pup
AC 11, HP 3, ATK 1 nip +1 (1d2), XP 10

## Reed Imp
Armor Class: 14 Hit Dice: 2 Attacks: Sting 1d8

## Devil, Eel
AC 7, HD 1 (4hp), Att 1 × shock (1d6), THAC0 19
"""


@pytest.fixture
def table():
    table = Table("game:5e", "add Mira hp=26 ac=12")
    table.act(AddPages((("Hags", blocks.MARKDOWN_2014), ("Small fry", SMALL_FRY))))
    return table


def foes(table):
    return list(table.campaign.state.foes.values())


def test_monsters_lists_each_block(table):
    hag, *_, imp, eel = table("monsters")["monsters"]
    assert (hag["name"], hag["page"], hag["ac"], hag["hp"]) == ("Weir Hag", "Hags", 14, 52)
    assert hag["attacks"][0] == {"name": "Bite", "bonus": 5, "damage": "2d6+3"}
    assert (imp["hp"], imp["attacks"]) == (
        None,
        [{"name": "Sting", "bonus": None, "damage": "1d8"}],
    )
    assert (eel["ac"], eel["unread"]) == (None, ["AC"])


def test_a_foe_takes_its_blocks_numbers_and_the_line_wins(table):
    fighters = table("fight mud wolf x2 and weir hag hp=80 bite=+9/1d4", "turns")["fighters"]
    assert [(one["name"], one["hp"], one["ac"]) for one in fighters[1:]] == [
        ("Mud Wolf 1", 11, 13),
        ("Mud Wolf 2", 11, 13),
        ("Weir Hag", 80, 14),
    ]
    hag = foes(table)[-1]
    assert [(attack.name, attack.bonus) for attack in hag.attacks] == [("Bite", 9), ("Claw", 5)]
    assert {("dex", 1), ("save.con", 4), ("sleight-of-hand", 5)} <= set(hag.bonuses)
    assert (hag.xp, hag.defences) == (700, "Resists cold. Immune to poison.")
    assert table("mud wolf 1 attack Mira @ 8 1 2")["damage"] == 5


def test_hit_points_are_rolled_where_none_are_printed(table):
    assert table("fight reed imp @ 3 8", "show reed imp")["hp"] == 11


@pytest.mark.parametrize(
    ("typed", "name"),
    [("2 mud wolves", "Mud Wolf 1"), ("eel devil", "Devil, Eel"), ("mud", "Mud"), ("wolf", "Wolf")],
)
@pytest.mark.parametrize("is_read", [False, True])
def test_only_a_whole_name_is_a_monsters(table, typed, name, is_read):
    if is_read:
        table("monsters")
    table(f"fight {typed}")
    assert foes(table)[0].name == name
    assert bool(foes(table)[0].block) == (" " in name)


def test_two_blocks_of_one_name_are_told_apart_by_their_pages(table):
    table.act(AddPages((("Deep fen", "## Mud Wolf\nAC 15, HP 30"),)))
    assert '"Small fry/Mud Wolf" or "Deep fen/Mud Wolf"' in table.refusal("fight mud wolf")
    assert table('fight "Deep fen/Mud Wolf"', "show mud wolf")["hp"] == 30


def test_editing_the_page_changes_no_foe(table):
    table("fight mud wolf")
    table.act(EditPage(table.campaign.pages[1].id, SMALL_FRY.replace("HP 11", "HP 20")))
    assert table("undo", "undo", "redo", "redo", "show mud wolf")["hp"] == 11


def test_the_end_sums_the_xp_of_those_who_fell(table):
    table("fight mud wolf x3 and weir hag", "damage mud wolf 1 and mud wolf 2 11")
    assert table("turns remove mud wolf 1", "turns remove mud wolf 3", "turns end")["xp"] == 100
    assert table("fight weir hag", "turns end")["xp"] == 0


def test_nothing_of_a_block_reaches_the_players(table):
    table("fight weir hag", "turns roll", "next", "damage weir hag 99")
    during = view_of(table.campaign, 1).state
    table("turns end")
    seen = msgspec.json.encode([during, [row.entry for row in view_of(table.campaign, 1).log.rows]])
    assert b"Weir Hag" in seen
    assert not re.search(rb"(?<!n3 = )\b700\b|Hags|cold|2d6", seen)  # The game's own table has 700.


def test_a_result_names_monsters(table):
    bestiary = bestiary_of(table.campaign)
    bestiary.everything()
    text = "3 hungry mud wolves, with two Mud Wolf Pups and a weir hag. 40 feet off is mud."
    assert bestiary.mentioned_in(text) == [(3, "Mud Wolf"), (2, "Mud Wolf Pup"), (1, "Weir Hag")]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("4 gob", ("gob", 4)),
        ("gob x4", ("gob", 4)),
        ("gob x", ("gob", 1)),
        ("gob 12", ("gob", 12)),
        ("1d4 wolves", ("wolves", "1d4")),
        ("4", ("", 4)),
        ("xorn", ("xorn", 1)),
    ],
)
def test_a_count_in_the_search(typed, expected):
    assert split_count(typed) == expected


def test_the_search_offers_foes_that_were_used_before(table):
    table("fight mud wolf and mudlark hp=4 ac=10 +2 hidden alias=Tom", "turns end", "monsters")
    choices = choices_for(table.campaign, used_foes(table.campaign), "mud")
    assert [(one.name, one.where) for one in choices] == [
        ("Mud Wolf", "Small fry"),
        ("Mudlark", "Used before"),
        ("Mud Wolf Pup", "Small fry"),
    ]
    mudlark = choices[1].traits
    assert (mudlark.hit_points, mudlark.bonus, mudlark.hidden) == (4, 2, False)
    assert dict(mudlark.details)["alias"] == "Tom"


@pytest.mark.parametrize("typed", ["weir hag", "hag", ""])
def test_the_book_comes_before_a_foes_changed_numbers_and_both_keep_its_alias(table, typed):
    table("fight weir hag alias=Nan", "set weir hag ac=16 bite=+9/1d4", "turns end", "monsters")
    book, own, *_ = choices_for(table.campaign, used_foes(table.campaign), typed)
    assert book.summary.startswith("AC 14") and book.title == "Weir Hag as “Nan”"
    assert (own.summary, own.where) == ("AC 16 (book: 14) · your attacks", "Used before")
    assert [dict(one.traits.details)["alias"] for one in (book, own)] == ["Nan", "Nan"]


def test_one_wolfs_alias_is_not_given_to_the_next_pack(table):
    table("fight mud wolf x2", "set mud wolf 1 alias=Fang", "turns end")
    assert [one.title for one in used_foes(table.campaign)] == ["Mud Wolf"]


def test_a_foe_that_got_away_in_disguise_comes_back_in_it(table):
    table("fight mud wolf x2", "set mud wolf 1 alias=Fang", "damage mud wolf 2 99", "turns end")
    assert [one.title for one in used_foes(table.campaign)] == ["Mud Wolf as “Fang”"]


@pytest.mark.parametrize(
    "traits",
    [
        'hp=2d6+1 ac=9 +2 spear=+1/1d6+1 tail=/2d8kh1 save.dex=+3 xp=25 defences="Resists cold."',
        "hp=5 net=+2/0 str=+1 dex=+0 con=+2 int=-1 wis=+0 cha=-2 stealth=+4",
    ],
)
def test_a_foe_kept_as_a_monster_comes_back_the_same(table, traits):
    table(f"fight skorn {traits}")
    (who,) = table.campaign.state.foes
    before = traits_of(table.campaign.state, who)
    table.act(AddPages((keeping(table.campaign, "skorn", before).page,)))
    table("turns end", "fight skorn")
    (who,) = table.campaign.state.foes
    after = traits_of(table.campaign.state, who)
    assert dict(after.details) == dict(before.details) | {"block": "Skorn/Skorn"}
    assert msgspec.structs.replace(after, details=before.details) == before


def test_a_foe_that_no_block_can_say_is_not_kept(table):
    table("fight skorn hp=5 axe=+1/1d6!")
    with pytest.raises(Refusal, match="plainer"):
        keeping(
            table.campaign, "skorn", traits_of(table.campaign.state, *table.campaign.state.foes)
        )


def answer(capsys, file, *lines):
    capsys.readouterr()
    assert main(["do", "--json", str(file), *lines]) == 0
    return json.loads(capsys.readouterr().out.splitlines()[-1])


def test_a_file_of_monsters_is_bound(tmp_path, capsys):
    file, monsters = tmp_path / "weir.json", tmp_path / "hags.json"
    monsters.write_text(json.dumps({"count": 1, "results": [blocks.OPEN5E]}))
    assert main(["new", "--game", "5e", str(file)]) == main(["bind", str(file), str(monsters)]) == 0
    assert answer(capsys, file, "fight weir hag", "show weir hag")["hp"] == 52


def test_the_shared_folder_serves_every_campaign(tmp_path, home, capsys):
    assert shared_folder().is_relative_to(home)
    shared_folder().mkdir(parents=True)
    (shared_folder() / "fry.md").write_text(SMALL_FRY, "utf-8")
    for name in ("one.json", "two.json"):
        assert main(["new", "--game", "5e", str(tmp_path / name)]) == 0
        assert answer(capsys, tmp_path / name, "fight mud wolf", "show mud wolf")["hp"] == 11
        assert answer(capsys, tmp_path / name, "pages")["pages"] == []
    (other := tmp_path / "vault").mkdir()
    (other / "hag.json").write_text(json.dumps(blocks.IMPROVED_INITIATIVE))
    choose_shared_folder(other)
    (hag,) = answer(capsys, tmp_path / "one.json", "monsters")["monsters"]
    assert hag["name"] == "Weir Hag"
