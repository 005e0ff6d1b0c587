"""A room's fight, a foe's wait and a hazard's part each take one click."""

from gmscreen.play.actions import AddPages
from gmscreen.ui.fight.reminders import ReminderStrip
from gmscreen.ui.monsters.offers import XpOffer
from tests.engine.test_pathfinder_at_the_table import BOOK
from tests.ui.fight.fighting import click_in_block, of, stat_block


def begin(gm, *lines):
    gm.open("game:pf2e", "add Kyra hp=20").controller.do(AddPages((("Fen", BOOK),)))
    for line in lines:
        gm.line(line)


def test_a_room_begins_its_fight(gm):
    begin(gm, "page fen")
    gm.click(gm.dock("binder"), "⚔ Add to a fight")
    gm.choose("⚔ C3. Weir: Mud Crab ×4")
    assert len(gm.controller.state.foes) == 4


def test_a_wait_is_rolled_and_marked(gm):
    begin(gm, "fight mud crab initiative=20", "next")
    gm.load_dice(3)
    click_in_block(gm, "1d4 rounds")
    (crab,) = gm.controller.state.foes.values()
    assert [(c.words, c.rounds, c.secret) for c in crab.conditions] == [
        ("Recharging Spray", 3, True)
    ]
    assert stat_block(gm).foe.targets.caption.text() == "Claw +9, d4"


def test_a_hazards_part_joins_the_fight(gm):
    begin(gm, "fight mill wheel initiative=20", "next")
    vitals = stat_block(gm).foe.vitals
    vitals.clicked.emit(next(one for one in vitals.controls if one.text == "Axle HP 40"))
    assert of(gm, "hp")["Axle"] == 40


def test_xp_keeps_the_last_line_whatever_else_is_due(gm):
    begin(
        gm, "fight mud crab initiative=20", "next", "damage crab 30", "damage kyra 20", "fight end"
    )
    xp, due = gm.window.findChild(XpOffer), gm.window.findChild(ReminderStrip)
    assert xp.isVisible()
    assert due.isVisible()
    assert due.y() < xp.y()
