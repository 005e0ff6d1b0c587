"""A campaign file that is open for writing: its lock, and never overwriting others' changes."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from gmscreen.campaign.history import Snapshot
from gmscreen.rules.refusal import Refusal
from gmscreen.storage import campaign_file
from gmscreen.storage.atomic import cause, real_path, remove_leftovers, write_file
from gmscreen.storage.backups import Backups, file_chunks
from gmscreen.storage.layout import Layout


class InUse(Refusal):
    """Another window or command holds the campaign's lock."""


class ChangedElsewhere(Refusal):
    """The file no longer holds what was read from it or last saved to it."""


class Store:
    """Use one thread at a time. Every failure is a Refusal."""

    def __init__(self, path: Path) -> None:
        self.path = real_path(path)
        self.backups = Backups(self.path)
        self.layout = Layout()
        self._lock = FileLock(
            self.path.parent / f".{self.path.name}.lock", blocking=False, thread_local=False
        )
        self._ours: set[int] = set()
        """Checksums of what the file may hold and still be replaced."""

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(self) -> Snapshot:
        if os.path.isfile(self.path):  # noqa: PTH113 - Path.is_file can raise
            self.lock()
        data = campaign_file.read_bytes(self.path)
        snapshot = campaign_file.decode(data, self.path.name)
        self._ours = {zlib.crc32(data)}
        return snapshot

    def create(self, snapshot: Snapshot) -> None:
        exists = Refusal(f"{self.path} already exists, and is left as it is.")
        if os.path.lexists(self.path):
            raise exists
        try:
            self.save(snapshot)
        except ChangedElsewhere:
            raise exists from None

    def save(self, snapshot: Snapshot) -> None:
        checksum = 0

        def summed() -> Iterator[bytes]:
            nonlocal checksum
            for chunk in self.layout.chunks(snapshot):
                checksum = zlib.crc32(chunk, checksum)
                yield chunk

        def last_check() -> None:
            if self._checksum_on_disk() not in (None, *self._ours):
                raise ChangedElsewhere(
                    f"{self.path.name} was changed by something else, so it wasn't overwritten."
                )
            self._ours.add(checksum)  # A failure from here on may leave either one.

        self.lock()
        try:
            write_file(self.path, summed(), last_check)
        except OSError as error:
            raise Refusal(f"{self.path.name} can't be saved: {cause(error)}.") from error
        self._ours = {checksum}

    def accept_replacing(self) -> None:
        """Lets the next save replace what is in the file now, which the caller has kept."""
        if (checksum := self._checksum_on_disk()) is not None:
            self._ours.add(checksum)

    def lock(self) -> None:
        """Where no lock file can be made, nothing can be saved either, but reading still works."""
        # Left to itself, filelock would make the folder of a disk that has been pulled out.
        if self._lock.is_locked or not os.path.isdir(self.path.parent):  # noqa: PTH112
            return
        try:
            self._lock.acquire()
        except Timeout:
            raise InUse(
                f"{self.path.name} is already open in another GM Screen window or command. "
                "Close that one first."
            ) from None
        except OSError:
            return
        remove_leftovers(self.path)

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release(force=True)

    def _checksum_on_disk(self) -> int | None:
        checksum = 0
        try:
            for chunk in file_chunks(self.path):
                checksum = zlib.crc32(chunk, checksum)
        except FileNotFoundError:
            return None
        return checksum
