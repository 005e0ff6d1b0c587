"""This module copies files into the binder as new pages. All are read before anything is kept."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from gmscreen.disk.atomic import refusing
from gmscreen.importing.binder import pictures
from gmscreen.importing.binder.chapters import as_pages
from gmscreen.importing.binder.converters import ADVICE, LEVEL_DB, convert, converter_for
from gmscreen.importing.binder.files import (
    printable,
    require_few,
    title_of,
    walk,
    without_properties,
)
from gmscreen.importing.child import ChildProcess
from gmscreen.importing.grids import NOT_UNICODE
from gmscreen.refusal import Refusal
from gmscreen.text import counted, folded

Watch = Callable[[str, float], None]
"""Is told which file is being read, and what share of all the work is done. It may raise."""

_UNUSED_PICTURE = "No page shows this picture. Add it alone to give it a page."
_UNKNOWN_KIND = "The binder doesn't read files of its kind."
_PICTURE = re.compile(
    r"!\[\[(?P<embedded>[^\[\]|#\n]+?)\\?(?:[|#][^\[\]\n]*)?\]\]"
    r"|!\[[^\[\]\n]*\]\(<?(?P<linked>(?:(?!\]\()[^<>\n\"])+?\.\w{3,4})>?(?: \"[^\"\n]*\")?\)"
    r"|<img\b[^<>]*?\bsrc=[\"'](?P<tagged>[^\"'<>]+)"
)


@dataclass
class Brought:
    pages: list[tuple[str, str]] = field(default_factory=list)
    """Each one's title and text."""
    pictures: dict[str, Path | bytes] = field(default_factory=dict)
    """By the name that each copy will have."""
    left_out: list[str] = field(default_factory=list)
    """A sentence for each file, or part of one, that couldn't be added."""
    not_unicode: list[str] = field(default_factory=list)
    missing: set[str] = field(default_factory=set)
    """The pictures that the pages name, and that weren't found."""

    def caution(self) -> str:
        are = "is" if len(self.missing) == 1 else "are"
        missing = f"{counted(len(self.missing), 'picture')} {are} missing." if self.missing else ""
        return f"{missing} {self._encoding_caution()}".strip()

    def _encoding_caution(self) -> str:
        if not self.not_unicode:
            return ""
        name, *others = self.not_unicode
        files = f"{name} and {len(others)} more aren't" if others else f"{name} isn't"
        return f"{files} Unicode: {NOT_UNICODE}"

    def keep_pictures(self, campaign_file: Path) -> None:
        for name, picture in self.pictures.items():
            data = pictures.read_picture(picture)[1] if isinstance(picture, Path) else picture
            pictures.keep_picture(name, data, campaign_file)


def bring(paths: Sequence[Path], watch: Watch = lambda name, share: None) -> Brought:
    """Read the files and folders. A folder gives what it can, but a chosen file must be read."""
    bringer = _Bringer(watch)
    with bringer.child:
        for place, path in enumerate(path.absolute() for path in paths):
            bringer.add(path, start=place / len(paths), share=1 / len(paths))
    return bringer.brought


class _Bringer:
    def __init__(self, watch: Watch) -> None:
        self.brought = Brought()
        self.child = ChildProcess(self._report)
        self._watch = watch
        self._reading = "", 0.0, 0.0
        """The file's name, the share of all the work that came before it, and its own share."""
        self._copies: dict[Path, str] = {}
        """The name of each picture's copy, which is empty if it can't be copied."""

    def add(self, path: Path, start: float, share: float) -> None:
        with refusing(f"{path.name} can't be read"):
            is_folder = path.is_dir()
            files = [Path(e.path) for e in walk(path) if e.is_file()] if is_folder else []
        if is_folder:
            self._add_folder(path, files, start, share)
            return
        self._reading = path.name, start, share
        if pictures.is_picture(path):
            name = pictures.read_picture(path)[0]
            self.brought.pictures[name] = path
            self.brought.pages.append((title_of(path), f"![]({name})"))
            return
        try:
            self._add_file(path, path.parent, {})
        except Refusal as refusal:
            raise Refusal(f"{path.name} can't be added. {refusal}") from None

    def _add_folder(self, folder: Path, files: list[Path], start: float, share: float) -> None:
        level_dbs = {file.parent for file in files if file.name.startswith("MANIFEST-")}
        files = [file for file in files if file.parent not in level_dbs]
        by_name = {folded(file.name): file for file in files if pictures.is_picture(file)}
        wanted = [file for file in files if converter_for(file) or file.suffix.lower() in ADVICE]
        require_few(len(wanted), folder)
        count, faults = len(self.brought.pages), dict.fromkeys(sorted(level_dbs), LEVEL_DB)
        for place, file in enumerate(wanted):
            self._reading = file.name, start + share * place / len(wanted), share / len(wanted)
            try:
                self._add_file(file, folder, by_name)
            except Refusal as refusal:
                faults[file] = str(refusal)
        if len(self.brought.pages) == count:
            raise _nothing_in(folder, faults)
        for file in sorted({*files} - {*wanted, *self._copies}):
            faults[file] = _UNUSED_PICTURE if pictures.is_picture(file) else _UNKNOWN_KIND
        self.brought.left_out += (
            f"{printable(path.relative_to(folder).as_posix())} wasn't added. {fault}"
            for path, fault in faults.items()
        )

    def _add_file(self, path: Path, root: Path, by_name: dict[str, Path]) -> None:
        def with_copy(found: re.Match[str]) -> str:
            source = found[found.lastgroup or 0]
            picture = pictures.picture_within(unquote(source), path.parent, root, by_name)
            if not picture and source not in dict(converted.pictures):
                self.brought.missing.add(source)
            name = picture and self._copy_of(picture)
            return name.join(found[0].rsplit(source, 1)) if name else found[0]

        self._report(0)
        converted, converter = convert(path, self.child), converter_for(path)
        text = _PICTURE.sub(with_copy, without_properties(converted.text).strip("\n"))
        if not text.strip():
            raise Refusal("It is empty.")
        title = converted.title or title_of(path)
        self.brought.pages += as_pages(title, text, bool(converter and converter.is_book))
        self.brought.pictures.update(converted.pictures)
        if not converted.is_unicode:
            self.brought.not_unicode.append(printable(path.name))
        if converted.caution:
            self.brought.left_out.append(f"{printable(path.name)}: {converted.caution}")

    def _copy_of(self, picture: Path) -> str:
        if picture not in self._copies:
            try:
                self._copies[picture] = name = pictures.read_picture(picture)[0]
                self.brought.pictures[name] = picture
            except Refusal as refusal:
                self._copies[picture] = ""
                self.brought.left_out.append(str(refusal))
        return self._copies[picture]

    def _report(self, done: float) -> None:
        name, start, share = self._reading
        self._watch(name, start + share * done)


def _nothing_in(folder: Path, faults: dict[Path, str]) -> Refusal:
    if not faults:
        return Refusal(f"{folder.name} holds no documents, spreadsheets or tables.")
    path, fault = next(iter(faults.items()))
    about = "" if path == folder else f"{printable(path.name)}: "
    return Refusal(f"Nothing in {folder.name} can be added. {about}{fault}")
