import pytest

from gmscreen.campaign.fights.entries import Blow
from gmscreen.campaign.rolls import Move
from gmscreen.commands import parse
from gmscreen.commands.fights.traits import fight_label
from gmscreen.play.actions import AddPages, SetSecret, Strike
from gmscreen.play.fights.actions import Mark, MendBlows
from gmscreen.play.fights.harm import full_healing
from gmscreen.play.fights.records import fights_in
from gmscreen.play.records import session_record
from gmscreen.players.record import players_record, record_for
from gmscreen.wording import row_words
from gmscreen.wording.fights.blows import blow_working
from gmscreen.wording.fights.conditions import marking_news
from gmscreen.wording.fights.summary import fight_recaps, fight_summary
from tests.table import Table

FOES = "skorn x2 hp=1d8+3 ac=11 spear=+1/1d6+1 and ogre hp=40 ac=12 club=+4/2d8"


@pytest.fixture
def party():
    return Table("dwindling", "add Brand hp=26 ac=15 red=2", "add Mira hp=14 ac=12")


@pytest.fixture
def table(party):
    party(f"fight {FOES} @ 4 5", "turns roll @ 17 3 10 15")
    return party


def of(table, key):
    return {fighter["name"]: fighter[key] for fighter in table("turns")["fighters"]}


def last(table):
    return table.campaign.log.rows[-1]


def told(table, players=False):
    record = record_for(table.campaign, table.campaign.session_number, players)
    return [row_words(record.closing, row).sentence() for row in record.rows if not row.struck]


def test_a_fight_brings_the_party_and_like_foes_share_an_initiative(table):
    initiatives = {"Brand": 17, "Ogre": 15, "Skorn 1": 10, "Skorn 2": 10, "Mira": 3}
    assert list(of(table, "initiative").items()) == list(initiatives.items())
    turns = table("next", "turns")
    assert (turns["round"], turns["current"]) == (1, "Brand")
    assert turns["fighters"][3] == {
        "name": "Skorn 2",
        "initiative": 10,
        "hp": 8,
        "max_hp": 8,
        "temp": 0,
        "ac": 11,
        "conditions": [],
    }
    assert told(table)[-2:] == ["Fight: Skorn ×2, Ogre.", "Round 1."]


def test_how_later_foes_are_numbered_and_share(table):
    table("fight ogre", "turns add orc", "turns add orc together=off", "turns add rat x2 +1")
    table("turns roll @ 1 2 4 5")
    later = {"Ogre 2": 1, "Orc": 2, "Orc 2": 4, "Rat 1": 6, "Rat 2": 6}
    assert of(table, "initiative").items() >= later.items()
    assert told(table)[-1] == "Fight: Skorn ×2, Ogre ×2, Orc ×2, Rat ×2."
    assert table("next", "fight 2 wolf") and told(table)[-1] == "Joining the fight: Wolf ×2."


@pytest.mark.parametrize(
    "line",
    ["2 rat, ogre", "2 rat and an ogre", "rat x2, hp=3, ac=9, and ogre", "2x rat hp=3, ogre"],
)
def test_foes_are_listed_as_people_list_them(party, line):
    assert party(f"fight {line}") and list(of(party, "hp"))[2:] == ["Rat 1", "Rat 2", "Ogre"]


def test_a_foe_is_shown(table):
    shown = table("mark ogre prone", "show ogre")
    assert shown["text"] == "Ogre · 40 of 40 hit points · AC 12 · Club +4, 2d8 · Prone"
    assert (shown["hp"], shown["conditions"]) == (40, ["prone"])


def test_a_pack_that_attacked_together_has_had_its_turns(table):
    table("next", "next", "next", "all skorn attack Brand @ 2 2")
    assert table("next", "turns")["current"] == "Mira"


def test_the_campaigns_initiative_dice(table):
    assert "d12" in (table("rules initiative-dice=d12") and table.refusal("turns roll @ 13 1 1 1"))


