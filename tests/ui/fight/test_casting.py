"""One click on Cast keeps the count of a foe's slots, and its concentration."""

import pytest

from gmscreen.campaign.entry import Cause
from gmscreen.campaign.rolls import RollRequest
from gmscreen.engine.block_reminders import BlockReminders
from gmscreen.play.actions import AddPages, MakeRoll, Strike
from gmscreen.play.fights.magic import names_a_spell
from gmscreen.players.filter import public_state
from gmscreen.rules.fights import OFFER
from tests.ui.fight.fighting import click_in_block, of, rows, select, stat_block
from tests.ui.gm import names, settle
from tests.ui.gm import words as words_in

FOES = """\
## Bog Witch
AC 12, HP 30, CR 1

**Damage Resistances** bludgeoning from nonmagical attacks

***Magic Resistance.*** She has advantage on saving throws against spells and other magical effects.

***Spellcasting.*** She casts these spells (spell save DC 13, +5 to hit with spell attacks).

Cantrips (at will): wink

1st level (1 slot): drift, bind

2nd level (2 slots): flail, singe, sleet

3rd level (1 slot): scald

1/day each: shriek

***Lull (1/day).*** She casts *doze* (DC 11).

## Wink
Duration: Instantaneous

Make a ranged spell attack. On a hit, it takes 2d4 bludgeoning damage.

## Drift
Duration: Concentration, up to 10 minutes

You float, and are invisible.

## Bind
Duration: Concentration, up to 1 minute

One creature must succeed on a Wisdom saving throw or be paralyzed.

It may save again in each turn. On a success, the spell ends on the target.

## Flail
Duration: 1 minute

On each turn, make a melee spell attack.

## Scald
Duration: Instantaneous

Each creature makes a Dexterity saving throw, or takes 2d4 bludgeoning damage.

## Singe
Duration: Instantaneous

Each creature makes a Dexterity saving throw, or takes 2d6 fire damage.

The damage increases by 1d6 for each slot level above 2nd.

## Sleet
Duration: Instantaneous

Each creature makes a Dexterity saving throw, or takes 1d6 bludgeoning damage and 1d4 cold damage.

The cold damage increases by 1d4 for each slot level above 2nd.

## Shriek
Duration: Instantaneous

It is loud, and deals 1d4 + 1 thunder damage. Ears ring for 1d6 rounds.

## Doze
Duration: 1 minute

They yawn.
"""


@pytest.fixture
def witch(gm):
    gm.open("game:5e", "add Brand hp=26 ac=15").controller.do(AddPages((("Foes", FOES),)))
    for line in ("fight bog witch initiative=25", "turns set Brand initiative=20", "next"):
        gm.line(line)
    select(gm, "Bog Witch")
    return gm


def foe(gm):
    return next(iter(gm.controller.state.foes.values()))


def cast(gm, spell, words=""):
    click_in_block(gm, spell)
    assert f"Cast  {words}" in stat_block(gm).foe.text.toPlainText()
    click_in_block(gm, "Cast")


def fail(gm, save):
    click_in_block(gm, save)
    gm.load_dice(2)
    gm.choose("The whole party")


def offers(gm):
    return [name for name in names(gm.window.centre) if " cast " in name or "no longer" in name]


@pytest.mark.parametrize(
    ("spell", "words", "spent"),
    [
        ("wink", "", ()),
        ("flail", "spend a level 2 slot", ("2nd level (2 slots) 1",)),
        ("shriek", "spend a daily use", ("shriek 1",)),
        ("doze", "spend a daily use", ("Lull 1",)),
    ],
)
def test_a_spell_spends_what_its_block_lists_it_under(witch, spell, words, spent):
    cast(witch, spell, words)
    assert (foe(witch).spent, foe(witch).conditions) == (spent, ())
    assert f"Casts {spell.title()}" in witch.log[-1]


def test_a_spells_text_stays_put_when_it_is_cast(witch):
    click_in_block(witch, "bind")
    text = stat_block(witch).foe.text
    stat_block(witch).foe.setFixedSize(260, 300)
    settle()

    def top_of(words):
        return text.place_of(next(c for c in text.controls if c.text.startswith(words))).top()

    text.scroll_to(next(c for c in text.controls if c.text == "Cast"), 10)
    before = top_of("doze")
    click_in_block(witch, "Cast")
    assert foe(witch).spent and top_of("doze") == before


def test_without_a_slot_of_its_own_it_takes_the_next_higher(witch):
    cast(witch, "drift", "spend a level 1 slot, concentrate")
    cast(witch, "bind", "spend a level 2 slot, end Drift")
    assert foe(witch).spent == ("1st level (1 slot) 1", "2nd level (2 slots) 1")


def test_with_no_slot_left_it_says_so_and_takes_no_lower_one(witch):
    cast(witch, "scald")
    witch.line("next round")
    click_in_block(witch, "wink")
    cast(witch, "scald", "no level 3 slot left")
    assert foe(witch).spent == ("3rd level (1 slot) 1",)


