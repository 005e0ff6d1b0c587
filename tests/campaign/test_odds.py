"""Each rule's odds, against icepool and the rules as the games state them."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from gmscreen.campaign.rolls import RollRequest
from gmscreen.games.ladder import chance_with_effort
from gmscreen.games.registry import rulebook
from gmscreen.rules.odds import percent
from tests.table import Table


def odds(table, line):
    return Fraction(table(f"odds {line}")["chance"])


def of(outcomes):
    return outcomes.probability(True)


@pytest.mark.parametrize("score", [1, 9, 15, 20, 30])
def test_percentile(score):
    table = Table("percentile", "add Arne luck=30", f"add Malach luck={score}")
    for tier, most in (("regular", score * 5), ("hard", score * 5 // 2), ("extreme", score)):
        assert odds(table, f"Malach luck {tier}") == of(d(100) <= most)
        assert odds(table, f"party luck {tier}") == of(d(100) <= most)
    assert odds(table, "Malach luck likely") == 1


@pytest.mark.parametrize("modifier", [-20, -3, 0, 4, 9])
@pytest.mark.parametrize("natural_20", ["on", "off"])
def test_dwindling(modifier, natural_20):
    table = Table("dwindling", "add Brand level=5 dex=2", f"rules natural-20={natural_20}")
    most = min(15 + modifier, 19 if natural_20 == "on" else 20)
    for edge, die in (("", d(20)), ("adv", d(20).lowest(2)), ("dis", d(20).highest(2))):
        assert odds(table, f"Brand save dex {modifier:+} {edge}") == of(die <= most)


@pytest.mark.parametrize("lucks", [(7,), (11, 4), (11, 4, 9), (1, 5, 9, 11), (3, 3, 8, 10, 11)])
def test_a_retreat(lucks):
    table = Table("dwindling", *(f"add P{n} luck={luck}" for n, luck in enumerate(lucks)))
    successes = icepool.Pool([(d(20) <= luck).if_else(1, 0) for luck in lucks]).sum()
    assert odds(table, "party retreat") == of(successes * 2 > len(lucks))


@pytest.mark.parametrize("score", [0, 1, 55, 100])
def test_toll(score):
    table = Table("toll", f"add Wren luck={score}", "add Arne")
    assert odds(table, "Wren luck") == odds(table, f"Arne test {score}") == of(d(100) <= score)
    assert odds(table, f"Wren favor {score // 2} Arne 9") == of(d(100) <= score // 2 + 9)


@pytest.mark.parametrize(
    ("rung", "task"), [("measured", 1), ("difficult", 10), ("epic", 16), ("legendary", 19)]
)
def test_the_ladder(rung, task):
    table = Table("none", "add Arne skill.archery=2 per=3 agility=4")
    line = f"Arne task {rung} archery"
    assert odds(table, f"{line} perception") == of(d(12) + 2 >= task)
    assert odds(table, f"{line} -4") == of(d(12) - 2 >= task)
    assert odds(table, f"{line} raise 1 bump green") == of(d(16) + 2 >= task + 3)

    def with_effort(attribute):
        request = RollRequest("ladder", "task").having(
            difficulty=rung, skill="Archery", attribute=attribute
        )
        state = table.campaign.state
        return chance_with_effort(rulebook(state), state, table.id("Arne"), request)

    assert with_effort("perception") == of(d(12) + 5 >= task)
    assert with_effort("") == of(d(12) + 6 >= task)
    table("set Arne vigor=0")
    assert (with_effort("agility"), with_effort("")) == (None, of(d(12) + 5 >= task))


def test_free_rolls():
    table = Table("none", "add Mira")
    assert odds(table, "4d6kh3 vs 14") == of(d(6).highest(4, 3) >= 14)
    assert odds(table, "d20+20 vs 5") == of(d(20) > 1)
    assert odds(table, "Mira roll d20+20 vs 5 bump blue") == of(d(24) > 1)
    assert odds(table, "Mira roll d20+20 vs 5 bump green") == 1
    assert "need a target" in table.refusal("odds 2d6")
    assert "too long" in table.refusal("odds 100d100 vs 5000")
    assert "for a roll" in table.refusal("odds rest long")


def test_odds_are_text_in_lowest_terms_and_log_nothing():
    table = Table("none", "add Arne skill.archery=2")
    before = table.campaign.snapshot()
    rungs = ("measured", "simple", "challenging", "difficult", "heroic", "difficult archery")
    chances = [table(f"odds Arne task {rung}")["chance"] for rung in rungs]
    assert chances == ["1", "3/4", "1/2", "1/4", "0", "5/12"]
    assert table.campaign.snapshot() == before
    table("Arne task difficult archery")
    assert table.campaign.entries[-1].rolls[0].chance == "5/12"


def test_a_percentage_is_0_or_100_only_when_it_is():
    chances = ("0", "1/400", "1/200", "5/12", "199/200", "399/400", "1")
    assert list(map(percent, chances)) == ["0%", "<1%", "1%", "42%", ">99%", ">99%", "100%"]