@pytest.mark.parametrize(
    ("line", "keys", "left"),
    [
        ("ogre attack Brand @ 14 3 5", (True, 18, 8), 18),
        ("ogre club brand @ 11 1 1", (True, 15, 2), 24),
        ("og attack br @ 10", (False, 14, 0), 26),
        ("ogre club at Brand -20 @ 20 8 8", (True, 4, 16), 10),
        ("ogre attack Brand +20 @ 1", (False, 25, 0), 26),
        ("ogre attack Brand adv @ 2 12 total 9", (True, 16, 9), 17),
        ("skorn 2 spear Brand dis @ 19 2", (False, 3, 0), 26),
        ("all skorn attack Brand @ 14 2 15 6", (True, 2, 10), 16),
        ("all skorn attack Mira and Brand @ 11 2 13", (True, 1, 3), 26),
    ],
)
def test_an_attack_is_one_row_and_one_undo(table, line, keys, left):
    rows, result = len(told(table)), table(line)
    assert (result["success"], result["total"], result["damage"]) == keys
    assert (table.sheet("Brand", "hp"), len(told(table))) == (left, rows + 1)
    assert table("undo") and table.sheet("Brand", "hp") == 26


def test_an_attack_in_words_and_its_odds(table):
    assert table("odds ogre attack Brand")["chance"] == "1/2"
    assert table("odds ogre attack Brand adv")["chance"] == "3/4"
    assert table("odds ogre attack Brand +30")["chance"] == "19/20"
    assert table("ogre attack Brand @ 14 3 5")["text"] == (
        "Ogre: Club, at Brand. 14 + 4 = 18, against AC 15 · 2d8: 3, 5. "
        "Hit for 8. Brand: HP 26 → 18."
    )


def test_halving_doubling_soaking_and_fixing_stay_in_the_row(table):
    table("set Brand temp=3", "ogre attack Brand @ 14 4 5")
    rows = len(told(table))
    for line, brand, mira in [
        ("halve", (25, 0), 14),
        ("double", (11, 0), 14),
        ("fix damage 2", (26, 1), 14),
        ("ogre fix @ 2", (26, 3), 14),
        ("ogre fix @ 11 6 6", (17, 0), 14),
        ("fix attack at Mira", (26, 3), 2),
        ("fix attack at Brand", (17, 0), 14),
        ("Brand soak red @ 5", (22, 0), 14),
    ]:
        shown = table(line, "show Brand")
        assert ((shown["hp"], shown["temp"]), table.sheet("Mira", "hp")) == (brand, mira), line
        assert len(told(table)) == rows
    shown = table("ogre strike", "show Brand")
    assert (shown["hp"], shown["temp"], shown["chips"]["red"]) == (26, 3, 2)


def test_doubling_and_back_gives_no_more_than_it_took(table):
    first = table("damage Mira 6") and last(table).id
    table("damage Mira 8")
    for scale in ("double", "whole"):
        table.act(MendBlows(first, scale=scale))
        assert table.sheet("Mira", "hp") == 0


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("damage ogre 2d6 @ 3 4", {"Ogre": 33}),
        ("damage skorn 1 and skorn 2 5", {"Skorn 1": 2, "Skorn 2": 3}),
        ("damage skorn 1, Mira 2d6 + 1 fire @ 1 1", {"Skorn 1": 4, "Mira": 11}),
        ("damage all skorn 99", {"Skorn 1": 0, "Skorn 2": 0}),
        ("damage party d4-4 @ 1", {}),
        ("heal ogre 20", {}),
    ],
)
def test_damage_and_healing_keep_to_their_bounds(table, line, changed):
    before = of(table, "hp")
    assert table(line) and of(table, "hp") == before | changed


def test_a_trap_is_halved_for_those_who_saved_and_wounds_outlast_the_fight(party):
    assert "none of them" in party.refusal("damage party 7 half")
    party("party save @ 1 20", "damage party 2d6 half @ 3 4", "fight rat", "turns end", "session")
    assert (party.sheet("Brand", "hp"), party.sheet("Mira", "hp")) == (23, 7)


def test_a_rest_heals_what_the_house_rules_say(party):
    assert party("damage party 13", "rest long") and party.sheet("Brand", "hp") == 13
    party("rules short-rest-heals=2 long-rest-heals-percent=25", "rest short", "rest long")
    assert (party.sheet("Brand", "hp"), party.sheet("Mira", "hp")) == (22, 7)


