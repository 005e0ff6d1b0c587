"""This module runs a Windows Python under Wine, with a screen of its own, all kept in one work
folder.

Debian 12's Wine can't run Qt 6.8 or later, so Debian 13's is used, in a chroot.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zipfile import ZipFile

PYTHON = "3.12"
TOOLS = {
    "debootstrap": "debootstrap",
    "makensis": "nsis",
    "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
    "Xvfb": "xvfb",
    "openbox": "openbox",
    "git": "git",
}
_IN_CHROOT = (
    "wine wine64 fonts-dejavu-core fonts-liberation libcups2t64 libfontconfig1 libfreetype6 "
    "libxcursor1 libxext6 libxfixes3 libxi6 libxinerama1 libxrandr2 libxrender1"
)
_LINTERS = ("mypy", "ruff")
# pip takes this for Linux, and wouldn't fetch what only Windows needs.
_FOR_BUILDING = ("setuptools", "build", "pyinstaller<7", "colorama", "pefile", "pywin32-ctypes")
_ICU = 78
_ENTER = """
root=$1 work=$2; shift 2
for folder in "$work" /tmp/.X11-unix /proc /dev; do
    mkdir -p "$root$folder" && mount --bind "$folder" "$root$folder" || exit
done
exec chroot "$root" env -C "$PWD" "$@"
"""


def run(*command: str | Path, **options) -> None:
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, **options)


class Wine:
    def __init__(self, work: Path, display: str) -> None:
        self.work, self._display = work, display
        self._root, self._drive = work / "debian", work / "prefix" / "drive_c"
        self._python, self._wheels = work / "python", work / "wheels"
        self.checkout = self._drive / "GM Screen"
        self._test_needs: list[str] = []

    @classmethod
    @contextmanager
    def running(cls, work: Path, source: Path) -> Iterator["Wine"]:
        if os.geteuid() != 0:
            sys.exit("Wine runs in a chroot, which needs root.")
        if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
            sys.exit(f"First: apt-get install {' '.join(missing)}")
        if not shutil.which("micromamba"):
            sys.exit("micromamba is needed, to fetch a Windows Python from conda-forge.")
        (work / "home").mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            wine = cls(work, _screen(stack, work / "home"))
            wine._once("debian", wine._install_wine)
            wine._once("python", wine._fetch_python)
            wine._copy(source)
            wine._fetch_wheels()
            wine._enter("wineserver", "--persistent", quiet=True)
            stack.callback(wine._enter, "wineserver", "--kill")
            wine._enter("wine64", "wineboot", "--init", quiet=True)
            wine._supply_what_windows_has()
            yield wine

    def python(self, *arguments: str) -> bool:
        return self._enter("wine64", self._python / "python.exe", *arguments)

    def pytest(self, *arguments: str) -> bool:
        python = ("wine64", ".venv/Scripts/python.exe", "-m")
        return (
            self._enter("wine64", "cmd", "/c", "run.cmd", "--version")
            and self._enter(*python, "pip", "install", "-q", "--no-compile", *self._test_needs)
            and self._enter(*python, "pytest", "-q", "--tb=short", *arguments)
        )

    def _enter(self, program: str, *arguments: str | Path, quiet: bool = False) -> bool:
        python = _as_windows(self._python)
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.work / "home"),
            "XDG_RUNTIME_DIR": str(self.work / "home"),
            "DISPLAY": self._display,
            "LC_ALL": "C.UTF-8",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": _as_windows(self._wheels),
            "PYTHONUNBUFFERED": "1",
            "WINEPREFIX": str(self._drive.parent),
            "WINEPATH": rf"{python};{python}\Library\bin",
            "WINEDEBUG": "-all",
            # The first four would each wait in a dialog, or write outside the work folder.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d;mscms=n,b",
        }
        inside = (self._root, self.work, f"/usr/lib/wine/{program}", *arguments)
        # The mounts end with the command. A Windows program takes a pipe, but not every file.
        with subprocess.Popen(
            ["unshare", "--mount", "sh", "-c", _ENTER, "sh", *inside],
            cwd=self.checkout,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL if quiet else subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            while process.stdout and (text := os.read(process.stdout.fileno(), 4096)):
                os.write(sys.stdout.fileno(), text)
        return process.returncode == 0

    def _once(self, name: str, step) -> None:
        done = self.work / f"{name}.done"
        if not done.exists():
            print(f"Setting up {name} in {self.work}", flush=True)
            step()
            done.touch()

    def _install_wine(self) -> None:
        with (self.work / "debian.log").open("w") as log:
            run("debootstrap", "--variant=minbase", "trixie", self._root, stdout=log)
            for proxy in Path("/etc/apt/apt.conf.d").glob("*prox*"):
                shutil.copy(proxy, self._root / "etc/apt/apt.conf.d")
            shutil.copy("/etc/hosts", self._root / "etc")
            install = ("apt-get", "install", "--yes", "--no-install-recommends")
            run("chroot", self._root, *install, *_IN_CHROOT.split(), stdout=log, stderr=log)

    def _fetch_python(self) -> None:
        create = ("micromamba", "create", "-qy", "-c", "conda-forge", "--platform", "win-64")
        keep = {"env": os.environ | {"CONDA_PKGS_DIRS": str(self.work / "conda")}}
        run(*create, "-p", self._python, f"python={PYTHON}", **keep)
        run(*create, "-p", self.work / "icu", "--no-deps", f"icu={_ICU}", **keep)
        # Laid out as for Linux, these would hide Lib from a system that ignores case.
        for folder in ("lib", "bin"):
            shutil.rmtree(self._python / folder, ignore_errors=True)
        # The build follows these to the packages' licences, and Z: is this system's root.
        for record in (self._python / "conda-meta").glob("*.json"):
            text = record.read_text("utf-8").replace(f'"{self.work}/', f'"Z:{self.work}/')
            record.write_text(text, "utf-8")

    def _copy(self, source: Path) -> None:
        """Copy the files onto a new drive C, on which nothing is installed."""
        shutil.rmtree(self._drive.parent, ignore_errors=True)
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=source, text=True).split("\0"):
            if (source / name).is_file():
                (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source / name, self.checkout / name)

    def _fetch_wheels(self) -> None:
        project = tomllib.loads((self.checkout / "pyproject.toml").read_text("utf-8"))["project"]
        self._test_needs = [
            n for n in project["optional-dependencies"]["test"] if n not in _LINTERS
        ]
        system = ("--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:")
        wanted = (*project["dependencies"], *self._test_needs, *_FOR_BUILDING)
        run(sys.executable, "-m", "pip", "download", "-qq", "-d", self._wheels, *system, *wanted)

    def _supply_what_windows_has(self) -> None:
        """Supply fonts, and two libraries that Qt 6.12 calls. None of it goes into the app."""
        windows = self._drive / "windows"
        for font in self._root.glob("usr/share/fonts/truetype/dejavu/*.ttf"):
            shutil.copy(font, windows / "Fonts")
        for library in (self.work / "icu/Library/bin").glob(f"icu[ud][ct]{_ICU}.dll"):
            shutil.copy(library, windows / "system32")
        # Windows' ICU has plain names, where ICU's own build numbers them.
        names = self._calls("PySide6/Qt6Core.dll", "icuuc")
        forwards = "".join(f"{name} = icuuc{_ICU}.{name}_{_ICU}\n" for name in names)
        (self.work / "icuuc.def").write_text(f"LIBRARY icuuc.dll\nEXPORTS\n{forwards}")
        _link(windows / "system32/icuuc.dll", self.work / "icuuc.def")
        # Colour management, answering that the screen has no profile.
        names = self._calls("PySide6/plugins/platforms/qwindows.dll", "mscms")
        labels = "".join(f".globl {name}\n{name}:\n" for name in names)
        (self.work / "mscms.s").write_text(f".text\n{labels}xor %eax, %eax\nret\n")
        run("x86_64-w64-mingw32-as", "-o", self.work / "mscms.o", self.work / "mscms.s")
        _link(windows / "system32/mscms.dll", "--export-all-symbols", self.work / "mscms.o")

    def _calls(self, caller: str, library: str) -> list[str]:
        wheels = self._wheels.glob("[Pp]y[Ss]ide6_[Ee]ssentials*")
        with ZipFile(max(wheels, key=lambda path: path.stat().st_mtime)) as wheel:
            file = wheel.extract(caller, self.work / "qt")
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", file], text=True)
        table = re.search(rf"(?is)DLL Name: {library}\.dll\n(.*?)\n\n", headers)
        return re.findall(r"(?m)^\s*[0-9a-f]+\s.*\s(\w+)$", table[1]) if table else []


def _link(library: Path, *parts: str | Path) -> None:
    library.unlink(missing_ok=True)
    run("x86_64-w64-mingw32-ld", "--dll", "--entry=0", "-o", library, *parts)


def _as_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _screen(stack: ExitStack, home: Path) -> str:
    def start(*command: str, **options) -> subprocess.Popen:
        process = stack.enter_context(
            subprocess.Popen(command, stderr=subprocess.DEVNULL, **options)
        )
        stack.callback(process.terminate)
        return process

    options = ("-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset")
    display = f":{int(start('Xvfb', *options, stdout=subprocess.PIPE).stdout.readline())}"
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}
    start("openbox", "--sm-disable", env=environment, stdout=subprocess.DEVNULL)
    return display
