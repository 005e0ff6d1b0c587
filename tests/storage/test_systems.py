"""What Windows and macOS do differently."""

import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest

from gmscreen.disk import atomic, error_log, names
from gmscreen.disk.folders import campaigns_folder
from gmscreen.refusal import Refusal
from gmscreen.storage.store import Store
from tests.table import Table

windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows shuts others out")


@windows
def test_a_file_that_another_program_holds_is_named_so(tmp_path):
    path, snapshot = tmp_path / "game.json", Table("none").campaign.snapshot()
    with Store(path) as store:
        store.create(snapshot)
        with path.open("rb"), pytest.raises(Refusal, match="it is open in another program"):
            store.save(snapshot)


@windows
def test_a_file_that_is_held_for_a_moment_is_saved(tmp_path, monkeypatch):
    path = tmp_path / "log.md"
    path.write_bytes(b"old")
    with ExitStack() as scanner:
        scanner.enter_context(path.open("rb"))
        monkeypatch.setattr(atomic.time, "sleep", lambda _: scanner.close())
        atomic.write_file(path, [b"new"])
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize("name", ["con.json", "NUL", "Com1.old.json", "aux .json"])
def test_a_name_that_windows_reserves_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(names, "sys", SimpleNamespace(platform="win32"))
    for use in (Store, lambda path: atomic.write_file(path, [])):
        with pytest.raises(Refusal, match="for a device"):
            use(tmp_path / name)
    atomic.write_file(tmp_path / "conan.json", [])
    assert [path.name for path in tmp_path.iterdir()] == ["conan.json"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't open a folder")
def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: asked.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="darwin"))
    atomic.write_file(tmp_path / "game.json", [b"{}"])
    assert asked == [51, 51]


def test_new_campaigns_go_to_documents(monkeypatch):
    monkeypatch.delenv("GMSCREEN_HOME")
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: Path("Dokumente"))
    assert campaigns_folder() == Path("Dokumente", "GM Screen")


def test_the_error_log_keeps_one_older_file(home, monkeypatch):
    monkeypatch.setattr(error_log, "MAX_BYTES", 300)
    for number in range(3):
        error_log.record(ValueError(f"{'x' * 200} {number}"))
    logs = {path.name: path.read_text("utf-8").split()[-1] for path in (home / "log").iterdir()}
    assert logs == {"errors.log": "2", "errors.log.1": "1"}
