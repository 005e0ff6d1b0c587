"""This module searches the log, as part of the binder's search."""

from PySide6.QtCore import QObject, QTimer, Signal

from gmscreen.campaign.rows import Row
from gmscreen.model.controller import Controller
from gmscreen.model.log_search import SearchIndex, plain
from gmscreen.text import dotted
from gmscreen.wording import row_words

_MOST_ROWS = 30
_PAUSE_MS = 80


class LogHits(QObject):
    found = Signal()

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._words: list[str] = []
        self.rows: list[Row] = []
        """The latest first."""
        self._index = SearchIndex(controller.campaign, self)
        self._indexed_to: object = None
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._soon.timeout.connect(self._look)
        self._index.grew.connect(self._grew)

    def search_for(self, typed: str) -> None:
        campaign = self._controller.campaign
        self._words, self.rows = plain(typed).split(), []
        if not self._words:
            return
        if self._indexed_to != (campaign, campaign.last_entry()):
            self._indexed_to = (campaign, campaign.last_entry())
            self._index.reset(campaign)
        self._index.build()
        self._soon.start()

    def words(self, row: Row) -> str:
        words = row_words(self._controller.state, row)
        what = row.note if row.note and not row.rolls and not row.drawn else words.title
        return dotted(f"{row.entry.time:%d %b}", words.who if row.rolls else "", what)[:200]

    def _grew(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _look(self) -> None:
        if self._words:
            self.rows = self._index.find(self._words, frozenset())[: -_MOST_ROWS - 1 : -1]
            self.found.emit()
