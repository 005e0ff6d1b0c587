from threading import Event

import pytest

from gmscreen.model import saver as saver_module
from gmscreen.model.saver import Saver
from gmscreen.storage.campaign_file import read
from gmscreen.storage.store import Store
from tests.table import Table


@pytest.fixture
def table():
    return Table("none")


@pytest.fixture
def saver(qtbot, tmp_path, table):
    with Store(tmp_path / "game.json") as store:
        store.create(table.campaign.snapshot())
        saver = Saver(store, table.campaign)
        saver.flush()
        yield saver
        saver.stop()


@pytest.fixture
def slow_disk(saver, monkeypatch):
    """Each save is listed as it begins, and waits for `go`."""
    begun, go, save = [], Event(), saver.store.save
    monkeypatch.setattr(saver.store, "save", lambda s: (begun.append(s), go.wait(20), save(s)))
    yield begun, go
    go.set()


def test_changes_during_a_save_are_saved_together_and_not_called_saved_early(
    qtbot, saver, table, slow_disk
):
    begun, go = slow_disk
    table("d6")
    saver.touch()
    qtbot.waitUntil(lambda: bool(begun))
    for _ in range(20):
        table("d6")
        saver.touch()
    claims = []
    saver.changed.connect(lambda: claims.append(saver.is_saved))
    go.set()
    qtbot.waitUntil(lambda: saver.is_saved)
    assert (claims, len(begun)) == ([False, True], 2)
    assert read(saver.store.path) == table.campaign.snapshot()


def test_a_disk_that_hangs_does_not_hang_quitting(qtbot, saver, table, slow_disk, monkeypatch):
    table("d6")
    saver.touch()
    with monkeypatch.context() as patch:
        patch.setattr(saver_module, "PATIENCE_SECONDS", 0.01)
        assert not saver.flush()
    assert "isn't answering" in str(saver.problem)
    slow_disk[1].set()
    qtbot.waitUntil(lambda: saver.is_saved and saver.problem is None)


def test_opening_and_each_new_session_are_backed_up(saver, table):
    for line in ("d6", "session", "d6"):
        table(line)
        saver.touch()
        assert saver.flush()
    backups = saver.store.backups.newest_first()
    assert [(b.reason, len(read(b.path).sessions)) for b in backups] == [
        ("session", 2),
        ("opened", 1),
    ]


def test_an_unexpected_error_is_a_failed_save(saver, table, monkeypatch):
    monkeypatch.setattr(saver.store, "save", lambda _: 1 / 0)
    table("d6")
    saver.touch()
    assert not saver.flush()
    assert "errors.log" in str(saver.problem)
