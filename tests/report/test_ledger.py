from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.campaign.saved import GM
from gmscreen.games.registry import rulebook
from gmscreen.play.cast import cast_of
from gmscreen.play.fights.actions import Damage, SoakBlow
from gmscreen.play.luck.course import course_of
from gmscreen.players.record import record_for, view_of
from gmscreen.report.chart import session_chart
from gmscreen.report.document import Document
from gmscreen.report.ledger import ledger_of
from tests.report import evenings
from tests.table import Table


def figures(table, players=False, number=1):
    record = record_for(table.campaign, number, players)
    ledger = ledger_of(record, cast_of(record))
    return {
        (account.name, line.label): (line.start, line.gained, line.spent, line.other, line.end)
        for account in ledger.accounts
        for line in account.lines
    }


def holdings(state):
    return {
        (state.name(who), field.label): field.value(state.numbers(who))
        for field in rulebook(state).fields
        if field.resource
        for who in ([GM] if field.for_table else state.order)
    }


@settings(max_examples=40)
@given(st.sampled_from(evenings.LUCK_RULES), st.integers(0, 10_000))
def test_gained_and_spent_are_what_the_sheets_showed_line_by_line(rule, seed):
    """The witness only watches the sheets. Favor is left out: it pays and gains in one line."""
    table = evenings.party(rule, seed=seed)
    table("session")
    plays = [line for line in evenings.plays(rule) if "favor" not in line]
    edits = evenings.EDITS[:4]
    lines = (*plays, *evenings.FOLLOW_UPS[1:] * 3, *evenings.TIME, *edits)
    start = holdings(table.campaign.state)
    gained, spent, other = Counter(), Counter(), Counter()
    for line in evenings.random_lines(lines, 60, seed):
        before = holdings(table.campaign.state)
        evenings.attempt(table, line)
        for key, value in holdings(table.campaign.state).items():
            moved = value - before[key]
            if line.startswith("set "):
                other[key] += moved
            else:
                (gained if moved > 0 else spent)[key] += abs(moved)
    end, ledger = holdings(table.campaign.state), figures(table, number=2)
    for key in start:
        expected = (start[key], gained[key], spent[key], other[key], end[key])
        assert ledger.get(key, (0,) * 5) == expected, key


@settings(max_examples=40)
@given(st.sampled_from(evenings.LUCK_RULES), st.integers(0, 10_000), st.booleans())
def test_after_any_mending_it_runs_from_the_opening_to_the_close(rule, seed, players):
    table = evenings.party(rule, seed=seed)
    table("session", "note it begins")
    start = holdings(table.campaign.state)
    mending = [line for line in evenings.MENDING if line != "undo"]
    lines = (*evenings.plays(rule), *evenings.FOLLOW_UPS * 3, *mending * 2, *evenings.TIME)
    for line in evenings.random_lines((*lines, *evenings.EDITS, "hide"), 60, seed):
        evenings.attempt(table, line)
    # The players' numbers end as they last knew them.
    end = holdings(view_of(table.campaign, 2).known if players else table.campaign.state)
    table("session")
    ledger = figures(table, players, 2)
    for key in start:
        first, gained, spent, other, last = ledger.get(key, (0,) * 5)
        assert (first, last) == (start[key], end[key])
        assert min(gained, spent) >= 0
        assert players or first + gained - spent + other == last
    record = record_for(table.campaign, 2, players)
    for track in session_chart(record, cast_of(record), course_of(record)).tracks:
        key = ("GM", "Toll") if track.name == "GM's Toll" else (track.name, "Luck")
        assert track.points[-1].value == end[key]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Brand save @ 5", "Brand save @ 20", "rest long"], (11, 1, 1, 0, 11)),
        (["Brand save @ 5", "Brand reroll @ 20"], (11, 0, 0, 0, 11)),
        (["Brand save @ 5", "Brand strike"], (11, 0, 0, 0, 11)),
        (["Brand save @ 5", "undo"], (11, 0, 0, 0, 11)),
        (["Brand save @ 5", "Brand fix as Mira"], (11, 0, 0, 0, 11)),
        (["Mira save @ 5", "Mira fix as Brand"], (11, 0, 1, 0, 10)),
        (["party save @ 5 5", "Mira strike"], (11, 0, 1, 0, 10)),
        (["Brand save @ 5", "rest long", "Brand strike"], (11, 1, 0, -1, 11)),
        (["Brand save @ 5", "set Brand luck=4"], (11, 0, 1, -6, 4)),
        (["Brand save @ 5", "remove Brand"], (11, 0, 1, 0, 10)),
    ],
)
def test_worked_cases(lines, expected):
    table = Table("dwindling", "add Brand", "add Mira", *lines)
    assert figures(table)["Brand", "Luck"] == expected


