import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from gmscreen import __version__
from gmscreen.campaign.history import Campaign
from gmscreen.cli import main
from gmscreen.storage.backups import Backups
from gmscreen.storage.campaign_file import read
from gmscreen.storage.store import Store

PROGRAM = [sys.executable, "-m", "gmscreen"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def game(run, tmp_path):
    path = tmp_path / "Salt Road.json"
    assert run("new", path, "--luck", "dwindling") == (0, "", "")
    return path


def notes(path):
    return [entry.note for entry in Campaign(read(path)).entries]


def test_new_makes_an_empty_campaign_and_never_overwrites(run, game):
    before, settings = game.read_bytes(), read(game).state.settings
    assert (settings.name, set(settings.rules)) == ("Salt Road", {"dwindling", "ladder", "chips"})
    status, _, error = run("new", game, "--luck", "toll")
    assert (status, "already exists" in error, game.read_bytes()) == (1, True, before)
    assert list(game.parent.iterdir()) == [game]


@pytest.mark.parametrize(
    "line", ["new x", "new x --luck fate", "do", "do x --jsn", "export x y --session 1st", "dx a b"]
)
def test_wrong_usage_is_status_2(run, line):
    status, out, error = run(*line.split())
    assert (status, out, error.startswith("usage:")) == (2, "", True)


def test_version_and_help(run):
    assert run("--version")[:2] == (0, f"gmscreen {__version__}\n")
    assert "export" in run("--help")[1]
    assert "--json" in run("do", "--help")[1]


def test_do_gives_one_json_object_for_each_line(run, game):
    status, out, _ = run("do", game, "add Zoë", "--json", "Zoë save @ 3", "", "-d4+5 @ 1")
    _, save, free = map(json.loads, out.splitlines())
    assert (status, save["success"], save["total"], free["total"]) == (0, True, 3, 4)
    assert save["text"].startswith("Zoë")


def test_do_stops_at_a_refusal_and_saves_what_came_before(run, game):
    status, _, error = run("do", game, "note one", "Nobody save", "note two")
    assert (status, notes(game), error.count("\n")) == (1, ["one"], 1)
    assert error.startswith("gmscreen: Line 2:")


def test_undo_and_redo_are_saved(run, game):
    for line in ("note one", "undo"):
        run("do", game, line)
    run("do", game, "note two", "undo")
    run("do", game, "redo")
    assert notes(game) == ["two"]


def test_a_question_leaves_the_file_alone(run, game):
    game.write_bytes(before := game.read_bytes().replace(b"\n", b"\r\n"))
    assert run("do", game, "show", "odds d20 vs 11")[0] == 0
    assert game.read_bytes() == before


def test_input_as_windows_writes_it(run, game, monkeypatch):
    typed = "note Zoë\r\n\r\n  \r\nnote two".encode("utf-8-sig")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="ascii"))
    assert run("do", game)[0] == 0
    assert notes(game) == ["Zoë", "two"]


@pytest.mark.parametrize(
    ("typed", "cause"), [(b"note Zo\xeb", "UTF-8"), (b"1" * 2**21, "long")], ids=len
)
def test_unreadable_input_is_refused(run, game, monkeypatch, typed, cause):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"note one\n" + typed)))
    status, _, error = run("do", game)
    assert (status, cause in error, notes(game)) == (1, True, ["one"])


def test_a_damaged_file_is_left_and_its_backup_named(run, game):
    run("do", game, "note one", "session")
    game.write_bytes(damaged := game.read_bytes()[:-40])
    status, _, error = run("do", game, "note two")
    backup = Backups(game).newest_first()[0]
    assert (status, game.read_bytes(), str(backup.path) in error) == (1, damaged, True)
    assert len(read(backup.path).sessions) == 2


def test_an_open_campaign_can_be_exported_but_not_changed(run, game, tmp_path):
    run("do", game, "note first", "session", "note second", "secret note hush")
    out = tmp_path / "log.md"

    def exported(*options):
        assert run("export", game, out, *options)[0] == 0
        return [word for word in ("first", "second", "hush") if word in out.read_text("utf-8")]

    with Store(game) as window:
        window.load()
        assert "already open" in run("do", game, "note more")[2]
        assert exported() == ["second", "hush"]
        assert exported("--session", "1") == ["first"]
        assert exported("--session", "all", "--players") == ["first", "second"]
        assert "no session 3" in run("export", game, out, "--session", "3")[2]
        assert "the campaign itself" in run("export", game, game)[2]


def test_an_unexpected_error_is_logged_and_earlier_lines_saved(run, game, home, monkeypatch):
    monkeypatch.setattr("gmscreen.dice.sources.Dice.throw", lambda *_: 1 / 0)
    status, _, error = run("do", game, "note one", "d6")
    assert (status, error.count("\n"), notes(game)) == (1, 1, ["one"])
    assert "ZeroDivisionError" in (home / "log" / "errors.log").read_text("utf-8")


def test_new_do_and_import_need_no_qt(tmp_path):
    (tmp_path / "party.csv").write_text("Name,Level\nBrand,3\n")
    program = (
        "import sys; sys.modules['PySide6'] = None; from gmscreen.cli import main;"
        "sys.exit(max(main(line.split()) for line in sys.argv[1:]))"
    )
    lines = ["new a.json --luck dwindling", "import a.json party.csv", "do a.json show"]
    out = subprocess.check_output([sys.executable, "-c", program, *lines], cwd=tmp_path)
    assert b"Brand: Level 3" in out


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_saves(game, name):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    with subprocess.Popen([*PROGRAM, "do", game], env=environment, **PIPES) as process:
        process.stdin.write("note Zoë\n".encode())
        process.stdin.flush()
        assert "Zoë" in process.stdout.readline().decode()
        process.send_signal(getattr(signal, name))
        assert (process.wait(20), process.stderr.read(), notes(game)) == (130, b"", ["Zoë"])


def test_lines_are_saved_while_input_is_awaited_and_a_kill_leaves_no_lock(run, game):
    with subprocess.Popen([*PROGRAM, "do", game], **PIPES) as process:
        process.stdin.write(b"note one\n")
        process.stdin.flush()
        deadline = time.monotonic() + 20
        while not notes(game) and time.monotonic() < deadline:
            time.sleep(0.05)
        process.kill()
    assert (run("do", game, "note two")[0], notes(game)) == (0, ["one", "two"])


def test_a_closed_pipe_saves(game):
    with subprocess.Popen([*PROGRAM, "do", game], **PIPES) as process:
        process.stdout.close()
        process.stdin.write(b"note one\nnote two\n")
        process.stdin.close()
        assert (process.stderr.read().count(b"\n"), process.wait(20)) == (1, 1)
    assert notes(game) == ["one"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
@pytest.mark.parametrize("platform", ["", "no-such-platform"])
def test_no_display_is_one_clear_line(platform):
    environment = os.environ | {"DISPLAY": "", "WAYLAND_DISPLAY": "", "QT_QPA_PLATFORM": platform}
    result = subprocess.run(PROGRAM, env=environment, capture_output=True, check=False)
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    assert b"window" in result.stderr
