"""What holds after any play at all."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from gmscreen.campaign.changes import applied
from gmscreen.campaign.entries import AnyEntry, EditedByHand
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import SessionLog
from gmscreen.play import actions as a
from gmscreen.play import gate
from gmscreen.play.checks import check_state
from gmscreen.refusal import Refusal
from gmscreen.storage.campaign_file import decode, encode, load
from gmscreen.wording import row_words, undo_name
from tests.plays import LUCKS, luck_of, make, played, random_move, random_play, seated

GAMES = pytest.mark.parametrize(("luck", "seed"), [(k, seed) for k in LUCKS for seed in range(2)])


def without_redo(campaign):
    return replace(campaign.snapshot(), redo=())


def assert_within_bounds(table):
    """By the games' own numbers, as well as by the fields that declare them."""
    check_state(table.campaign.state)
    keys, luck = table("show"), luck_of(table.campaign.state.settings)
    assert keys["toll"] >= 0
    for sheet in keys["party"]:
        half = -(-sheet["level"] // 2)
        floor = table.campaign.state.settings.house.get("dwindling.floor") or half
        low, high = {"percentile": (1, 30), "dwindling": (floor, 10 + half)}.get(luck, (0, 100))
        assert luck == "none" or low <= sheet["luck"] <= high
        assert (
            min(sheet["rerolls"], sheet["clarity"], sheet["vigor"], *sheet["chips"].values()) >= 0
        )


def assert_same_as_folded_afresh(campaign):
    log, fresh = campaign.log, SessionLog(campaign.entries)
    assert log.rows == fresh.rows
    for who in ("", *campaign.state.order):
        assert log.latest_roll(who) == fresh.latest_roll(who)
        assert log.open_roll(who) == fresh.open_roll(who)


@GAMES
def test_every_step(luck, seed):
    table, rng = seated(luck, seed), Random(seed)
    campaign = table.campaign
    for _ in range(200):
        move, before = random_move(table, rng), campaign.snapshot()
        try:
            make(table, move)
        except Refusal:
            assert campaign.snapshot() == before, move
            continue
        after = campaign.snapshot()
        if move not in ("undo", "redo") and after != before:  # An edit may change nothing.
            gate.undo(campaign)
            assert without_redo(campaign) == replace(before, redo=()), move
            assert_same_as_folded_afresh(campaign)
            gate.redo(campaign)
            assert campaign.snapshot() == after, move
        assert_within_bounds(table)
        reopened = load(encode(campaign.snapshot()))
        assert (reopened.snapshot, reopened.notices) == (campaign.snapshot(), ()), move
        assert_same_as_folded_afresh(campaign)


@GAMES
def test_undo_to_the_start_and_redo_to_the_end_across_restarts(luck, seed):
    table, rng = seated(luck, seed), Random(100 + seed)
    history = {}
    for _ in range(200):
        random_play(table, rng, 1)
        history[table.campaign.last_entry().id] = without_redo(table.campaign)
    last = table.campaign.last_entry().id
    steps = [n for n in history if n < last]
    campaign = Campaign(decode(encode(table.campaign.snapshot())))
    for number in range(last - 1, min(steps) - 1, -1):
        gate.undo(campaign)
        assert without_redo(campaign) == history[number]
    campaign = Campaign(decode(encode(campaign.snapshot())))
    for number in range(min(steps) + 1, last + 1):
        gate.redo(campaign)
        assert without_redo(campaign) == history[number]


@GAMES
def test_a_played_campaign_is_saved_replayed_and_worded(luck, seed):
    campaign = played(luck, 200 + seed, 300).campaign
    snapshot = campaign.snapshot()
    reloaded = Campaign(decode(encode(snapshot)))
    assert reloaded.snapshot() == snapshot
    assert encode(reloaded.snapshot()) == encode(snapshot)
    closings = [*(session.opening for session in snapshot.sessions[1:]), snapshot.state]
    for number, (session, closing) in enumerate(zip(snapshot.sessions, closings, strict=True), 1):
        assert applied(session.opening, (c for e in session.entries for c in e.changes)) == closing
        assert campaign.log_of(number).rows == reloaded.log_of(number).rows
        words = [row_words(campaign.state, row).sentence() for row in campaign.log_of(number).rows]
        words += [undo_name(campaign.state, entry) for entry in session.entries]
        assert all(words)
        assert not [text for text in words if "Someone" in text]


@GAMES
def test_a_roll_struck_at_once_leaves_every_number_as_it_was(luck, seed):
    table, rng, struck = seated(luck, seed), Random(300 + seed), 0
    for _ in range(120):
        before, newest = table("show"), table.campaign.last_entry().id
        entry = random_play(table, rng, 1).campaign.last_entry()
        if entry.id > newest and entry.all_rolls() and entry.about is None:
            table.act(a.Strike(None, entry.id))
            assert table("show") == before
            table("undo")
            struck += 1
    assert struck > 10


def test_random_play_makes_every_kind_of_entry():
    tables = [played(luck, seed, 400) for luck in ("dwindling", "toll") for seed in range(4)]
    kinds = {type(entry) for table in tables for entry in table.campaign.newest_first()}
    assert kinds == set(get_args(AnyEntry)) - {EditedByHand}
