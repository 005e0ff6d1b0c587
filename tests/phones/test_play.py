"""What a phone is shown and may do."""

from datetime import timedelta

import pytest

from gmscreen.engine.prompts import dice_prompt
from gmscreen.games.registry import FILES, GAMES, rulebook
from gmscreen.phones.hub import NO_COOKIES, NOT_POSSIBLE, TAKEN, TOO_LATE
from gmscreen.players.scene import Handout
from gmscreen.refusal import Refusal
from gmscreen.wording import row_words
from tests.table import Table


@pytest.fixture
def table():
    return Table("dwindling", "add Ana dex=+2 red=2", "add Bo", "add Spy npc")


@pytest.fixture
def game(room, table):
    return room(table)


def last(table):
    return table.campaign.entries[-1]


def test_a_seat_is_kept_until_next_week_and_only_its_phone_gets_it(room, table):
    first = room(table)
    ana, other = first.phone("Ana"), first.phone()
    assert [(p["name"], taken) for _, p, taken in other.view["seats"]] == [
        ("Ana", True),
        ("Bo", False),
    ]
    for who in (table.id("Ana"), table.id("Spy"), "", "nobody"):
        assert other.ask(do="sit", who=who) == TAKEN
    later = room(table)
    assert later.link.path == first.link.path
    assert later.phone(cookie=ana.cookie).seat["person"]["name"] == "Ana"


def test_a_freed_seat_can_be_taken_and_its_old_phone_can_do_nothing(game, table):
    ana = game.phone("Ana")
    game.gm("Ana save")
    ticket = ana.view["ticket"]
    game.hub.free(table.id("Ana"))
    assert ana.ask(do="face", ticket=ticket, face=3) == NOT_POSSIBLE and ana.seat is None
    assert game.phone("Ana").prompt and game.engine.desk.in_hand


def test_a_ticket_is_no_use_without_its_seats_token(game):
    ana, bo, guest = game.phone("Ana"), game.phone("Bo"), game.phone(cookie="")
    game.gm("party save")
    stolen = {"do": "face", "ticket": ana.view["ticket"], "face": 3}
    assert (bo.ask(**stolen), guest.ask(**stolen)) == (TOO_LATE, NO_COOKIES)
    assert len(game.engine.desk.in_hand.waiting(game.engine.campaign)) == 2


def test_a_call_shows_the_faces_that_succeed(game):
    ana, bo = game.phone("Ana"), game.phone("Bo")
    game.gm("Ana save dex")
    assert (ana.prompt["called"]["needs"], ana.prompt["chance"]) == ("13 or less", "65%")
    assert [key["value"] for key in ana.prompt["keys"] if key["succeeds"]] == [*range(1, 14)]
    assert bo.prompt is None


def test_each_answer_to_a_party_save_is_the_players_and_one_undo(game, table):
    ana, bo = game.phone("Ana"), game.phone("Bo")
    game.gm("party save")
    ticket = ana.view["ticket"]
    bo.tap("face", face=20)
    assert ana.view["ticket"] == ticket and bo.seat["centre"]["success"] is False
    ana.tap("roll")
    assert [entry.by_phone for entry in table.campaign.entries[-2:]] == [
        (table.id("Bo"),),
        (table.id("Ana"),),
    ]
    assert last(table).rolls[0].dice[0].source == "app"
    game.gm("undo")
    assert ana.prompt and not bo.prompt


def test_a_parked_call_is_answered_and_the_one_in_hand_stays(game, table):
    ana = game.phone("Ana")
    game.gm("Ana save adv", "Bo save")
    in_hand = game.engine.desk.in_hand
    ana.tap("face", face=20)
    assert ana.prompt["die"] == "d20, die 2 of 2"
    ana.tap("face", face=2)
    assert last(table).rolls[0].success and game.engine.desk.in_hand is in_hand


def test_initiative_is_answered_in_any_order(game, table):
    ana, bo = game.phone("Ana"), game.phone("Bo")
    game.gm("turns add Ana", "turns add orc", "turns add Bo", "turns roll")
    assert bo.tap("face", face=19) is None and not bo.prompt and ana.prompt
    ana.tap("total", total=24)
    initiatives = {each["name"]: each["initiative"] for each in table("turns")["fighters"]}
    assert (initiatives["Ana"], initiatives["Bo"], len(last(table).by_phone)) == (24, 19, 2)


