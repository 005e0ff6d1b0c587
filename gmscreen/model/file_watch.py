"""This module hears from the system when a file may have been changed, replaced,
deleted or renamed.
"""

import os
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

QUIET_MS = 300
"""Editors and sync clients replace a file in several steps, so it is judged once they are done."""


class FileWatch(QObject):
    stirred = Signal()
    """This also comes after the app's own saves."""

    def __init__(self, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._path = path
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._quiet.timeout.connect(self._report)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._wait_for_quiet)
        self._watcher.directoryChanged.connect(self._folder_changed)
        self.renew()

    def renew(self) -> None:
        """Watch the path again, since the system stops watching a file once it is replaced."""
        self._forget()
        for path in filter(os.path.exists, (self._path.parent, self._path)):
            self._watcher.addPath(str(path))

    def stop(self) -> None:
        self._quiet.stop()
        self._watcher.blockSignals(True)
        self._forget()

    def _forget(self) -> None:
        for path in (*self._watcher.files(), *self._watcher.directories()):
            self._watcher.removePath(path)

    def _folder_changed(self) -> None:
        if not self._watcher.files() or not os.path.lexists(self._path):
            self._wait_for_quiet()

    def _wait_for_quiet(self) -> None:
        self._quiet.start()

    def _report(self) -> None:
        self.renew()
        self.stirred.emit()
