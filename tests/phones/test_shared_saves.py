"""Phones answer a save that foes make too, and learn nothing of those foes."""

import pytest

from gmscreen.play.fights.saves import saving
from tests.table import Table


@pytest.mark.parametrize("mode", ["players", "table"])
@pytest.mark.parametrize("foe", ["lurker hidden", "lurker alias=Dog"])
def test_a_hidden_or_disguised_foe_stays_so(room, foe, mode):
    table = Table("game:pf2e", "add Ana", "add Bo", f"fight {foe} hp=9 reflex=+77")
    game, state = room(table), table.campaign.state
    ana, bo, desk = game.phone("Ana"), game.phone("Bo"), game.engine.desk
    desk.set_mode(mode)
    rollers = [*state.party(), *state.foes]
    desk.begin(saving(state, rollers, "Reflex save", 15, ""))
    if mode == "table":
        desk.answer(None, rollers[-1])
    game.settle()
    for phone in (ana, bo):
        assert phone.prompt
        phone.tap("roll")
    assert len(table.campaign.log.latest_roll(rollers[0]).rolls) == 3
    seen = sorted(roller["person"]["name"] for roller in bo.seat["centre"]["rollers"])
    assert seen == ["Ana", "Bo", *(["Dog"] if "Dog" in foe else [])]
    heard = " ".join((*ana.heard, *bo.heard)).lower()
    assert "lurker" not in heard and "+ 77" not in heard
    assert "and foes" not in heard


def test_the_partys_result_does_not_wait_for_a_hidden_foes_die(room):
    table = Table("game:pf2e", "add Ana", "add Bo", "fight lurker hidden hp=9")
    game, state = room(table), table.campaign.state
    ana, watcher, desk = game.phone("Ana"), game.phone("Bo"), game.engine.desk
    desk.set_mode("table")
    desk.begin(saving(state, [table.id("Ana"), *state.foes], "Reflex save", 15, ""))
    game.settle()
    ana.tap("roll")
    assert desk.asked in state.foes and watcher.seat["centre"]["success"] is not None