def test_an_initiative_that_the_gm_types_meanwhile_moves_nobodys_face(room):
    game = room(table := Table("none", "add Ana", "add Bo", "add Cy", "add Di", "fight"))
    ana, bo, di = map(game.phone, ("Ana", "Bo", "Di"))
    game.gm("turns roll")
    ana.tap("face", face=1), bo.tap("face", face=2), di.tap("face", face=4)
    game.gm("turns set Ana initiative=11")
    assert game.engine.desk.asked == table.id("Cy") and not bo.prompt
    game.gm("turns set Cy initiative=13")
    initiatives = {each["name"]: each["initiative"] for each in table("turns")["fighters"]}
    assert initiatives == {"Ana": 11, "Bo": 2, "Cy": 13, "Di": 4} and not game.engine.desk.calls


def test_a_total_is_taken_with_its_natural(room):
    game = room(table := Table("game:5e", "add Ana"))
    ana = game.phone("Ana")
    game.gm("Ana attack str vs 30")
    assert ana.tap("total", total=24, natural=21) == NOT_POSSIBLE
    assert ana.tap("total", total=24, natural=20) is None
    assert (last(table).rolls[0].total, last(table).rolls[0].success) == (24, True)


@pytest.mark.parametrize(
    "tap",
    [
        {"do": "face", "face": 21},
        {"do": "total", "total": 3},
        {"do": "choice", "number": 0},
        {"do": "withdraw"},
    ],
)
def test_a_tap_that_the_phone_never_offered_leaves_the_call_waiting(game, tap):
    ana = game.phone("Ana")
    game.gm("Ana save")
    assert ana.tap(**tap) == NOT_POSSIBLE and ana.prompt and game.engine.desk.in_hand


def test_a_reroll_waits_for_its_die_and_costs_nothing_until_then(game, table):
    ana = game.phone("Ana")
    game.gm("Ana save @ 20")
    ana.take("Reroll")
    assert ana.prompt["can_withdraw"] and game.engine.desk.in_hand is None
    ana.tap("withdraw")
    assert table.sheet("Ana", "rerolls") == 1
    ana.take("Reroll")
    ana.tap("face", face=2)
    assert table.sheet("Ana", "rerolls") == 0 and last(table).by_phone == (table.id("Ana"),)


@pytest.mark.parametrize("between", [(), ("undo",), ("undo", "Ana chip red")])
def test_a_chip_is_spent_once_however_the_tap_is_repeated(game, table, between):
    ana = game.phone("Ana")
    second = game.phone(cookie=ana.cookie)
    game.gm("Ana save @ 20")
    number = [choice["label"] for choice in ana.seat["choices"]].index("Red −3")
    tap = {"do": "choice", "ticket": ana.view["ticket"], "number": number}
    ana.send(**tap)
    assert second.ask(**tap) == TOO_LATE and table.sheet("Ana", "chips") == {"red": 1}
    game.gm(*between)
    before = table.campaign.snapshot()
    assert ana.ask(**tap) == TOO_LATE and table.campaign.snapshot() == before


@pytest.mark.parametrize("then", [(), ("undo",), ("Ana save",)])
def test_an_answer_that_comes_after_the_gms_own_does_nothing(game, table, then):
    ana = game.phone("Ana")
    game.gm("party save")
    late = {"do": "face", "ticket": ana.view["ticket"], "face": 1}
    game.engine.desk.type_faces("20")
    for line in then:
        game.engine.run_line(line)
    before = table.campaign.snapshot()
    assert ana.ask(**late) == TOO_LATE and table.campaign.snapshot() == before


def test_with_answers_off_a_phone_only_shows(game):
    ana = game.phone("Ana")
    game.gm("Ana save")
    ticket, game.hub.takes_answers = ana.view["ticket"], False
    assert ana.ask(do="roll", ticket=ticket) == ana.tap("roll") == TOO_LATE
    assert ana.prompt is None and ana.seat["card"]["luck"]["value"] == 11


def test_last_weeks_roll_takes_no_follow_up(game, table):
    ana = game.phone("Ana")
    game.gm("Ana save @ 20")
    table.now += timedelta(days=7)
    assert ana.take("Reroll") == TOO_LATE and not ana.seat["choices"]


