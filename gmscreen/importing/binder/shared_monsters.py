"""This module reads the folder of monsters that serves every campaign, where it is."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gmscreen.binder.pages import BinderPage
from gmscreen.disk.atomic import refusing
from gmscreen.disk.folders import campaigns_folder, config_folder
from gmscreen.importing.binder.converters import RECORDS, convert, converter_for
from gmscreen.importing.binder.linked import LinkedFolder
from gmscreen.refusal import Refusal

_MOST_FILES = 10_000
_CHOICE = "monsters-folder.txt"


def shared_folder() -> Path:
    """Return the folder that the GM chose, or else Monsters among the campaigns."""
    try:
        chosen = (config_folder() / _CHOICE).read_text("utf-8", "surrogateescape")
    except OSError:
        chosen = ""
    return Path(chosen.rstrip("\n") or _usual_folder())


def _usual_folder() -> Path:
    return campaigns_folder() / "Monsters"


def choose_shared_folder(folder: Path) -> None:
    if trouble := LinkedFolder(folder, _MOST_FILES).trouble:
        raise Refusal(trouble)
    with refusing("The choice of folder can't be saved"):
        config_folder().mkdir(parents=True, exist_ok=True)
        (config_folder() / _CHOICE).write_text(f"{folder}\n", "utf-8", "surrogateescape")


class SharedMonsters:
    """The folder is first listed when a monster is first wanted."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._folder: LinkedFolder | None = None
        self._whole: dict[BinderPage, BinderPage] = {}

    def pages(self) -> list[BinderPage]:
        root = shared_folder()
        if self._folder is None or self._folder.root != root:
            self._folder = LinkedFolder(root, _MOST_FILES)
            if self._folder.trouble and (root.exists() or root != _usual_folder()):
                self._warn(self._folder.trouble)
        self._whole = {page: self._whole.get(page) or _whole(page) for page in self._folder.pages}
        return list(self._whole.values())

    def look(self) -> bool:
        """Return whether the folder has changed since it was listed."""
        return bool(self._folder and self._folder.look())


def _whole(page: BinderPage) -> BinderPage:
    """Nobody reads these as pages, so a file of records needn't keep to a page's length."""
    if page.file is None or converter_for(page.file) not in RECORDS:
        return page
    return BinderPage(page.key, page.title, partial(_records, page.file), page.file, page.root)


def _records(path: Path) -> str:
    try:
        return convert(path).text
    except Refusal:
        return ""
