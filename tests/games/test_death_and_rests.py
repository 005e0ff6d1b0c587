"""What death, conditions and rests do beyond the row of the one who bears them."""

import pytest

from gmscreen.engine.engine import Engine
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import AddPages
from gmscreen.play.fights.actions import Damage
from gmscreen.play.fights.experience import award_for
from gmscreen.play.fights.fighters import standing_of
from gmscreen.play.fights.offers import reminders
from gmscreen.players.party import fight_of
from gmscreen.players.recap import last_time
from gmscreen.players.record import view_of
from gmscreen.rules.named_rolls import find_named_roll, passive_scores
from gmscreen.wording import row_words
from gmscreen.wording.fights.offers import reminder_words
from gmscreen.wording.luck import left_out_of_rest
from tests.table import Table


def playing(game, *lines):
    return Table(f"game:{game}", "add Bram hp=10 ac=15", "add Orin hp=20 ac=15", *lines)


def borne(table, name):
    state = table.campaign.state
    sheets = (*state.characters.values(), *state.foes.values())
    return [c.words for sheet in sheets if sheet.name == name for c in sheet.conditions]


def rollers(table):
    return [table.campaign.state.name(roll.who) for roll in table.campaign.log.rows[-1].rolls]


def passives(table):
    state = table.campaign.state
    scores = passive_scores(rulebook(state), state, find_named_roll(rulebook(state), "perception"))
    return {state.name(who): score for who, score in scores}


def offers(table):
    return [reminder_words(table.campaign.state, one)[1] for one in reminders(table.campaign)]


def initiatives(table):
    return {fighter["name"]: fighter["initiative"] for fighter in table("turns")["fighters"]}


def recap(table, players):
    return dict(last_time(table.campaign, table.now, players).sections)


def test_a_dead_pc_is_left_out_of_all_that_the_party_does():
    table = playing("5e", "damage Bram 20", "party check vs 10")
    assert rollers(table) == ["Orin"]
    assert passives(table) == {"Orin": 10}
    table("fight ogre hp=5 xp=450")
    assert list(initiatives(table)) == ["Orin", "Ogre"]
    table("damage ogre 5", "turns end")
    assert award_for(table.campaign, table.campaign.log.rows[-1]).action.amount == 450
    table("unmark Bram dead", "party check vs 10")
    assert rollers(table) == ["Bram", "Orin"]


@pytest.mark.parametrize(("game", "each", "later"), [("5e", 80, 80), ("pf2e", 160, 320)])
def test_after_a_death_shared_xp_is_all_paid_and_xp_by_level_is_not_raised(game, each, later):
    table = playing(game, "fight ogre hp=5 xp=80", "mark Bram dead", "damage ogre 5", "turns end")
    assert award_for(table.campaign, table.campaign.log.rows[-1]).action.amount == each
    table("fight troll hp=5 xp=80", "damage troll 5", "turns end")
    assert award_for(table.campaign, table.campaign.log.rows[-1]).action.amount == later


def test_dead_comes_first_on_a_card_and_hides_dying():
    table = playing("pf2e", "mark Bram prone", "damage Bram 10", "mark Bram dead")
    state = table.campaign.state
    tallies, conditions = standing_of(state, state.order[0])
    assert (tallies, conditions[0].words) == ([], "Dead")


def test_a_new_session_gives_the_dead_no_hero_point():
    table = playing("pf2e", "set Bram hero=0", "set Orin hero=0", "mark Bram dead", "session")
    state = table.campaign.state
    hero = rulebook(state).words["hero"]
    assert [hero.value(state.numbers(who)) for who in state.order] == [0, 1]


def test_dead_means_the_same_in_a_game_without_fights_of_its_own():
    table = Table("percentile", "add Bram luck=9 hp=5", "add Orin luck=11", "mark Bram dead")
    table("party luck")
    assert rollers(table) == ["Orin"]
    table("sunrise")
    assert {thrown.who for thrown in table.campaign.entries[-1].thrown} == {table.id("Orin")}
    assert table.refusal("heal Bram 1").startswith("Bram is Dead.")