def test_one_roll_can_both_gain_and_spend_and_the_gm_has_toll():
    table = Table("toll", "add Wren", "Wren test 55 @ 58", "Wren nudge 3", "Wren test 55 @ 55")
    assert figures(table)["Wren", "Luck"] == (70, 1, 3, 0, 68)
    assert figures(table)["GM", "Toll"] == (0, 1, 0, 0, 1)


def test_what_a_secret_took_is_spent_in_the_players_copy_once_it_shows():
    table = Table("dwindling", "add Brand", "secret Brand save @ 1")
    assert figures(table, players=True)["Brand", "Luck"] == (11, 0, 0, 0, 11)
    table("Brand save @ 1")
    assert figures(table, players=True)["Brand", "Luck"] == (11, 0, 2, 0, 9)
    assert figures(table)["Brand", "Luck"] == (11, 0, 2, 0, 9)


def test_the_players_chart_does_not_drop_on_a_roll_that_failed():
    table = Table("dwindling", "add Tam", "secret Tam save @ 1", "Tam save @ 20")
    (track,) = next(Document(table.campaign, players=True).reports()).chart.tracks
    assert [(p.value, p.success) for p in track.points[:3]] == [(11, None), (10, None), (10, False)]


@pytest.mark.parametrize(("face", "spent"), [(1, [2, 2, 4]), (20, [1, 1, 2])])
def test_the_players_book_adds_up_and_singles_nobody_out(face, spent):
    table = Table("dwindling", "add Tam", f"secret Tam save @ {face}", "Tam save @ 1")
    table(f"secret Tam save @ {face}", "session", "Tam save @ 1")
    document = Document(table.campaign, [1, 2], True)
    book, ledgers = document.book(), [report.ledger for report in document.reports()]
    summaries = [f"1 roll · {n} Luck spent" for n in spent[:2]]
    assert [line.summary for line in book.sessions] == summaries
    lines = [ledger.accounts[0].lines[0] for ledger in (*ledgers, book.ledger)]
    assert [line.spent for line in lines] == [line.start - line.end for line in lines] == spent
    assert lines[0].end == lines[1].start
    for ledger in (*ledgers, book.ledger):
        assert "Other" not in ledger.headings
        assert ledger.footnote == ""


@pytest.mark.parametrize("face", [1, 20])
@pytest.mark.parametrize("later", ["Tam save @ 20", "Tam lose luck", "rest long", "session"])
def test_the_players_other_is_their_open_edits_whatever_a_secret_cost(face, later):
    table = Table("dwindling", "add Tam", "add Wren", "Tam save @ 1", "set Wren level=3")
    table(f"secret Tam save @ {face}", later, "session", "Tam save @ 20")
    document = Document(table.campaign, range(1, table.campaign.session_number + 1), True)
    book = document.book()
    for ledger in (next(document.reports()).ledger, book.ledger):
        others = {one.name: one.lines[0].other for one in ledger.accounts}
        assert others == {"Tam": 0, "Wren": 1} and ledger.footnote.startswith("Other: ")
    ends = [one.lines[0].end for one in book.ledger.accounts]
    assert ends == [track.points[-1].value for track in book.chart.tracks]


@settings(max_examples=20)
@given(st.sampled_from(evenings.LUCK_RULES), st.integers(0, 10_000))
def test_without_secrets_the_players_ledgers_are_the_gms(rule, seed):
    table = evenings.party(rule, seed=seed)
    mending = [line for line in evenings.MENDING if line != "undo"]
    lines = (*evenings.plays(rule), *evenings.FOLLOW_UPS, *mending, *evenings.TIME, *evenings.EDITS)
    lines = [line for line in lines if "secret" not in line and "hide" not in line]
    for line in (*evenings.random_lines(lines, 30, seed), "session") * 2:
        evenings.attempt(table, line)
    gms, theirs = (Document(table.campaign, [1, 2], players).book() for players in (False, True))
    assert theirs.ledger == gms.ledger
    assert not any(record_for(table.campaign, 2, True).caught_up.values())


