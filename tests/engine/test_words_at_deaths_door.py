"""The dice and counts of a dying character say what they are."""

import pytest

from gmscreen.engine.engine import Engine
from gmscreen.engine.prompts import dice_prompt
from gmscreen.play.fights.offers import reminders
from gmscreen.players.scene import Fighter, Person
from gmscreen.ui.players.order import _beside_a_card
from gmscreen.wording.amounts import amount_lines
from tests.table import Table


def stable():
    return Table("game:5e", "add Ana hp=9", "damage Ana 9", *["Ana death-save @ 12"] * 3)


def test_the_third_success_does_not_read_as_a_loss():
    campaign = stable().campaign
    changes = campaign.log.rows[-1].changes()
    assert amount_lines(campaign.state, changes) == ["Ana: Death successes reset"]


@pytest.mark.parametrize("line", ["rest short", None])
def test_the_waking_die_says_that_it_is_for_hours(line):
    table = stable()
    engine = Engine(table.campaign, table.dice, lambda: table.now, table_dice=True)
    engine.desk.set_mode("players")
    offered = next(one.action for one in reminders(table.campaign) if one.action)
    engine.submit(engine.read(line).action if line else offered)
    assert dice_prompt(engine).what == "Hours until 1 HP"


def test_the_turn_order_says_dead_although_the_card_does_too():
    dead = Fighter(Person("Ana", 0), "", True, ("Dead", "Prone"), False)
    assert _beside_a_card(dead).conditions == ("Dead",)