def test_one_who_died_before_initiative_throws_no_die():
    table = playing("5e", "fight ogre hp=5", "damage Bram 20", "turns roll @ 7 9")
    assert initiatives(table) == {"Ogre": 9, "Orin": 7, "Bram": 0}


@pytest.mark.parametrize(
    "death",
    [
        ["damage Bram 20"],
        ["damage Bram 10", "Bram death-save @ 1", "Bram death-save @ 2"],
        ["mark Bram exhaustion 6"],
        ["mark Bram dead"],
    ],
)
@pytest.mark.parametrize("players", [False, True])
def test_a_death_is_told_as_one_in_the_recap(death, players):
    table = playing("5e", "fight ogre hp=5", "damage Orin 20", *death, "turns end")
    assert recap(table, players)["What happened"] == ["Fight: Ogre. Orin went down. Bram died."]
    assert "Bram: Dead" in recap(table, players)["The party"]
    assert recap(playing("5e", *death), players)["What happened"] == ["Bram died."]


def test_a_secret_death_stays_out_of_the_players_recap():
    table = playing("5e", "secret damage Bram 20")
    assert recap(table, False)["What happened"] == ["(Secret) Bram died."]
    assert recap(table, True) == {}


def test_the_blow_that_kills_says_so_to_everyone_until_it_is_corrected():
    table = playing("5e", "damage Bram 30")

    def outcomes():
        view = view_of(table.campaign, 1)
        logs = ((table.campaign.state, table.campaign.log), (view.state, view.log))
        return {row_words(state, log.rows[-1]).outcome for state, log in logs}

    assert outcomes() == {"Dead"}
    assert table.sentences()[-1].count("Bram is dead.") == 1
    table("fix damage 25")
    assert outcomes() == {"Dead"}
    table("halve")
    assert outcomes() == {"Down"}


@pytest.mark.parametrize("name", ["Orin", "Mage"])
@pytest.mark.parametrize("words", ["incapacitated", "paralyzed", "stunned", "unconscious"])
def test_being_incapacitated_ends_concentration(name, words):
    table = playing("5e", "fight mage hp=40", f"mark {name} concentrating", f"mark {name} prone")
    assert f"{name}: Concentrating has ended." in table(f"mark {name} {words}")["text"]
    assert borne(table, name) == ["Prone", words.title()]
    table("undo")
    assert borne(table, name) == ["Concentrating", "Prone"]


@pytest.mark.parametrize(
    ("game", "words", "faces", "total"),
    [
        ("pf2e", "sickened 1", "10", 9),
        ("pf2e", "stupefied 2", "10", 8),
        ("pf2e", "unconscious", "10", 6),
        ("pf2e", "clumsy 2", "10", 10),
        ("5e", "exhaustion 2", "10", 6),
        ("5e", "poisoned", "10 4", 4),
        ("5e", "stunned", "10 4", 4),
        ("5e", "invisible", "4 10", 10),
    ],
)
def test_initiative_counts_conditions(game, words, faces, total):
    table = playing(game, "fight", f"mark Bram {words}", f"turns roll @ {faces} 20")
    assert initiatives(table) == {"Orin": 20, "Bram": total}


def test_one_of_a_pack_with_another_roll_makes_their_own():
    table = playing("5e", "fight wolf x3 hp=5", 'mark "Wolf 1" poisoned', "turns roll @ 1 2 3 4 15")
    assert [initiatives(table)[f"Wolf {n}"] for n in (1, 2, 3)] == [3, 15, 15]


@pytest.mark.parametrize(
    ("game", "marks", "score"),
    [("pf2e", ["sickened 1", "frightened 2"], 8), ("5e", ["poisoned", "frightened"], 5)],
)
def test_passive_scores_count_conditions(game, marks, score):
    table = playing(game, *(f"mark Bram {words}" for words in marks))
    assert passives(table) == {"Orin": 10, "Bram": score}


