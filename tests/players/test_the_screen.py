"""The players' screen and their recap say what is so, and no more, as a fight takes its turns."""

from datetime import timedelta

import pytest

from gmscreen.campaign.fights.entries import Healed
from gmscreen.campaign.fights.state import RepeatedSave
from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.play.actions import AddPages, MakeRoll
from gmscreen.play.fights.actions import Mark, MendBlows, SoakBlow
from gmscreen.play.fights.ambush import end_of_ambush
from gmscreen.play.fights.offers import reminders
from gmscreen.play.fights.records import fights_in
from gmscreen.play.fights.saves import saving
from gmscreen.play.records import session_record
from gmscreen.players.parts import PARTS
from gmscreen.players.recap import last_time
from gmscreen.players.record import players_record
from gmscreen.wording import row_words
from gmscreen.wording.fights.summary import fight_recaps, fight_summary
from tests.table import Table

TROLL = "## Troll\nAC 12, HP 30\n\n**Mending.** It regains 10 hit points at the start of its turn."
NAMES = ("Ana", "Bo", "Cy", "Di")


def party(game="5e", size=4):
    return Table(f"game:{game}", *(f"add {name} hp=20 ac=10" for name in NAMES[:size]))


def scene(table):
    return PlayersFeed(Engine(table.campaign, table.dice, lambda: table.now)).scene(PARTS)


def turn(table):
    return [one.person.name for one in scene(table).fight.fighters if one.has_turn]


def recap(table):
    return list(fight_recaps(players_record(table.campaign, 1)).values())


def their_log(table):
    record = players_record(table.campaign, 1)
    return [row_words(record.closing, row) for row in record.rows if not row.struck]


def save(table, *names):
    state = table.campaign.state
    rollers = [who for who in state.turns.order if state.name(who) in names]
    table.act(saving(state, rollers, "Dex save", 1, ""), *[10] * len(rollers))
    return scene(table).centre


@pytest.fixture
def troll():
    table = party(size=1)
    table.act(AddPages((("Foes", TROLL),)))
    table("fight troll and rat hp=5", "turns roll @ 20 10 1", "next", "damage troll 30")
    return table


def test_a_fallen_foes_turn_shows_only_once_it_is_up(troll):
    assert "Troll" in troll("next")["text"]
    assert turn(troll) == ["Ana"]
    troll("heal troll 10")
    assert turn(troll) == ["Troll"]
    troll("damage troll 10")
    assert turn(troll) == ["Troll"]


def test_a_foe_who_got_up_again_is_not_summed_up_as_down(troll):
    troll("damage rat 5", "heal troll 10", "turns end")
    assert recap(troll) == ["Fight: Troll, Rat · 1 round. Foes down: Rat."]


def test_a_foes_healing_is_in_their_log_only_if_it_gets_up(troll):
    troll("heal troll 10")
    rows = players_record(troll.campaign, 1).rows
    assert isinstance(rows[-1].entry, Healed)
    troll("heal troll 5")
    assert players_record(troll.campaign, 1).rows == rows


def test_a_round_that_begins_as_a_foe_leaves_is_counted(troll):
    troll("heal troll 30", "next", "next", "turns remove rat")
    assert recap(troll) == ["Fight: Troll, Rat · 2 rounds so far. Left the fight: Rat."]


def test_a_reroll_that_averts_a_death_is_shown():
    table = party("pf2e")
    table("damage Ana 20 critical", "Ana recovery @ 1", "Ana reroll @ 15")
    assert scene(table).centre.outcome == "✓ Success"


@pytest.mark.parametrize(
    ("names", "heading"),
    [
        (("Ana", "Cy", "Rat"), "Ana, Cy and Rat"),
        (("Ana", "Cy", "Imp"), "Ana and Cy"),
        ((*NAMES, "Rat"), "Party and Rat"),
    ],
)
def test_a_save_by_a_few_is_not_the_partys(names, heading):
    table = party()
    table("fight rat and imp hidden")
    assert save(table, *names).person.name == heading


def test_a_save_beside_a_secret_foe_looks_like_one_made_alone():
    table = party()
    table("fight rat and imp hidden")
    assert save(table, "Ana", "Imp") == save(table, "Ana")


def show_ambusher(table, name):
    shown = tuple(who for who, foe in table.campaign.state.foes.items() if foe.name == name)
    for step in end_of_ambush(table.campaign.log.rows, shown):
        table.act(step)


@pytest.mark.parametrize("secret", [False, True])
def test_showing_an_ambusher_keeps_the_secret_of_its_bite(secret):
    table = party()
    table("fight werewolf hidden bite=+4/1d4", "werewolf attack Ana +0 @ 19 2")
    campaign = table.campaign
    table.act(Mark((table.id("Ana"),), "Cursed", about=campaign.log.rows[-1].id, secret=secret))
    show_ambusher(table, "Werewolf")
    shown = repr(scene(table))
    assert ("Cursed" in shown, "Bite" in shown) == (not secret, not secret)


@pytest.mark.parametrize(("face", "outcome"), [(15, "Hit"), (20, "Critical hit")])
def test_a_hit_whose_damage_is_still_to_come_has_no_amount(face, outcome):
    table = party()
    table("rules players-see-hp=on", "fight mage ray=+4/0", f"mage attack Ana +0 @ {face}")
    assert scene(table).centre.outcome == outcome


def test_their_log_says_that_a_chip_was_spent_on_a_soak():
    table = Table("none", "add Ana hp=20 red=1", "damage Ana 9")
    table.act(SoakBlow(table.id("Ana"), "red", table.campaign.log.rows[-1].id), 3)
    assert their_log(table)[-1].what == "Takes damage · after a soak"
    assert table.sentences()[-1].count("soak") == 1


