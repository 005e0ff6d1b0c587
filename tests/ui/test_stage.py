"""What the stage shows of a row, and what it lets the GM do next."""

from datetime import timedelta

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from gmscreen.campaign.entries import Rested
from gmscreen.play.actions import Fix
from gmscreen.ui.bar.field import CommandField
from gmscreen.ui.history.rest_view import RestView
from gmscreen.ui.widgets import Label
from gmscreen.wording import row_words
from tests.ui.gm import find, names, settle, words
from tests.ui.looks import clipped, scrolled

PARTY = ("add Brand level=5", "add Mira level=3", "add Wren")
LONG = "The ferryman rows them over on credit: twelve silver by the new moon, or a song " * 2


def in_the_log(gm, place):
    view = gm.window.log.view
    return view.delegate.line(gm.window.log.model.rows[place], view.columnWidth(0))


def marks(gm, place):
    return {(piece.text, piece.ink) for piece in in_the_log(gm, place).pieces}


def test_results_are_marked_alike_on_the_stage_and_in_the_log(gm):
    view = gm.open("percentile", "add Dorn luck=9").window.centre.roll_view
    for line, outcome, ink in (
        ("Dorn luck hard @ 9", "★ Extreme success", "gold"),
        ("Dorn luck hard @ 22", "✓ Hard success", "success"),
        ("Dorn luck hard @ 23", "✗ Only regular", "amber"),
        ("Dorn luck hard @ 46", "✗ Failure", "failure"),
        ("d20+1 vs 10 @ 20", "★ Success", "gold"),
        ("d20 dis vs 10 @ 20 12", "✓ Success", "success"),
        ("d20 under 20 @ 20", "✓ Success", "success"),
    ):
        gm.line(line)
        assert view.outcome.text() == outcome and (outcome, ink) in marks(gm, -1)


def test_a_cost_is_a_badge_and_a_d100_shows_its_thresholds(gm):
    view = gm.open("toll", "add Wren", "Wren luck @ 68").window.centre.roll_view
    assert view.badges.text() == "Toll 0 → 1" and view.badges.isVisible()
    assert view.thresholds.isVisible()
    assert view.thresholds.accessibleName() == "Rolled 68. Needs 70"
    gm.line("d20")
    assert not view.badges.isVisible() and not view.thresholds.isVisible()


def test_each_kind_of_dice_is_drawn_its_own_way(gm):
    view = gm.open("game:light-and-shadow", "add Ana", "d6 @ 5").window.centre.roll_view
    assert view.dice.accessibleName() == "d6 shows 5"
    assert "5" not in gm.centre and not view.chart.isVisible()
    gm.line("2d6 @ 5 1")
    assert view.outcome.text() == "6" and view.chart.isVisible()
    gm.line("Ana action vs 12 @ 4 9")
    light, shadow = view.dice.dice
    assert (light.caption, shadow.caption) == ("Light", "Shadow") and light.ink != shadow.ink
    gm.line("3x d20+20 vs 22 @ 1 2 3")
    assert [(die.face, die.caption) for die in view.dice.dice] == [
        ("21", "✗"),
        ("22", "✓"),
        ("23", "✓"),
    ]


def test_the_pad_tints_what_succeeds_and_lays_a_d100_out_in_tens(gm):
    gm.open("percentile", "add Dorn luck=9").tool("Table dice")
    gm.type("/Dorn luck hard\n")
    pad = gm.window.centre.prompt.pad
    assert list(pad.tints) == list(range(1, 23)) and pad.tints[9] > pad.tints[10]
    assert pad.cell(1).left() == pad.cell(11).left() == pad.cell(91).left()
    assert clipped(gm.window.centre) == scrolled(gm.window.middle) == []
    gm.type("00 1\n")
    assert gm.roll().total == 1


