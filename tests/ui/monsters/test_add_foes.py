import json

import pytest
from PySide6.QtWidgets import QApplication

from gmscreen.play.actions import AddPages
from gmscreen.play.fights.blocks import bestiary_of
from gmscreen.rules.health import AC
from gmscreen.ui.monsters import add_foes
from gmscreen.ui.monsters.picker import FEWER, MORE, NAME
from tests.binder.monsters import blocks
from tests.binder.monsters.test_lines import SMALL_FRY
from tests.ui.fight.fighting import PARTY, of, panel
from tests.ui.gm import words


@pytest.fixture
def gm(gm):
    gm.single_keys = False
    gm.open("game:5e", *PARTY[:2]).controller.do(AddPages((("Small fry", SMALL_FRY),)))
    bestiary_of(gm.controller.campaign).everything()  # Otherwise it is read in timed slices.
    gm.press("F8")
    return gm


def foes(gm):
    return {name: hp for name, hp in of(gm, "hp").items() if name not in ("Brand", "Sable")}


def click_cell(gm, name, place):
    table = gm.dialog.picker.table
    model = table.model()
    row = next(n for n in range(model.rowCount()) if model.index(n, NAME).data() == name)
    gm.click(table.viewport(), at=table.visualRect(model.index(row, place)).center())


def test_from_a_name_to_four_of_them(gm):
    with gm.taking(clicks=2, keys=5):
        gm.click(panel(gm), "Add foes")
        gm.type("4 mud")
        assert "Mud Wolf ×4 · 200 XP" in words(gm.dialog)
        gm.click("Add")
    assert foes(gm) == {f"Mud Wolf {n}": 11 for n in (1, 2, 3, 4)}


def test_the_sum_says_whom_it_leaves_out(gm):
    gm.click(panel(gm), "Add foes")
    gm.type("4 mud,reed")
    assert "Mud Wolf ×4, Reed Imp · 200 XP, not counting Reed Imp" in words(gm.dialog)


def test_several_kinds_by_keys(gm):
    gm.click(panel(gm), "Add foes")
    gm.type("2 mud")
    gm.press("Down")
    gm.type(",eel\n")
    assert foes(gm) == {"Mud Wolf Pup 1": 3, "Mud Wolf Pup 2": 3, "Devil, Eel": 4}


def test_a_comma_in_a_name_does_not_begin_another_kind(gm):
    gm.click(panel(gm), "Add foes")
    gm.type("2 devil, e")
    assert gm.dialog.picker.search.text() == "2 devil, e"
    gm.type(",reed\n")
    assert list(foes(gm)) == ["Devil, Eel 1", "Devil, Eel 2", "Reed Imp"]


def test_several_kinds_by_mouse(gm):
    gm.click(panel(gm), "Add foes")
    gm.type("mud")
    for name, place in [("Mud Wolf Pup", MORE)] * 3 + [("Mud Wolf Pup", FEWER)]:
        click_cell(gm, name, place)
    gm.press("Ctrl+A", "Backspace")
    click_cell(gm, "Devil, Eel", NAME)
    gm.click("Add")
    assert foes(gm) == {"Mud Wolf Pup 1": 3, "Mud Wolf Pup 2": 3, "Devil, Eel": 4}


@pytest.mark.parametrize(
    "text", [blocks.FROM_A_PDF, blocks.YAML_FENCE.split("```")[1][10:], json.dumps(blocks.OPEN5E)]
)
def test_a_pasted_block_is_read_and_kept(gm, text):
    gm.click(panel(gm), "Add foes")
    QApplication.clipboard().setText(text)
    gm.press("Ctrl+V", "Return")
    assert foes(gm) == {"Weir Hag": 52}
    assert gm.controller.campaign.pages[-1].title == "Weir Hag"
    assert [foe.block for foe in gm.state.foes.values()] == ["Weir Hag/Weir Hag"]


def test_a_paste_without_a_block_says_so(gm):
    gm.click(panel(gm), "Add foes")
    QApplication.clipboard().setText("A door.\nIt is locked.")
    gm.click("Paste a block")
    assert "no stat block" in gm.dialog.message.text()


