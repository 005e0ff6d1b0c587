"""Copies of a campaign, kept in the data folder so that they outlive the campaign's own disk."""

import filecmp
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from gmscreen.storage.atomic import real_path, write_file
from gmscreen.storage.folders import data_folder
from gmscreen.storage.names import safe_name

Reason = Literal["opened", "session", "replaced", "unsaved"]
RECENT, DAYS, WEEKS, MONTHS = 10, 7, 8, 24
_ROUTINE = ("opened", "session")
"""The others hold play that exists nowhere else, and are never thinned."""
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_CHUNK = 4_000_000


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path

    def date_words(self) -> str:
        local = self.made.astimezone()
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M}"


class Backups:
    def __init__(self, campaign: Path) -> None:
        self._campaign = real_path(campaign)
        name = safe_name(self._campaign.stem)
        key = hashlib.sha256(os.fsencode(self._campaign)).hexdigest()[:10]
        self.folder = data_folder() / "backups" / f"{name}-{key}"

    def newest_first(self) -> list[Backup]:
        found = []
        for path in self.folder.glob("*.json"):
            stamp, _, reason = path.stem.partition("_")
            with suppress(ValueError):
                found.append(Backup(datetime.fromisoformat(stamp).astimezone(UTC), reason, path))
        return sorted(found, reverse=True)

    def newest_good(self) -> Backup | None:
        for backup in self.newest_first():
            with suppress(Refusal):
                campaign_file.read(backup.path)
                return backup
        return None

    def copy_file(self, reason: Reason) -> None:
        """Backs up the file as it is on disk, unless the newest backup is the same."""
        newest = self.newest_first()[:1]
        if not (newest and filecmp.cmp(newest[0].path, self._campaign, shallow=False)):
            self.add(file_chunks(self._campaign), reason)

    def add(self, chunks: Iterable[bytes], reason: Reason, now: datetime | None = None) -> Path:
        now = now or datetime.now(UTC)
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for leftover in self.folder.glob(".*.tmp"):
            leftover.unlink(missing_ok=True)
        path = self.folder / f"{now.astimezone(UTC).strftime(_STAMP)}_{reason}.json"
        write_file(path, chunks)
        for backup in surplus(self.newest_first()):
            if backup.path != path:  # A clock that was set back makes the newest look old.
                backup.path.unlink(missing_ok=True)
        return path


def surplus(newest_first: list[Backup]) -> list[Backup]:
    """All but the recent ones, and the last of each of the latest days, weeks and months.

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


def file_chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            yield chunk
