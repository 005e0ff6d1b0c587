"""A row of several blows says how many of them were halved."""

from msgspec.structs import replace

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.wording import row_words
from tests.table import Table


def brief_with(*scales):
    table = Table("game:5e", "add Vex hp=40 ac=10", "fight wolf x2 hp=9 bite=+4/6")
    table("all wolf attack Vex @ 15 15")
    row = table.campaign.log.rows[-1]
    blows = tuple(replace(b, scale=s) for b, s in zip(blows_of(row), scales, strict=True))
    halved = replace(row, entry=replace(row.entry, blows=blows))
    return row_words(table.campaign.state, halved).brief


def test_one_halved_hit_does_not_label_the_whole_row():
    assert brief_with("half", "whole") == "1 hit halved for Vex"
    assert brief_with("half", "half") == "half for Vex"