def test_a_fight_that_went_on_is_recapped_without_last_weeks_fall():
    table = party()
    table("fight hag hp=5 alias=Nan", "next", "damage Ana 20", "session", "damage hag 5")
    table("turns end")
    (_, theirs), (_, gms) = (
        last_time(table.campaign, table.now + timedelta(days=7), players).sections[0]
        for players in (True, False)
    )
    assert theirs == ["The rest of the fight: Nan · 1 round. Foes down: Nan."]
    truth = "(Secret) In truth: The rest of the fight: Hag · 1 round. Foes down: Hag."
    assert gms == [*theirs, truth]


def test_only_the_gms_summary_says_what_the_players_called_a_foe():
    table = party()
    table("fight rat and hag x2 hp=5 alias=Nan", "next", "turns end")
    records = session_record(table.campaign, 1), players_record(table.campaign, 1)
    lines = [fight_summary(record, fights_in(record)[0]).lines for record in records]
    assert lines == [["The players knew Hag ×2 as Nan."], []]


@pytest.mark.parametrize(
    ("more", "known"), [("ogre", "Ogre as Nan 2"), ("ogre x2", "Ogre ×2 as Nan 2 and Nan 3")]
)
def test_the_gms_summary_keeps_the_numbers_of_a_shared_alias(more, known):
    table = party()
    table("fight hag hp=5 alias=Nan", "next", f"fight {more} hp=5 alias=Nan", "turns end")
    record = session_record(table.campaign, 1)
    lines = fight_summary(record, fights_in(record)[0]).lines
    assert lines == [f"The players knew Hag as Nan and {known}."]


def test_a_volley_does_not_count_its_secret_attacker():
    table = party()
    table("fight goblin x2 bow=+4/1d6", "hide goblin 2")
    table("all goblin attack Ana and Bo +0 @ 2 19 3")
    result = scene(table).centre
    assert (result.person.name, result.title, result.outcome) == ("Goblin", "Bow, at Ana", "Miss")


@pytest.mark.parametrize(("left_out", "heading"), [("", "Party"), ("Bo and Di", "Ana and Cy")])
def test_a_roll_that_still_waits_has_the_heading_that_it_will_keep(left_out, heading):
    table, said = party(), []
    engine = Engine(table.campaign, table.dice, lambda: table.now, table_dice=True)
    engine.desk.mode, engine.on_update = "table", lambda update: said.append(update.sentence)
    engine.run_line("party save dex vs 10" + (left_out and f" except {left_out}"))
    engine.desk.type_faces("12")
    assert said[-1].startswith(f"{heading}: ") and "1 of 1 so far" in said[-1]
    feed = PlayersFeed(engine)
    assert feed.result(feed.state(), feed.latest_row()).person.name == heading


def test_a_revealed_ambush_is_told_once_and_nobody_joins_after_attacking():
    table = party()
    campaign = table.campaign
    table("fight imp hidden sting=+4/1d4 and rat and bat hidden", "imp attack Ana +0 @ 19 2")
    show_ambusher(table, "Imp")
    table("reveal bat", "turns end")
    told = ["Fight: Rat, Imp", "Sting, at Ana", "Joining the fight: Bat", "The fight ends"]
    assert [words.what for words in their_log(table)[-4:]] == told
    assert last_time(campaign, table.now).sections[0][1] == ["Fight: Rat, Imp, Bat."]


@pytest.mark.parametrize("faces", ["19 2", "2"])
@pytest.mark.parametrize("targets", [("Imp", "Ana"), ("Bo", "Imp", "Ana"), ("Imp", "Bat")])
def test_an_attack_is_told_if_its_last_target_can_be_seen(targets, faces):
    table = party()
    table("fight rat bite=+4/1d4 and imp hp=9 ac=10 hidden and bat hp=9 ac=10 hidden")
    state = table.campaign.state
    ids = {state.name(who): who for who in state.turns.order}
    engine = Engine(table.campaign, table.dice, lambda: table.now)
    feed = PlayersFeed(engine)
    engine.on_update = feed.hear
    engine.run_line(f"rat attack {targets[0]} @ {faces}")
    for name in targets[1:]:
        feed.scene(PARTS)
        engine.submit(MendBlows(table.campaign.log.rows[-1].id, target=ids[name]))
    told = [words.what for words in their_log(table) if "Bite" in words.what]
    assert told == (["Bite, at Ana"] if targets[-1] == "Ana" else [])
    assert feed.scene(PARTS) == scene(table)
    assert not [name for name in ("Imp", "Bat") if name in repr((scene(table), their_log(table)))]


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize(
    ("words", "save"), [("Persistent bleed 2", None), ("Cursed", RepeatedSave("Save", "pf2e"))]
)
def test_a_roll_to_end_a_secret_condition_is_offered_as_a_secret(words, save, secret):
    table = party("pf2e", size=1)
    table.act(Mark((table.id("Ana"),), words, save=save, secret=secret))
    table("fight rat", "turns roll @ 20 1", "next", "next")
    rolls = [one.action for one in reminders(table.campaign) if isinstance(one.action, MakeRoll)]
    assert [roll.secret for roll in rolls] == [secret]


def test_a_weapon_that_a_spell_strengthens_keeps_its_own_name():
    table = party()
    staff = "Melee Weapon Attack: +2 to hit (+4 to hit with thornwood), reach 5 ft. Hit: 3 (1d6)"
    block = f"## Hermit\nAC 11, HP 9, CR 1\n\n***Staff.*** {staff} bludgeoning damage, or"
    table.act(AddPages((("Foes", f"{block} 6 (1d8 + 2) bludgeoning damage with thornwood."),)))
    table("fight hermit", "hermit thornwood Ana @ 15 3")
    assert scene(table).centre.title == "Staff, at Ana"
