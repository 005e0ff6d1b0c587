"""What a Pathfinder block offers is what its words and the rules give."""

import pytest

from gmscreen.binder.monsters.lines import plain
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.fights.state import Condition
from gmscreen.engine.block_controls import BlockWords, FoeRoll
from gmscreen.engine.block_sheet import block_paragraphs
from gmscreen.engine.book_phrases import BookPhrases
from gmscreen.engine.due import Due
from gmscreen.engine.engine import Engine
from gmscreen.engine.save_words import condition_in, damage_of_save
from gmscreen.engine.uncounted import uncounted_in
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import AddPages, NewSession, PassTime
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.defences import defences_met
from gmscreen.play.fights.further_damage import other_damage
from gmscreen.play.fights.offers import reminders
from gmscreen.play.fights.stages import Affliction
from gmscreen.players.record import view_of
from gmscreen.refusal import Refusal
from gmscreen.rules.health import HP
from gmscreen.wording.fights.conditions import condition_words
from tests.engine.test_afflictions import STAGES, Victim
from tests.players.test_disguises import their_copy
from tests.table import Table

HUSK = """\
## Husk
Creature 2

**AC** 16; **HP** 20; **Resistances** all damage 4 (except force or ghost touch; double resistance \
vs. non-magical)
**Last Lash** [reaction] **Trigger** The husk is reduced to 0 Hit Points; **Effect** The husk \
makes a vine Strike.
**Melee** cane +9 (two-hand d10), **Damage** 2d4+3 bludgeoning
**Melee** vine +9, **Damage** 1d4 slashing
"""


def husk_fight():
    table = Table("game:pf2e", "add Kyra hp=90 ac=15")
    table.act(AddPages((("Foes", HUSK),)))
    table("fight husk initiative=2", "turns set Kyra initiative=5", "next")
    return table


def due(table):
    return Due(Engine(table.campaign)).now()


def pieces(table):
    (foe,) = table.campaign.state.foes.values()
    monster, phrases = block_of(table.campaign, foe).monster, BookPhrases(Engine(table.campaign))
    return [piece for paragraph in block_paragraphs(phrases, foe, monster) for piece in paragraph]


def test_a_fallen_foe_makes_one_last_strike_and_only_in_that_turn():
    table = husk_fight()
    table("damage husk 20", "husk vine Kyra @ 10 3")
    assert blows_of(table.campaign.log.rows[-1])[0].taken == 3
    with pytest.raises(Refusal, match="Husk is down"):
        table("husk vine Kyra")
    table = husk_fight()
    table("damage husk 20", "next")
    with pytest.raises(Refusal, match="Husk is down"):
        table("husk vine Kyra")


def test_two_hands_change_the_dice_of_a_hit():
    table = husk_fight()
    table("husk cane Kyra @ 10 1 1")
    (grip,) = (one for one in pieces(table) if isinstance(one, FoeRoll))
    hit = table.campaign.log.rows[-1]
    (change,) = other_damage(hit, next(iter(table.campaign.state.foes)), grip.replaces, grip.dice)
    assert uncounted_in(table.campaign, hit) == ["two-hand"]
    table.act(change, 9, 10)
    assert uncounted_in(table.campaign, table.campaign.log.row(hit.id)) == []
    assert (grip.text, blows_of(table.campaign.log.row(hit.id))[0].taken) == ("two-hand d10", 22)


def test_an_abilitys_parts_are_labelled():
    assert {BlockWords("Trigger", "label"), BlockWords("Effect", "label")} < {*pieces(husk_fight())}


def test_a_foe_answers_to_its_alias():
    table = husk_fight()
    table('set husk alias="Old Grum"', "damage grum 3", "damage old grum 2", "grum cane Kyra @ 2")
    assert table.campaign.state.numbers(next(iter(table.campaign.state.foes)))[HP.key] == 15


