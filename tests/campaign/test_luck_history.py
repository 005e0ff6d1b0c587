"""The party's luck from rest to rest: the line `ledger`, the cards, History and the printout."""

from random import Random

import pytest

from gmscreen.engine.engine import Engine
from gmscreen.games.registry import rulebook
from gmscreen.play.cast import cast_of
from gmscreen.play.luck.history import LuckHistory, LuckSpan
from gmscreen.play.records import session_record
from gmscreen.refusal import Refusal
from gmscreen.report.chart import chart_of
from gmscreen.report.document import Document
from gmscreen.report.ledger import ledger_of
from gmscreen.wording.luck import luck_accounts
from tests.plays import random_move, seated
from tests.table import Table

FIGURES = ("start", "gained", "spent", "now")


def ledger(table, line="ledger"):
    lines = table(line)["ledger"]
    return {(each["name"], each["number"]): tuple(map(each.get, FIGURES)) for each in lines}


@pytest.fixture
def table():
    return Table("game:lfg", "add Ana", "add Bo level=5", "add Spy npc")


def test_the_ledger_runs_from_the_last_long_rest_even_in_an_earlier_session(table):
    table("Ana save @ 1", "Ana save @ 1", "rest long", "Ana save @ 1", "session", "rest short")
    table("Ana save @ 20", "Ana reroll @ 1", "Bo lose luck 2", "Bo gain luck")
    assert ledger(table) == {
        ("Ana", "luck"): (10, 0, 2, 8),
        ("Ana", "rerolls"): (1, 0, 1, 0),
        ("Bo", "luck"): (13, 1, 2, 12),
    }
    assert ledger(table, "ledger session")["Ana", "luck"] == (9, 0, 1, 8)
    assert ledger(table, "ledger campaign")["Ana", "luck"] == (11, 1, 4, 8)
    table("adventure", "Ana save @ 1", "rest long")
    assert ledger(table, "ledger adventure")["Ana", "luck"] == (11, 1, 1, 11)


def test_a_roll_struck_out_from_before_the_rest_moves_the_start(table):
    table("Ana save @ 1", "Ana save @ 1", "Ana save @ 1", "rest long", "Ana strike")
    assert ledger(table)["Ana", "luck"] == (10, 0, 0, 10)


def test_a_new_sheet_starts_as_it_was_filled_in(table):
    table("rest long", "add Cy", "set Cy level=3", "set Cy level=9", "Cy save @ 1")
    assert ledger(table)["Cy", "luck"] == (15, 0, 1, 14)


def test_it_says_what_the_luck_was_spent_on():
    table = Table("game:toll", "add Wren", "Wren test 55 @ 58", "Wren nudge 3")
    table("Wren spend luck 4 # a bribe")
    assert "gained 1, spent 7 on a bribe (4); Nudge (3)" in table("ledger")["text"]


def test_a_game_without_luck_has_an_empty_ledger():
    assert Table("game:dice", "add Ana", "d6")("ledger")["ledger"] == []


def printed(campaign, number):
    record = session_record(campaign, number)
    accounts = ledger_of(record, cast_of(record)).accounts
    return {(account.who, line.key): line for account in accounts for line in account.lines}


def require_agreement(engine):
    campaign, state, kept = engine.campaign, engine.state, engine.luck
    luck, fresh = rulebook(state).luck, LuckHistory(campaign)
    for span in LuckSpan:
        course = kept.course(span)
        assert course == fresh.course(span)
        accounts = luck_accounts(state, course)
        lines = engine.run_line(f"ledger {span.name}").keys["ledger"]
        assert [tuple(map(line.get, FIGURES)) for line in lines] == [a.balance for a in accounts]
        assert all(a.balance.now == a.field.value(state.numbers(a.who)) for a in accounts)
        ends = {a.who: (a.balance.start, a.balance.now) for a in accounts if a.field is luck}
        tracks = chart_of(state, course, ends, "").tracks if ends else ()
        assert {t.who: (t.points[0].value, t.points[-1].value) for t in tracks if t.who} == ends
        if span is (LuckSpan.REST if luck.key.startswith("dwindling") else LuckSpan.SESSION):
            assert {w: kept.lately(w)[0] for w in ends} == {w: b - a for w, (a, b) in ends.items()}
    tonight = printed(campaign, campaign.session_number)
    for account in luck_accounts(state, kept.course(LuckSpan.SESSION)):
        line = tonight[account.who, account.field.key]
        assert (line.start, line.gained, line.spent, line.end) == account.balance


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rule", ["dwindling", "toll"])
def test_the_card_history_the_line_and_the_printout_agree_whatever_is_played(rule, seed):
    table, rng = seated(rule, seed), Random(seed)
    engine = Engine(table.campaign, table.dice, lambda: table.now)
    for step in range(160):
        move = random_move(table, rng, switching=False)
        try:
            engine.run_line(move) if isinstance(move, str) else engine.submit(move)
        except Refusal:
            continue
        engine.luck.lately("")
        if step % 4 == 0:
            require_agreement(engine)
    engine.run_line("session")
    sessions = range(1, table.campaign.session_number + 1)
    evenings = [printed(table.campaign, number) for number in sessions]
    book, whole = Document(table.campaign, sessions).book(), engine.luck.course(LuckSpan.CAMPAIGN)
    for who, line in ((a.who, line) for a in book.ledger.accounts for line in a.lines):
        assert (line.start, line.gained, line.spent, line.end) == whole.balance(who, line.key)
        lines = [evening[who, line.key] for evening in evenings if (who, line.key) in evening]
        assert (line.gained, line.spent) == tuple(
            map(sum, zip(*((e.gained, e.spent) for e in lines), strict=True))
        )


def test_a_chip_that_the_gm_takes_is_no_gift():
    table = Table("dwindling", "add Ana red=3", "add Bo", "take Ana 2 red", "move Ana red to Bo")
    assert "what the GM took off (2); a gift (1)" in table("ledger session")["text"]