def test_a_handout_is_served_only_while_it_is_shown(game):
    ana = game.phone("Ana")
    game.engine.show_handout(Handout("Map", picture=b"lines and dots"))
    game.settle()
    assert ana.seat["handout"]["title"] == "Map" and game.get("picture")[2] == b"lines and dots"
    game.gm("undo")
    assert ana.seat["handout"] is None and game.get("picture")[0] == 404


@pytest.mark.parametrize("name", [*GAMES, *FILES])
def test_every_games_rolls_can_be_answered_and_followed_up(room, name):
    game = room(table := Table(f"game:{name}", "add Ana", "add Bo"))
    ana, asked = game.phone("Ana"), 0
    for line in example_lines(table):
        try:
            game.gm(line)
        except Refusal:
            continue
        for _ in range(8):
            if ana.prompt:
                keys, asked = ana.prompt["keys"], asked + 1
                assert ana.tap("face", face=keys[-1]["value"] if keys else 1) is None, line
            elif ana.seat["choices"]:
                assert ana.tap("choice", number=0) is None, line
        game.engine.desk.clear()
    assert asked


def example_lines(table):
    rules = rulebook(table.campaign.state).in_use
    lines = [line for rule in rules for line in rule.about.examples] + ["NAME d20 vs 10"]
    return [line.replace("NAME", "Ana") for line in lines]


@pytest.mark.parametrize(("attribute", "efforts"), [("", []), ("strength", ["Strength +3"])])
def test_only_the_gm_names_the_attribute_of_an_effort(room, attribute, efforts):
    game = room(Table("none", "add Ana strength=3 red=1"))
    ana = game.phone("Ana")
    game.gm(f"Ana task difficult {attribute} @ 9")
    assert [choice["label"] for choice in ana.seat["choices"]] == [*efforts, "Red +3"]
    assert ("ask the GM" in ana.seat["ask_gm"]) == (not efforts)


def test_each_phone_says_whether_the_party_made_it_and_then_urges_nothing(game):
    game.gm("add Cy red=1", "party retreat @ 12 1 12")
    ana, cy = game.phone("Ana"), game.phone("Cy")
    assert ana.seat["centre"]["verdict"] == ["✗ No escape, 1 of 3", False]
    assert any(choice["is_likely"] for choice in cy.seat["choices"])
    ana.take("Red −3")
    assert cy.seat["centre"]["verdict"][1] and cy.seat["centre"]["success"] is False
    assert not any(choice["is_likely"] for choice in cy.seat["choices"])


def test_a_reroll_shows_its_target_and_the_faces_that_make_it(game):
    ana = game.phone("Ana")
    game.gm("Ana save dex @ 20")
    ana.take("Reroll")
    assert (ana.prompt["called"]["needs"], ana.prompt["chance"]) == ("13 or less", "65%")
    assert [key["value"] for key in ana.prompt["keys"] if key["succeeds"]] == [*range(1, 14)]


def test_each_player_draws_chips_on_their_phone_in_any_order_and_is_told_the_draw(room):
    game = room(Table("dwindling", "add Ana", "add Bo", "rules sunrise-table-dice=on"))
    ana, bo = game.phone("Ana"), game.phone("Bo")
    game.gm("sunrise")
    for phone, faces in ((bo, (3, 3, 2)), (ana, (1, 1, 1))):
        for face in faces:
            assert phone.tap("face", face=face) is None
    assert game.table.sheet("Bo", "chips") == {"red": 1, "blue": 2}
    assert bo.seat["centre"]["outcome"].startswith("Sunrise, day 2")
    assert bo.seat["centre"]["working"] == "Drew Blue, Blue and Red (rolled 3, 3, 2)"


def test_a_rest_tells_each_player_what_it_gave_them(game):
    ana, bo = game.phone("Ana"), game.phone("Bo")
    game.gm("Ana save @ 1", "rest long")
    assert [p.seat["centre"]["working"] for p in (ana, bo)] == ["Luck 10 → 11", ""]


def test_a_soak_asks_the_player_for_their_die(game, table):
    ana = game.phone("Ana")
    game.gm("set Ana hp=20", "Ana soak 9 red")
    assert ana.prompt["called"]["title"] == "Soak"
    ana.tap("face", face=4)
    assert table.sheet("Ana", "hp") == 15