def test_foes_who_are_down_are_passed_over_but_a_pc_is_not(table):
    table("damage ogre and skorn 1 and Mira 50")
    assert [table("next", "turns")["current"] for _ in range(4)] == [
        "Brand",
        "Skorn 2",
        "Mira",
        "Brand",
    ]
    assert "Ogre is down" in table.refusal("ogre attack Brand")


def test_rounds_count_from_the_first_turn_that_begins_after_the_marking(table):
    table("next", "mark Brand Dazed for 1 round", "mark ogre hamstrung for 2 rounds")
    table("next round")
    assert (of(table, "conditions")["Brand"], of(table, "conditions")["Ogre"]) == (
        ["dazed"],
        ["hamstrung"],
    )
    assert "Brand: Dazed has ended." in table("next")["text"]
    assert "Ogre: Hamstrung has ended." in table("next")["text"]
    table("back", "back")
    assert of(table, "conditions")["Brand"] == ["dazed"]
    assert "Dazed has ended" in table("next")["text"]


def test_a_round_takes_its_time_once(table):
    table("rules round-seconds=60", "time 9:00", "next", "next round", "back", "next")
    assert (table("time")["time"], told(table).count("Round 2.")) == ("09:01", 2)


def test_other_conditions_end_with_time_a_rest_or_by_hand(party):
    party("mark Brand broken arm", "mark Brand blessed for 1 hour", "mark Brand tired until rest")
    party("mark Brand and Mira wanted for murder")
    assert "Blessed has ended" in party("pass 1 hour")["text"]
    party("rest short", "unmark Brand broken arm")
    assert party.sheet("Brand", "conditions") == ["wanted for murder"]
    party.act(Strike(None, last(party).id))
    assert party.sheet("Brand", "conditions") == ["wanted for murder", "broken arm"]


def test_a_struck_blow_takes_its_condition_with_it(table):
    table("ogre attack Brand @ 14 3 5")
    table.act(Mark((table.id("Brand"),), "prone", 2, about=last(table).id))
    assert "Club, at Brand · Prone for 2 rounds" in told(table)[-1]
    table("next", "next", "strike attack")
    assert (table.sheet("Brand", "conditions"), table.sheet("Brand", "hp")) == ([], 26)


def test_the_start_and_the_end_can_be_struck(table):
    start, before = last(table).id, table("turns")
    table("turns end")
    table.act(Strike(None, last(table).id))
    assert table("turns") == before
    table.act(Strike(None, start))
    assert (table("turns")["fighters"], table.sheet("Brand", "hp")) == ([], 26)


def test_foes_roll_in_their_own_name_and_are_edited(table):
    assert table("ogre d20+2 vs 10 @ 9")["text"].startswith("Ogre: d20+2")
    assert table("skorn 1 task simple +1 @ 9")["text"].startswith("Skorn 1:")
    table(
        "set ogre ac=9 max-hp=50 rock=+1/d10 club=none", "set all skorn ac=none", "remove skorn 2"
    )
    assert (of(table, "ac")["Skorn 1"], of(table, "hp")["Ogre"]) == (None, 50)
    assert "Rock, at Mira" in table("ogre attack Mira @ 2")["text"]


def test_a_saved_fight_brings_the_same_foes(table):
    table('fight "Salt and Pepper" hp=3 +2 hidden "great axe"=-1/2d6 + 1 remark="says “no”, # 1"')
    foes = sorted(
        (f.name, f.attacks, f.remark, f.hidden) for f in table.campaign.state.foes.values()
    )
    table("damage ogre 5", "turns save The Barrow", "turns end")
    line = table.campaign.pages[-1].text.strip("`\n")
    assert fight_label(table.campaign.state, parse(table.campaign, line).action) == (
        "Ogre, Skorn ×2, Salt and Pepper"
    )
    assert table(line) and of(table, "hp")["Ogre"] == 40
    again = table.campaign.state.foes.values()
    assert sorted((f.name, f.attacks, f.remark, f.hidden) for f in again) == foes


