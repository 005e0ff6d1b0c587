"""This module makes the `licences` folder of a stand-alone app from the files that really went into
it.

Each file is traced to the Python, conda or Debian package that it came from.
"""

import importlib.metadata
import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

TEXTS = Path(__file__).with_name("licences")
_NOTICE = re.compile(r"LICEN[CS]E|COPYING|NOTICE|AUTHORS", re.IGNORECASE)
_QT = re.compile(r"pyside6|shiboken6", re.IGNORECASE)
_MICROSOFT = re.compile(r"(api-ms-win|ucrtbase|vcruntime|msvcp).*\.dll", re.IGNORECASE)


class Component(NamedTuple):
    name: str
    version: str
    files: set[Path]
    notices: list[Path]
    contains: tuple[str, ...] = ()


def write(folder: Path, bundled: Iterable[Path]) -> None:
    shutil.copytree(TEXTS, folder)
    version = importlib.metadata.version("PySide6-Essentials")
    qt = (TEXTS / "Qt.txt").read_text("utf-8")
    series = version.rpartition(".")[0]
    (folder / "Qt.txt").write_text(qt.format(version=version, series=series), "utf-8")
    left = {path.resolve() for path in bundled if path.is_file()}
    lines = ["What this app contains, and where each part's licence is.", ""]
    for find in (_python_packages, _conda_packages, _python, _debian_packages):
        for part in list(find(left)):
            if part.files & left:
                left -= part.files
                lines += _describe(part, folder)
    if runtime := {path for path in left if _MICROSOFT.fullmatch(path.name)}:
        lines.append("Microsoft's C and C++ runtime: under Microsoft's terms for redistribution")
    for path in sorted(left - runtime):
        print(f"No licence was found for {path}", file=sys.stderr)
        lines.append(f"{path.name}: no licence was found")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _describe(part: Component, folder: Path) -> list[str]:
    if _QT.match(part.name):  # Qt's wheels carry only the commercial licence, or none.
        return [f"{part.name} {part.version}: Qt.txt"]
    if not part.notices:
        return [f"{part.name} {part.version}: no licence was found"]
    name = f"{part.name}.txt"
    (folder / name).write_bytes(b"\n\n".join(path.read_bytes() for path in part.notices))
    return [f"{part.name} {part.version}: {name}", *(f"    {line}" for line in part.contains)]


def _python_packages(_: set[Path]) -> Iterator[Component]:
    for package in sorted(importlib.metadata.distributions(), key=lambda one: one.name.lower()):
        files = {Path(str(file.locate())).resolve() for file in package.files or ()}
        about = sorted(f for f in files if any(p.endswith(".dist-info") for p in f.parts))
        notices = [file for file in about if _is_a_notice(file)]
        if not notices and "License" in "".join(package.metadata.get_all("Classifier") or ()):
            notices = [file for file in about if file.name == "METADATA"]  # It names the licence.
        inside = [line for f in about if f.match("*.cyclonedx.json") for line in _components(f)]
        yield Component(package.name, package.version, files, notices, tuple(inside))


def _is_a_notice(file: Path) -> bool:
    """PDFium's own libraries each have a file, named for the library, in a folder of licences."""
    return bool(_NOTICE.match(file.name)) or any(f.name == "licenses" for f in file.parents)


def _components(bill_of_materials: Path) -> Iterator[str]:
    """Return the libraries that are compiled into a package."""
    for one in json.loads(bill_of_materials.read_bytes())["components"]:
        terms = " ".join(licence.get("expression", "") for licence in one.get("licenses", ()))
        author = f", by {one['author']}" if one.get("author") else ""
        yield f"{one['name']} {one['version']}{author}: {terms}"


def _conda_packages(_: set[Path]) -> Iterator[Component]:
    for record in sorted(Path(sys.base_prefix, "conda-meta").glob("*.json")):
        package = json.loads(record.read_bytes())
        files = {Path(sys.base_prefix, file).resolve() for file in package["files"]}
        texts = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        notices = sorted(filter(Path.is_file, texts))
        yield Component(package["name"], package["version"], files, notices)


def _python(left: set[Path]) -> Iterator[Component]:
    """Its licence covers the libraries that come with it. Debian's Python is left to dpkg."""
    home = Path(sys.base_prefix).resolve()
    places = (home / "LICENSE.txt", Path(sysconfig.get_path("stdlib"), "LICENSE.txt"))
    if home != Path("/usr"):
        files = {path for path in left if path.is_relative_to(home)}
        yield Component(
            "Python", sys.version.split()[0], files, list(filter(Path.is_file, places))[:1]
        )


def _debian_packages(left: set[Path]) -> Iterator[Component]:
    for listing in sorted(Path("/var/lib/dpkg/info").glob("*.list")):
        names = {path.name for path in left}
        paths = map(Path, listing.read_text("utf-8", "replace").splitlines())
        if files := {path.resolve() for path in paths if path.name in names} & left:
            request = ["dpkg-query", "--show", "--showformat=${Version}", listing.stem]
            name = listing.stem.partition(":")[0]
            notice = Path("/usr/share/doc", name, "copyright")
            # Debian's notices leave the well-known licences to a folder of the system's.
            common = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8"))
            notices = [notice, *filter(Path.is_file, map(Path, sorted(set(common))))]
            yield Component(name, subprocess.check_output(request, text=True), files, notices)
