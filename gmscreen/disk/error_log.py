"""Where the details of an unexpected error go, so that the GM can be spared them."""

import logging
from contextlib import closing
from logging.handlers import RotatingFileHandler

from gmscreen import __version__
from gmscreen.disk.folders import log_folder

MAX_BYTES = 1_000_000
_FORMAT = logging.Formatter(f"%(asctime)s GM Screen {__version__}", "%Y-%m-%d %H:%M:%S %z")


def record(error: BaseException) -> str:
    """Logs the error, and gives a sentence that says where."""
    path = log_folder() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(
            path, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
    except OSError:
        return f"The cause: {error!r}"
    # Open only for the moment, since Windows can't rotate a file that another window holds.
    with closing(file):
        file.setFormatter(_FORMAT)
        log = logging.Logger("gmscreen")
        log.addHandler(file)
        log.error("", exc_info=error)
    return f"The details are in {path}"
