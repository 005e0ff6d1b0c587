"""This script builds the Windows app and its installer.

On Debian, as root, it also tries them under Wine.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from wine import Wine

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
STEPS = ("build", "try", "test")


def make_installer(out: Path) -> None:
    archive = max(out.glob("gmscreen-*-windows-*.zip"), key=lambda path: path.stat().st_mtime)
    makensis = shutil.which("makensis") or r"C:\Program Files (x86)\NSIS\makensis.exe"
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(archive, folder)
        app = Path(folder, "gmscreen")
        defines = {
            "APP": app,
            "ICON": app / "_internal" / "gmscreen.ico",
            "VERSION": archive.name.split("-")[1],
            "OUT": out / f"{archive.stem}-setup.exe",
        }
        options = [f"-D{name}={value}" for name, value in defines.items()]
        subprocess.run([makensis, "-V2", *options, HERE / "installer.nsi"], check=True)


def under_wine(out: Path, work: Path, steps: list[str], tests: list[str]) -> list[str]:
    """Return the steps that failed."""
    passed = {}
    with Wine.running(work, ROOT) as wine:
        made = wine.checkout / "dist"
        if "build" in steps:
            if not wine.python("packaging/bundle.py", "dist"):
                return ["build"]
            shutil.copy(next(made.glob("*.zip")), out)
            make_installer(out)
        if "try" in steps:
            installer = max(out.glob("*-setup.exe"), key=lambda path: path.stat().st_mtime)
            shutil.copy(installer, wine.checkout / "setup.exe")
            passed["try"] = wine.python("packaging/windows/try_installer.py", "setup.exe")
        if "test" in steps:
            passed["test"] = wine.pytest(*tests)
    return [step for step in passed if not passed[step]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", metavar="FOLDER", type=Path, help="where the builds go")
    work = Path.home() / ".cache" / "gmscreen-wine"
    parser.add_argument("--work", type=Path, default=work, help="keeps Wine for the next time")
    parser.add_argument("--only", action="append", choices=STEPS, help="under Wine, not all steps")
    parser.add_argument("--tests", nargs=argparse.REMAINDER, default=[], help="for pytest")
    options = parser.parse_args()
    out = options.out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        subprocess.run([sys.executable, ROOT / "packaging" / "bundle.py", out], check=True)
        make_installer(out)
    elif failed := under_wine(out, options.work.resolve(), options.only or [*STEPS], options.tests):
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
