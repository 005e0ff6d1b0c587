"""History, the rests and the cards, by mouse."""

import pytest

from gmscreen.ui.history.rest_view import RestView
from gmscreen.ui.history.window import HistoryWindow
from tests.ui.gm import settle, showing, words

LAST_WEEK = ("add Ana", "add Bo", "Ana save @ 1 # the dart", "Ana save @ 1", "2d6", "rest long")
TONIGHT = ("session", "Ana save dex @ 2", "Bo save @ 20")


@pytest.fixture
def history(gm):
    gm.open("dwindling", *LAST_WEEK, *TONIGHT).click(gm.dock("party"), "History")
    return gm.window.findChild(HistoryWindow)


def figures(table):
    return {line.name: line.cells for line in table.lines}


def test_each_span_changes_the_chart_and_the_ledger_together(gm, history):
    page = history.luck
    assert figures(page.ledger)["Ana"] == ("10", "·", "−1", "9")
    assert "Spent on Luck (Dex) save (1)" in words(history)
    assert "−1 since long rest" in words(gm.card("Ana"))
    gm.click(history, "The whole campaign")
    assert figures(page.ledger)["Ana"] == ("11", "+1", "−3", "9")
    course = "Ana: 11 → 10 → 9 (Long rest) → 10 (Session 2) → 9"
    assert page.chart.accessibleDescription().startswith(course)


def test_a_click_on_a_point_opens_its_row_in_its_own_session(gm, history):
    gm.click(history, "The whole campaign")
    chart = history.luck.chart
    gm.click(chart, at=chart.place_of(chart.figure.spots[0]).toPoint())
    assert "the dart" in gm.centre and not showing(gm.window, HistoryWindow)
    assert (gm.window.log.model.session, gm.window.log.view.current_row().note) == (1, "the dart")


def test_it_follows_play_and_undo(gm, history, qtbot):
    assert figures(history.luck.ahead)["Ana"] == ("45%", "18%", "6%", "2 long rests")
    gm.controller.undo()
    gm.controller.undo()
    qtbot.waitUntil(lambda: figures(history.luck.ahead)["Ana"][0] == "50%")
    assert figures(history.luck.ahead)["The whole party"][0] == "28%"


def test_the_dice_are_counted_over_the_span(gm, history):
    gm.click(history, "Dice")
    page = history.dice
    assert figures(page.odds)["Ana"][:3] == ("1", "1", "0.5")
    assert "Too few" in page.faces["table"].verdict.text() and not page.faces["app"].isVisible()
    gm.click(history, "The whole campaign")
    assert figures(page.odds)["Ana"][:2] == ("3", "3")
    gm.pick(history, "Size of die", "d6")
    assert page.faces["app"].count.text().startswith("2 throws")


@pytest.mark.parametrize("game", ["percentile", "toll", "destiny", "chips", "5e", "troika", "dice"])
def test_it_opens_under_any_game_and_forecasts_only_luck_that_wears_down(gm, game):
    gm.open(f"game:{game}", "add Ana", "sunrise", "Ana d20 vs 5").click(gm.dock("party"), "History")
    history = gm.window.findChild(HistoryWindow)
    assert ("What lies ahead" in words(history)) == (game == "troika")
    gm.click(history, "Close")
    settle()
    assert not showing(gm.window, HistoryWindow)


def test_the_menu_says_what_a_rest_would_restore_and_the_stage_what_it_did(gm):
    gm.open("dwindling", "add Ana", "add Bo", "Ana save @ 20", "Ana reroll @ 1", "party save @ 1 1")
    assert gm.window.log.model.cost(gm.controller.campaign.log.rows[-1]) == "−1 Luck: Ana, Bo"
    gm.tool("Rest")
    assert [item.strip() for item in gm.items[:5]] == [
        "Short rest",
        "Nothing to restore",
        "Long rest",
        "Luck +1 for Ana and Bo",
        "Rerolls +1 for Ana",
    ]
    gm.choose("Long rest")
    (view,) = showing(gm.window.centre, RestView)
    assert figures(view.table) == {
        "Ana": ("Luck 9 → 10, Rerolls 0 → 1", "2 Luck, 1 reroll"),
        "Bo": ("Luck 10 → 11", "1 Luck"),
    }


def test_a_rest_that_takes_dice_is_foretold_as_a_range(gm):
    gm.open("game:troika", "add Ash", "Ash lose luck 5").tool("Rest")
    assert "Luck +2 to +5 for Ash" in [item.strip() for item in gm.items]


def test_straight_after_a_rest_it_opens_on_the_session(gm):
    gm.open("dwindling", *LAST_WEEK).click(gm.dock("party"), "History")
    assert "Luck this session" in words(gm.window.findChild(HistoryWindow))


def test_a_rest_that_only_offers_healing_is_not_called_idle(gm):
    gm.open("game:5e", "add Ana hp=9", "add Bo hp=9", "add Cy hp=9", "damage Ana and Bo 3")
    gm.tool("Rest")
    assert gm.items[1].strip() == "Heal: Ana and Bo"
    gm.choose("Short rest")
    assert "Nobody's numbers changed." not in words(gm.window.centre)
