"""A condition counts in each check and save that its game says it does."""

import pytest

from gmscreen.engine.engine import Engine
from gmscreen.engine.prompts import dice_prompt
from gmscreen.play.actions import EditParty, SheetEdit
from tests.players.test_the_past import their_copy
from tests.table import Table


def fifth(*lines):
    return Table("game:5e", "add Ana hp=9 inspiration=1", "add Bo", "fight wolf hp=9", *lines)


def pathfinder(*lines):
    return Table("game:pf2e", "add Ana hp=9", "fight wolf hp=9", *lines)


@pytest.mark.parametrize(
    ("game", "lines", "chance"),
    [
        (fifth, ["mark Ana poisoned", "Ana check stealth vs 11"], "1/4"),
        (fifth, ["mark Ana poisoned", "Ana check stealth adv vs 11"], "1/2"),
        (fifth, ["mark Ana poisoned", "Ana save con vs 11"], "1/2"),
        (fifth, ["mark Ana dodging", "Ana save dex vs 11"], "3/4"),
        (fifth, ["mark Ana dodging", "mark Ana restrained", "Ana save dex vs 11"], "1/4"),
        (fifth, ["mark Ana dodging", "Ana save dex adv dis vs 11"], "1/2"),
        (fifth, ["mark wolf restrained", "wolf save dex vs 11"], "1/4"),
        (fifth, ["mark Ana stunned", "Ana save wis vs 11"], "1/2"),
        (pathfinder, ["mark Ana frightened 2", "Ana check vs 11"], "2/5"),
        (pathfinder, ["mark Ana frightened 2", "mark Ana sickened 1", "Ana check vs 11"], "2/5"),
        (pathfinder, ["mark Ana clumsy 3", "Ana save reflex vs 11"], "7/20"),
        (pathfinder, ["mark Ana clumsy 3", "Ana save will vs 11"], "1/2"),
        (pathfinder, ["damage Ana 9", "Ana save reflex vs 11"], "3/10"),
        (pathfinder, ["mark wolf frightened 1", "wolf save will vs 11"], "9/20"),
    ],
)
def test_the_odds_and_the_roll_count_it(game, lines, chance):
    table = game(*lines[:-1])
    assert table(f"odds {lines[-1]}")["chance"] == chance
    table(lines[-1])
    assert table.campaign.log.rows[-1].rolls[0].chance == chance


def test_the_sum_names_it_and_a_fix_keeps_it_after_it_has_ended():
    table = pathfinder("mark Ana frightened 2", "Ana check +3 vs 11 @ 9", "unmark Ana frightened")
    assert "9 + 3 − 2 Frightened = 10" in table.sentences()[-2]
    assert table("Ana fix @ 10")["total"] == 11


@pytest.mark.parametrize("cause", ["mark Ana paralyzed", "damage Ana 9"])
def test_a_save_that_must_fail_asks_for_no_die_and_takes_no_reroll(cause):
    table = fifth(cause)
    engine = Engine(table.campaign, table.dice, lambda: table.now, table_dice=True)
    engine.desk.mode = "players"
    engine.run_line("party save dex vs 2")
    assert dice_prompt(engine).name == "Bo"
    engine.desk.type_faces("15")
    ana, bo = table.campaign.log.rows[-1].rolls
    assert (ana.success, ana.dice, bo.success) == (False, (), True)
    assert table.sentences()[-1].startswith("Party: Dex save. 1 of 2 made it. Ana: Automatic (")
    assert "doesn't help" in table.refusal("Ana reroll")


@pytest.mark.parametrize("who", ["Ana", "party"])
@pytest.mark.parametrize("mode", ["own", "players", "table"])
def test_a_secret_roll_and_its_reroll_are_the_gms_to_make(who, mode):
    table = fifth()
    table.act(EditParty((SheetEdit(table.id("Ana"), own_dice=True),)))
    engine = Engine(table.campaign, table.dice, lambda: table.now, table_dice=True)
    engine.desk.mode = mode
    engine.set_secret(True)
    engine.run_line(f"{who} check vs 30")
    assert (engine.desk.in_hand is not None) == (mode == "table")
    if mode != "table":
        engine.set_secret(False)
        engine.run_line("Ana reroll")
        row = table.campaign.log.rows[-1]
        assert row.secret and row.rolls[0].follow_ups_taken and engine.desk.in_hand is None
        engine.run_line("Ana check vs 30")
        assert engine.desk.in_hand is not None


def test_the_prompt_and_the_row_say_why_there_are_two_dice():
    table = fifth("mark Ana poisoned")
    engine = Engine(table.campaign, table.dice, lambda: table.now, table_dice=True)
    engine.desk.mode, engine.desk.asks_for_totals = "players", False
    engine.run_line("Ana check str vs 11")
    assert "disadvantage (Poisoned)" in dice_prompt(engine).what
    engine.desk.type_faces("15 4")
    assert "Disadvantage (Poisoned) · 15 and 4, keeps 4, needs 11" in table.sentences()[-1]


def test_a_line_with_faces_keeps_its_dice_and_still_fails_where_it_must():
    table = fifth("mark Ana poisoned", "mark Bo stunned")
    assert table("Ana check str vs 11 @ 15")["success"]
    assert "Without disadvantage (Poisoned)" in table.sentences()[-1]
    assert not table("Bo save dex vs 11 @ 15")["success"]


def test_a_secret_condition_counts_unnamed():
    table = pathfinder("secret mark Ana sickened 1")
    assert table("Ana check vs 11 @ 11")["success"] is False
    assert "ickened" not in their_copy(table)
