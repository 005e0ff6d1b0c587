"""This module keeps the folders that are linked to a campaign.

Each is first looked at when it is first wanted.
"""

from collections.abc import Callable
from pathlib import Path

from gmscreen.binder.pages import BinderPage
from gmscreen.importing.binder import pictures
from gmscreen.importing.binder.linked import LinkedFolder


class Folders(dict[str, LinkedFolder]):
    def __init__(self, warn: Callable[[str], object] = lambda _: None) -> None:
        self._warn = warn

    def __missing__(self, path: str) -> LinkedFolder:
        self[path] = folder = LinkedFolder(Path(path))
        if folder.trouble:
            self._warn(folder.trouble)
        return folder

    def pages(self, path: str) -> tuple[BinderPage, ...]:
        return self[path].pages

    def picture(self, page: BinderPage, source: str, campaign_file: Path | None) -> Path | None:
        for folder in self.values():
            if page.file and folder.root == page.root:
                beside = page.file.parent
                return pictures.picture_within(source, beside, folder.root, folder.pictures)
        return pictures.kept_picture(source, campaign_file) if campaign_file else None
