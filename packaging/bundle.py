"""This script builds the source archive, the wheel and this system's stand-alone app: bundle.py
FOLDER

Each is made from the one before, so what is missing from one shows in the next.
"""

import platform
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LINUX = ROOT / "packaging" / "linux"
PYINSTALLER = "pyinstaller>=6.11,<7"
NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")


def run(*command: str | Path, cwd: Path | None = None) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def new_environment(folder: Path) -> Path:
    venv.create(folder, with_pip=True, symlinks=sys.platform != "win32")
    return folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"


def install(python: Path, *wanted: str | Path) -> None:
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *wanted)


def build_wheel(python: Path, work: Path) -> Path:
    """Build from a copy, since setuptools writes into the tree that it builds."""
    source = shutil.copytree(ROOT, work / "source", ignore=NOT_SOURCE)
    install(python, "build")
    run(python, "-m", "build", "--quiet", "--outdir", work / "made", source, cwd=work)
    return next((work / "made").glob("*.whl"))


def add_desktop_files(app: Path) -> None:
    for file, folder in (
        (LINUX / "add-to-menu", app),
        (LINUX / "gmscreen.desktop", app / "share/applications"),
        (next(LINUX.glob("*.metainfo.xml")), app / "share/metainfo"),
        (ROOT / "resources/icons/gmscreen.svg", app / "share/icons/hicolor/scalable/apps"),
    ):
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, folder)


def freeze(python: Path, wheel: Path, work: Path) -> None:
    install(python, wheel, PYINSTALLER)
    spec = ROOT / "packaging" / "gmscreen.spec"
    run(python, "-m", "PyInstaller", "--log-level", "WARN", spec, cwd=work)
    app = work / "dist" / "gmscreen"
    if sys.platform == "darwin":
        shutil.rmtree(app)
        app.mkdir()
        shutil.move(work / "dist" / "GM Screen.app", app)
    elif sys.platform == "linux":
        add_desktop_files(app)
    shutil.copy(ROOT / "LICENSE", app)
    shutil.move(work / "dist" / "licences", app)
    version = wheel.name.split("-")[1]
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = f"gmscreen-{version}-{system}-{platform.machine().lower()}"
    kind = "zip" if sys.platform == "win32" else "xztar"
    shutil.make_archive(str(wheel.parent / name), kind, app.parent, app.name)


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    out = Path(sys.argv[1])
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        python = new_environment(work / "environment")
        wheel = build_wheel(python, work)
        freeze(python, wheel, work)
        for made in sorted(wheel.parent.iterdir()):
            print(shutil.copy(made, out), f"{made.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
