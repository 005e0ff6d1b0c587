"""This module starts the window, and saves however it is told to end."""

import gc
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QSocketNotifier,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QSessionManager
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen import __version__
from gmscreen.disk import error_log
from gmscreen.refusal import Refusal
from gmscreen.storage.store import STOP_SIGNALS
from gmscreen.ui import collector, theme
from gmscreen.ui.files import CampaignFiles
from gmscreen.ui.main_window import MainWindow
from gmscreen.ui.no_console import last_words

_WITHOUT_WINDOW = "The commands in gmscreen --help work without one."


class Application(QApplication):
    file_dropped = Signal(Path)
    """On macOS, a file dropped on the icon comes as an event, not as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_dropped.emit(Path(event.file()))
            return True
        return super().event(event)


def run(path: Path | None, phones: tuple[str, int | None] | None = None) -> int:
    """Open the window, with phones switched on if their address and port are given."""
    error_log.record_crashes()
    app = _application()
    collector.start(app)
    theme.apply(controls=False)
    window = MainWindow()
    app.file_dropped.connect(window.files.open)
    with guarded(app, window, window.files):
        try:
            _ = window.files.open(path) if path else window.files.open_last()
        except Exception:
            sys.excepthook(*sys.exc_info())
        if phones:
            switch_phones_on(window, *phones)
        theme.style_controls()
        window.show()
        bring_on_screen(window)
        # What the start has built stays, so later collections needn't walk it.
        gc.freeze()
        return app.exec()


def switch_phones_on(window: MainWindow, ip: str, port: int | None) -> None:
    """Print the joining link now, or else once the first campaign has been opened."""
    controller, link = window.controller, window.phones()

    def switch_on() -> None:
        print(link.switch_on(ip, port), flush=True)

    def on_loaded() -> None:
        if controller.is_open:
            controller.loaded.disconnect(on_loaded)
            controller.showing_refusal(switch_on)

    if controller.is_open:
        switch_on()
    else:
        controller.loaded.connect(on_loaded)


@contextmanager
def guarded(app: QApplication, window: QWidget, files: CampaignFiles) -> Iterator[None]:
    """Within this, errors are told calmly, and signals and logging out save first."""

    def on_error(_: object, error: BaseException, __: TracebackType | None) -> None:
        if isinstance(error, Refusal):
            files.tell(f"✗ {error}")
        else:
            details = error_log.record(error)
            files.tell(f"Something went wrong inside GM Screen. You can play on. {details}")
        files.save_soon()  # The error may have come between an action and the news of it.

    def on_logout(manager: QSessionManager) -> None:
        if not files.secure() and manager.allowsInteraction() and not files.may_leave():
            manager.cancel()

    def on_signal() -> None:
        files.close(request=False)
        window.close()
        app.exit()

    usual_hook, sys.excepthook = sys.excepthook, on_error
    app.commitDataRequest.connect(on_logout)
    try:
        with _stop_signals(on_signal):
            try:
                yield
            finally:
                files.close(request=False)
    finally:
        app.commitDataRequest.disconnect(on_logout)
        sys.excepthook = usual_hook


def bring_on_screen(window: QWidget) -> None:
    """Move the window into view, if it was last on a monitor which has gone."""
    frame = window.frameGeometry()
    if not any(screen.availableGeometry().intersects(frame) for screen in QApplication.screens()):
        room = QApplication.primaryScreen().availableGeometry()
        window.resize(window.size().boundedTo(room.size()))
        window.move(room.topLeft())


@contextmanager
def _stop_signals(stop: Callable[[], None]) -> Iterator[None]:
    """A signal only wakes the event loop, so it needs no timer and never splits an action."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)

    def woken() -> None:
        if reader.recv(1)[0] in STOP_SIGNALS:
            stop()

    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(woken)
    usual_socket = signal.set_wakeup_fd(writer.fileno())
    usual = {number: signal.signal(number, lambda *_: None) for number in STOP_SIGNALS}
    with reader, writer:
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(usual_socket)
            for number, handler in usual.items():
                signal.signal(number, handler)


def _application() -> Application:
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform not in ("win32", "darwin") and not named:
        raise Refusal(f"There is no display to open the window on. {_WITHOUT_WINDOW}")
    QApplication.setApplicationName("GM Screen")
    QApplication.setApplicationVersion(__version__)
    QApplication.setDesktopFileName("gmscreen")
    warnings: list[str] = []

    def on_message(kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
        warnings.append(" ".join(text.split()).rstrip("."))
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort as soon as this returns.
            last_words(f"The window can't open ({warnings[0]}). {_WITHOUT_WINDOW}")
            os._exit(1)

    qInstallMessageHandler(on_message)
    app = Application(["gmscreen"])
    qInstallMessageHandler(None)
    return app
