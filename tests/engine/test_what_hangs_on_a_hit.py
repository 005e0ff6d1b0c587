"""Whatever hangs on a hit follows each correction of it, on the sheets and in the printouts."""

import pytest

from gmscreen.engine.due import Due
from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.play import gate
from gmscreen.play.actions import Strike
from gmscreen.play.fights.actions import Mark, MendBlows
from gmscreen.play.fights.further_damage import lasting_damage
from gmscreen.play.fights.hazard_parts import part_joining
from gmscreen.players.parts import PARTS
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.text_formats import as_markdown
from tests.engine.test_afflictions import Victim
from tests.engine.test_pathfinder_at_the_table import borne, due, fight
from tests.players.test_disguises import their_copy

USUAL, DOUBLED = "Persistent acid 1d6+1", "Persistent acid 1d6×2+2"
HIT, CRITICAL = 10, 19
"""These faces do so against AC 15."""


def stung(face, *before):
    table, crab = fight()
    table("add Ezren hp=90 ac=15", *before, f"crab sting Kyra @ {face} 1")
    row = table.campaign.log.rows[-1]
    table.act(*lasting_damage(row, crab, "persistent acid", "1d6+1"))
    return table, row.id


def correct(table, row, how):
    match how:
        case "ac", ac:
            table.act(MendBlows(row, ac=ac))
        case "die", face:
            table.act(MendBlows(row, new_faces=True), face, 1)
        case "target":
            table.act(MendBlows(row, target=table.id("Ezren")))
        case "miss":
            table.act(MendBlows(row, missed=True))
        case "strike":
            table.act(Strike(about=row))
        case _:
            table.act(MendBlows(row, scale=how))


def short_copy(table):
    return as_markdown(Document(table.campaign, parts=frozenset([ReportPart.LOG]))).decode()


def assert_has(table, words):
    assert borne(table, table.id("Kyra")) == [words] * bool(words)
    scene = PlayersFeed(Engine(table.campaign)).scene(PARTS)
    for told in (short_copy(table), their_copy(table), str(scene)):
        standing = "\n".join(line for line in told.splitlines() if "~~" not in line)
        assert [one for one in (USUAL, DOUBLED) if one in standing] == [words] * bool(words)


@pytest.mark.parametrize(
    ("face", "corrections", "words"),
    [
        (CRITICAL, [("ac", 21)], USUAL),
        (CRITICAL, [("die", HIT)], USUAL),
        (HIT, [("ac", 9)], DOUBLED),
        (HIT, [("die", CRITICAL)], DOUBLED),
        (HIT, [("ac", 9), ("ac", 15)], USUAL),
        (HIT, ["half"], USUAL),
        (HIT, ["double"], USUAL),
        *(
            (CRITICAL, [*first, last], "")
            for first in ([], [("ac", 21)])
            for last in (("ac", 30), "target", "miss", "strike")
        ),
    ],
)
def test_persistent_damage_follows_its_hit(face, corrections, words):
    table, row = stung(face)
    for how in corrections:
        correct(table, row, how)
    assert_has(table, words)
    for _ in corrections:
        gate.undo(table.campaign)
    assert_has(table, USUAL if face == HIT else DOUBLED)
    for _ in corrections:
        gate.redo(table.campaign)
    assert_has(table, words)
    table("next", "next")
    assert [one for one in due(table) if "acid" in one] == [words] * bool(words)


def test_persistent_damage_that_has_ended_stays_ended():
    table, row = stung(CRITICAL)
    table("next", "next", "Kyra flat @ 15")
    for how in (("ac", 21), "miss"):
        correct(table, row, how)
        assert borne(table, table.id("Kyra")) == []


def test_the_worse_persistent_damage_holds_after_each_correction():
    table, row = stung(CRITICAL, "mark Kyra persistent acid 2d6")
    older = "Persistent acid 2d6"
    for ac, words in ((21, older), (15, DOUBLED), (21, older), (30, older)):
        correct(table, row, ("ac", ac))
        assert borne(table, table.id("Kyra")) == [words]


@pytest.mark.parametrize("how", [("ac", 30), "target", "miss"])
@pytest.mark.parametrize("words", ["Prone", "Drained 1", "Dead"])
def test_a_condition_under_a_hit_goes_with_it(words, how):
    table, _ = fight()
    table("add Ezren hp=90 ac=15", f"crab claw Kyra @ {HIT} 1")
    row = table.campaign.log.rows[-1].id
    table.act(Mark((table.id("Kyra"),), words, about=row))
    correct(table, row, how)
    assert (borne(table, table.id("Kyra")), table.sheet("Kyra", "hp")) == ([], 90)
    assert words.lower() not in (short_copy(table) + their_copy(table)).lower()


