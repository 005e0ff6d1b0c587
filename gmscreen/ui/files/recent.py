"""The campaigns opened lately, the latest first."""

import os
from pathlib import Path

import msgspec

from gmscreen.model import preferences

_KEPT = 10


def paths() -> list[Path]:
    try:
        names = msgspec.json.decode(preferences.text("recent"), type=list[bytes])
    except (msgspec.DecodeError, RecursionError):
        return []
    return [Path(os.fsdecode(name)) for name in names if b"\0" not in name]


def remember(path: Path) -> None:
    # As bytes, since a file's name needn't be valid text.
    names = [os.fsencode(one) for one in dict.fromkeys((path, *paths()))]
    preferences.put("recent", msgspec.json.encode(names[:_KEPT]).decode())
