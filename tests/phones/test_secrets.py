"""Nothing secret is in any byte that a phone is served."""

from random import Random

import pytest

from gmscreen.refusal import Refusal
from tests.players.markers import FOUND, marked_campaign
from tests.plays import LUCKS, played, random_move
from tests.table import Table

FILES = ("", "page.css", "page.js", "picture", "missing")


@pytest.mark.parametrize("luck", LUCKS)
def test_no_marker_is_served_in_random_play(room, luck):
    table, rng = played(luck, seed=7, steps=80), Random(3)
    # A follow-up would add a marked modifier to its roll's total, which is rightly open.
    table("rest short")
    table("add Zed hp=9 ac=9", "fight wight hp=9 ac=9 claw=+1/1d4", "Zed d20 vs 10")
    table.campaign = marked_campaign(table.campaign)
    game = room(table)
    watcher = game.phone()
    seated = [game.phone() for _ in watcher.view["seats"]]
    for phone, (who, *_) in zip(seated, watcher.view["seats"], strict=True):
        phone.ask(do="sit", who=who)
    for _ in range(100):
        move = random_move(table, rng, sessions=False, switching=False)
        try:
            if isinstance(move, str):
                game.gm(move)
        except Refusal:
            continue
        if (phone := rng.choice(seated)).seat:
            phone.tap("roll") if phone.prompt else phone.tap("choice", number=0)
    served = [text for phone in game.phones for text in phone.heard]
    served += [f"{headers}{body}" for _, headers, body in map(game.get, FILES)]
    assert any(entry.by_phone for entry in table.campaign.entries)
    assert [found for text in served for found in FOUND.findall(text)] == []


@pytest.mark.parametrize(
    "lines",
    [
        ["secret Ana save"],
        ["secret party save"],
        ["secret Ana save @ 1"],
        ["secret Ana save @ 20", "Ana reroll"],
        ["secret Ana lose luck 5", "secret note the weir is hollow"],
        ["Spy save", "Spy save @ 3"],
        ["secret Ana save @ 20", "undo", "redo"],
    ],
)
def test_a_secret_sends_nothing_at_all(room, lines):
    game = room(Table("dwindling", "add Ana red=1", "add Spy npc", "Ana save @ 20"))
    phones = game.phone("Ana"), game.phone()
    before = [len(phone.heard) for phone in phones]
    for line in lines:
        game.gm(line)
    assert [len(phone.heard) for phone in phones] == before


def test_the_secret_switch_takes_a_call_off_the_phone(room):
    game = room(Table("dwindling", "add Ana"))
    ana = game.phone("Ana")
    game.gm("Ana save")
    game.engine.set_secret(True)
    assert ana.tap("roll") and ana.prompt is None and not game.engine.campaign.log.latest_roll("c1")


@pytest.mark.parametrize("call", ["Ana save", "party save"])
def test_an_open_call_shows_the_true_luck_so_that_no_face_is_promised_in_vain(room, call):
    game = room(Table("dwindling", "add Ana", "secret Ana lose luck 5"))
    ana = game.phone("Ana")
    game.gm(f"secret {call}")
    assert (ana.prompt, ana.seat["card"]["luck"]["value"]) == (None, 11)
    game.gm("undo", call)
    assert sum(key["succeeds"] for key in ana.prompt["keys"]) == 6
    assert ana.seat["card"]["luck"]["value"] == 6


def test_a_secret_party_roll_that_has_begun_shows_nobodys_luck(room):
    game = room(Table("dwindling", "add Ana", "add Bo", "secret Ana lose luck 5"))
    ana = game.phone("Ana")
    game.gm("secret party save")
    game.engine.desk.answer(None, game.table.id("Bo"))
    game.settle()
    assert (ana.prompt, ana.seat["card"]["luck"]["value"]) == (None, 11)


@pytest.mark.parametrize(
    ("rules", "line", "follow_up"),
    [
        (("none", "add Ana red=2 white=1"), "Ana d20+1", "Red +3"),
        (("game:5e", "add Ana inspiration=1"), "Ana check str", "Reroll"),
        (("game:pf2e", "add Ana"), "Ana save reflex", "Reroll"),
    ],
)
def test_a_phone_gets_the_same_whatever_the_hidden_target(room, rules, line, follow_up):
    def seen(target, *house):
        game = room(Table(*rules, *house))
        ana = game.phone("Ana")
        game.gm(f"{line} vs {target}")
        prompt = ana.prompt
        ana.tap("face", face=8)
        seat = ana.seat
        ana.take(follow_up)
        return prompt, seat, ana.prompt

    (prompt, seat, again), other = seen(11), seen(17)
    assert (prompt, seat, again) == other
    assert not (again and (again["chance"] or any(key["succeeds"] for key in again["keys"])))
    assert not prompt["chance"] and not any(key["succeeds"] for key in prompt["keys"])
    assert follow_up in [choice["label"] for choice in seat["choices"]]
    assert not any(choice["gains"] or choice["result"] for choice in seat["choices"])
    assert seen(11, "rules players-see-targets=on")[0]["chance"]


@pytest.mark.parametrize("switch", [False, True])
@pytest.mark.parametrize("call", ["Ana save @ 13", "party save @ 13"])
def test_a_secret_roll_leaves_the_open_one_open(room, call, switch):
    game = room(Table("dwindling", "add Ana red=1", call, "secret Ana save @ 20"))
    ana = game.phone("Ana")
    game.engine.set_secret(switch)
    ana.take("Red −3")
    seen, secret = game.engine.campaign.log.rows[-2:]
    assert seen.rolls[0].success and not secret.later and ana.seat["centre"]["success"]
    game.gm("Ana reroll @ 1")
    assert game.engine.campaign.log.row(secret.id).rolls[0].success
    game.gm("Ana reveal")
    assert not game.engine.campaign.log.is_open(seen, "c1")


def test_the_gm_is_told_of_a_tap_on_a_chip_that_went_in_secret(room):
    game = room(Table("dwindling", "add Ana red=1", "Ana save @ 13", "secret Ana lose red"))
    ana, told = game.phone("Ana"), []
    game.hub.tell_gm = told.append
    labels = [choice["label"] for choice in ana.seat["choices"]]
    assert ana.tap("choice", number=labels.index("Red −3"))
    assert len(told) == 1 and told[0].startswith("A tap on Ana's phone was refused.")


def test_a_secret_save_does_not_move_a_call_that_is_waiting(room):
    game = room(Table("dwindling", "add Ana", "add Bo"))
    ana = game.phone("Ana")
    game.gm("party save")
    before = ana.seat
    game.gm("secret Ana save @ 1", "Bo lose luck")
    assert (ana.seat["card"], ana.prompt) == (before["card"], before["prompt"])
    game.gm("Ana lose luck")
    assert ana.prompt != before["prompt"]


def test_the_gm_is_told_how_many_chips_there_really_are():
    table = Table("dwindling", "add Ana white=1", "Ana save @ 13")
    assert table.refusal("Ana chip white white") == "Ana has only 1 White chip, and that takes 2."
