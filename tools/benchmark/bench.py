"""This module gives the measures a display of their own, a temporary home, and cached bytecode."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

_PATIENCE_SECONDS = 1800
_HERE = Path(__file__).resolve().parents[2]
_PLAY_CAMPAIGN = """
import pathlib, sys
from tools.benchmark.campaigns import long_campaign
pathlib.Path(sys.argv[1]).write_bytes(long_campaign(int(sys.argv[2])))
"""


class Bench:
    """This measures one checkout, with its own campaigns and scripts, in its own environment."""

    def __init__(self, folder, cache, display, sizes, checkout=_HERE):
        self.folder, self._cache, self.sizes, self._checkout = folder, cache, sizes, checkout
        self.other = None
        """The bench of the checkout that this one is compared with, if there is one."""
        for made in (folder, cache):
            made.mkdir(parents=True, exist_ok=True)
        unwanted = ("PYTHONDONTWRITEBYTECODE", "WAYLAND_DISPLAY")
        self._environment = {k: v for k, v in os.environ.items() if k not in unwanted} | {
            "DISPLAY": display,
            "PYTHONPATH": str(checkout),
            "QT_QPA_PLATFORM": "xcb",
            "PYTHONPYCACHEPREFIX": str(cache / "bytecode"),
            "GMSCREEN_HOME": str(folder / "home"),
        }

    def campaign(self, entries):
        """Return a fresh copy, so that no measure sees another's play."""
        kept = self._cache / f"{entries}.json"
        if not kept.exists():
            print(f"Playing {entries:,} entries…", file=sys.stderr)
            self._python("-c", _PLAY_CAMPAIGN, kept, entries)
        return Path(shutil.copy(kept, tempfile.mkdtemp(dir=self.folder)))

    def window(self, script, campaign="floor"):
        """Return what a script finds in a new process's window, and how long that took to start."""
        began = time.monotonic()
        found = json.loads(self._python("-m", "tools.benchmark.inside", script, campaign))
        return found | {"start": found["usable"] - began}

    def command(self, *arguments):
        """Return the seconds that the whole process takes."""
        began = time.monotonic()
        self._python("-m", "gmscreen", *arguments)
        return time.monotonic() - began

    def _python(self, *arguments):
        own = self._checkout / ".venv" / "bin" / "python"
        return subprocess.run(
            [sys.executable if self._checkout == _HERE else own, *map(str, arguments)],
            env=self._environment,
            cwd=self._checkout,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            timeout=_PATIENCE_SECONDS,
            check=True,
        ).stdout


@contextmanager
def opened(cache, sizes, other):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cache = (cache or folder / "cache").resolve()
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "2200x768x24", "-nolisten", "tcp"]
        server = stack.enter_context(_running(xvfb, stdout=subprocess.PIPE, text=True))
        display = f":{int(server.stdout.readline())}"
        environment = os.environ | {"DISPLAY": display, "XDG_CACHE_HOME": str(folder)}
        openbox = ["openbox", "--sm-disable", "--startup", "echo ready"]
        manager = stack.enter_context(_running(openbox, env=environment, stdout=subprocess.PIPE))
        manager.stdout.readline()
        bench = Bench(folder, cache, display, sizes)
        if other:
            theirs = cache / f"of {other.resolve().name}"
            bench.other = Bench(folder / "other", theirs, display, sizes, other.resolve())
        yield bench


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