def test_a_name_may_have_and_in_it():
    table = Table("dwindling", "counter HP", 'add "Salt and Pepper" hit-points=9')
    table("add Salt hit-points=5", "add Pepper hit-points=5")
    table(
        "damage Salt and Pepper 2",
        "damage Pepper and Salt and Pepper 1",
        'turns add "cat and dog" hp=4',
    )
    assert [table.sheet(name, "hp") for name in ("Salt and Pepper", "Salt", "Pepper")] == [6, 5, 4]
    assert of(table, "hp") == {"Cat and dog": 4}
    table("Salt save @ 3", "damage cat 1", "hide")
    assert [row.secret for row in table.campaign.log.rows[-2:]] == [True, False]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("skorn attack Brand", "could be"),
        ("ogre attack ogre", "own target"),
        ("ogre attack Nemo", "Nobody is called"),
        ("ogre attack Brand @ 3 4", "Too many faces"),
        ("damage ogre 5 and Brand 3", "doesn't belong"),
        ("damage ogre 100000d6", "dice"),
        ("damage ogre d20 vs 3", "without a target"),
        ("mark ogre prone for 3", "a unit"),
        ("mark ogre prone for 0 rounds", "runs from 1"),
        ("mark ogre for 2 rounds", "a condition"),
        ("unmark ogre prone", "no condition"),
        ("fight orc axe=+4", "club=+4/2d8"),
        ("fight orc hp=many", "hit points"),
        ("fight orc remark=hits and runs", "in quotes"),
        ("fight orc x101", "100"),
        ("fight orc hp=9 max-hp=5", "0 to 5"),
        ("turns set Brand club=+1/d6", "is a character"),
    ],
)
def test_a_slip_is_refused_with_its_cause(table, line, cause):
    assert cause in table.refusal(line)


def test_the_players_hear_of_hits_but_not_of_numbers_or_hidden_foes(table):
    table("hide all skorn", "ogre attack Brand @ 14 3 5", "damage ogre 40")
    table("all skorn attack Mira @ 2 19 3", "mark skorn 1 prone")
    assert told(table, players=True)[2:] == [
        "Fight: Ogre.",
        "Ogre: Club, at Brand. Hit.",
        "Ogre: Takes damage. Down.",
        "Mira: Takes damage.",
    ]
    table("rules players-see-hp=on")
    assert "Ogre: Club, at Brand. Hit for 8. Brand: HP 26 → 18." in told(table, players=True)


def test_a_secret_condition_stays_secret_until_its_row_is_revealed(party):
    def seen():
        record = players_record(party.campaign, party.campaign.session_number)
        return [c.words for c in record.closing.characters[party.id("Mira")].conditions]

    party("secret mark Mira cursed", "secret mark Mira watched for 1 hour", "mark Mira wet")
    cursed = party.campaign.log.rows[-3].id
    party("session", "pass 2 hours")
    assert seen() == ["Wet"] and "Watched" not in str(told(party, players=True))
    party.act(SetSecret(cursed, False))
    assert seen() == ["Cursed", "Wet"]


def test_a_fights_summary(table):
    table(
        "next", "ogre attack Mira @ 14 8 8", "mark ogre prone", "next round", "damage all skorn 9"
    )
    table("turns end", "damage Brand 1")
    record = session_record(table.campaign, 1)
    (fight,) = fights_in(record)
    fallen = "Foes down: Skorn ×2. Mira went down."
    lines = [fallen, "Damage taken: Mira 16.", "Conditions along the way: Prone (Ogre)."]
    assert fight_summary(record, fight) == ("Fight: Skorn ×2, Ogre", "2 rounds", lines)
    assert fight_recaps(record)[fight.rows[0].id] == f"Fight: Skorn ×2, Ogre · 2 rounds. {fallen}"


def test_the_gms_mending_reaches_a_table_result_until_they_roll_again(party):
    party.act(AddPages((("Marsh", "## Weather d2\n\n1. Fog\n2. Rain\n"),)))
    party("d6", "table Weather", "gm note at dusk", "gm strike", "gm note the ford")
    rows = party.campaign.log.rows[-2:]
    assert [(row.note, row.struck) for row in rows] == [("the ford", False), ("at dusk", True)]


