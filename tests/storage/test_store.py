import errno
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from gmscreen.disk.names import safe_name
from gmscreen.refusal import Refusal
from gmscreen.storage import layout
from gmscreen.storage.backups import RECENT, Backups
from gmscreen.storage.campaign_file import encode, read
from gmscreen.storage.store import ChangedElsewhere, InUse, Store
from tests.table import Table

OLD = Table("none", "note old").campaign.snapshot()
NEW = replace(Table("none", "note old", "note new").campaign.snapshot(), id=OLD.id)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "game.json") as store:
        store.create(OLD)
        yield store


def full(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def half_written(snapshot):
    yield b'{"format": '
    full()


@pytest.mark.parametrize("step", ["open", "write", "sync", "replace"])
def test_a_failed_step_leaves_the_file_whole(store, monkeypatch, step):
    with monkeypatch.context() as patch:
        faults = {
            "open": (Path, "open", full),
            "write": (layout, "chunks", half_written),
            "sync": (os, "fsync", full),
            "replace": (Path, "replace", full),
        }
        patch.setattr(*faults[step])
        with pytest.raises(Refusal, match="can't be saved: the disk is full"):
            store.save(NEW)
    assert read(store.path) == OLD
    assert not list(store.path.parent.glob("*.tmp"))
    store.save(NEW)
    assert read(store.path) == NEW


@posix
def test_a_failed_sync_of_the_folder_is_no_conflict_later(store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda file: os.path.isdir(file) and full())  # noqa: PTH112
        with pytest.raises(Refusal):
            store.save(NEW)
    store.save(OLD)
    assert read(store.path) == OLD


@posix
def test_a_real_short_write_leaves_the_file_whole(store):
    store.close()
    program = (
        "import resource, sys; from gmscreen.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)); sys.exit(main())"
    )
    command = [sys.executable, "-B", "-c", program, "do", store.path, "note new"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "can't be saved" in result.stderr
    assert read(store.path) == OLD
    assert list(store.path.parent.iterdir()) == [store.path]


@posix
def test_a_symlink_and_permissions_survive(store):
    store.close()
    store.path.chmod(0o640)
    link = store.path.with_name("link.json")
    link.symlink_to(store.path)
    with Store(link) as linked:
        linked.load()
        linked.save(NEW)
        with pytest.raises(InUse):
            store.load()
    assert link.is_symlink()
    assert (read(store.path), store.path.stat().st_mode & 0o777) == (NEW, 0o640)


def test_a_read_only_file_is_not_replaced(store):
    store.path.chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        store.save(NEW)
    assert read(store.path) == OLD


def test_a_missing_folder_is_not_made(tmp_path):
    with Store(tmp_path / "stick" / "game.json") as store, pytest.raises(Refusal, match="folder"):
        store.create(OLD)
    assert not list(tmp_path.iterdir())


def test_a_change_from_outside_is_never_overwritten_unkept(store):
    theirs, before = encode(OLD).replace(b'"old"', b'"odd"'), store.path.stat()
    store.path.write_bytes(theirs)
    os.utime(store.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(ChangedElsewhere):
        store.save(NEW)
    assert store.path.read_bytes() == theirs
    kept = store.set_aside("other version")
    store.save(NEW)
    assert (kept.read_bytes(), read(store.path)) == (theirs, NEW)


def test_the_same_bytes_written_again_are_no_conflict(store):
    store.path.write_bytes(encode(OLD))
    store.save(NEW)
    assert read(store.path) == NEW


def test_an_unchanged_file_is_backed_up_once(store):
    for snapshot in (OLD, OLD, NEW):
        store.save(snapshot)
        store.backups.copy_file("opened")
    newest, oldest = store.backups.newest_first()
    assert (read(newest.path), read(oldest.path)) == (NEW, OLD)
    newest.path.write_bytes(b"{")
    assert store.backups.newest_good() == oldest


def test_backups_thin_out_with_age(tmp_path):
    backups, start = Backups(tmp_path / "game.json"), datetime(2026, 1, 1, 12, tzinfo=UTC)
    replaced = backups.add([b"{}"], "replaced", start)
    for day in range(0, 360, 3):
        backups.add([b"{}"], "session", start + timedelta(days=day))
    for minute in range(30):
        backups.add([b"{}"], "opened", start + timedelta(days=360, minutes=minute))
    kept = backups.newest_first()
    ages = [360 - (backup.made - start).days for backup in kept]
    assert ages[: RECENT + 6] == [0] * RECENT + [3, 6, 9, 12, 15, 18]
    assert len({backup.made.astimezone().month for backup in kept}) == 12
    assert len(kept) < 35
    assert replaced.exists()


@pytest.mark.parametrize(
    ("name", "safe"),
    [("../a/b: c?", "a b c"), ("Zoë's", "Zoë's"), ("..", "Campaign"), ("NUL", "NUL campaign")],
)
def test_a_name_is_safe_as_a_file_name(name, safe):
    assert safe_name(name) == safe
