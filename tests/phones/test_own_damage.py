"""A PC's hit asks their own phone for its damage dice."""

import pytest

from gmscreen.engine.prompts import dice_prompt
from gmscreen.play.fights.actions import Damage
from gmscreen.play.fights.own_attacks import Weapon, attack_on
from tests.table import Table


class Fight:
    def __init__(self, room):
        self.table = Table("dwindling", "add Ana hp=9", "add Bo", "fight wolf hp=47 ac=14")
        self.game = room(self.table)
        self.engine, self.wolf = self.game.engine, next(iter(self.table.campaign.state.foes))
        self.game.gm("set wolf alias=Dog")
        self.ana, self.bo = self.game.phone("Ana"), self.game.phone("Bo")

    def attack(self):
        state, ana = self.engine.state, self.table.id("Ana")
        self.engine.submit(attack_on(state, ana, self.wolf, Weapon(), 0, "", ""))
        self.game.settle()

    def hit(self, face=15):
        self.attack()
        self.ana.tap("face", face=face)
        self.row = self.engine.campaign.log.rows[-1].id

    def deal(self, amount="1d8+3", **more):
        self.engine.submit(Damage((self.wolf,), amount, hit=self.row, **more))
        self.game.settle()

    @property
    def lost(self):
        return 47 - self.engine.state.numbers(self.wolf)["health.hp"]

    @property
    def told(self):
        centre = self.ana.seat["centre"] or {}
        return centre["outcome"] if centre.get("title") == "Your damage roll" else None


@pytest.fixture
def fight(room):
    return Fight(room)


def test_the_call_names_the_foe_as_the_players_know_it(fight):
    fight.attack()
    assert fight.ana.prompt["called"]["title"] == "Attack on Dog"
    fight.game.gm("set wolf hidden=on")
    assert fight.ana.prompt["called"]["title"] == "Attack"


def test_the_player_rolls_it_and_undo_takes_it_back(fight):
    fight.hit()
    fight.deal()
    prompt = dice_prompt(fight.engine)
    assert (prompt.name, prompt.what) == ("Ana", "Damage d8+3")
    assert fight.ana.prompt["called"]["dice"] == "d8+3" and fight.bo.prompt is None
    fight.ana.tap("face", face=5)
    assert (fight.lost, fight.told) == (8, "8")
    assert "Your damage" not in "".join(fight.bo.heard)
    assert "Wolf" not in "".join(fight.ana.heard)
    fight.game.gm("undo")
    assert (fight.lost, fight.told, fight.ana.prompt) == (0, None, None)


def test_the_phone_is_told_the_dice_and_not_what_a_defence_left(fight):
    fight.game.gm('set wolf defences="Resists fire"')
    fight.hit()
    fight.deal(damage_type="fire")
    fight.ana.tap("total", total=10)
    assert (fight.lost, fight.told) == (5, "10")


def test_the_gm_may_answer_a_critical_hits_second_die(fight):
    fight.hit(20)
    fight.deal("2d8+3")
    assert fight.ana.prompt["die"] == "d8, die 1 of 2"
    fight.ana.tap("face", face=5)
    fight.engine.desk.type_faces("6")
    fight.game.settle()
    assert (fight.lost, fight.told) == (14, "14")


@pytest.mark.parametrize("line", ["undo", "Ana fix @ 3"])
def test_the_call_ends_with_an_undo_or_a_miss(fight, line):
    fight.hit()
    fight.deal()
    fight.game.gm(line)
    assert (fight.engine.desk.calls, fight.ana.prompt, fight.lost) == ([], None, 0)


def test_dealing_it_again_replaces_the_call_and_a_number_needs_no_dice(fight):
    fight.hit()
    fight.deal()
    fight.deal("1d6")
    assert len(fight.engine.desk.calls) == 1
    fight.deal(4)
    assert (fight.engine.desk.calls, fight.lost, fight.told) == ([], 4, None)


@pytest.mark.parametrize("mode", ["players", "table"])
@pytest.mark.parametrize("secret", ["damage", "foe", "attack"])
def test_a_secret_sends_nothing(fight, secret, mode):
    fight.hit()
    fight.engine.desk.mode = mode
    fight.game.gm(*{"foe": ["set wolf hidden=on"], "attack": ["hide"]}.get(secret, []))
    fight.deal(secret=secret == "damage")
    if mode == "table":
        fight.engine.desk.type_faces("5")
        fight.game.settle()
    assert fight.lost and "amage" not in "".join(fight.ana.heard)


def test_a_foe_hidden_meanwhile_takes_the_call_off_the_phone(fight):
    fight.hit()
    fight.deal()
    fight.game.gm("set wolf hidden=on")
    assert (fight.engine.desk.calls, fight.ana.prompt, fight.lost) == ([], None, 0)