@pytest.mark.parametrize("way", ["undo", "strike"])
def test_one_step_takes_back_the_slot_and_the_concentration(witch, way):
    cast(witch, "drift")
    before, controller = foe(witch), witch.controller
    cast(witch, "bind")
    assert [one.spell for one in foe(witch).conditions] == ["Bind"]
    if way == "undo":
        controller.undo()
    else:
        controller.attempt(Strike(about=controller.campaign.entries[-1].id))
    assert foe(witch) == before


def test_only_the_gm_sees_which_spell(witch):
    cast(witch, "drift")
    assert any("Concentrating on Drift" in name for name in names(rows(witch)["Bog Witch"]))
    state = witch.controller.state
    seen = repr(public_state(state, state, {}))
    assert "Concentrating" in seen and "Drift" not in seen


def test_a_save_without_cast_offers_it_once(witch):
    click_in_block(witch, "scald")
    fail(witch, "DC 13 Dex")
    fail(witch, "DC 13 Dex")
    assert offers(witch) == ["Bog Witch cast Scald: Spend a level 3 slot"]
    witch.click(witch.window.centre, "Bog Witch cast")
    assert foe(witch).spent == ("3rd level (1 slot) 1",) and not offers(witch)


@pytest.mark.parametrize(("spell", "attack"), [("wink", "ranged"), ("flail", "melee")])
def test_a_cantrip_or_a_spell_that_still_runs_offers_nothing(witch, spell, attack):
    cast(witch, spell)
    witch.line("next round")
    click_in_block(witch, f"{attack} spell attack")
    witch.choose("Brand")
    assert not offers(witch)


@pytest.mark.parametrize("second", ["drift", "bind"])
def test_a_second_concentration_offers_to_end_what_hung_on_the_first(witch, second):
    click_in_block(witch, "bind")
    fail(witch, "DC 13 Wis")
    witch.line("mark Brand paralyzed")
    witch.click(witch.window.centre, "Bog Witch cast")
    witch.line("next round")
    assert not offers(witch)
    click_in_block(witch, "wink")
    cast(witch, second)
    witch.click(witch.window.centre, "Brand is no longer under Bind: Remove Paralyzed")
    assert of(witch, "conditions")["Brand"] == []


def test_a_higher_slot_is_one_click(witch):
    click_in_block(witch, "drift")
    click_in_block(witch, "3")
    assert foe(witch).spent == ("3rd level (1 slot) 1",)
    assert [one.spell for one in foe(witch).conditions] == ["Drift"]


@pytest.mark.parametrize("is_the_spells", [True, False])
def test_the_casters_own_condition_ends_with_its_spell(witch, is_the_spells):
    cast(witch, "drift")
    if not is_the_spells:
        witch.line("next")
    for line in ("mark bog witch invisible", "mark bog witch prone", "next round"):
        witch.line(line)
    assert not offers(witch)
    witch.line("unmark bog witch concentrating")
    assert offers(witch) == ["Bog Witch is no longer under Drift: Remove Invisible"] * is_the_spells


def test_a_spells_hit_comes_with_its_damage_filled_in(witch):
    click_in_block(witch, "wink")
    click_in_block(witch, "ranged spell attack")
    witch.load_dice(19, 2, 3)
    witch.choose("Brand")
    witch.click(witch.window.centre, "Deal its damage")
    witch.type("\n")
    assert of(witch, "hp")["Brand"] == 21


def test_a_spell_meets_magic_resistance_and_no_resistance_to_the_nonmagical(witch):
    click_in_block(witch, "scald")
    click_in_block(witch, "DC 13 Dex")
    witch.choose("Several of them")
    for side in ("The party", "All foes"):
        witch.click(side)
    witch.load_dice(2, 3, 9, 4, 4)
    witch.click("Roll their saves")
    assert [roll.total for roll in witch.controller.shown_row().rolls] == [2, 9]
    assert "Not counted" not in words_in(witch.window.centre)
    witch.click(witch.window.centre, "Damage to all")
    witch.type("\n")
    assert of(witch, "hp")["Bog Witch"] == 22
    assert not any("resists" in name for name in names(witch.window.centre))


def test_magic_resistance_is_named_where_a_save_may_be_against_a_spell(witch):
    witch.line("bog witch save dex vs 13 @ 4")
    assert "Not counted: Bog Witch's Magic Resistance" in words_in(witch.window.centre)


@pytest.mark.parametrize("spell", ["singe", "sleet"])
@pytest.mark.parametrize(("button", "left"), [("Cast", 24), ("3", 23)])
def test_a_higher_slot_adds_its_dice_to_the_damage(witch, spell, button, left):
    click_in_block(witch, spell)
    click_in_block(witch, button)
    fail(witch, "DC 13 Dex")
    witch.click(witch.window.centre, "Deal damage")
    witch.load_dice(1, 1, 1)
    witch.type("\n")
    assert of(witch, "hp")["Brand"] == left


