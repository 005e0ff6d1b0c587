import pytest
from PySide6.QtGui import QColor

from gmscreen.ui import theme
from gmscreen.ui.stage.chart import DistributionChart
from tests.table import Table
from tests.ui.gm import find, names, showing, words

PARTY = ("add Brand level=5 dex=2", "add Arne skill.archery=2 per=3")


def columns_in(widget, colour):
    """Where, from left to right, the widget is painted in this colour."""
    image = widget.grab().toImage()
    points = ((x, y) for x in range(image.width()) for y in range(image.height()))
    return sorted({x for x, y in points if _near(image.pixelColor(x, y), colour)})


def _near(one: QColor, other: QColor):
    return all(abs(a - b) < 24 for a, b in zip(one.getRgb(), other.getRgb(), strict=True))


def test_it_shows_what_it_understood_and_the_chance_before_enter(gm):
    before = gm.open("dwindling", *PARTY).log
    gm.type("/bra save dex +1")
    assert "Brand" in gm.message and "Luck (Dex) save" in gm.message and "80%" in gm.message
    assert gm.log == before and gm.dice.thrown == 0
    gm.type(" @ 16")
    assert "Success" in gm.message and gm.log == before
    gm.type("\n")
    assert gm.roll().success and gm.window.bar.field.text() == ""


def test_tab_completes_names_words_and_skills(gm):
    gm.open("dwindling", *PARTY).type("/ar\tta\tdiff\tarc\tperc\t")
    assert gm.focus.text().lower().split() == ["arne", "task", "difficult", "archery", "perception"]
    assert "42%" in gm.message


def test_up_and_down_walk_through_earlier_lines(gm):
    gm.open("none").type("/d6\n2d8\nd1")
    seen = []
    for key in ("Up", "Up", "Up", "Down", "Down"):
        gm.press(key)
        seen.append(gm.focus.text())
    assert seen == ["2d8", "d6", "d6", "2d8", "d1"]


def test_a_wrong_line_stays_with_its_fault_marked_and_a_suggestion(gm):
    before = gm.open("dwindling", *PARTY).log
    field = gm.window.bar.field
    gm.type("/Brand svae dex\n")
    assert field.text() == "Brand svae dex" and gm.log == before
    assert "svae" in gm.message and "save" in gm.message
    marked, width = (
        columns_in(field, theme.colours().failure),
        field.fontMetrics().horizontalAdvance,
    )
    assert width("Brand") < marked[0] < marked[-1] < width("Brand svae d")
    gm.type("\t")
    assert field.text() == "Brand save dex" and not columns_in(field, theme.colours().failure)


@pytest.mark.parametrize(
    ("line", "cause"), [("d1!", "never"), ("4d6r1", "ro"), ("d20 @ 21", "1 to 20")]
)
def test_a_refused_roll_says_why(gm, line, cause):
    gm.open("none").type(f"/{line}\n")
    assert cause in gm.message and gm.focus.text() == line and gm.log == []


def test_a_line_may_begin_with_slash_r_wherever_the_keyboard_is(gm):
    gm.open("dwindling", *PARTY).type("/r 2d6 @ 3 4\n")
    assert gm.roll().total == 7, gm.message
    gm.type("/roll d6 @ 2\n")
    assert gm.roll().total == 2


def test_odds_show_and_help_answer_and_log_nothing(gm):
    before = gm.open("dwindling", *PARTY).log
    gm.type("/odds Arne task difficult archery\n")
    assert "42%" in gm.message
    gm.type("show\n")
    assert "Brand" in words(gm.popup) and "Arne" in words(gm.popup)
    gm.press("Esc")
    gm.type("help\n")
    assert "retreat" in words(gm.dialog) and gm.log == before


def test_a_saved_roll_is_a_button_and_a_command(gm):
    gm.open("none").line("d20+4 vs 13 @ 2")
    gm.click("Other rolls")
    gm.choose("Save a roll")
    gm.type("Goblin arrow\n")
    gm.restart()
    gm.load_dice(9, 8)
    with gm.taking(clicks=1):
        gm.click("Goblin arrow, 60%")
    gm.line("goblin arrow")
    assert [(gm.roll(n).total, gm.roll(n).success) for n in (1, 2)] == [(13, True), (12, False)]
    gm.arrow(gm.window.bar, "Goblin arrow")
    gm.choose("Remove")
    assert names(gm.window.bar.saved) == []


def test_table_dice_are_asked_for_as_the_expression_explodes(gm):
    gm.open("none").tool("Table dice")
    gm.type("/2d6!+d4\n")
    asked = []
    for face in "66623":
        asked.append(gm.window.centre.prompt.headline.text().split()[1])
        gm.type(f"{face}\n")
        if len(asked) == 4:
            assert "6, 6, 6, 2" in gm.centre
    asked.append(gm.window.centre.prompt.headline.text().split()[1])
    gm.type("4\n")
    assert asked == ["d6"] * 5 + ["d4"] and gm.roll().total == 27


def test_the_chart_marks_the_target_and_what_meets_it(gm, qtbot):
    gm.open("none").type("/2d6 vs 10")
    assert showing(gm.window.bar, DistributionChart)
    gm.type("\n")
    (chart,) = showing(gm.window.centre, DistributionChart)
    qtbot.waitUntil(lambda: bool(columns_in(chart, theme.colours().accent)))
    lit = columns_in(chart, theme.colours().accent)
    assert lit[0] == pytest.approx(chart.width() * 8 / 11, abs=4)


def test_the_window_never_waits_for_slow_odds(gm):
    gm.open("none").type("/100d100kh50 vs 3000")
    assert "%" not in gm.message and "odds" in gm.message
    gm.type("\n")
    assert len(gm.roll().dice) == 100 and find(gm.window.centre, "Note")


def test_a_half_typed_line_waits_in_its_own_campaign(gm):
    gm.open("dwindling", "add Brand").type('/note The reeve, "Tom", lied ab')
    gm.restart()
    first, field = gm.window.files.path, gm.window.bar.field
    assert field.text() == 'note The reeve, "Tom", lied ab'
    gm.click(gm.card("Brand"), "Save")
    assert "Brand" in gm.window.status.last_said.text()
    gm.window.files.create(Table("toll").campaign)
    assert field.text() == gm.window.status.last_said.text() == ""
    gm.window.files.open(first)
    gm.click(field)
    gm.press("End")
    gm.type("out it\n")
    gm.restart()
    assert "lied about it" in gm.log[-1] and gm.window.bar.field.text() == ""
