"""This module lets the GM choose a backup by its date, session and party."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from gmscreen.storage.backups import Backup, Backups
from gmscreen.text import dotted
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Dialog, Label, column

_REASONS = {
    "opened": "On opening",
    "session": "New session",
    "closed": "On closing",
    "replaced": "Before it was replaced",
    "original": "Before its format was updated",
    "unsaved": "Play that the file lacked",
}


class RestoreDialog(Dialog):
    def __init__(self, parent: QWidget, backups: Backups, restore: Callable[[Path], None]) -> None:
        super().__init__(parent, "Restore a backup", ok="Restore")
        self._restore = restore
        self._backups = backups.newest_first()
        self.table = QTreeWidget()
        self.table.setAccessibleName("Backups")
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Date", "Made", "Session", "Party"])
        self._unread: list[tuple[Backup, QTreeWidgetItem]] = []
        for backup in self._backups:
            made = _REASONS.get(backup.reason, backup.reason)
            if backup.folder != backups.folder:
                made += f"\nFrom another file, “{backup.file_name()}”"
            cells = [backup.date_words(), made, "…"]
            self._unread.append((backup, QTreeWidgetItem(self.table, cells)))
        for index in (0, 1):
            self.table.setColumnWidth(index, self.table.sizeHintForColumn(index) + px(16))
        self.table.setColumnWidth(2, px(160))
        self.table.setCurrentIndex(self.table.model().index(0, 0))
        self.table.itemDoubleClicked.connect(self.accept)
        self.ok.setEnabled(bool(self._backups))
        advice = (
            "What you replace is kept, so you can come back to it."
            if self._backups
            else "There are no backups yet. One is made on opening, on closing and at each session."
        )
        self.set_body(column(Label(advice, wrap=True), self.table, gap=8), width=860, height=340)
        self._describe_next()

    def apply(self) -> None:
        self._restore(self._backups[self.table.currentIndex().row()].path)

    def _describe_next(self) -> None:
        """Describe one file at a time, since each is a whole campaign to read."""
        if not self._unread:
            return
        backup, item = self._unread.pop(0)
        try:
            summary = campaign_file.summary(backup.path)
        except Refusal:
            item.setText(2, "✗ Can't be read")
        else:
            item.setText(2, dotted(str(summary.session), summary.title))
            item.setText(3, ", ".join(summary.party) or "Nobody yet")
            self.table.resizeColumnToContents(3)
        QTimer.singleShot(0, self, self._describe_next)
