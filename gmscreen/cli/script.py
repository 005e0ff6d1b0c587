"""This module opens a campaign for a command, and saves it as it goes, however the command ends."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gmscreen.campaign.history import Campaign
from gmscreen.refusal import Refusal
from gmscreen.storage import layout
from gmscreen.storage.store import STOP_SIGNALS, Store

_PAUSE = 0.1
"""This many seconds pass between saves, so that a burst of lines is written once."""


class Script:
    def __init__(self, store: Store, campaign: Campaign) -> None:
        self._store = store
        self.campaign = campaign
        self._changes, self._saved = int(store.is_behind), 0
        self._sessions = campaign.session_number
        self._changing = threading.Lock()
        self._finished = threading.Event()
        self._holding_signals = self._interrupted = False
        self._thread = threading.Thread(target=self._keep_saving)

    @contextmanager
    def step(self) -> Iterator[Campaign]:
        """Hold back saves and Ctrl-C until the work in this block is done."""
        self._holding_signals = True
        try:
            with self._changing:
                before = self.campaign.last_entry()
                yield self.campaign
                self._changes += self.campaign.last_entry() is not before
        finally:
            self._holding_signals = False
        if self._interrupted:
            raise KeyboardInterrupt

    def _on_signal(self, *_: object) -> None:
        self._interrupted = True
        if not self._holding_signals:
            self._holding_signals = True
            raise KeyboardInterrupt

    def _keep_saving(self) -> None:
        while not self._finished.wait(_PAUSE):
            with suppress(Refusal):  # If it lasts, the final save reports it.
                self._save()

    def _save(self) -> None:
        with self._changing:
            if (changes := self._changes) == self._saved:
                return
            snapshot = self.campaign.snapshot()
        self._store.save(snapshot)
        self._saved = changes
        if len(snapshot.sessions) > self._sessions:
            self._store.back_up("session")
        self._sessions = len(snapshot.sessions)

    def _finish(self) -> None:
        self._holding_signals = True
        self._finished.set()
        self._thread.join()
        if self._saved and not self._store.is_intact():
            self._changes += 1
        try:
            self._save()
        except Refusal as refusal:
            chunks = layout.chunks(self.campaign.snapshot())
            try:
                kept = self._store.backups.add(chunks, "unsaved")
            except OSError:
                raise refusal from None
            raise Refusal(f"{refusal} The unsaved campaign is kept as {kept}") from refusal
        if self._saved:
            self._store.back_up("closed")

    @classmethod
    @contextmanager
    def on(cls, path: Path) -> Iterator["Script"]:
        with Store(path) as store:
            script = cls(store, Campaign(store.load()))
            _tell_notices(store)
            store.back_up("opened")
            script._holding_signals = True
            usual = {number: signal.signal(number, script._on_signal) for number in STOP_SIGNALS}
            script._thread.start()
            try:
                script._holding_signals = False
                yield script
            finally:
                try:
                    script._finish()
                finally:
                    for number, handler in usual.items():
                        signal.signal(number, handler)


def _tell_notices(store: Store) -> None:
    notices = list(store.notices)
    if backup := store.missing_play:
        notices.append(f"{backup.missing_words()} It is {backup.path}")
    for notice in notices:
        print("gmscreen:", notice, file=sys.stderr)
