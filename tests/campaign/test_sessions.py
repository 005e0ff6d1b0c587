from datetime import timedelta

import pytest

from gmscreen.commands import parse
from gmscreen.dice.sources import Dice, FaceNeeded, PromptedDice
from gmscreen.play import actions as a
from gmscreen.play.gate import decide, starts_new_evening
from tests.table import Table


@pytest.fixture
def table():
    return Table("dwindling", "add Arne", "Arne save @ 2", "session The Abbey", "Arne save @ 3")


def titles(table):
    return [session.title for session in table.campaign.snapshot().sessions]


def test_a_session_opens_on_the_state_that_the_last_left(table):
    opening = table.campaign.session(2).opening
    assert opening.numbers(table.id("Arne"))["dwindling.luck"] == 10
    assert (titles(table), len(table.sentences())) == (["", "The Abbey"], 1)


def test_undo_goes_back_through_a_session_and_redo_rolls_nothing(table):
    before = table.campaign.snapshot()
    assert table("undo", "undo")["text"] == "Undid the new session."
    assert (titles(table), table("undo", "show Arne")["luck"]) == ([""], 11)
    table("redo", "redo", "redo")
    assert table.campaign.snapshot() == before


def test_a_new_action_ends_redo(table):
    table("undo", "note x")
    assert "nothing to redo" in table.refusal("redo")


def test_renaming(table):
    table("rename The Drowned Abbey", "rename session 1 The Ferry")
    assert titles(table) == ["The Ferry", "The Drowned Abbey"]
    assert "no session 3" in table.refusal("rename session 3 x")


def test_joining(table):
    table("session Third", "note x")
    before = table.campaign.snapshot()
    assert table("join session 2")["text"] == "Session 2 is now part of session 1."
    assert titles(table) == ["", "Third"]
    assert len(table.campaign.log_of(1).rows) == 3
    assert "none before it" in table.refusal("join session 1")
    table("undo")
    assert table.campaign.snapshot().sessions == before.sessions


def test_continuing_the_last_session_takes_back_its_refill_and_reopens_rolls(table):
    table("counter Bennies", "Arne spend bennies 2", "Arne save @ 20", "session")
    assert table.sheet("Arne", "counters") == {"Bennies": 3}
    table("join")
    assert table.sheet("Arne", "counters") == {"Bennies": 1}
    assert table.sentences()[-1] == "The session goes on."
    assert table("Arne reroll @ 1")["success"]


def test_an_earlier_sessions_row_takes_a_note_and_a_reveal(table):
    row = table.campaign.log_of(1).rows[-1].id
    table.act(a.SetSecret(row, True))
    table("session")
    table.act(a.Note(row, note="the ferry"))
    noted = table.campaign.log_of(1).rows[-1]
    assert (noted.note, noted.secret, table.sentences()) == ("the ferry", True, [])


@pytest.mark.parametrize(
    ("line", "hours", "starts"),
    [
        ("Arne save", 6, True),
        ("sunrise", 200, True),
        ("Arne save", 5.9, False),
        ("set Arne level=2", 200, False),
        ("away Arne", 200, True),
        ("away Arne", 2, False),
        ("here Arne", 200, False),
        ("retire Arne", 200, False),
        ("note an idea", 200, False),
        ("Arne reroll", 200, False),
    ],
)
def test_play_after_six_idle_hours_is_a_new_evening(table, line, hours, starts):
    action, now = parse(table.campaign, line).action, table.now + timedelta(hours=hours)
    assert starts_new_evening(table.campaign, action, now) is starts


def test_preparing_between_games_doesnt_hide_the_gap(table):
    roll = parse(table.campaign, "Arne save").action
    table.now += timedelta(days=7)
    table("set Arne level=2", "note an idea")
    assert starts_new_evening(table.campaign, roll, table.now)
    table("session")
    assert not starts_new_evening(table.campaign, roll, table.now)


def test_the_campaigns_notes_are_undoable_and_no_rows(table):
    texts = ["", "The bell", "The great bell", "The great bell bell", "A bell"]
    for text in texts[1:]:
        table.act(a.WriteNotes(text))
    assert len(table.sentences()) == 1
    for text in reversed(texts):
        assert table.campaign.notes == text
        table("undo")


def test_mixed_dice_ask_the_table_and_roll_nothing_twice(table):
    table("add Mira")
    action, answers, mira = parse(table.campaign, "party save").action, [], table.id("Mira")

    def attempt():
        dice = PromptedDice(answers, lambda who: who == mira, Dice())
        return decide(table.campaign, action, dice, table.now)

    with pytest.raises(FaceNeeded) as needed:
        attempt()
    assert (needed.value.who, needed.value.sides, needed.value.can_say) == (mira, 20, True)
    (arnes,) = answers
    answers.append(True)
    assert [(roll.dice, roll.said) for roll in attempt().rolls] == [((arnes,), None), ((), True)]
