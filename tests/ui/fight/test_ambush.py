"""A secret foe's first attack counts as unseen, and gives it away."""

import pytest

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.play.fights.naming import unmasking
from tests.ui.fight.fighting import of, rows, select, stat_block
from tests.ui.gm import names, words


def lurk(gm, game, how="hide rat"):
    gm.open(f"game:{game}", "add Kyra hp=90 ac=15", "fight rat hp=5 bite=+4/1d4", how)
    gm.press("F8")
    select(gm, "Rat")


def bite(gm):
    gm.click(stat_block(gm), "Attack Kyra")
    swing = blows_of(gm.controller.shown_row())[0].swing
    return swing.bonus, swing.edge, swing.ac


@pytest.mark.parametrize(
    ("game", "odds", "first", "second"),
    [("5e", "75%", (4, "adv", 15), (4, "", 15)), ("pf2e", "60%", (4, "", 13), (-1, "", 15))],
)
def test_only_the_first_attack_is_unseen(gm, game, odds, first, second):
    lurk(gm, game)
    assert any(f"Attack Kyra, {odds}" in name for name in names(stat_block(gm)))
    assert [bite(gm), bite(gm)] == [first, second]
    gm.click(gm.window.centre, "Rat has attacked: Show to the players")
    assert "secret" not in rows(gm)["Rat"].accessibleName()
    assert not any(row.unseen for row in gm.controller.campaign.log.rows if blows_of(row))
    gm.line("hide rat")
    assert bite(gm)[1:] == first[1:]


def test_one_undo_hides_an_ambusher_and_its_attack_again(gm):
    lurk(gm, "5e")
    bite(gm)
    before = gm.controller.campaign.entries[-1]
    gm.click(gm.window.centre, "Rat has attacked: Show to the players")
    gm.press("Ctrl+Z")
    assert gm.controller.campaign.entries[-1] == before


def test_an_ambush_can_be_waived(gm):
    lurk(gm, "pf2e")
    gm.click(stat_block(gm), "Attack options")
    gm.choose("Unseen by its target")
    assert bite(gm) == (4, "", 15)


def test_a_strike_offers_to_end_hidden_unless_the_foe_has_hidden_again(gm):
    lurk(gm, "pf2e", "mark rat hidden")
    bite(gm)
    gm.click(gm.window.centre, "Rat has attacked: Remove Hidden")
    assert of(gm, "conditions")["Rat"] == []
    gm.line("mark rat hidden")
    assert not any("Remove Hidden" in name for name in names(gm.window.centre))


@pytest.mark.parametrize(("how", "is_said"), [("hide rat", True), ("mark rat hungry", False)])
def test_a_condition_under_a_secret_foes_blow_is_said_to_be_open(gm, how, is_said):
    lurk(gm, "5e", how)
    gm.line("rat attack Kyra +0 @ 19 2")
    gm.click(gm.window.centre, "Add a condition…")
    assert ("The players will see this condition." in words(gm.popup)) == is_said


def test_only_a_name_that_hides_something_is_marked(gm):
    gm.open("game:5e", "add Kyra", "fight werewolf x2 alias=Wolf")
    gm.press("F8")
    gm.controller.do(unmasking(gm.state, min(gm.state.foes)))
    marked = ["◐" in rows(gm)[f"Werewolf {n}"].accessibleName() for n in (1, 2)]
    assert marked == [False, True]


def test_a_secret_packs_attack_is_marked_secret_until_one_of_them_is_shown(gm):
    gm.open("game:5e", "add Al hp=20 ac=12", "fight wolf x2 hp=9 bite=+4/d4")
    for line in ('hide "Wolf 1"', "all wolf attack Al"):
        gm.line(line)
    assert "◐ Secret" not in gm.centre
    for line in ('hide "Wolf 2"', "all wolf attack Al"):
        gm.line(line)
    assert "◐ Secret" in gm.centre