def test_a_grab_is_offered_again_when_its_miss_is_a_hit_after_all():
    table, _ = fight()
    table(f"crab claw Kyra @ {HIT} 1")
    row = table.campaign.log.rows[-1].id
    table.act(due(table)["Athletics, DC 16"], 10)
    table.act(due(table)["Add Grabbed"])
    correct(table, row, ("ac", 30))
    correct(table, row, ("ac", 15))
    assert "Add Grabbed" in due(table)


def test_a_hit_that_no_longer_fells_is_summed_up():
    table, _ = fight()
    table("add Ezren hp=2 ac=15", f"crab sting Ezren @ {HIT} 3")
    assert "ting, at" in short_copy(table)
    table.act(MendBlows(table.campaign.log.rows[-1].id, target=table.id("Kyra")))
    assert "ting, at" not in short_copy(table)


def test_a_hazard_is_stopped_and_counts_among_the_foes_who_are_down():
    table, _ = fight("mill wheel")
    table("mark wheel dead")
    scene = str(PlayersFeed(Engine(table.campaign)).scene(PARTS))
    assert "Stopped" in scene and "Dead" not in scene
    table("fight end")
    for copy in (short_copy(table), their_copy(table)):
        assert "Foes down: Mill Wheel." in copy and "Dead" not in copy


def test_a_part_shares_the_initiative_of_its_hazard():
    table, _ = fight()
    table("fight end", 'fight "mill wheel"')
    (wheel,) = table.campaign.state.foes
    table.act(part_joining(table.campaign.state, wheel, "Axle", 40))
    table("turns roll @ 3 12")
    state = table.campaign.state
    assert len({state.turns.places[who].initiative for who in state.foes}) == 1


def take_back(table):
    """Take up the offers that follow a changed hit, and return how many there were."""
    engine = Engine(table.campaign, table.dice, lambda: table.now)
    offers = [one for one in Due(engine).now() if one.offer.reason == "has a changed hit"]
    for offer in offers:
        engine.submit_as_one(offer.steps)
    return len(offers)


@pytest.mark.parametrize("how", [("ac", 30), "target", "miss", "strike"])
def test_venom_is_taken_back_with_its_hit(how):
    victim = Victim()
    table = victim.table
    table("add Ezren hp=90 ac=15 fortitude=+0")
    hit = victim.bitten(2) - 1
    victim.takes_offers()
    assert (take_back(table), victim.borne()) == (0, ["Clumsy 1", "Eel venom stage 2"])
    correct(table, hit, how)
    assert (take_back(table), take_back(table), victim.takes_offers()) == (1, 0, [])
    assert (victim.borne(), table.sheet("Kyra", "hp")) == ([], 900)
    assert "Conditions along" not in short_copy(table)


def test_a_save_stands_while_another_hit_accounts_for_it():
    victim = Victim()
    victim.table("eel attack Kyra +0 @ 10 1")
    first = victim.campaign.log.rows[-1].id
    victim.bitten(1)
    correct(victim.table, first, "miss")
    assert take_back(victim.table) == 0


def test_a_knockdowns_fall_is_taken_back_with_its_hit():
    table, _ = fight()
    table(f"crab tail Kyra @ {HIT} 2")
    hit = table.campaign.log.rows[-1].id
    table.act(due(table)["Athletics, DC 13"], 19)
    table.act(due(table)["Deal 1d6 bludgeoning"], 5)
    correct(table, hit, "miss")
    assert (take_back(table), table.sheet("Kyra", "hp")) == (1, 90)


@pytest.mark.parametrize(("how", "left"), [(("ac", 21), 89), ("miss", 90), ("strike", 90)])
def test_persistent_damage_that_was_dealt_is_taken_back(how, left):
    table, row = stung(CRITICAL)
    table("next", "next")
    table.act(due(table)[DOUBLED], 3)
    assert take_back(table) == 0
    correct(table, row, how)
    assert (take_back(table), table.sheet("Kyra", "hp")) == (1, left)
    assert (USUAL in due(table)) == (left == 89)


def test_a_part_isnt_said_to_join_the_fight():
    table, wheel = fight("mill wheel")
    table.act(part_joining(table.campaign.state, wheel, "Axle", 40))
    assert "Part of a hazard: Axle" in their_copy(table)


def test_stopped_can_be_typed_for_a_hazard_and_kills_nobody_else():
    table, wheel = fight("mill wheel")
    table("mark wheel stopped", "mark Kyra stopped")
    assert table.campaign.state.is_dead(wheel)
    assert not table.campaign.state.is_dead(table.id("Kyra"))
    table("unmark wheel dead", "fight end")
    assert "Foes down" not in short_copy(table)