def test_dice_without_an_attack_or_a_save_can_be_dealt_to_anyone(witch):
    click_in_block(witch, "shriek")
    click_in_block(witch, "1d6")
    assert not any("who takes" in name for name in names(witch.window.centre))
    witch.load_dice(3)
    click_in_block(witch, "1d4 + 1")
    witch.click(witch.window.centre, "Choose who takes 4 thunder")
    assert witch.items == ["Brand", "Bog Witch"]
    witch.choose("Brand")
    witch.type("\n")
    assert of(witch, "hp")["Brand"] == 22


@pytest.mark.parametrize("ending", ["unmark Brand concentrating", "damage Brand 26"])
def test_a_pcs_lost_concentration_recalls_what_was_marked_with_it(witch, ending):
    casting = ("next", "mark bog witch restrained", "mark Brand concentrating", "next")
    for line in ("mark bog witch prone", *casting, "mark bog witch poisoned"):
        witch.line(line)
    assert not left_by_characters_in(witch)
    witch.line(ending)
    assert left_by_characters_in(witch) == ["Remove Restrained from Bog Witch"]


def left_by_characters_in(gm):
    due = BlockReminders(gm.controller.engine).due()
    return [one.offer.label for one in due if one.offer.reason == "lost concentration"]


def test_a_casters_block_opens_with_its_dc_in_view(gm):
    lore = "***Lore.*** " + "She is old, and has read every book in the bog. " * 12
    actions = f"{lore}\n\n***Knife.*** Melee Weapon Attack: +2 to hit. Hit: 1d4 damage.\n\n## Wink"
    gm.open("game:5e", "add Brand hp=26 ac=15")
    gm.controller.do(AddPages((("Foes", FOES.replace("## Wink", actions)),)))
    for line in ("fight bog witch initiative=25", "next"):
        gm.line(line)
    text = stat_block(gm).foe.text
    dc = next(one for one in text.controls if one.text == "DC 13")
    assert text.verticalScrollBar().maximum() and text.viewport().rect().contains(text.place_of(dc))


PYRO = """\
## Firebug
Creature 1

**AC** 17; **HP** 15
**Arcane Spontaneous Spells** DC 16, attack +6; **1st** (2 slots) *sear, slick;* \
**Cantrips (1st)** *spark*
"""


def test_a_spell_that_the_binder_lacks_is_cast_and_rolled_by_its_name(gm):
    gm.open("game:pf2e", "add Kyra hp=26 ac=15").controller.do(AddPages((("Foes", PYRO),)))
    gm.line("fight firebug")
    select(gm, "Firebug")
    cast(gm, "sear", "spend a rank 1 slot")
    assert len(foe(gm).spent) == 1
    click_in_block(gm, "slick")
    text = stat_block(gm).foe.text
    own = next(one for one in text.controls if getattr(one, "spell", "") == "Slick")
    assert own.dc == 16
    attack = [one for one in text.controls if one.text == "attack +6"][-1]
    gm.click(text.viewport(), at=text.place_of(attack).center())
    gm.choose("Kyra")
    gm.click(gm.window.centre, "Firebug cast Slick: Spend a rank 1 slot")
    assert len(foe(gm).spent) == 2
    assert names_a_spell(gm.controller.campaign, Cause("Slick", next(iter(gm.state.foes))))


def test_the_offer_to_end_a_fallen_casters_spell_outlasts_the_fight(witch):
    click_in_block(witch, "bind")
    fail(witch, "DC 13 Wis")
    for line in ("mark Brand paralyzed", "damage bog witch 30", "turns end"):
        witch.line(line)
    witch.click(witch.window.centre, "Brand is no longer under Bind: Remove Paralyzed")
    assert not witch.controller.state.characters["c1"].conditions
    assert not witch.controller.state.foes and not offers(witch)


@pytest.mark.parametrize("is_held_first", [False, True])
def test_a_spell_that_its_only_target_shakes_off_is_over(witch, is_held_first):
    cast(witch, "bind")
    campaign, brand = witch.controller.campaign, witch.id("Brand")
    (foe,) = (who for who, one in witch.state.foes.items() if one.name == "Bog Witch")
    request = RollRequest("5e", "save", (("attribute", "wisdom"),), target=13)
    save = MakeRoll(request, brand, cause=Cause("Bind", foe))
    if is_held_first:
        witch.line("mark Brand paralyzed")
        save = MakeRoll(request.having(**{OFFER: ":Paralyzed"}), brand)
    assert not any("nobody under" in name for name in names(witch.window.centre))
    witch.load_dice(20)
    witch.controller.do(save)
    witch.click(witch.window.centre, "Bog Witch has nobody under Bind: End its concentration")
    assert not campaign.state.foes[foe].conditions
