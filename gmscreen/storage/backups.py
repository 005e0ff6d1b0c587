"""This module keeps copies of a campaign in the data folder, so that they outlive the campaign's
own disk.

A backup's name tells whose it is, so it follows a campaign that moves. Its folder tells which file
it was made for, so that copies of one campaign are thinned apart. A serial number puts backups in
order, whatever the clock said.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import zip_longest
from pathlib import Path
from typing import Literal, NamedTuple

from gmscreen.campaign.history import Snapshot
from gmscreen.disk.atomic import file_chunks, real_path, write_file
from gmscreen.disk.folders import data_folder
from gmscreen.disk.names import safe_name
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from gmscreen.storage.identity import id_in_file

Reason = Literal["opened", "session", "closed", "replaced", "unsaved", "original"]
RECENT, DAYS, WEEKS, MONTHS = 10, 7, 8, 24
_ROUTINE = ("opened", "session", "closed")
"""The others hold what exists nowhere else, and are never thinned."""


class Backup(NamedTuple):
    serial: int
    made: datetime
    reason: str
    owner: str
    folder: Path

    @property
    def path(self) -> Path:
        stamp = f"{self.made.astimezone(UTC):%Y%m%dT%H%M%S.%fZ}"
        return self.folder / f"{stamp}_{self.reason}_{self.owner}_{self.serial}.json"

    def file_name(self) -> str:
        return self.folder.name.rpartition("-")[0]

    def date_words(self) -> str:
        local = self.made.astimezone()
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M}"

    def missing_words(self) -> str:
        return f"This file lacks play up to {self.date_words()}, which is in a backup."


class Backups:
    """These are one campaign's backups.

    Without its id, the file is asked, even if it is damaged or gone.
    """

    def __init__(self, file: Path, campaign_id: str | None = None) -> None:
        self._file = real_path(file)
        name = f"{safe_name(self._file.stem)}-{_digest(self._file)}"
        self.folder = data_folder() / "backups" / name
        campaign_id = campaign_id or id_in_file(self._file)
        self._owner = _digest(campaign_id) if campaign_id else self._last_owner()

    def newest_first(self) -> list[Backup]:
        """Return this file's backups, and then those made for the campaign under
        other names or elsewhere.
        """
        own = [backup for backup in self._everyones() if backup.owner == self._owner]
        return sorted(own, key=lambda backup: backup.folder != self.folder)

    def newest_good(self) -> Backup | None:
        for backup in self.newest_first():
            with suppress(Refusal):
                campaign_file.read(backup.path)
                return backup
        return None

    def copy_file(self, reason: Reason) -> None:
        """Back up the file as it is on disk, unless its newest backup is the same."""
        if not any(map(self._is_copy, self._of_this_file()[:1])):
            self.add(file_chunks(self._file), reason)

    def keep_original(self, data: bytes) -> None:
        """Keep a file in an older format as it was. Opening it again makes no second copy."""
        kept = (backup.path for backup in self.newest_first() if backup.reason == "original")
        if not any(path.read_bytes() == data for path in kept):
            self.add([data], "original")

    def add(self, chunks: Iterable[bytes], reason: Reason, now: datetime | None = None) -> Path:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for leftover in self.folder.glob(".*.tmp"):
            leftover.unlink(missing_ok=True)
        serial = max((backup.serial for backup in self._everyones()), default=0) + 1
        new = Backup(serial, now or datetime.now(UTC), reason, self._owner, self.folder)
        write_file(new.path, chunks)
        for backup in surplus([b for b in self._of_this_file() if b.owner == self._owner]):
            with suppress(OSError):
                backup.path.unlink()
        return new.path

    def protect_missing_play(self, opened: Snapshot) -> Backup | None:
        """Return the last evening's backup, if the file lacks its play.

        It is then never thinned.
        """
        own = self.newest_first()
        last_here = [b for b in own[:1] if b.folder == self.folder and b.reason == "closed"]
        last_unsaved = [b for b in (*own[:1], *sorted(own)[-1:]) if b.reason == "unsaved"]
        for backup in (*last_unsaved, *last_here):
            with suppress(OSError, Refusal):
                if not self._is_copy(backup) and _has_more(campaign_file.read(backup.path), opened):
                    kept = backup._replace(reason="unsaved")
                    backup.path.replace(kept.path)
                    return kept
        return None

    def _is_copy(self, backup: Backup) -> bool:
        if backup.path.stat().st_size != self._file.stat().st_size:
            return False
        pairs = zip_longest(file_chunks(backup.path), file_chunks(self._file))
        return all(theirs == ours for theirs, ours in pairs)

    def _last_owner(self) -> str:
        return next((backup.owner for backup in self._of_this_file()), _digest(""))

    def _of_this_file(self) -> list[Backup]:
        return [backup for backup in self._everyones() if backup.folder == self.folder]

    def _everyones(self) -> list[Backup]:
        return sorted(_found_in(self.folder.parent), reverse=True)


def surplus(newest_first: list[Backup]) -> list[Backup]:
    """Return all backups but the recent ones, and the last of each of the latest days, weeks and
    months.

    Only periods that have a backup count, so a year's pause loses nothing.
    """
    routine = [backup for backup in newest_first if backup.reason in _ROUTINE]
    kept = set(routine[:RECENT])
    for period, count in (("%Y-%j", DAYS), ("%G-%V", WEEKS), ("%Y-%m", MONTHS)):
        last_of: dict[str, Backup] = {}
        for backup in routine:
            last_of.setdefault(backup.made.astimezone().strftime(period), backup)
        kept.update(list(last_of.values())[:count])
    return [backup for backup in routine if backup not in kept]


def _found_in(root: Path) -> Iterator[Backup]:
    paths: list[Path] = []
    with suppress(OSError):
        paths = list(root.glob("*/*.json"))
    for path in paths:
        with suppress(ValueError, OSError):
            stamp, reason, *rest = path.stem.split("_")
            made = datetime.fromisoformat(stamp)
            if rest:
                owner, serial = rest
                backup = Backup(int(serial), made, reason, owner, path.parent)
            else:  # The first release named only the time and the reason.
                backup = Backup(0, made, reason, _digest(id_in_file(path) or ""), path.parent)
                path.rename(backup.path)
            yield backup


def _has_more(backup: Snapshot, file: Snapshot) -> bool:
    last = [session.entries[-1] for session in backup.sessions if session.entries][-1:]
    logs = (*(session.entries for session in file.sessions), file.redo)
    held = {(entry.id, entry.time) for log in logs for entry in log}
    return any((entry.id, entry.time) not in held for entry in last)


def _digest(name: str | Path) -> str:
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:10]
