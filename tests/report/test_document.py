from datetime import timedelta

import pytest

from gmscreen.play.fights.own_attacks import Weapon, attack_on
from gmscreen.play.records import session_record
from gmscreen.refusal import Refusal
from gmscreen.report.chart import Chart, Point, Track
from gmscreen.report.document import Document, ReportPart
from gmscreen.report.figure import figure_of
from gmscreen.report.log import log_lines
from gmscreen.report.party_sheet import party_cards
from gmscreen.report.reference import reference_card
from tests.table import Table


def report(table, **choices):
    return next(Document(table.campaign, **choices).reports())


@pytest.fixture
def table():
    return Table("dwindling", "add Brand", "add Mira", "add Wren", "session The Abbey")


def test_the_heading_says_when_and_who(table):
    table("away Wren", "Mira save", "away Mira", "sunrise", "add Ghoul npc", "Ghoul save")
    made = report(table)
    assert (made.heading, made.date) == ("Session 2 · The Abbey", "6 March 2026")
    assert made.days == "Story days 1 to 2"
    assert made.company == ("At the table: Brand and Mira", "Away: Wren")


def test_a_roll_and_its_follow_ups_are_one_row_and_nothing_struck_or_undone_shows(table):
    table("Brand save @ 20", "Mira save # struck", "Brand reroll @ 2", "Mira strike", "sunrise")
    table("note undone", "undo")
    roll, sunrise = report(table).log
    assert roll.words.working == "20, reroll 2, needs 11 or less"
    assert [(line.day, line.divides) for line in (roll, sunrise)] == [(1, False), (2, True)]


def test_the_chart_draws_nothing_left_at_the_foot_of_its_band():
    chart = Chart("Hero Points", 2, (Track("a", "Brand", (Point(0, 1), Point(1, 0))),), ())
    band, line = figure_of(chart, 60).paths
    assert band.points[-1][1] - line.points[-1][1] == pytest.approx(0.3)


def test_the_chart_follows_luck_and_marks_rests_and_sunrises(table):
    table("Brand save @ 1", "Brand save @ 1", "Brand strike", "Brand save @ 20", "rest long")
    table("sunrise", "Brand save @ 1")
    chart = report(table).chart
    assert chart.course(chart.tracks[0]) == "11 → 10 (Long rest) → 11 (Day 2) → 10"
    assert [point.success for point in chart.tracks[0].points] == [None, True, False, None, True]
    figure = figure_of(chart, 60)
    assert [track.name for track in chart.tracks] == ["Brand"]  # The others' luck lay idle.
    assert {"Brand", "Long rest", "Day 2"} <= {x.text for x in figure.labels}
    rules = sorted((path for path in figure.paths if path.ink == "soft"), key=lambda p: p.points)
    assert [path.dashed for path in rules] == [True, False]


def test_a_secret_leaves_no_step_in_the_players_chart(table):
    table("Brand save @ 1", "secret Brand save @ 1", "Mira save @ 1", "Brand save @ 20")
    chart = report(table, players=True).chart
    assert [point[:2] for point in chart.tracks[0].points] == [(0, 11), (1, 10), (2.5, 9), (3, 9)]


def test_moments(table):
    table("Brand save -8 @ 2 # the dart", "Brand save @ 1", "Mira save +7 @ 20", "Wren save @ 20")
    assert report(table, parts=frozenset(ReportPart)).moments == [
        ("Longest odds beaten", "Brand: Luck save “the dart”. 15% chance."),
        ("Surest thing missed", "Mira: Luck save. 90% chance."),
        ("Spent most", "Brand: 2 Luck."),
    ]


def test_a_likely_success_and_an_unlikely_one_missed_are_not_moments(table):
    table("Brand save -8 @ 20", "Mira save +7 @ 2")
    moments = report(table, parts=frozenset(ReportPart)).moments
    assert [moment.heading for moment in moments] == ["Spent most"]


def test_wounds_are_not_spending():
    table = Table("game:5e", "add Ana hp=20", "rules players-see-hp=on", "damage Ana 5")
    assert report(table, parts=frozenset(ReportPart)).moments is None


def test_temporary_hit_points_are_not_spending_and_a_rest_only_ends_them():
    table = Table("game:5e", "add Ana hp=20", "Ana gain temp 9", "damage Ana 2", "rest long")
    made = report(table, parts=frozenset(ReportPart))
    (line,) = made.ledger.accounts[0].lines
    assert (made.moments, line.gained, line.spent, line.other) == (None, 9, 2, -7)


def test_only_the_chosen_parts_are_made(table):
    table("Brand save @ 1")
    made = report(table, parts=frozenset({ReportPart.LEDGER}))
    assert made.ledger
    assert (made.recap, made.chart, made.log, made.moments) == (None, None, None, None)


def test_a_missing_session_is_refused(table):
    with pytest.raises(Refusal, match="no session 3"):
        Document(table.campaign, [1, 3])


