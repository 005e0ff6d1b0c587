"""What a hit, a turn or a type of damage leads to is one click."""

import pytest

from gmscreen.play.actions import AddPages
from gmscreen.play.fights.actions import StepTurn
from tests.ui.fight.fighting import PARTY, of, panel, select, stat_block
from tests.ui.gm import find, names, settle, words

BEASTS = """\
## Bog Hound
AC 12, HP 30

**Damage Resistances** cold; slashing from nonmagical attacks

**Damage Immunities** poison

***Knitting Flesh.*** It regains 10 hit points at the start of its turn.

***Bite.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 3 (1d6) piercing damage. The target must \
succeed on a DC 10 Constitution saving throw or be poisoned.

***Paw.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 3 (1d6) slashing damage.

## Fen Wolf
AC 12, HP 30

***Regrowth.*** It regains 5 hit points at the start of its turn if it hasn't taken necrotic \
damage or bludgeoning, piercing, or slashing damage from a silvered weapon since its last turn.

***Paw.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 3 (1d6) slashing damage.

## Reed Adder
**AC** 16; **Fort** +5, **Ref** +8, **Will** +4
**HP** 19, fast healing 2; **Weaknesses** fire 3
**Melee** fangs +7, **Damage** 1d4 piercing plus reed venom

**Reed Venom** (poison) The victim makes a DC 14 Fortitude save.
"""


def begin(gm, foes, game="game:5e"):
    gm.open(game, *PARTY[:3]).controller.do(AddPages((("Beasts", BEASTS),)))
    gm.line(f"fight {foes} initiative=20")
    gm.line("next")
    return gm.window.centre


def offered(gm, words):
    return [name for name in names(gm.window.centre) if words in name]


def test_each_hit_offers_its_save_until_it_is_rolled(gm):
    stage = begin(gm, "bog hound x2")
    gm.line("bog hound 1 paw Brand @ 19 1")
    gm.line("bog hound 1 bite Brand @ 2")
    assert not offered(gm, "was hit")
    gm.line("all bog hound bite Sable @ 19 1 19 1")
    assert offered(gm, "was hit") == ["Sable was hit by Bite: Con save, DC 10 (2 due)"]
    for face in (9, 10):
        gm.load_dice(face)
        gm.click(stage, "Sable was hit")
        assert (gm.roll().who, gm.roll().success) == (gm.id("Sable"), face == 10)
    assert not offered(gm, "was hit")
    gm.press("Ctrl+Z")
    assert offered(gm, "was hit") == ["Sable was hit by Bite: Con save, DC 10"]


def test_each_save_after_a_packs_bites_is_put_down_to_its_own_biter(gm):
    stage = begin(gm, "bog hound x3")
    gm.line("all bog hound bite Sable @ 19 1 2 19 1")
    for biter in (1, 3):
        gm.click(stage, "Sable was hit")
        assert gm.controller.shown_row().aside == f"Bog Hound {biter}: Bite"


def test_a_bites_save_and_the_save_for_concentration_are_two_rolls(gm):
    stage = begin(gm, "bog hound")
    gm.line("mark Sable concentrating")
    gm.line("bog hound bite Sable @ 19 1")
    gm.load_dice(15, 2)
    gm.click(stage, "Sable is concentrating")
    gm.click(stage, "Sable was hit")
    assert of(gm, "conditions")["Sable"] == ["concentrating"]
    gm.line("bog hound bite Sable @ 19 1")
    gm.load_dice(2)
    gm.line("Sable save con vs 10")
    assert of(gm, "conditions")["Sable"] == [] and offered(gm, "was hit")


def test_a_condition_follows_for_those_who_failed_a_save(gm):
    stage = begin(gm, "bog hound")
    gm.line("party save con vs 10 @ 9 10 2")
    gm.click(stage, "Add a condition")
    gm.click("Poisoned")
    marked = [name for name, conditions in of(gm, "conditions").items() if conditions]
    assert marked == ["Brand", "Ysolde"]


def test_a_venom_that_a_strike_names_is_offered_too(gm):
    begin(gm, "reed adder", "game:pf2e")
    gm.line("reed adder fangs Brand @ 12 1")
    assert offered(gm, "was hit") == ["Brand was hit by Fangs: Fortitude save, DC 14"]


@pytest.mark.parametrize(
    ("foe", "game", "power", "left"),
    [("Bog Hound", "5e", "Knitting Flesh: Heal 10", 28), ("Reed Adder", "pf2e", "Fast healing", 9)],
)
def test_a_hurt_foe_is_offered_its_regeneration_once_a_turn(gm, foe, game, power, left):
    stage = begin(gm, foe, f"game:{game}")
    assert not offered(gm, power)
    for line in ("next", f"damage {foe} 12"):
        gm.line(line)
    assert not offered(gm, power)
    for _ in range(3):
        gm.click(panel(gm).next)
    gm.click(stage, f"{foe} has {power}")
    assert of(gm, "hp")[foe] == left and not offered(gm, power)


@pytest.mark.parametrize(
    ("foe", "game", "typed", "at_once", "button", "left"),
    [
        (
            "Bog Hound",
            "5e",
            "15 Slashing",
            15,
            "Bog Hound resists slashing if nonmagical: make it 7",
            23,
        ),
        ("Bog Hound", "5e", "15 poison damage", 30, "Take it in full: 15", 15),
        ("Reed Adder", "pf2e", "15 fire", 1, "Ignore the weakness: 15", 4),
    ],
)
def test_damage_with_its_type_meets_the_blocks_defence(gm, foe, game, typed, at_once, button, left):
    stage = begin(gm, foe, f"game:{game}")
    gm.click(panel(gm).tray.damage)
    gm.type(f"{typed}\n")
    assert of(gm, "hp")[foe] == at_once
    gm.click(stage, button)
    assert of(gm, "hp")[foe] == left and not offered(gm, button.split(":")[0])


