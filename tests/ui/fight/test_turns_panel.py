import pytest
from gmscreen.ui.turns import TurnsPanel
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.table import Table
from tests.ui.side_panels import buttons, choose, click, controller_of, enter, play, popup, shown


@pytest.fixture
def turns(qtbot):
    table = Table("toll", "add Brand", "add Mira", "give mira red")
    return shown(qtbot, TurnsPanel(controller_of(table)), 320, 420)


def order(turns):
    rows = sorted(turns.fighters.rows.values(), key=lambda row: row.y())
    return [row.name.text() for row in rows]


def row_of(turns, name):
    return next(row for row in turns.fighters.rows.values() if row.name.text() == name)


def type_here(text):
    enter(text, QApplication.focusWidget())


def test_a_fight_begins_with_a_few_keys_and_steps_through_rounds(turns):
    assert turns.hint.isVisible()
    click(turns.party_button)
    type_here("goblin x2 hp=7")
    assert order(turns) == ["Brand", "Mira", "Goblin 1", "Goblin 2"]
    click(turns.roll_button)
    rolled = [int(row_of(turns, name).initiative.text()) for name in order(turns)]
    assert rolled == sorted(rolled, reverse=True)
    for _ in range(5):
        click(turns.next_button)
    assert turns.round.text() == "Round 2" and row_of(turns, order(turns)[0]).marker.text() == "▶"
    click(turns.back_button)
    assert turns.round.text() == "Round 1"
    click(turns.end_button)
    assert order(turns) == [] and turns.hint.isVisible()
    play(turns.controller, "undo")
    assert len(order(turns)) == 4


@pytest.mark.parametrize("line", ["goblin x999", "party goblin", "orc hp=many", "orc # big"])
def test_a_line_that_is_refused_stays_with_its_reason(turns, line):
    enter(line, turns.newcomers)
    assert turns.message.isVisible() and turns.newcomers.text() == line and order(turns) == []


def test_enter_leads_down_the_initiatives(turns):
    play(turns.controller, "turns add party", "turns add orc")
    click(row_of(turns, "Brand").initiative)
    for typed in ("4", "many", "18", "11"):
        type_here(typed)
    assert order(turns) == ["Mira", "Orc", "Brand"]
    assert [f.initiative for f in turns.controller.state.turns.lineup()] == [18, 11, 4]
    play(turns.controller, "undo")
    assert row_of(turns, "Orc").initiative.text() == ""


def test_rows_move_by_dragging_and_from_their_menu(turns):
    play(turns.controller, "turns add party", "turns add orc")
    brand = row_of(turns, "Brand")
    below_mira = QPoint(10, brand.height() * 2)
    QTest.mousePress(brand, Qt.MouseButton.LeftButton, pos=QPoint(10, 10))
    QTest.mouseMove(brand, below_mira)
    QTest.mouseRelease(brand, Qt.MouseButton.LeftButton, pos=below_mira)
    QApplication.processEvents()
    assert order(turns) == ["Mira", "Brand", "Orc"]
    click(row_of(turns, "Orc").more)
    choose("Move up")
    click(row_of(turns, "Mira").more)
    choose("Take out")
    assert order(turns) == ["Orc", "Brand"]


def test_the_loser_of_a_tie_is_offered_the_slot(turns):
    play(turns.controller, "turns add orc", "turns add party")
    play(turns.controller, *(f"turns set {who} initiative=9" for who in ("orc", "mira")))
    assert [row.name.text() for row in turns.fighters.rows.values() if row.tie.isVisible()] == [
        "Mira"
    ]
    click(buttons(turns)["Initiative slot: Luck 70 → 65"])
    assert order(turns) == ["Mira", "Orc", "Brand"] and not row_of(turns, "Mira").tie.isVisible()
    play(turns.controller, "undo", "set mira luck=2")
    assert not row_of(turns, "Mira").tie.isEnabled()


def test_damage_healing_and_new_hit_points(turns):
    play(turns.controller, "turns add orc")
    button = row_of(turns, "Orc").damage
    for typed, left in (("9", "9 hp"), ("4", "5 hp"), ("12", "✗ Down")):
        click(button)
        enter(typed)
        assert button.text() == left
    click(button)
    QTest.keyClicks(popup().focusWidget(), "3")
    click(buttons(popup())["Heal"])
    assert button.text() == "3 hp"


@pytest.mark.parametrize("kept", [False, True])
def test_a_soak_is_one_click_from_the_damage(turns, kept):
    play(turns.controller, "turns add mira" + " hp=20" * kept)
    turns.controller.desk.set_mode("table")
    click(row_of(turns, "Mira").damage)
    QTest.keyClicks(popup().focusWidget(), "9")
    click(buttons(popup())[" Soak 1d6 with Red"])
    turns.controller.desk.type_faces("4")
    soak = turns.controller.campaign.entries[-1]
    assert (soak.kind, soak.amount) == ("soak", 9)
    assert row_of(turns, "Mira").damage.text() == ("15 hp" if kept else "+ hp")