def test_the_party_sheet_has_a_box_for_each_point_and_no_hidden_npc():
    table = Table("dwindling", "add Brand level=5 dex=2", "add Ghoul npc", "give Brand 2 red")
    table("Brand save @ 1", "secret mark Brand cursed")
    (card,) = party_cards(table.campaign)
    boxes = {tally.label: tally.boxes for tally in card.tallies}
    assert boxes["Luck"] == [(str(n), n == 13) for n in range(3, 14)]
    assert [box.text for box in boxes["Chips"] if box.text] == ["R", "R"]
    assert card.facts == ["Level 5 · Dex +2", "Luck save needs 12 or less"]


@pytest.mark.parametrize(
    "secret",
    ["Brand save @ 1", "Brand lose red", "damage Brand 4", "damage Brand 30", "mark Brand cursed"],
)
def test_a_secret_changes_nothing_on_the_party_sheet(secret):
    table = Table("dwindling", "add Brand level=5 hp=40", "give Brand 2 red")
    before, state = party_cards(table.campaign), table.campaign.state
    table(f"secret {secret}")
    assert table.campaign.state != state
    assert party_cards(table.campaign) == before


def test_the_reference_card_has_the_rules_in_use_with_their_house_rules():
    table = Table("toll", "rules chips=off initiative=7", "counter Doom table max=6 long=+1")
    card = dict(reference_card(table.campaign.state))
    assert "Chips" not in card
    assert "Price of the initiative slot: 7." in card["Luck and Toll: house rules"]
    assert card["Counters"] == ["Doom, for the table: 0 to 6, starting at 0. A long rest gives +1."]


def test_who_was_there_is_who_was_present_for_a_roll(table):
    table("away Wren", "Mira save", "away Brand", "here Wren", "add Pip")
    assert report(table).company == ("At the table: Brand and Mira", "Away: Wren")


def test_an_edit_that_was_made_between_evenings_is_printed_with_its_date():
    table = Table("dwindling", "add Tess", "Tess save @ 3")
    table.now += timedelta(days=7)
    table("set Tess level=2")
    record = session_record(table.campaign, 1)
    *_, roll, edit = log_lines(record, record.rows, ())
    assert (roll.when, edit.when) == (roll.time, f"{table.now.day} {table.now:%b}")


def test_one_who_steps_out_after_the_sunrise_was_there_in_both_copies(table):
    table("sunrise", "away Wren", "Mira save", "here Wren", "secret d20")
    for players in (False, True):
        (made,) = Document(table.campaign, players=players).reports()
        assert made.company == ("At the table: Brand, Mira and Wren",)


def test_one_who_is_marked_here_for_next_week_was_away(table):
    table("sunrise", "away Wren", "Mira save")
    table.now += timedelta(days=6)
    table("here Wren")
    assert report(table).company == ("At the table: Brand and Mira", "Away: Wren")


def test_the_players_moments_say_that_hidden_dcs_are_left_out():
    table = Table("game:5e", "add Ana hp=9", "Ana save dex vs 5 @ 2", "damage Ana 9")
    table("Ana death-save @ 5")
    headings = [
        [one.heading for one in report(table, players=players, parts=frozenset(ReportPart)).moments]
        for players in (False, True)
    ]
    assert ["Not compared" in each for each in headings] == [False, True]


def test_one_who_is_marked_away_late_and_rolled_nothing_was_away(table):
    table("Mira save", "away Wren", "give Wren red", "Brand save", "away Brand", "Mira save")
    table.now += timedelta(days=6)
    table("here Wren")
    assert report(table).company == ("At the table: Brand and Mira", "Away: Wren")


def test_a_summed_up_fight_stands_for_its_saves_but_not_for_what_counts_towards_death():
    table = Table("game:5e", "add Ana hp=9", "fight wolf hp=9", "Ana save con vs 12 @ 3")
    table("Ana d20", "Ana save dex vs 9 @ 3 # the ledge", "damage Ana 9", "damage Ana 1")
    told = [line.words.what for line in report(table).log if line.words.who == "Ana"]
    assert told[1:] == ["Dex save", "Takes 9", "Takes 1"]


def test_a_summed_up_fight_still_tells_every_luck_save(table):
    table("fight wolf hp=9", "Mira save @ 20")
    assert report(table).log[-1].words.what == "Luck save"


def test_the_players_copy_names_all_who_were_hurt():
    table = Table("none", *(f"add {name} hp=9" for name in ("Ana", "Bo", "Cy", "Di")))
    table("damage party 2")
    assert report(table, players=True).log[-1].words.what == "Damage to Ana, Bo, Cy and Di"


def test_a_moment_names_a_foe_who_has_gone_and_marks_a_secret_roll():
    table = Table("dwindling", "add Ana", "fight wolf hp=9 ac=5")
    state, ana = table.campaign.state, table.id("Ana")
    table.act(attack_on(state, ana, *state.foes, Weapon(0, "1d6"), 0, "", ""), 2)
    table("fight end", "secret Ana save -8 @ 1")
    longest, surest, _ = report(table, parts=frozenset(ReportPart)).moments
    assert longest.words == "(Secret) Ana: Luck save. 15% chance."
    assert surest.words == "Ana: Attack on Wolf. 80% chance."
