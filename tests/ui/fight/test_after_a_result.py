"""What is offered under a result keeps its secrecy, and corrects the right rows."""

import pytest
from PySide6.QtCore import QPoint

from gmscreen.wording import row_words
from tests.ui.gm import names, words
from tests.ui.test_stage import in_the_log, marks


@pytest.mark.parametrize("secret", [True, False])
@pytest.mark.parametrize(
    ("button", "typed"),
    [("Add a condition", "charmed"), ("Add a condition", "ill for 2 rounds"), ("Deal damage", "4")],
)
def test_what_follows_a_save_is_as_secret_as_the_save(gm, secret, button, typed):
    gm.open("game:luck", "add Maud hp=12", "secret " * secret + "Maud save @ 20")
    gm.click(gm.window.centre, button)
    assert ("◐ Secret" in words(gm.popup)) == secret
    gm.type(f"{typed}\n")
    assert [row.secret for row in gm.controller.campaign.log.rows[-2:]] == [secret, secret]
    assert all(c.secret == secret for c in gm.state.characters[gm.id("Maud")].conditions)


def test_a_tally_that_is_set_under_secret_damage_is_secret(gm):
    gm.open("game:pf2e", "add Maud hp=12", "secret damage Maud 3")
    gm.click(gm.window.centre, "Add a condition")
    gm.type("wounded 1\n")
    assert [row.secret for row in gm.controller.campaign.log.rows[-2:]] == [True, True]


def test_a_turned_save_outdates_its_own_damage_and_no_earlier_roll(gm):
    party = ("add Bo hp=20 white=1 blue=1", "add Ana hp=20", "Bo save @ 20", "Bo chip white")
    gm.open("game:luck", *party, "party save @ 13 20").click(gm.window.centre, "Damage to all")
    gm.type("9\n")
    gm.line("Bo chip blue")
    rows = gm.controller.campaign.log.rows[-3:]
    assert [bool(gm.controller.engine.outdated(row)) for row in rows] == [False, True, True]


def test_correct_moves_damage_to_another_target(gm):
    gm.open("game:luck", "add Bo hp=20", "add Ana hp=20", "damage Bo 8")
    gm.option(gm.window.centre, "Correct", "Another target", "Ana")
    assert [gm.sheet(name, "hp") for name in ("Bo", "Ana")] == [20, 12]


def test_a_groups_lines_share_one_size_and_keep_their_costs(gm):
    party = ('add "Sister Maud" red=4', "add Bo", "party save @ 20 20")
    gm.open("game:luck", *party, *["Sister chip red"] * 4)
    long, short = (gm.member(name).line.fitted_words() for name in ("Sister Maud", "Bo"))
    assert long[0].size == short[0].size and "Red 4 → 0" in long[-1].text


@pytest.mark.parametrize("secret", [True, False])
def test_the_save_that_damage_calls_for_is_as_secret_as_the_damage(gm, secret):
    lines = ("add Bo hp=20", "mark Bo concentrating", "secret " * secret + "damage Bo 4")
    gm.open("game:5e", *lines).load_dice(20)
    (offer,) = (name for name in names(gm.window.centre) if "oncentrat" in name)
    gm.click(gm.window.centre, offer)
    save = gm.controller.campaign.log.rows[-1]
    assert save.rolls and save.secret == secret


def test_a_turned_save_offers_to_remove_the_condition_that_it_brought(gm):
    party = ("add Bo hp=20 blue=1", "add Ana hp=20", "party save @ 13 20")
    gm.open("game:luck", *party).click(gm.window.centre, "Add a condition")
    gm.type("Frightened\n")
    assert not any("Remove" in name for name in names(gm.window.centre))
    gm.line("Bo chip blue")
    gm.click(gm.window.centre, "Remove Frightened")
    sheets = gm.controller.state.characters.values()
    assert [len(sheet.conditions) for sheet in sheets] == [0, 1]


def test_a_removed_condition_does_not_stay_on_the_stage(gm):
    gm.open("game:5e", "add Bo hp=20", "mark Bo prone")
    gm.controller.shown_id = gm.controller.campaign.log.rows[-1].id
    gm.line("unmark Bo prone")
    assert row_words(gm.state, gm.controller.shown_row()).what == "Prone has ended"


def test_the_log_flags_a_condition_whose_save_has_turned_until_it_is_removed(gm):
    party = ("add Bo hp=20 blue=1", "add Ana hp=20", "party save @ 13 20")
    gm.open("game:luck", *party).click(gm.window.centre, "Add a condition")
    gm.type("Frightened\n")
    gm.line("Ana oracle")
    assert not in_the_log(gm, -2).update_mark
    gm.line("Bo chip blue")
    assert ("⚠ Remove from Bo", "amber") in marks(gm, -2)
    view = gm.window.log.view
    area = view.visualRect(view.model().index(view.model().rowCount() - 2, 0))
    gm.click(view.viewport(), at=QPoint(in_the_log(gm, -2).update_mark[20], area.top() + 10))
    assert [len(sheet.conditions) for sheet in gm.state.characters.values()] == [0, 1]
    assert not any(in_the_log(gm, place).update_mark for place in (-1, -2, -3))