def test_a_slow_afflictions_save_says_how_long_it_has_been():
    kyra = Victim("disease", "**Stage 1** fatigued (1 day); **Stage 2** dead", "9 days")
    kyra.bitten(1)
    kyra.takes_offers()
    kyra.table("turns end", "rest long")
    assert [one.offer.proviso for one in due(kyra.table)] == ["not due for 16 hours"]


def test_a_stage_like_an_earlier_one_doesnt_quote_that_ones_numbers():
    text = "Stage 1 drained 1 and can't sing or hum (1 day); Stage 2 As stage 1, except drained 2"
    fights = rulebook(Table("game:pf2e").campaign.state).fights
    assert Affliction("Hush", text).at(2).left_to_the_gm(fights) == "can't sing or hum"


def test_a_maximum_duration_isnt_told_as_the_stages():
    words = condition_words(Table("game:pf2e").campaign.state, Condition("Venom stage 1", 6))
    assert words == "Venom stage 1 (afflicted for 6 rounds at most)"


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("@Damage[4d6[sonic]|options:area-damage] damage", "4d6 sonic damage"),
        ("@Damage[(1d4+1)[persistent,acid]] damage", "1d4+1 persistent acid damage"),
        ("@Damage[1d6[cold],1d8[fire]] damage", "1d6 cold damage plus 1d8 fire damage"),
        ("@Damage[1d4[healing,vitality]] Hit Points", "1d4 Hit Points"),
        ("1d4 persistent,fire damage", "1d4 persistent fire damage"),
        ("a @Template[cone|distance:15]", "a 15-foot cone"),
        ("in @Template[burst|distance:30]{30 feet}", "in 30 feet"),
        ("@Damage[(@actor.level)d6[fire]]", "@Damage[(@actor.level)d6[fire]]"),
    ],
)
def test_foundrys_marks_become_words(marked, words):
    assert plain(marked) == words


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("It deals 2d6 fire damage (DC 17 Reflex save). Those who fail fall.", "2d6 fire"),
        ("A successful check finds it. It deals 1d6 damage with a DC 17 Reflex save.", "1d6"),
        ("Roll a DC 17 Will save. One in it at the end of its turn takes 1d6 damage.", ""),
    ],
)
def test_damage_with_a_bare_save_is_basic(words, damage):
    assert damage_of_save(words) == (damage, "half")


@pytest.mark.parametrize(
    ("is_critical", "given"), [({False}, "Sickened 1"), ({True}, "Sickened 2"), ({True, False}, "")]
)
def test_a_critical_failure_gives_the_value_in_brackets(is_critical, given):
    words = "Succeed at a DC 16 Will save or be sickened 1 (sickened 2 on a critical failure)."
    assert condition_in(words, ["Sickened"], is_critical) == given


def test_a_condition_keeps_a_length_that_is_rolled():
    words = "Succeed at a DC 16 Will save or be dazzled for 1d4 rounds."
    assert condition_in(words, ["Dazzled"], {False}) == "Dazzled for 1d4 rounds"


def test_a_pox_without_its_traits_is_still_caught_once():
    assert Affliction("Pox stage", "Eel Pox\nStage 1 sickened 1 (1 round)").is_caught_once()


def test_the_last_strike_is_offered_at_whoever_has_the_turn():
    table = husk_fight()
    table("damage husk 20")
    (offer,) = due(table)
    assert (offer.offer.reason, offer.offer.label) == ("has Last Lash", "Vine at Kyra")
    table.act(offer.action, 10, 3)
    assert not due(table)


@pytest.mark.parametrize(
    ("traits", "more", "is_offered"),
    [
        ("curse", "", False),
        ("disease", "", False),
        ("poison", "", True),
        ("curse", "One who is already afflicted attempts a new save. ", True),
    ],
)
def test_a_curse_or_a_disease_is_caught_only_once(traits, more, is_offered):
    kyra = Victim(traits, more + STAGES)
    kyra.bitten(1)
    kyra.takes_offers()
    kyra.table("eel attack Kyra +0 @ 10 1")
    assert bool(due(kyra.table)) == is_offered
    assert uncounted_in(kyra.campaign, kyra.campaign.log.rows[-1]) == []


