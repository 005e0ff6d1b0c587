"""This module logs the details of an unexpected error, so that the GM can be spared them."""

import faulthandler
import logging
import os
import shutil
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from gmscreen import __version__
from gmscreen.disk.folders import log_folder

MAX_BYTES = 1_000_000
_FORMAT = logging.Formatter(f"%(asctime)s GM Screen {__version__}", "%Y-%m-%d %H:%M:%S %z")


def record(error: BaseException) -> str:
    """Log the error, and return a sentence that says where."""
    path = _path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(
            path, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
    except OSError:
        return f"The cause: {error!r}"
    file.rotator = _copy_and_empty
    with closing(file):
        file.setFormatter(_FORMAT)
        log = logging.Logger("gmscreen")
        log.addHandler(file)
        log.error("", exc_info=error)
    return f"The details are in {path}"


def record_crashes() -> None:
    """Have a crash inside Qt or Python itself leave every thread's traceback in the log."""
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        faulthandler.enable(os.open(_path(), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o666))


def _path() -> Path:
    return log_folder() / "errors.log"


def _copy_and_empty(log: str, older: str) -> None:
    """Rotate the log without renaming it, since every window keeps it open in case of a crash."""
    shutil.copyfile(log, older)
    os.truncate(log, 0)
