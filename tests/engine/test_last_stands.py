"""A foe is offered its last hit point only when its trait's own words allow it."""

import pytest

from gmscreen.engine.due import Due
from gmscreen.engine.engine import Engine
from gmscreen.play.actions import AddPages
from gmscreen.play.fights.actions import Damage
from tests.table import Table

SAVE = (
    "***Grim.*** Brought to 0 hit points, it makes a Constitution saving throw with a DC of 5 + "
    "the damage taken, unless the damage is radiant or from a critical hit. Success leaves it at "
    "1 hit point."
)
SMALL = (
    "***Grim (1/day).*** When it takes 12 damage or less and falls to 0 hit points, it stays at "
    "1 hit point."
)
LARGE = (
    "***Grim.*** Brought to 0 hit points, it stays at 1 hit point, but not if the damage taken "
    "is 15 or more, or if it had only 1 hit point."
)


def husk_fight(trait):
    table = Table("game:5e", "add Anka hp=9")
    table.act(AddPages((("Foes", f"## Husk\n**Armor Class** 8\n**Hit Points** 9\n\n{trait}\n"),)))
    table("fight husk initiative=9")
    return table


def offered(table, amount, **how):
    table.act(Damage(tuple(table.campaign.state.foes), amount, **how))
    return [one for one in Due(Engine(table.campaign)).now() if one.offer.name == "Grim"]


@pytest.mark.parametrize(
    ("trait", "amount", "how", "provisos"),
    [
        (SAVE, 11, {"damage_type": "slashing"}, ["Con save, DC 16"]),
        (SAVE, 9, {}, ["Con save, DC 14, barring radiant"]),
        (SAVE, 11, {"damage_type": "radiant"}, []),
        (SAVE, 11, {"critical": True}, []),
        (SMALL, 12, {"critical": True}, [""]),
        (SMALL, 13, {}, []),
        (LARGE, 14, {}, [""]),
        (LARGE, 15, {}, []),
    ],
)
def test_the_blow_decides_the_offer(trait, amount, how, provisos):
    assert [one.offer.proviso for one in offered(husk_fight(trait), amount, **how)] == provisos


@pytest.mark.parametrize(
    ("trait", "provisos"), [(SAVE, ["Con save, DC 8"]), (SMALL, []), (LARGE, [])]
)
def test_a_second_fall_is_judged_anew(trait, provisos):
    table = husk_fight(trait)
    table.act(offered(table, 10)[0].action)
    assert [one.offer.proviso for one in offered(table, 3, damage_type="fire")] == provisos


def test_a_foe_with_a_second_form_neither_regenerates_nor_dies_at_0():
    table = husk_fight(
        "***Knit.*** It regains 3 hit points at the start of its turn.\n\n***Moult.*** When it "
        "drops to 0 hit points, its shell splits. Its statistics are then replaced by a moth's."
    )
    table("turns set Anka initiative=5", "damage husk 4", "next")
    assert [one.offer.label for one in Due(Engine(table.campaign)).now()] == ["Heal 3"]
    table("damage husk 5")
    assert not Due(Engine(table.campaign)).now()
