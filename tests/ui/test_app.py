import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QMainWindow

from gmscreen.model.controller import Controller
from gmscreen.play.actions import Note
from gmscreen.storage.backups import Backups
from gmscreen.storage.campaign_file import encode, read
from gmscreen.ui.app import bring_on_screen, guarded
from gmscreen.ui.files import CampaignFiles
from tests.table import Table

HALF_TYPING = """
import sys
from gmscreen.play.actions import Note
from gmscreen.cli import main
from gmscreen.ui import app

def begin(window):
    typed, controller = ["half typed"], window.controller
    controller.finish_typing.connect(lambda: typed and controller.do(Note(note=typed.pop())))
    print("ready", flush=True)

app.bring_on_screen = begin
sys.exit(main())
"""
DROPPING = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from gmscreen.ui import app

def begin(window):
    app.QApplication.sendEvent(app.QApplication.instance(), QFileOpenEvent(sys.argv[1]))
    print(window.files.path.name)
    QTimer.singleShot(0, window.close)

app.bring_on_screen = begin
sys.exit(app.run(None))
"""


@pytest.fixture
def parts(qtbot):
    window, controller = QMainWindow(), Controller()
    qtbot.addWidget(window)
    files = CampaignFiles(window, controller)
    window.setCentralWidget(files.banner)
    files.create(Table("none").campaign)
    yield window, controller, files
    files.close(request=False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_saves_a_half_typed_field(tmp_path, name):
    path = tmp_path / "game.json"
    path.write_bytes(encode(Table("none").campaign.snapshot()))
    with subprocess.Popen([sys.executable, "-c", HALF_TYPING, path], stdout=subprocess.PIPE) as app:
        try:
            assert app.stdout.readline() == b"ready\n"
            app.send_signal(getattr(signal, name))
            assert app.wait(30) == 0
        finally:
            app.kill()
    assert read(path).sessions[0].entries[-1].note == "half typed"


def test_an_error_in_a_slot_is_told_calmly_and_logged(qtbot, qapp, parts, home):
    window, controller, files = parts
    path = files.path
    with guarded(qapp, window, files):
        QTimer.singleShot(0, lambda: 1 / 0)
        qtbot.waitUntil(lambda: not files.banner.isHidden())
        controller.do(Note(note="play goes on"))
    assert "errors.log" in files.banner.news.label.text()
    assert "ZeroDivisionError" in (home / "log" / "errors.log").read_text("utf-8")
    assert read(path).sessions[0].entries[-1].note == "play goes on"


def test_logging_out_saves_and_backs_up_a_half_typed_field(parts):
    class Desktop(QObject):
        commitDataRequest = Signal(object)

    desktop = Desktop()
    window, controller, files = parts
    typed = ["half typed"]
    controller.finish_typing.connect(lambda: typed and controller.do(Note(note=typed.pop())))
    with guarded(desktop, window, files):
        desktop.commitDataRequest.emit(None)
        for path in (files.path, Backups(files.path).newest_first()[0].path):
            assert read(path).sessions[0].entries[-1].note == "half typed"


def test_a_window_left_on_a_lost_monitor_comes_back(parts):
    window = parts[0]
    window.move(9000, 9000)
    bring_on_screen(window)
    assert QApplication.primaryScreen().availableGeometry().contains(window.pos())


def test_a_file_dropped_on_the_icon_is_opened(tmp_path):
    path = tmp_path / "dropped.json"
    path.write_bytes(encode(Table("none").campaign.snapshot()))
    done = subprocess.run([sys.executable, "-c", DROPPING, path], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.strip()) == (0, b"dropped.json")
