"""This script measures opening and saving long campaigns, for the figures in docs/saving.md."""

import os
import statistics
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer

from gmscreen.campaign.entries import SessionBegan
from gmscreen.campaign.history import Campaign, Snapshot
from gmscreen.campaign.state import Settings
from gmscreen.dice.sources import Dice
from gmscreen.engine.engine import run_line
from gmscreen.games.registry import ADD_ONS, with_luck
from gmscreen.model.saver import Saver
from gmscreen.play.gate import local_time, new_campaign
from gmscreen.refusal import Refusal
from gmscreen.storage.campaign_file import encode, read
from gmscreen.storage.store import Store

PARTY = ("Brand", "Wren", "Mira", "Arne", "Tom", "Ilse", "Osk")
ROLLS = (
    *("{} save dex", "{} save con adv", "{} check +1", "{} oracle", "{} reroll", "{} effort"),
    *("{} task difficult archery perception", "{} task heroic +2", "{} roll d20+5 vs 15", "2d6+3"),
)
LINES = (*ROLLS * 4, "party save dex", "rest long", "sunrise", "note The ferry", "{} chip red")


def long_campaign(entries: int) -> Snapshot:
    """Make seven characters' seeded play, in sessions of 250 entries."""
    rng, now = Random(1), local_time()
    settings = with_luck(Settings("The Long Road", ADD_ONS), "dwindling")
    campaign, dice = new_campaign(settings, now), Dice(rng)
    for name in PARTY:
        run_line(campaign, f"add {name} level=5 dex=2 per=2 skill.archery=2", dice, now)
    while campaign.entries[-1].id < entries:
        line = "session" if len(campaign.entries) >= 250 else rng.choice(LINES)
        with suppress(Refusal):
            run_line(campaign, line.format(rng.choice(PARTY)), dice, now)
    return campaign.snapshot()


def in_one_session(snapshot: Snapshot) -> Snapshot:
    entries = (e for s in snapshot.sessions for e in s.entries if not isinstance(e, SessionBegan))
    return replace(snapshot, sessions=(replace(snapshot.sessions[0], entries=tuple(entries)),))


def milliseconds(times: list[float]) -> str:
    return f"{statistics.median(times) * 1000:.0f} ms (worst {max(times) * 1000:.0f})"


def measure(label: str, snapshot: Snapshot, path: Path) -> None:
    path.write_bytes(encode(snapshot))
    reads, saves, stalls, ticks = [], [], [], []
    for _ in range(5):
        start = time.perf_counter()
        read(path)
        reads.append(time.perf_counter() - start)
    loop, ticker = QEventLoop(), QTimer(timerType=Qt.TimerType.PreciseTimer, interval=1)
    ticker.timeout.connect(lambda: ticks.append(time.perf_counter()))
    ticker.start()
    with Store(path) as store:
        saver = Saver(store, Campaign(store.load()))
        saver.changed.connect(lambda: (saver.is_saved or saver.problem) and loop.quit())
        loop.exec()
        for _ in range(20):
            run_line(saver.campaign, "d20", Dice(), local_time())
            ticks[:] = [time.perf_counter()]
            saver.touch()
            loop.exec()
            assert saver.is_saved, saver.problem
            saves.append(time.perf_counter() - ticks[0])
            stalls.append(max(after - before for before, after in pairwise(ticks)))
        saver.stop()
    print(
        f"{label}: {path.stat().st_size / 1e6:.1f} MB, read {milliseconds(reads)}, "
        f"change to disk {milliseconds(saves)}, longest stall {milliseconds(stalls)}"
    )


if __name__ == "__main__":
    app = QCoreApplication([])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GMSCREEN_HOME"] = folder
        file = Path(folder, "campaign.json")
        measure("10,000 entries", long_campaign(10_000), file)
        longest = long_campaign(100_000)
        measure("100,000 entries", longest, file)
        measure("100,000 in one session", in_one_session(longest), file)
