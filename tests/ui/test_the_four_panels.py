"""The first tile, its sample, and the chip tray."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest

from gmscreen.disk.folders import campaigns_folder
from gmscreen.ui.chips.deal_view import DealView
from tests.ui.gm import names, settle, showing, words


def in_view(gm):
    return {name for name, dock in gm.window.layouts.docks.items() if dock.is_in_view()}


def drag(gm, source, target):
    handle, left = gm.window.windowHandle(), Qt.MouseButton.LeftButton
    start, end = (w.mapTo(gm.window, w.rect().center()) for w in (source, target))
    QTest.mousePress(handle, left, pos=start)
    QTest.mouseMove(handle, end)
    QTest.mouseRelease(handle, left, pos=end)
    settle()


def test_the_first_sample_shows_all_four_panels_with_a_roll_to_turn(gm):
    gm.start().click("Try a sample of Luck")
    assert in_view(gm) == {"party", "ladder", "chips", "log"}
    assert "Short by 2" in gm.centre
    gm.click("Red +3 makes 11")
    assert gm.roll().success and gm.controller.campaign.session_number == 1
    log = gm.window.log
    line = log.view.delegate.line(log.model.rows[-1], 900)
    assert "Red chip +3 turned it" in [piece.text for piece in line.pieces]


def test_a_sample_joins_the_gms_campaigns_only_once_it_is_kept(gm):
    gm.start().click("Try a sample of Luck")
    gm.menu("File", "Try a sample", "Fate")
    gm.line("note We played on")
    gm.restart()
    assert "We played on" in gm.log[-1]
    gm.menu("File", "Try a sample", "Fate")
    assert "We played on" not in gm.log[-1] and not list(campaigns_folder().glob("*.json"))
    (played,) = gm.window.files.recent()
    gm.menu("File", "Open recent", f"{played.stem}  (a sample")
    assert list(played.parent.glob("*.json")) == [played]
    gm.click("Keep this sample")
    assert gm.window.files.recent() == list(campaigns_folder().glob("*.json")) != []
    assert not played.exists()
    kept = gm.window.files.path
    assert "Keep this sample" not in names(gm.window)
    gm.menu("File", "Try a sample", "Fate")
    assert "We played on" not in gm.log[-1]
    gm.window.files.open(kept)
    assert "We played on" in gm.log[-1]


def test_the_panels_menu_switches_a_rule_on_as_one_undo(gm):
    before = gm.open("game:pf2e", "add Brand").state
    for title, dock in (("Task ladder", "ladder"), ("Chip tray", "chips")):
        gm.option(gm.window.status, "Panels", title)
        assert dock in gm.state.settings.rules and dock in in_view(gm)
        gm.press("Ctrl+Z")
        assert gm.state == before and dock not in in_view(gm)


def test_a_sunrise_shows_each_face_with_its_chip(gm):
    gm.open("game:luck", "add Arne", "add Tam quality=tragic").load_dice(1, 2, 3, 3)
    gm.click("Deal at sunrise")
    (view,) = showing(gm.window.centre, DealView)
    drawn = "Arne drew White, Red and Blue (rolled 1, 2, 3); Tam drew Red (rolled 3)"
    assert view.draws.accessibleName() == drawn


def test_a_chip_is_dragged_to_another_line_or_card(gm):
    gm.open("game:luck", "add Arne red=2", "add Mira", "add Tam")
    drag(gm, gm.chip("Arne", "red"), gm.window.chips.holders[gm.id("Mira")])
    drag(gm, gm.chip("Arne", "red"), gm.window.centre)
    drag(gm, gm.chip("Mira", "red"), gm.card("Tam"))
    assert [gm.sheet(who, "chips") for who in ("Arne", "Mira", "Tam")] == [
        {"red": 1},
        {},
        {"red": 1},
    ]
    assert gm.popup is None


def test_the_tray_says_what_the_chip_under_the_pointer_buys(gm):
    chip = gm.open("game:luck", "add Arne green=1").chip("Arne", "green")
    QTest.mouseMove(gm.window.windowHandle(), chip.mapTo(gm.window, chip.rect().center()))
    uses = "Green: +10 to a roll, 2d6 less damage, a die 3 sizes larger or advancement"
    assert uses in words(gm.window.chips)


def test_the_headings_are_whole_when_the_window_first_opens(gm):
    gm.start().click("Try a sample of Luck")
    gm.restart()
    for name in in_view(gm):
        tabs = gm.dock(name).heading.tabs
        assert tabs.width() >= tabs.sizeHint().width(), name


def test_the_party_is_healed_from_the_rest_menu_while_anyone_is_hurt(gm):
    hurt = ("add Wren hp=20", "add Bo hp=9", "add Cy", "damage Wren 5", "damage Bo 2")
    gm.open("game:luck", *hurt).option(gm.window.toolbar, "Rest", "Heal the party")
    assert [gm.sheet(name, "hp") for name in ("Wren", "Bo")] == [20, 9]
    healed = gm.controller.campaign.log.rows[-1]
    assert [blow.taken for blow in healed.entry.blows] == [5, 2]
    gm.tool("Rest")
    assert "Heal the party in full" not in gm.items


def test_a_click_on_a_card_does_not_lay_the_window_out_again(gm):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            seen.append(event.type())
            return False

    gm.open("game:luck", "add Bo", "add Isolde").load_dice(1, 1)
    gm.click(gm.card("Bo"), "Luck save")
    seen, watcher = [], Watcher()
    gm.window.installEventFilter(watcher)
    gm.click(gm.card("Isolde"), "Luck save")
    assert QEvent.Type.UpdateRequest in seen and QEvent.Type.LayoutRequest not in seen


def test_on_their_turn_a_characters_chips_pools_and_skills_are_under_their_card(gm):
    sheet = ("add Bo skill.archery=adept", "give Bo red", "fight rat hp=4", "turns roll @ 20 1")
    block = gm.open("game:luck", *sheet, "next").dock("stat-block")
    assert {"Bo: 1 Red chip", "Clarity: 3 of 3", "Archery +3"} <= {*names(block)}
    gm.option(block, "Bo: 1 Red chip", "Spend 1")
    assert "Bo: 1 Red chip" not in names(block)
    gm.click(block, "Archery")
    gm.click("Simple")
    assert gm.roll().request.choice("skill").lower() == "archery"


def test_the_first_deal_of_a_story_is_for_its_first_day(gm):
    gm.open("game:luck", "add Arne", "note We set out").click("Deal at sunrise")
    assert (gm.state.day, sum(gm.sheet("Arne", "chips").values())) == (1, 3)
    gm.click("Deal at sunrise")
    assert (gm.state.day, sum(gm.sheet("Arne", "chips").values())) == (2, 6)


def test_a_first_deal_after_some_play_starts_a_new_day(gm):
    gm.open("game:luck", "add Arne", "Arne save @ 20").click("Deal at sunrise")
    assert gm.state.day == 2


def test_chips_that_wrap_are_whole(gm):
    gm.open("game:luck", "add Arne white=3 red=3", "add Mira red=1")
    for _ in range(3):
        gm.line("give Arne blue")
    settle()
    white, blue = gm.chip("Arne", "white"), gm.chip("Arne", "blue")
    gm.click(gm.chip("Mira", "red"))
    assert blue.y() > white.y() and blue.parent().rect().contains(blue.geometry())


def test_dragging_a_chip_leaves_the_selection_alone(gm):
    gm.open("game:luck", "add Arne", "add Mira red=1")
    drag(gm, gm.chip("Mira", "red"), gm.window.chips.holders[gm.id("Arne")])
    assert (gm.sheet("Arne", "chips"), gm.controller.selected) == ({"red": 1}, gm.id("Arne"))
