"""Advantage can be given or taken away afterwards, and the first die stands."""

import pytest

from gmscreen.play.actions import Fix
from tests.table import Table


@pytest.mark.parametrize(
    ("line", "edge", "faces", "total"),
    [
        ("Ada save dex vs 12 @ 5", "advantage", [17], 17),
        ("Ada save dex vs 12 @ 15", "disadvantage", [3], 3),
        ("Ada save dex adv vs 12 @ 5 17", "", [], 5),
        ("Ada save dex adv vs 12 @ 9 4", "disadvantage", [], 4),
    ],
)
def test_the_dice_that_fell_are_kept(line, edge, faces, total):
    table = Table("game:5e", "add Ada dex=0", line)
    table.act(Fix(table.id("Ada"), options=(("edge", edge),)), *faces)
    (roll,) = table.campaign.log.rows[-1].rolls
    assert (roll.total, roll.success) == (total, total >= 12)


def test_a_luck_save_that_now_succeeds_is_paid_for():
    table = Table("dwindling", "add Ada level=2", "Ada save @ 20")
    before = table.sheet("Ada")
    table.act(Fix(table.id("Ada"), options=(("edge", "advantage"),)), 1)
    assert table.sheet("Ada") == before - 1