def test_the_total_button_takes_what_is_typed_or_what_comes_next(gm):
    gm.open("none", "add Ana").tool("Table dice")
    gm.type("/2d6\n7")
    gm.click(gm.window.centre, "Total")
    gm.type("/2d6\n")
    gm.click(gm.window.centre, "Total")
    gm.type("4\n")
    assert [gm.roll(n).total for n in (0, 1)] == [7, 4]
    gm.click("d6")
    assert "Total" not in names(gm.window.centre)


def test_made_it_asks_odd_or_even_once(gm):
    gm.open("toll", "add Wren").tool("Table dice")
    gm.type("/Wren luck\nm")
    assert "odd or even" in gm.centre
    gm.click(gm.window.centre, "Odd")
    assert gm.sheet("Wren") == 71 and "Odd" not in names(gm.window.centre)
    gm.press("Ctrl+Z")
    gm.click(gm.window.centre, "Even")
    assert (gm.sheet("Wren"), gm.table("toll")) == (70, 1)


def test_each_of_a_group_is_asked_what_made_it_left_open(gm):
    gm.open("game:light-and-shadow", "add Wren", "add Ode", "add Tam").tool("Table dice")
    gm.type("/party action vs 12\nmf")
    gm.click(gm.member("Ode"), "Light")
    gm.type("2 9\n")
    asked = ["Light" in names(gm.member(name)) for name in ("Wren", "Ode", "Tam")]
    assert asked == [True, False, False]
    gm.click(gm.member("Wren"), "Shadow")
    assert "Light 0 → 1" in gm.log[-1] and "Shadow 0 → 2" in gm.log[-1]


def test_a_groups_lines_stay_where_they_are_until_its_verdict_leads_them(gm):
    gm.open("dwindling", *PARTY).tool("Table dice")
    gm.click("Party save")

    def places():
        members = gm.window.centre.group.members.values()
        return [member.leave.mapTo(gm.window, QPoint()) for member in members]

    before = places()
    for key in "mf":
        gm.type(key)
        assert places() == before
    gm.type("m")
    centre = gm.window.centre
    assert centre.verdict.text() == "2 of 3 made it" and centre.verdict.y() < centre.group.y()