def test_a_small_chip_isnt_urged_on_a_critical_failure_against_a_hidden_target(room):
    game = room(Table("none", "add Ana red=1 green=1"))
    ana = game.phone("Ana")
    game.gm("Ana d20 vs 4 @ 1")
    likely = {choice["label"]: choice["is_likely"] for choice in ana.seat["choices"]}
    assert likely == {"Green +10": True, "Red +3": False}


def test_advantage_is_called_for_in_plain_words(game):
    ana = game.phone("Ana")
    game.gm("Ana save adv")
    assert ana.prompt["called"]["dice"] == "the lower of 2d20"


def test_a_partys_criticals_are_named(room):
    game = room(Table("game:pf2e", "add Ana", "add Bo"))
    ana = game.phone("Ana")
    game.gm("party save reflex vs 15 @ 3 16")
    assert [r["says"] for r in ana.seat["centre"]["rollers"]] == ["Critical failure", ""]


@pytest.mark.parametrize("bonus", [-50, 0, 50])
def test_nothing_changes_on_a_phone_during_a_hidden_fighters_turn(game, table, bonus):
    ana = game.phone("Ana")
    game.gm("fight wolf hp=9", f"fight ghost hp=9 bonus={bonus:+} hidden", "turns roll")
    seen = []
    for _ in range(9):
        game.gm("next")
        state = table.campaign.state
        if state.name(state.turns.current) == "Ghost" and seen:
            assert ana.seat["fight"] == seen[-1]
        seen.append(ana.seat["fight"])
    assert seen[-1]["round"] > 1


def test_fixing_an_older_roll_leaves_the_newest_and_its_offers_up(game):
    ana = game.phone("Ana")
    game.gm("Bo save @ 20", "Ana save @ 13")
    before = ana.seat
    game.gm("Bo fix @ 19")
    assert ana.seat == before


def test_a_roll_that_is_called_again_is_asked_for_once(game):
    ana = game.phone("Ana")
    game.gm("Ana save con", "Ana save dex", "Ana save dex +1")
    ana.tap("face", face=14)
    assert ana.seat["centre"]["success"] and ana.prompt["called"]["title"] == "Luck (Con) save"


def test_a_player_soaks_their_own_wound(game, table):
    ana, bo = game.phone("Ana"), game.phone("Bo")
    game.gm("set Ana hp=20", "give Bo red", "damage Ana 9")
    assert not bo.seat["choices"]
    ana.take("Soak")
    ana.tap("face", face=4)
    assert (table.sheet("Ana", "hp"), table.sheet("Ana", "chips")) == (15, {"red": 1})


def test_a_soak_is_on_offer_while_the_phone_shows_its_hit(game, table):
    ana = game.phone("Ana")
    game.gm("set Ana hp=20 ac=5", "fight ghoul hp=20 claw=+4/d6", "ghoul claw Ana @ 15 6")
    game.gm("damage ghoul 9")
    ana.take("Soak")
    ana.tap("face", face=4)
    assert table.sheet("Ana", "hp") == 18
    assert "6, soaks 4" in row_words(table.campaign.state, table.campaign.log.rows[-2]).sentence()


def test_a_player_who_has_sent_their_dice_is_told_to_wait(room):
    game = room(Table("none", "add Ana", "add Bo quality=tragic", "rules sunrise-table-dice=on"))
    bo = game.phone("Bo")
    game.gm("sunrise")
    bo.tap("face", face=1)
    assert (bo.prompt, bo.seat["centre"]["working"]) == (None, "Waiting for the others.")


@pytest.mark.parametrize(
    ("shown", "before", "after"),
    [
        ("on", ("Takes 9", ""), ("Takes 5", "The soak took off 4.")),
        ("off", ("Takes damage", ""), ("Takes damage", "Your soak has been counted.")),
    ],
)
def test_a_phone_says_what_it_soaks_only_if_hit_points_are_seen(room, shown, before, after):
    game = room(Table("none", "add Ana hp=20 red=1", f"rules players-see-hp={shown}"))
    ana = game.phone("Ana")
    game.gm("Ana d20 vs 15 @ 3", "damage Ana 9")
    assert (ana.seat["centre"]["outcome"], ana.seat["centre"]["working"]) == before
    ana.take("Soak")
    ana.tap("face", face=4)
    assert (ana.seat["centre"]["outcome"], ana.seat["centre"]["working"]) == after


