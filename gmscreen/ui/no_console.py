"""Started from an icon there is no console, so a failure is logged and shown. This needs no Qt."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import wraps
from pathlib import Path
from typing import ParamSpec

from gmscreen.refusal import Refusal

P = ParamSpec("P")
_TITLE = "GM Screen"
_ERROR_ICON = 0x10


def failure_shown(main: Callable[P, int]) -> Callable[P, int]:
    """What a failing program wrote to standard error is shown as it ends."""

    @wraps(main)
    def run(*arguments: P.args, **options: P.kwargs) -> int:
        if _has_console():
            return main(*arguments, **options)
        with redirect_stderr(io.StringIO()) as written:
            try:
                failed = main(*arguments, **options)
            except SystemExit as end:
                failed = int(bool(end.code))
        if failed:
            _log_and_show(written.getvalue().strip().removeprefix("gmscreen: "))
        return failed

    return run


def last_words(message: str) -> None:
    """Tell the GM why the process is ending, when it can't return from `main`."""
    if _has_console():
        print("gmscreen:", message, file=sys.stderr, flush=True)
    else:
        _log_and_show(message)


def _has_console() -> bool:
    is_mac_app = sys.platform == "darwin" and Path(sys.executable).name == _TITLE
    return sys.__stderr__ is not None and not is_mac_app


def _log_and_show(message: str) -> None:
    from gmscreen.disk import error_log

    show(f"{message}\n\n{error_log.record(Refusal(message))}")


def show(text: str) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON)
    elif sys.platform == "darwin":
        import subprocess

        script = f'on run argv\ndisplay alert "{_TITLE}" message (item 1 of argv)\nend run'
        subprocess.run(["/usr/bin/osascript", "-e", script, "--", text], check=False)
