"""Whatever a block says of a blow or a spell is counted, offered, or named as left out."""

import pytest
from PySide6.QtCore import Qt

from gmscreen.play.actions import AddPages
from gmscreen.ui.fight.blow_strip import BlowStrip
from gmscreen.ui.fight.blow_view import BlowView
from tests.ui.binder.test_binder import click_on
from tests.ui.fight.fighting import PARTY, click_in_block, of, panel, rows, select, stat_block
from tests.ui.gm import names, showing, words

FOES = """\
## Bone Sentry
Creature 1

**Perception** +2; darkvision
**AC** 16; **Fort** +5, **Ref** +8, **Will** +4
**HP** 20, void healing; **Resistances** fire 5
**Melee** sabre +7 (forceful, sweep, deadly d8), **Damage** 1d6+2 slashing plus 1 fire and Grab
**Melee** knife +7 (agile, backstabber), **Damage** 1d4 piercing plus 1d4 persistent bleed
**Melee** fist +7 (agile, finesse), **Damage** 1d4+2 bludgeoning

## Ash Hound
AC 12, HP 30

**Damage Resistances** fire

***Pack Tactics.*** It has advantage on an attack roll if an ally is near.

***Bite.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 5 (1d6 + 2) piercing damage plus 3 (1d6) \
fire damage if it is angry, and the target is grappled.

## Cutpurse
AC 12, HP 30

***Low Blow (1/Turn).*** It deals an extra 7 (2d6) fire damage to a foe who is busy.

***Rush.*** If it runs and hits, it deals an extra 4 (1d8) damage, and pushes (DC 11).

***Brute.*** A weapon deals one extra die of its damage (included in the attack).

***Knife.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 2 (1d4) piercing damage plus 2 (1d4) \
poison damage.

## Hermit
AC 12, HP 30

***Spellcasting.*** It casts with Wisdom (spell save DC 12).

1st level (2 slots): glow

***Staff.*** *Melee Weapon Attack:* +2 to hit (+4 to hit with *oak charm*), reach 5 ft. *Hit:* \
3 (1d6) bludgeoning damage, or 6 (1d8 + 2) bludgeoning damage with *oak charm*.

***Dazzle (2/day).*** The hermit casts *swirl* (DC 15).

## Glow
Duration: Concentration, up to 1 minute

Whoever fails a Dexterity saving throw shines, and gains nothing from being invisible.

## Swirl
Duration: Concentration, up to 1 minute

Whoever fails a Wisdom saving throw is charmed and incapacitated.
"""


def begin(gm, foes, game="5e"):
    gm.open(f"game:{game}", *PARTY[:2]).controller.do(AddPages((("Foes", FOES),)))
    gm.line(f"fight {foes} initiative=20")
    gm.line("next")
    return gm.window.centre


def uncounted(gm):
    (strip,) = showing(gm.window.centre, BlowStrip)
    return strip.uncounted.text().removeprefix("Not counted: ") * strip.uncounted.isVisible()


@pytest.mark.parametrize(
    ("game", "foe", "attack", "expected"),
    [
        ("pf2e", "bone sentry", "sabre Brand @ 12 1", "sweep · forceful · Grab"),
        ("pf2e", "bone sentry", "sabre Brand @ 2", "sweep"),
        ("pf2e", "bone sentry", "knife Brand @ 12 1", "backstabber · 1d4 persistent bleed"),
        ("pf2e", "bone sentry", "fist Brand @ 12 1", ""),
        (
            "5e",
            "ash hound",
            "bite Brand @ 19 1",
            "Pack Tactics · 1d6 fire if it is angry · Grappled from Bite",
        ),
        ("5e", "ash hound", "bite Brand adv @ 2 2", ""),
        ("5e", "cutpurse", "knife Brand @ 19 1 1", "Low Blow · Rush"),
    ],
)
def test_an_attack_names_what_it_did_not_count(gm, game, foe, attack, expected):
    begin(gm, foe, game)
    gm.line(f"{foe} {attack}")
    assert uncounted(gm) == expected


def test_damage_that_the_gm_has_replaced_is_not_listed_as_uncounted(gm):
    begin(gm, "cutpurse")
    gm.line("set cutpurse knife=+4/2d10+3")
    gm.line("cutpurse knife Brand @ 19 1 1")
    assert uncounted(gm) == "Low Blow · Rush"


