"""Where measures run: a display of their own, a temporary home, and cached bytecode."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tools.benchmark.campaigns import long_campaign

_PATIENCE_SECONDS = 300
_HERE = Path(__file__).resolve().parents[2]
_FIRST_RELEASE_CAMPAIGN = """
import pathlib, sys
from tools.benchmark.campaigns import long_campaign
pathlib.Path(sys.argv[1]).write_bytes(long_campaign(int(sys.argv[2])))
"""


class Bench:
    def __init__(self, folder, cache, display, sizes, first_release):
        self.folder, self._cache = folder, cache
        self.sizes, self._first_release = sizes, first_release
        unwanted = ("PYTHONDONTWRITEBYTECODE", "WAYLAND_DISPLAY")
        self._environment = {k: v for k, v in os.environ.items() if k not in unwanted} | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "PYTHONPYCACHEPREFIX": str(cache / "bytecode"),
            "GMSCREEN_HOME": str(folder / "home"),
        }

    def campaign(self, entries):
        """A fresh copy, so that no measure sees another's play."""
        kept = self._cache / f"{entries}.json"
        if not kept.exists():
            print(f"Playing {entries:,} entries…", file=sys.stderr)
            kept.write_bytes(long_campaign(entries))
        return Path(shutil.copy(kept, tempfile.mkdtemp(dir=self.folder)))

    def window(self, script, campaign="floor"):
        """What a script finds in a new process's window. `start` is counted from before it."""
        began = time.monotonic()
        found = json.loads(self._python("-m", "tools.benchmark.inside", script, campaign))
        return found | {"start": found["usable"] - began}

    def first_release_clicks(self):
        """Its own benchmark's clicks, on its own campaign of the smaller size. None without it."""
        if checkout := self._first_release:
            kept = self._cache / f"first release {self.sizes[0]}.json"
            if not kept.exists():
                self._python("-c", _FIRST_RELEASE_CAMPAIGN, kept, self.sizes[0], checkout=checkout)
            file = shutil.copy(kept, tempfile.mkdtemp(dir=self.folder))
            found = self._python("-m", "tools.benchmark.inside", "clicks", file, checkout=checkout)
            return json.loads(found)["clicks"]
        return None

    def command(self, *arguments):
        """The seconds that the whole process takes."""
        began = time.monotonic()
        self._python("-m", "gmscreen", *arguments)
        return time.monotonic() - began

    def _python(self, *arguments, checkout=_HERE):
        # This environment would give the first release today's resources.
        python = sys.executable if checkout == _HERE else checkout / ".venv" / "bin" / "python"
        return subprocess.run(
            [python, *map(str, arguments)],
            env=self._environment | {"PYTHONPATH": str(checkout)},
            cwd=checkout,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            timeout=_PATIENCE_SECONDS,
            check=True,
        ).stdout


@contextmanager
def opened(cache, sizes, first_release):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cache = (cache or folder / "cache").resolve()
        cache.mkdir(parents=True, exist_ok=True)
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "2200x768x24", "-nolisten", "tcp"]
        server = stack.enter_context(_running(xvfb, stdout=subprocess.PIPE, text=True))
        display = f":{int(server.stdout.readline())}"
        environment = os.environ | {"DISPLAY": display, "XDG_CACHE_HOME": str(folder)}
        openbox = ["openbox", "--sm-disable", "--startup", "echo ready"]
        manager = stack.enter_context(_running(openbox, env=environment, stdout=subprocess.PIPE))
        manager.stdout.readline()
        yield Bench(folder, cache, display, sizes, first_release and first_release.resolve())


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
