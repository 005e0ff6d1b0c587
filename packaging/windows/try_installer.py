"""This script takes an installer through a GM's use of it, on Windows or under Wine:
try_installer.py SETUP

It really installs, and uses the real data folder, so it is for a machine that is thrown away.
"""

import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time
import winreg
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

APP = Path(os.environ["LOCALAPPDATA"], "Programs", "GM Screen")
WINDOWED = APP / "GM Screen.exe"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/GM Screen.lnk")
DATA = Path(os.environ["LOCALAPPDATA"], "gmscreen")
ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\GM Screen"
WM_CLOSE, DIALOG = 0x10, "#32770"
NO_PYTHON = os.environ | {"PATH": os.environ["SYSTEMROOT"] + r"\system32", "WINEPATH": ""}
user32 = ctypes.windll.user32


def check(passed: object, what: str) -> None:
    print("ok    " if passed else "FAILED", what, flush=True)
    if not passed:
        sys.exit(1)


def soon(ask: Callable[[], object]):
    deadline = time.monotonic() + 120
    while not (answer := ask()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return answer


def gmscreen(*arguments: str | Path) -> str:
    command = [APP / "gmscreen.exe", *arguments]
    done = subprocess.run(command, env=NO_PYTHON, capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr


def from_icon(file: Path) -> subprocess.Popen:
    return subprocess.Popen(
        [WINDOWED, file], env=NO_PYTHON, creationflags=subprocess.DETACHED_PROCESS
    )


def listed_version() -> str | None:
    with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, ENTRY) as key:
        return winreg.QueryValueEx(key, "DisplayVersion")[0]
    return None


def install(setup: Path) -> bool:
    return subprocess.run([setup, "/S"], check=False).returncode == 0


def try_playing(campaign: Path) -> None:
    gmscreen("new", campaign, "--luck", "dwindling")
    reply = gmscreen("do", campaign, "--json", "add Zoë", "Zoë roll 2d6+20").splitlines()[-1]
    check(22 <= json.loads(reply)["total"] <= 32, "plays a line")
    gmscreen("export", campaign, pdf := campaign.with_suffix(".pdf"))
    check(b"/FontFile" in pdf.read_bytes(), "writes a PDF")
    with campaign.open("rb"):
        said = gmscreen("do", campaign, "d6")
    check("open in another program" in said, "names a file that another program holds")
    said = gmscreen("new", campaign.with_stem("con"), "--luck", "toll")
    check("for a device" in said, "refuses con.json")


def try_window(campaign: Path, setup: Path) -> None:
    app = from_icon(campaign)
    window = soon(lambda: user32.FindWindowW(None, f"{campaign.stem} · GM Screen"))
    check(window and soon(lambda: user32.IsWindowVisible(window)), "opens the window")
    check(not install(setup), "won't upgrade while the window is open")
    user32.PostMessageW(window, WM_CLOSE, 0, 0)
    check(app.wait(120) == 0, "closes the window")


def try_failure(file: Path, words: str, what: str) -> None:
    log = DATA / "Logs" / "errors.log"
    before = len(log.read_text("utf-8")) if log.exists() else 0
    app = from_icon(file)
    box = soon(lambda: user32.FindWindowW(DIALOG, "GM Screen"))
    user32.PostMessageW(box, WM_CLOSE, 0, 0)
    check(box and app.wait(120) == 1 and words in log.read_text("utf-8")[before:], what)


def try_upgrade(setup: Path) -> None:
    """The installed copy is made to look like an older one, with a file that the new one lacks."""
    version, stale = listed_version(), APP / "_internal" / "older.dll"
    stale.touch()
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, ENTRY) as key:
        winreg.SetValueEx(key, "DisplayVersion", 0, winreg.REG_SZ, "0.1")
    check(install(setup) and not stale.exists() and listed_version() == version, "upgrades")


def main(setup: Path, folder: Path) -> None:
    campaign = folder / "The Salt Road.json"
    check(install(setup) and SHORTCUT.exists(), "installs, with a Start menu entry")
    check(f"gmscreen {listed_version()}" in gmscreen("--version"), "is listed among the apps")
    check("no licence" not in (APP / "licences/README.txt").read_text("utf-8"), "has its licences")
    try_playing(campaign)
    try_window(campaign, setup)
    try_failure(folder / "gone.json", "gone.json", "shows and logs a missing file")
    next(APP.rglob("Qt6Widgets.dll")).unlink()
    try_failure(campaign, "Qt can't be loaded", "shows and logs that Qt can't be loaded")
    try_upgrade(setup)
    check("Zoë" in gmscreen("do", campaign, "show Zoë"), "plays on after the upgrade")
    beside = APP / campaign.name
    beside.write_bytes(campaign.read_bytes())
    subprocess.run([APP / "Uninstall.exe", "/S"], check=True)
    check(soon(lambda: not listed_version()) and not SHORTCUT.exists(), "uninstalls")
    check(list(APP.iterdir()) == [beside], "leaves only a campaign that was in its folder")
    check(any(DATA.glob("backups/*/*.json")), "leaves the backups")
    beside.unlink()
    APP.rmdir()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if listed_version():
        sys.exit("GM Screen is installed here, and trying the installer would remove it.")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