def test_a_sunrise_names_each_players_own_die_and_who_has_answered(room):
    party = ("add Ana", "add Bo quality=extraordinary", "add Cy", "rules sunrise-table-dice=on")
    game = room(Table("dwindling", *party))
    ana, bo = game.phone("Ana"), game.phone("Bo")
    game.gm("sunrise")
    assert dice_prompt(game.engine).answering == "Waiting for Ana, Bo and Cy"
    for die in ("d3", "d3", "d3", "d4"):
        assert bo.prompt["called"]["dice"] == die
        bo.tap("face", face=1)
    assert dice_prompt(game.engine).answering == "Waiting for Ana and Cy · Answered: Bo"
    game.engine.desk.type_faces("1 1 1")
    game.settle()
    assert ana.seat["centre"]["outcome"] == "The GM has your dice"


def test_an_older_attack_leaves_the_phone_of_one_who_is_hurt_since(room):
    game = room(Table("none", "add Ana hp=9 ac=30", "add Bo hp=9", "fight orc hp=5 club=+0/1d6"))
    ana, bo = game.phone("Ana"), game.phone("Bo")
    game.gm("orc attack Ana @ 2", "damage Ana 9")
    assert ana.seat["centre"] is None and bo.seat["centre"]["outcome"] == "Miss"


def test_a_reroll_after_advantage_calls_for_its_one_die(game):
    ana = game.phone("Ana")
    game.gm("Ana save adv @ 19 20")
    ana.take("Reroll")
    assert ana.prompt["called"]["dice"] == "d20"


def test_a_groups_row_keeps_party_order_and_its_name(room):
    game = room(table := Table("dwindling", "add Ana", "add Bo", "add Cy"))
    ana, bo = game.phone("Ana"), game.phone("Bo")
    game.gm("party save except Cy")
    bo.tap("face", face=19), ana.tap("face", face=20)
    row = table.campaign.log.rows[-1]
    game.gm("away Cy")
    words = row_words(table.campaign.state, row)
    assert (words.who, words.working) == ("Ana and Bo", "Ana ✗, Bo ✗")


def test_a_failed_save_is_still_offered_by_name_beside_a_soak(room):
    game = room(Table("dwindling", "add Ana hp=20 red=1", "Ana save @ 13", "damage Ana 9"))
    ana = game.phone("Ana")
    costs = {c["label"]: c["cost"] for c in ana.seat["choices"] if c["is_likely"]}
    assert {"Soak", "Red −3", "Reroll"} <= set(costs)
    assert costs["Reroll"] == "on your Luck save for 1 reroll"
    ana.take("Soak")
    ana.tap("face", face=4)
    assert [c["cost"] for c in ana.seat["choices"]] == [costs["Reroll"]]
    ana.take("Reroll")
    ana.tap("face", face=1)
    assert game.engine.campaign.log.latest_roll("c1").rolls[0].success


@pytest.mark.parametrize("at_table", [False, True])
def test_a_rest_over_sunrise_draws_its_chips_as_a_sunrise_does(room, at_table):
    setting = f"rules sunrise-table-dice={'on' if at_table else 'off'}"
    game = room(Table("dwindling", "add Ana", "time 02:00", setting))
    ana = game.phone("Ana")
    game.gm("rest long")
    assert bool(ana.prompt) == bool(game.engine.desk.calls) == at_table


def test_a_failure_stays_on_its_phone_while_others_answer(game):
    ana = game.phone("Ana")
    game.gm("Ana save @ 12", "Bo save @ 1")
    assert ana.seat["centre"]["person"]["name"] == "Ana"
    assert any(choice["is_likely"] for choice in ana.seat["choices"])
    game.gm("Bo save @ 1")
    assert ana.seat["centre"]["person"]["name"] == "Bo"


def test_a_chip_that_is_spent_after_the_wound_shows_its_result(game):
    ana = game.phone("Ana")
    game.gm("set Ana hp=20", "Ana save @ 12", "damage Ana 6")
    assert ana.seat["centre"]["outcome"] == "Takes damage"
    ana.take("Red −3")
    assert ana.seat["centre"]["success"] is True