@pytest.mark.parametrize(
    "lines, heard",
    [
        (["ogre d20+4 vs 15 @ 13"], "Ogre: Roll. Success."),
        (["ogre d20 under 7 @ 13"], "Ogre: Roll. Failure."),
        (["ogre 2d8+4 @ 3 5"], "Ogre: Roll. Behind the screen."),
        (["ogre task heroic +2 @ 1"], "Ogre: Roll. Failure."),
        (["ogre d20+4 vs 15 @ 13", "ogre fix @ 2", "turns remove ogre"], "Ogre: Roll. Failure."),
    ],
)
def test_of_a_foes_own_roll_the_players_learn_only_whether_it_succeeded(lines, heard):
    table = Table("game:destiny", "add Brand", "fight ogre", *lines)
    assert [line for line in told(table, players=True) if "Roll" in line] == [heard]
    (roll,) = (roll for row in players_record(table.campaign, 1).rows for roll in row.rolls)
    assert not any(
        (roll.dice, roll.terms, roll.total, roll.target, roll.chance, roll.request.options)
    )


def test_a_characters_initiative_bonus_outlasts_the_fight(party):
    party("set Mira init=-1", "fight ogre", "turns set Brand bonus=3", "turns end")
    party("fight wolf init=+2", "turns roll @ 10 10 10")
    assert of(party, "initiative") == {"Brand": 13, "Wolf": 12, "Mira": 9}


def test_a_critical_hit_throws_the_dice_again_without_the_bonus(table):
    table("skorn 1 attack Brand @ 19 3")
    assert "natural 20" in table.refusal("double dice @ 5")
    table("skorn 1 fix @ 20 3")
    assert "critical +5" in table("double dice @ 5")["text"]
    assert of(table, "hp")["Brand"] == 26 - (3 + 1 + 5)
    assert "only once" in table.refusal("double dice @ 5")
    table("skorn 1 fix @ 19 3")
    assert of(table, "hp")["Brand"] == 26 - (3 + 1)


def test_a_hidden_foes_attack_says_so(table):
    assert "secret foe" not in table("ogre attack Brand @ 2")["text"]
    assert "secret foe" in table("hide ogre", "ogre attack Brand @ 2")["text"]


def test_a_summary_says_how_many_of_a_kind_fell(table):
    table("damage skorn 1 and ogre 40")
    record = session_record(table.campaign, 1)
    assert fight_summary(record, *fights_in(record)).lines == ["Foes down: Skorn (1 of 2), Ogre."]


def test_the_players_hear_once_that_the_party_is_hurt(party):
    party("add Wren hp=9", "add Tom hp=9", "damage party 3")
    assert told(party, players=True)[-1] == "Damage to Brand, Mira, Wren and Tom."
    party("away Tom")
    assert told(party, players=True)[-2] == "Damage to Brand, Mira, Wren and Tom."


def test_a_number_that_foes_do_not_keep_is_pointed_to_the_remark(party):
    assert "remark=" in party.refusal("fight ogre luck=7")


def test_fifth_edition_adds_dex_to_initiative_unless_the_sheet_says_otherwise():
    table = Table("game:5e", "add Pip dex=+4", "add Mira dex=+2 init=+0", "fight rat")
    table("turns roll @ 16 9 5")
    assert of(table, "initiative") == {"Pip": 20, "Mira": 9, "Rat": 5}


def test_foes_are_hidden_and_revealed_with_the_row_that_brought_them(party):
    def seen():
        state = players_record(party.campaign, 1).closing
        return [foe.name for foe in state.foes.values()]

    party("fight dragon hp=50 and ghost hidden")
    party.act(SetSecret(last(party).id, True))
    assert seen() == []
    party.act(SetSecret(last(party).id, False))
    assert seen() == ["Dragon"]


@pytest.mark.parametrize("verb", ["mark", "unmark"])
def test_a_condition_that_the_players_see_cannot_change_in_secret(table, verb):
    table("mark Mira cursed", "hide ogre", "mark ogre cursed", f"secret {verb} ogre cursed")
    assert "can't change in secret" in table.refusal(f"secret {verb} Mira cursed")


