from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

from gmscreen.model import players_feed
from gmscreen.ui.players import PlayersWindow
from tests.table import Table
from tests.ui.side_panels import controller_of, play

TABLE = (
    "add Brand level=5",
    "add Mira level=4",
    "add Spy npc level=3",
    "counter Doom table max=6",
    "give mira red",
    "give spy blue",
    "turns add party",
    "turns add ogre hp=30",
    "next",
    "brand save @ 5 # the dart trap",
)


def opened(qtbot, table):
    controller = controller_of(table)
    window = PlayersWindow(controller)
    qtbot.addWidget(window)
    window.toggle()
    qtbot.waitExposed(window)
    return window, controller


@pytest.fixture
def players(qtbot):
    return opened(qtbot, Table("dwindling", *TABLE))


def on_screen(window):
    """What has really been painted, where `grab` would paint it all afresh."""
    QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage()


@pytest.mark.parametrize(
    "lines",
    [
        ("secret d20",),
        ("secret note The ferryman lies",),
        ("secret mira save @ 2",),
        ("secret mira save @ 20", "mira reroll @ 14", "mira chip red", "mira note the curse"),
        ("secret mira save @ 20", "mira fix @ 1", "mira fix as brand", "brand strike"),
        ("secret party save @ 1 1", "undo", "redo"),
        ("secret gain doom", "secret mira spend red", "secret brand lose luck 2"),
        ("spy save @ 20", "spy reroll @ 1", "spy spend blue", "give spy red", "spy lose luck"),
        ("add Assassin npc", "set assassin level=9", "turns add assassin", "remove spy"),
        ("damage ogre 7", "notes The ferryman is the spy"),
    ],
)
def test_not_a_pixel_tells_of_a_secret(players, lines):
    window, controller = players
    before = on_screen(window)
    for line in lines:
        play(controller, line)
        assert on_screen(window) == before, line
    play(controller, "d20")
    assert on_screen(window) != before


def alike(one, other):
    """Drawn a second time, the edges of very large letters come out a shade different."""
    channels = zip(bytes(one.constBits()), bytes(other.constBits()), strict=True)
    return one == other or all(abs(a - b) < 16 for a, b in channels)


def test_hiding_takes_a_roll_back_and_revealing_shows_it(players):
    window, controller = players
    before = on_screen(window)
    play(controller, "mira save @ 3")
    rolled = on_screen(window)
    play(controller, "hide")
    assert alike(on_screen(window), before) and not alike(before, rolled)
    play(controller, "reveal")
    assert alike(on_screen(window), rolled)


def test_repainting_what_changed_gives_the_whole_picture(players):
    window, controller = players
    for line in ("mira save @ 20", "mira reroll @ 1", "next", "gain doom", "sunrise", "away mira"):
        play(controller, line)
        assert alike(on_screen(window), window.grab().toImage()), line


def test_it_shows_the_party_the_roll_and_the_turn(players):
    window, controller = players
    scene = window.scene
    assert [(s.name, s.luck, s.chips) for s in scene.seats] == [
        ("Brand", 12, ()),
        ("Mira", 12, (("red", 1),)),
    ]
    assert (scene.result.face, scene.result.outcome) == ("5", "✓ Success")
    assert (scene.heading.turn, scene.heading.after) == ("Brand", "Round 1 · Next player: Mira")
    assert scene.heading.counters == (("Doom", "0 / 6"),)
    play(controller, "turns add spy", "next", "next", "next")
    assert window.scene.heading.turn == "GM"
    play(controller, "set spy shown")
    assert window.scene.heading.turn == window.scene.seats[-1].name == "Spy"


def test_blank_is_black_whatever_happens(players):
    window, controller = players
    window.set_blank(True)
    play(controller, "mira save @ 1")
    black = on_screen(window)
    black.fill(Qt.GlobalColor.black)
    assert on_screen(window) == black
    window.set_blank(False)
    assert on_screen(window) != black


def test_hidden_it_does_no_work_and_then_catches_up(players, monkeypatch):
    window, controller = players
    heard = []
    window.visibility_changed.connect(heard.append)
    window.toggle()
    with monkeypatch.context() as patch:
        patch.setattr(players_feed.PlayersView, "add", lambda *_: pytest.fail("It worked"))
        play(controller, "mira save @ 7")
    window.toggle()
    assert window.scene.result.who == "Mira" and heard == [False, True]


def test_the_display_and_the_parts_are_chosen_from_the_menu(players):
    window, controller = players
    assert not window.isFullScreen()
    menu = QMenu()
    window.fill_menu(menu)
    for start in ("Chips", "Full screen on display 1"):
        next(a for a in menu.actions() if a.text().startswith(start)).trigger()
    assert window.isFullScreen() and window.scene.seats[1].chips is None
    assert window.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    assert PlayersWindow(controller).parts == {"roll", "luck", "counters", "turn"}


@pytest.mark.parametrize("count", [1, 3, 7, 12, 30])
def test_every_card_has_its_own_place(qtbot, count):
    window, _ = opened(qtbot, Table("toll", *(f"add Hero{n}" for n in range(count)), "sunrise"))
    places = [*window._seating.places, window._roll_place, window._heading_place]
    assert len(places) == count + 2 and all(map(window.rect().contains, places))
    assert not any(one.intersects(other) for one, other in combinations(places, 2))