def test_the_books_ledger_keeps_what_a_retired_pc_spent():
    table = Table("dwindling", "add Ana", "add Bo", "add Cy", "Bo save @ 1", "retire Bo and Cy")
    table("session", "Ana save @ 1")
    accounts = Document(table.campaign, [1, 2]).book().ledger.accounts
    assert [(one.name, one.lines[0].spent) for one in accounts] == [("Ana", 1), ("Bo", 1)]


def test_rules_and_counters_that_came_and_went_keep_their_lines():
    table = Table("dwindling", "add Brand", "Brand save @ 1", "rules luck=toll", "Brand odd")
    table("counter Hope", "Brand spend hope", "counter remove Hope")
    table("Brand spend vigor", "rules ladder=off")
    ledger = figures(table)
    assert ledger["Brand", "Dwindling Luck"] == (11, 0, 1, 0, 10)
    assert ledger["Brand", "Luck and Toll"] == (70, 1, 0, 0, 71)
    assert ledger["Brand", "Hope"] == (2, 0, 1, 0, 1)
    assert ledger["Brand", "Vigor"] == (3, 0, 1, 0, 2)


def test_a_draw_is_gained_in_full_and_what_expired_is_other():
    table = Table("none", "add Mira red=2", "rules expire=on", "sunrise @ 2 3 3")
    assert figures(table)["Mira", "Red chip"] == (2, 1, 0, -2, 1)


def test_a_newcomer_starts_with_the_sheet_as_filled_in_before_play():
    table = Table("dwindling", "add Pip", "set Pip level=5", "Pip save @ 1", "set Pip luck=9")
    assert figures(table)["Pip", "Luck"] == (13, 0, 1, -3, 9)


def test_a_hidden_npcs_draw_is_not_in_the_players_copy():
    table = Table("none", "add Mira", "add Spy npc draws red=1", "rules expire=on")
    table("sunrise @ 1 1 1 2 2 2", "draw @ 1 1 1 3 3 3", "Spy draw")
    report = next(Document(table.campaign, [1], True).reports())
    assert {name for name, _ in figures(table, players=True)} == {"Mira"}
    assert [line.words.sentence() for line in report.log[-2:]] == [
        "Sunrise, day 2: 3 chips dealt. Mira: drew White, White and White (rolled 1, 1, 1).",
        "Everyone draws: 3 chips dealt. Mira: drew White, White and White (rolled 1, 1, 1).",
    ]


def test_what_a_new_session_takes_back_was_not_spent():
    table = Table("game:pf2e", "add Kyra hero=3", "d6", "session", "d6")
    assert figures(table, number=2)["Kyra", "Hero Points"] == (3, 0, 0, -2, 1)


def test_the_printed_ledger_has_only_what_moved_and_everyones_luck():
    table = Table("dwindling", "add Ana", "add Bo red=1", "Ana save @ 20", "Ana reroll @ 1")
    tables = next(Document(table.campaign).reports()).ledger.tables()
    assert [[row[0] for row in rows] for _, rows in tables] == [["Luck", "Rerolls"], ["Luck"]]


def test_a_summed_up_fight_keeps_the_blow_that_a_chip_soaked_and_drops_the_foes_bare_dice():
    table = Table("none", "add Ana hp=20 red=1", "fight wolf hp=5", "damage Ana 2", "damage Ana 9")
    table.act(SoakBlow(table.id("Ana"), "red", table.campaign.log.rows[-1].id), 4)
    table("wolf 2d6", "mark Ana prone", "turns end")
    log = next(Document(table.campaign).reports()).log
    assert [line.words.what for line in log[2:]] == ["Takes 5", "The fight ends"]
    assert log[1].summary[-1] == "Conditions along the way: Prone (Ana)."


def test_a_summed_up_fight_keeps_what_the_gm_wrote_and_the_blow_that_felled_a_pc():
    table = Table("none", "add Ana hp=20", "fight wolf hp=9", "damage wolf 3 fire")
    table.act(Damage(tuple(table.campaign.state.foes), 2, heals=True, aside="Regeneration"))
    table("secret mark Ana cursed", "damage Ana 5 # Her arm breaks", "damage Ana 15", "turns end")
    log = next(Document(table.campaign).reports()).log
    assert [line.words.what for line in log[2:]] == ["Takes 5", "Takes 15", "The fight ends"]
    assert log[1].summary[-1] == "Conditions along the way: (Secret) Cursed (Ana)."
