"""Where the details of an unexpected error go, so that the GM can be spared them."""

import traceback
from contextlib import suppress
from datetime import datetime

from gmscreen import __version__
from gmscreen.storage.folders import log_folder

_MAX_BYTES = 1_000_000


def record(error: BaseException) -> str:
    """Logs the error, and gives a sentence that says where."""
    path = log_folder() / "errors.log"
    heading = f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z} GM Screen {__version__}\n"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MAX_BYTES:
            path.replace(path.with_name("errors.old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines([heading, *traceback.format_exception(error), "\n"])
        return f"The details are in {path}"
    return f"The cause: {error!r}"