def test_what_a_save_decides_is_listed_only_where_the_save_has_no_button(gm):
    bite = (
        "***Bite.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 4 (1d4 + 2) "
        "piercing damage. It must succeed on a DC 11 Strength saving throw or be knocked prone."
    )
    block = f"## Cur\n\n**Armor Class** 13\n\n**Hit Points** 11\n\n### Actions\n\n{bite}\n"
    stage = begin(gm, "cutpurse")
    gm.controller.do(AddPages((("Curs", block),)))
    gm.line("fight cur")
    gm.line("cur bite Brand @ 19 1")
    assert not uncounted(gm) and any("Str save, DC 11" in name for name in names(stage))
    gm.line("cur bite cutpurse @ 19 1")
    assert uncounted(gm) == "Prone from Bite"


def test_persistent_damage_meets_its_resistance(gm):
    stage = begin(gm, "bone sentry", "pf2e")
    gm.line("mark bone sentry persistent fire 1d4")
    gm.click(panel(gm).next)
    gm.load_dice(4)
    gm.click(stage, "Bone Sentry has ended their turn")
    assert of(gm, "hp")["Bone Sentry"] == 20


def test_only_the_added_dice_of_a_hit_are_resisted(gm):
    stage = begin(gm, "ash hound and cutpurse")
    gm.line("cutpurse knife ash hound @ 19 2 2")
    select(gm, "Cutpurse")
    click_in_block(gm, "2d6")
    gm.load_dice(4, 5)
    gm.choose("Add it to that damage")
    assert uncounted(gm) == "Rush"
    assert of(gm, "hp")["Ash Hound"] == 22 and not any("resists" in n for n in names(stage))


def test_an_attack_has_a_second_button_for_its_spell(gm):
    begin(gm, "hermit")
    click_in_block(gm, "Oak charm +4")
    gm.load_dice(11, 8)
    gm.click(stat_block(gm), "Attack Brand")
    assert of(gm, "hp")["Brand"] == 16 and not uncounted(gm)


@pytest.mark.parametrize(
    ("spell", "save", "given"), [("glow", "DC 12 Dex", "Glow"), ("swirl", "DC 15 Wis", "Charmed")]
)
def test_a_spell_offers_concentration_whose_end_reaches_what_it_gave(gm, spell, save, given):
    stage = begin(gm, "hermit")
    click_in_block(gm, spell)
    click_in_block(gm, save)
    gm.load_dice(2, 19)
    gm.choose("The whole party")
    assert "Invisible…" not in names(stage)
    gm.click(stage, f"Hermit cast {spell.title()}: Spend a")
    gm.line(f"mark Brand {given} for 1 minute")
    gm.line("damage hermit 5")
    gm.load_dice(1)
    gm.click(stage, "Hermit is concentrating")
    assert not any("Hermit cast" in name for name in names(stage))
    gm.click(stage, f"Brand is no longer under {spell.title()}: Remove {given}")
    assert of(gm, "conditions")["Brand"] == []


def test_the_dc_of_a_spell_in_an_action_asks_for_its_save(gm):
    begin(gm, "hermit")
    click_in_block(gm, "DC 15")
    for name in ("Brand", "Wis", "Roll their saves"):
        gm.click(name)
    assert (gm.roll().target, gm.controller.shown_row().aside) == (15, "Hermit: Swirl")


def test_of_several_foes_the_block_is_that_of_the_one_who_can_attack(gm):
    begin(gm, "ash hound and cutpurse")
    select(gm, "Ash Hound")
    select(gm, "Cutpurse", Qt.KeyboardModifier.ControlModifier)
    gm.line("damage ash hound 30")
    sheet = stat_block(gm).foe
    assert sheet.targets.attack().name == "Knife" and "Low Blow" in sheet.text.toPlainText()


def test_a_packs_lines_keep_their_dice_together_and_name_one_target_once(gm):
    stage = begin(gm, "ash hound x2")
    gm.line("all ash hound bite Brand adv @ 19 3 1 19 3 1")
    line = showing(stage, BlowView)[0].lines[0]
    assert line.title.text() == "Ash Hound 1" and "19,\xa03" in line.working.text()


