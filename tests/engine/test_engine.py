from datetime import timedelta

import pytest

from gmscreen.engine.engine import Engine
from gmscreen.play.actions import FollowUp, Rest, Strike
from gmscreen.play.ways_out import ways_out
from gmscreen.players.record import view_of
from gmscreen.players.scene import Handout
from gmscreen.refusal import Refusal
from gmscreen.rules.rule_set import Step
from tests.table import Table

LETTER = Handout("Letter", "Bring salt")


@pytest.fixture
def table():
    return Table("dwindling", "add Ana", "add Bo", "Ana save @ 20")


@pytest.fixture
def engine(table):
    return Engine(table.campaign, table.dice, lambda: table.now, table_dice=True)


def test_play_after_a_break_begins_a_session_unless_it_is_refused(table):
    table.now += timedelta(days=7)
    table.refusal("Ana save @ 21")
    table("set Ana level=2")
    assert table.campaign.session_number == 1
    assert table("Ana save @ 20")["text"].startswith("Session 2 begins. Ana:")
    assert table("Ana save @ 20")["text"].startswith("Ana:")


def test_a_seat_may_only_follow_up_its_own_roll(table, engine):
    ana, bo = table.id("Ana"), table.id("Bo")
    reroll = FollowUp(ana, (Step("reroll"),))
    at_bos_cost = FollowUp(ana, (Step("reroll", payer=bo),))
    for action, seat in ((reroll, bo), (at_bos_cost, ana), (Rest("long"), ana)):
        with pytest.raises(Refusal, match="only spend on their own"):
            engine.submit(action, by=seat)
    assert engine.submit(reroll, by=ana).entry.who == ana


def test_undo_takes_down_a_handout_in_its_turn_and_redo_puts_it_back(engine):
    logged = len(engine.campaign.entries)
    engine.show_handout(LETTER)
    engine.run_line("d6")
    assert (engine.undo(), engine.handout) == ("Undid the roll.", LETTER)
    assert (engine.undo(), engine.handout) == ("Undid showing the handout.", None)
    assert len(engine.campaign.entries) == logged
    assert (engine.redo(), engine.handout) == ("Redid showing the handout.", LETTER)
    assert engine.redo() == "Redid the roll."


def test_a_handout_that_was_undone_is_not_redone_after_new_play(engine):
    engine.show_handout(LETTER)
    engine.undo()
    engine.run_line("d6")
    engine.undo()
    assert (engine.redo(), engine.handout) == ("Redid the roll.", None)


def test_a_handout_over_a_waiting_roll_is_undone_first(engine):
    engine.desk.set_mode("table")
    assert engine.run_line("Bo save").text == ""
    engine.show_handout(LETTER)
    engine.undo()
    assert engine.handout is None and engine.desk.in_hand


@pytest.mark.parametrize("call", ["Bo save", "party save"])
def test_what_is_done_while_a_roll_waits_is_undone_before_the_call(table, engine, call):
    engine.desk.set_mode("table")
    engine.run_line(call)
    engine.run_line("give Ana red")
    engine.undo()
    assert not table.sheet("Ana", "chips") and engine.desk.in_hand
    assert (engine.undo(), engine.desk.in_hand) == ("Undid the call for a roll.", None)


@pytest.mark.parametrize("later", ["Ana save @ 16", "party save @ 16 2"])
def test_a_correction_gives_later_rolls_their_true_targets_and_offers(table, engine, later):
    table("give Ana blue", "Ana save @ 5")
    first, ana, log = table.campaign.log.rows[-1].id, table.id("Ana"), table.campaign.log
    table(later)
    engine.submit(Strike(about=first))
    row = table.campaign.log.rows[-1]
    assert (row.roll_of(ana).target, engine.outdated(row)) == (11, [])
    assert ways_out(table.campaign, row, ana)[0].result == "makes 11: success"
    assert view_of(table.campaign, 1).log.row(row.id).roll_of(ana).target == 11
    assert "strik" in engine.undo()
    assert not log.row(first).struck and log.rows[-1].roll_of(ana).target == 10


def test_chips_and_counters_can_be_passed_on_but_not_luck(table):
    table("give Ana red", "counter Grit start=1", "move Ana red to Bo", "move Ana grit to Bo")
    assert (table.sheet("Bo", "chips"), table.sheet("Bo", "counters")) == ({"red": 1}, {"Grit": 2})
    assert "can't be passed" in table.refusal("move Ana luck to Bo")


def test_a_retreat_has_no_verdict_until_its_last_die(engine):
    said = []
    engine.on_update = lambda update: said.append(update.sentence)
    engine.desk.set_mode("table")
    engine.run_line("retreat")
    engine.desk.type_faces("20")
    engine.run_line("Ana reroll @ 1")
    engine.desk.type_faces("1")
    assert ["so far" in sentence for sentence in said] == [True, True, False]
    assert ["escape" in sentence for sentence in said] == [False, False, True]


def test_a_group_is_asked_from_the_top_whoever_was_asked_last(table, engine):
    engine.desk.set_mode("table")
    engine.run_line("Bo save adv")
    engine.desk.type_faces("20 20")
    engine.run_line("party save adv")
    engine.desk.turn_to(table.id("Bo"))
    engine.run_line("retreat")
    assert engine.desk.asked == table.id("Ana")