def test_a_save_against_an_affliction_outlasts_the_fight():
    kyra = Victim()
    for line in ("eel attack Kyra +0 @ 10 1", "next", "damage eel 20", "turns end"):
        kyra.table(line)
    kyra.roll(due(kyra.table), 1)
    kyra.takes_offers()
    assert kyra.borne() == ["Eel venom stage 1"]
    assert [one.offer.reason for one in due(kyra.table)] == ["has Eel venom stage 1"]


def test_a_resistance_that_doubles_is_offered_both_ways():
    table = husk_fight()
    table("damage husk 12 slashing")
    assert [
        words for words, _ in defences_met(table.campaign.state, table.campaign.log.rows[-1])
    ] == [
        "Husk resists slashing if magical and not ghost touch: make it 8",
        "Husk resists slashing if nonmagical: make it 4",
    ]


def test_a_slow_save_comes_last_until_its_time_is_up_in_a_later_session():
    kyra = Victim("disease", "**Stage 1** fatigued (1 day); **Stage 2** dead", "9 days")
    kyra.bitten(1)
    kyra.takes_offers()
    kyra.table("fight asp", "asp attack Kyra +0 @ 10 1", "turns end")
    assert [one.offer.proviso for one in due(kyra.table)] == ["", "not due for 24 hours"]
    kyra.table.act(NewSession())
    kyra.table.act(PassTime(days=1))
    assert [one.offer.proviso for one in due(kyra.table)] == ["due now, after 1 day"]


@pytest.mark.parametrize("longest", ["6 rounds", "6 hours"])
def test_the_players_arent_told_a_maximum_duration(longest):
    kyra = Victim(longest=longest)
    kyra.bitten(1)
    kyra.takes_offers()
    copy = their_copy(kyra.table)
    assert "Eel venom stage 1" in copy and longest not in copy
    (seen,) = view_of(kyra.campaign, 1).state.characters[kyra.who].conditions
    assert seen == Condition("Eel venom stage 1")


def test_a_tally_is_gained_and_lost_by_a_line():
    table = Table("game:pf2e", "add Kyra hp=20", "Kyra gain wounded 2", "Kyra lose wounded")
    state = table.campaign.state
    assert rulebook(state).words["wounded"].value(state.numbers(table.id("Kyra"))) == 1


def test_a_pc_who_died_in_secret_is_offered_nothing_in_a_later_turn_or_after_the_fight():
    table = Table("game:pf2e", "add Ana hp=9", "add Bo hp=9", "fight imp hp=9 initiative=1")
    table("turns set Ana initiative=20", "turns set Bo initiative=10", "next", "damage Bo 9")
    table(*["secret damage Bo 1"] * 3, "next")
    assert table.campaign.state.turns.current == table.id("Bo") and not reminders(table.campaign)
    table("fight end")
    assert not reminders(table.campaign)


def two_fighters():
    table = Table("game:pf2e", "add Ana hp=9", "add Bo hp=9", "fight imp hp=9 initiative=30")
    table("turns set Ana initiative=20", "turns set Bo initiative=10", "next")
    return table


def test_whoever_fell_last_has_the_first_offer():
    table = two_fighters()
    table("damage Ana 9", "damage Bo 9")
    first = reminders(table.campaign)[0]
    assert (first.who, first.offer.label) == (table.id("Bo"), "Heroic recovery")


@pytest.mark.parametrize(("face", "is_offered"), [(15, False), (5, True)])
def test_heroic_recovery_follows_only_a_recovery_check_that_failed(face, is_offered):
    table = two_fighters()
    table("damage Ana 9", "damage Ana 1", "next")
    table.act(reminders(table.campaign)[0].action, face)
    assert (
        "Heroic recovery" in [one.offer.label for one in reminders(table.campaign)]
    ) == is_offered
