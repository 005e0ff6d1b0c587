"""Undo says what was done to a blow."""

import pytest

from gmscreen.play.fights.actions import MendBlows
from gmscreen.wording.entries import undo_name
from tests.table import Table


@pytest.mark.parametrize(
    ("mend", "name"),
    [({"critical": True}, "the critical hit"), ({"scale": "double"}, "the doubling")],
)
def test_added_dice_are_not_called_a_doubling(mend, name):
    table = Table("none", "add Ana hp=30 ac=9", "fight wolf hp=9 bite=+1/d6")
    table("wolf attack Ana @ 20 3")
    entry = table.act(MendBlows(table.campaign.log.rows[-1].id, **mend))
    assert undo_name(table.campaign.state, entry) == name
