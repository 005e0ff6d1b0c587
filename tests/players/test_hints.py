"""Neither a roll's working nor a foe's number hints at a secret."""

import pytest

from gmscreen.players.party import openly_aimed
from gmscreen.players.record import view_of
from gmscreen.players.seat import follow_ups
from gmscreen.wording import row_words
from tests.table import Table


def cursed(game, condition):
    means = "hero=1" if game == "pf2e" else "inspiration=1"
    return Table(f"game:{game}", f"add Ana hp=9 dex=+3 {means}", f"secret mark Ana {condition}")


def latest(table):
    view = view_of(table.campaign, 1)
    return row_words(view.state, view.log.rows[-1])


@pytest.mark.parametrize(
    ("game", "condition", "line", "working", "outcome"),
    [
        ("pf2e", "sickened 1", "Ana check stealth vs 15 @ 12", "12", "Failure"),
        ("pf2e", "sickened 1", "Ana check stealth @ 12", "12", "Rolls 12"),
        ("5e", "stunned", "Ana save dex vs 15", "", "Failure"),
    ],
)
def test_a_roll_under_a_secret_condition_shows_its_die_and_outcome(
    game, condition, line, working, outcome
):
    table = cursed(game, condition)
    table(line)
    assert (latest(table).working, latest(table).outcome) == (working, outcome)


@pytest.mark.parametrize(
    ("condition", "line", "keep"), [("poisoned", "check", min), ("dodging", "save", max)]
)
def test_a_secret_edge_shows_only_the_die_that_counts(condition, line, keep):
    table = cursed("5e", condition)
    table(f"Ana {line} dex vs 15")
    first, second = table.campaign.log.rows[-1].rolls[0].dice
    assert latest(table).working == str(keep(first.face, second.face))


@pytest.mark.parametrize(("game", "condition"), [("pf2e", "sickened 1"), ("5e", "poisoned")])
def test_a_phone_still_offers_the_reroll_and_foretells_nothing(game, condition):
    table = cursed(game, condition)
    table("Ana check stealth vs 30")
    view = view_of(table.campaign, 1)
    row = view.log.rows[-1]
    (choice,) = follow_ups(view.state, row, row.rolls[0]).buttons.values()
    assert "%" not in choice.result
    table("Ana reroll @ 2")
    assert "=" not in latest(table).working and "keeps" not in latest(table).working


def test_a_call_leaves_a_secret_penalty_out():
    table = cursed("pf2e", "sickened 1")
    table("Ana check stealth vs 15 @ 12")
    roll = table.campaign.log.rows[-1].rolls[0]
    called = openly_aimed(table.campaign.state, roll.who, roll.request)
    assert (roll.total, [term.points for term in called.terms]) == (14, [3])


def known(table):
    return sorted(foe.name for foe in view_of(table.campaign, 1).state.foes.values())


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_a_foe_has_no_number_until_a_second_is_seen(first, second):
    table = Table("game:pf2e", "add Ana hp=9", "fight 2 wolf hp=9 hidden=on", "turns roll")
    table(f"turns set wolf {first} hidden=off")
    assert known(table) == ["Wolf"]
    table(f"turns set wolf {second} hidden=off")
    assert known(table) == ["Wolf 1", "Wolf 2"]


@pytest.mark.parametrize(("lines", "left"), [((), "Wolf"), (("turns roll", "next"), "Wolf 1")])
def test_hiding_its_partner_takes_a_foes_number_only_before_the_fight(lines, left):
    table = Table("game:pf2e", "add Ana hp=9", "fight 2 wolf hp=9", *lines)
    table("turns set wolf 2 hidden=on")
    assert known(table) == [left]
