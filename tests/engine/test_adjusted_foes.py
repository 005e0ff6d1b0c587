"""A weak or an elite creature has the rules' numbers, in its block and in the fight."""

import pytest

from gmscreen.binder.monsters.adjusted import adjusted
from gmscreen.binder.monsters.page import read_monsters
from gmscreen.engine.foe_choices import choices_for
from gmscreen.play.actions import AddPages
from gmscreen.play.fights.actions import EditFighters, Traits
from gmscreen.play.fights.blocks import bestiary_of, block_of
from gmscreen.play.fights.naming import unmasking
from tests.players.test_disguises import known, their_copy
from tests.table import Table

NEWT = """\
## Bog Newt
Creature {level}

**Perception** +8; scent 30 feet
**Skills** Athletics +8, Stealth +1
**AC** 9 (11 in water); **Fort** +10, **Ref** +5, **Will** +8; +1 status to all saves vs. magic
**HP** 38
**Melee** club +10 (deadly d8), **Damage** 1d6+2 bludgeoning plus 1d4 fire
**Melee** tail +8, **Damage** 1d4 persistent bleed plus 1d8 slashing
**Spit** [two-actions] It deals 4d6 acid damage (DC 19 basic Reflex save). \
It can't use Spit again for 1d4 rounds.
**Thrash** [one-action] Each foe takes 1d4+1 piercing damage with a DC 14 basic Reflex save.
**Glare** [one-action] The target attempts a DC 18 Will save. \
**Success** It takes 1d6 mental damage. **Failure** It takes 2d6 mental damage.
**Pounce** [one-action] Its Strike deals an extra 1d6 damage after a DC 5 flat check.
"""


def newt(word, level=2):
    return adjusted(read_monsters("Fen", NEWT.format(level=level))[0], word)


@pytest.mark.parametrize(
    ("word", "level", "new_level", "hp"),
    [
        *(("elite", -1, 1, 48), ("elite", 0, 2, 48), ("elite", 1, 2, 48), ("elite", 2, 3, 53)),
        *(("elite", 4, 5, 53), ("elite", 5, 6, 58), ("elite", 19, 20, 58), ("elite", 20, 21, 68)),
        *(("weak", 1, -1, 28), ("weak", 2, 1, 28), ("weak", 3, 2, 23), ("weak", 5, 4, 23)),
        *(("weak", 6, 5, 18), ("weak", 20, 19, 18), ("weak", 21, 20, 8)),
    ],
)
def test_level_and_hit_points_go_by_the_starting_level(word, level, new_level, hp):
    assert (newt(word, level).rank, newt(word, level).hp) == (f"Creature {new_level}", hp)


def test_the_rules_give_no_weak_form_below_level_1():
    assert newt("weak", 0) is None


def test_every_number_of_a_weak_creature():
    weak = newt("weak")
    assert weak.value("ac") == "7 (9 in water)"
    assert weak.value("will") == "+6; +1 status to all saves vs. magic"
    assert weak.saves == {"fortitude": 8, "reflex": 3, "will": 6}
    assert weak.skills == {"perception": 6, "athletics": 6, "stealth": -1}
    assert [(one.bonus, one.damage) for one in weak.attacks] == [(8, "1d6+1d4"), (6, "1d8-2")]
    words = {one.name: one.text for one in weak.passages}
    assert "4d6-4 acid damage (DC 17 basic" in words["Spit"]
    assert "1d4-1 piercing damage with a DC 12" in words["Thrash"]
    assert "1d6-2 mental damage. Failure It takes 2d6-2 mental" in words["Glare"]
    assert "extra 1d6 damage after a DC 5 flat" in words["Pounce"]


def test_a_line_a_search_and_a_tables_result_all_find_it():
    table = Table("game:pf2e", "add Kyra level=2")
    table.act(AddPages((("Fen", NEWT.format(level=2)),)))
    table("fight weak bog newt and elite bog newts x2 and bog newt")
    foes = table.campaign.state.foes.values()
    assert [(foe.name, foe.xp, foe.attacks[0].bonus) for foe in foes] == [
        ("Weak Bog Newt", 30, 8),
        ("Elite Bog Newt 1", 60, 12),
        ("Elite Bog Newt 2", 60, 12),
        ("Bog Newt 4", 40, 10),
    ]
    assert [block_of(table.campaign, foe).monster.hp for foe in foes] == [28, 53, 53, 38]
    assert [one.name for one in choices_for(table.campaign, [], "weak ne")] == ["Weak Bog Newt"]
    assert bestiary_of(table.campaign).mentioned_in("2 elite bog newts") == [(2, "Elite Bog Newt")]


def newts(*lines):
    table = Table("game:pf2e", "add Kyra level=2 hp=90 ac=15")
    table.act(AddPages((("Fen", NEWT.format(level=2)),)))
    table(*lines)
    return table


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("fight weak bog newt", ["Bog Newt"]),
        ("fight bog newt x2 and elite bog newt", ["Bog Newt 1", "Bog Newt 2", "Bog Newt 3"]),
        ("fight elite bog newt x2 and weak bog newt", ["Bog Newt 1", "Bog Newt 2", "Bog Newt 3"]),
        ("fight weak link hp=3", ["Weak link"]),
    ],
)
def test_the_players_know_it_by_its_usual_name(line, names):
    table = newts(line)
    assert known(table) == names
    assert not any(foe.is_disguised for foe in table.campaign.state.foes.values())


def test_unmasking_it_doesnt_tell_that_it_is_elite():
    table = newts("fight elite bog newt alias=Log initiative=9", "turns set Kyra initiative=5")
    table("next")
    table.act(unmasking(table.campaign.state, *table.campaign.state.foes))
    assert known(table) == ["Bog Newt"]
    assert "Bog Newt" in their_copy(table) and "elite" not in their_copy(table).lower()


def test_a_new_name_is_the_one_that_the_players_know():
    table = newts("fight elite bog newt")
    table.act(EditFighters(tuple(table.campaign.state.foes), Traits(name="Old Grum")))
    assert known(table) == ["Old Grum"]
