import pytest

from gmscreen.campaign.history import Campaign
from gmscreen.players.record import players_record
from gmscreen.storage.campaign_file import decode, encode
from tests.table import Table


@pytest.fixture
def table():
    return Table("game:lfg", "add Brand")


def when(table):
    keys = table("show")
    return keys["day"], keys["time"]


@pytest.mark.parametrize(
    ("line", "day", "time"),
    [
        ("pass 10 minutes", 1, "06:10"),
        ("Pass 2 Hours", 1, "08:00"),
        ("pass 1 hour and 30 min", 1, "07:30"),
        ("pass 90min", 1, "07:30"),
        ("pass 1.5 h", 1, "07:30"),
        ("pass an hour", 1, "07:00"),
        ("pass 3 turns", 1, "06:30"),
        ("pass 24 hours", 2, "06:00"),
        ("pass 1 day 2 hours", 2, "08:00"),
        ("time 14:20", 1, "14:20"),
        ("time 2pm", 1, "14:00"),
        ("time 12 am", 1, "00:00"),
        ("time 5:59", 1, "05:59"),
        ("time noon", 1, "12:00"),
        ("travel 2", 1, "14:00"),
        ("rest long", 1, "06:00"),
    ],
)
def test_the_clock_moves_forward(table, line, day, time):
    table(line)
    assert when(table) == (day, time)
    table("undo")
    assert when(table) == (1, "06:00")
    assert table.campaign.state.clock is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pass 0 minutes", "No time passes"),
        ("pass -5 minutes", "minutes"),
        ("pass 99999 hours", "366 days"),
        ("time 25:00", "14:20"),
        ("time 6:00", "already"),
        ("timer Torch", "span of time"),
        ("timer Torch 0 minutes", "some time"),
        ("timer 1 hour", "a name"),
        ("timer remove Torch", "timer's name"),
    ],
)
def test_refusals(table, line, cause):
    assert cause in table.refusal(line)


def test_passing_a_sunrise_is_a_sunrise_with_its_draws():
    table = Table("none", "add Mira", "counter Doom table sunrise=+1", "time 23:00")
    table("Mira d20", "pass 10 minutes")
    assert table.campaign.log.open_roll(table.id("Mira"))
    table("time 7:30 @ 1 2 3")
    assert when(table) == (2, "07:30")
    assert table.sheet("Mira", "chips") == {"white": 1, "red": 1, "blue": 1}
    assert table("show")["counters"] == {"Doom": 1}
    assert table.campaign.log.open_roll(table.id("Mira")) is None


def test_a_sunrise_and_downtime_move_the_clock_and_the_timers(table):
    table("time 22:00", "timer Poison 30 hours", "timer Curse 10 days")
    assert table("sunrise")["ended"] == []
    assert (when(table), table("show")["timers"]["Poison"]) == ((2, "06:00"), 22 * 60)
    table("time 9:00")
    assert table("pass 3 days 3 rests")["ended"] == ["Poison"]
    assert when(table) == (5, "09:00")
    assert table("show")["timers"] == {"Poison": 0, "Curse": (10 * 24 - 11 - 72) * 60}


def test_a_rest_takes_time_by_house_rule(table):
    table("rules short-rest-minutes=60 long-rest-minutes=480", "timer Torch 1 hour")
    assert table("rest short")["ended"] == ["Torch"]
    table("time 23:00", "rest long")
    assert when(table) == (2, "07:00")


def test_a_torch_runs_out_once_stays_at_nothing_and_is_relit(table):
    table("timer Torch 1 hour")
    assert table("pass 40 minutes")["ended"] == []
    assert table("show")["timers"] == {"Torch": 20}
    reply = table("pass 20 minutes")
    assert reply["ended"] == ["Torch"] and "Torch has run out" in reply["text"]
    assert table("pass 10 minutes")["ended"] == []
    assert table("show")["timers"] == {"Torch": 0}
    assert table("timer torch", "show")["timers"] == {"Torch": 60}
    assert table("timer TORCH 30 minutes", "show")["timers"] == {"Torch": 30}
    assert table("timer remove tor", "show")["timers"] == {}


def test_a_repeating_timer_comes_round_and_never_runs_its_line(table):
    table("timer Wanderers every 20 minutes = d6")
    assert table("pass 50 minutes")["ended"] == ["Wanderers"]
    assert table("show")["timers"] == {"Wanderers": 10}
    assert table("pass 10 minutes", "show")["timers"] == {"Wanderers": 20}
    assert table.campaign.state.timers[0].line == "d6"
    assert not any(row.rolls for row in table.campaign.log.rows)


def test_the_clock_outlives_a_restart_and_is_undone_after_it(table):
    table("timer Torch 1 hour", "pass 70 minutes")
    table.campaign = Campaign(decode(encode(table.campaign.snapshot())))
    assert (when(table), table("show")["timers"]) == ((1, "07:10"), {"Torch": 0})
    assert table("undo", "show")["timers"] == {"Torch": 60}


def test_the_players_see_only_the_timers_that_are_shown(table):
    table("timer Torch 1 hour shown", "timer Ambush every 10 minutes = d6", "pass 1 hour")
    record = players_record(table.campaign, 1)
    assert [timer.name for timer in record.closing.timers] == ["Torch"]
    assert "Ambush" not in repr(record)
    table("timer Torch hidden")
    assert table("show")["timers"]["Torch"] == 0
    assert not players_record(table.campaign, 1).closing.timers
