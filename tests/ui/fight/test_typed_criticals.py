"""The box for hit points takes `critical`, as a typed line does."""

import pytest

from gmscreen.ui.fight.damage import typed_damage


@pytest.mark.parametrize("text", ["20 slashing critical", "20 crit", "20 Critical hit"])
def test_damage_may_be_called_critical(text):
    action = typed_damage(["c1"], text)
    assert (str(action.amount), action.critical) == ("20", True)
    assert not typed_damage(["c1"], "20 slashing").critical