def test_rolling_initiative_closes_the_box_and_keeps_what_was_typed(gm):
    gm.open("game:5e", *PARTY[:2], "fight wolf hp=4")
    gm.click(rows(gm)["Brand"].initiative)
    gm.type("31")
    gm.click(panel(gm).roll)
    assert not panel(gm).lineup.field.isVisible() and of(gm, "initiative")["Brand"] == 31


@pytest.mark.parametrize(("game", "each"), [("5e", 20), ("pf2e", 80)])
def test_xp_by_hand_starts_from_the_foes_who_were_not_counted(gm, game, each):
    stage = begin(gm, "trap hp=5 xp=40", game)
    gm.click(panel(gm).end)
    gm.click(stage, "Give XP")
    gm.type("\n")
    assert f"Each gains {each} XP" in gm.log[-1]


def test_what_stands_beside_hit_points_is_no_sense(gm):
    begin(gm, "bone sentry", "pf2e")
    assert "HP notes void healing" in stat_block(gm).foe.text.toPlainText()


def test_a_rest_says_once_what_it_ended(gm):
    gm.open("game:pf2e", PARTY[0], "mark Brand drained 1").line("rest long")
    assert "Drained 1 has ended" in words(gm.window.centre)
    assert "Hide this" not in names(gm.window)


def test_a_question_can_be_answered_after_the_next_roll(gm):
    gm.open("toll", "add Ana", "Ana luck @ pass", "Ana luck @ pass")
    gm.log_row(-2)
    gm.click(gm.window.centre, "Odd")
    awaits = [bool(row.rolls[0].taken("odd")) for row in gm.controller.campaign.log.rows[-2:]]
    assert awaits == [True, False] and gm.sheet("Ana") == 71


def test_a_pages_save_carries_the_dice_of_its_sentence(gm):
    page = "Rats deal 1d4 damage. Each takes 2d6 sonic damage (DC 16 basic Fortitude save)."
    stage = begin(gm, "bone sentry", "pf2e")
    gm.controller.do(AddPages((("Bell", page),)))
    gm.line("page bell")
    click_on(gm, "DC 16 basic Fortitude save")
    gm.load_dice(15, 16, 4, 4)
    gm.choose("Roll for the whole party")
    gm.click(stage, "Damage to all")
    gm.type("\n")
    assert (of(gm, "hp")["Brand"], of(gm, "hp")["Sable"]) == (18, 10)
    assert "8 sonic damage" in words(stage)


def test_persistent_dice_that_are_the_same_as_the_strikes_can_be_marked(gm):
    begin(gm, "bone sentry", "pf2e")
    gm.line("bone sentry knife Brand @ 12 1")
    click_in_block(gm, "1d4")
    gm.choose("Mark Brand")
    assert of(gm, "conditions")["Brand"] == ["persistent bleed 1d4"]


def test_an_attack_of_the_gms_own_keeps_the_blocks_traits(gm):
    stage = begin(gm, "ash hound and cutpurse")
    gm.line("set cutpurse cosh=+4/1d4")
    gm.line("cutpurse cosh Brand @ 19 1")
    assert uncounted(gm) == "Low Blow · Rush"
    gm.line("set ash hound maul=+4/1d6 bite=none")
    gm.line("ash hound maul Brand @ 19 1")
    assert uncounted(gm) == "Pack Tactics · the rest of Bite, if this replaces it"
    gm.line("ash hound maul Brand @ 2")
    assert uncounted(gm) == "Pack Tactics" and "Count Pack Tactics" in names(stage)


def test_a_condition_that_a_foe_is_immune_to_is_one_click_to_remove(gm):
    stage = begin(gm, "cutpurse")
    block = "## Midges\nAC 12, HP 9\n\n**Condition Immunities** charmed (by day), prone\n"
    gm.controller.do(AddPages((("Midges", block),)))
    for line in ("fight midges", "mark midges charmed", "mark midges prone", "mark cutpurse prone"):
        gm.line(line)
    offer = "Midges is immune to Prone: Remove Prone"
    assert [name for name in names(stage) if "immune" in name] == [offer]
    gm.click(stage, offer)
    assert offer not in names(stage)