def test_a_double_click_pays_for_one_way_out(gm):
    gm.open("none", "add Ana red=2", "Ana task simple guile @ 1")
    button = gm.window.centre.ways.buttons[0]
    spot = button.mapTo(gm.window, button.rect().center())
    QTest.mouseDClick(gm.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert gm.sheet("Ana", "chips") == {"red": 1} and gm.ways[0].startswith("Red +3")


@pytest.mark.parametrize("where", ["stage", "log"])
def test_a_roll_that_a_mend_has_outdated_is_judged_again_in_one_click(gm, where):
    gm.open("dwindling", *PARTY, "Brand save @ 1", "Brand save @ 13")
    gm.log_row(-2, dots=True)
    gm.choose("Strike out")
    assert ("⚠ Update the results", "amber") in marks(gm, -1) and not gm.roll().success
    if where == "stage":
        gm.log_row(-1)
        gm.click(gm.window.centre, "Update the results")
    else:
        view = gm.window.log.view
        area = view.visualRect(view.model().index(view.model().rowCount() - 1))
        gm.click(view.viewport(), at=QPoint(in_the_log(gm, -1).update_mark[20], area.center().y()))
    assert gm.roll().success and gm.sheet("Brand") == 12
    assert not in_the_log(gm, -1).update_mark and "Update the results" not in names(
        gm.window.centre
    )
    gm.press("Ctrl+Z")
    assert in_the_log(gm, -1).update_mark


def test_the_note_box_says_who_sees_what_and_keeps_an_aside_private(gm, qtbot):
    gm.open("dwindling", *PARTY, "Brand save @ 1").press("N")
    assert "Note: the players see it |" in words(gm.popup)
    gm.type("the door\tMira is the spy\n")
    row = gm.controller.shown_row()
    assert (row.note, row.aside) == ("the door", "Mira is the spy")
    assert "Mira is the spy" in gm.centre and ("◐ Mira is the spy", "secret") in marks(gm, -1)
    gm.click("Search the log")
    gm.type("spy")
    qtbot.waitUntil(lambda: gm.window.log.model.rows == [row])
    gm.click(gm.window.centre, "Note")
    gm.fill("Aside", "")
    gm.press("Backspace", "Return")
    assert (gm.controller.shown_row().note, gm.controller.shown_row().aside) == ("the door", "")


def test_what_is_typed_in_the_note_box_is_kept_however_it_is_left(gm):
    gm.open("dwindling", *PARTY, "Brand save @ 1").press("N")
    gm.type("left by a click")
    QTest.mouseClick(gm.popup.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(-20, -20))
    settle()
    assert gm.popup is None and gm.controller.shown_row().note == "left by a click"
    gm.click(gm.dock("log"), "Note")
    gm.type("\tonly an aside")
    gm.controller.finish_typing.emit()
    row = gm.controller.campaign.log.rows[-1]
    assert (row.note, row.secret) == ("only an aside", True)


def test_with_secret_on_the_box_of_an_open_row_takes_an_aside(gm):
    gm.open("dwindling", *PARTY, "Brand save @ 1").press("S", "N")
    gm.type("a mimic\n")
    assert (gm.controller.shown_row().note, gm.controller.shown_row().aside) == ("", "a mimic")


def test_pins_are_told_next_week_until_they_are_unpinned(gm):
    gm.open("dwindling", *PARTY, "note They reach the mill", "Brand save @ 1 # the wave")
    gm.click(gm.window.centre, "Note")
    gm.click("Pin: remind me next session")
    gm.click("Save")
    gm.click(gm.dock("log"), "Note")
    gm.type("Twelve silver is owed")
    gm.click("Pin: remind me next session")
    gm.click("Save")
    assert [("Pinned", "accent") in marks(gm, n) for n in (-3, -2, -1)] == [False, True, True]
    gm.restart(days=7)
    gm.click(gm.card("Brand").heading)
    assert gm.centre.startswith("Last time Session 1") and gm.ways == []
    for told in ("They reach the mill", "the wave", "Twelve silver", "Brand: Luck 12 of 13"):
        assert told in gm.centre
    gm.click(gm.window.centre, "Unpin")
    gm.choose("Brand: Luck save")
    pinned, story = gm.centre.split("What happened")
    assert "the wave" not in pinned and "the wave" in story
    gm.press("R")
    gm.click(gm.dock("log"), "Filter")
    gm.choose("Kind", "Pinned")
    assert gm.log == ["Note · Twelve silver is owed."]
    gm.log_row(0, dots=True)
    gm.choose("Unpin")
    assert gm.log == [] and gm.state.pins == ()


def test_last_time_marks_what_the_players_have_not_seen(gm):
    gm.open("dwindling", *PARTY, "note At the mill", "secret mark Brand cursed")
    gm.restart(days=7)
    assert "| At the mill |" in gm.centre and "| ◐ Brand: (Secret) Cursed" in gm.centre


def test_a_free_way_out_is_named_on_its_line_and_moves_no_button(gm):
    gm.open("game:5e", "add Mira hp=9", "add Pip hp=9 halfling=1", "party save dex vs 13 @ 5 1")
    lines = [gm.member(name).line for name in ("Mira", "Pip")]
    assert ["Lucky is free" in line.accessibleName() for line in lines] == [False, True]
    damage = find(gm.window.centre, "Damage")
    before = damage.mapTo(gm.window, QPoint())
    gm.click(lines[1])
    assert gm.ways and damage.mapTo(gm.window, QPoint()) == before


def test_a_fight_takes_the_stage_from_the_rolls_before_it(gm):
    gm.open("game:lfg", "add Brand hp=9", "add Mira hp=4", "Brand save @ 20", "damage Mira 4")
    gm.line("fight ogre")
    gm.raise_dock("party")
    gm.click(gm.card("Brand").heading)
    assert "ogre" in gm.centre.lower() and gm.ways == []
    gm.tool("Table dice")
    gm.type("/party save\n")
    lines = [gm.member(name).line.accessibleName() for name in ("Brand", "Mira")]
    assert ["Down" in line for line in lines] == [False, True]


def test_a_counted_die_shows_its_face(gm):
    view = gm.open("game:lfg", "d20<=7 @ 5").window.centre.roll_view
    assert view.dice.accessibleName() == "d20 shows 5" and view.working.text() == "5 → 1"


def test_a_new_session_opens_on_last_time_and_the_same_evening_on_its_roll(gm):
    gm.open("dwindling", *PARTY)
    assert "Nothing rolled yet" in gm.centre
    gm.press("R")
    gm.restart(hours=1)
    assert gm.centre.startswith("Brand Luck save")
    gm.line("session")
    assert gm.centre.startswith("Last time Session 1")
    gm.press("Ctrl+Z")
    assert gm.centre.startswith("Brand Luck save")
    gm.now += timedelta(days=7)
    gm.press("R")
    gm.press("Ctrl+Z")
    assert gm.centre.startswith("Last time Session 1")
    gm.line("fight ogre")
    assert "Last time" not in gm.centre and "ogre" in gm.centre.lower()


def test_a_long_row_wraps_and_a_click_shows_all_of_it_from_any_session(gm):
    gm.open("dwindling", *PARTY, f"Brand save @ 1 # {LONG * 2}", f"note {LONG[:90]}", "session")
    gm.window.log.show_session(1)
    settle()
    view, last = gm.window.log.view, len(gm.window.log.model.rows) - 1
    assert in_the_log(gm, -1).whole and not in_the_log(gm, -2).whole
    assert view.rowHeight(last - 1) > view.rowHeight(last) > view.rowHeight(0)
    gm.log_row(-2)
    assert (LONG * 2).strip() in gm.centre and clipped(gm.window.centre) == []
    assert gm.ways == []


def test_the_log_has_each_characters_colour_and_filters_fights(gm):
    lines = ("add Brand hp=20 ac=10", "add Mira", "Mira save", "Brand save", "d6")
    gm.open("game:lfg", *lines, "fight ogre club=+4/2d8", "ogre attack Brand")
    dots = [in_the_log(gm, place).dot for place in (-5, -4, -3)]
    assert [dot and dot[1] for dot in dots] == [1, 0, None]
    gm.click(gm.dock("log"), "Filter")
    gm.choose("Kind", "Fights")
    assert len(gm.log) == 2 and "Club" in gm.log[-1]


def test_a_feature_plugs_in_a_view_and_a_strip(gm):
    class Telling(Label):
        def show_row(self, row):
            self.show_text(f"Row {row.id} of its own")

    centre = gm.open("dwindling", *PARTY).window.centre
    centre.add_view(lambda row: isinstance(row.entry, Rested), Telling, heading=False)
    centre.add_strip(lambda row: bool(row.rolls), Telling)
    gm.line("rest short")
    assert gm.centre == f"Row {gm.controller.shown_id} of its own"
    gm.line("Brand save @ 1")
    assert "Success" in gm.centre and gm.centre.count("of its own") == 1 and find(centre, "Note")


@pytest.mark.parametrize(
    ("mend", "left"), [("Mira reroll @ 20", (17, 17)), ("Brand fix @ 1", (13, 13))]
)
def test_damage_is_judged_again_when_a_save_against_it_turns(gm, mend, left):
    party = ("add Brand hp=20", "add Mira hp=20 inspiration=1")
    gm.open("game:5e", *party, "party save vs 13 @ 15 5", "damage party 7 half")
    assert not in_the_log(gm, -1).update_mark
    gm.line(mend)
    assert in_the_log(gm, -1).update_mark
    gm.log_row(-1)
    gm.click(gm.window.centre, "Update the results")
    assert (gm.sheet("Brand", "hp"), gm.sheet("Mira", "hp")) == left
    assert not in_the_log(gm, -1).update_mark


def test_a_row_says_that_its_question_is_unanswered(gm):
    gm.open("toll", "add Ana", "Ana luck @ pass")
    assert ("? Unanswered", "amber") in marks(gm, -1)
    gm.click(gm.window.centre, "Odd")
    assert ("? Unanswered", "amber") not in marks(gm, -2)


def test_tonights_session_can_be_started_before_its_first_roll(gm):
    gm.open("game:pf2e", "add Kyra", "Kyra d20", "Kyra spend hero").restart(days=7)
    gm.click(gm.window.centre, "Start tonight")
    assert gm.controller.campaign.session_number == 2
    assert gm.centre.startswith("Last time Session 1")
    assert "Start tonight" not in names(gm.window.centre)
    gm.line("Kyra spend hero")
    assert gm.controller.campaign.session_number == 2 and gm.log[-1].endswith("1 → 0.")


def test_a_rest_tells_what_an_npc_spent_before_it(gm):
    gm.open("dwindling", "add Bo", "add Grask npc", "Grask save @ 2").line("rest long")
    (line,) = gm.window.centre.findChild(RestView).table.lines
    assert line.cells == ("Luck 10 → 11", "1 Luck")


def test_a_fight_reopens_on_whoever_has_the_turn(gm):
    gm.open("game:5e", "add Anya", "add Cora", "fight wolf hp=9", "turns roll @ 5 18 2", "next")
    gm.line("Anya d6")
    gm.restart(minutes=5)
    assert gm.controller.selected == gm.state.turns.current == gm.id("Cora")


def test_the_news_of_a_new_session_gives_way_to_play(gm):
    gm.open("dwindling", "add Bo", "Bo save").restart(days=7)
    gm.line("Bo save")
    assert "Continue the last one" in names(gm.window.centre)
    for _ in range(3):
        gm.line("Bo save")
    assert "Continue the last one" not in names(gm.window.centre)


@pytest.mark.parametrize(("face", "offers"), [(6, 1), (5, 0)])
def test_a_die_is_put_forward_only_if_it_can_save_the_roll(gm, face, offers):
    gm.open("game:5e", "add Mira hp=9", "damage Mira 9", f"Mira death-save @ {face}")
    assert "Failure" in gm.centre
    assert ["Bless" in way for way in gm.ways] == [True] * offers


@pytest.mark.parametrize("sequel", ["damage party 7 half", "mark Mira prone", ""])
def test_a_phones_late_chip_takes_the_stage_if_it_makes_a_later_row_wrong(gm, sequel):
    gm.open("dwindling", "add Brand hp=20", "add Mira hp=20 red=1", "party save @ 1 13")
    save = gm.controller.shown_id
    for line in filter(None, (sequel, "d6")):
        gm.line(line)
    engine = gm.controller.engine
    engine.submit(engine.read("Mira chip red").action, by=gm.id("Mira"))
    assert (gm.controller.shown_id == save) == bool(sequel)
    if sequel.startswith("damage"):
        gm.click(gm.window.centre, "Update the results")
        assert gm.sheet("Mira", "hp") == 17


def test_last_time_begins_every_private_line_with_the_same_mark(gm):
    gm.open("dwindling", *PARTY, "Brand save", "secret pin The duke did it").restart(days=7)
    assert "| ◐ The duke did it" in gm.centre


def test_damage_that_all_have_saved_against_says_that_it_was_halved(gm):
    gm.open("dwindling", "add Ana hp=20", "add Bo hp=20", "party save @ 2 2")
    gm.click(gm.window.centre, "Damage to all…")
    gm.fill("Damage", "9")
    gm.click(gm.popup, "Deal the damage")
    assert row_words(gm.state, gm.controller.campaign.log.rows[-1]).outcome == "9 each, halved"


def test_correcting_what_was_said_asks_for_the_result(gm):
    gm.open("dwindling", "add Ana", "Ana save @ failed")
    gm.controller.do(Fix(gm.state.party()[0], new_faces=True))
    assert "The right result, in place of what was said" in gm.centre


def test_a_stray_line_is_cleared_by_mouse(gm):
    field = gm.open("dwindling").window.findChild(CommandField)
    field.setText("75")
    field.findChild(QToolButton).click()
    assert not field.text()
