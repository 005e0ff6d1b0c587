"""A PC attacks a foe by mouse, in a game without an attack roll of its own."""

import pytest

from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.players.record import players_record
from gmscreen.rules import free
from gmscreen.wording import rolls, row_words
from tests.ui.gm import find, names

FOES = ("fight wolf hp=20 ac=14", "fight ghost hp=9 ac=10 hidden")


@pytest.fixture
def fight(gm):
    gm.open("dwindling", "add Mira hp=9", "give Mira red", "give Mira green", *FOES)
    for line in ("turns set Mira initiative=40", "next"):
        gm.line(line)
    return gm


def attack(gm, *faces, foe="Wolf", **fields):
    gm.click(gm.window, "Attack…")
    for name, text in fields.items():
        gm.fill({"bonus": "Attack bonus", "damage": "Damage"}[name], text)
    gm.load_dice(*faces)
    gm.click(gm.popup, foe)


def offers(gm):
    return [name for name in names(gm.window.centre) if name.startswith("Deal")]


def told(state, row):
    return row_words(state, row).sentence()


def test_a_chip_turns_a_miss_and_damage_follows(fight):
    gm = fight
    attack(gm, 9, bonus="2", damage="1d8+1")
    assert (gm.roll().total, gm.roll().outcome, gm.roll().chance) == (11, "Miss", "9/20")
    assert not offers(gm)
    gm.click(gm.window.centre, "Red +3")
    assert (gm.roll().outcome, gm.sheet("Mira", "chips")) == ("Hit", {"green": 1})
    gm.load_dice(5)
    gm.click(gm.window.centre, "Deal 1d8+1 to Wolf")
    gm.click(gm.popup, "Deal the damage")
    assert next(iter(gm.state.foes.values())).numbers["health.hp"] == 14
    gm.restart()
    attack(gm, 12)
    assert (gm.roll().total, offers(gm)) == (14, ["Deal 1d8+1 to Wolf…"])


@pytest.mark.parametrize(
    ("face", "bonus", "outcome", "offered"),
    [(1, "20", "Miss, natural 1", []), (20, "-9", "Hit, natural 20", ["Deal damage to Wolf…"])],
)
def test_naturals_decide_and_a_critical_hit_guesses_no_damage(fight, face, bonus, outcome, offered):
    attack(fight, face, bonus=bonus, damage="1d8")
    assert (fight.roll().outcome, offers(fight)) == (outcome, offered)


def test_only_a_green_chip_saves_a_natural_one(fight):
    attack(fight, 1, bonus="11")
    assert [way.label for way in fight.window.centre.ways.best] == ["Green +10"]


def test_the_players_learn_neither_the_ac_nor_a_true_name(fight):
    gm = fight
    gm.line("set wolf alias=Dog")
    gm.click(gm.window, "Attack…")
    assert not any("Ghost" in name for name in names(gm.popup))
    gm.press("Esc")
    attack(gm, 15)
    row = gm.controller.campaign.log.rows[-1]
    gm.line("fight end")
    assert "Attack on Wolf" in told(gm.state, row)
    record = players_record(gm.controller.campaign, 1)
    seen = told(record.closing, next(r for r in record.rows if r.id == row.id))
    assert "Attack on Dog" in seen and "14" not in seen


def test_a_secret_hit_deals_secret_damage(fight):
    gm = fight
    gm.tool("Secret")
    attack(gm, 15, damage="3")
    gm.tool("Secret")
    gm.click(gm.window.centre, "Deal 3")
    gm.click(gm.popup, "Deal the damage")
    assert gm.controller.campaign.log.rows[-1].secret


def test_a_corrected_die_takes_the_offer_of_damage_away(fight):
    attack(fight, 15)
    fight.line("Mira fix @ 3")
    assert (fight.roll().outcome, offers(fight)) == ("Miss", [])


def test_a_game_with_its_own_attack_keeps_only_that(gm):
    gm.open("game:5e", "add Mira hp=9", FOES[0], "turns set Mira initiative=40", "next")
    assert "Attack…" not in names(gm.window)


def test_a_hit_that_was_anothers_offers_none_of_the_first_rollers_damage(fight):
    fight.line("add Bo")
    attack(fight, 15, damage="1d8")
    fight.option(fight.window.centre, "Correct", "Change who rolled", "Bo")
    assert offers(fight) == ["Deal damage to Wolf…"]


def test_the_foes_buttons_stay_in_place_without_a_chip(fight):
    gm, places = fight, set()
    for line in ("Mira lose red", "Mira lose green", "give Mira blue"):
        gm.line(line)
        gm.click(gm.window, "Attack…")
        places.add(find(gm.popup, "Wolf").y())
        gm.press("Esc")
    assert len(places) == 1


def wolfs_points(gm):
    return next(iter(gm.state.foes.values())).numbers["health.hp"]


def hit_for(gm, damage):
    attack(gm, 15, damage=damage)
    gm.click(gm.window.centre, f"Deal {damage}")
    gm.click(gm.popup, "Deal the damage")


@pytest.mark.parametrize("mend", ["Mira fix @ 3", "Mira strike"])
@pytest.mark.parametrize(("damage", "left"), [("6", 12), ("30", 0)])
def test_a_hit_that_becomes_a_miss_gives_its_damage_back(fight, mend, damage, left):
    gm = fight
    hit_for(gm, "2")
    hit_for(gm, damage)
    gm.line(mend)
    assert wolfs_points(gm) == left
    if "strike" in mend:
        gm.log_row(-1)
    gm.click(gm.window.centre, "Update the results")
    assert wolfs_points(gm) == 18 and "Update the results" not in names(gm.window.centre)
    gm.press("Ctrl+Z")
    assert wolfs_points(gm) == left


@pytest.mark.parametrize("lines", [["Mira fix @ 16"], ["Mira fix @ 3", "fight end"]])
def test_damage_stands_if_it_still_hits_or_the_foe_is_gone(fight, lines):
    hit_for(fight, "6")
    for line in lines:
        fight.line(line)
    assert not any(map(fight.controller.engine.outdated, fight.controller.campaign.log.rows))


@pytest.mark.parametrize(("said", "outcome"), [(True, "Hit"), (False, "Miss")])
def test_an_attack_without_faces_is_a_hit_or_a_miss(said, outcome):
    roll = Roll(RollRequest(free.NAME, free.ATTACK), "c1", said=said, success=said)
    assert rolls.outcome(roll) == outcome
