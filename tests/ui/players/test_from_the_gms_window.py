from gmscreen.model.controller import Handout
from tests.ui.gm import names


def test_a_handout_opens_the_screen_and_one_click_takes_it_down(gm):
    gm.open("dwindling", "add Brand")
    assert "Take down the handout" not in names(gm.window)
    gm.controller.show_handout(Handout(text="Bring salt"))
    screen = gm.window.players()
    assert screen.isVisible() and screen.scene.handout.text == "Bring salt"
    gm.click(gm.window, "Take down the handout")
    assert screen.isVisible() and screen.scene.handout is None


def test_the_menu_shows_the_players_their_hit_points_and_undo_takes_that_back(gm):
    gm.open("dwindling", "add Brand hp=26", "damage brand 8")
    gm.press("F5")
    screen = gm.window.players()
    assert screen.scene.seats[0].health == "hurt"
    gm.menu("View", "Players see their hit points")
    assert screen.scene.seats[0].health == "♥ 18/26"
    gm.press("Ctrl+Z")
    assert screen.scene.seats[0].health == "hurt"
