"""A foe's attack follows its block, its hit points and the options that are on show."""

import pytest

from gmscreen.commands.look_up import look_up
from gmscreen.engine.abilities import consequence_of
from gmscreen.play.actions import AddPages
from tests.ui.fight.fighting import click_in_block, of, select, stat_block
from tests.ui.gm import names, words

FOES = """\
## Hedge Seer
AC 12, HP 30

***Spellcasting.*** A 6th-level spellcaster (spell save DC 13, +5 to hit with spell attacks).

Cantrips (at will): ember

***Crook.*** Melee Weapon Attack: +2 to hit, reach 5 ft. Hit: 3 (1d6) bludgeoning damage.

## Moth Swarm
AC 12, HP 24

***Nips.*** Melee Weapon Attack: +4 to hit, reach 0 ft. Hit: 7 (2d6) piercing damage, \
or 3 (1d6) piercing damage if the swarm has half of its hit points or fewer.

## Leech Vine
AC 12, HP 24

***Tendril.*** Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d4 + 2) piercing damage \
plus 5 (2d4) necrotic damage.

## Hound
AC 12, HP 24

***Lunge.*** Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 2 (1d4) piercing damage. \
It must make a DC 11 Strength saving throw or be knocked prone.

## Moon Cur
AC 12, HP 24

***Maul.*** Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 2 (1d4) piercing damage. \
It must make a DC 11 Strength saving throw or be knocked prone. Additionally, it must make a \
DC 12 Constitution saving throw or be poisoned.

***Sear.*** Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 2 (1d4) fire damage. \
At the start of its next turn, it must make a DC 11 Wisdom saving throw or be stunned.

***Gulp.*** Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 2 (1d4) acid damage. \
If hurt from within, the cur must make a DC 11 Wisdom saving throw at the end of that turn.

***Sling.*** (Upright Only) Ranged Weapon Attack: +4 to hit, range 30 ft. Hit: 2 (1d4) damage.

## Ember
Duration: Instantaneous

Make a ranged spell attack. On a hit, it takes 1d8 fire damage.

It grows by 1d8 when you reach 5th level (2d8), and 11th level (3d8).
"""


def begin(gm, foe, *lines):
    gm.open("game:5e", "add Brand hp=26 ac=15 str=10")
    gm.controller.do(AddPages((("Foes", FOES),)))
    for line in (f"fight {foe} initiative=20", "turns set Brand initiative=1", "next", *lines):
        gm.line(line)
    select(gm, foe)
    return stat_block(gm).foe


def aim_ember(gm):
    click_in_block(gm, "ember")
    click_in_block(gm, "ranged spell attack")


def said(gm):
    return words(gm.window.centre)


def test_a_spell_from_beside_the_dying_is_critical(gm):
    begin(gm, "Hedge Seer", "damage Brand 26")
    aim_ember(gm)
    gm.load_dice(2, 15)
    gm.choose("Brand, within 5 ft")
    assert "Critical hit" in gm.log[-1] and "ranged attack" not in said(gm)


def test_a_spell_from_afar_says_why_it_has_one_die(gm):
    begin(gm, "Hedge Seer", "damage Brand 26")
    aim_ember(gm)
    gm.load_dice(15)
    gm.choose("Brand, from further away")
    assert "Advantage (Down) and disadvantage (Down, from afar) cancel" in said(gm)


def test_a_ranged_attack_from_beside_the_prone_leaves_its_disadvantage_to_the_gm(gm):
    begin(gm, "Hedge Seer", "mark Brand prone")
    aim_ember(gm)
    gm.choose("Brand, within 5 ft")
    assert "Not counted: disadvantage for a ranged attack within 5 ft" in said(gm)


def test_a_spell_takes_the_options_once_and_a_cantrip_grows_with_its_caster(gm):
    sheet = begin(gm, "Hedge Seer")
    gm.click(sheet, "Attack options")
    gm.choose("Advantage")
    aim_ember(gm)
    gm.load_dice(2, 15, 3, 4)
    gm.choose("Brand")
    assert "Advantage" not in sheet.targets.caption.text()
    assert "2d8" in sheet.text.toPlainText().split("On a hit")[1][:20]
    gm.click(gm.window.centre, "Deal its damage")
    gm.type("\n")
    assert of(gm, "hp")["Brand"] == 26 - 7


