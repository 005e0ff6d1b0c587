from gmscreen.players.scene import Handout
from tests.ui.gm import names


def test_a_handout_opens_the_screen_and_one_click_takes_it_down(gm):
    gm.open("dwindling", "add Brand")
    assert "Take down the handout" not in names(gm.window)
    gm.controller.engine.show_handout(Handout(text="Bring salt"))
    screen = gm.window.players()
    assert screen.isVisible() and screen.scene.handout.text == "Bring salt"
    gm.click(gm.window, "Take down the handout")
    assert screen.isVisible() and screen.scene.handout is None


def test_the_menu_shows_the_players_their_hit_points_and_undo_takes_that_back(gm):
    gm.open("dwindling", "add Brand hp=26", "damage brand 13")
    gm.press("F5")
    screen = gm.window.players()
    assert screen.scene.seats[0].health == "bloodied"
    gm.menu("View", "Players see their hit points")
    assert screen.scene.seats[0].health == "♥ 13/26"
    gm.press("Ctrl+Z")
    assert screen.scene.seats[0].health == "bloodied"


def test_a_long_handout_is_shown_whole_a_page_at_a_time(gm):
    gm.open("dwindling", "add Brand")
    text = " ".join(f"The water has reached step {n} of the crypt." for n in range(70))
    foot = gm.window.statusBar()
    height = foot.sizeHint().height()
    gm.controller.engine.show_handout(Handout("Letter", text))
    screen = gm.window.players()
    assert "more than one page" in foot.last_said.text()
    assert foot.sizeHint().height() == height
    pages = [screen.scene.handout.text]
    while screen.page.has_more:
        gm.click(gm.window, "Next page ›")
        pages.append(screen.scene.handout.text)
    assert len(pages) > 2 and " ".join(pages) == text
    assert all(page.endswith("crypt.") for page in pages)
    gm.click(gm.window, "‹ Previous page")
    gm.controller.refresh()
    assert screen.scene.handout.text == pages[-2]
    gm.controller.engine.show_handout(Handout(text="Bring salt"))
    assert screen.scene.handout.text == "Bring salt" and "Next page ›" not in names(gm.window)


def test_pages_are_turned_only_while_the_screen_is_open(gm):
    gm.open("dwindling", "add Brand")
    gm.controller.engine.show_handout(Handout(text="Bring salt. " * 300))
    for is_open in (False, True):
        gm.press("F5")
        assert ("Next page ›" in names(gm.window)) == is_open


def test_a_handout_brings_the_screen_forward_and_closing_it_is_told(gm, monkeypatch):
    gm.open("dwindling", "add Brand")
    gm.press("F5")
    raised = []
    monkeypatch.setattr(gm.window.players(), "raise_", lambda: raised.append(True))
    gm.controller.engine.show_handout(Handout(text="Bring salt"))
    assert raised == [True]
    gm.press("F5")
    assert "is closed" in gm.window.statusBar().last_said.text()
    gm.press("F5")
    assert gm.window.statusBar().last_said.text() == "The players' screen is open."
