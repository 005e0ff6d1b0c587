import pytest
from PySide6.QtCore import Qt

from gmscreen.campaign.rolls import RollRequest
from gmscreen.dice.sources import TypedDice
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll
from gmscreen.report.fortune import Fortune
from gmscreen.ui.fortune import FortunePanel
from tests.table import Table


@pytest.fixture
def panel(qtbot):
    table = Table("dwindling", "add Brand", "Brand save @ 20", "2d6", "session")
    controller = Controller(clock=lambda: table.now)
    controller.load(table.campaign)
    panel = FortunePanel(controller)
    qtbot.addWidget(panel)
    return panel


def save(panel, face):
    roll = MakeRoll(RollRequest("dwindling", "save"), panel.controller.state.order[0])
    panel.controller.attempt(roll, TypedDice([face]))


def tally(panel):
    return panel.odds.lines[0][1].text() if panel.odds.isVisible() else None


def test_it_follows_rolls_and_undo(panel, qtbot):
    panel.show()
    assert panel.hint.isVisible()
    save(panel, "3")
    qtbot.waitUntil(lambda: tally(panel) == "1 of 1, expected 0.6")
    assert panel.chart.accessibleDescription() == "Brand: 11 → 10"
    assert "Too few" in panel.faces["table"].verdict.text()
    assert not panel.faces["app"].isVisible()
    assert not panel.grab().isNull()
    panel.controller.undo()
    qtbot.waitUntil(panel.hint.isVisible)


def test_the_whole_campaign_and_another_die(panel, qtbot):
    save(panel, "3")
    panel.show()
    qtbot.keyClick(panel.scope, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: tally(panel) == "1 of 2, expected 1.1")
    assert panel.die.currentText() == "d20"
    qtbot.keyClick(panel.die, Qt.Key.Key_Up)
    assert panel.faces["app"].count.text().startswith("2 throws")
    save(panel, "20")
    qtbot.waitUntil(lambda: tally(panel) == "1 of 3, expected 1.6")
    assert panel.die.currentText() == "d6"


def test_nothing_is_counted_while_hidden_or_during_a_click(panel, qtbot, monkeypatch):
    counts = []
    monkeypatch.setattr(Fortune, "count", lambda *_: counts.append(1))
    save(panel, "3")
    qtbot.wait(200)
    assert not counts
    panel.show()
    save(panel, "3")
    assert len(counts) == 1