def test_a_nights_rest_lowers_and_ends_conditions():
    marks = ("drained 2", "doomed 1", "fatigued", "frightened 2", "persistent bleed", "clumsy 1")
    table = playing("pf2e", *(f"mark Bram {words}" for words in marks))
    said = table("rest long")["text"]
    assert "Drained 2 is now Drained 1." in said and "Fatigued has ended." in said
    assert borne(table, "Bram") == ["Clumsy 1", "Drained 1"]


def test_a_long_rest_takes_off_a_level_of_exhaustion_except_at_zero():
    table = playing("5e", "mark party exhaustion 2", "damage Orin 20", "rest long")
    assert (borne(table, "Bram"), borne(table, "Orin")) == (["Exhaustion 1"], ["Exhaustion 2"])


@pytest.mark.parametrize(
    "lines",
    [
        ["mark Bram doomed 2", "damage Bram 10", "Bram recovery @ 5"],
        ["mark Bram doomed 3", "damage Bram 10"],
        ["damage Bram 10", "mark Bram doomed 3"],
    ],
)
def test_doomed_kills_sooner(lines):
    table = playing("pf2e", *lines[:-1])
    assert "Dead" not in borne(table, "Bram")
    table(lines[-1])
    assert "Dead" in borne(table, "Bram")


def test_persistent_damage_outlasts_the_fight_and_each_kind_has_its_check():
    marks = ("mark Orin persistent fire 2", "mark Orin persistent bleed 1")
    table = playing("pf2e", "fight", *marks, "turns end")
    check = "Flat check, DC 15"
    assert offers(table) == ["Persistent fire 2", check, "Persistent bleed 1", check]
    table.act(reminders(table.campaign)[0].action)
    assert offers(table)[0] == check
    table.act(reminders(table.campaign)[0].action, 14)
    assert offers(table)[0] == "Persistent fire 2"
    table.act(reminders(table.campaign)[1].action, 15)
    assert borne(table, "Orin") == ["Persistent bleed 1"]


def test_persistent_damage_without_an_amount_is_paid_by_typing_one():
    table = playing("pf2e", "fight", "turns roll @ 20 1", "mark Bram persistent", "next", "next")
    assert offers(table) == ["Persistent", "Flat check, DC 15"]
    table("damage Bram 2")
    assert offers(table) == ["Flat check, DC 15"]


def test_healing_after_a_rest_at_zero_brings_none_of_its_offers():
    table = playing("argosa", "damage Bram 10", "rest short", "heal Bram 1", "heal Bram 1")
    assert {one.who for one in reminders(table.campaign)} == {table.id("Orin")}


def test_a_rest_of_a_week_passes_its_days_without_the_clock():
    state = playing("argosa", "rest long").campaign.state
    assert (state.day, state.clock) == (8, None)


def test_the_players_see_who_is_next_after_a_pack_has_attacked():
    table = playing("5e", "fight wolf x3 hp=5 bite=+4/1", "turns roll @ 5 10 20", "next")

    def coming():
        view = view_of(table.campaign, 1)
        return [f.person.name for f in fight_of(view, view.state).fighters if f.is_next]

    assert coming() == ["Wolf 2"]
    table("all wolf bite Orin")
    assert coming() == ["Orin"]
    table("next", "next", "next")
    assert coming() == ["Wolf 2"]


def test_rerolling_an_earlier_save_of_several_offers_the_update_on_that_roll():
    table = playing("pf2e", "Bram save reflex vs 16 @ 11", "Orin save reflex vs 16 @ 11")
    table("damage Bram and Orin 10 half", "Bram reroll @ 16")
    engine = Engine(table.campaign, table.dice, lambda: table.now)
    save = table.campaign.log.latest_roll(table.id("Bram"))
    assert engine.outdated(save) == [table.id("Bram")]
    engine.update_results()
    assert (table.sheet("Bram", "hp"), engine.outdated(save)) == (5, [])