def test_what_was_not_read_can_be_filled_in(gm):
    gm.click(panel(gm), "Add foes")
    gm.type("eel")
    assert gm.dialog.picker.current().summary.startswith("Not read: AC")
    gm.click("Change its numbers")
    assert gm.dialog.keep.isHidden()  # A copy of the numbers alone would lose the block's words.
    gm.fill("AC", "12\n")
    assert (foes(gm), of(gm, "ac")["Devil, Eel"]) == ({"Devil, Eel": 4}, 12)


def test_a_foe_made_by_hand_is_kept_as_a_monster(gm):
    gm.click(panel(gm), "Add foes")
    gm.type("2 skorn\n7\t11\t\tspear\t1\t1d6")
    gm.click("Keep it as a monster")
    gm.click("Add")
    assert foes(gm) == {"Skorn 1": 7, "Skorn 2": 7}
    kept = gm._show("monsters")["monsters"][-1]
    assert (kept["name"], kept["ac"], kept["attacks"][0]["bonus"]) == ("Skorn", 11, 1)


def test_a_fit_within_a_word_is_listed_but_not_chosen(gm):
    gm.click(panel(gm), "Add foes")
    gm.type("olf")
    assert gm.dialog.picker.table.model().rowCount() == 2 and not gm.dialog.picker.chosen()


def test_a_page_offers_its_monsters_to_a_fight(gm):
    gm.controller.do(AddPages((("Hags", blocks.MARKDOWN_2014),)))
    gm.line("page Hags")
    gm.click(gm.dock("binder").panel().monsters)
    gm.choose("Weir Hag")
    gm.click(gm.dialog, "Add")
    assert foes(gm) == {"Weir Hag": 52}


@pytest.mark.parametrize(("name", "made"), [("Ogre", ["Ogre"]), ("2 Ogre:", ["Ogre 1", "Ogre 2"])])
def test_a_block_of_one_line_can_be_typed(gm, name, made):
    gm.click(panel(gm), "Add foes")
    gm.type(f"{name} AC 13, HP 22, ATK 1 club +4 (2d8)\n\n")
    assert foes(gm) == dict.fromkeys(made, 22) and of(gm, "ac")[made[0]] == 13
    assert {foe.attacks[0].damage for foe in gm.state.foes.values()} == {"2d8"}


@pytest.mark.parametrize("changing", [False, True])
def test_foes_can_arrive_hidden(gm, changing):
    gm.click(panel(gm), "Add foes")
    gm.type("2 mud")
    gm.click(gm.dialog.hidden)
    if changing:
        gm.click("Change its numbers")
    gm.click("Add")
    assert [foe.hidden for foe in gm.state.foes.values()] == [True, True]


def test_a_foe_comes_again_with_the_books_numbers_and_its_alias(gm):
    for line in ("fight mud wolf alias=Dog", "set mud wolf ac=16", "fight end"):
        gm.line(line)
    gm.press("F8")
    gm.click(panel(gm), "Add foes")
    gm.type("mud wolf")
    assert "Mud Wolf as “Dog”" in words(gm.dialog)
    gm.press("Return")
    assert [(foe.alias, foe.numbers[AC.key]) for foe in gm.state.foes.values()] == [("Dog", 13)]


def test_a_monster_chosen_on_its_page_is_listed_once_and_keeps_its_alias(gm):
    for line in ("fight mud wolf alias=Dog", "fight end"):
        gm.line(line)
    add_foes(gm.window, gm.controller, bestiary_of(gm.controller.campaign).named("mud wolf"))
    model = gm.dialog.picker.table.model()
    names = [model.index(row, NAME).data() for row in range(model.rowCount())]
    assert sorted(names) == ["Devil, Eel", "Mud Wolf Pup", "Mud Wolf as “Dog”", "Reed Imp"]
    gm.click("Add")
    assert [foe.alias for foe in gm.state.foes.values()] == ["Dog"]


def test_a_comma_keeps_a_monster_that_was_not_yet_read(gm, monkeypatch):
    campaign = gm.controller.campaign
    campaign.shelf.forget_bestiary()
    monkeypatch.setattr(bestiary_of(campaign), "_begin_reading", lambda: None)
    gm.click(panel(gm), "Add foes")
    gm.type("mud")
    assert "Still reading the monsters…" in words(gm.dialog)
    gm.type(",reed\n")
    assert set(foes(gm)) == {"Mud Wolf", "Reed Imp"}
