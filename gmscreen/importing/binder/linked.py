"""A folder that is read where it is, such as an Obsidian vault. It is never written to."""

from functools import partial
from pathlib import Path

from gmscreen.binder.pages import BinderPage
from gmscreen.binder.writing import literal
from gmscreen.disk.atomic import cause
from gmscreen.importing.binder.files import is_page, page_text, require_few, walk
from gmscreen.importing.binder.pictures import is_picture
from gmscreen.refusal import Refusal
from gmscreen.text import folded


class LinkedFolder:
    """Looking at it lists its files. Each is read only when its page is wanted."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.pages: tuple[BinderPage, ...] = ()
        self.folders: list[str] = []
        self.pictures: dict[str, Path] = {}
        self.trouble = ""
        """Why it has no pages, if it should have."""
        self._known: dict[tuple[str, int, int], BinderPage] = {}
        self.look()

    def look(self) -> bool:
        """Whether anything has changed. A page whose file hasn't keeps what it has worked out."""
        before = self.pages, self.trouble, self.pictures
        self.trouble, self.folders, self.pictures = "", [], {}
        try:
            self._known = self._listed()
        except FileNotFoundError:
            self._known, self.trouble = {}, f"The linked folder {self.root} has gone."
        except OSError as error:
            self._known, self.trouble = {}, f"{self.root} can't be read: {cause(error)}."
        except Refusal as refusal:
            self._known, self.trouble = {}, str(refusal)
        self.pages = tuple(self._known.values())
        return before != (self.pages, self.trouble, self.pictures)

    def _listed(self) -> dict[tuple[str, int, int], BinderPage]:
        known, folders = {}, [str(self.root)]
        for entry in walk(self.root):
            path = Path(entry.path)
            if entry.is_dir():
                folders.append(entry.path)
            elif is_picture(path):
                self.pictures.setdefault(folded(entry.name), path)
            elif is_page(path) and (version := _version(path)):
                known[version] = self._known.get(version) or self._page(path)
                require_few(len(known), self.root)
        self.folders = folders
        return known

    def _page(self, path: Path) -> BinderPage:
        inside = path.as_posix()[len(self.root.as_posix()) :].lstrip("/")
        key, title = (_printable(name) for name in (f"{self.root.name}/{inside}", path.stem))
        return BinderPage(key, title, partial(_text, path), path, self.root)


def _version(path: Path) -> tuple[str, int, int] | None:
    """None for a file that an editor has just taken away."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return str(path), stat.st_mtime_ns, stat.st_size


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in name)


def _text(path: Path) -> str:
    from gmscreen.binder.tidying import without_front_matter

    try:
        return without_front_matter(page_text(path)[0])
    except Refusal as refusal:
        return literal(f"{_printable(path.name)} can't be read. {refusal}")