def test_a_soak_lasts_until_they_are_healed_or_time_moves_on(room):
    game = room(Table("none", "add Ana hp=20 red=3", "add Bo", "rules players-see-hp=on"))
    ana = game.phone("Ana")
    game.gm("damage Ana 9", "Bo d20 @ 3", "Bo d20 @ 4")
    (soak,) = ana.seat["choices"]
    assert (soak["cost"], soak["is_likely"]) == ("the 9 last taken, for 1 chip", False)
    ana.take("Soak")
    ana.tap("face", face=4)
    assert (game.table.sheet("Ana", "hp"), ana.seat["centre"]["outcome"]) == (15, "Takes 5")
    for ending in ("heal Ana 1", "rest short"):
        game.gm("damage Ana 2", ending)
        assert not ana.seat["choices"]


def test_a_soak_of_several_hits_names_the_worst_and_counts_its_dice(room):
    setup = ("add Ana hp=20 ac=5 green=1", "rules players-see-hp=on")
    game = room(
        Table("none", *setup, "fight rat x2 hp=3 bite=+4/d6", "all rat bite Ana @ 15 2 15 6")
    )
    ana = game.phone("Ana")
    assert ana.seat["choices"][0]["cost"] == "the worst of 2 hits (6), for 1 chip"
    ana.take("Soak")
    for number in (1, 2):
        assert (ana.prompt["die"], ana.prompt["can_withdraw"]) == (f"d6, die {number} of 2", True)
        ana.tap("face", face=2)
    assert game.table.sheet("Ana", "hp") == 16


def test_a_soak_that_the_gm_called_for_cant_be_withdrawn(room):
    game = room(Table("none", "add Ana hp=20 green=1", "damage Ana 9"))
    ana = game.phone("Ana")
    game.gm("Ana soak green")
    ana.tap("face", face=2)
    assert not ana.prompt["can_withdraw"]


@pytest.mark.parametrize(
    ("line", "offered"), [("Ana save @ 2", False), ("Ana task simple @ 9", True)]
)
def test_chips_are_offered_on_a_success_only_if_it_can_gain(room, line, offered):
    ana = room(Table("game:luck", "add Ana blue=1", line)).phone("Ana")
    assert any(choice["token"] for choice in ana.seat["choices"]) == offered


def test_a_player_declares_a_larger_die_and_may_think_again(room):
    game = room(Table("game:luck", "add Ana blue=1 white=1"))
    ana = game.phone("Ana")
    game.gm("Ana task heroic")
    (bump,) = ana.seat["choices"]
    assert (bump["label"], bump["result"], bump["is_likely"]) == ("Roll a d14", "14%", True)
    ana.take("Roll a d14")
    assert game.engine.desk.needed().sides == len(ana.prompt["keys"]) == 14
    ana.take("Keep the chip")
    assert len(ana.prompt["keys"]) == 12
    ana.take("Roll a d14")
    ana.tap("face", face=13)
    assert game.table.campaign.log.rows[-1].rolls[0].success
    assert (game.table.sheet("Ana", "chips"), game.engine.desk.calls) == ({"white": 1}, [])
    game.gm("give Ana blue", "Ana save")
    assert not ana.seat["choices"]


def test_a_bump_with_a_secretly_spent_chip_leaves_the_roll_waiting(room):
    game = room(Table("game:luck", "add Ana blue=1", "secret Ana spend blue"))
    ana = game.phone("Ana")
    game.gm("Ana task heroic")
    assert ana.take("Roll a d14")
    assert len(ana.prompt["keys"]) == 12


@pytest.mark.parametrize(("rules", "shown"), [("dwindling", 14), ("game:5e", None)])
def test_a_phone_shows_its_initiative_where_no_condition_can_change_it(room, rules, shown):
    game = room(Table(rules, "add Ana", "fight wolf hp=9"))
    ana = game.phone("Ana")
    game.gm("turns roll")
    ana.tap("face", face=14)
    assert ana.seat["initiative"] == shown


def test_the_pictured_die_leaves_out_what_is_added_to_it(room):
    ana = room(Table("none", "add Ana", "Ana d20+3 vs 12 @ 17")).phone("Ana")
    assert ana.seat["centre"]["face"] == "17"


@pytest.mark.parametrize(("face", "is_urged"), [(8, True), (3, False)])
def test_a_die_is_urged_only_if_it_can_save_the_roll(room, face, is_urged):
    game = room(Table("game:5e", "add Ana hp=9", "damage Ana 9"))
    ana = game.phone("Ana")
    game.gm(f"Ana death-save @ {face}")
    assert [c["is_likely"] for c in ana.seat["choices"] if "Bless" in c["label"]] == [is_urged]