def test_a_slip_is_explained_beside_the_damage_box_and_goes_with_the_turn(gm):
    begin(gm, "bog hound")
    tray = panel(gm).tray
    gm.click(tray.damage)
    gm.type("7 heal\n")
    assert of(gm, "hp")["Bog Hound"] == 30 and "Type 7 alone" in words(tray)
    gm.click(panel(gm).next)
    assert not tray.damage.text() and "✗" not in words(tray)


def test_several_selected_characters_make_a_save(gm):
    begin(gm, "reed adder", "game:pf2e")
    select(gm, "Brand")
    gm.click(panel(gm).tray.save)
    for name in ("Ysolde", "Reflex"):
        gm.click(name)
    gm.load_dice(15, 16)
    gm.type("16\n")
    rolls = gm.controller.shown_row().rolls
    assert [(gm.state.name(r.who), r.title, r.success) for r in rolls] == [
        ("Brand", "Reflex save", False),
        ("Ysolde", "Reflex save", True),
    ]


def test_pathfinder_has_neither_advantage_nor_passive_perception(gm):
    begin(gm, "reed adder", "game:pf2e")
    gm.click(stat_block(gm), "Attack options")
    assert gm.items[:3] == ["A plain roll", "The higher of two", "The lower of two"]
    gm.press("Esc")
    select(gm, "Brand")
    assert find(stat_block(gm), "Passive scores").text() == "Perception DC"


def test_a_hit_that_is_meant_to_do_no_damage_asks_for_none(gm):
    begin(gm, "netter hp=5 net=+4/0")
    gm.line("netter net Brand @ 15")
    assert "Hit" in gm.centre and not offered(gm, "Deal its damage")


def test_a_partys_check_with_no_bonus_gives_each_total_once(gm):
    gm.open("game:5e", *PARTY[:2]).line("party check @ 5 7")
    assert "Brand: 5. Sable: 7." in gm.log[-1]


def test_foes_who_attack_together_each_get_the_start_of_their_turn(gm):
    stage = begin(gm, "bog hound x2")
    gm.line("damage bog hound 2 12")
    assert not offered(gm, "Heal 10")
    gm.line("all bog hound paw Brand @ 2 2")
    gm.click(stage, "Bog Hound 2 has Knitting Flesh")
    assert of(gm, "hp")["Bog Hound 2"] == 28 and not offered(gm, "Heal 10")


def test_foes_who_attack_together_each_get_the_end_of_their_turn(gm):
    stage = begin(gm, "reed adder x2", "game:pf2e")
    gm.line('mark reed adder 2 "persistent acid 4"')
    gm.line("all reed adder fangs Brand @ 2 2")
    gm.click(panel(gm).next)
    gm.click(stage, "Reed Adder 2 has ended")
    assert of(gm, "hp")["Reed Adder 2"] == 15


def test_what_a_wound_called_for_outlasts_one_next(gm):
    stage = begin(gm, "bog hound")
    gm.line("mark Sable concentrating")
    gm.line("bog hound bite Sable @ 19 1")
    for key, due in zip("]][[]", (2, 0, 2, 2, 2), strict=True):
        gm.controller.do(StepTurn(backwards=key == "["))
        settle()
        assert len(offered(gm, "Con save, DC 10")) == due
    gm.load_dice(15, 2)
    gm.click(stage, "Sable was hit")
    gm.click(stage, "Sable is concentrating")
    assert of(gm, "conditions")["Sable"] == [] and not offered(gm, "Con save")


def test_a_wound_asks_nothing_of_a_later_spell_and_nothing_twice(gm):
    stage = begin(gm, "bog hound")
    for line in ("mark Brand concentrating", "damage Brand 2", "damage Sable 2"):
        gm.line(line)
    gm.load_dice(15)
    gm.click(stage, "Brand is concentrating")
    gm.click(panel(gm).next)
    gm.line("mark Sable concentrating")
    assert not offered(gm, "Con save")


@pytest.mark.parametrize(("kind", "is_stopped"), [("necrotic", True), ("slashing", False)])
def test_regeneration_gives_its_proviso_and_is_stopped_for_one_turn(gm, kind, is_stopped):
    begin(gm, "fen wolf")
    offer = ["Fen Wolf has Regrowth: Heal 5 barring necrotic or silvered weapon"]
    for line in ("next", f"damage fen wolf 9 {kind}", "next round"):
        gm.line(line)
    assert offered(gm, "Heal 5") == ([] if is_stopped else offer)
    gm.line("next round")
    assert offered(gm, "Heal 5") == offer


@pytest.mark.parametrize("typed", ["21 piercing silver", "21 silver piercing"])
def test_a_word_beside_a_type_is_the_one_that_is_blamed(gm, typed):
    begin(gm, "bog hound")
    gm.click(panel(gm).tray.damage)
    gm.type(f"{typed}\n")
    assert "“silver” isn't a type of damage" in words(panel(gm).tray)


def test_a_pc_is_not_ticked_to_save_in_their_own_turn(gm):
    begin(gm, "bog hound")
    gm.click(panel(gm).next)
    gm.click(panel(gm).tray.save)
    gm.click("All foes")
    gm.click("DC")
    gm.type("13\n")
    assert [gm.state.name(roll.who) for roll in gm.controller.shown_row().rolls] == ["Bog Hound"]
