"""This module keeps one campaign saved, on a thread, and knows truthfully whether it is."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gmscreen.campaign.history import Campaign, Snapshot
from gmscreen.disk import error_log
from gmscreen.model.file_watch import FileWatch
from gmscreen.refusal import Refusal
from gmscreen.storage import layout
from gmscreen.storage.store import ChangedElsewhere, Store

PAUSE_MS = 30
"""This lets a click finish painting before the save begins."""
RETRY_MS = 2_000
_SETTLING_SECONDS = 0.5
"""Backing up a long campaign would compete with the window's first paint."""
PATIENCE_SECONDS = 15
"""This is how long quitting waits for a disk that doesn't answer."""


class Saver(QObject):
    """This saves the campaign on a thread, one job at a time.

    Later changes wait for the next job.
    """

    changed = Signal()
    """`is_saved` or `problem` may have changed."""
    put_back = Signal()
    """The file had been deleted, moved or renamed, and is written again."""
    _job_ended = Signal(object)

    def __init__(self, store: Store, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.store, self.campaign = store, campaign
        self.problem: Refusal | None = None
        self.rescue: Path | None = None
        """While saves fail, this backup holds the unsaved play, if one could be made."""
        self._changes = int(store.is_behind)
        self._saved = self._rescued = 0
        self._sessions = campaign.session_number
        self._job: _Job | None = None
        self._wanted = Event()
        """Set once something waits for the thread."""
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._next_job)
        self._job_ended.connect(self._collect, Qt.ConnectionType.QueuedConnection)
        self._in_doubt = False
        """The file may no longer hold what was saved."""
        self._watch = FileWatch(store.path, self)
        self._watch.stirred.connect(self._doubt)
        self._begin(self._back_up_opened, saves=None)

    @property
    def is_saved(self) -> bool:
        return self._saved == self._changes

    def touch(self) -> None:
        """Note that the campaign has changed, and save it soon."""
        was_saved = self.is_saved
        self._changes += 1
        self._wanted.set()
        if not self._job and (self.problem or not self._timer.isActive()):
            self._timer.start(PAUSE_MS)
        if was_saved:
            self.changed.emit()

    def flush(self) -> bool:
        """Save now, wait until the store is free, and say whether the campaign was saved."""
        if self._wait() and self.is_saved:
            self._check()  # A network disk may report no changes.
        if self._wait() and not self.is_saved:
            self._save()
            self._wait()
        return self.is_saved and not self._job

    def back_up_evening(self) -> None:
        """Back the evening up after a flush. If that failed, the rescue serves as the backup."""
        if self.is_saved and not self._job:
            self._begin(lambda: self.store.back_up("closed"), saves=None)
            self._wait()

    def require_idle(self) -> None:
        if not self._wait():
            raise Refusal("The disk isn't answering, so try again in a while.")

    def stop(self) -> None:
        self._wait()
        self._timer.stop()
        self._watch.stop()
        self._job = None

    def drop_rescue(self) -> None:
        """Drop the backup of unsaved play, which has now been saved elsewhere."""
        if self._wait():
            self._replace_rescue(None)
            self._rescued = 0

    def _wait(self) -> bool:
        self._wanted.set()
        if job := self._job:
            job.join(PATIENCE_SECONDS)
            if job.is_alive():
                name = self.store.path.name
                self.problem = Refusal(f"{name} can't be saved: the disk isn't answering.")
                self.changed.emit()
                return False
            self._collect(job)
        return True

    def _doubt(self) -> None:
        self._in_doubt = True
        self._next_job()

    def _next_job(self) -> None:
        if self._job:
            return
        if not self.is_saved:
            self._save()
        elif self._in_doubt:
            self._check()

    def _save(self) -> None:
        self._timer.stop()
        self._in_doubt = False
        snapshot, changes = self.campaign.snapshot(), self._changes
        self._begin(lambda: self._write(snapshot, changes), saves=changes)

    def _check(self) -> None:
        self._in_doubt = False
        self._begin(self._require_intact, saves=None)

    def _begin(self, work: Callable[[], None], saves: int | None) -> None:
        self._job = _Job(work, saves, self._announce)
        self._job.start()

    def _collect(self, job: "_Job") -> None:
        if job is not self._job:
            return  # A flush has waited for it already.
        self._job = None
        if job.saves is not None:
            if self.problem and not job.problem:
                self._watch.renew()  # Its disk may have been away.
            self.problem = job.problem
            self._saved = self._saved if job.problem else job.saves
        elif job.problem:
            self._changes += 1  # The save that follows puts the file back, or says why it can't.
        else:
            self.problem = None if self.is_saved else self.problem
        self._plan(job)
        if job.saves is not None and not job.problem and self.store.put_back:
            self.put_back.emit()
        self.changed.emit()

    def _plan(self, last: "_Job") -> None:
        if self._in_doubt or (not self.is_saved and last.saves != self._changes):
            self._timer.start(0)
        elif last.problem and not isinstance(last.problem, ChangedElsewhere):
            self._timer.start(RETRY_MS)  # A conflict waits for the GM, or for the file to change.

    # The rest runs on the job's thread.

    def _announce(self, job: "_Job") -> None:
        with suppress(RuntimeError):  # The window may be gone.
            self._job_ended.emit(job)

    def _back_up_opened(self) -> None:
        self._wanted.wait(_SETTLING_SECONDS)
        self.store.back_up("opened")

    def _require_intact(self) -> None:
        if not self.store.is_intact():
            raise ChangedElsewhere(f"{self.store.path.name} has changed or gone.")

    def _write(self, snapshot: Snapshot, changes: int) -> None:
        try:
            self.store.save(snapshot)
        except Refusal:
            if self._rescued != changes:
                with suppress(OSError):
                    chunks = layout.chunks(snapshot)
                    self._replace_rescue(self.store.backups.add(chunks, "unsaved"))
                    self._rescued = changes
            raise
        self._replace_rescue(None)
        if len(snapshot.sessions) > self._sessions:
            self.store.back_up("session")
        self._sessions = len(snapshot.sessions)

    def _replace_rescue(self, path: Path | None) -> None:
        old, self.rescue = self.rescue, path
        if old:
            with suppress(OSError):
                old.unlink()


class _Job(Thread):
    def __init__(
        self, work: Callable[[], None], saves: int | None, ended: Callable[["_Job"], None]
    ) -> None:
        super().__init__(name="saver", daemon=True)
        self._work, self._ended = work, ended
        self.saves = saves
        """This is how many changes are on disk if it succeeds."""
        self.problem: Refusal | None = None

    def run(self) -> None:
        try:
            self._work()
        except Refusal as refusal:
            self.problem = refusal
        except Exception as error:
            self.problem = Refusal(f"Saving failed unexpectedly. {error_log.record(error)}")
        self._ended(self)