@pytest.mark.parametrize(
    "lines",
    [
        ["ghost attack Mira @ 19 2", "halve # boo"],
        ["damage ghost and orc 1 # boo"],
        ["mark ghost and orc prone # boo"],
    ],
)
def test_the_players_get_no_note_on_a_row_that_involves_the_hidden(party, lines):
    party("fight orc hp=3 and ghost hp=3 touch=+1/d4 hidden", *lines, "damage orc 1 # seen")
    entries = players_record(party.campaign, 1).entries
    assert [entry.note for entry in entries if entry.note] == ["seen"]


@pytest.mark.parametrize(
    ("line", "left"),
    [("strike damage", 26), ("fix damage 2", 26), ("strike healing", 18), ("fix healing 1", 19)],
)
def test_mending_finds_the_kind_of_blow_that_it_names(party, line, left):
    party("damage Brand 8", "heal Brand 3", line)
    assert party.sheet("Brand", "hp") == left
    assert party.refusal("strike attack") == "This session has no attack."


def test_a_foes_whole_name_goes_before_a_characters_that_is_cut_short(party):
    party("add Wolfgang hp=20 ac=15", "fight wolf hp=11 ac=12", "set wolf ac=13 hp=4")
    assert [party(f"show {name}")["hp"] for name in ("wolf", "wolfg")] == [4, 20]
    assert party("wolf d20 @ 3")["text"].startswith("Wolf:")
    assert party("wolf save @ 3")["text"] == "Wolf: Save. 3."
    assert party("wolf save dex vs 12 @ 3")["text"] == "Wolf: Dex save. 3, needs 12. Failure."
    assert party("wolf fix @ 15")["text"].count("Dex save") == 1
    assert party("wolfgang save @ 3")["text"].startswith("Wolfgang:")


@pytest.mark.parametrize(
    ("length", "lasts_through", "ends_with"),
    [
        ("until next rest", "sunrise", "rest short"),
        ("until a short rest", "sunrise", "rest long"),
        ("until their next long rest", "rest short", "rest long"),
        ("till dawn", "rest long", "pass 24 hours"),
        ("for two hours", "pass an hour", "pass one hour"),
        ("for two rounds", "d6", "rest short"),
    ],
)
def test_a_length_is_read_as_people_say_it(party, length, lasts_through, ends_with):
    party(f"mark Brand tired {length}", lasts_through)
    assert party.sheet("Brand", "conditions") == ["tired"]
    assert "Tired has ended" in party(ends_with)["text"]


def test_a_target_can_go_by_the_rest_of_their_name(table):
    table("add Brother Aldous hp=20 ac=10", "ogre attack Aldous @ 14 3 5")
    assert table.sheet("Brother Aldous", "hp") == 12


@pytest.mark.parametrize("line", ["fight wolf x1d4+1 hp=1d8", "fight 1d4+1 wolf hp=1d8"])
def test_the_number_of_foes_can_be_rolled(party, line):
    assert fight_label(party.campaign.state, parse(party.campaign, line).action) == "Wolf ×1d4+1"
    fighters = party(f"{line} @ 2 5 6 7", "turns")["fighters"]
    assert [fighter["hp"] for fighter in fighters[2:]] == [5, 6, 7]


def test_persistent_damage_is_something_that_one_has():
    table = Table("game:pf2e", "add Kyra hp=20", 'mark Kyra "persistent bleed 1d4"')
    (who,) = table.campaign.state.characters
    (bleed,) = table.campaign.state.characters[who].conditions
    ending = Move(who, "", -1, condition=bleed)
    assert list(marking_news(table.campaign.state, [ending])) == [
        "Kyra no longer has persistent bleed 1d4."
    ]


def test_a_critical_hit_that_adds_nothing_shows_no_sum():
    assert blow_working(Blow("f1", 6, again=0, critical=True)) == "critical"


def test_healing_in_full_reaches_a_pc_who_is_away(party):
    party("add Ghoul npc hp=9", "damage Ghoul 2", "damage Mira 5", "away Mira")
    party.act(full_healing(party.campaign.state))
    assert (party.sheet("Mira", "hp"), party.sheet("Ghoul", "hp")) == (14, 7)
