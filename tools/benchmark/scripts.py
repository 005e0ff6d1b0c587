"""This module holds the scripts that are run in the measured window.

Each script returns its raw figures.
"""

import json
import subprocess
import sys
import time
from itertools import cycle, islice, pairwise
from math import inf
from select import select

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from gmscreen.play.fights.blocks import bestiary_of
from gmscreen.ui.binder.typesetting import TableButton
from gmscreen.ui.binder.write_panel import WritePanel
from gmscreen.ui.frame import Layout
from tools.benchmark import monsters
from tools.benchmark.campaigns import FIGHT_OF_FORTY, PAGES
from tools.benchmark.player import Player

CLICKS, SAVES, PAGES_OPENED, IDLE_SECONDS = 20, 10, 15, 5
PHONE_ROUNDS = 3
SEARCHES = ("wren save", "ferry", "grey barrow")
TYPED = "the reeve keeps the ferry"


def clicks(window):
    return _clicks(Player(window))


def clicks_with_players(window):
    player = Player(window)
    yield from _open_players(window)
    player.watch(window.players())
    return (yield from _clicks(player))


def clicks_with_phones(window):
    """Rounds without phones and with them take turns, so that a busy moment falls on both."""
    from tools.benchmark.phones import PHONES

    player, found = Player(window), {"without": [], "with": [], "reached": []}
    while len(window.controller.state.party()) < PHONES:
        player.line(f"add Guest {len(window.controller.state.party())}")
    yield 300
    for _ in range(PHONE_ROUNDS):
        found["without"] += [took for _, took in (yield from _spaced_clicks(player))]
        link = window.phones().switch_on("127.0.0.1", 0)
        command = [sys.executable, "-m", "tools.benchmark.phones", link]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as phones:
            while not select([phones.stdout], [], [], 0)[0]:
                yield 50
            phones.stdout.readline()
            clicks = yield from _spaced_clicks(player)
            arrivals = json.loads(phones.communicate()[0])
        for began, took in clicks:
            found["with"].append(took)
            firsts = [
                min((t - began for t in times if t > began), default=inf) for times in arrivals
            ]
            found["reached"].append(max(firsts) * 1000)
        window.phones().make_new_code()
        window.phones().switch_off()
    return found


def _spaced_clicks(player):
    """Return when each click began and how long it took.

    Nobody rolls twice in a row, so each click changes what every phone shows.
    """
    clicks, last = [], None
    for _ in range(CLICKS):
        yield from player.until_saved()
        yield 150
        while (button := player.card_button()).parentWidget() is last:
            pass
        last = button.parentWidget()
        took = yield from player.click(button)
        clicks.append((time.monotonic() - took / 1000, took))
    yield 500
    return clicks


def saves(window):
    """Return the longest gap between the ticks of a 1 ms timer, from a click's paint
    until "Saved".
    """
    player, ticks, stalls = Player(window), [], []
    ticker = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=1)
    ticker.timeout.connect(lambda: ticks.append(time.perf_counter()))
    ticker.start()
    for _ in range(SAVES):
        yield from player.click(player.card_button())
        ticks[:] = [time.perf_counter()]
        yield from player.until_saved()
        stalls.append(max(after - before for before, after in pairwise(ticks)) * 1000)
    ticker.stop()
    return {"stalls": stalls}


def typing(window):
    player, binder, found = Player(window), window.binder, {"search": []}
    window.menus.actions["find"].trigger()
    field = window.layouts.docks["binder"].panel().search
    for words in SEARCHES:
        field.clear()
        found["search"] += yield from _typed(player, words)
    field.clear()
    binder.turn_to(binder.all_pages().page_named(f"Place {PAGES}"))
    binder.edit_wanted.emit()
    yield 1000
    editor = window.findChild(WritePanel).editor
    before = editor.text()
    found["editor"] = yield from _typed(player, TYPED)
    assert len(editor.text()) == len(before) + len(TYPED), "The keys missed the editor."
    return found


def monster_search(window):
    """The first keys come at once, while the pages are still being read."""
    player, found = Player(window), {}
    window.menus.actions["add-foes"].trigger()
    yield 100
    dialog = QApplication.activeModalWidget()
    player.turn_to(dialog)
    for when in ("at once", "later"):
        found[when] = []
        for words in monsters.SEARCHES:
            dialog.picker.search.clear()
            found[when] += yield from _typed(player, words)
        while not bestiary_of(window.controller.campaign).is_read:
            yield 50
    assert dialog.picker.current(), "The search found nothing."
    dialog.close()
    return found


def turning(window):
    player, binder = Player(window), window.binder
    found = {"layouts": [], "pages": []}
    for layout in islice(cycle((Layout.FIGHT, Layout.PREP, Layout.PLAY)), 15):
        found["layouts"].append(
            player.timed(window.menus.actions[f"layout-{layout.value}"].trigger)
        )
        yield 100
    for number in range(PAGES_OPENED):
        page = binder.all_pages().page_named(f"Place {number * 7 + 2}")
        found["pages"].append(player.timed(lambda page=page: binder.turn_to(page)))
        yield 100
    return found


def history(window):
    from gmscreen.ui.history.window import HistoryWindow
    from gmscreen.ui.widgets import QuietButton

    def timed(step):
        began = time.perf_counter()
        step()
        QApplication.processEvents()
        window.findChild(HistoryWindow).repaint()
        return (time.perf_counter() - began) * 1000

    found = {"opening": timed(window.party.history.click)}
    yield 300
    buttons = {b.text(): b for b in window.findChild(HistoryWindow).findChildren(QuietButton)}
    return found | {"campaign": timed(buttons["The whole campaign"].click)}


def idle(window):
    player = Player(window)
    yield from _open_players(window)
    yield from player.click(player.card_button())
    yield from player.until_saved()
    yield 3000
    began = time.process_time()
    yield IDLE_SECONDS * 1000
    return {"percent": (time.process_time() - began) / IDLE_SECONDS * 100}


def _clicks(player):
    window, docks = player.window, player.window.layouts.docks
    window.binder.turn_to(window.binder.all_pages().page_named("Place 1"))
    yield 200
    page = docks["binder"].panel().view

    def table():
        spots = (at for _, kind, at, _ in page.targets_in_view() if isinstance(kind, TableButton))
        return page.viewport(), next(spots).center().toPoint()

    found = {"card": (yield from _unhurried(player, lambda: (player.card_button(),)))}
    found["table"] = yield from _unhurried(player, table)
    for line in (FIGHT_OF_FORTY, "turns roll"):
        player.line(line)
    fight = docks["fight"].panel()
    found["next"] = yield from _unhurried(player, lambda: (fight.next,))
    while window.controller.state.turns.current not in window.controller.state.foes:
        player.line("next")
    yield from player.until_saved()
    targets = cycle(docks["stat-block"].panel().foe.targets.buttons.values())
    found["attack"] = yield from _unhurried(player, lambda: (next(targets),))
    return found


def _unhurried(player, aim):
    """As at a table, each click finds the last one saved."""
    times = []
    yield from player.until_saved()
    for _ in range(CLICKS):
        times.append((yield from player.click(*aim())))
        yield from player.until_saved()
    return times


def _open_players(window):
    """Open the players' window beside the main one, where neither hides the other."""
    window.move(0, 0)
    window.players().move(window.width() + 10, 0)
    window.players().show_on(None)
    yield 300


def _typed(player, words):
    times = []
    for letter in words:
        yield 120
        times.append(player.press(Qt.Key(ord(letter.upper()))))
    return times