@pytest.mark.parametrize(("wound", "dealt"), [(11, 7), (12, 3)])
def test_a_swarm_at_half_its_hit_points_deals_its_lesser_dice(gm, wound, dealt):
    sheet = begin(gm, "Moth Swarm", f"damage moth swarm {wound}")
    gm.load_dice(15, 3, 4)
    gm.click(sheet, "Attack Brand")
    assert of(gm, "hp")["Brand"] == 26 - dealt and "Not counted" not in said(gm)


def test_damage_of_two_types_is_told_in_order_and_by_type(gm):
    sheet = begin(gm, "Leech Vine")
    gm.load_dice(15, 1, 4, 3)
    gm.click(sheet, "Attack Brand")
    assert "3 piercing (d4+2: 1) + 7 necrotic (2d4: 4, 3)" in said(gm)


def test_one_who_is_prone_owes_no_save_against_being_knocked_prone(gm):
    sheet = begin(gm, "Hound")
    gm.load_dice(15, 1)
    gm.click(sheet, "Attack Brand")
    assert any("was hit by" in name for name in names(gm.window.centre))
    gm.line("mark Brand prone")
    assert not any("was hit by" in name for name in names(gm.window.centre))


def test_a_hit_with_two_saves_offers_both_and_each_has_its_own_outcome(gm):
    sheet = begin(gm, "Moon Cur", "set Brand con=0")
    gm.load_dice(15, 1, 2)
    gm.click(sheet, "Attack Brand")
    due = [name for name in names(gm.window.centre) if "was hit by" in name]
    assert len(due) == 2
    gm.click(gm.window.centre, due[1])
    save = gm.controller.campaign.log.rows[-1]
    assert consequence_of(gm.controller.campaign, save).condition == "Poisoned"


@pytest.mark.parametrize("attack", ["Sear", "Gulp"])
def test_a_save_that_comes_later_is_not_offered_with_the_hit(gm, attack):
    sheet = begin(gm, "Moon Cur")
    click_in_block(gm, attack)
    gm.load_dice(15, 1)
    gm.click(sheet, "Attack Brand")
    assert attack in gm.log[-1] and not any("was hit by" in one for one in names(gm.window.centre))


def test_a_ranged_attack_of_one_form_comes_from_afar(gm):
    sheet = begin(gm, "Moon Cur", "mark Brand prone")
    click_in_block(gm, "Sling")
    assert not sheet.targets.near.isChecked()


def test_looking_up_prefers_the_page_in_hand(gm):
    gm.open("game:5e").controller.do(AddPages((("Fen", "An owl."), ("Tor", "The owl."))))
    campaign = gm.controller.campaign
    for page in campaign.binder.pages[-2:]:
        assert look_up(campaign, "owl", here=page.key)[0].page is page


def test_the_form_names_the_defences_that_it_does_not_understand(gm):
    gm.click(begin(gm, "Hound"), "More")
    gm.choose("Edit")
    gm.fill("Resistances", "Vulnerable to fire")
    assert "Not understood" not in words(gm.dialog)
    gm.fill("Resistances", "Vulnerable to fire. Hates salt")
    assert "Not understood, so left to you: “Hates salt”" in words(gm.dialog)


def test_a_rest_ends_nothing_for_one_at_0_and_says_so(gm):
    gm.open("game:5e", "add Pip hp=9", "add Brand hp=9", "damage Pip 9")
    for line in ("mark Pip withered until long rest", "mark Brand withered until long rest"):
        gm.line(line)
    gm.line("rest long")
    assert [len(one.conditions) for one in gm.state.characters.values()] == [1, 0]
    assert "A rest does nothing for Pip, at 0 hit points" in said(gm)
