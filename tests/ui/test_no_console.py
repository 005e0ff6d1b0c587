import sys

import pytest

from gmscreen.cli import main
from gmscreen.ui import no_console


@pytest.fixture
def shown(monkeypatch):
    texts = []
    monkeypatch.setattr(sys, "__stderr__", None)
    monkeypatch.setattr(no_console, "show", texts.append)
    return texts


def test_a_missing_file_is_shown_and_logged(shown, tmp_path, home):
    assert main([str(tmp_path / "gone.json")]) == 1
    (text,) = shown
    assert text.startswith("There is no file") and "errors.log" in text
    assert "gone.json" in (home / "log" / "errors.log").read_text("utf-8")


def test_qt_that_cannot_be_loaded_is_shown(shown, monkeypatch):
    monkeypatch.setitem(sys.modules, "gmscreen.ui.app", None)
    assert main([]) == 1
    assert "Qt can't be loaded" in shown[0]


def test_wrong_arguments_are_shown_and_success_is_not(shown):
    assert (main(["--version"]), shown) == (0, [])
    assert main(["one.json", "two.json"]) == 1
    assert "is no command" in shown[0]


def test_a_desktop_that_restores_its_session_gets_the_window(monkeypatch):
    opened = []
    monkeypatch.setattr("gmscreen.ui.app.run", lambda file, phones: opened.append(file))
    assert (main(["-session", "10d8d4_1700"]), opened) == (0, [None])
