"""What is done in the measured window. Each script returns its raw figures."""

import time
import tracemalloc
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from gmscreen.campaign.history import Campaign
from gmscreen.storage.campaign_file import decode, encode
from tools.benchmark.inside import resident_megabytes
from tools.benchmark.player import Player

CLICKS, SAVES, IDLE_SECONDS = 100, 10, 5
WARM_UP_CLICKS, MANY_CLICKS = 300, 5000
SEARCHES = ("wren save", "dart trap", "ferry", "archery fail")


def clicks(window):
    return {"clicks": (yield from _unhurried_clicks(Player(window)))}


def clicks_with_players(window):
    player = Player(window)
    yield from _open_players(window)
    player.watch(window.players())
    return {"clicks": (yield from _unhurried_clicks(player))}


def saves(window):
    """The longest gap between the ticks of a 1 ms timer, from a click's paint until "Saved"."""
    player, ticks, stalls = Player(window), [], []
    ticker = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=1)
    ticker.timeout.connect(lambda: ticks.append(time.perf_counter()))
    ticker.start()
    for _ in range(SAVES):
        yield from player.roll()
        ticks[:] = [time.perf_counter()]
        yield from player.until_saved()
        stalls.append(max(after - before for before, after in pairwise(ticks)) * 1000)
    ticker.stop()
    return {"stalls": stalls}


def search(window):
    player, model = Player(window), window.log.model
    window.menus.actions["search"].trigger()
    began = time.perf_counter()
    early = yield from _typed(player, SEARCHES[0], lambda: not model.search_index.complete)
    while not model.search_index.complete:
        yield 10
    indexed, keys = time.perf_counter() - began, []
    for words in SEARCHES:
        keys += yield from _typed(player, words)
        assert model.rows, f"The search for {words!r} found nothing."
    return {"early": early, "indexed": indexed, "keys": keys}


def idle(window):
    player = Player(window)
    yield from _open_players(window)
    yield from player.roll()
    yield from player.until_saved()
    yield 1000
    began = time.process_time()
    yield IDLE_SECONDS * 1000
    return {"percent": (time.process_time() - began) / IDLE_SECONDS * 100}


def growth_without_log(window):
    return growth(window, after_each=window.controller.undo)


def growth(window, after_each=lambda: None):
    player, marks = Player(window), []
    for count in (WARM_UP_CLICKS, MANY_CLICKS):
        for _ in range(count - 1):
            yield from player.roll()
            after_each()
        yield from player.roll(player.dice)  # So that the centre shows the same kind of roll.
        yield from player.until_saved()
        widgets = len(QApplication.allWidgets())
        marks.append((resident_megabytes(), widgets, window.controller.campaign.snapshot()))
    (memory, widgets, early), (later_memory, later_widgets, late) = marks
    return {
        "megabytes": later_memory - memory,
        "widgets": later_widgets - widgets,
        "log": _megabytes_of(late) - _megabytes_of(early),
    }


def _open_players(window):
    """Beside the main window, where neither hides the other."""
    window.move(0, 0)
    window.players().move(window.width() + 10, 0)
    window.players().show_on(None)
    yield 300


def _unhurried_clicks(player):
    """As at a table, each click finds the last one saved."""
    times = []
    for _ in range(CLICKS):
        times.append((yield from player.roll()))
        yield from player.until_saved()
    return times


def _typed(player, words, go_on=lambda: True):
    player.window.log.search.clear()
    times = []
    for letter in words:
        yield 30
        if times and not go_on():
            break
        took = player.press(Qt.Key(ord(letter.upper())))
        times += [took] * (letter != " ")  # A space searches for nothing new.
    return times


def _megabytes_of(snapshot):
    """What a campaign needs with no window: its entries and rows, and its file's bytes."""
    data = encode(snapshot)
    tracemalloc.start()
    campaign = Campaign(decode(data))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del campaign
    return (size + len(data)) / 1e6
