"""Copies of files, as new pages. All are read before anything is kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from gmscreen.binder.tidying import without_front_matter
from gmscreen.disk.atomic import refusing
from gmscreen.importing.binder import pictures
from gmscreen.importing.binder.files import is_page, page_text, require_few, walk
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME, folded

_PICTURE = re.compile(
    r"!\[\[(?P<embedded>[^\[\]|\n]+?)\\?(?:\|[^\[\]\n]*)?\]\]"
    r"|!\[[^\[\]\n]*\]\(<?(?P<linked>[^<>\n\"]+?\.\w{3,4})>?(?: \"[^\"\n]*\")?\)"
    r"|<img\b[^<>]*?\bsrc=[\"'](?P<tagged>[^\"'<>]+)"
)


@dataclass
class Brought:
    pages: list[tuple[str, str]] = field(default_factory=list)
    """Titles and texts."""
    pictures: dict[str, Path] = field(default_factory=dict)
    """By the name that each copy will have."""
    not_unicode: dict[str, str] = field(default_factory=dict)
    """How each such file was read."""

    def caution(self) -> str:
        if not self.not_unicode:
            return ""
        (name, encoding), *others = self.not_unicode.items()
        files = f"{name} and {len(others)} more aren't" if others else f"{name} isn't"
        return (
            f"{files} Unicode: read as {encoding}. If letters look wrong, undo, and save as UTF-8."
        )

    def keep_pictures(self, campaign_file: Path) -> None:
        for name, path in self.pictures.items():
            pictures.keep_picture(name, pictures.read_picture(path)[1], campaign_file)

    def add_picture(self, path: Path) -> str:
        name = pictures.read_picture(path)[0]
        self.pictures[name] = path
        return name

    def add_file(self, path: Path, root: Path, by_name: dict[str, Path]) -> None:
        def copied(found: re.Match[str]) -> str:
            source = found[found.lastgroup or 0]
            picture = pictures.picture_within(unquote(source), path.parent, root, by_name)
            return (
                self.add_picture(picture).join(found[0].rsplit(source, 1)) if picture else found[0]
            )

        if pictures.is_picture(path):
            text = f"![]({self.add_picture(path)})"
        else:
            try:
                text, encoding = page_text(path)
            except Refusal as refusal:
                raise Refusal(f"{path.name} can't be added. {refusal}") from None
            text = _PICTURE.sub(copied, without_front_matter(text).strip("\n"))
            if encoding:
                self.not_unicode[path.name] = encoding
        if text.strip():
            words = "".join(c if c.isprintable() else " " for c in path.stem).split()
            self.pages.append((" ".join(words)[:MAX_NAME].strip() or "Page", text))


def bring(paths: Sequence[Path]) -> Brought:
    """A folder gives all of its files that can be pages, but for the empty ones."""
    brought = Brought()
    for path in (path.absolute() for path in paths):
        count = len(brought.pages)
        with refusing(f"{path.name} can't be read"):
            is_folder = path.is_dir()
            files = [Path(e.path) for e in walk(path) if e.is_file()] if is_folder else [path]
        by_name = {folded(file.name): file for file in files if pictures.is_picture(file)}
        wanted = list(filter(is_page, files)) if is_folder else files
        require_few(len(wanted), path)
        for file in wanted:
            brought.add_file(file, path if is_folder else path.parent, by_name)
        if len(brought.pages) == count:
            why = "holds no Markdown, text, spreadsheets or tables" if is_folder else "is empty"
            raise Refusal(f"{path.name} {why}.")
    return brought