def test_a_reroll_of_a_save_that_avoids_all_damage_gives_it_all_back():
    table = playing("5e", "set Bram inspiration=1", "Bram save dex vs 16 @ 3")
    table.act(Damage((table.id("Bram"),), 8, saved="none"))
    table("Bram reroll @ 18")
    Engine(table.campaign, table.dice, lambda: table.now).update_results()
    assert table.sheet("Bram", "hp") == 10


@pytest.mark.parametrize(("more", "each"), [(2, 35), (3, 28)])
def test_pathfinders_xp_goes_by_level(more, each):
    table = playing("pf2e", *(f"add Extra{'abc'[n]}" for n in range(more)))
    table(*(f"set {sheet.name} level=2" for sheet in table.campaign.state.characters.values()))
    block = "## {}\n\n**AC** 15; **Fort** +6\n\n**HP** 8\n\n"
    table.act(
        AddPages((("Foes", block.format("Rat Creature -1") + block.format("Hound Creature 0")),))
    )
    table("fight rat and hound")
    table("damage rat 8", "damage hound 8")
    assert table("turns end")["xp"] == 15 + 20
    assert award_for(table.campaign, table.campaign.log.rows[-1]).action.amount == each


@pytest.mark.parametrize(
    ("line", "name", "left"),
    [
        ("Orin heal 5", "Orin", 15),
        ("Orin damage 5", "Orin", 5),
        ("Orin takes 5 # a trap", "Orin", 5),
        ("Orin hp -4", "Orin", 6),
        ("Orin hp +4", "Orin", 14),
        ("ogre damage 5", "Ogre", 35),
    ],
)
def test_the_name_can_come_before_damage_or_healing(line, name, left):
    table = playing("5e", "fight ogre hp=40", "damage Orin 10", line)
    assert table.sheet(name, "hp") == left


def test_a_bare_number_of_hit_points_names_the_lines_that_it_could_mean():
    table = playing("5e", "Orin mark prone")
    assert borne(table, "Orin") == ["Prone"]
    assert table.refusal("Orin hp 14") == "Type heal Orin 5, damage Orin 5 or set Orin hp=5."


def test_conditions_count_as_the_book_writes_them():
    table = playing("pf2e", "mark Bram wounded 1", "mark Orin 1d6 persistent bleed")
    assert "Dying 0 → 2" in table("damage Bram 10")["text"]
    assert borne(table, "Bram") == []
    assert "Persistent bleed 1d6" in offers(table)


@pytest.mark.parametrize("line", ["set Ada dying=4", "mark Ada dying 4"])
def test_dying_4_by_hand_is_dead(line):
    table = Table("game:pf2e", "add Ada hp=10", "damage Ada 10", line)
    assert table.campaign.state.is_dead(table.id("Ada")) and "is dead" in table.sentences()[-1]
    table("undo", "mark Ada dying 3")
    assert not table.campaign.state.is_dead(table.id("Ada"))


@pytest.mark.parametrize("game", ["5e", "pf2e"])
def test_a_blow_that_kills_outright_says_why(game):
    table = Table(f"game:{game}", "add Ada hp=10", "add Bo hp=10", "damage Ada 2", "damage Ada 20")
    assert "Massive damage: Ada took 20 at 8 of 10 HP." in table.sentences()[-1]
    table("damage Bo 10", *["damage Bo 1"] * 3)
    assert "Bo is dead" in table.sentences()[-1] and "Massive" not in table.sentences()[-1]


def test_a_secret_value_beside_an_open_one_falls_by_only_one_at_a_rest():
    table = playing("pf2e", "secret mark Bram drained 2", "mark Bram drained 1", "rest long")
    left = table.campaign.state.characters[table.id("Bram")].conditions
    assert [(one.words, one.secret) for one in left] == [("Drained 1", True)]


def test_a_rest_is_not_said_to_do_nothing_for_one_whom_it_wakes():
    table = playing("5e", "damage Bram 10")
    assert left_out_of_rest(table.campaign.state) == [
        "A rest does nothing for Bram, at 0 hit points"
    ]
    table("mark Bram stable")
    assert left_out_of_rest(table.campaign.state) == []
