"""Shields and cover count, and a fight's own conditions don't outlast it unnoticed."""

import pytest

from gmscreen.campaign.fights.rows import blows_of
from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.play.actions import AddPages
from gmscreen.play.fights.actions import Mark
from gmscreen.play.fights.offers import reminders
from tests.table import Table
from tests.ui.fight.fighting import of
from tests.ui.gm import names

FIGHT = ("add Kyra hp=90 ac=15", "fight rat hp=5 bite=+4/1d4")


def bite(table):
    table("rat attack Kyra @ 1")
    return blows_of(table.campaign.log.rows[-1])[0].swing


def borne(table):
    return [one.words for one in table.campaign.state.characters[table.id("Kyra")].conditions]


def centre(table):
    return PlayersFeed(Engine(table.campaign, table.dice, lambda: table.now)).scene({"roll"}).centre


@pytest.mark.parametrize(
    ("game", "marks", "ac"),
    [
        ("pf2e", ["shield raised"], 17),
        ("pf2e", ["shield raised", "lesser cover"], 17),
        ("pf2e", ["shield raised", "greater cover"], 19),
        ("pf2e", ["cover", "off-guard"], 15),
        ("pf2e", ["shield spell"], 16),
        ("5e", ["half cover"], 17),
        ("5e", ["half cover", "three-quarters cover"], 20),
    ],
)
def test_the_best_shield_or_cover_counts_until_the_fight_ends(game, marks, ac):
    table = Table(f"game:{game}", *FIGHT, *(f"mark Kyra {words}" for words in marks))
    swing = bite(table)
    assert (swing.ac, swing.uncounted) == (ac, ())
    table("turns end")
    assert borne(table) == []


def test_a_shield_is_raised_until_its_bearers_next_turn():
    table = Table("game:pf2e", *FIGHT, "turns set Kyra init=20", "turns set rat init=3", "next")
    table("mark Kyra shield raised", "next")
    assert borne(table) == ["Shield raised"]
    table("next")
    assert borne(table) == []


@pytest.mark.parametrize(
    ("words", "is_named"),
    [("Parry +2", True), ("Barkskin AC 16", True), ("Venom stage 1", False), ("Prone (-2)", False)],
)
def test_the_gms_own_bonus_is_named_as_not_counted(words, is_named):
    table = Table("game:pf2e", *FIGHT)
    table.act(Mark((table.id("Kyra"),), words))
    assert bite(table).uncounted == (f"{words} (Kyra)",) * is_named


@pytest.mark.parametrize(("game", "hold"), [("pf2e", "grabbed"), ("5e", "grappled")])
def test_a_grab_ends_with_the_fight_and_a_rest_stands_them_up(game, hold):
    table = Table(f"game:{game}", *FIGHT, f"mark Kyra {hold}", "mark Kyra prone", "turns end")
    assert borne(table) == ["Prone"]
    assert "Prone" in table("rest long")["text"] and borne(table) == []


def test_a_hold_is_offered_for_ending_when_its_foe_falls(gm):
    gm.open("game:pf2e", *FIGHT, "fight bat hp=5", "rat attack Kyra @ 15 1")
    gm.press("F8")
    gm.click(gm.window.centre, "Add a condition…")
    gm.click(gm.popup, "Grabbed")
    gm.line("damage bat 9")
    assert not any("Remove Grabbed" in name for name in names(gm.window.centre))
    gm.line("damage rat 9")
    gm.click(gm.window.centre, "Kyra was held by Rat: Remove Grabbed")
    assert of(gm, "conditions")["Kyra"] == []


def test_restraints_are_asked_about_after_a_rest(gm):
    gm.open("game:pf2e", FIGHT[0], "mark Kyra restrained")
    gm.line("rest long")
    gm.click(gm.window.centre, "Kyra is still Restrained: Remove Restrained")
    assert not any(sheet.conditions for sheet in gm.controller.state.characters.values())


def test_the_players_hear_that_a_death_was_averted():
    table = Table("game:pf2e", "add Kyra hp=9 ac=10 hero=1 wounded=2", "fight rat hp=5 bite=+4/d6")
    table("rat attack Kyra @ 20 6")
    assert centre(table).working == "Kyra is dead."
    table("Kyra heroic-recovery")
    assert (centre(table).title, centre(table).outcome) == ("Heroic recovery", "Lives")
    assert "Kyra lives after all." in table.sentences()[-1]
    table("undo", "unmark Kyra dead")
    assert centre(table) is None


def test_void_healing_takes_no_void_damage():
    table = Table("game:pf2e", FIGHT[0])
    block = "## Husk\nCreature 1\n\n**AC** 16\n**HP** 20, void healing; **Immunities** poison"
    table.act(AddPages((("Foes", block),)))
    table("fight husk", "damage husk 3 void + 2 fire + 4 poison")
    assert blows_of(table.campaign.log.rows[-1])[0].taken == 2


def test_the_mindless_take_no_mental_damage():
    table = Table("game:pf2e", FIGHT[0])
    block = "## Husk\nCreature 1\n\nMEDIUM MINDLESS UNDEAD\n\n**AC** 16\n**HP** 20"
    table.act(AddPages((("Foes", block),)))
    table("fight husk", "damage husk 3 mental + 2 fire")
    assert blows_of(table.campaign.log.rows[-1])[0].taken == 2


VENOM = """\
## Eel
Creature 1

**AC** 16; **HP** 20
**Melee** fang +9, **Damage** 1d4 piercing plus eel venom
**Eel Venom** (poison) **Saving Throw** DC 14 Fortitude; **Maximum Duration** 6 rounds; \
**Stage 1** 1d6 poison damage (1 round); **Stage 2** 1d8 poison damage and prone (1 round)
"""


@pytest.mark.parametrize(("face", "dice", "taken"), [(8, "1d6", 3), (2, "1d8", 3)])
def test_a_venom_deals_the_stage_that_is_reached_in_full(gm, face, dice, taken):
    gm.open("game:pf2e", "add Kyra hp=90 ac=15 fortitude=+0")
    gm.controller.do(AddPages((("Foes", VENOM),)))
    gm.line("fight eel")
    gm.line("eel attack Kyra @ 10 1")
    gm.load_dice(face, 3)
    gm.click(gm.window.centre, "Kyra was hit by Fang: Fortitude save, DC 14")
    gm.click(gm.window.centre, "Kyra failed the save: Add Eel venom stage")
    gm.click(gm.window.centre, next(name for name in names(gm.window.centre) if "Deal 1d" in name))
    blow = blows_of(gm.controller.shown_row())[0]
    assert (blow.notation[-2:], blow.damage_type, blow.taken) == (dice[-2:], "poison", taken)


def test_the_flat_check_follows_its_damage_before_the_next_recovery():
    table = Table("game:pf2e", "add Kyra hp=9", "mark Kyra persistent fire 2", "damage Kyra 9")
    due = reminders(table.campaign)
    assert due[0].offer.label == "Recovery check"
    table.act(next(one.action for one in due if one.offer.hurts))
    assert reminders(table.campaign)[0].offer.label == "Flat check"
    table.act(reminders(table.campaign)[0].action, 3)
    assert reminders(table.campaign)[0].offer.label == "Recovery check"
