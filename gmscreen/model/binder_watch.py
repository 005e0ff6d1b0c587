"""This module follows linked folders as they change."""

import os
import sys
from collections.abc import Sequence

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from gmscreen.importing.binder.linked import LinkedFolder

_SETTLING_MS = 300
_MOST_WATCHED = 100 if sys.platform == "darwin" else 3_000
"""On macOS each takes a file descriptor. The rest wait for the GM's return to the window."""


class FolderWatch(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._folders: Sequence[LinkedFolder] = ()
        self._watcher = QFileSystemWatcher(self)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self._look)
        self._watcher.directoryChanged.connect(self._folder_changed)
        self._watcher.fileChanged.connect(self.look_soon)

    def follow(self, folders: Sequence[LinkedFolder]) -> None:
        if folders != self._folders:
            self._folders = folders
            self.look_soon()

    def look_soon(self) -> None:
        if not self._settling.isActive():
            self._settling.start()

    def _folder_changed(self, path: str) -> None:
        """Of a linked folder's parent, all that matters is whether it still holds that folder."""
        for folder in self._folders:
            if path in folder.folders or os.path.lexists(folder.root) != bool(folder.folders):
                self.look_soon()

    def _look(self) -> None:
        changes = [folder.look() for folder in self._folders]
        # Editors replace a file to save it, which ends its watch: so they are all set again.
        paths = list(filter(os.path.isdir, (str(f.root.parent) for f in self._folders)))
        paths += [path for folder in self._folders for path in folder.folders]
        paths += [str(page.file) for folder in self._folders for page in folder.pages]
        wanted = set(paths[:_MOST_WATCHED])
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if watched - wanted:
            self._watcher.removePaths(list(watched - wanted))
        if wanted - watched:
            self._watcher.addPaths(list(wanted - watched))
        if any(changes):
            self.changed.emit()
