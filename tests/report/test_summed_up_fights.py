"""A fight that is summed up keeps what mattered, in both copies."""

import pytest

from gmscreen.play.fights.actions import CastSpell
from gmscreen.report.document import Document
from tests.table import Table


def printed(table, players=False):
    return next(Document(table.campaign, [1], players).reports()).log


@pytest.mark.parametrize("players", [False, True])
def test_a_fall_is_kept_and_a_foes_bare_save_is_not(players):
    table = Table("game:5e", "add Ana hp=20", "fight wolf hp=9", "damage Ana 2")
    table("wolf save con vs 10 @ 12", "damage Ana 18", "damage Ana 1", "turns end")
    assert [line.words.who for line in printed(table, players)[2:]] == ["Ana", "Ana", ""]


def test_only_the_gms_copy_names_a_spell():
    table = Table("game:5e", "add Ana hp=20", "fight witch hp=9")
    table.act(CastSpell(*table.campaign.state.foes, "Glimmer"))
    assert [line.words.what for line in printed(table)[2:]] == ["Casts Glimmer"]
    assert not printed(table, players=True)[2:]


def test_a_condition_removed_because_its_save_turned_is_not_listed():
    table = Table("game:luck", "add Bo hp=20 blue=1", "add Ana hp=20", "fight wolf hp=9")
    table("party save @ 13 20", "mark Bo prone", "mark Ana prone", "Bo chip blue")
    table("unmark Bo prone", "unmark Ana prone", "turns end")
    (heading,) = (line for line in printed(table) if line.summary)
    assert heading.summary == ("Conditions along the way: Prone (Ana).",)
