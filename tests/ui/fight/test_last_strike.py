"""A foe that strikes as it falls keeps its targets until it has done so."""

from gmscreen.play.actions import AddPages
from tests.engine.test_pathfinder_offers import HUSK
from tests.ui.fight.fighting import click_in_block, of, select, stat_block


def test_its_block_aims_the_last_strike(gm):
    gm.open("game:pf2e", "add Kyra hp=90 ac=15")
    gm.controller.do(AddPages((("Foes", HUSK),)))
    for line in ("fight weak husk initiative=2", "turns set Kyra initiative=5", "next"):
        gm.line(line)
    gm.line("damage husk 10")
    select(gm, "Weak Husk")
    click_in_block(gm, "Vine +7")
    gm.load_dice(10, 4)
    gm.click(stat_block(gm), "Attack Kyra")
    assert of(gm, "hp")["Kyra"] == 88
    assert stat_block(gm).foe.targets.isHidden()
