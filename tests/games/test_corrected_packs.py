"""Correcting one blow leaves the later ones as they would have fallen from the start."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from gmscreen.campaign.fights.entries import FightBegan
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.dice.sources import Dice, Die
from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.play import gate
from gmscreen.play.actions import Strike
from gmscreen.play.fights.actions import Damage, LeaveFight, MakeAttack, MendBlows, SoakBlow
from gmscreen.play.fights.traits import setting_numbers
from gmscreen.refusal import Refusal
from gmscreen.rules.health import HP, MAX_HP
from gmscreen.wording import row_words
from gmscreen.wording.fights.blows import blow_working
from gmscreen.wording.fights.conditions import fate_of
from tests.table import Table


class WolvesDice(Dice):
    """Each wolf has its own row of faces for each die, and reads on from those that it keeps."""

    def __init__(self, faces, kept=()):
        self.faces, self.used = faces, Counter(kept)

    def throw(self, who, sides):
        self.used[who, sides] += 1
        return Die(sides, self.faces[who, sides][self.used[who, sides] - 1], "app")


def pack(game, *lines, hp=13, wolves=4):
    party = (f"add Al hp={hp} ac=12", "add Bo hp=9 ac=14")
    return Table(f"game:{game}", *party, f"fight {wolves} wolf hp=11 bite=+6/2d4+2", *lines)


def last(table):
    return table.campaign.log.rows[-1]


def sheets(table):
    return [
        ({key: n for key, n in one.numbers.items() if n}, {c.words for c in one.conditions})
        for one in table.campaign.state.characters.values()
    ]


def told(blow):
    if blow.swing.missed or blow.swing.natural == 1:
        return blow.target, blow.taken
    return blow.target, blow.taken, blow.critical, blow.fell, blow.killed, blow_working(blow)


@pytest.mark.parametrize("game", ["5e", "pf2e"])
def test_a_corrected_pack_agrees_with_the_same_faces_played_that_way(game):
    rejudged = 0
    for seed in range(120):
        pick = Random(seed)
        guard = "dodging" if game == "5e" else "shield raised"
        marks = [f"mark {pick.choice(['Al', 'Bo'])} {c}" for c in (guard, "prone")]
        setting = pick.sample(marks, pick.randint(0, 2))
        size = {"hp": pick.randint(4, 24), "wolves": pick.randint(2, 5)}
        table = pack(game, *setting, **size)
        wolves = tuple(table.campaign.state.foes)
        targets = [pick.choice(["c1", "c1", "c2"]) for _ in wolves]
        faces = {(w, n): [pick.randint(1, n) for _ in range(4)] for w in wolves for n in (4, 20)}
        edge = pick.choice(["", "adv", "dis"]) if game == "5e" else ""
        attack = MakeAttack(wolves, tuple(targets), edge=edge, near=pick.random() < 0.7)
        gate.perform(table.campaign, attack, WolvesDice(faces), table.now)
        for _ in range(3):
            old, place = blows_of(last(table)), pick.randrange(len(wolves))
            wolf, how = wolves[place], pick.choice(["miss", "faces", "target"])
            mend = MendBlows(last(table).id, (place,))
            kept = [(b.swing.attacker, d.sides) for b in old for d in (*b.swing.dice, *b.dice)]
            if how == "miss" and old[place].landed:
                mend = replace(mend, missed=True)
            elif how == "target" and not old[place].swing.missed:
                targets[place] = "c2" if targets[place] == "c1" else "c1"
                mend = replace(mend, target=targets[place])
            else:
                faces |= {(wolf, n): [pick.randint(1, n) for _ in range(4)] for n in (4, 20)}
                mend, kept = replace(mend, new_faces=True), [k for k in kept if k[0] != wolf]
            try:
                gate.perform(table.campaign, mend, WolvesDice(faces, kept), table.now)
            except Refusal as refusal:
                if "Nothing would change" not in str(refusal):
                    raise
            new, fresh = blows_of(last(table)), pack(game, *setting, **size)
            # A blow that was made a miss is played as one whose attacker stays out of it.
            played = [n for n, blow in enumerate(new) if not blow.swing.missed]
            if played:
                rest = [tuple(each[n] for n in played) for each in (wolves, targets)]
                anew = replace(attack, attackers=rest[0], targets=rest[1])
                gate.perform(fresh.campaign, anew, WolvesDice(faces), fresh.now)
            assert [told(new[n]) for n in played] == [*map(told, blows_of(last(fresh)))], seed
            assert sheets(table) == sheets(fresh), seed
            rejudged += any(
                a.swing != b.swing for a, b in zip(old[place + 1 :], new[place + 1 :], strict=True)
            )
    assert rejudged > 30


def felled(table):
    """Al takes 7 and 6, and then a hit that is critical because he is down."""
    wolves = tuple(table.campaign.state.foes)[:3]
    table.act(MakeAttack(wolves, ("c1",), near=True), 15, 2, 3, 15, 2, 2, 15, 3, 1, 1, 4, 4)
    return last(table).id


@pytest.mark.parametrize(
    ("change", "left"), [({"missed": True}, 3), ({"scale": "half"}, 0), ({"amount": 1}, 2)]
)
def test_a_lesser_blow_takes_the_critical_from_a_later_one(change, left):
    table = pack("5e")
    table.act(MendBlows(felled(table), (0,), **change))
    third = blows_of(last(table))[2]
    assert blow_working(third) == "15 + 6 = 21, against AC 12 · 2d4+2: 1 + 1 + 2 = 4"
    numbers = table.campaign.state.numbers("c1")
    assert (numbers[HP.key], numbers.get("5e.death-failures", 0)) == (left, 0)


def test_a_greater_blow_throws_what_a_later_one_now_needs():
    table = pack("5e")
    table.act(MendBlows(felled(table), (0,), scale="double"), 18, 3, 4)
    second = blows_of(last(table))[1]
    assert (second.swing.natural, second.critical, second.taken) == (18, True, 13)


def test_faces_that_a_later_blow_lacks_are_asked_for():
    table = pack("5e")
    row = felled(table)
    with pytest.raises(Refusal, match=r"later attack on Al too\. Too few faces: a d20"):
        table.act(MendBlows(row, (0,), new_faces=True), 20, 4, 4, 4, 4)


def test_a_soak_that_keeps_them_standing_takes_the_critical_away():
    table = pack("5e", "rules chips=on", "give Al white")
    wolves = tuple(table.campaign.state.foes)[:2]
    table.act(MakeAttack(wolves, ("c1",), near=True), 20, 4, 4, 2, 1, 15, 3, 1, 1, 1, 1)
    table.act(SoakBlow("c1", "white", last(table).id), 2)
    assert [(b.critical, b.taken) for b in blows_of(last(table))] == [(True, 11), (False, 4)]


@pytest.mark.parametrize("second", [(15, 3, 1, 1, 1, 1), None])
@pytest.mark.parametrize("strikes", [True, False])
def test_a_later_attack_that_turned_on_a_correction_is_dealt_again(second, strikes):
    table = pack("5e")
    table.act(Damage(("c1",), 13 if second else 7))
    first, wolf = last(table).id, next(iter(table.campaign.state.foes))
    table.act(MakeAttack((wolf,), ("c1",), near=True), *(second or (15, 4, 4)))
    table.act(Strike(about=first) if strikes else MendBlows(first, scale="half"))
    right = pack("5e", *[f"damage Al {6 if second else 3}"][strikes:])
    right.act(MakeAttack((wolf,), ("c1",), near=True), *((15, 1, 1) if second else (15, 4, 4)))
    assert (sheets(table), table.sentences()[-1]) == (sheets(right), right.sentences()[-1])


def test_a_correction_goes_ahead_where_later_rows_fall_as_they_did():
    table = pack("5e", "damage Al 4")
    first = last(table).id
    table("damage Al 5")
    table.act(MendBlows(first, scale="half"))
    table.act(MendBlows(first, scale="whole"))
    table.act(Strike(about=first))
    assert table.campaign.state.numbers("c1")[HP.key] == 8


@pytest.mark.parametrize(("amount", "left"), [(8, 0), (2, 4)])
def test_a_blow_passes_to_a_foe_who_was_hit_since(amount, left):
    table = Table("game:pf2e", "add Al hp=30", "fight husk hp=13", f"damage Al {amount}")
    first, (husk,) = last(table).id, table.campaign.state.foes
    table("damage husk 7")
    table.act(MendBlows(first, target=husk))
    assert blows_of(last(table))[0].fell == (left == 0)
    assert table.campaign.state.numbers(husk)[HP.key] == left


@pytest.mark.parametrize(("line", "is_counted"), [("set Al ac=12", False), ("damage Al 1", True)])
def test_a_foe_taken_out_before_any_fighting_was_never_there(line, is_counted):
    table = Table("game:pf2e", "add Al hp=30", "fight husk x2 hp=13", line)
    table.act(LeaveFight((list(table.campaign.state.foes)[1],)))
    table.act(LeaveFight())
    assert any("Husk ×2" in sentence for sentence in table.sentences()) == is_counted
    assert ("Husk 2" in last(table).entry.uncounted) == is_counted
    seen = PlayersFeed(Engine(table.campaign, table.dice, lambda: table.now)).view().entries
    assert sum(len(e.kinds) for e in seen if isinstance(e, FightBegan)) == 1 or is_counted


def test_a_foe_who_saves_for_no_damage_is_not_told_as_hit():
    table = Table("game:pf2e", "add Al hp=30", "fight husk hp=13 fortitude=+9")
    table("husk save fortitude vs 10 @ 15")
    table.act(Damage(tuple(table.campaign.state.foes), 6, saved="half"))
    seen = PlayersFeed(Engine(table.campaign, table.dice, lambda: table.now)).view().log.rows[-1]
    assert row_words(table.campaign.state, seen).title == "Takes no damage"


def test_dead_is_written_beside_the_blow_that_killed():
    table = pack("5e", "damage Al 13", "damage Al 1")
    wolves = tuple(table.campaign.state.foes)[:2]
    table.act(MakeAttack(wolves, ("c1",), near=True), *(15, 3, 1, 1, 1, 1) * 2)
    assert [fate_of(last(table), place) for place in (0, 1)] == ["dead", ""]


def test_a_wound_keeps_its_figures_when_the_maximum_is_lowered():
    table = pack("5e", "damage Al 4")
    table.act(setting_numbers(table.campaign.state, "c1", {MAX_HP.key: 5}))
    assert table.sheet("Al", "max_hp") == 5
    assert any("HP 13 → 9" in sentence for sentence in table.sentences())
